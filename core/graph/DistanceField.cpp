#include "core/graph/DistanceField.h"

#include "core/graph/Tiles.h"

namespace limn {
namespace {

using Load = Write::Load;

class FieldLowering {
public:
    FieldLowering(SceneBuffers& scene, int effect, const Writes& targets)
        : m_scene(scene), m_graph(scene.graph()), m_effect(effect), m_targets(targets) {}

    // Clearing makes 0, which means no seed. The large textures are read only where they were drawn, since clearing
    // them would cost a GPU more than all the passes.
    DistanceField run() {
        using namespace tile;
        const Test separate{Fact::Separate, {m_effect}};
        const Test wide{Fact::Wide, {m_effect}};
        const Area targets{Area::Around::Targets};
        const Area reached{Area::Around::Targets, glm::ivec2(1)};
        const auto inView = [](Area area, bool rowsInMargin = false) {
            area.inMargin = {false, rowsInMargin};
            return area;
        };
        const Binding columns = texture("columns", "limnColumns", Format::R32U, {1, side});
        const Binding bits = texture("bits", "limnBits", Format::Rgba32U, {side, bandRows});
        const Binding boxes = texture("boxes", "limnBoxes", Format::R32U, {side, side});
        const Binding tiles = texture("tiles", "limnTiles", Format::R32U, {side, side});
        const Binding links = texture("links", "limnLinks", Format::Rgba32U, {1, 1}, {separate});
        const Binding rows = texture("rows", "limnRows", Format::Rgba32U, {1, bandRows}, {!separate});
        const Binding coarseRows =
            texture("coarse rows", "limnRows", Format::Rgba32U, {coarseStep, bandRows}, {!separate});
        const Binding coarse = texture("coarse seeds", "limnCoarseField", Format::R32U, glm::ivec2(coarseStep));
        const Binding corners = texture("corners", "limnCorners", Format::Rgba32U, glm::ivec2(coarseStep));
        const Binding seeds = texture("seeds", "limnField", Format::R32U, {1, 1});
        // A square between coarse points can start half a step before the field's end.
        m_graph.resources[corners.resource].size.spare = coarseStep / 2;

        add("columns", {columns.resource, Load::Clear}, {}, targets);
        add("bits", {bits.resource, Load::Clear}, {columns}, targets);
        add("boxes", {boxes.resource, Load::Clear}, {bits}, targets);
        add("tiles", {tiles.resource, Load::Clear}, {boxes}, reached);
        add("links", {links.resource, Load::Clear}, {tiles, bits}, reached, line).when = {separate};
        add("rows", {coarseRows.resource}, {bits}, inView({Area::Around::Targets, {1, 0}, side}, true))
            .features.push_back({ReadingFeature::Coarse});
        add("coarse", {coarse.resource, Load::Clear}, {tiles, coarseRows, links}, inView(reached));
        add("corners", {corners.resource}, {coarse}, inView({Area::Around::Targets, glm::ivec2(1), side + coarseStep}));
        add("spread", {seeds.resource}, {tiles, corners, links}, inView(reached), line).when = {wide};
        add("rows", {rows.resource}, {tiles, bits}, inView(reached, true), near | rim);
        add("fine", {seeds.resource}, {tiles, rows, links}, inView(reached), near);
        return {tiles.resource, seeds.resource, links.resource};
    }

private:
    Binding texture(const QString& name, const char* sampler, Format format, const glm::ivec2& pixelsInTexel,
                    const When& when = {}) {
        const QString label = m_graph.stack.effects[m_effect].name + ": field " + name;
        return {sampler, m_graph.add({label, format, {m_effect, pixelsInTexel}}), when};
    }

    GraphPass& add(const QString& shader, const Write& output, const std::vector<Binding>& reads, const Area& area,
                   int tileBits = 0) {
        const When separate{{Fact::Separate, {m_effect}}};
        GraphPass pass{.name = tr("field, %1").arg(shader),
                       .owner = m_effect,
                       .engineFile = "field/" + shader + ".frag",
                       .draws = tileBits == 0 ? Draws::Screen : Draws::FieldTiles,
                       .tileBits = tileBits,
                       .features = {{ReadingFeature::Separate, separate}},
                       .reads = reads,
                       .writes = {.color = output},
                       .area = area};
        pass.reads.insert(pass.reads.end(), {{"limnTargetDepth", m_targets.depth.resource},
                                             {"limnTargetIds", m_targets.ids.resource, separate}});
        if (!m_graph.stack.effects[m_effect].everything) { // a seed may be hidden
            pass.features.push_back({ReadingFeature::Others});
            m_scene.bind(pass, Need::SceneDepth | Need::SceneIds);
        }
        m_scene.add(std::move(pass));
        return m_graph.passes.back();
    }

    SceneBuffers& m_scene;
    Graph& m_graph;
    int m_effect;
    const Writes& m_targets;
};

} // namespace

DistanceField addDistanceField(SceneBuffers& scene, int effect, const Writes& targets) {
    return FieldLowering(scene, effect, targets).run();
}

} // namespace limn
