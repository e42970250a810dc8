#include "core/frame/Culling.h"

namespace limn {

Frustum::Frustum(const glm::mat4& toClip, const glm::vec4& viewpoint, const glm::dvec3& origin)
    : m_toClip(toClip), m_viewpoint(viewpoint), m_origin(origin),
      m_slack(4 * std::numeric_limits<float>::epsilon() * float(glm::length(origin))) {
    const glm::mat4 rows = glm::transpose(toClip);
    m_planes = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    for (glm::vec4& plane : m_planes)
        plane /= std::max(glm::length(glm::vec3(plane)), std::numeric_limits<float>::min());
}

Frustum Frustum::inside(const glm::mat4& fromMesh) const {
    return {m_toClip * fromMesh, glm::inverse(glm::dmat4(fromMesh)) * glm::dvec4(m_viewpoint)};
}

Frustum::Overlap Frustum::overlap(const Bounds& bounds) const {
    const glm::vec4 center = offsetOf(bounds.center());
    const glm::vec3 half = bounds.halfSize() + m_slack;
    Overlap found = Overlap::Whole;
    for (const glm::vec4& plane : m_planes) {
        const float distance = glm::dot(plane, center);
        const float reach = glm::dot(glm::abs(glm::vec3(plane)), half);
        if (distance < -reach)
            return Overlap::None;
        if (distance < reach)
            found = Overlap::Partial;
    }
    return found;
}

float Frustum::clearance(const glm::vec3& point) const {
    const glm::vec4 at(point, 1);
    return std::min(
        {glm::dot(m_planes[0], at), glm::dot(m_planes[1], at), glm::dot(m_planes[2], at), glm::dot(m_planes[3], at)});
}

bool Frustum::facesAway(const Chunk& chunk, float side) const {
    // The cone's least product with the line of sight, against how far a triangle's plane can be from the center.
    const glm::vec3 sight = chunk.center * m_viewpoint.w - glm::vec3(m_viewpoint);
    const float along = side * glm::dot(sight, chunk.facing);
    const float across = glm::length(glm::cross(sight, chunk.facing));
    const float least = along * chunk.spread - across * std::sqrt(std::max(1 - chunk.spread * chunk.spread, 0.0F));
    return chunk.spread > 0 && least > 1e-3F * along + (side > 0 ? chunk.slack : chunk.radius) * m_viewpoint.w;
}

std::vector<TriangleRange> Frustum::visible(const Mesh& mesh, const Section& section, Cull cull) const {
    std::vector<TriangleRange> ranges;
    for (const Chunk& chunk : std::span(mesh.chunks).subspan(section.firstChunk, section.chunkCount)) {
        if (clearance(chunk.center) < -chunk.radius ||
            (cull != Cull::None && facesAway(chunk, cull == Cull::Back ? 1 : -1)))
            continue;
        if (!ranges.empty() && ranges.back().end() == chunk.triangles.first)
            ranges.back().count += chunk.triangles.count;
        else
            ranges.push_back(chunk.triangles);
    }
    return ranges;
}

bool Frustum::holds(const Mesh& mesh, const Section& section) const {
    if (!mesh.boxes.empty() &&
        std::ranges::all_of(mesh.boxes, [&](const Bounds& box) { return overlap(box) == Overlap::Whole; }))
        return true;
    for (const Chunk& chunk : std::span(mesh.chunks).subspan(section.firstChunk, section.chunkCount)) {
        if (clearance(chunk.center) >= chunk.radius)
            continue;
        for (const glm::uvec3& triangle :
             std::span(mesh.triangles).subspan(chunk.triangles.first, chunk.triangles.count))
            for (int corner = 0; corner < 3; ++corner)
                if (clearance(mesh.positions[triangle[corner]]) < 0)
                    return false;
    }
    return true;
}

Bounds Frustum::projected(const Bounds& bounds) const {
    constexpr float huge = 1e6;
    const glm::vec4 center = m_toClip * offsetOf(bounds.center());
    const glm::vec3 half = bounds.halfSize() + m_slack;
    const glm::vec4 reach =
        glm::abs(m_toClip[0]) * half.x + glm::abs(m_toClip[1]) * half.y + glm::abs(m_toClip[2]) * half.z;
    const glm::vec4 low = center - reach;
    const glm::vec4 high = center + reach;
    if (!(low.w > 0) || !std::isfinite(low.x + low.y + high.x + high.y + high.w))
        return {glm::vec3(-huge), glm::vec3(huge)};
    return {glm::min(low / low.w, low / high.w), glm::max(high / low.w, high / high.w)};
}

float Frustum::depthOf(const glm::vec3& point) const {
    return (m_toClip * offsetOf(point)).z;
}

} // namespace limn
