#include "core/graph/EffectLowering.h"

#include "core/graph/Tiles.h"

namespace limn {
namespace {

using Load = Write::Load;

/// Whether what was in its canvas before can never show.
bool coversCanvas(const Pass& pass) {
    const StateRules& rules = pass.state;
    return pass.draw == Pass::Draw::Screen && !pass.shapes() && !mayUseDepthBuffer(rules) &&
           !mayDiffer(rules, StateField::ColorMask, RenderState().colorMask) &&
           !mayDiffer(rules, StateField::ColorSource, double(BlendFactor::One)) &&
           !mayDiffer(rules, StateField::ColorTarget, double(BlendFactor::Zero));
}

bool runsBehindTransparent(const Pass& pass) {
    return pass.draw == Pass::Draw::Screen && pass.into < 0 && !mayUseDepthBuffer(pass.state);
}

Draws drawsOf(const Pass& pass) {
    static const std::map<Pass::Draw, Draws> draws{{Pass::Draw::Targets, Draws::Targets},
                                                   {Pass::Draw::Others, Draws::Others},
                                                   {Pass::Draw::All, Draws::All},
                                                   {Pass::Draw::Screen, Draws::Screen},
                                                   {Pass::Draw::Silhouette, Draws::FieldTiles},
                                                   {Pass::Draw::Surface, Draws::Targets}};
    return draws.at(pass.draw);
}

} // namespace

int EffectLowering::addResource(Resource resource) {
    resource.name.prepend(entry().name + ": ");
    return m_graph.add(std::move(resource));
}

void EffectLowering::addBuffers() {
    for (const Buffer& buffer : entry().file->buffers) {
        m_buffers.push_back(
            addResource({.name = buffer.name, .size = {.divisor = glm::ivec2(buffer.divisor)}, .filtered = true}));
        m_scene.add({.name = tr("clear %1").arg(buffer.name),
                     .owner = m_effect,
                     .writes = {.color = {m_buffers.back(), Load::Clear}}});
    }
}

void EffectLowering::run() {
    addBuffers();
    addPasses(m_effect);
}

void EffectLowering::runBehindTransparent(int copy) {
    addBuffers();
    const std::vector<Pass>& passes = entry().file->passes;
    for (int index = 0; index < int(passes.size()); ++index) {
        if (passes[index].into < 0 && !runsBehindTransparent(passes[index]))
            continue;
        GraphPass pass = passFor({m_effect, index});
        pass.name = tr("%1 behind transparent surfaces").arg(pass.name);
        pass.behindTransparent = true;
        pass.when.push_back(is(Fact::ShadesTransparent));
        if (passes[index].into < 0 && copy != noResource) {
            GraphPass onCopy = pass;
            onCopy.writes.color.resource = copy;
            bindAndAdd(std::move(onCopy), noResource);
        }
        if (passes[index].into < 0)
            confineByTransparent(pass, StencilUse::Inside);
        bindAndAdd(std::move(pass), noResource);
    }
}

/// While the mask is not attached, the stencil test passes everywhere.
void EffectLowering::confineByTransparent(GraphPass& pass, StencilUse use) const {
    pass.state.push_back({StateField::StencilUse, {.number = double(use)}});
    pass.stencilBit = SceneBuffers::transparentBit;
    pass.writes.color.load = Load::Keep;
    pass.writes.depth = {m_scene.transparentMask(), Load::Keep, {is(Fact::ShadesTransparent)}};
}

void EffectLowering::inspect(int inspector, int buffer) {
    m_buffers = buffer >= 0 && buffer < int(m_buffers.size()) ? std::vector{m_buffers[buffer]} : std::vector<int>();
    addPasses(inspector);
}

void EffectLowering::addPasses(int effect) {
    const std::vector<Pass>& passes = m_graph.stack.effects[effect].file->passes;
    const bool ranBehindTransparent =
        m_scene.transparentMask() != noResource && m_graph.stack.effects[effect].file->hasPass(Pass::Draw::Transparent);
    // A pass that only tests stencil goes where the marks before it went.
    const bool mayGoThrough = std::ranges::any_of(
        entry().file->passes, [](const Pass& pass) { return mayDiffer(pass.state, StateField::Through); });
    for (int index = 0; index < int(passes.size()); ++index) {
        if (passes[index].isCoat())
            continue;
        GraphPass pass = passFor({effect, index});
        if (ranBehindTransparent && runsBehindTransparent(passes[index]))
            confineByTransparent(pass, StencilUse::Outside);
        if (passes[index].into >= 0 || !mayUseDepthBuffer(passes[index].state)) {
            bindAndAdd(std::move(pass), noResource);
            continue;
        }
        if (mayGoThrough) {
            GraphPass through = pass;
            through.when.push_back({Fact::Through, pass.origin});
            pass.when.push_back(!through.when.back());
            bindAndAdd(std::move(through), depthThroughOthers());
        }
        if (!mayDiffer(pass.state, StateField::Through) || mayDiffer(pass.state, StateField::Through, 1))
            bindAndAdd(std::move(pass), depthWithTransparent());
    }
}

GraphPass EffectLowering::passFor(const Origin& origin) const {
    const Pass& own = m_graph.passOf(origin);
    GraphPass pass{
        .name = own.function,
        .owner = m_effect,
        .origin = origin,
        .draws = drawsOf(own),
        .tileBits = own.draw == Pass::Draw::Silhouette ? tile::line : 0,
        .stencilBit = m_stencilBit,
        .when = {is(Fact::Enabled)},
        .state = own.state,
        .writes = {.color = {own.into < 0 ? m_graph.scene.color.resource : m_buffers[own.into],
                             coversCanvas(own) ? Load::Ignore : Load::Keep}},
        .area = {own.draw == Pass::Draw::Silhouette ? Area::Around::Targets : Area::Around::Canvas, glm::ivec2(1)},
        .reach = own.reach};
    if (!own.conditions.empty())
        pass.when.push_back({Fact::Active, origin});
    if (pass.draws == Draws::Targets || own.needs.testFlag(Need::TargetDepth))
        pass.when.push_back(is(Fact::HasTargets));
    if (own.drawsScreen() && m_graph.reflection != noResource) // it runs on the mirror too, later
        pass.when.push_back(!Test{Fact::IsReflection});
    if (own.eachLamp)
        pass.when.push_back({Fact::Lamps});
    if (pass.draws == Draws::Others)
        pass.when.push_back(is(Fact::HasOthers));
    for (const int buffer : own.buffersRead)
        if (buffer < int(m_buffers.size()))
            pass.reads.push_back({m_graph.stack.effects[origin.effect].file->buffers[buffer].name.toStdString(),
                                  m_buffers[buffer],
                                  {},
                                  true});
    return pass;
}

void EffectLowering::bindAndAdd(GraphPass pass, int depth) {
    if (depth != noResource)
        pass.writes.depth = {depth, Load::Keep, {{Fact::UsesDepth, pass.origin}}};
    Needs needs = m_graph.passOf(pass.origin).needs | (pass.drawsMeshes() ? m_scene.shapeNeeds() : Needs());
    if (needs.testFlag(Need::TargetMask) && !entry().everything)
        needs |= Need::SceneIds;
    bindTargets(pass, needs);
    m_scene.bind(pass, needs);
    m_scene.add(std::move(pass));
}

void EffectLowering::bindTargets(GraphPass& pass, Needs needs) {
    const When transparent{is(Fact::MayTargetTransparent)};
    if (needs.testFlag(Need::TransparentTargets))
        pass.features.push_back({ReadingFeature::TransparentTargets, transparent});
    if (needs.testAnyFlags(Need::TargetDepth | Need::TransparentTargets))
        pass.reads.push_back(
            {"limnTargetDepth", targets().depth.resource, needs.testFlag(Need::TargetDepth) ? When() : transparent});
    if (needs.testFlag(Need::TargetNormals))
        pass.reads.push_back({"limnTargetNormals", targets().normals.resource});
    if (!needs.testFlag(Need::Silhouette))
        return;
    if (!m_field)
        m_field = addDistanceField(m_scene, m_effect, targets());
    const When separate{is(Fact::Separate)};
    pass.features.push_back({ReadingFeature::Separate, separate});
    pass.reads.insert(pass.reads.end(), {{"limnTiles", m_field->tiles},
                                         {"limnField", m_field->seeds},
                                         {"limnLinks", m_field->links, separate},
                                         {"limnTargetIds", targets().ids.resource, separate}});
}

void EffectLowering::addShapes(const QString& name, Draws draws, const Writes& writes, const When& when) {
    GraphPass pass{
        .name = name, .owner = m_effect, .draws = draws, .when = when, .state = depthOnly(), .writes = writes};
    m_scene.bind(pass, m_scene.shapeNeeds());
    m_scene.add(std::move(pass));
}

const Writes& EffectLowering::targets() {
    if (m_targets.depth)
        return m_targets;
    const auto buffer = [&](const QString& name, Format format) {
        return Write{addResource({name, format, {.marginOf = m_effect}, true}), Load::Clear};
    };
    m_targets = {.ids = buffer("target ids", m_scene.idFormat()),
                 .normals = buffer("target normals", Format::Rg16),
                 .depth = buffer("target depth", Format::DepthStencil)};
    addShapes(tr("targets"), Draws::Targets, m_targets);
    m_graph.passes.back().area = {Area::Around::TargetsRead};
    return m_targets;
}

int EffectLowering::depthThroughOthers() {
    if (m_depthThroughOthers == noResource) {
        m_depthThroughOthers = addResource({"depth through others", Format::DepthStencil, {}, true});
        addShapes(tr("targets' depth"), Draws::Targets, {.depth = {m_depthThroughOthers, Load::Clear}});
        m_graph.passes.back().area = {Area::Around::Painted};
    }
    return m_depthThroughOthers;
}

/// So that a pass lands on the nearest surface of a transparent target too.
int EffectLowering::depthWithTransparent() {
    if (m_depthWithTransparent == noResource) {
        const When transparent{is(Fact::HasTransparentTargets)};
        m_depthWithTransparent = addResource({.name = "depth with transparent targets",
                                              .format = Format::DepthStencil,
                                              .multisampled = true,
                                              .alias = m_graph.scene.depth.resource,
                                              .aliasWhen = {!transparent[0]}});
        m_scene.add({.name = tr("copy depth"),
                     .owner = m_effect,
                     .draws = Draws::Copy,
                     .when = transparent,
                     .reads = {{"source", m_graph.scene.depth.resource}},
                     .writes = {.depth = {m_depthWithTransparent, Load::Ignore}}});
        addShapes(tr("transparent targets' depth"), Draws::TransparentTargets, {.depth = {m_depthWithTransparent}},
                  transparent);
    }
    return m_depthWithTransparent;
}

} // namespace limn
