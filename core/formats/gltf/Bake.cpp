#include "core/formats/gltf/Bake.h"

#include "core/base/Files.h"
#include "core/formats/gltf/MaterialWriter.h"
#include "core/formats/gltf/MeshWriter.h"
#include "core/formats/gltf/NodeWriter.h"

#include <QJsonArray>

namespace limn::gltf {
namespace {

void addChoices(Glb& glb, tinygltf::Mesh& written, const Mesh& mesh, const std::vector<Variant>& variants) {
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

QStringList lossesOf(const Model& model) {
    QStringList parts = model.leftOut;
    for (const ModelMaterial& material : model.materials) {
        if (!material.effect.isEmpty())
            parts << tr("'%1' materials, but for the values and maps that glTF knows").arg(material.effect);
        for (const ModelMaterial::Map& map : material.maps)
            if (material.effect.isEmpty() && !hasPlaceFor(map.parameter))
                parts << tr("'%1' of '%2'").arg(map.parameter, material.name);
    }
    parts.removeDuplicates();
    return parts;
}

} // namespace

bool bakeModel(const Model& model, EdgeKind edges, const QString& path, Diagnostics& diagnostics,
               const QStringList& sources) {
    if (!checkIsNoSource(path, sources, diagnostics))
        return false;
    for (const QString& part : lossesOf(model))
        diagnostics.warning(path, 0, tr("the baked model lacks the original's %1").arg(part));
    Glb glb;
    MaterialWriter materials(glb, model.images);
    for (const ModelMaterial& material : model.materials)
        materials.add(material);
    for (const QString& text : materials.warnings)
        diagnostics.warning(path, 0, text);
    std::vector<int> meshes;
    for (const auto& mesh : model.meshes) {
        meshes.push_back(addBakedMesh(glb, *mesh, edges));
        addChoices(glb, glb.gltf.meshes.back(), *mesh, model.variants);
    }
    QJsonArray variants;
    for (const Variant& variant : model.variants)
        variants << QJsonObject{{"name", variant.name}};
    if (!variants.isEmpty())
        glb.extend(glb.gltf.extensions, "KHR_materials_variants", {{"variants", variants}});
    glb.gltf.scenes[0].nodes = addNodes(glb, model, meshes);
    const auto bytes = glb.bytes(path, diagnostics);
    return bytes && writeFile(path, *bytes, diagnostics);
}

} // namespace limn::gltf
