#include "core/scene/MeshReport.h"

#include "core/scene/Topology.h"

#include <map>

namespace limn {
namespace {

struct Faults {
    qint64 splitPoints = 0;
    qint64 openEdges = 0;
    qint64 flippedEdges = 0;
    bool insideOut = false;
};

Faults examine(const Mesh& mesh) {
    constexpr float sameNormalCosine = 0.999F;
    const Topology topology(mesh);
    Faults faults;
    for (quint32 point = 0; point < mesh.positions.size(); ++point)
        faults.splitPoints += int(std::ranges::any_of(topology.cornersAt(point), [&](quint32 corner) {
            return glm::dot(mesh.normals[topology.vertex(corner)], mesh.normals[point]) < sameNormalCosine;
        }));
    for (quint32 side = 0; side < mesh.triangles.size() * 3; ++side) {
        const quint32 start = topology.point(side);
        const quint32 finish = topology.point(Topology::next(side));
        if (start == finish || !topology.sidesBetween(finish, start).empty())
            continue;
        const auto parallel = topology.sidesBetween(start, finish);
        if (parallel.front() == side)
            ++(parallel.size() == 1 ? faults.openEdges : faults.flippedEdges);
    }
    double volume = 0;
    for (const glm::uvec3& triangle : mesh.triangles)
        volume += glm::dot(mesh.positions[triangle.x] - mesh.positions[0], mesh.faceNormal(triangle));
    faults.insideOut = faults.openEdges == 0 && faults.flippedEdges == 0 && volume < 0;
    return faults;
}

bool isUneven(const glm::mat3& axes) {
    const glm::vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    return std::max({scale.x, scale.y, scale.z}) > 1.02F * std::min({scale.x, scale.y, scale.z});
}

} // namespace

std::vector<Finding> meshReport(const Scene& scene, const Pose& pose) {
    enum { Split, Open, Flipped, InsideOut, Mirrored, Uneven, Kinds };
    std::vector<Finding> findings(Kinds);
    std::map<const Mesh*, Faults> examined;
    Faults total;
    for (const Part& part : scene.parts) {
        if (part.slot > 0)
            continue;
        const auto [entry, isNew] = examined.try_emplace(part.mesh.get());
        Faults& faults = entry->second;
        if (isNew) {
            faults = examine(*part.mesh);
            total.splitPoints += faults.splitPoints;
            total.openEdges += faults.openEdges;
            total.flippedEdges += faults.flippedEdges;
        }
        const glm::mat4& world = pose.meshToWorld[part.node];
        const bool has[Kinds] = {faults.splitPoints > 0, faults.openEdges > 0, faults.flippedEdges > 0,
                                 faults.insideOut,       isMirrored(world),    isUneven(world)};
        for (int kind = 0; kind < Kinds; ++kind)
            if (has[kind])
                findings[kind].nodes << scene.nodes[part.node].path;
    }

    const auto describe = [&](int kind, const QString& problem, const QString& advice) {
        findings[kind].problem = problem;
        findings[kind].advice = advice;
        findings[kind].nodes.removeDuplicates();
    };
    describe(Split, tr("Split normals at %1 points").arg(total.splitPoints),
             tr("A line pushed out along these normals tears at the hard edges. Keep smoothNormals on."));
    describe(Open, tr("%1 open edges").arg(total.openEdges),
             tr("A line pushed out along normals stops at an open edge. Draw it around the silhouette instead, and "
                "turn the material's twoSided on if the back should show."));
    describe(Flipped, tr("Flipped faces along %1 edges").arg(total.flippedEdges),
             tr("They show as holes, and as blots of line color. Turn the material's twoSided on and innerLines "
                "off, or recalculate the normals in the modeling tool."));
    describe(InsideOut, tr("Flipped faces: the mesh is inside out"),
             tr("A line pushed out along normals goes inward. Draw it around the silhouette instead, or flip the "
                "normals in the modeling tool."));
    describe(Mirrored, tr("Mirrored scale"),
             tr("Limn draws this right, but a shader in an engine may cull the wrong side. Apply the scale before "
                "exporting."));
    describe(Uneven, tr("Uneven scale"), tr("A width in object units is stretched. Set units to world or pixels."));
    std::erase_if(findings, [](const Finding& finding) { return finding.nodes.isEmpty(); });
    return findings;
}

QString formatReport(const std::vector<Finding>& findings) {
    constexpr qsizetype mostNamed = 3;
    QStringList paragraphs;
    for (const Finding& finding : findings) {
        QString nodes = finding.nodes.mid(0, mostNamed).join(", ");
        if (finding.nodes.size() > mostNamed)
            nodes += tr(" and %1 more").arg(finding.nodes.size() - mostNamed);
        paragraphs << tr("%1, in %2.\n%3").arg(finding.problem, nodes, finding.advice);
    }
    return findings.empty() ? tr("Nothing in the meshes should spoil a line.") : paragraphs.join("\n\n");
}

} // namespace limn
