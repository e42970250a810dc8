#include "core/editing/help/CodeModel.h"

#include "core/dialects/limn/CodeReading.h"
#include "core/dialects/limn/Mentions.h"
#include "core/editing/OpenShaders.h"
#include "core/editing/Workspace.h"
#include "core/effect/Engine.h"
#include "core/stage/EffectCache.h"

namespace limn {
namespace {

using namespace shader;

QString signatureOf(const FunctionRef& function) {
    return function->signature();
}

QString signatureOf(const StructureRef& structure) {
    return "struct " + structure->name;
}

QString signatureOf(const VariableRef& variable) {
    using Storage = Variable::Storage;
    const char* qualifier = variable->storage == Storage::Uniform    ? "uniform "
                            : variable->storage == Storage::Constant ? "const "
                            : isVarying(*variable)                   ? "varying "
                                                                     : "";
    return qualifier + variable->type.name() + ' ' + variable->name;
}

bool isDirectiveOfCode(const std::vector<Token>& directive) {
    return directive.size() > 2 && !directive[1].is("pragma") && !directive[1].is("include") &&
           !directive[1].is("error");
}

} // namespace

CodeContext CodeContext::of(Workspace& workspace, const QString& file) {
    return {file, workspace.assets().effects().filesByEffect(), workspace.shaders().texts()};
}

std::optional<QString> CodeContext::textOf(const QString& path, Diagnostics& problems) const {
    if (openTexts.contains(path))
        return openTexts[path];
    const auto read = ShaderFile::read(path, problems);
    return read ? std::optional(read->text) : std::nullopt;
}

QStringList CodeContext::effectsWith(const QString& path) const {
    QStringList found;
    for (auto effect = effects.begin(); effect != effects.end(); ++effect)
        if (effect->contains(path))
            found << effect.key();
    return found.isEmpty() ? QStringList{path} : found;
}

bool CodeContext::isGlsl() const {
    static const QStringList ofUnity{"shader", "cginc", "hlsl"};
    return !ofUnity.contains(QFileInfo(effectsWith(file)[0]).suffix(), Qt::CaseInsensitive);
}

CodeModel::CodeModel(const CodeContext& context, const QString& effect)
    : m_source(
          effect, [context](const QString& path, Diagnostics& problems) { return context.textOf(path, problems); },
          m_problems),
      m_program(readFragmentCode(m_source, m_faults, &m_index)) {
    std::vector<Index::Mention> all = mentionsOutsideCode(m_source, m_program);
    all.insert(all.end(), m_index.mentions.begin(), m_index.mentions.end());
    QSet<std::pair<int, int>> known;
    QSet<std::pair<std::pair<int, int>, const void*>> seen;
    for (const auto& [place, symbol] : all) {
        const std::pair at(place.file, place.offset);
        // A name that `##` has made is spelled nowhere.
        const bool isSpelled =
            place.offset >= 0 && place.file < m_source.files().size() &&
            QStringView(m_source.syntaxOf(place.file).text).mid(place.offset).startsWith(nameOf(symbol));
        if (!isSpelled || seen.contains({at, addressOf(symbol)}))
            continue;
        seen.insert({at, addressOf(symbol)});
        known << at;
        m_mentions.push_back({place.file, place.offset, declarationOf(symbol)});
    }
    for (int file = 0; file < m_source.files().size(); ++file)
        addUnreadNames(file, known);
    std::ranges::stable_sort(m_mentions, {}, [](const Mention& each) { return std::pair(each.file, each.offset); });
}

/// Macros, and the globals in code that a condition leaves out or in a macro that nothing uses.
void CodeModel::addUnreadNames(int file, const QSet<std::pair<int, int>>& known) {
    const Macros& macros = m_source.forFragments().expansion.macros;
    const auto add = [&](Tokens tokens, const QStringList& hidden) {
        for (size_t at = 0; at < tokens.size(); ++at) {
            const Token& token = tokens[at];
            if (!token.isName() || known.contains({file, int(token.offset)}) || hidden.contains(token.text) ||
                (at > 0 && tokens[at - 1].is(".")))
                continue;
            if (const auto macro = macros.value(token.text))
                m_mentions.push_back({file, int(token.offset), declarationOf(*macro)});
            else if (const Symbol* symbol = m_program.scope->find(token.text))
                m_mentions.push_back({file, int(token.offset), declarationOf(*symbol)});
        }
    };
    const FileSyntax& syntax = m_source.syntaxOf(file);
    add(syntax.code.tokens, {});
    for (const std::vector<Token>& directive : syntax.directives) {
        if (!isDirectiveOfCode(directive))
            continue;
        const auto defined = directive[1].is("define") ? macros.value(directive[2].text) : nullptr;
        add(Tokens(directive).subspan(2), defined ? defined->parameters : QStringList());
    }
}

Declaration CodeModel::declarationOf(const Symbol& symbol) const {
    Declaration made = std::visit(
        [&](const auto& each) {
            return Declaration{each->name,
                               signatureOf(each),
                               each->documentation,
                               m_source.files().value(each->place.file),
                               each->place.line % linesPerFile,
                               each->place.offset};
        },
        symbol);
    if (const QString ofEngine = engine::fileOf(symbol); !ofEngine.isEmpty())
        made.file = ofEngine;
    const auto* variable = std::get_if<VariableRef>(&symbol);
    made.isParameter =
        variable && (*variable)->storage == Variable::Storage::Uniform && (*variable)->origin == Origin::Own;
    return made;
}

Declaration CodeModel::declarationOf(const Macro& macro) const {
    const QString parameters = macro.takesArguments ? '(' + macro.parameters.join(", ") + ')' : QString();
    return {macro.name,
            "#define " + macro.name + parameters + ' ' + spelling(macro.body),
            {},
            macro.place.offset < 0 ? QString() : m_source.files().value(macro.place.file),
            macro.place.line % linesPerFile,
            macro.place.offset};
}

const Declaration* CodeModel::declarationAt(const QString& file, int offset) const {
    const qsizetype number = m_source.files().indexOf(file);
    for (const Mention& mention : m_mentions)
        if (mention.file == number && mention.offset <= offset &&
            offset <= mention.offset + mention.declaration.name.size())
            return &mention.declaration;
    return nullptr;
}

std::optional<Declaration> declarationAt(const CodeContext& context, int offset) {
    if (!context.isGlsl())
        return std::nullopt;
    const CodeModel model(context, context.effectsWith(context.file)[0]);
    const Declaration* found = model.declarationAt(context.file, offset);
    return found ? std::optional(*found) : std::nullopt;
}

} // namespace limn
