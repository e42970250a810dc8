#include "core/dialects/shaderlab/PassChoice.h"

#include "core/dialects/shaderlab/AssetFolder.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

constexpr int deepestReference = 3;

enum class Pipeline { BuiltIn, Universal, Other };

Pipeline pipelineOf(const std::map<QString, QString>& tags) {
    const QString tag = tagOf(tags, "renderpipeline");
    if (tag.isEmpty())
        return Pipeline::BuiltIn;
    return tag.startsWith("universal") || tag.startsWith("lightweight") ? Pipeline::Universal : Pipeline::Other;
}

/// One without a tag is told by its light modes.
Pipeline pipelineOf(const SubShader& subShader) {
    const auto has = [&](const char* mode) {
        return std::ranges::any_of(subShader.passes, [&](const PassSyntax& pass) {
            return tagOf(pass.tags, "lightmode").startsWith(QLatin1String(mode));
        });
    };
    const Pipeline tagged = pipelineOf(subShader.tags);
    return tagged == Pipeline::BuiltIn && has("universalforward") && !has("forwardbase") ? Pipeline::Universal : tagged;
}

QString refusalOf(const SubShader& subShader) {
    if (pipelineOf(subShader) != Pipeline::Other)
        return tr("the shader has no pass that draws with the main light");
    const QString tag = tagOf(subShader.tags, "renderpipeline");
    return tag.startsWith("hd") || tag.startsWith("highdefinition")
               ? tr("HDRP is not supported, only URP and the built-in pipeline")
               : tr("the shader is for a render pipeline other than URP and the built-in one");
}

/// Whether the pass serves only what Limn does by itself, from the visible pass.
bool isUrpHelper(const QString& lightMode) {
    static const QStringList modes{"shadowcaster",  "depthonly",       "depthnormals",     "depthnormalsonly",
                                   "meta",          "gbuffer",         "universalgbuffer", "universal2d",
                                   "motionvectors", "xrmotionvectors", "picking",          "sceneselectionpass"};
    return modes.contains(lightMode);
}

bool drawsWithMainLight(const PassSyntax& pass) {
    return pass.kind == PassSyntax::Kind::Draw && tagOf(pass.tags, "lightmode") != "forwardadd";
}

PassSyntax withIncluded(const ShaderSyntax& shader, const SubShader& subShader, PassSyntax pass) {
    for (const std::vector<Token>* included : {&subShader.included, &shader.included})
        pass.program.insert(pass.program.begin(), included->begin(), included->end());
    return pass;
}

/// The light modes of a script or of another renderer. Only if there are none, those of passes such as ShadowCaster.
QStringList otherLightModes(const SubShader& subShader) {
    QStringList modes, helpers;
    for (const PassSyntax& pass : subShader.passes) {
        const QString mode = pass.lightMode.toLower();
        QStringList& list = isUrpHelper(mode) && mode != "universal2d" ? helpers : modes;
        if (pass.kind == PassSyntax::Kind::Draw && !mode.isEmpty() && mode != "forwardadd" &&
            pipelineOf(pass.tags) != Pipeline::Other && !list.contains(mode, Qt::CaseInsensitive))
            list << pass.lightMode;
    }
    return modes.isEmpty() ? helpers : modes;
}

std::optional<SubShader> firstWithOtherModes(const ShaderSyntax& shader) {
    for (const SubShader& subShader : shader.subShaders) {
        SubShader found{.line = subShader.line, .tags = subShader.tags, .lightModes = otherLightModes(subShader)};
        for (const PassSyntax& pass : subShader.passes)
            if (pass.kind == PassSyntax::Kind::Grab ||
                (pass.kind == PassSyntax::Kind::Draw && found.lightModes.contains(pass.lightMode, Qt::CaseInsensitive)))
                found.passes.push_back(withIncluded(shader, subShader, pass));
        if (!found.lightModes.isEmpty())
            return found;
    }
    return std::nullopt;
}

