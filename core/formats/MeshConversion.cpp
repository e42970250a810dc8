#include "core/base/Color.h"
#include "core/formats/Conversion.h"
#include "core/scene/Chunks.h"
#include "core/scene/Normals.h"
#include "core/scene/Topology.h"

namespace limn {
namespace {

constexpr float creaseDegrees = 40;

bool isFinite(const glm::vec3& vector) {
    return std::isfinite(vector.x + vector.y + vector.z);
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
            return m_conversion.fail(tr("mesh '%1' has positions that are not finite").arg(textOf(source.mName)));
        addFaces(source);
        addSkin(source);
        addMorphs(source);
    }

    std::shared_ptr<const Mesh> finish() {
        if (m_mesh.triangles.empty() || m_conversion.out.diagnostics.hasErrors())
            return nullptr;
        const size_t vertices = m_mesh.positions.size();
        if (!m_mesh.colors.empty())
            m_mesh.colors.resize(vertices, glm::vec4(1));
        forEachAttribute(m_mesh, [&](auto& values) { values.resize(values.empty() ? 0 : vertices); });
        normaliseWeights();
        // glTF asks for flat shading where normals are missing. An STL's normals are those of its facets.
        if (m_lacksNormals || m_conversion.path.endsWith(".stl", Qt::CaseInsensitive))
            generateNormals(m_mesh, m_conversion.isGltf() ? 0 : creaseDegrees);
        else if (!m_conversion.isGltf() && vertices > m_mesh.triangles.size())
            weldVertices(m_mesh);
        for (const Section& section : m_mesh.sections)
            if (m_conversion.out.model.materials[section.material].values["alphaMode"] != "blend")
                groupByFacing(m_mesh, section);
        measureMesh(m_mesh);
        return std::make_shared<const Mesh>(std::move(m_mesh));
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
        quint32 soundNormals = 0;
        fill(m_mesh.normals, source.mNormals, [&](quint32 i) {
            const glm::vec3 normal = unitOr(vectorOf(source.mNormals[i]));
            soundNormals += quint32(normal != glm::vec3(0));
            return normal;
        });
        m_lacksNormals = m_lacksNormals || (soundNormals <= m_count / 2 && (source.mPrimitiveTypes & ~3U) != 0);
        m_mesh.normals.resize(m_base + m_count);
        fill(m_mesh.tangents, source.mNormals && source.mTangents ? source.mBitangents : nullptr, [&](quint32 i) {
            const glm::vec3 tangent = unitOr(vectorOf(source.mTangents[i]));
            const glm::vec3 across = glm::cross(vectorOf(source.mNormals[i]), tangent);
            return glm::vec4(tangent, glm::dot(across, vectorOf(source.mBitangents[i])) < 0 ? -1 : 1);
        });
        for (const int set : {0, 1})
            fill(set == 0 ? m_mesh.uv : m_mesh.uv2, source.mTextureCoords[set],
                 [&](quint32 i) { return glm::vec2(vectorOf(source.mTextureCoords[set][i])); });
        // Where the file has no alpha, Assimp gives 0.
        const bool hasAlpha = std::ranges::any_of(std::span(source.mColors[0], source.mColors[0] ? m_count : 0),
                                                  [](const aiColor4D& color) { return color.a != 0; });
        fill(
            m_mesh.colors, source.mColors[0],
            [&](quint32 i) {
                const aiColor4D& color = source.mColors[0][i];
                const glm::vec4 stored(color.r, color.g, color.b, hasAlpha ? color.a : 1);
                return m_conversion.isGltf() ? stored : Color{stored}.linear();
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
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            hasPoints = hasPoints || face.mNumIndices == 1;
            hasLines = hasLines || face.mNumIndices == 2;
            corners.clear();
            for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
                corners.push_back(m_base + index);
            addPolygon(m_mesh, corners);
        }
        if (hasPoints)
            m_conversion.warn(tr("the points of mesh '%1' are not drawn").arg(textOf(source.mName)));
        if (hasLines)
            m_conversion.warn(tr("the lines of mesh '%1' are not drawn").arg(textOf(source.mName)));
        if (const auto count = quint32(m_mesh.triangles.size()) - first; count > 0)
            m_mesh.sections.push_back({int(source.mMaterialIndex), {first, count}});
    }

    /// Keeps each vertex's four strongest joints.
    void addSkin(const aiMesh& source) {
        if (source.mNumBones == 0)
            return;
        if (m_mesh.joints.empty())
            m_mesh.joints.emplace_back(); // carries the vertices that no bone moves
        m_mesh.jointIndices.resize(m_base + m_count);
        m_mesh.jointWeights.resize(m_base + m_count);
        for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
            const int node = m_conversion.nodeByName.value(textOf(bone->mName), -1);
            if (node < 0 || m_mesh.joints.size() > std::numeric_limits<quint16>::max()) {
                m_conversion.warn(tr("the bone '%1' is not in the scene").arg(textOf(bone->mName)));
                continue;
            }
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                glm::vec4& weights = m_mesh.jointWeights[m_base + weight.mVertexId];
                const int weakest = int(std::min_element(&weights.x, &weights.x + 4) - &weights.x);
                if (weight.mWeight > weights[weakest]) {
                    weights[weakest] = weight.mWeight;
                    m_mesh.jointIndices[m_base + weight.mVertexId][weakest] = quint16(m_mesh.joints.size());
                }
            }
            m_mesh.joints.push_back({node, matrixOf(bone->mOffsetMatrix)});
        }
    }

    void normaliseWeights() {
        for (glm::vec4& weights : m_mesh.jointWeights) {
            const float sum = glm::dot(weights, glm::vec4(1));
            weights = sum > 0 ? weights / sum : glm::vec4(1, 0, 0, 0);
        }
    }

    /// Assimp gives whole shapes, of which the offsets are kept.
    void addMorphs(const aiMesh& source) {
        m_mesh.morphs.resize(std::max<size_t>(m_mesh.morphs.size(), source.mNumAnimMeshes));
        for (unsigned index = 0; index < source.mNumAnimMeshes; ++index) {
            const aiAnimMesh& shape = *source.mAnimMeshes[index];
            Morph& morph = m_mesh.morphs[index];
            morph.restWeight = m_conversion.isGltf() ? shape.mWeight : 0; // an FBX's are all reported as 1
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
    Mesh m_mesh;
    quint32 m_base = 0;
    quint32 m_count = 0;
    bool m_lacksNormals = false;
};

} // namespace

std::shared_ptr<const Mesh> convertMesh(const Conversion& conversion, const std::vector<unsigned>& sources) {
    MeshBuilder builder(conversion);
    for (const unsigned source : sources)
        builder.append(*conversion.scene.mMeshes[source]);
    return builder.finish();
}

} // namespace limn
