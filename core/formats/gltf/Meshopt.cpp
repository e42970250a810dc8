#include "core/formats/gltf/Meshopt.h"

#include "core/base/Limits.h"

#include <meshoptimizer.h>

// The library asserts on sizes that the extension forbids, so each is checked first.

namespace limn::gltf {
namespace {

bool decode(const QString& mode, QByteArrayView packed, void* out, size_t count, size_t stride) {
    constexpr size_t widestVertex = 256;
    const auto* data = reinterpret_cast<const unsigned char*>(packed.data());
    const auto size = size_t(packed.size());
    if (mode == "ATTRIBUTES")
        return stride % 4 == 0 && stride <= widestVertex &&
               meshopt_decodeVertexBuffer(out, count, stride, data, size) == 0;
    if (stride != 2 && stride != 4)
        return false;
    if (mode == "TRIANGLES")
        return count % 3 == 0 && meshopt_decodeIndexBuffer(out, count, stride, data, size) == 0;
    return mode == "INDICES" && meshopt_decodeIndexSequence(out, count, stride, data, size) == 0;
}

bool unfilter(const QString& filter, void* values, size_t count, size_t stride) {
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(values, count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(values, count, stride);
    else if (filter == "EXPONENTIAL" && stride % 4 == 0)
        meshopt_decodeFilterExp(values, count, stride);
    else
        return filter == "NONE";
    return true;
}

} // namespace

std::optional<QByteArray> decodeMeshopt(QByteArrayView packed, const QJsonValue& extension) {
    const qint64 count = extension["count"].toInt();
    const qint64 stride = extension["byteStride"].toInt();
    if (count <= 0 || stride <= 0 || count * stride > limits::modelBytes)
        return std::nullopt;
    QByteArray bytes(count * stride, Qt::Uninitialized);
    if (decode(extension["mode"].toString(), packed, bytes.data(), count, stride) &&
        unfilter(extension["filter"].toString("NONE"), bytes.data(), count, stride))
        return bytes;
    return std::nullopt;
}

} // namespace limn::gltf
