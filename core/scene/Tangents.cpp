#include "core/scene/Tangents.h"

namespace limn {

std::vector<glm::vec4> tangentsOf(const Mesh& mesh) {
    std::vector<glm::vec3> alongU(mesh.positions.size(), glm::vec3(0));
    std::vector<glm::vec3> alongV = alongU;
    for (const glm::uvec3& triangle : mesh.uv.empty() ? std::span<const glm::uvec3>() : mesh.triangles) {
        const glm::vec3 first = mesh.positions[triangle.y] - mesh.positions[triangle.x];
        const glm::vec3 second = mesh.positions[triangle.z] - mesh.positions[triangle.x];
        const glm::vec2 a = mesh.uv[triangle.y] - mesh.uv[triangle.x];
        const glm::vec2 b = mesh.uv[triangle.z] - mesh.uv[triangle.x];
        const float side = glm::sign(a.x * b.y - a.y * b.x);
        for (int corner = 0; corner < 3; ++corner) {
            alongU[triangle[corner]] += (first * b.y - second * a.y) * side;
            alongV[triangle[corner]] += (second * a.x - first * b.x) * side;
        }
    }
    std::vector<glm::vec4> tangents;
    for (size_t vertex = 0; vertex < alongU.size(); ++vertex) {
        const glm::vec3 normal = mesh.normals[vertex];
        glm::vec3 tangent = alongU[vertex] - normal * glm::dot(normal, alongU[vertex]);
        if (!std::isnormal(glm::dot(tangent, tangent)))
            tangent = glm::cross(std::abs(normal.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -1), normal);
        tangents.emplace_back(glm::normalize(tangent),
                              glm::dot(glm::cross(normal, tangent), alongV[vertex]) < 0 ? -1 : 1);
    }
    return tangents;
}

} // namespace limn
