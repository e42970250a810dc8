#include "core/export/unity/UnityShader.h"

namespace limn::unity {
namespace {

using namespace native;

/// Unity has no depth buffer of the targets alone. A pass that reads the scene's depth can tell what hides it, and is
/// only kept from where its own object shows.
void passThrough(Planning& planning, UnityShader& made, UnityShader::Draw& draw) {
    if (!draw.code.needs.testFlag(Need::SceneDepth))
        return planning.warn(tr("in Unity, '%1' does not show through other objects").arg(made.effect->name));
    if (std::ranges::count(made.draws, StencilUse::Mark, &UnityShader::Draw::stencil) == 0)
        made.draws.push_back({planning.link({ShaderKind::Layer}),
                              {.cull = Cull::Back, .depthTest = Compare::LessEqual, .colorMask = 0},
                              StencilUse::Mark});
    draw.state.depthTest = Compare::Always;
    draw.stencil = draw.stencil == StencilUse::None ? StencilUse::Outside : draw.stencil;
}

void addStep(Planning& planning, UnityShader& made, const LookStep& step) {
    const Look& look = made.effect->staged->look;
    const PassState state = step.pass ? stateFrom(step.pass->state, look) : PassState();
    if (step.pass && step.code.needs.testFlag(Need::SurfaceColor)) {
        if (!isActive(*step.pass, look)) // it would only cost a draw
            return;
        planning.warn(tr("in Unity, '%1' takes the color of the surface to be white").arg(made.effect->name));
    }
    UnityShader::Draw draw{step.code, state.render, state.stencil,
                           step.pass ? step.pass->conditions : std::vector<Condition>(), step.into};
    if (!step.pass)
        draw.state = {.cull = Cull::None, .depthTest = Compare::Always, .depthWrite = false};
    if (state.throughOthers && made.kind == UnityShader::Kind::Object)
        passThrough(planning, made, draw);
    made.draws.push_back(std::move(draw));
    made.edges = std::max(made.edges, state.edges);
}

} // namespace

Needs UnityShader::needs() const {
    Needs all;
    for (const Draw& draw : draws)
        all |= draw.code.needs | (draw.code.flags.contains("readsTangents") ? Need::Tangents : Needs()) |
               (draw.code.flags.contains("isLit") ? Need::Lighting : Needs());
    return all;
}

UnityShader shaderOf(Planning& planning, const NativeMaterial& material) {
    UnityShader made{.name = material.name, .queue = material.queue, .edges = material.edges};
    for (const MaterialDraw& draw : material.draws)
        made.draws.push_back({draw.code, draw.state});
    if (const MaterialDraw& body = material.draws[material.body];
        material.queue <= queue::lastOpaque && body.state.depthWrite) {
        LinkJob job = body.job;
        job.onlyShapes = true;
        made.shape = {planning.link(job), {body.state.cull, Compare::LessEqual, true}};
    }
    return made;
}

UnityShader shaderOf(Planning& planning, const LookEffect& effect, int place) {
    constexpr int usersBits = 4; // the low ones, which URP leaves free
    const bool drawsScreen = std::ranges::any_of(effect.staged->look.effect->passes, &Pass::drawsScreen);
    UnityShader made{.kind = drawsScreen ? UnityShader::Kind::Screen : UnityShader::Kind::Object,
                     .queue = queue::transparent + place,
                     .effect = &effect};
    for (const LookStep& step : effect.steps)
        addStep(planning, made, step);
    if (std::ranges::any_of(made.draws, [](const UnityShader::Draw& draw) { return draw.stencil != StencilUse::None; }))
        made.stencilBit = 8 >> place % usersBits;
    return made;
}

} // namespace limn::unity
