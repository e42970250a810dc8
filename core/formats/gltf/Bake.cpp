#include "core/formats/gltf/Bake.h"

#include "core/base/Files.h"
#include "core/formats/gltf/BakedMaterials.h"
#include "core/scene/MeshVariants.h"

#include <glm/gtc/quaternion.hpp>

namespace limn::unity {
namespace {

/// Writes the meshes, and the nodes and clips that place them.
class Baker {
public:
    Baker(Glb& glb, const Model& model) : m_glb(glb), m_model(model) {}

    void run(EdgeKind edges) {
        for (const auto& mesh : m_model.meshes)
            addMesh(withDerivedAttributes(*mesh, {true, edges}));
        addNodes();
        for (const Clip& clip : m_model.clips)
            addClip(clip);
    }

private:
    QJsonObject attributesOf(const Mesh& mesh) {
        std::vector<std::vector<glm::vec2>> sets(mesh.edges.empty() ? 4 : 6);
        for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const auto flipped = [&](const std::vector<glm::vec2>& uv) {
                return uv.empty() ? glm::vec2(0) : glm::vec2(uv[vertex].x, 1 - uv[vertex].y);
            };
            const glm::vec3 normal = mesh.smoothNormals[vertex];
            const glm::vec4 edges = mesh.edges.empty() ? glm::vec4(0) : glm::vec4(mesh.edges[vertex]);
            const glm::vec2 values[] = {flipped(mesh.uv), flipped(mesh.uv2),  {normal.x, normal.y},
                                        {normal.z, 0},    {edges.x, edges.y}, {edges.z, edges.w}};
            for (size_t set = 0; set < sets.size(); ++set)
                sets[set].push_back(values[set]);
        }
        QJsonObject attributes{{"POSITION", m_glb.addAccessor(mesh.positions, 3, Glb::Component::Float, true)},
                               {"NORMAL", m_glb.addAccessor(mesh.normals, 3)}};
        for (size_t set = 0; set < sets.size(); ++set)
            attributes[QString("TEXCOORD_%1").arg(set)] = m_glb.addAccessor(sets[set], 2);
        if (!mesh.tangents.empty())
            attributes["TANGENT"] = m_glb.addAccessor(mesh.tangents, 4);
        if (!mesh.colors.empty())
            attributes["COLOR_0"] = m_glb.addAccessor(mesh.colors, 4);
        if (!mesh.joints.empty()) {
            attributes["JOINTS_0"] = m_glb.addAccessor(mesh.jointIndices, 4, Glb::Component::UnsignedShort);
            attributes["WEIGHTS_0"] = m_glb.addAccessor(mesh.jointWeights, 4);
        }
        return attributes;
    }

    void addMesh(const Mesh& mesh) {
        QJsonObject primitive{{"attributes", attributesOf(mesh)}};
        QJsonObject json;
        QJsonArray targets, weights, primitives;
        for (const Morph& morph : mesh.morphs) {
            targets << QJsonObject{{"POSITION", m_glb.addAccessor(morph.positions, 3, Glb::Component::Float, true)},
                                   {"NORMAL", m_glb.addAccessor(morph.normals, 3)}};
            weights << morph.restWeight;
            primitive["targets"] = targets;
            json["weights"] = weights;
        }
        for (const Section& section : mesh.sections) {
            primitive["indices"] =
                m_glb.addAccessor(std::span(mesh.triangles).subspan(section.triangles.first, section.triangles.count),
                                  1, Glb::Component::UnsignedInt);
            primitive["material"] = section.material;
            primitives << primitive;
        }
        json["primitives"] = primitives;
        m_glb.add("meshes", json);
    }

    int addSkin(const Mesh& mesh, int node) {
        QJsonArray joints;
        std::vector<glm::mat4> matrices;
        for (const Joint& joint : mesh.joints) {
            joints << (joint.node < 0 ? node : joint.node) - m_firstNode;
            matrices.push_back(joint.fromMesh);
        }
        return m_glb.add("skins", {{"joints", joints}, {"inverseBindMatrices", m_glb.addAccessor(matrices, 16)}});
    }

