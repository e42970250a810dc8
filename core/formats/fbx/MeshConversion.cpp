#include "core/formats/MeshAssembly.h"
#include "core/formats/fbx/Conversion.h"
#include "core/formats/fbx/Polygons.h"
#include "core/scene/Pose.h"
#include "core/scene/Topology.h"

#include <bit>
#include <numeric>

namespace limn::fbx {
namespace {

/// Moves the vertices. The caller turns the faces over if the matrix mirrors.
void transformVertices(Mesh& mesh, const glm::mat4& matrix) {
    const glm::mat3 axes(matrix);
    const glm::mat3 forNormals = glm::transpose(glm::inverse(axes));
    for (glm::vec3& position : mesh.positions)
        position = matrix * glm::vec4(position, 1);
    for (Morph& morph : mesh.morphs) {
        for (size_t vertex = 0; vertex < morph.positions.size(); ++vertex) {
            const glm::vec3 normal = mesh.normals[vertex];
            morph.positions[vertex] = axes * morph.positions[vertex];
            morph.normals[vertex] = unitOr(forNormals * (normal + morph.normals[vertex])) - unitOr(forNormals * normal);
        }
    }
    for (glm::vec3& normal : mesh.normals)
        normal = unitOr(forNormals * normal, normal);
    for (glm::vec4& tangent : mesh.tangents)
        tangent = {unitOr(axes * glm::vec3(tangent)), isMirrored(matrix) ? -tangent.w : tangent.w};
}

/// What a node shows. Nodes that agree in it share one Mesh.
struct Content {
    const Object* geometry = nullptr;
    std::vector<const Object*> materials;
    std::array<float, 16> toNode{};

    bool operator<(const Content& other) const {
        return std::tie(geometry, materials, toNode) < std::tie(other.geometry, other.materials, other.toNode);
    }
};

class MeshReader {
public:
    MeshReader(Conversion& conversion, const Node& node)
        : m_conversion(conversion), m_node(node), m_geometry(*geometryOf(*node.object)), m_polygons(m_geometry),
          m_name(m_geometry.name.isEmpty() ? node.object->name : m_geometry.name),
          m_toNode(geometricTransform(*node.object, conversion.metersPerUnit)) {}

    qint64 triangles() const { return m_polygons.triangles(); }

    /// Its index in the model, or -1 if it holds no triangle.
    int read() {
        m_mesh.name = m_name.toStdString();
        m_mesh.positions = m_polygons.positions(m_conversion.metersPerUnit);
        const bool hasNormals = addNormals();
        addUvsAndColors();
        addSections();
        std::ranges::replace_if(m_mesh.positions, std::not_fn(isFinite), glm::vec3(0));
        if (m_mesh.triangles.empty())
            return -1;
        if (!m_geometry.parts("Deformer").empty() || m_geometry.record["Shape"])
            addDeformers(m_conversion, m_node, weldWithinPoints(), m_mesh);
        if (m_toNode != glm::mat4(1))
            transformVertices(m_mesh, m_toNode);
        if (!std::ranges::all_of(m_mesh.positions, isFinite))
            throw Fault{tr("mesh '%1' has positions that are not finite").arg(m_name), m_geometry.record.name.data()};
        joinCorners(m_mesh, hasNormals);
        return addMesh(m_conversion.import.model, std::move(m_mesh));
    }

private:
    template <class T>
    std::vector<T> firstAttribute(const char* kind, const char* array, const T& otherwise = T(0)) const {
        const std::vector<const Record*> elements = m_polygons.elements(kind);
        return elements.empty() ? std::vector<T>() : m_polygons.attribute(*elements[0], array, otherwise);
    }

    bool addNormals() {
        m_mesh.normals = firstAttribute<glm::vec3>("LayerElementNormal", "Normal");
        m_mesh.normals.resize(m_mesh.positions.size());
        if (!tidyNormals(m_mesh.normals))
            return false;
        const auto tangents = firstAttribute<glm::vec3>("LayerElementTangent", "Tangent");
        auto bitangents = firstAttribute<glm::vec3>("LayerElementBinormal", "Binormal");
        bitangents.resize(tangents.size());
        for (size_t corner = 0; corner < tangents.size(); ++corner)
            m_mesh.tangents.push_back(signedTangent(m_mesh.normals[corner], tangents[corner], bitangents[corner]));
        return true;
    }

    void addUvsAndColors() {
        QStringList& leftOut = m_conversion.import.model.leftOut;
        for (const Record* element : m_polygons.elements("LayerElementUV")) {
            if (m_uvSets.size() < 2)
                (m_uvSets.empty() ? m_mesh.uv : m_mesh.uv2) = m_polygons.attribute<glm::vec2>(*element, "UV");
            else
                leftOut << tr("UV sets after the second");
            m_uvSets << QString::fromUtf8((*element)["Name"].text());
        }
        m_mesh.colors = firstAttribute("LayerElementColor", "Color", glm::vec4(1));
        m_mesh.colorsWereSrgb = true;
        decodeColors(m_mesh.colors);
        if (m_polygons.elements("LayerElementColor").size() > 1)
            leftOut << tr("vertex colors after the first set");
    }

