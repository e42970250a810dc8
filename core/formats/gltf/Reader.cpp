#include "core/formats/gltf/Reader.h"

#include "core/formats/gltf/Conversion.h"
#include "core/formats/gltf/MaterialExtensions.h"

#include <QJsonArray>

namespace limn::gltf {
namespace {

void warnOfExtensions(const Document& document, Import& import) {
    QStringList known{"EXT_mesh_gpu_instancing",
                      "EXT_meshopt_compression",
                      "EXT_texture_webp",
                      "KHR_draco_mesh_compression",
                      "KHR_lights_punctual",
                      "KHR_materials_pbrSpecularGlossiness",
                      "KHR_materials_unlit",
                      "KHR_materials_variants",
                      "KHR_mesh_quantization",
                      "KHR_texture_transform",
                      "KHR_xmp",
                      "KHR_xmp_json_ld",
                      "VRM",
                      "VRMC_materials_hdr_emissiveMultiplier",
                      "VRMC_materials_mtoon",
                      "VRMC_node_constraint",
                      "VRMC_springBone",
                      "VRMC_vrm"};
    for (const ExtensionProperty& property : extensionProperties())
        known << QString("KHR_materials_") + property.extension;
    for (const std::string& name : document.gltf.extensionsUsed)
        if (const QString extension = QString::fromStdString(name); !known.contains(extension))
            import.warn(tr("the extension %1 is not supported").arg(extension));
}

bool hasAttribute(const tinygltf::Model& gltf, const char* name) {
    return std::ranges::any_of(gltf.meshes, [&](const tinygltf::Mesh& mesh) {
        return std::ranges::any_of(mesh.primitives, [&](const auto& each) { return each.attributes.contains(name); });
    });
}

QStringList unusedParts(const tinygltf::Model& gltf) {
    QStringList parts;
    if (!gltf.cameras.empty())
        parts << tr("cameras");
    if (!gltf.lights.empty())
        parts << tr("lights");
    if (gltf.extensions.contains("VRM") || gltf.extensions.contains("VRMC_vrm"))
        parts << tr("VRM data: expressions, springs and constraints");
    if (hasAttribute(gltf, "TEXCOORD_2"))
        parts << tr("UV sets after the second");
    if (hasAttribute(gltf, "COLOR_1"))
        parts << tr("vertex colors after the first set");
    return parts;
}

void convert(Document& document, Import& import) {
    warnOfExtensions(document, import);
    Conversion conversion{document, import};
    const std::vector<Shown> shown = convertNodes(conversion);
    if (import.failed())
        return;
    if (document.json.value("extensions")["VRM"].isObject()) // such a figure faces -z, and all others +z
        import.model.nodes[0].transform *= glm::mat4(glm::mat3(-1, 0, 0, 0, 1, 0, 0, 0, -1));
    convertVariants(conversion);
    convertMeshes(conversion, shown);
    convertClips(conversion);
    convertLamps(conversion);
    import.model.leftOut = unusedParts(document.gltf);
}

} // namespace

bool read(const QByteArray& bytes, Import& import) {
    std::optional<Container> container;
    try {
        container = unpack(bytes, import);
        if (!container)
            return import.failed();
        Document document(*container, import);
        convert(document, import);
    } catch (const Fault& fault) {
        import.fail(fault.pointer.isEmpty() ? fault.text : fault.pointer.mid(1) + ": " + fault.text,
                    container ? container->lineOf(fault.pointer) : 0);
    }
    return true;
}

} // namespace limn::gltf
