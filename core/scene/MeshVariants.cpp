#include "core/scene/MeshVariants.h"

#include "core/base/Background.h"
#include "core/base/ReadyFuture.h"
#include "core/scene/EdgeCoordinates.h"
#include "core/scene/QuadRecovery.h"
#include "core/scene/SmoothNormals.h"
#include "core/scene/Tangents.h"

namespace limn {

Mesh withDerivedAttributes(Mesh mesh, const MeshNeeds& needs) {
    if (needs.tangents)
        addTangents(mesh);
    if (needs.smoothNormals)
        addSmoothNormals(mesh);
    if (needs.edges == EdgeKind::Triangles)
        addEdgeCoordinates(mesh, std::vector<quint8>(mesh.triangles.size(), allSides));
    else if (needs.edges == EdgeKind::Polygons)
        addEdgeCoordinates(mesh, mesh.polygonSides.empty() ? recoverQuads(mesh) : mesh.polygonSides);
    return mesh;
}

std::shared_ptr<const Mesh> MeshVariants::find(const std::shared_ptr<const Mesh>& mesh, const MeshNeeds& needs,
                                               bool wait) {
    constexpr size_t quickerThanAThread = 5000;
    if (needs == MeshNeeds())
        return mesh;
    Variant& variant = m_variants[{mesh.get(), needs}];
    if (variant.source.expired()) {
        const auto make = [mesh, needs] { return std::make_shared<const Mesh>(withDerivedAttributes(*mesh, needs)); };
        variant = {mesh, mesh->triangles.size() < quickerThanAThread
                             ? readyFuture(make())
                             : inBackground(this, make, [this] { emit ready(); })};
    }
    return wait || variant.result.isFinished() ? variant.result.result() : nullptr;
}

void MeshVariants::prune() {
    std::erase_if(m_variants, [](const auto& entry) { return entry.second.source.expired(); });
}

} // namespace limn
