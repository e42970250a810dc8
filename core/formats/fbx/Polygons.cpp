#include "core/formats/fbx/Polygons.h"

#include "core/base/Diagnostic.h"

#include <algorithm>
#include <numeric>

namespace limn::fbx {

Polygons::Polygons(const Object& geometry) : m_geometry(geometry) {
    for (const int index : geometry.record["PolygonVertexIndex"].numbers<int>()) {
        m_points.push_back(quint32(index < 0 ? ~index : index)); // a polygon's last index is inverted
        if (index < 0)
            m_starts.push_back(quint32(m_points.size()));
    }
    if (m_starts.back() < m_points.size())
        m_starts.push_back(quint32(m_points.size()));
}

qint64 Polygons::triangles() const {
    qint64 total = 0;
    for (size_t polygon = 0; polygon < count(); ++polygon)
        total += std::max(m_starts[polygon + 1] - m_starts[polygon], 2U) - 2;
    return total;
}

std::vector<const Record*> Polygons::elements(QByteArrayView kind) const {
    std::vector<const Record*> found;
    for (const Record& child : m_geometry.record.children)
        if (child.name == kind)
            found.push_back(&child);
    std::ranges::stable_sort(found, {}, [](const Record* element) { return element->field().whole; });
    return found;
}

std::vector<glm::vec3> Polygons::positions(double factor) const {
    const Record& array = m_geometry.record["Vertices"];
    const std::vector<double> numbers = array.numbers<double>();
    std::vector<glm::vec3> found;
    found.reserve(m_points.size());
    for (const size_t point : m_points) {
        if (point >= numbers.size() / 3)
            throw Fault{tr("the file is damaged: it refers to a vertex that it lacks"), m_geometry.record.name.data()};
        found.emplace_back(glm::dvec3(numbers[3 * point], numbers[3 * point + 1], numbers[3 * point + 2]) * factor);
    }
    return found;
}

std::vector<int> Polygons::places(const Record& element) const {
    const QByteArrayView mapping = element["MappingInformationType"].text();
    std::vector<int> found(m_points.size());
    if (mapping == "ByPolygonVertex") {
        std::iota(found.begin(), found.end(), 0);
    } else if (mapping == "ByVertice" || mapping == "ByVertex" || mapping == "ByControlPoint") {
        found.assign(m_points.begin(), m_points.end());
    } else if (mapping == "ByPolygon") {
        for (size_t polygon = 0; polygon < count(); ++polygon)
            std::fill(found.begin() + m_starts[polygon], found.begin() + m_starts[polygon + 1], int(polygon));
    } else if (mapping != "AllSame") {
        found.clear();
    }
    return found;
}

template <class T>
std::vector<T> Polygons::attribute(const Record& element, const QByteArray& array, const T& otherwise) const {
    // Writers differ in whether they put these names in the plural.
    const auto named = [&](const QByteArray& ending) -> const Record& {
        const Record& plural = element[QByteArray(array + 's' + ending)];
        return plural ? plural : element[QByteArray(array + ending)];
    };
    const std::vector<float> numbers = named("").template numbers<float>();
    if (numbers.empty())
        return {};
    std::vector<int> indices;
    if (element["ReferenceInformationType"].text() != "Direct")
        indices = named("Index").template numbers<int>();
    std::vector<T> values;
    values.reserve(m_points.size());
    for (size_t place : places(element)) {
        if (!indices.empty())
            place = size_t(place < indices.size() ? indices[place] : -1);
        T& value = values.emplace_back(otherwise);
        if (place < numbers.size() / T::length())
            std::copy_n(&numbers[place * T::length()], T::length(), &value.x);
        if (!std::isfinite(glm::dot(value, T(1))))
            value = otherwise;
    }
    return values;
}

template std::vector<glm::vec2> Polygons::attribute(const Record&, const QByteArray&, const glm::vec2&) const;
template std::vector<glm::vec3> Polygons::attribute(const Record&, const QByteArray&, const glm::vec3&) const;
template std::vector<glm::vec4> Polygons::attribute(const Record&, const QByteArray&, const glm::vec4&) const;

std::vector<int> Polygons::materials() const {
    const Record& element = m_geometry.record["LayerElementMaterial"];
    std::vector<int> chosen = element["Materials"].numbers<int>();
    if (element["MappingInformationType"].text() != "ByPolygon")
        chosen.resize(1);
    chosen.resize(count(), chosen.empty() ? 0 : int(chosen.back()));
    return chosen;
}

} // namespace limn::fbx
