#include "core/base/Limits.h"
#include "core/formats/MeshAssembly.h"
#include "core/formats/gltf/Accessors.h"
#include "core/formats/gltf/Conversion.h"
#include "core/formats/gltf/Draco.h"
#include "core/scene/Normals.h"

#include <numeric>

namespace limn::gltf {
namespace {

bool holdsTriangles(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
           primitive.attributes.contains("POSITION");
}

size_t triangleCount(size_t corners, int mode) {
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

glm::uvec3 triangleAt(std::span<const quint32> corners, size_t index, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES)
        return {corners[3 * index], corners[3 * index + 1], corners[3 * index + 2]};
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
        return {corners[0], corners[index + 1], corners[index + 2]};
    return {corners[index + index % 2], corners[index + 1 - index % 2], corners[index + 2]};
}

/// As the accessors announce them, so that too many are refused unread.
qint64 announcedTriangles(const tinygltf::Model& gltf, const tinygltf::Mesh& mesh, const QString& at) {
    qint64 triangles = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        if (!holdsTriangles(primitive))
            continue;
        const int corners = primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION");
        const size_t count = triangleCount(itemOf(gltf.accessors, corners, "accessors", at).count, primitive.mode);
        triangles += qint64(std::min<size_t>(count, limits::triangles + 1));
    }
    return triangles;
}

std::vector<Joint> jointsOf(Conversion& conversion, int skinIndex, const QString& usedAt) {
    const tinygltf::Model& gltf = conversion.document.gltf;
    const tinygltf::Skin& skin = itemOf(gltf.skins, skinIndex, "skins", usedAt);
    const QString at = pointerTo("skins", skinIndex);
    if (skin.joints.size() >= std::numeric_limits<quint16>::max())
        throw Fault{tr("it has more joints than glTF can number"), at};
    const std::vector<glm::mat4> matrices =
        skin.inverseBindMatrices < 0 ? std::vector(skin.joints.size(), glm::mat4(1))
                                     : Accessor(conversion.document, skin.inverseBindMatrices, at).values<glm::mat4>();
    if (matrices.size() < skin.joints.size())
        throw Fault{tr("it has fewer inverse bind matrices than joints"), at};
    std::vector<Joint> joints;
    for (const int source : skin.joints) {
        const int node = itemOf(conversion.nodes, source, "nodes", at);
        if (node < 0)
            conversion.import.warn(tr("the bone '%1' is not in the scene").arg(gltf.nodes[source].name.c_str()));
        joints.push_back({node, node < 0 ? glm::mat4(1) : matrices[joints.size()]});
    }
    return joints;
}

/// One of the file's meshes under one skin, with a section for each primitive.
class MeshReader {
public:
    MeshReader(Conversion& conversion, int index, std::vector<Joint> joints)
        : m_conversion(conversion), m_source(conversion.document.gltf.meshes[index]), m_at(pointerTo("meshes", index)),
          m_name(m_source.name.empty() ? QString::number(index) : QString::fromStdString(m_source.name)),
          m_joints(std::move(joints)) {}

    Mesh read() {
        for (size_t index = 0; index < m_source.primitives.size(); ++index)
            add(m_source.primitives[index], m_at + pointerTo("primitives", qsizetype(index)));
        finishPiece();
        m_whole.joints = std::move(m_joints);
        for (size_t morph = 0; morph < std::min(m_whole.morphs.size(), m_source.weights.size()); ++morph)
            m_whole.morphs[morph].restWeight = float(m_source.weights[morph]);
        m_whole.name = m_source.name;
        if (const tinygltf::Value& extras = m_source.extras; extras.Has("targetNames"))
            for (size_t morph = 0; morph < std::min(m_whole.morphs.size(), extras.Get("targetNames").ArrayLen());
                 ++morph)
                m_whole.morphs[morph].name = extras.Get("targetNames").Get(int(morph)).Get<std::string>();
        return std::move(m_whole);
    }

private:
    void add(tinygltf::Primitive& primitive, const QString& at) {
        if (!holdsTriangles(primitive))
            return passOver(primitive, at);
        decodeDraco(m_conversion.document, primitive, at);
        // Primitives often differ only in their indices and material.
        if (!m_last || m_last->attributes != primitive.attributes || m_last->targets != primitive.targets) {
            finishPiece();
            m_piece = readVertices(m_conversion, primitive, m_joints.size(), at);
            if (!std::ranges::all_of(m_piece.positions, isFinite))
                throw Fault{tr("mesh '%1' has positions that are not finite").arg(m_name), at};
        }
        m_last = &primitive;
        const auto first = quint32(m_piece.triangles.size());
        addTriangles(cornersOf(primitive, at), primitive.mode);
        if (const auto count = quint32(m_piece.triangles.size()) - first; count > 0)
            m_piece.sections.push_back({.material = convertMaterial(m_conversion, primitive.material, at),
                                        .triangles = {first, count},
                                        .choice = convertChoice(m_conversion, primitive, at)});
    }