    void addPolygons(const std::vector<quint32>& polygons) {
        std::vector<quint32> corners;
        std::array<bool, 3> hasCorners{};
        bool isWhole = true;
        for (const quint32 polygon : polygons) {
            corners.resize(m_polygons.firstCorner(polygon + 1) - m_polygons.firstCorner(polygon));
            std::iota(corners.begin(), corners.end(), m_polygons.firstCorner(polygon));
            if (m_turnsOver)
                std::ranges::reverse(corners);
            if (corners.size() < hasCorners.size())
                hasCorners.at(corners.size()) = true;
            if (std::ranges::all_of(corners, [&](quint32 corner) { return isFinite(m_mesh.positions[corner]); }))
                addPolygon(m_mesh, corners);
            else
                isWhole = false;
        }
        if (!isWhole)
            m_conversion.import.warn(tr("faces of mesh '%1' are left out: their positions are not finite").arg(m_name));
        if (hasCorners[1])
            m_conversion.import.warn(tr("the points of mesh '%1' are not drawn").arg(m_name));
        if (hasCorners[2])
            m_conversion.import.warn(tr("the lines of mesh '%1' are not drawn").arg(m_name));
    }

    /// One for each material, in the order in which the polygons first use them.
    void addSections() {
        const std::vector<const Object*> materials = m_node.object->parts("Material");
        const std::vector<int> chosen = m_polygons.materials();
        std::map<int, std::vector<quint32>> users;
        std::vector<int> order;
        for (quint32 polygon = 0; polygon < chosen.size(); ++polygon) {
            std::vector<quint32>& polygons = users[chosen[polygon]];
            if (polygons.empty())
                order.push_back(chosen[polygon]);
            polygons.push_back(polygon);
        }
        for (const int place : order) {
            const auto first = quint32(m_mesh.triangles.size());
            addPolygons(users[place]);
            const Object* material = size_t(place) < materials.size() ? materials[place] : nullptr;
            if (const auto count = quint32(m_mesh.triangles.size()) - first; count > 0)
                m_mesh.sections.push_back(
                    {convertMaterial(m_conversion, material, m_uvSets, !m_mesh.colors.empty()), {first, count}});
        }
    }

    /// Returns each vertex's control point. Morphs then take memory for the vertices, and not for every corner.
    std::vector<quint32> weldWithinPoints() {
        for (const quint32 point : m_polygons.points()) // for now, the joints' place holds the point
            m_mesh.jointIndices.emplace_back(point & 0xffff, point >> 16, 0, 0);
        weldVertices(m_mesh);
        std::vector<quint32> points;
        for (const glm::u16vec4& halves : std::exchange(m_mesh.jointIndices, {}))
            points.push_back(halves.x | quint32(halves.y) << 16);
        return points;
    }

    Conversion& m_conversion;
    const Node& m_node;
    const Object& m_geometry;
    Polygons m_polygons;
    QString m_name;
    glm::mat4 m_toNode;
    bool m_turnsOver = isMirrored(m_toNode);
    QStringList m_uvSets;
    Mesh m_mesh;
};

void warnOfOtherGeometry(const Object& node, Import& import) {
    for (const Object* geometry : node.parts("Geometry"))
        if (geometry->type() == "Line")
            import.warn(tr("the lines of mesh '%1' are not drawn").arg(node.name));
        else if (geometry->type() == "Mesh" && geometry != geometryOf(node))
            import.warn(tr("node '%1' has several meshes, and shows the first").arg(node.name));
        else if (geometry->type().endsWith("Surface") || geometry->type() == "Patch")
            import.warn(tr("the free-form surface '%1' is not drawn").arg(node.name));
}

} // namespace

const Object* geometryOf(const Object& node) {
    const std::vector<const Object*> meshes = node.parts("Geometry", "Mesh");
    return meshes.empty() ? nullptr : meshes[0];
}

void convertMeshes(Conversion& conversion) {
    std::map<Content, int> meshes;
    qint64 triangles = 0;
    size_t done = 0;
    for (const Node& node : conversion.nodes) {
        constexpr size_t percentForMeshes = 60;
        ++done;
        warnOfOtherGeometry(*node.object, conversion.import);
        Content content{geometryOf(*node.object), node.object->parts("Material")};
        if (!content.geometry)
            continue;
        content.toNode = std::bit_cast<std::array<float, 16>>(geometricTransform(*node.object, 1));
        const auto [entry, isNew] = meshes.try_emplace(std::move(content));
        if (isNew) {
            MeshReader reader(conversion, node);
            triangles += reader.triangles();
            if (!conversion.import.allowsTriangles(triangles))
                return;
            entry->second = reader.read();
            conversion.import.observer.progressed(int(done * percentForMeshes / conversion.nodes.size()));
        }
        conversion.import.model.nodes[node.shown].mesh = entry->second;
    }
}

} // namespace limn::fbx
