#include "core/base/Color.h"
#include "core/formats/MeshAssembly.h"
#include "core/formats/assimp/Conversion.h"
#include "core/scene/Normals.h"
#include "core/scene/Topology.h"

namespace limn {
namespace {

constexpr float creaseDegrees = 40;

/// Some writers of OBJ count a colour to 255.
double whiteOf(std::span<const aiColor4D> colors) {
    constexpr float most = 255;
    float peak = 0;
    for (const aiColor4D& color : colors) {
        const glm::vec3 channels(color.r, color.g, color.b);
        if (channels != glm::floor(channels))
            return 1;
        peak = std::max({peak, color.r, color.g, color.b});
    }
    return peak > 1 && peak <= most ? most : 1;
}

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

/// Appends one of Assimp's meshes after another.
class MeshBuilder {
public:
    MeshBuilder(const Conversion& conversion, const glm::mat4& toNode) : m_conversion(conversion), m_toNode(toNode) {}

    void append(const aiMesh& source) {
        m_base = quint32(m_mesh.positions.size());
        m_count = source.mNumVertices;
        if (m_count == 0)
            return;
        addVertices(source);
        if (!std::all_of(m_mesh.positions.begin() + m_base, m_mesh.positions.end(), isFinite))
            return m_conversion.import.fail(
                tr("mesh '%1' has positions that are not finite").arg(textOf(source.mName)));
        addFaces(source);
        addSkin(source);
        addMorphs(source);
        if (m_mesh.name.empty())
            m_mesh.name = QString::fromUtf8(source.mName.C_Str()).toStdString();
    }

    int finish() {
        Import& import = m_conversion.import;
        if (m_mesh.triangles.empty() || import.failed())
            return -1;
        padAttributes(m_mesh);
        if (m_toNode != glm::mat4(1))
            transformVertices(m_mesh, m_toNode);
        // An STL's normals are those of its facets.
        if (m_lacksNormals || import.path.endsWith(".stl", Qt::CaseInsensitive))
            generateNormals(m_mesh, creaseDegrees);
        else if (m_mesh.positions.size() > m_mesh.triangles.size())
            weldVertices(m_mesh);
        return addMesh(import.model, std::move(m_mesh));
    }

private:
    /// Pads for earlier sections that lacked the attribute.
    template <class T, class Make>
    void fill(std::vector<T>& values, const void* present, const Make& make, const T& padding = T(0)) {
        if (!present)
            return;
        values.resize(m_base + m_count, padding);
        for (quint32 vertex = 0; vertex < m_count; ++vertex)
            values[m_base + vertex] = make(vertex);
    }

    void addVertices(const aiMesh& source) {
        fill(m_mesh.positions, source.mVertices, [&](quint32 i) { return vectorOf(source.mVertices[i]); });
        fill(m_mesh.normals, source.mNormals, [&](quint32 i) { return vectorOf(source.mNormals[i]); });
        m_mesh.normals.resize(m_base + m_count);
        if (!tidyNormals(std::span(m_mesh.normals).subspan(m_base)) && (source.mPrimitiveTypes & ~3U) != 0)
            m_lacksNormals = true;
        fill(m_mesh.tangents, source.mNormals && source.mTangents ? source.mBitangents : nullptr, [&](quint32 i) {
            const glm::vec3 tangent = unitOr(vectorOf(source.mTangents[i]));
            const glm::vec3 across = glm::cross(vectorOf(source.mNormals[i]), tangent);
            return glm::vec4(tangent, glm::dot(across, vectorOf(source.mBitangents[i])) < 0 ? -1 : 1);
        });
        for (const int set : {0, 1})
            fill(set == 0 ? m_mesh.uv : m_mesh.uv2, source.mTextureCoords[set],
                 [&](quint32 i) { return glm::vec2(vectorOf(source.mTextureCoords[set][i])); });
        m_mesh.colorsWereSrgb = true;
        // Where the file has no alpha, Assimp gives 0.
        const std::span colors(source.mColors[0], source.mColors[0] ? m_count : 0);
        const bool hasAlpha = std::ranges::any_of(colors, [](const aiColor4D& color) { return color.a != 0; });
        const double white = whiteOf(colors);
        fill(
            m_mesh.colors, source.mColors[0],
            [&](quint32 i) {
                const aiColor4D& color = source.mColors[0][i];
                return Color{{glm::dvec3(color.r, color.g, color.b) / white, hasAlpha ? color.a : 1}}.linear();
            },
            glm::vec4(1));
    }