class Chooser {
public:
    explicit Chooser(const Sources& sources) : m_sources(sources) {}

    std::optional<SubShader> choose(const ShaderSyntax& shader, int depth) {
        const Diagnostics before = m_sources.diagnostics;
        for (const Pipeline pipeline : {Pipeline::BuiltIn, Pipeline::Universal}) {
            m_pipeline = pipeline;
            if (auto found = firstThatDraws(shader, depth); found || m_sources.diagnostics.hasErrors())
                return found;
        }
        if (auto found = firstWithOtherModes(shader)) {
            m_sources.diagnostics = before; // the passes are not left out after all
            m_sources.warning(found->line, tr("no pass draws with the main light; '%1' chooses among those of %2")
                                               .arg(lightModeParameter, found->lightModes.join(", ")));
            return found;
        }
        if (!shader.subShaders.empty()) {
            m_sources.error(shader.subShaders[0].line, refusalOf(shader.subShaders[0]));
        } else if (const auto fallback = find(shader.fallback, 1, depth)) {
            return choose(*fallback, depth + 1);
        } else {
            m_sources.error(1, tr("the shader has no SubShader, and no Fallback that Limn can find"));
        }
        return std::nullopt;
    }

private:
    std::optional<SubShader> firstThatDraws(const ShaderSyntax& shader, int depth) {
        for (const SubShader& subShader : shader.subShaders) {
            if (pipelineOf(subShader) != m_pipeline)
                continue;
            for (const PassSyntax& pass : subShader.passes)
                add(shader, subShader, pass, depth);
            if (m_sources.diagnostics.hasErrors())
                return std::nullopt;
            if (std::ranges::any_of(m_passes, drawsWithMainLight))
                return SubShader{.line = subShader.line, .tags = subShader.tags, .passes = std::move(m_passes)};
            m_passes.clear();
        }
        return std::nullopt;
    }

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
        if (m_pipeline == Pipeline::Universal && isUrpHelper(lightMode))
            return;
        m_sources.warning(line,
                          tr("this %1 pass is left out: Limn draws forward, with its own shadows").arg(lightMode));
    }

    void use(const PassSyntax& reference, int depth) {
        // Unity's own shaders, and those that it makes of surface shaders, name these passes after their light mode.
        static const QStringList undrawn{"shadowcaster", "shadowcollector", "meta", "deferred", "prepass"};
        const QString name = reference.name.section('/', -1).toLower();
        if (name == "forward_delta") // the lender's `forward` pass brings its own
            return;
        if (undrawn.contains(name) || (reference.name.startsWith("Universal Render") && isUrpHelper(name)))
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
        static const QStringList drawnByUrp{"", "srpdefaultunlit", "universalforward", "universalforwardonly",
                                            "lightweightforward"};
        if (pass.kind == PassSyntax::Kind::Use)
            return use(pass, depth);
        if (tagOf(pass.tags, "limn") == "sameshape") // an export's shadow pass, which adds nothing to the visible one
            return;
        if (const Pipeline own = pipelineOf(pass.tags); own != m_pipeline && own != Pipeline::BuiltIn)
            return m_sources.warning(pass.line, tr("this pass is left out: it is for another render pipeline"));
        if (const QString mode = tagOf(pass.tags, "lightmode");
            pass.kind == PassSyntax::Kind::Draw &&
            !(m_pipeline == Pipeline::Universal ? drawnByUrp : drawn).contains(mode))
            return leaveOut(mode, pass.line);
        m_passes.push_back(withIncluded(shader, subShader, pass));
    }

    const Sources& m_sources;
    Pipeline m_pipeline = Pipeline::BuiltIn;
    std::vector<PassSyntax> m_passes;
};

} // namespace

std::optional<SubShader> chosenSubShader(const ShaderSyntax& shader, const Sources& sources) {
    return Chooser(sources).choose(shader, 0);
}

} // namespace limn::unity
