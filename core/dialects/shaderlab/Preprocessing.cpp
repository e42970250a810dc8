#include "core/dialects/shaderlab/Preprocessing.h"

#include "core/base/Files.h"
#include "core/dialects/shaderlab/AssetFolder.h"
#include "core/dialects/shaderlab/StandIns.h"
#include "core/shader/hlsl/Hlsl.h"

#include <QFileInfo>

namespace limn::unity {
namespace {

// Each time that a file is included counts.
constexpr int mostIncludes = 1000;
constexpr size_t mostTokensSeen = 4 * size_t(limits::shaderTokens);

std::vector<Token> directivesIn(Tokens tokens) {
    std::vector<Token> directives;
    for (size_t at = 0; at < tokens.size();) {
        const size_t end = directiveEnd(tokens, at);
        directives.insert(directives.end(), tokens.begin() + qsizetype(at), tokens.begin() + qsizetype(end));
        at = std::max(end, at + 1);
    }
    return directives;
}

/// Of a file that only a rare set of keywords includes. It has no number, so its faults are those of the include.
std::vector<Token> readLate(const QString& path, int line, shader::Faults& faults) {
    Diagnostics problems;
    QStringList files;
    const TextReader read = readShaderText;
    std::vector<Token> tokens = Sources{read, files, problems}.tokensOf(path).value_or(std::vector<Token>());
    for (const Diagnostic& problem : problems.items())
        faults.add(line, problem.text);
    for (Token& token : tokens)
        token.line = line;
    return tokens;
}

} // namespace

Preprocessing::Preprocessing(const Hlsl& hlsl, const QStringList& keywords, shader::Faults& faults,
                             const Listener* listener)
    : m_hlsl(hlsl), m_faults(faults), m_listener(listener) {
    for (const QString& name : hlsl.defines + keywords)
        preprocessor.define(name);
    includeStandIns({"Basics.cginc", "Textures.cginc"});
    if (!hlsl.surface.isEmpty()) {
        preprocessor.define("LIMN_SURFACE");
        includeStandIns({"UnityCG.cginc", "UnityStandardUtils.cginc", "Lighting.cginc", "AutoLight.cginc"});
    }
    run(*hlsl.code);
}

void Preprocessing::run(Tokens tokens) {
    tokensSeen += tokens.size();
    const auto host = [this](shader::Preprocessor&, Tokens line, bool isActive) { return directive(line, isActive); };
    const std::vector<Token> directives = m_listener ? directivesIn(tokens) : std::vector<Token>();
    preprocessor.run(m_listener ? Tokens(directives) : tokens, host, m_faults);
}

bool Preprocessing::directive(Tokens tokens, bool isActive) {
    const Token& word = tokens[1];
    const Tokens rest = tokens.subspan(2);
    if (word.is("include") || word.is("include_with_pragmas"))
        include(rest, word.line, isActive);
    else if (!word.is("pragma"))
        return word.is("line") || word.is("warning");
    else if (isActive && !rest.empty() && rest[0].is("once") && !m_open.isEmpty())
        m_once << m_open.back();
    else if (m_listener)
        m_listener->pragma(rest, word.line, isActive);
    return true;
}

void Preprocessing::includeStandIns(const QStringList& names) {
    for (const QString& name : names) {
        if (m_once.contains(name))
            continue;
        m_once << name;
        run(shader::hlsl::libraryTokens(":/shaders/unity/include/" + name));
    }
}

bool Preprocessing::exists(const QString& path) const {
    return m_hlsl.included.contains(path) || QFileInfo::exists(path);
}

/// Beside the including file, beside the shader, or from the root of the Unity project.
QString Preprocessing::pathOf(const QString& written, int line) const {
    const QString from = m_open.isEmpty() ? m_hlsl.files.value(line / linesPerFile) : m_open.back();
    for (const QString& folder : {folderOf(from), folderOf(m_hlsl.files[0]), folderOf(assetFolder(from))})
        if (const QString path = resolvePath(folder, written); exists(path))
            return path;
    const QString packaged = fileOfPackage(written, from);
    return packaged.isEmpty() ? resolvePath(folderOf(from), written) : packaged;
}

void Preprocessing::include(Tokens name, int line, bool isActive) {
    if (!isActive && !m_listener)
        return;
    if (++m_includes > mostIncludes || m_open.size() == limits::includeDepth || tokensSeen > mostTokensSeen)
        return m_faults.add(line, tr("the includes nest too deeply, or are too many or too long"));
    std::vector<Token> expanded;
    if (isActive && !name.empty() && name[0].isName())
        preprocessor.expansion.expand(name, expanded, m_faults);
    QString written = spelling(expanded.empty() ? name : Tokens(expanded));
    written = written.removeIf([](QChar letter) { return QLatin1String("\"<>;").contains(letter); }).trimmed();

    // A project may hold URP itself, whose code needs an engine that Limn is not.
    const bool isOfPipeline = isOfPipelinePackage(written);
    const QString path = isOfPipeline ? QString() : pathOf(written, line);
    const bool isThere = !isOfPipeline && exists(path);
    const QStringList standIns = isThere ? QStringList() : standInsFor(written);
    if (m_listener)
        m_listener->include(written, standIns.isEmpty() ? path : QString(), isActive);
    if (!isActive)
        return;
    if (isThere)
        includeFile(path, line);
    else if (standIns.isEmpty())
        m_faults.add(line, missingInclude(written));
    includeStandIns(standIns);
}

void Preprocessing::includeFile(const QString& path, int line) {
    if (m_open.contains(path) || m_once.contains(path)) // inside itself, its guard would leave it empty
        return;
    m_open << path;
    if (const SharedTokens tokens = m_hlsl.included.value(path))
        run(*tokens);
    else
        run(readLate(path, line, m_faults));
    m_open.removeLast();
}

} // namespace limn::unity
