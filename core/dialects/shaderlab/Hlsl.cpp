#include "core/dialects/shaderlab/Hlsl.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/dialects/shaderlab/AssetFolder.h"
#include "core/dialects/shaderlab/StandIns.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn::unity {
namespace {

constexpr int mostIncludes = 1000; // each time that a file is named counts
constexpr size_t mostKeywordsNamed = 1000;

/// Without what Unity overlooks and glslang does not: words after #else or #endif, and an apostrophe in prose that
/// `#if 0` leaves out.
QString textOf(Tokens line) {
    if (line.size() > 2 && line[0].is("#") && (line[1].is("else") || line[1].is("endif")))
        line = line.first(2);
    QString text;
    for (const Token& token : line)
        text += token.spaced ? ' ' + token.text : token.text;
    return text.count('\'') % 2 == 0 ? text : text.replace('\'', '@');
}

class Gatherer {
public:
    Gatherer(int line, const Sources& sources) : m_sources(sources), m_hlsl{line} {}

    Hlsl run(const std::vector<Token>& code) {
        append(code);
        const QString own = std::exchange(m_hlsl.text, {});
        if (m_isUniversal)
            setPipelineKeywords();
        includeStandIns({"Basics.cginc", "Textures.cginc"});
        if (!m_hlsl.surface.isEmpty()) {
            m_hlsl.text += "#define LIMN_SURFACE\n";
            includeStandIns({"UnityCG.cginc", "UnityStandardUtils.cginc", "Lighting.cginc", "AutoLight.cginc"});
        }
        m_hlsl.text += own + '\n';
        if (m_hlsl.surface.isEmpty() && (m_hlsl.vertex.isEmpty() || m_hlsl.fragment.isEmpty()))
            m_sources.error(m_hlsl.line,
                            tr("this program needs '#pragma vertex' and '#pragma fragment', or '#pragma surface'"));
        return std::move(m_hlsl);
    }

private:
    void includeStandIns(const QStringList& names) {
        Diagnostics none;
        for (const QString& name : names)
            m_hlsl.text += QString("\n#line %1\n").arg(firstOwnLine) +
                           readShaderText(":/shaders/unity/include/" + name, none).value_or(QString());
    }

    /// They get no switch in the panel.
    void setPipelineKeywords() {
        for (const QStringList& set : m_everyVariant) {
            const QString chosen = pipelineChoice(set);
            if (!chosen.isEmpty())
                std::erase(m_hlsl.keywordSets, set);
            if (!chosen.isEmpty() && chosen != "_")
                m_hlsl.text += "#define " + chosen + " 1\n";
        }
    }

    /// Beside the including file, beside the shader, or from the root of the Unity project.
    QString pathOf(const QString& written, const QString& from) const {
        for (const QString& folder : {folderOf(from), folderOf(m_sources.files[0]), folderOf(assetFolder(from))})
            if (const QString path = resolvePath(folder, written); QFileInfo::exists(path))
                return path;
        const QString packaged = fileOfPackage(written, from);
        return packaged.isEmpty() ? resolvePath(folderOf(from), written) : packaged;
    }

    void include(const QString& written, int line) {
        if (m_open.size() == limits::includeDepth || ++m_includes > mostIncludes ||
            m_hlsl.text.size() > 4 * limits::shaderBytes)
            return m_sources.error(line, tr("the includes nest too deeply, or are too many or too long"));
        const QString path = pathOf(written, m_sources.fileOf(line));
        // A project may hold URP itself, whose code needs an engine that Limn is not.
        const bool isOfPipeline = isOfPipelinePackage(written);
        m_isUniversal = m_isUniversal || isOfPipeline;
        if (isOfPipeline || !QFileInfo::exists(path)) {
            if (const QStringList standIns = standInsFor(written); !standIns.isEmpty())
                return includeStandIns(standIns);
            if (!isOfPipeline && m_sources.files.size() < limits::shaderFiles && !m_sources.files.contains(path))
                m_sources.files << path;
            // Only the preprocessor knows whether this line counts.
            m_hlsl.text += QString("\n#line %1\n#error ").arg(line) + missingInclude(written);
            return;
        }
        if (m_open.contains(path)) // its guard would leave it empty
            return;
        if (const auto tokens = m_sources.tokensOf(path)) {
            m_open << path;
            append(*tokens);
            m_open.removeLast();
        }
    }

    void addKeywords(QStringList words, bool isFeature, int line) {
        if (words.size() == 1 && isFeature)
            words.prepend("_");
        m_keywords += words.size();
        if (m_keywords > mostKeywordsNamed)
            return m_sources.error(line,
                                   tr("the program names more keywords than the limit of %1").arg(mostKeywordsNamed));
        if (words.isEmpty())
            return;
        m_hlsl.keywordSets.push_back(words.replaceInStrings(QRegularExpression("^_+$"), "_"));
        if (!isFeature)
            m_everyVariant.push_back(words);
    }

