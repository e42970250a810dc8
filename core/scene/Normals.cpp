#include "core/scene/Normals.h"

#include "core/scene/Topology.h"

namespace limn {

void generateNormals(Mesh& mesh, float creaseDegrees) {
    constexpr size_t mostFacesCompared = 256; // keeps the hub of a huge fan from taking quadratic time
    const float leastCosine = std::cos(glm::radians(creaseDegrees)) - 1e-6F;
    std::vector<glm::vec3> faces;
    std::vector<float> angles;
    for (const glm::uvec3& triangle : mesh.triangles) {
        faces.push_back(unitOr(mesh.faceNormal(triangle)));
        for (int corner = 0; corner < 3; ++corner)
            angles.push_back(mesh.cornerAngle(triangle, corner));
    }

    const Topology topology(mesh);
    std::vector<quint32> sources(angles.size());
    std::vector<glm::vec3> normals(angles.size());
    for (quint32 corner = 0; corner < normals.size(); ++corner) {
        const glm::vec3 own = faces[corner / 3];
        const auto around = topology.cornersAt(topology.point(corner));
        glm::vec3 sum(0);
        for (const quint32 other : around.first(around.size() > mostFacesCompared ? 0 : around.size()))
            if (glm::dot(faces[other / 3], own) >= leastCosine)
                sum += faces[other / 3] * angles[other];
        normals[corner] = unitOr(sum, unitOr(own, {0, 1, 0}));
        sources[corner] = topology.vertex(corner);
    }
    gatherVertices(mesh, sources);
    mesh.normals = std::move(normals);
    for (quint32 triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        mesh.triangles[triangle] = glm::uvec3(0, 1, 2) + 3 * triangle;
    weldVertices(mesh);
}

} // namespace limn
