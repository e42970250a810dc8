#include "core/editing/help/Completion.h"

#include "core/base/Files.h"
#include "core/dialects/limn/FunctionLibrary.h"
#include "core/dialects/limn/ParameterHints.h"
#include "core/dialects/limn/PragmaWords.h"
#include "core/effect/FunctionHelp.h"
#include "core/shader/Uses.h"

#include <QDir>
#include <QRegularExpression>
#include <algorithm>
#include <ranges>

namespace limn {
namespace {

using namespace shader;

QString lineBefore(const QString& text, int offset) {
    return text.left(offset).section('\n', -1);
}

bool isInInclude(const QString& line) {
    static const QRegularExpression opened(R"(^\s*#\s*include\s*"[^"]*$)");
    return line.contains(opened);
}

class Completer {
public:
    Completer(const CodeContext& context, int start) : m_context(context), m_start(start) {}

    std::vector<Completion> run() {
        Diagnostics reportedByTheEffect;
        const QString text = m_context.textOf(m_context.file, reportedByTheEffect).value_or(QString());
        const std::vector<Token> before = tokenize(text.left(m_start));
        const QString line = lineBefore(text, m_start);
        if (isInInclude(line))
            addFiles();
        else if (isInComment(before))
            addWords(line.endsWith('@') && m_context.isGlsl() ? hintNames() : QStringList(), tr("hint"));
        else if (!m_context.isGlsl())
            addNamesOf(text);
        else
            addFromCode(before, tokenize(line));
        return std::move(m_found);
    }

private:
    bool isInComment(Tokens before) const {
        return !before.empty() && (before.back().kind == Token::Kind::OpenComment ||
                                   (before.back().text.startsWith("//") && before.back().end() == m_start));
    }

    void add(Completion completion) {
        if (m_offered.contains(completion.text))
            return;
        m_offered << completion.text;
        m_found.push_back(std::move(completion));
    }

    void add(const Declaration& declaration) {
        const bool isInternal = declaration.name != "limn" && declaration.name.startsWith("limn", Qt::CaseInsensitive);
        if (!isInternal && !declaration.name.startsWith("__"))
            add(Completion{declaration.name, declaration.signature, helpFrom(declaration.documentation).description});
    }

    void addWords(const QStringList& words, const QString& kind) {
        for (const QString& word : words)
            add(Completion{word, kind});
    }

    void addFiles() {
        addWords(QDir(folderOf(m_context.file)).entryList({"*.glsl", "*.hlsl", "*.cginc"}, QDir::Files), tr("file"));
        std::erase_if(m_found,
                      [&](const Completion& each) { return each.text == QFileInfo(m_context.file).fileName(); });
        addWords(m_context.isGlsl() ? builtInIncludes() : QStringList(), tr("built in"));
    }

    void addNamesOf(const QString& text) {
        QStringList names;
        for (const Token& token : tokenize(text))
            if (token.isName() && token.offset != m_start)
                names << token.text;
        names.sort();
        addWords(names, {});
    }

    void addFromCode(Tokens before, Tokens line) {
        const CodeModel model(m_context, m_context.effectsWith(m_context.file)[0]);
        m_file = int(model.source().files().indexOf(m_context.file));
        const bool isDirective = !line.empty() && line[0].is("#");
        if (isDirective && line.size() == 1)
            addWords({"pragma", "include", "define", "if", "ifdef", "ifndef", "elif", "else", "endif"}, {});
        else if (isDirective && line[1].is("pragma"))
            addToPragma(model, line);
        else if (!before.empty() && before.back().is("."))
            addMembers(model, int(before.back().offset));
        else if (before.empty() || before.back().kind != Token::Kind::Number || before.back().end() < m_start)
            addInScope(model);
    }

    template <class Reference>
    void addOwn(const CodeModel& model) {
        for (const Statement& item : model.program().items)
            if (const Symbol symbol = declaredBy(item); std::holds_alternative<Reference>(symbol))
                if (const Declaration each = model.declarationOf(symbol);
                    each.isParameter || (item.function && !isBuiltIn(each.file)))
                    add(each);
    }

    void addToPragma(const CodeModel& model, Tokens line) {
        const auto bracket =
            std::ranges::find_if(std::views::reverse(line), [](const Token& each) { return each.isAnyOf("()"); });
        const QString key = bracket != line.rend() && bracket->is("(") ? bracket[1].text : QString();
        if (line.size() == 2)
            return addWords(pragmaKinds(), {});
        if (namesFunction(key) || (line.size() == 3 && (line[2].is("pass") || line[2].is("surface"))))
            return addOwn<FunctionRef>(model);
        if (key.isEmpty())
            return addWords(pragmaKeys(line[2].text), tr("key"));
        addWords(wordsOfKey(key), {});
        if (key == "into")
            addWords(model.program().scope->outer()->own().keys(), tr("buffer"));
        else if (key != "draw" && !line[2].is("effect"))
            addOwn<VariableRef>(model);
    }

    void addMembers(const CodeModel& model, int dot) {
        for (const auto& [place, type] : model.index().accesses) {
            if (place.file != m_file || place.offset != dot)
                continue;
            for (const VariableRef& field : type.isStruct() ? type.structure->fields : std::vector<VariableRef>())
                add(model.declarationOf(field));
            if (type.isVector())
                addSwizzles(type);
        }
    }

    void addSwizzles(const Type& type) {
        for (const QString letters : {"xyzw", "rgba"}) {
            for (int at = 0; at < type.rows; ++at)
                addWords({letters.mid(at, 1)}, type.element().name());
            for (int size = 2; size <= type.rows; ++size)
                addWords({letters.left(size)}, types::vector(size, type.kind).name());
        }
    }

    bool comesLater(const Declaration& declaration) const {
        return declaration.file == m_context.file && declaration.offset >= m_start;
    }

    void addInScope(const CodeModel& model) {
        for (const auto& [symbol, from, until] : model.index().locals)
            if (from.file == m_file && from.offset < m_start && m_start <= until.offset)
                add(model.declarationOf(symbol));
        for (const Scope* scope = model.program().scope.get(); scope; scope = scope->outer().get()) {
            QStringList names = scope->own().keys();
            names.sort();
            for (const QString& name : names)
                if (const Declaration each = model.declarationOf(scope->own()[name].front()); !comesLater(each))
                    add(each);
        }
        for (const auto& macro : model.source().forFragments().expansion.macros)
            if (const Declaration each = model.declarationOf(*macro); !comesLater(each))
                add(each);
        addWords(glslTypes(), tr("type"));
        addWords(glslKeywords(), {});
        for (const auto& [include, function] : libraryFunctions())
            if (m_file >= 0 && !model.program().scope->find(function->name))
                add(Completion{function->name, function->signature(), helpFrom(function->documentation).description,
                               editToInclude(model.source().syntaxOf(m_file), include)});
    }

    const CodeContext& m_context;
    int m_start;
    int m_file = 0;
    QSet<QString> m_offered;
    std::vector<Completion> m_found;
};

} // namespace

const QStringList& glslKeywords() {
    static const QStringList words = QString("break case const continue default discard do else false flat for if in "
                                             "inout out return struct switch true uniform varying while")
                                         .split(' ');
    return words;
}

const QStringList& glslTypes() {
    static const QStringList words = QString("float vec2 vec3 vec4 int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4 bool "
                                             "bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler2D void")
                                         .split(' ');
    return words;
}

int startOfWord(const QString& text, int offset) {
    if (isInInclude(lineBefore(text, offset)))
        return int(text.lastIndexOf('"', offset - 1)) + 1;
    while (offset > 0 && (text[offset - 1].isLetterOrNumber() || text[offset - 1] == '_'))
        --offset;
    return offset;
}

std::vector<Completion> completionsAt(const CodeContext& context, int start) {
    return Completer(context, start).run();
}

} // namespace limn
