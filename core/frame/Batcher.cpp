#include "core/frame/Batcher.h"

#include "core/base/Limits.h"
#include "core/frame/PlanParts.h"
#include "core/frame/TriangleOrder.h"

namespace limn {
namespace {

/// A vertex function can take a part anywhere, so its bounds say nothing.
bool anyMoves(const std::vector<Style>& styles) {
    return std::ranges::any_of(styles, [](const Style& style) { return style.recipe.movesVertices(); });
}

/// So that the depth test spares shading what a large mesh hides of itself. A small one keeps the artist's order,
/// which decides between coplanar faces.
void sortNearToFar(std::vector<TriangleRange>& ranges, const Mesh& mesh, const Frustum& frustum) {
    constexpr size_t smallestSorted = 20'000;
    if (mesh.triangles.size() < smallestSorted)
        return;
    std::ranges::stable_sort(ranges, {}, [&](const TriangleRange& range) {
        const float depth = frustum.depthOf(mesh.positions[mesh.triangles[range.first + range.count / 2].x]);
        return std::isfinite(depth) ? depth : 0;
    });
}

} // namespace

Frustum Batcher::frustumOf(const Region& region) const {
    const View& view = m_plan.view;
    return {view.eyeToClip(region), view.orthographic ? glm::vec4(-view.forward, 0) : glm::vec4(0, 0, 0, 1),
            view.origin};
}

glm::mat4 Batcher::meshToEye(int node) const {
    glm::mat4 matrix = m_plan.pose->meshToWorld[node];
    matrix[3] = {m_plan.pose->meshOrigins[node] - m_plan.view.origin, 1};
    return matrix;
}

bool Batcher::allInView(const std::vector<int>& parts) const {
    const Frustum frustum = frustumOf(m_plan.view.region);
    return !m_plan.rehearsal && std::ranges::all_of(parts, [&](int index) {
        const Part& part = m_plan.stage->scene->parts[index];
        return !m_surfaces[index].shape.recipe.movesVertices() &&
               (frustum.overlap(m_plan.pose->partBounds[index]) == Frustum::Overlap::Whole ||
                (!part.mesh->deforms() && frustum.inside(meshToEye(part.node)).holds(*part.mesh, part.section())));
    });
}

Region Batcher::areaOf(const std::vector<int>& parts, int margin) const {
    const Region whole = m_plan.view.region.grown(margin);
    const Frustum frustum = frustumOf(whole);
    Bounds seen;
    for (const int index : parts) {
        const Part& part = m_plan.stage->scene->parts[index];
        if (m_surfaces[index].shape.recipe.movesVertices())
            return whole;
        const Bounds loose = frustum.projected(m_plan.pose->partBounds[index]);
        if (part.mesh->boxes.empty() || seen.holds(loose)) {
            seen.add(loose);
            continue;
        }
        const Frustum own = frustum.inside(meshToEye(part.node));
        for (const Bounds& box : part.mesh->boxes)
            seen.add(own.projected(box));
    }
    const auto toPixel = [&](const glm::vec2& clip) {
        return whole.origin + glm::ivec2((glm::clamp(clip, -1.0F, 1.0F) + 1.0F) / 2.0F * glm::vec2(whole.size));
    };
    constexpr int forRounding = 2;
    return Region{toPixel(seen.low), toPixel(seen.high) - toPixel(seen.low)}.grown(forRounding).within(whole);
}

/// Near parts go first, so that the depth test spares shading the rest. A crowd is cut into a few slabs by depth,
/// each with its own batches, or else the far parts of one batch would be shaded before the near ones of the next.
void Batcher::sortForDepthTest(std::vector<Item>& items) {
    constexpr size_t mostSlabs = 12;
    constexpr size_t fewestInADraw = 128;
    std::set<quint64> batches;
    for (const Item& item : items)
        batches.insert(item.batch);
    const size_t slabs = std::clamp<size_t>(items.size() / (batches.size() * fewestInADraw + 1), 1, mostSlabs);
    std::ranges::sort(items, {}, [](const Item& item) { return std::pair(item.depth, item.part); });
    const auto startOf = [&](size_t slab) { return items.begin() + qsizetype(items.size() * slab / slabs); };
    for (size_t slab = 0; slab < slabs; ++slab)
        std::ranges::stable_sort(startOf(slab), startOf(slab + 1), {}, &Item::batch);
}

std::vector<Draw> Batcher::draws(const std::vector<int>& parts, const Frustum& frustum, const StylesOf& stylesOf,
                                 Order order) {
    std::vector<std::vector<Style>> styles(m_surfaces.list.size());
    std::vector<bool> moves(styles.size());
    std::vector<Item> items;
    for (const int index : parts) {
        const int surface = m_surfaces.ofPart[index];
        if (styles[surface].empty()) {
            styles[surface] = stylesOf(m_surfaces.list[surface]);
            moves[surface] = anyMoves(styles[surface]);
        }
        const Part& part = m_plan.stage->scene->parts[index];
        const Bounds& bounds = m_plan.pose->partBounds[index];
        if (!moves[surface] && !m_plan.rehearsal && frustum.overlap(bounds) == Frustum::Overlap::None)
            continue;
        const float depth = frustum.depthOf(bounds.center());
        items.push_back({quint64(surface) << 32 | quint64(part.geometry) << 1 |
                             quint64(isMirrored(m_plan.pose->meshToWorld[part.node])),
                         std::isfinite(depth) ? depth : 0, index});
    }
    if (m_plan.rehearsal) { // one part stands for its batch
        std::ranges::sort(items, {}, &Item::batch);
        items.erase(std::ranges::unique(items, {}, &Item::batch).begin(), items.end());
    } else if (order == Order::FarToNear) {
        std::ranges::sort(items, {}, [](const Item& item) { return std::pair(-item.depth, item.part); });
        findLayered(items, styles);
    } else {
        sortForDepthTest(items);
    }

    std::vector<Draw> found;
    for (auto first = items.begin(); first != items.end();) {
        const std::vector<Style>& own = styles[m_surfaces.ofPart[first->part]];
        const bool alone = first->sortsTriangles || (order == Order::FarToNear && own.size() > 1);
        const auto end = std::find_if(first + 1, items.end(), [&](const Item& item) {
            return alone || item.sortsTriangles || item.batch != first->batch;
        });
        addRun({first, end}, own, frustum, found);
        first = end;
    }
    return found;
}

void Batcher::findLayered(std::vector<Item>& items, const std::vector<std::vector<Style>>& styles) const {
    std::map<quint64, bool> ofBatches;
    for (Item& item : std::span(items).last(std::min<size_t>(items.size(), limits::sortedParts))) {
        const auto [known, isNew] = ofBatches.try_emplace(item.batch);
        if (isNew)
            known->second = std::ranges::any_of(styles[m_surfaces.ofPart[item.part]], &Style::dependsOnOrder) &&
                            hasLayers(m_plan.stage->scene->parts[item.part]);
        item.sortsTriangles = known->second;
    }
}

/// For a draw of one instance: leaves out the triangles that cannot show, and puts the others in order.
void Batcher::chooseTriangles(Draw& draw, const Item& item, const Frustum& frustum) const {
    const Part& part = m_plan.stage->scene->parts[item.part];
    RenderState& state = draw.style.state;
    if (item.sortsTriangles && draw.style.dependsOnOrder) {
        if (draw.style.isOneSide && std::exchange(state.cull, Cull::None) == Cull::Front)
            return draw.ranges.clear(); // both sides are sorted together
        // A variant has vertices of its own.
        Part drawn = part;
        drawn.mesh = draw.mesh;
        draw.triangles = std::make_shared<const std::vector<glm::uvec3>>(
            farToNear(drawn, *m_plan.pose, frustum.inside(meshToEye(part.node))));
        draw.ranges[0].first = 0;
    } else if (!part.mesh->deforms() && !draw.style.recipe.movesVertices()) {
        const Frustum own = frustum.inside(meshToEye(part.node));
        draw.ranges = own.visible(*part.mesh, part.section(), state.cull);
        if (state.depthWrite && state.blend == Blend())
            sortNearToFar(draw.ranges, *part.mesh, own);
    }
}

void Batcher::addRun(std::span<const Item> run, const std::vector<Style>& styles, const Frustum& frustum,
                     std::vector<Draw>& out) {
    const std::vector<Part>& parts = m_plan.stage->scene->parts;
    const Part& part = parts[run[0].part];
    const bool mirrored = (run[0].batch & 1) != 0;
    const int firstInstance = int(m_plan.instances.size());
    for (const Item& item : run)
        m_plan.instances.push_back(instanceOf(m_plan, item.part));
    for (const Style& style : styles) {
        Draw draw{style, nullptr, {part.section().triangles}, firstInstance, int(run.size()), mirrored};
        const Needs needs = style.recipe.needs();
        draw.mesh = m_variants.find(part.mesh,
                                    {needs.testFlag(Need::SmoothNormals), style.edges,
                                     needs.testFlag(Need::Tangents) && part.mesh->tangents.empty()},
                                    m_wait);
        if (!draw.mesh) {
            m_plan.awaitsMesh = true;
            if (!style.state.depthWrite && (needs.testFlag(Need::SmoothNormals) || style.edges != EdgeKind::None))
                continue;
            draw.mesh = part.mesh; // better a surface without its edges for a moment than none
        }
        draw.style.recipe.features |= featuresOf(*draw.mesh);
        draw.style.recipe.features.setFlag(MeshFeature::MadeTangents,
                                           part.mesh->tangents.empty() && !draw.mesh->tangents.empty());
        if (m_plan.rehearsal) {
            draw.ranges[0].count = 1;
            draw.instanceCount = 1;
        } else if (run.size() == 1) {
            chooseTriangles(draw, run[0], frustum);
        }
        if (!draw.ranges.empty())
            out.push_back(std::move(draw));
    }
}

} // namespace limn
