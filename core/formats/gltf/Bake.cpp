#include "core/formats/gltf/Bake.h"

#include "core/base/Files.h"
#include "core/formats/gltf/MaterialWriter.h"
#include "core/formats/gltf/MeshWriter.h"
#include "core/formats/gltf/NodeWriter.h"
#include "core/scene/MeshVariants.h"

#include <QJsonArray>

namespace limn::unity {
namespace {

/// The smoothed normals, then any edge coordinates, two numbers to a set.
std::vector<std::vector<glm::vec2>> bakedSets(const Mesh& mesh) {
    std::vector<std::vector<glm::vec2>> sets(mesh.edges.empty() ? 2 : 4);
    for (const glm::vec3& normal : mesh.smoothNormals) {
        sets[0].emplace_back(normal.x, normal.y);
        sets[1].emplace_back(normal.z, 0);
    }
    for (const glm::u8vec4& edges : mesh.edges) {
        sets[2].emplace_back(edges.x, edges.y);
        sets[3].emplace_back(edges.z, edges.w);
    }
    return sets;
}

void addChoices(gltf::Glb& glb, tinygltf::Mesh& written, const Mesh& mesh, const std::vector<Variant>& variants) {
    for (size_t slot = 0; slot < mesh.sections.size(); ++slot) {
        const int choice = mesh.sections[slot].choice;
        QJsonArray mappings;
        for (int index = 0; choice >= 0 && index < int(variants.size()); ++index)
            if (const int material = variants[index].materials[choice]; material >= 0)
                mappings << QJsonObject{{"material", material}, {"variants", QJsonArray{index}}};
        if (!mappings.isEmpty())
            glb.extend(written.primitives[slot].extensions, "KHR_materials_variants", {{"mappings", mappings}});
    }
}

} // namespace

bool bakeModel(const Model& model, EdgeKind edges, const QString& path, Diagnostics& diagnostics) {
    for (const QString& part : model.leftOut)
        diagnostics.warning(path, 0, tr("the baked model lacks the original's %1").arg(part));
    gltf::Glb glb;
    gltf::MaterialWriter materials(glb, model.images);
    for (const ModelMaterial& material : model.materials)
        materials.add(material);
    std::vector<int> meshes;
    for (const auto& mesh : model.meshes) {
        const Mesh derived = withDerivedAttributes(*mesh, {true, edges});
        meshes.push_back(gltf::addMesh(glb, derived, bakedSets(derived)));
        addChoices(glb, glb.gltf.meshes.back(), derived, model.variants);
    }
    QJsonArray variants;
    for (const Variant& variant : model.variants)
        variants << QJsonObject{{"name", variant.name}};
    if (!variants.isEmpty())
        glb.extend(glb.gltf.extensions, "KHR_materials_variants", {{"variants", variants}});
    glb.gltf.scenes[0].nodes = gltf::addNodes(glb, model, meshes);
    const auto bytes = glb.bytes(path, diagnostics);
    return bytes && writeFile(path, *bytes, diagnostics);
}

} // namespace limn::unity
