#include "core/dialects/shaderlab/PassChoice.h"

#include "core/dialects/shaderlab/AssetFolder.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

constexpr int deepestReference = 3;

bool isForOtherPipeline(const std::map<QString, QString>& tags) {
    return !tagOf(tags, "renderpipeline").isEmpty();
}

bool drawsWithMainLight(const PassSyntax& pass) {
    return pass.kind == PassSyntax::Kind::Draw && tagOf(pass.tags, "lightmode") != "forwardadd";
}

class Chooser {
public:
    explicit Chooser(const Sources& sources) : m_sources(sources) {}

    std::optional<SubShader> choose(const ShaderSyntax& shader, int depth) {
        for (const SubShader& subShader : shader.subShaders) {
            if (isForOtherPipeline(subShader.tags))
                continue;
            for (const PassSyntax& pass : subShader.passes)
                add(shader, subShader, pass, depth);
            if (m_sources.diagnostics.hasErrors())
                return std::nullopt;
            if (std::ranges::any_of(m_passes, drawsWithMainLight))
                return SubShader{.line = subShader.line, .tags = subShader.tags, .passes = std::move(m_passes)};
            m_passes.clear();
        }
        if (!shader.subShaders.empty()) {
            const SubShader& first = shader.subShaders[0];
            m_sources.error(first.line, isForOtherPipeline(first.tags)
                                            ? tr("URP and HDRP are not supported, only the built-in pipeline")
                                            : tr("the shader has no pass that draws with the main light"));
        } else if (const auto fallback = find(shader.fallback, 1, depth)) {
            return choose(*fallback, depth + 1);
        } else {
            m_sources.error(1, tr("the shader has no SubShader, and no Fallback that Limn can find"));
        }
        return std::nullopt;
    }

private:
    std::optional<ShaderSyntax> find(const QString& name, int line, int depth) const {
        if (name.isEmpty() || depth >= deepestReference)
            return std::nullopt;
        const QRegularExpression heading(R"(\bShader\s*")" + QRegularExpression::escape(name) + '"',
                                         QRegularExpression::CaseInsensitiveOption);
        for (const QString& path : filesBelow(assetFolder(m_sources.files[0]), {"*.shader"})) {
            Diagnostics ignored;
            if (m_sources.read(path, ignored).value_or(QString()).contains(heading))
                return parseShaderLab(path, m_sources);
        }
        const QString standIn = standInShader(name);
        if (standIn.isEmpty())
            return std::nullopt;
        m_sources.warning(line, tr("Limn's own version stands in for Unity's shader '%1'").arg(name));
        return parseShaderLab(standIn, m_sources);
    }

    void leaveOut(const QString& lightMode, int line) const {
        m_sources.warning(line,
                          tr("this %1 pass is left out: Limn draws forward, with its own shadows").arg(lightMode));
    }

    void use(const PassSyntax& reference, int depth) {
        // Unity's own shaders, and those that it makes of surface shaders, name these passes after their light mode.
        static const QStringList undrawn{"shadowcaster", "shadowcollector", "meta", "deferred", "prepass"};
        const QString name = reference.name.section('/', -1).toLower();
        if (name == "forward_delta") // the lender's `forward` pass brings its own
            return;
        if (undrawn.contains(name))
            return leaveOut(name, reference.line);
        const ShaderSyntax lender =
            find(reference.name.section('/', 0, -2), reference.line, depth).value_or(ShaderSyntax());
        for (const SubShader& subShader : lender.subShaders)
            for (const PassSyntax& pass : subShader.passes)
                if (pass.name.toLower() == name)
                    return add(lender, subShader, pass, depth + 1);
        m_sources.error(reference.line, tr("no shader of this Assets folder has the pass '%1'").arg(reference.name));
    }

    void add(const ShaderSyntax& shader, const SubShader& subShader, const PassSyntax& pass, int depth) {
        static const QStringList drawn{"", "always", "forwardbase", "forwardadd", "vertex", "srpdefaultunlit"};
        if (pass.kind == PassSyntax::Kind::Use)
            return use(pass, depth);
        if (isForOtherPipeline(pass.tags))
            return m_sources.warning(pass.line, tr("this pass is left out: it is for another render pipeline"));
        if (const QString mode = tagOf(pass.tags, "lightmode");
            pass.kind == PassSyntax::Kind::Draw && !drawn.contains(mode))
            return leaveOut(mode, pass.line);
        std::vector<Token>& program = m_passes.emplace_back(pass).program;
        for (const std::vector<Token>* included : {&subShader.included, &shader.included})
            program.insert(program.begin(), included->begin(), included->end());
    }

    const Sources& m_sources;
    std::vector<PassSyntax> m_passes;
};

} // namespace

std::optional<SubShader> chosenSubShader(const ShaderSyntax& shader, const Sources& sources) {
    return Chooser(sources).choose(shader, 0);
}

} // namespace limn::unity
