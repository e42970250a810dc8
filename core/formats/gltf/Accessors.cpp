#include "core/formats/gltf/Accessors.h"

#include "core/base/Limits.h"

#include <QtEndian>

namespace limn::gltf {
namespace {

/// Calls `visit` with a zero of the type that the code stands for.
template <class Visit>
void withComponentType(int code, const QString& at, const Visit& visit) {
    switch (code) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: // NOLINT(bugprone-branch-clone): the branches differ in their types
        return visit(qint8());
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return visit(quint8());
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return visit(qint16());
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return visit(quint16());
    case TINYGLTF_COMPONENT_TYPE_INT:
        return visit(qint32());
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return visit(quint32());
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return visit(float());
    default:
        throw Fault{tr("%1 is no component type of glTF").arg(code), at};
    }
}

size_t componentBytes(int code, const QString& at) {
    size_t bytes = 0;
    withComponentType(code, at, [&](auto stored) { bytes = sizeof(stored); });
    return bytes;
}

template <class Stored, class Number>
void readElement(const char* data, int width, bool normalized, Number* out) {
    for (int component = 0; component < width; ++component) {
        const auto stored = qFromLittleEndian<Stored>(data + component * sizeof(Stored));
        if constexpr (std::is_integral_v<Number>)
            out[component] = Number(qint64(std::is_integral_v<Stored> ? stored : 0));
        else if (std::is_integral_v<Stored> && normalized)
            out[component] = std::max(float(stored) / float(std::numeric_limits<Stored>::max()), -1.0F);
        else
            out[component] = float(stored);
    }
}

} // namespace

Accessor::Accessor(Document& document, int index, const QString& usedAt)
    : m_document(document), m_source(itemOf(document.gltf.accessors, index, "accessors", usedAt)),
      m_at(pointerTo("accessors", index)), m_width(tinygltf::GetNumComponentsInType(m_source.type)) {
    if (m_width <= 0 || count() > 3 * limits::triangles)
        throw Fault{tr("it holds more than a model within the limits can use"), m_at};
    m_size = m_width * componentBytes(m_source.componentType, m_at);
    if (m_source.bufferView >= 0)
        m_dense = elementsIn(m_source.bufferView, m_source.byteOffset, count(), m_size, true);
}

std::vector<float> Accessor::numbers(int width) const {
    requireWidth(width);
    std::vector<float> found(count() * width);
    readInto(found.data(), width);
    return found;
}

std::vector<quint32> Accessor::indices() const {
    requireWidth(1);
    if (m_source.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT)
        throw Fault{tr("indices must be integers"), m_at};
    std::vector<quint32> found(count());
    readInto(found.data(), 1);
    return found;
}

void Accessor::requireWidth(int width) const {
    if (m_width != width)
        throw Fault{tr("its elements have %1 components, where %2 are needed").arg(m_width).arg(width), m_at};
}

Accessor::Elements Accessor::elementsIn(int view, size_t offset, size_t count, size_t size, bool strided) const {
    const QByteArrayView bytes = m_document.view(view, m_at);
    const size_t given = strided ? m_document.gltf.bufferViews[view].byteStride : 0;
    const size_t stride = given > 0 ? given : size;
    const auto length = size_t(bytes.size());
    if (offset > length || count > length || (count > 0 && (count - 1) * stride + size > length - offset))
        throw Fault{tr("it reaches past the end of its buffer view"), m_at};
    return {bytes.data() + offset, stride};
}

template <class Number>
void Accessor::readInto(Number* out, size_t step) const {
    const auto& sparse = m_source.sparse;
    std::vector<quint32> places;
    Elements replacements;
    if (sparse.isSparse) {
        const size_t size = componentBytes(sparse.indices.componentType, m_at);
        const Elements stored =
            elementsIn(sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count, size, false);
        replacements = elementsIn(sparse.values.bufferView, sparse.values.byteOffset, sparse.count, m_size, false);
        places.resize(sparse.count);
        withComponentType(sparse.indices.componentType, m_at, [&]<class Stored>(Stored) {
            readElement<Stored>(stored.data, sparse.count, false, places.data());
        });
        if (!places.empty() && std::ranges::max(places) >= count())
            throw Fault{tr("a sparse index lies past its end"), m_at};
    }
    withComponentType(m_source.componentType, m_at, [&]<class Stored>(Stored) {
        for (size_t index = 0; m_dense.data && index < count(); ++index)
            readElement<Stored>(m_dense.data + index * m_dense.stride, m_width, m_source.normalized,
                                out + index * step);
        for (size_t index = 0; index < places.size(); ++index)
            readElement<Stored>(replacements.data + index * m_size, m_width, m_source.normalized,
                                out + places[index] * step);
    });
}

template void Accessor::readInto(float* out, size_t step) const;

} // namespace limn::gltf
