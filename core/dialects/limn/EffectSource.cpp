#include "core/dialects/limn/EffectSource.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/shader/glsl/Glsl.h"

#include <QFileInfo>

namespace limn {
namespace {

using namespace shader;

constexpr const char* vertexMacro = "LIMN_VERTEX";
constexpr const char* fragmentMacro = "LIMN_FRAGMENT";

bool isLimnsPragma(Tokens directive) {
    static const QStringList ofDrivers{"optimize", "debug", "once", "STDGL"};
    return directive.size() > 1 && directive[1].is("pragma") &&
           !(directive.size() > 2 && ofDrivers.contains(directive[2].text));
}

QString includedPath(const QString& from, const QString& name) {
    QString path = resolvePath(folderOf(from), name);
    QString builtIn = resolvePath(":/shaders/include", name);
    return !QFileInfo::exists(path) && isBuiltIn(builtIn) && QFileInfo::exists(builtIn) ? builtIn : path;
}

} // namespace

EffectSource::EffectSource(const QString& path, TextReader read, Diagnostics& diagnostics) : m_read(std::move(read)) {
    if (!load(path, diagnostics))
        return;
    m_fragments = preprocess(fragmentMacro);
    if (m_fragments.testedNames.contains(vertexMacro) || m_fragments.testedNames.contains(fragmentMacro))
        m_vertices = preprocess(vertexMacro);
    report(m_faults, diagnostics);
}

void EffectSource::report(const Faults& faults, Diagnostics& diagnostics) const {
    for (const Fault& fault : faults.items())
        error(std::max(fault.line, 1), fault.text, diagnostics);
}

Preprocessor EffectSource::preprocess(const char* stageMacro) {
    Preprocessor preprocessor;
    preprocessor.expansion.expandsMembers = false;
    preprocessor.define("__VERSION__", "330");
    preprocessor.define(stageMacro);
    m_included.clear();
    run(preprocessor, m_files[0]);
    checkCharacters(preprocessor.output);
    return preprocessor;
}

void EffectSource::checkCharacters(Tokens tokens) {
    for (const Token& token : tokens)
        if (std::ranges::any_of(token.text, [](QChar letter) { return letter < ' ' || letter > '~'; }))
            m_faults.add(token.place().line, tr("GLSL allows '%1' only in comments").arg(token.text));
}

bool EffectSource::load(const QString& path, Diagnostics& problems) {
    const int number = int(m_files.size());
    m_files << path;
    File& file = m_texts.emplace_back();
    const std::optional<QString> text = m_read(path, problems);
    if (!text)
        return false;
    const qsizetype breaks = text->count('\n') + text->count('\r') - text->count("\r\n");
    if (breaks + qsizetype(!text->endsWith('\n') && !text->endsWith('\r')) > limits::shaderLines) {
        problems.error(path, limits::shaderLines + 1,
                       tr("the file is longer than the limit of %1 lines").arg(limits::shaderLines));
        return false;
    }
    file.syntax = parseFile(*text, glsl::grammar(), number);
    addComments(file.syntax, m_comments);
    return true;
}

void EffectSource::gather(File& file, qsizetype offset) {
    const Syntax& code = file.syntax.code;
    for (const std::vector<Node>& items = code.root.children; file.gatheredItems < items.size(); ++file.gatheredItems) {
        const Node& item = items[file.gatheredItems];
        if (item.kind != Node::Kind::Declaration || item.begin == item.end)
            continue;
        if (code.tokens[item.begin].offset > offset)
            break;
        if (std::ranges::any_of(item.children[0].all(Node::Kind::Qualifier),
                                [&](const Node& qualifier) { return code.tokenOf(qualifier).is("uniform"); }))
            m_uniforms.push_back({&code, &item});
    }
    const auto& directives = file.syntax.directives;
    for (size_t& at = file.gatheredDirectives; at < directives.size() && directives[at][0].offset <= offset; ++at)
        if (isLimnsPragma(directives[at]))
            m_pragmas.emplace_back(directives[at]);
}

void EffectSource::run(Preprocessor& preprocessor, const QString& path) {
    File& file = m_texts[m_files.indexOf(path)];
    if (const auto& comments = file.syntax.comments;
        !comments.empty() && comments.back().kind == Token::Kind::OpenComment)
        m_faults.add(comments.back().line, tr("this comment is never closed"));
    m_open << path;
    m_included << path;
    preprocessor.run(
        file.syntax.tokens(),
        [this](Preprocessor& running, Tokens tokens, bool isActive) { return directive(running, tokens, isActive); },
        m_faults);
    gather(file, file.syntax.text.size());
    m_open.removeLast();
}

bool EffectSource::directive(Preprocessor& preprocessor, Tokens tokens, bool isActive) {
    const Token& word = tokens[1];
    if (word.is("include"))
        include(preprocessor, tokens, isActive);
    if (word.is("extension") && isActive)
        m_faults.add(word.line, tr("an effect is GLSL 3.30, and takes no #extension"));
    return word.is("include") || word.is("pragma") || word.is("version") || word.is("line");
}

/// A received effect could name any file under `#if 0`. It must not become one of the effect's, which are copied out.
void EffectSource::skim(Preprocessor& preprocessor, const QString& path) {
    if (m_files.contains(path) || m_useless.contains(path) || m_useless.size() >= limits::shaderFiles)
        return;
    const qsizetype number = m_files.size();
    const size_t declared = m_uniforms.size() + m_pragmas.size();
    if (Diagnostics ignored; load(path, ignored)) {
        File& file = m_texts.back();
        m_open << path;
        for (const std::vector<Token>& each : file.syntax.directives)
            if (each.size() > 1)
                directive(preprocessor, each, false);
        gather(file, file.syntax.text.size());
        m_open.removeLast();
    }
    if (m_uniforms.size() + m_pragmas.size() > declared)
        return;
    m_useless << path;
    m_files.resize(number);
    m_texts.resize(number);
    m_comments.erase(m_comments.lower_bound(int(number) * linesPerFile), m_comments.end());
}

void EffectSource::include(Preprocessor& preprocessor, Tokens tokens, bool isActive) {
    const int line = tokens[0].line;
    const auto fail = [&](const QString& text) {
        if (isActive)
            m_faults.add(line, text);
    };
    const QString quotedName = tokens.back().text;
    if (tokens.size() != 3 || quotedName.size() < 3 || !quotedName.startsWith('"') || !quotedName.endsWith('"'))
        return fail(tr("#include needs one file name in double quotes"));
    gather(m_texts[line / linesPerFile], tokens[0].offset);
    const QString name = quotedName.mid(1).chopped(1);
    const QString path = includedPath(fileOf(line), name);
    if (m_open.contains(path))
        return fail(tr("including \"%1\" here closes an include cycle").arg(name));
    if (m_included.contains(path))
        return;
    if (m_open.size() > limits::includeDepth)
        return fail(tr("includes nest deeper than the limit of %1").arg(limits::includeDepth));
    if (!m_files.contains(path) && m_files.size() >= limits::shaderFiles)
        return fail(tr("the effect has more files than the limit of %1").arg(limits::shaderFiles));
    if (!isActive)
        return skim(preprocessor, path);
    Diagnostics reading;
    if (m_files.contains(path) || load(path, reading))
        run(preprocessor, path);
    for (const Diagnostic& problem : reading.items())
        fail(tr("cannot include \"%1\": %2").arg(name, problem.text));
}

} // namespace limn
