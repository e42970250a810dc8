#include "core/dialects/shaderlab/Shader.h"

#include "core/base/Limits.h"
#include "core/dialects/shaderlab/PassChoice.h"
#include "core/dialects/shaderlab/PassProgram.h"
#include "core/dialects/shaderlab/Properties.h"
#include "core/dialects/shaderlab/StateRules.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

constexpr size_t mostVariantsTried = 12;

struct ShaderPass {
    State state; ///< With properties looked up.
    Hlsl hlsl;
    bool isOptional = false; ///< The shader is worth drawing without it, so an error only costs that pass.
    PassProgram::Translations variants;
};

/// Notes what one variant of the pass does.
void noteVariant(Pass& pass, const Translation& code, const QStringList& pictureTextures) {
    static const QRegularExpression ofCamera("Camera|_ScreenParams|_ProjectionParams|OrthoParams");
    pass.needs |= needsOf(code, pictureTextures);
    pass.loops = std::max(pass.loops, code.loops);
    for (const Uniform& uniform : code.uniforms)
        pass.shapeFollowsView = pass.shapeFollowsView || uniform.name.contains(ofCamera);
}

/// Whether it is written for URP's full-screen pass, which has no mesh.
bool isFullScreen(const Translation& code) {
    return std::ranges::count(code.uniforms, "_BlitTexture", &Uniform::name) > 0 ||
           (code.includesBlit && !code.readsMesh);
}

void report(const Translation& code, bool isDefault, const QStringList& defines, const Sources& sources) {
    for (const shader::Fault& warning : code.warnings)
        sources.warning(warning.line, warning.text);
    if (isDefault)
        for (const shader::Fault& error : code.errors)
            sources.error(error.line, error.text);
    else if (!code.errors.empty())
        sources.warning(code.errors[0].line,
                        tr("with the keywords '%1': %2").arg(defines.join(' '), code.errors[0].text));
}

class Builder {
public:
    explicit Builder(const Sources& sources) : m_sources(sources) {}

    std::shared_ptr<const Effect> run(const ShaderSyntax& syntax) {
        const auto chosen = chosenSubShader(syntax, m_sources);
        if (!chosen)
            return nullptr;
        m_effect.description = syntax.name;
        m_effect.notes = syntax.properties;
        m_effect.readsImportSettings = true;
        m_effect.queue = queue::opaque;
        addProperties(syntax.properties, m_effect, m_sources);
        readQueue(*chosen);
        addLightModes(chosen->lightModes);
        for (const PassSyntax& pass : chosen->passes)
            addPass(pass);
        checkLimits();
        for (size_t index = 0; index < m_passes.size() && !m_sources.diagnostics.hasErrors(); ++index)
            if (!m_passes[index].isOptional)
                translatePass(m_passes[index], m_effect.passes[index], m_sources);
        for (size_t index = m_passes.size(); index-- > 0 && !m_sources.diagnostics.hasErrors();)
            if (m_passes[index].isOptional)
                translateOptionalPass(index);
        checkLimits();
        return m_sources.diagnostics.hasErrors() ? nullptr : finished();
    }

private:
    Sources reportingTo(Diagnostics& problems) const {
        return {m_sources.read, m_sources.files, problems, m_sources.absent};
    }

    void checkLimits() const {
        if (m_effect.parameters.size() > limits::unityParameters || m_effect.keywords.size() > limits::unityKeywords)
            m_sources.error(1, tr("the shader has more than %1 keywords or %2 parameters")
                                   .arg(limits::unityKeywords)
                                   .arg(limits::unityParameters));
    }

    void addLightModes(const QStringList& modes) {
        m_lightModes = modes;
        if (!modes.isEmpty())
            m_effect.parameters.push_back({.name = lightModeParameter,
                                           .label = tr("Light mode"),
                                           .group = tr("Passes"),
                                           .type = Parameter::Type::Int,
                                           .choices = modes});
    }

    std::vector<Condition> conditionsOf(const PassSyntax& pass) const {
        for (const QString& mode : m_lightModes)
            if (mode.compare(pass.lightMode, Qt::CaseInsensitive) == 0)
                return {{m_effect.parameterIndex(lightModeParameter), {mode}}};
        return {};
    }

