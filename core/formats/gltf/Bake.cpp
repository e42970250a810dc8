#include "core/formats/gltf/Bake.h"

#include "core/base/Files.h"
#include "core/formats/gltf/MaterialWriter.h"
#include "core/formats/gltf/MeshWriter.h"
#include "core/formats/gltf/NodeWriter.h"

#include <QJsonArray>

namespace limn::unity {
namespace {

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
        meshes.push_back(gltf::addBakedMesh(glb, *mesh, edges));
        addChoices(glb, glb.gltf.meshes.back(), *mesh, model.variants);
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
