#include "core/formats/gltf/Reader.h"

#include "core/formats/gltf/Conversion.h"

#include <QJsonArray>

namespace limn::gltf {
namespace {

void warnOfExtensions(const Document& document, Import& import) {
    static const QStringList drawn{"EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
                                   "EXT_texture_webp",        "KHR_draco_mesh_compression",
                                   "KHR_materials_unlit",     "KHR_materials_emissive_strength",
                                   "KHR_mesh_quantization",   "KHR_texture_transform"};
    for (const std::string& name : document.gltf.extensionsUsed)
        if (const QString extension = QString::fromStdString(name); !drawn.contains(extension))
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
    if (hasAttribute(gltf, "TEXCOORD_2"))
        parts << tr("UV sets after the second");
    if (hasAttribute(gltf, "COLOR_1"))
        parts << tr("vertex colours after the first set");
    return parts;
}

void convert(Document& document, Import& import) {
    warnOfExtensions(document, import);
    Conversion conversion{document, import};
    const std::vector<Shown> shown = convertNodes(conversion);
    if (import.failed())
        return;
    convertMeshes(conversion, shown);
    convertClips(conversion);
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