    void readQueue(const SubShader& subShader) {
        static const QHash<QString, int> queues{
            {"background", 1000}, {"geometry", 2000}, {"alphatest", 2450}, {"transparent", 3000}, {"overlay", 4000}};
        const QString text = tagOf(subShader.tags, "queue").remove(' ');
        const auto match = QRegularExpression(R"(^([a-z]*)([-+]?\d{1,4})?$)").match(text);
        if (match.hasMatch() && !text.isEmpty() && (match.captured(1).isEmpty() || queues.contains(match.captured(1))))
            m_effect.queue = queues.value(match.captured(1)) + match.captured(2).toInt();
        else if (!text.isEmpty())
            m_sources.warning(subShader.line, tr("there is no queue '%1'").arg(text));
    }

    void applySurfaceOptions(const QStringList& words, int line, State& state) {
        const bool physical = words.value(1).startsWith("Standard");
        const auto blend = [&](double source, double target) {
            state["source"] = state["sourcealpha"] = {{}, source};
            state["target"] = state["targetalpha"] = {{}, target};
            state["zwrite"] = {};
        };
        constexpr double one = 1, sourceAlpha = 5, oneMinusSourceAlpha = 10;
        for (const QString& word : words.mid(2)) {
            if (word == "alpha:premul" || (physical && (word == "alpha" || word == "alpha:auto"))) {
                blend(one, oneMinusSourceAlpha);
                m_passes.back().hlsl.defines << "_ALPHAPREMULTIPLY_ON";
            } else if (word == "alpha" || word.startsWith("alpha:") || word == "decal:blend") {
                blend(sourceAlpha, oneMinusSourceAlpha);
            } else if (word == "decal:add") {
                blend(one, one);
            } else if (word.startsWith("tessellate:") || word.startsWith("tessphong:")) {
                m_sources.warning(line, tr("tessellation is not supported; the mesh is drawn as it is"));
            }
        }
    }

    void addPass(const PassSyntax& syntax) {
        if (syntax.kind == PassSyntax::Kind::Grab) {
            m_pictureTextures << syntax.name;
            return m_sources.warning(syntax.line, tr("as a material, GrabPass sees only what lower queues have drawn"));
        }
        const bool eachLamp = tagOf(syntax.tags, "lightmode") == "forwardadd";
        const std::vector<Condition> conditions = conditionsOf(syntax);
        const bool isOptional = eachLamp || (!conditions.empty() && conditions[0].options[0] != m_lightModes[0]);
        Diagnostics problems;
        const Sources sources = reportingTo(isOptional ? problems : m_sources.diagnostics);
        Hlsl hlsl =
            gatherHlsl(syntax.hasProgram ? syntax.program : fixedFunctionCode(syntax, sources), syntax.line, sources);
        if (!keepsPass(problems, eachLamp ? "ForwardAdd" : syntax.lightMode))
            return;
        ShaderPass& pass = m_passes.emplace_back(ShaderPass{syntax.state, std::move(hlsl), isOptional});
        addKeywordSwitches(pass.hlsl, m_effect);
        if (tagOf(syntax.tags, "lightmode") == "vertex")
            pass.hlsl.defines << "LIMN_VERTEX_LIT";
        applySurfaceOptions(pass.hlsl.surface, syntax.line, pass.state);
        for (auto& [key, setting] : pass.state) {
            if (setting.word.isEmpty())
                continue;
            addScriptValue({setting.word, Parameter::Type::Float}, syntax.line);
            setting.parameter = m_effect.parameterIndex(setting.word);
        }
        const auto number = std::ranges::count(m_effect.passes, false, &Pass::eachLamp) + 1;
        const QString numbered = eachLamp ? tr("lamps") : tr("pass %1").arg(number);
        const QString name = syntax.name.isEmpty() ? numbered : syntax.name;
        m_effect.passes.push_back({.function = name,
                                   .vertexFunction = name,
                                   .line = syntax.line,
                                   .conditions = conditions,
                                   .eachLamp = eachLamp});
        if (!pass.hlsl.surface.isEmpty() && !pass.hlsl.surface.contains("noforwardadd") && !eachLamp)
            addLampPassOfSurface();
    }