    void passOver(const tinygltf::Primitive& primitive, const QString& at) const {
        if (primitive.mode < 0 || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
            throw Fault{tr("%1 is no primitive mode of glTF").arg(primitive.mode), at};
        if (primitive.mode == TINYGLTF_MODE_POINTS)
            m_conversion.import.warn(tr("the points of mesh '%1' are not drawn").arg(m_name));
        else if (primitive.mode < TINYGLTF_MODE_TRIANGLES)
            m_conversion.import.warn(tr("the lines of mesh '%1' are not drawn").arg(m_name));
        else
            m_conversion.import.warn(tr("a part of mesh '%1' has no positions").arg(m_name));
    }

    std::vector<quint32> cornersOf(const tinygltf::Primitive& primitive, const QString& at) const {
        if (primitive.indices >= 0)
            return Accessor(m_conversion.document, primitive.indices, at).indices();
        std::vector<quint32> corners(m_piece.positions.size());
        std::iota(corners.begin(), corners.end(), 0);
        return corners;
    }

    void addTriangles(const std::vector<quint32>& corners, int mode) {
        const size_t count = triangleCount(corners.size(), mode);
        const size_t expected = m_piece.triangles.size() + count;
        if (m_piece.triangles.empty())
            m_piece.triangles.reserve(count);
        for (size_t index = 0; index < count; ++index)
            if (const glm::uvec3 triangle = triangleAt(corners, index, mode);
                std::max({triangle.x, triangle.y, triangle.z}) < m_piece.positions.size())
                m_piece.triangles.push_back(triangle);
        if (m_piece.triangles.size() < expected)
            m_conversion.import.warn(tr("faces that refer to missing vertices are left out"));
    }

    void finishPiece() {
        if (m_piece.triangles.empty())
            return;
        if (m_piece.normals.empty())
            generateNormals(m_piece, 0); // glTF asks for flat shading
        appendMesh(m_whole, std::exchange(m_piece, {}));
    }

    Conversion& m_conversion;
    tinygltf::Mesh& m_source;
    QString m_at;
    QString m_name;
    std::vector<Joint> m_joints;
    const tinygltf::Primitive* m_last = nullptr;
    Mesh m_piece;
    Mesh m_whole;
};

/// The node's mesh, and its skin or -1.
std::pair<int, int> contentOf(const tinygltf::Model& gltf, int index) {
    const tinygltf::Node& node = gltf.nodes[index];
    const bool hasWeights =
        std::ranges::any_of(itemOf(gltf.meshes, node.mesh, "meshes", pointerTo("nodes", index)).primitives,
                            [](const tinygltf::Primitive& each) { return each.attributes.contains("WEIGHTS_0"); });
    return {node.mesh, hasWeights ? node.skin : -1};
}

} // namespace

void convertMeshes(Conversion& conversion, const std::vector<Shown>& shown) {
    const tinygltf::Model& gltf = conversion.document.gltf;
    Import& import = conversion.import;
    std::map<std::pair<int, int>, std::vector<Shown>> users;
    for (const Shown& each : shown)
        users[contentOf(gltf, each.source)].push_back(each);
    qint64 triangles = 0;
    for (const auto& [content, nodes] : users)
        triangles += announcedTriangles(gltf, gltf.meshes[content.first], pointerTo("meshes", content.first));
    if (!import.allowsTriangles(triangles))
        return;
    // Compressed geometry takes as long as the file that it stands for would.
    constexpr qint64 bytesOfATriangle = 8;
    import.observer.readFile(triangles * bytesOfATriangle);
    size_t done = 0;
    for (const auto& [content, nodes] : users) {
        const auto [mesh, skin] = content;
        std::vector<Joint> joints;
        if (skin >= 0)
            joints = jointsOf(conversion, skin, pointerTo("nodes", nodes[0].source));
        const int added = addMesh(import.model, MeshReader(conversion, mesh, std::move(joints)).read());
        for (const Shown& each : nodes)
            import.model.nodes[each.node].mesh = added;
        import.observer.progressed(int(++done * 80 / users.size()));
    }
}

} // namespace limn::gltf