    /// glTF animates only a node that is given in parts.
    static void place(QJsonObject& node, const glm::mat4& matrix, bool animated) {
        if (!animated) {
            if (matrix != glm::mat4(1))
                node["matrix"] = arrayOf(&matrix[0].x, 16);
            return;
        }
        glm::mat3 axes(matrix);
        const glm::vec3 scale(glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1.0F : 1.0F), glm::length(axes[1]),
                              glm::length(axes[2]));
        for (int axis = 0; axis < 3; ++axis)
            axes[axis] = scale[axis] != 0 ? axes[axis] / scale[axis] : glm::mat3(1)[axis];
        const glm::quat turn = glm::normalize(glm::quat_cast(axes));
        node["translation"] = arrayOf(&matrix[3].x, 3);
        node["rotation"] = QJsonArray{turn.x, turn.y, turn.z, turn.w};
        node["scale"] = arrayOf(&scale.x, 3);
    }

    void addNodes() {
        const std::vector<ModelNode>& nodes = m_model.nodes;
        QSet<int> animated;
        for (const Clip& clip : m_model.clips)
            for (const Track& track : clip.tracks)
                animated << track.node;
        const bool rootIsJoint = std::ranges::any_of(
            m_model.meshes, [](const auto& mesh) { return std::ranges::count(mesh->joints, 0, &Joint::node) > 0; });
        m_firstNode =
            int(nodes[0].mesh < 0 && nodes[0].transform == glm::mat4(1) && !animated.contains(0) && !rootIsJoint);
        std::vector<QJsonArray> children(nodes.size());
        for (int index = 1; index < int(nodes.size()); ++index)
            children[nodes[index].parent] << index - m_firstNode;
        for (int index = m_firstNode; index < int(nodes.size()); ++index) {
            QJsonObject node{{"name", index == 0 ? QString("Root") : nodes[index].name}};
            place(node, nodes[index].transform, animated.contains(index));
            if (!children[index].isEmpty())
                node["children"] = children[index];
            if (const int mesh = nodes[index].mesh; mesh >= 0) {
                node["mesh"] = mesh;
                if (!m_model.meshes[mesh]->joints.empty())
                    node["skin"] = addSkin(*m_model.meshes[mesh], index);
            }
            m_glb.add("nodes", node);
        }
        m_glb.add("scenes", {{"nodes", m_firstNode == 0 ? QJsonArray{0} : children[0]}});
    }

    void addClip(const Clip& clip) {
        const char* const paths[] = {"translation", "rotation", "scale", "weights"};
        constexpr int widths[] = {3, 4, 3, 1};
        QJsonArray samplers, channels;
        for (const Track& track : clip.tracks) {
            channels << QJsonObject{
                {"sampler", samplers.size()},
                {"target", QJsonObject{{"node", track.node - m_firstNode}, {"path", paths[int(track.property)]}}}};
            samplers << QJsonObject{{"input", m_glb.addAccessor(track.seconds, 1, Glb::Component::Float, true)},
                                    {"output", m_glb.addAccessor(track.values, widths[int(track.property)])},
                                    {"interpolation", track.stepped ? "STEP" : "LINEAR"}};
        }
        if (!channels.isEmpty())
            m_glb.add("animations", {{"name", clip.name}, {"samplers", samplers}, {"channels", channels}});
    }

    Glb& m_glb;
    const Model& m_model;
    int m_firstNode = 0; ///< 1 where the model's root adds nothing.
};

} // namespace

bool bakeModel(const Model& model, EdgeKind edges, const QString& path, Diagnostics& diagnostics) {
    for (const QString& part : model.leftOut)
        diagnostics.warning(path, 0, tr("the baked model lacks the original's %1").arg(part));
    Glb glb;
    addMaterials(glb, model, path, diagnostics);
    Baker(glb, model).run(edges);
    const QByteArray bytes = glb.bytes();
    if (bytes.size() <= std::numeric_limits<quint32>::max())
        return writeFile(path, bytes, diagnostics);
    diagnostics.error(path, 0, tr("the baked model is larger than the 4 GB that a GLB can hold"));
    return false;
}

} // namespace limn::unity
