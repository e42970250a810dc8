#include "core/frame/Areas.h"

#include "core/graph/Tiles.h"

namespace limn {
namespace {

using Around = Area::Around;

/// A pass of the distance field runs in whole tiles, which its coarse points lie beyond.
constexpr int restOfATile = tile::side + 2 * tile::coarseStep;

glm::ivec2 dividedUp(const glm::ivec2& size, const glm::ivec2& divisor) {
    return (size + divisor - 1) / divisor;
}

/// The texels of a canvas that hold these of its pixels.
Region texelsOf(const Region& pixels, const glm::ivec2& divisor, const glm::ivec2& size) {
    const glm::ivec2 first = pixels.origin / divisor;
    return Region{first, dividedUp(pixels.origin + pixels.size, divisor) - first}.within({{0, 0}, size});
}

class Areas {
public:
    Areas(FramePlan& plan, const Facts& facts, const Batcher& batcher)
        : m_plan(plan), m_graph(*plan.graph), m_facts(facts), m_batcher(batcher) {}

    void run(const glm::ivec2& outputSize, bool paintsAll) {
        const Region& view = m_plan.view.region;
        for (const Resource& resource : m_graph.resources) {
            const SizeRule& rule = resource.size;
            const glm::ivec2 pixels = rule.isOutput ? outputSize : view.size + 2 * marginOf(rule) + rule.spare;
            m_plan.sizes.push_back(rule.side > 0 ? glm::ivec2(rule.side) : dividedUp(pixels, rule.divisor));
        }
        const std::optional<int> reach = paintsAll ? std::nullopt : reachOfPaint();
        m_plan.painted = reach ? m_batcher.areaOf(m_facts.partsOf({}), *reach).grown(*reach).within(view) : view;
        for (Step& step : m_plan.steps)
            confine(step);
        std::erase_if(m_plan.steps, [&](const Step& step) {
            return step.pass->area.around == Around::Unpainted && m_plan.painted.size == view.size;
        });
    }

private:
    int marginOf(const SizeRule& rule) const { return rule.marginOf < 0 ? 0 : m_facts.of(rule.marginOf).margin; }

    /// How far beyond the surfaces the passes paint or read. Nothing if they may anywhere.
    std::optional<int> reachOfPaint() const {
        int reach = 0;
        for (const Step& step : m_plan.steps) {
            const auto moves = [](const Draw& draw) { return draw.style.recipe.movesVertices(); };
            if ((step.pass->origin && step.pass->draws == Draws::Screen) || step.pass->readsNeighbors() ||
                (!step.pass->drawsShadows() && std::ranges::any_of(step.draws, moves)))
                return std::nullopt;
            if (step.pass->draws == Draws::FieldTiles)
                reach = std::max(reach, m_facts.of(step.pass->owner).reach + restOfATile);
        }
        return reach;
    }

    bool readsTargetsOnlyNearThem(int effect) const {
        return std::ranges::all_of(m_plan.steps, [&](const Step& step) {
            const GraphPass& pass = *step.pass;
            return pass.owner != effect || !pass.origin || (pass.draws == Draws::FieldTiles && !pass.readsNeighbors());
        });
    }

    const Region& targetsArea(int effect) {
        if (!m_targetAreas.contains(effect))
            m_targetAreas[effect] = m_batcher.areaOf(m_facts.of(effect).targets, m_facts.of(effect).margin);
        return m_targetAreas[effect];
    }

    /// In the image's pixels.
    Region pixelsOf(const Step& step, const Region& canvas) {
        const GraphPass& pass = *step.pass;
        constexpr int forScaling = 6; // a picture that is stretched for showing is read a little further
        const Area& area = pass.area;
        if (area.around == Around::Planned)
            return step.area;
        if (area.around == Around::Painted)
            return m_plan.painted.grown(pass.finishes ? 0 : forScaling);
        if (area.around == Around::Surfaces)
            return m_batcher.areaOf(m_facts.partsOf({}));
        if (area.around == Around::TargetsRead && readsTargetsOnlyNearThem(pass.owner))
            return targetsArea(pass.owner).grown(m_facts.of(pass.owner).reach + restOfATile);
        if (area.around != Around::Targets)
            return canvas;
        const EffectFacts& facts = m_facts.of(pass.owner);
        const glm::ivec2 skipped = std::max(facts.margin - tile::side, 0) * glm::ivec2(glm::not_(area.inMargin));
        return targetsArea(pass.owner)
            .grown(area.reaches * facts.fieldReach() + area.pixels)
            .within(m_plan.view.region.grown(facts.margin - skipped + tile::coarseStep));
    }

    void confine(Step& step) {
        const int written = step.writes.any();
        if (step.pass->drawsShadows()) { // its planner has chosen how much of the map to use
            m_plan.sizes[written] = step.area.size;
            return;
        }
        const SizeRule& rule = m_graph.resources[written].size;
        const glm::ivec2& size = m_plan.sizes[written];
        const Region canvas = m_plan.view.region.grown(marginOf(rule));
        Region pixels = pixelsOf(step, canvas);
        pixels.origin -= canvas.origin;
        if (rule.isOutput) {
            const glm::vec2 scale = glm::vec2(size) / glm::vec2(canvas.size);
            pixels = Region{glm::vec2(pixels.origin) * scale, glm::vec2(pixels.size) * scale}.grown(2);
        }
        step.area = texelsOf(pixels, rule.divisor, size);
        if (step.pass->area.around == Around::Targets) {
            const int margin = m_facts.of(step.pass->owner).margin;
            const glm::ivec2 field = m_plan.view.region.size + 2 * margin;
            const glm::ivec2 grid = dividedUp(field, glm::ivec2(tile::side));
            const auto tilesOf = [&](const Region& inField) { return texelsOf(inField, glm::ivec2(tile::side), grid); };
            const Region& targets = targetsArea(step.pass->owner);
            const Region held = tilesOf({targets.origin - m_plan.view.region.origin + margin, targets.size});
            step.values.emplace_back("limnTargetTiles", glm::vec4(held.origin, held.origin + held.size));
            const int inset = margin - marginOf(rule);
            if (step.pass->draws == Draws::FieldTiles)
                step.tiles = {grid, tilesOf({pixels.origin + inset, pixels.size}), rule.divisor.y, inset};
        } else if (step.onceAPixel) {
            const glm::ivec2 grid = dividedUp(size, glm::ivec2(tile::side));
            step.tiles = {grid, {{0, 0}, grid}};
        }
    }

    FramePlan& m_plan;
    const Graph& m_graph;
    const Facts& m_facts;
    const Batcher& m_batcher;
    std::map<int, Region> m_targetAreas;
};

} // namespace

void confineSteps(FramePlan& plan, const Facts& facts, const Batcher& batcher, const glm::ivec2& outputSize,
                  bool paintsAll) {
    Areas(plan, facts, batcher).run(outputSize, paintsAll);
}

} // namespace limn