    /// The last pass again, without what does not come from a lamp.
    void addLampPassOfSurface() {
        constexpr double zero = 0, one = 1;
        ShaderPass own = m_passes.back();
        own.isOptional = true;
        own.hlsl.surface << "noambient" << lampPassOption;
        own.state["target"] = own.state["targetalpha"] = {{}, one};
        own.state["sourcealpha"] = own.state["zwrite"] = {{}, zero};
        m_passes.push_back(std::move(own));
        Pass pass = m_effect.passes.back();
        pass.function = pass.vertexFunction = tr("lamps");
        pass.eachLamp = true;
        m_effect.passes.push_back(std::move(pass));
    }

    /// Reports an optional pass's problems as warnings.
    bool keepsPass(const Diagnostics& problems, const QString& lightMode) const {
        for (Diagnostic problem : problems.items()) {
            if (problem.severity == Diagnostic::Severity::Error)
                problem.text = tr("this %1 pass is left out: %2").arg(lightMode, problem.text);
            problem.severity = Diagnostic::Severity::Warning;
            m_sources.diagnostics.add(problem);
        }
        return !problems.hasErrors();
    }

    void translateOptionalPass(size_t index) {
        ShaderPass& own = m_passes[index];
        Pass& pass = m_effect.passes[index];
        // A surface shader's variants read what those of the pass before do, so the defaults are enough to try.
        const bool isMade = own.hlsl.surface.contains(lampPassOption);
        if (pass.eachLamp) {
            own.hlsl.defines << lampPassMacro;
            pass.needs = (isMade ? m_effect.passes[index - 1].needs : Needs()) | Need::Lighting;
        }
        Diagnostics problems;
        translatePass(own, pass, reportingTo(problems), isMade ? 1 : mostVariantsTried);
        if (keepsPass(problems, pass.eachLamp ? "ForwardAdd" : pass.conditions[0].options[0]))
            return;
        m_passes.erase(m_passes.begin() + qsizetype(index));
        m_effect.passes.erase(m_effect.passes.begin() + qsizetype(index));
    }

    void addScriptValue(const Uniform& uniform, int line) {
        if (m_effect.parameterIndex(uniform.name) >= 0 || m_pictureTextures.contains(uniform.name))
            return;
        if (!uniform.type)
            return m_sources.warning(line, tr("a script would set '%1'; here it is all zeros").arg(uniform.name));
        const bool isColor =
            *uniform.type == Parameter::Type::Vec4 && uniform.name.contains("color", Qt::CaseInsensitive);
        m_effect.parameters.push_back(
            {.name = uniform.name,
             .label = uniform.name,
             .group = tr("Set by scripts"),
             .type = *uniform.type,
             .meaning = isColor ? Parameter::Meaning::Color : Parameter::Meaning::Plain,
             .initial = *uniform.type == Parameter::Type::Texture ? unsetTexture() : glm::dvec4(0)});
    }

    /// The defaults must compile. Other keywords are tried too, to learn what they read.
    void translatePass(ShaderPass& own, Pass& pass, const Sources& sources, size_t mostVariants = mostVariantsTried) {
        bool expectsBaked = false;
        for (const QStringList& defines : variantsToTry(m_effect, own.hlsl, mostVariants)) {
            const bool isDefault = own.variants.empty();
            const Translation& code =
                *(own.variants[defines] = std::make_shared<const Translation>(translate(own.hlsl, defines)));
            report(code, isDefault, defines, sources);
            if (isDefault && !code.errors.empty())
                return;
            noteVariant(pass, code, m_pictureTextures);
            m_isFullScreen = m_isFullScreen || isFullScreen(code);
            expectsBaked = expectsBaked || code.expectsBaked;
            for (const Uniform& uniform : code.uniforms)
                if (!isProvided(uniform.name))
                    addScriptValue(uniform, pass.line);
        }
        pass.vertexNeeds = pass.needs & (Need::SmoothNormals | Need::Edges | Need::Tangents);
        if (pass.needs.testAnyFlags(Need::SmoothNormals | Need::Edges) && !expectsBaked)
            sources.warning(pass.line,
                            tr("TEXCOORD2 to TEXCOORD5 hold what 'limn bake' writes, not the model's own UV sets"));
    }

