#include "core/formats/MeshAssembly.h"
#include "core/formats/gltf/Accessors.h"
#include "core/formats/gltf/Conversion.h"

namespace limn::gltf {
namespace {

using Attributes = std::map<std::string, int>;

class VertexReader {
public:
    VertexReader(Conversion& conversion, const tinygltf::Primitive& primitive, const QString& at)
        : m_conversion(conversion), m_own(primitive.attributes), m_at(at),
          m_count(Accessor(conversion.document, m_own.at("POSITION"), at).count()) {}

    void readAttributes() {
        mesh.positions = read<glm::vec3>(m_own, "POSITION");
        mesh.normals = read<glm::vec3>(m_own, "NORMAL");
        if (!tidyNormals(mesh.normals))
            mesh.normals.clear();
        if (!mesh.normals.empty())
            mesh.tangents = read<glm::vec4>(m_own, "TANGENT");
        for (glm::vec4& tangent : mesh.tangents)
            tangent = {unitOr(tangent), tangent.w < 0 ? -1 : 1};
        mesh.uv = readUv(m_own, "TEXCOORD_0", 1);
        mesh.uv2 = readUv(m_own, "TEXCOORD_1", 1);
        if (const auto colors = find(m_own, "COLOR_0"))
            mesh.colors = colors->values(glm::vec4(0, 0, 0, 1), true);
    }

    void readInfluences(size_t joints) {
        mesh.jointIndices.resize(m_count);
        mesh.jointWeights.resize(m_count);
        for (int set = 0; m_own.contains("WEIGHTS_" + std::to_string(set)); ++set) {
            const std::vector<glm::vec4> indices = read<glm::vec4>(m_own, "JOINTS_" + std::to_string(set));
            const std::vector<glm::vec4> weights = read<glm::vec4>(m_own, "WEIGHTS_" + std::to_string(set));
            for (size_t vertex = 0; vertex < indices.size(); ++vertex)
                addInfluences(vertex, indices[vertex], weights[vertex], joints);
        }
    }

    void readMorph(const Attributes& target) {
        Morph morph{read<glm::vec3>(target, "POSITION")};
        if (!mesh.normals.empty())
            morph.normals = read<glm::vec3>(target, "NORMAL");
        if (!mesh.tangents.empty())
            morph.tangents = read<glm::vec3>(target, "TANGENT");
        if (!mesh.uv.empty())
            morph.uv = readUv(target, "TEXCOORD_0", 0);
        if (!mesh.uv2.empty())
            morph.uv2 = readUv(target, "TEXCOORD_1", 0);
        if (const auto colors = mesh.colors.empty() ? std::nullopt : find(target, "COLOR_0"))
            morph.colors = colors->values(glm::vec4(0), true);
        for (std::vector<glm::vec3>* offsets : {&morph.positions, &morph.normals, &morph.tangents})
            tidyOffsets(*offsets);
        tidyOffsets(morph.uv);
        tidyOffsets(morph.uv2);
        tidyOffsets(morph.colors);
        mesh.morphs.push_back(std::move(morph));
    }

    Mesh mesh;

private:
    std::optional<Accessor> find(const Attributes& attributes, const std::string& name) const {
        if (!attributes.contains(name))
            return std::nullopt;
        Accessor accessor(m_conversion.document, attributes.at(name), m_at);
        if (accessor.count() != m_count)
            throw Fault{tr("its %1 has %2 values for %3 vertices").arg(name.c_str()).arg(accessor.count()).arg(m_count),
                        m_at};
        return accessor;
    }

    /// Empty if there is no such attribute.
    template <class T>
    std::vector<T> read(const Attributes& attributes, const std::string& name) const {
        const auto accessor = find(attributes, name);
        return accessor ? accessor->values<T>() : std::vector<T>();
    }

    /// glTF's v runs down, and Limn's up. `top` is 1, or 0 for offsets.
    std::vector<glm::vec2> readUv(const Attributes& attributes, const std::string& name, float top) const {
        std::vector<glm::vec2> uvs = read<glm::vec2>(attributes, name);
        for (glm::vec2& uv : uvs)
            uv.y = top - uv.y;
        return uvs;
    }

    void addInfluences(size_t vertex, const glm::vec4& indices, const glm::vec4& weights, size_t joints) {
        for (int slot = 0; slot < 4; ++slot) {
            if (indices[slot] >= 0 && indices[slot] < float(joints))
                addInfluence(mesh, vertex, quint16(indices[slot]), weights[slot]);
            else if (weights[slot] > 0)
                throw Fault{tr("a vertex follows joint %1, but its skin has only %2").arg(indices[slot]).arg(joints),
                            m_at};
        }
    }

    Conversion& m_conversion;
    const Attributes& m_own;
    const QString& m_at;
    size_t m_count;
};

} // namespace

Mesh readVertices(Conversion& conversion, const tinygltf::Primitive& primitive, size_t joints, const QString& at) {
    VertexReader reader(conversion, primitive, at);
    reader.readAttributes();
    if (joints > 0)
        reader.readInfluences(joints);
    for (const Attributes& target : primitive.targets)
        reader.readMorph(target);
    return std::move(reader.mesh);
}

} // namespace limn::gltf
