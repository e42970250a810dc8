#pragma once

#include "core/formats/gltf/Document.h"

#include <glm/gtc/type_ptr.hpp>

namespace limn::gltf {

/// An accessor's numbers, whichever way they are stored: interleaved, as integers, sparse, or not at all.
class Accessor {
public:
    /// Throws a Fault unless all of it lies within its buffer view.
    Accessor(Document& document, int index, const QString& usedAt);

    size_t count() const { return m_source.count; }
    int width() const { return m_width; }

    /// `T` is a glm vector or matrix of floats, as wide as the accessor. A last component that it lacks stays
    /// `initial`'s where `mayLackLast` allows.
    template <class T>
    std::vector<T> values(const T& initial = T(0), bool mayLackLast = false) const {
        constexpr int wanted = sizeof(T) / sizeof(float);
        requireWidth(mayLackLast && m_width == wanted - 1 ? m_width : wanted);
        std::vector<T> found(count(), initial);
        if (!found.empty())
            readInto(glm::value_ptr(found[0]), wanted);
        return found;
    }
    /// The elements, which must have this width, one after another.
    std::vector<float> numbers(int width) const;
    std::vector<quint32> indices() const;

private:
    struct Elements {
        const char* data = nullptr;
        size_t stride = 0;
    };

    void requireWidth(int width) const;
    Elements elementsIn(int view, size_t offset, size_t count, size_t size, bool strided) const;
    /// Element i goes to `out + i * step`.
    template <class Number>
    void readInto(Number* out, size_t step) const;

    Document& m_document;
    const tinygltf::Accessor& m_source;
    QString m_at;
    int m_width;
    size_t m_size = 0; ///< Of an element, in bytes.
    Elements m_dense;
};

} // namespace limn::gltf