    void addPrograms(Effect& effect, const QStringList& pictureTextures) const {
        for (size_t index = 0; index < effect.passes.size(); ++index) {
            const ShaderPass& own = m_passes[index];
            Pass& pass = effect.passes[index];
            pass.state = pass.surfaceState = stateRules(own.state, pass, effect);
            if (!pass.needs.testAnyFlags(Need::SceneColor | Need::SceneDepth))
                pass.reach = Reach();
            pass.keepsTriangleOrder = pass.alphaOnlyBlends = true;
            pass.program = std::make_shared<const PassProgram>(
                own.hlsl, own.variants, effect, GlueContext{effect.parameters, pictureTextures, pass.drawsScreen()});
        }
    }

    std::shared_ptr<const Effect> finished() {
        m_effect.files = m_sources.files;
        Effect screen = m_effect;
        addPrograms(m_effect, m_pictureTextures);
        // A screen effect has no pass for each lamp.
        for (size_t index = m_passes.size(); index-- > 0;)
            if (screen.passes[index].eachLamp)
                m_passes.erase(m_passes.begin() + qsizetype(index));
        std::erase_if(screen.passes, [](const Pass& pass) { return pass.eachLamp; });
        screen.queue = queue::effects;
        for (Parameter& parameter : screen.parameters)
            parameter.hidden |= parameter.name == "_MainTex";
        const bool switchesFit = screen.parameters.size() + screen.passes.size() <= limits::unityParameters;
        if (screen.passes.size() > 1 && !switchesFit)
            m_sources.warning(
                1, tr("as a screen effect its passes get no switches, since it would have more than %1 parameters")
                       .arg(limits::unityParameters));
        int number = 0;
        for (Pass& pass : screen.passes) {
            pass.draw = Pass::Draw::Screen;
            pass.needs = (pass.needs & ~pass.vertexNeeds) | Need::SceneColor;
            if (screen.passes.size() == 1 || !switchesFit)
                continue;
            pass.conditions.push_back({int(screen.parameters.size())});
            screen.parameters.push_back({.name = QString("pass%1").arg(++number),
                                         .label = pass.function,
                                         .group = tr("Passes"),
                                         .type = Parameter::Type::Bool,
                                         .initial = {1, 0, 0, 0}});
        }
        addPrograms(screen, m_pictureTextures + QStringList("_MainTex"));
        m_effect.onScreen = std::make_shared<const Effect>(std::move(screen));
        if (m_isFullScreen)
            return m_effect.onScreen;
        return std::make_shared<const Effect>(std::move(m_effect));
    }

    const Sources& m_sources;
    Effect m_effect;
    std::vector<ShaderPass> m_passes; ///< One for each of the effect's.
    QStringList m_pictureTextures{"_CameraOpaqueTexture", "_BlitTexture"};
    QStringList m_lightModes;    ///< To choose among.
    bool m_isFullScreen = false; ///< It reads the source of URP's full-screen pass.
};

} // namespace

bool isShaderFile(const QString& path) {
    return path.endsWith(".shader", Qt::CaseInsensitive);
}

const std::vector<Property>& propertiesOf(const Effect& effect) {
    return std::any_cast<const std::vector<Property>&>(effect.notes);
}

ParsedEffect parseShader(const QString& path, const TextReader& read) {
    ParsedEffect parsed;
    QStringList absent;
    const Sources sources{read, parsed.files, parsed.diagnostics, &absent};
    if (const auto syntax = parseShaderLab(path, sources))
        parsed.effect = Builder(sources).run(*syntax);
    parsed.files += absent;
    parsed.files.removeDuplicates();
    return parsed;
}

} // namespace limn::unity
