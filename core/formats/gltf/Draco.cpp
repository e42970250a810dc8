#include "core/formats/gltf/Draco.h"

#include <draco/compression/decode.h>

namespace limn::gltf {
namespace {

int componentTypeOf(draco::DataType type) {
    static const std::map<draco::DataType, int> types{
        {draco::DT_INT8, TINYGLTF_COMPONENT_TYPE_BYTE},    {draco::DT_UINT8, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE},
        {draco::DT_INT16, TINYGLTF_COMPONENT_TYPE_SHORT},  {draco::DT_UINT16, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT},
        {draco::DT_INT32, TINYGLTF_COMPONENT_TYPE_INT},    {draco::DT_UINT32, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT},
        {draco::DT_FLOAT32, TINYGLTF_COMPONENT_TYPE_FLOAT}};
    return types.contains(type) ? types.at(type) : -1;
}

int addAccessor(Document& document, const QByteArray& bytes, tinygltf::Accessor accessor) {
    accessor.bufferView = document.addView(bytes);
    document.gltf.accessors.push_back(std::move(accessor));
    return int(document.gltf.accessors.size()) - 1;
}

int addAttribute(Document& document, const draco::Mesh& mesh, const draco::PointAttribute& values, bool normalized) {
    const int width = values.num_components();
    QByteArray bytes(values.byte_stride() * mesh.num_points(), Qt::Uninitialized);
    for (quint32 point = 0; point < mesh.num_points(); ++point)
        values.GetMappedValue(draco::PointIndex(point), bytes.data() + values.byte_stride() * point);
    tinygltf::Accessor accessor;
    accessor.componentType = componentTypeOf(values.data_type());
    accessor.type = width == 1 ? TINYGLTF_TYPE_SCALAR : width; // a vector's code is its width
    accessor.count = mesh.num_points();
    accessor.normalized = normalized;
    return addAccessor(document, bytes, accessor);
}

int addIndices(Document& document, const draco::Mesh& mesh) {
    QByteArray bytes;
    for (quint32 face = 0; face < mesh.num_faces(); ++face)
        bytes.append(reinterpret_cast<const char*>(mesh.face(draco::FaceIndex(face)).data()),
                     sizeof(draco::Mesh::Face));
    tinygltf::Accessor accessor;
    accessor.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.type = TINYGLTF_TYPE_SCALAR;
    accessor.count = size_t(mesh.num_faces()) * 3;
    return addAccessor(document, bytes, accessor);
}

} // namespace

void decodeDraco(Document& document, tinygltf::Primitive& primitive, const QString& at) {
    const char* const name = "KHR_draco_mesh_compression";
    const QJsonValue extension = extensionOf(primitive.extensions, name);
    if (!extension.isObject())
        return;
    const QByteArrayView packed = document.view(extension["bufferView"].toInt(-1), at);
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), size_t(packed.size()));
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw Fault{tr("its Draco data is damaged: %1").arg(decoded.status().error_msg()), at};
    const draco::Mesh& mesh = *decoded.value();
    for (auto& [attribute, accessor] : primitive.attributes) {
        const QJsonValue id = extension["attributes"][QString::fromStdString(attribute)];
        if (id.isUndefined())
            continue;
        const draco::PointAttribute* values = mesh.GetAttributeByUniqueId(quint32(id.toInt(-1)));
        if (!values)
            throw Fault{tr("its Draco data lacks %1").arg(attribute.c_str()), at};
        accessor = addAttribute(document, mesh, *values,
                                itemOf(document.gltf.accessors, accessor, "accessors", at).normalized);
    }
    primitive.indices = addIndices(document, mesh);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.extensions.erase(name);
}

} // namespace limn::gltf
