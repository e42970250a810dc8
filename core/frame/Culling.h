#pragma once

#include "core/effect/RenderState.h"
#include "core/scene/Mesh.h"

#include <array>

namespace limn {

/// The four sides of a view, and where it is seen from.
class Frustum {
public:
    enum class Overlap { None, Partial, Whole };

    /// `viewpoint` is the eye with w = 1, or the direction toward a far-off one with w = 0. Both it and `toClip` count
    /// from `origin`.
    Frustum(const glm::mat4& toClip, const glm::vec4& viewpoint, const glm::dvec3& origin = {});
    /// The same view in a mesh's own space. The matrix leads to offsets from `origin`.
    Frustum inside(const glm::mat4& fromMesh) const;

    Overlap overlap(const Bounds& bounds) const;
    /// The runs of a section's triangles that may show, in the mesh's order.
    std::vector<TriangleRange> visible(const Mesh& mesh, const Section& section, Cull cull) const;
    /// Whether every vertex of the section is in view.
    bool holds(const Mesh& mesh, const Section& section) const;
    /// A box in clip space, divided by w, that holds the other's x and y. Huge if that reaches behind the eye.
    Bounds projected(const Bounds& bounds) const;
    /// Grows with the distance along the view.
    float depthOf(const glm::vec3& point) const;

private:
    glm::vec4 offsetOf(const glm::vec3& point) const { return {glm::dvec3(point) - m_origin, 1}; }
    float clearance(const glm::vec3& point) const;
    bool facesAway(const Chunk& chunk, float side) const;

    glm::mat4 m_toClip;
    glm::vec4 m_viewpoint;
    glm::dvec3 m_origin;
    float m_slack; ///< How far rounding may have moved a box near the origin.
    std::array<glm::vec4, 4> m_planes;
};

} // namespace limn
