#include "core/formats/unity/BlankLook.h"

#include "core/effect/PassState.h"

namespace limn::unity {

namespace {

bool paints(const RenderState& state) {
    constexpr int rgb = 7;
    return (state.colorMask & rgb) != 0 && state.blend.color != BlendEquation{BlendFactor::Zero, BlendFactor::One};
}

/// The state that Unity's manual gives an image effect.
bool suitsTheScreen(const RenderState& state) {
    return state.cull == Cull::None && state.depthTest == Compare::Always && !state.depthWrite &&
           state.blend == Blend();
}

/// Unity takes these names for a material's main color and main texture. Holes may come from any texture.
bool blanksTheSurface(const Parameter& parameter, bool hasHoles) {
    static const QStringList mainOnes{"_Color", "_BaseColor", "_MainTex", "_BaseMap"};
    const bool isTexture = parameter.type == Parameter::Type::Texture;
    return (isTexture || parameter.meaning == Parameter::Meaning::Color) &&
           glm::dvec3(parameter.initial) == glm::dvec3(0) &&
           (mainOnes.contains(parameter.name) || (isTexture && hasHoles));
}

} // namespace

QString whyBlank(const Look& look) {
    const Effect& effect = *look.effect;
    if (effect.takesLayers())
        return {};
    std::vector<RenderState> states;
    bool hasHoles = false;
    for (const Pass& pass : effect.passes) {
        states.push_back(stateFrom(pass.surfaceState, look).render);
        hasHoles = hasHoles || pass.needs.testFlag(Need::Discard);
    }
    if (std::ranges::none_of(states, paints))
        return tr("no pass writes color, so this material is not seen; it is a mask for others");
    if (effect.parameterIndex("_MainTex") >= 0 && std::ranges::all_of(states, suitsTheScreen))
        return tr("this has the render state of an image effect, but is used as a material; to give it the image, "
                  "add it as a screen effect");
    QStringList names;
    for (const Parameter& parameter : effect.parameters)
        if (blanksTheSurface(parameter, hasHoles))
            names << '\'' + parameter.name + '\'';
    if (names.isEmpty())
        return {};
    return tr("the material may be black or empty until you set %1, which the shader starts as black; a .mat file of "
              "it brings its values")
        .arg(names.join(tr(" and ")));
}

} // namespace limn::unity
