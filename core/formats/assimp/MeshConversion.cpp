#include "core/formats/MeshAssembly.h"
#include "core/formats/assimp/Conversion.h"

namespace limn {
namespace {

/// Linear. Empty if `colors` is null.
std::vector<glm::vec4> colorsOf(const aiColor4D* colors, quint32 count) {
    std::vector<glm::vec4> found;
    for (const aiColor4D& color : std::span(colors, colors ? count : 0))
        found.emplace_back(color.r, color.g, color.b, color.a);
    decodeColors(found);
    return found;
}

/// Appends one of Assimp's meshes after another.
class MeshBuilder {
public:
    explicit MeshBuilder(const Conversion& conversion) : m_conversion(conversion) {}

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
            m_mesh.name = textOf(source.mName).toStdString();
    }

    int finish() {
        Import& import = m_conversion.import;
        if (m_mesh.triangles.empty() || import.failed())
            return -1;
        padAttributes(m_mesh);
        for (Morph& morph : m_mesh.morphs) {
            tidyOffsets(morph.uv);
            tidyOffsets(morph.uv2);
            tidyOffsets(morph.colors);
        }
        // An STL's normals are those of its facets.
        joinCorners(m_mesh, !m_lacksNormals && !import.path.endsWith(".stl", Qt::CaseInsensitive));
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
        const bool hasFaces = (source.mPrimitiveTypes & ~unsigned(aiPrimitiveType_POINT | aiPrimitiveType_LINE)) != 0;
        if (!tidyNormals(std::span(m_mesh.normals).subspan(m_base)) && hasFaces)
            m_lacksNormals = true;
        fill(m_mesh.tangents, source.mNormals && source.mTangents ? source.mBitangents : nullptr, [&](quint32 i) {
            return signedTangent(vectorOf(source.mNormals[i]), vectorOf(source.mTangents[i]),
                                 vectorOf(source.mBitangents[i]));
        });
        for (const int set : {0, 1})
            fill(set == 0 ? m_mesh.uv : m_mesh.uv2, source.mTextureCoords[set],
                 [&](quint32 i) { return glm::vec2(vectorOf(source.mTextureCoords[set][i])); });
        m_mesh.colorsWereSrgb = true;
        std::vector<glm::vec4> colors = colorsOf(source.mColors[0], m_count);
        if (!m_conversion.facetColors.empty()) {
            colors.resize(m_count);
            for (size_t vertex = 0; vertex < m_count; ++vertex)
                colors[vertex] = m_conversion.facetColors[std::min(vertex / 3, m_conversion.facetColors.size() - 1)];
            decodeColors(colors);
        }
        fill(
            m_mesh.colors, colors.data(), [&](quint32 i) { return colors[i]; }, glm::vec4(1));
    }

    void addFaces(const aiMesh& source) {
        const auto first = quint32(m_mesh.triangles.size());
        if (first == 0)
            m_mesh.triangles.reserve(source.mNumFaces);
        std::vector<quint32> corners;
        bool hasPoints = source.mNumFaces == 0;
        bool hasLines = false;
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            hasPoints = hasPoints || face.mNumIndices == 1;
            hasLines = hasLines || face.mNumIndices == 2;
            corners.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
                corners.push_back(m_base + index);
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
            morph.name = textOf(shape.mName).toStdString();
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
            morph.restWeight = std::isfinite(shape.mWeight) ? shape.mWeight : 0;
            addUvAndColorOffsets(morph, shape, source);
        }
    }

    void addUvAndColorOffsets(Morph& morph, const aiAnimMesh& shape, const aiMesh& source) {
        for (const int set : {0, 1})
            fill(set == 0 ? morph.uv : morph.uv2, source.mTextureCoords[set] ? shape.mTextureCoords[set] : nullptr,
                 [&](quint32 i) {
                     return glm::vec2(vectorOf(shape.mTextureCoords[set][i] - source.mTextureCoords[set][i]));
                 });
        const std::vector<glm::vec4> colors = colorsOf(source.mColors[0] ? shape.mColors[0] : nullptr, m_count);
        fill(morph.colors, colors.data(), [&](quint32 i) { return colors[i] - m_mesh.colors[m_base + i]; });
    }

    const Conversion& m_conversion;
    Mesh m_mesh;
    QHash<int, quint16> m_joints; ///< By node.
    quint32 m_base = 0;
    quint32 m_count = 0;
    bool m_lacksNormals = false;
};

} // namespace

int convertMesh(const Conversion& conversion, const std::vector<unsigned>& sources) {
    MeshBuilder builder(conversion);
    for (const unsigned source : sources)
        builder.append(*conversion.scene.mMeshes[source]);
    return builder.finish();
}

} // namespace limn
