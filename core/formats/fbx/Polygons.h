#pragma once

#include "core/formats/fbx/Document.h"

#include <span>

namespace limn::fbx {

/// The polygons of a geometry, and the attributes of their corners.
class Polygons {
public:
    explicit Polygons(const Object& geometry);

    size_t count() const { return m_starts.size() - 1; }
    /// Corners are numbered through all polygons. Past the last polygon, this is their number.
    quint32 firstCorner(size_t polygon) const { return m_starts[polygon]; }
    qint64 triangles() const;
    /// The control point of each corner.
    std::span<const quint32> points() const { return m_points; }

    /// The layer elements of a kind, such as "LayerElementUV", in the order of their numbers.
    std::vector<const Record*> elements(QByteArrayView kind) const;
    /// For each corner.
    std::vector<glm::vec3> positions(double factor) const;
    /// For each corner, from the element's array of that name, or empty without one. T is a vector of floats.
    template <class T>
    std::vector<T> attribute(const Record& element, const QByteArray& array, const T& otherwise = T(0)) const;
    /// For each polygon, the place of its material among its node's.
    std::vector<int> materials() const;

private:
    /// For each corner, its place in the element's arrays. Empty if the element is mapped in some other way.
    std::vector<int> places(const Record& element) const;

    const Object& m_geometry;
    std::vector<quint32> m_points;
    std::vector<quint32> m_starts{0};
};

} // namespace limn::fbx