    void addFaces(const aiMesh& source) {
        const auto first = quint32(m_mesh.triangles.size());
        if (first == 0)
            m_mesh.triangles.reserve(source.mNumFaces);
        std::vector<quint32> corners;
        bool hasPoints = source.mNumFaces == 0;
        bool hasLines = false;
        const bool turnsOver = isMirrored(m_toNode);
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            hasPoints = hasPoints || face.mNumIndices == 1;
            hasLines = hasLines || face.mNumIndices == 2;
            corners.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
                corners.push_back(m_base + index);
            if (turnsOver)
                std::ranges::reverse(corners);
            addPolygon(m_mesh, corners);
        }
        if (hasPoints)
            m_conversion.import.warn(tr("the points of mesh '%1' are not drawn").arg(textOf(source.mName)));
        if (hasLines)
            m_conversion.import.warn(tr("the lines of mesh '%1' are not drawn").arg(textOf(source.mName)));
        if (const auto count = quint32(m_mesh.triangles.size()) - first; count > 0)
            m_mesh.sections.push_back({int(source.mMaterialIndex), {first, count}});
    }

    void addSkin(const aiMesh& source) {
        if (source.mNumBones == 0)
            return;
        m_mesh.jointIndices.resize(m_base + m_count);
        m_mesh.jointWeights.resize(m_base + m_count);
        for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
            const int node = m_conversion.nodeByName.value(textOf(bone->mName), -1);
            if (node < 0 || m_mesh.joints.size() >= std::numeric_limits<quint16>::max()) {
                m_conversion.import.warn(tr("the bone '%1' is not in the scene").arg(textOf(bone->mName)));
                continue;
            }
            const quint16 joint = jointFor(node, matrixOf(bone->mOffsetMatrix));
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
                addInfluence(m_mesh, m_base + weight.mVertexId, joint, weight.mWeight);
        }
    }

    /// Assimp repeats a bone for each material.
    quint16 jointFor(int node, const glm::mat4& fromMesh) {
        if (!m_joints.contains(node) || m_mesh.joints[m_joints[node]].fromMesh != fromMesh) {
            m_joints[node] = quint16(m_mesh.joints.size());
            m_mesh.joints.push_back({node, fromMesh});
        }
        return m_joints[node];
    }

    /// Assimp gives whole shapes, of which the offsets are kept.
    void addMorphs(const aiMesh& source) {
        m_mesh.morphs.resize(std::max<size_t>(m_mesh.morphs.size(), source.mNumAnimMeshes));
        for (unsigned index = 0; index < source.mNumAnimMeshes; ++index) {
            const aiAnimMesh& shape = *source.mAnimMeshes[index];
            Morph& morph = m_mesh.morphs[index];
            morph.name = QString::fromUtf8(shape.mName.C_Str()).toStdString();
            morph.positions.resize(m_base + m_count);
            morph.normals.resize(m_base + m_count);
            if (shape.mNumVertices != m_count)
                continue;
            fill(morph.positions, shape.mVertices, [&](quint32 i) {
                const glm::vec3 offset = vectorOf(shape.mVertices[i] - source.mVertices[i]);
                return isFinite(offset) ? offset : glm::vec3(0);
            });
            fill(morph.normals, source.mNormals ? shape.mNormals : nullptr,
                 [&](quint32 i) { return vectorOf(shape.mNormals[i] - source.mNormals[i]); });
        }
    }

    const Conversion& m_conversion;
    glm::mat4 m_toNode;
    Mesh m_mesh;
    QHash<int, quint16> m_joints; ///< By node.
    quint32 m_base = 0;
    quint32 m_count = 0;
    bool m_lacksNormals = false;
};

} // namespace

int convertMesh(const Conversion& conversion, const std::vector<unsigned>& sources, const glm::mat4& toNode) {
    MeshBuilder builder(conversion, toNode);
    for (const unsigned source : sources)
        builder.append(*conversion.scene.mMeshes[source]);
    return builder.finish();
}

} // namespace limn