    void pragma(QStringList words, int line) {
        static const QStringList harmless{"target",
                                          "only_renderers",
                                          "exclude_renderers",
                                          "fragmentoption",
                                          "glsl",
                                          "require",
                                          "once",
                                          "warning",
                                          "skip_variants",
                                          "instancing_options",
                                          "debug",
                                          "enable_d3d11_debug_symbols",
                                          "prefer_hlslcc",
                                          "glsl_no_auto_normalization",
                                          "disable_fastmath",
                                          "use_dxc",
                                          "never_use_dxc",
                                          "hlslcc_bytecode_disassembly",
                                          "editor_sync_compilation"};
        static const QRegularExpression keywordSet(
            "^(multi_compile|shader_feature)(_local)?(_vertex|_fragment|_geometry)?$");
        const QString name = words.isEmpty() ? QString() : words.takeFirst();
        if (name == "vertex" || name == "fragment" || name == "geometry") {
            (name == "vertex"     ? m_hlsl.vertex
             : name == "fragment" ? m_hlsl.fragment
                                  : m_hlsl.geometry) = words.value(0);
        } else if (name == "surface") {
            m_hlsl.surface = words;
        } else if (name == "hull" || name == "domain") {
            m_sources.error(line, tr("tessellation is not supported"));
        } else if (keywordSet.match(name).hasMatch()) {
            addKeywords(words, name.startsWith("shader_feature"), line);
        } else if (!harmless.contains(name) && !name.startsWith("multi_compile_")) {
            m_sources.warning(line, tr("'#pragma %1' is not supported, and is ignored").arg(name));
        }
    }

    /// True if the line is dealt with.
    bool directive(Tokens line) {
        if (line.size() > 2 && (line[1].is("include") || line[1].is("include_with_pragmas"))) {
            QString name;
            for (const Token& token : line.subspan(2))
                name += token.text;
            include(name.remove(QRegularExpression("[\"<>;]")), line[0].line);
            return true;
        }
        if (line.size() > 2 && line[1].is("define") && line[2].isName()) // Unity lets a macro be defined anew
            m_hlsl.text += "\n#undef " + line[2].text;
        if (line.size() < 2 || !line[1].is("pragma"))
            return false;
        QStringList words;
        for (const Token& token : line.subspan(2)) {
            if (words.isEmpty() || (token.spaced && !token.is(":") && !words.back().endsWith(':')))
                words << QString();
            words.back() += token.text;
        }
        pragma(words, line[0].line);
        return true;
    }

    void noteInitialisers(Tokens line) {
        for (const Token& token : line) {
            m_depth += int(token.is("{") || token.is("(")) - int(token.is("}") || token.is(")"));
            if (m_depth == 0 && token.is("=") && !m_isStatic)
                m_sources.warning(token.line, tr("a global that is not static ignores its initialiser, as in Unity"));
            m_isStatic = token.is("static") || token.is("const") || (m_isStatic && !token.is(";"));
        }
    }

    /// Unity reads a filter and a wrap mode from a sampler's name.
    void noteInlineSamplers(Tokens line) const {
        static const QRegularExpression modes("(?=.*(point|linear))(?=.*(clamp|repeat|mirror))",
                                              QRegularExpression::CaseInsensitiveOption);
        for (size_t at = 1; at < line.size(); ++at)
            if (line[at - 1].is("SamplerState") && line[at].text.contains(modes))
                m_sources.warning(
                    line[at].line,
                    tr("the modes of '%1' are ignored: a texture is sampled as it is imported").arg(line[at].text));
    }

    void append(Tokens tokens) {
        int expected = -1;
        while (!tokens.empty()) {
            const Tokens line(tokens.begin(), std::find_if(tokens.begin() + 1, tokens.end(),
                                                           [](const Token& token) { return token.startsLine; }));
            tokens = tokens.subspan(line.size());
            const bool isDirective = line[0].is("#");
            if (isDirective && directive(line)) {
                expected = -1;
                continue;
            }
            if (!isDirective) {
                noteInitialisers(line);
                noteInlineSamplers(line);
            }
            m_hlsl.text +=
                line[0].line == expected && !isDirective ? QString("\n") : QString("\n#line %1\n").arg(line[0].line);
            m_hlsl.text += textOf(line);
            // A branch that is left out hides its #line too.
            expected = isDirective ? -1 : line[0].line + 1;
        }
    }

    const Sources& m_sources;
    Hlsl m_hlsl;
    QStringList m_open;
    int m_includes = 0;
    size_t m_keywords = 0;
    int m_depth = 0;
    bool m_isStatic = false;
    bool m_isUniversal = false;
    std::vector<QStringList> m_everyVariant; ///< The keyword sets of `multi_compile`.
};

} // namespace

Hlsl gatherHlsl(const std::vector<Token>& code, int line, const Sources& sources) {
    return Gatherer(line, sources).run(code);
}

} // namespace limn::unity
