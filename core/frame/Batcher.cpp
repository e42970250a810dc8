#include "core/frame/Batcher.h"

namespace limn {
namespace {

Features featuresOf(const Mesh& mesh) {
    return Features()
        .setFlag(Feature::Skinned, !mesh.joints.empty())
        .setFlag(Feature::Morphed, !mesh.morphs.empty())
        .setFlag(Feature::Colors, !mesh.colors.empty())
        .setFlag(Feature::Tangents, !mesh.tangents.empty());
}

/// A vertex function can take a part anywhere, so its bounds say nothing.
bool anyMoves(const std::vector<Style>& styles) {
    return std::ranges::any_of(styles, [](const Style& style) { return style.program.movesVertices(); });
}

} // namespace

Frustum Batcher::frustumOf(const Region& region) const {
    const View& view = m_plan.view;
    return {view.worldToClip(region), view.orthographic ? glm::vec4(-view.forward, 0) : glm::vec4(view.eye, 1)};
}

bool Batcher::allInView(const std::vector<int>& parts) const {
    const Frustum frustum = frustumOf(m_plan.view.region);
    return std::ranges::all_of(parts, [&](int index) {
        const Part& part = m_plan.stage->scene->parts[index];
        return !m_surfaces[index].shape.program.movesVertices() &&
               (frustum.overlap(m_plan.pose->partBounds[index]) == Frustum::Overlap::Whole ||
                (!part.mesh->deforms() && frustum.inside(m_plan.pose->meshToWorld[part.node]).holds(*part.mesh, part.section())));
    });
}

void Batcher::complete(Style& style) const {
    const Needs needs = style.program.needs();
    Features& features = style.program.features;
    if (needs.testFlag(Need::Lighting))
        features.setFlag(Feature::Shadows, m_plan.shadow.has_value()).setFlag(Feature::Panorama, m_plan.stage->panorama != nullptr);
    const bool readsSamples = needs.testAnyFlags(Need::SceneDepth | Need::SceneNormals | Need::SceneIds | Need::TargetDepth);
    if (readsSamples && m_plan.view.samples > 1)
        features |= Feature::Multisample;
    else
        features.setFlag(Feature::EachSample, false);
    if (!needs.testFlag(Need::Edges))
        style.edges = EdgeKind::None;
}

std::vector<Draw> Batcher::draws(const std::vector<int>& parts, const Frustum& frustum, const StylesOf& stylesOf, Order order) {
    std::vector<std::optional<std::vector<Style>>> styles(m_surfaces.list.size());
    std::vector<bool> moves(styles.size());
    std::vector<Item> items;
    for (const int index : parts) {
        const int surface = m_surfaces.ofPart[index];
        if (!styles[surface]) {
            styles[surface] = stylesOf(m_surfaces.list[surface]);
            for (Style& style : *styles[surface])
                complete(style);
            moves[surface] = anyMoves(*styles[surface]);
        }
        const Part& part = m_plan.stage->scene->parts[index];
        const Bounds& bounds = m_plan.pose->partBounds[index];
        if (!moves[surface] && frustum.overlap(bounds) == Frustum::Overlap::None)
            continue;
        const float depth = frustum.depthOf(bounds.center());
        items.push_back({quint64(surface) << 32 | quint64(part.geometry) << 1 | quint64(isMirrored(m_plan.pose->meshToWorld[part.node])),
                         std::isfinite(depth) ? depth : 0, index});
    }
    // Within a batch the near ones go first, so that the depth test spares shading the rest.
    std::ranges::sort(items, [&](const Item& a, const Item& b) {
        return order == Order::FarToNear ? std::tie(b.depth, a.part) < std::tie(a.depth, b.part)
                                         : std::tie(a.batch, a.depth, a.part) < std::tie(b.batch, b.depth, b.part);
    });

    std::vector<Draw> found;
    for (auto first = items.begin(); first != items.end();) {
        const std::vector<Style>& own = *styles[m_surfaces.ofPart[first->part]];
        const bool alone = order == Order::FarToNear && own.size() > 1;
        const auto end = std::find_if(first + 1, items.end(), [&](const Item& item) { return alone || item.batch != first->batch; });
        addRun({first, end}, own, frustum, found);
        first = end;
    }
    return found;
}

void Batcher::addRun(std::span<const Item> run, const std::vector<Style>& styles, const Frustum& frustum, std::vector<Draw>& out) {
    const std::vector<Part>& parts = m_plan.stage->scene->parts;
    const Pose& pose = *m_plan.pose;
    const Part& part = parts[run[0].part];
    const bool mirrored = (run[0].batch & 1) != 0;
    const int firstInstance = int(m_plan.instances.size());
    for (const Item& item : run) {
        const int node = parts[item.part].node;
        m_plan.instances.push_back({glm::mat3x4(glm::transpose(pose.meshToWorld[node])), float(node + 1),
                                    float(pose.deformationStart[node]), mirrored ? -1.0F : 1.0F});
    }
    for (const Style& style : styles) {
        Draw draw{style, nullptr, {part.section().triangles}, firstInstance, int(run.size()), mirrored};
        draw.mesh = m_variants.find(part.mesh, {style.program.needs().testFlag(Need::SmoothNormals), style.edges}, m_wait);
        if (!draw.mesh) {
            m_plan.complete = false;
            if (!style.state.depthWrite)
                continue;
            draw.mesh = part.mesh; // better a surface without its edges for a moment than none
        }
        draw.style.program.features |= featuresOf(*part.mesh);
        if (run.size() == 1 && !part.mesh->deforms() && !style.program.movesVertices())
            draw.ranges = frustum.inside(pose.meshToWorld[part.node]).visible(*part.mesh, part.section(), style.state.cull);
        if (!draw.ranges.empty())
            out.push_back(std::move(draw));
    }
}

} // namespace limn
