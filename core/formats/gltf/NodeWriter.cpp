#include "core/formats/gltf/NodeWriter.h"

#include "core/formats/gltf/Tracks.h"
#include "core/scene/Pose.h"

#include <QSet>

namespace limn::gltf {
namespace {

using Use = Glb::Use;

/// glTF animates only a node that is given in parts, and takes no flat matrix.
void place(tinygltf::Node& node, const glm::mat4& matrix, bool animated) {
    if (animated || glm::determinant(matrix) == 0) {
        const NodePlacement parts = splitMatrix(matrix);
        node.translation = {parts.position.x, parts.position.y, parts.position.z};
        node.rotation = {parts.rotation.x, parts.rotation.y, parts.rotation.z, parts.rotation.w};
        node.scale = {parts.scale.x, parts.scale.y, parts.scale.z};
    } else if (matrix != glm::mat4(1)) {
        node.matrix.assign(&matrix[0].x, &matrix[0].x + 16);
    }
}

class NodeWriter {
public:
    NodeWriter(Glb& glb, const Model& model) : m_glb(glb), m_model(model), m_nodes(glb.gltf.nodes) {
        for (const Clip& clip : model.clips)
            for (const Track& track : clip.tracks)
                m_animated << track.node;
        m_first = needsRoot() ? 0 : 1;
        m_shift = int(m_nodes.size()) - m_first;
    }

    std::vector<int> addNodes(std::span<const int> meshes) {
        std::vector<int> topmost;
        const size_t firstSkin = m_glb.gltf.skins.size();
        for (int index = m_first; index < int(m_model.nodes.size()); ++index) {
            const ModelNode& source = m_model.nodes[index];
            tinygltf::Node node;
            node.name = index == 0 ? "Root" : source.name.toStdString();
            place(node, source.transform, m_animated.contains(index));
            if (source.mesh >= 0 && !source.hidden)
                show(node, index, meshes[source.mesh]);
            const int added = append(m_nodes, node);
            (source.parent < m_first ? topmost : m_nodes[source.parent + m_shift].children).push_back(added);
        }
        for (tinygltf::Skin& skin : std::span(m_glb.gltf.skins).subspan(firstSkin))
            separateJoints(skin);
        return topmost;
    }

    void addClip(const Clip& clip) {
        tinygltf::Animation animation;
        animation.name = clip.name.toStdString();
        for (const Track& track : clip.tracks) {
            const std::vector<int> targets = targetsOf(track);
            if (targets.empty())
                continue;
            tinygltf::AnimationSampler sampler;
            sampler.input = timesAccessor(track.seconds);
            sampler.output = m_glb.addAccessor(track.values, trackWidths.at(size_t(track.property)), Use::Other);
            sampler.interpolation = interpolations.at(size_t(track.interpolation));
            tinygltf::AnimationChannel channel;
            channel.sampler = append(animation.samplers, sampler);
            channel.target_path = trackPaths.at(size_t(track.property));
            for (const int node : targets) {
                channel.target_node = node + m_shift;
                animation.channels.push_back(channel);
            }
        }
        if (!animation.channels.empty())
            m_glb.gltf.animations.push_back(animation);
    }

private:
    bool needsRoot() const {
        const ModelNode& root = m_model.nodes[0];
        const auto usesRoot = [](const auto& mesh) { return std::ranges::count(mesh->joints, 0, &Joint::node) > 0; };
        return root.mesh >= 0 || root.transform != glm::mat4(1) || m_animated.contains(0) ||
               std::ranges::any_of(m_model.meshes, usesRoot) || hasSkinWithoutRoot();
    }

    /// glTF wants a node above all the joints of a skin.
    bool hasSkinWithoutRoot() const {
        for (int index = 0; index < int(m_model.nodes.size()); ++index) {
            if (m_model.nodes[index].mesh < 0)
                continue;
            QSet<int> tops;
            for (const Joint& joint : m_model.meshes[m_model.nodes[index].mesh]->joints) {
                int top = joint.node < 0 ? index : joint.node;
                while (m_model.nodes[top].parent > 0)
                    top = m_model.nodes[top].parent;
                tops << top;
            }
            if (tops.size() > 1)
                return true;
        }
        return false;
    }

    /// A skin may name a node only once, so a further use gets a child that stands in the same place.
    void separateJoints(tinygltf::Skin& skin) {
        QSet<int> seen;
        for (int& joint : skin.joints) {
            if (seen.contains(joint)) {
                tinygltf::Node again;
                again.name = m_nodes[joint].name + " again";
                const int child = append(m_nodes, again);
                m_nodes[std::exchange(joint, child)].children.push_back(child);
            }
            seen << joint;
        }
    }

    void show(tinygltf::Node& node, int index, int writtenMesh) {
        const ModelNode& source = m_model.nodes[index];
        const Mesh& mesh = *m_model.meshes[source.mesh];
        const std::vector<float>& weights = (source.isInstance() ? m_model.nodes[source.parent] : source).morphWeights;
        node.mesh = writtenMesh;
        for (size_t morph = 0; !weights.empty() && morph < mesh.morphs.size(); ++morph)
            node.weights.push_back(morph < weights.size() ? weights[morph] : mesh.morphs[morph].restWeight);
        if (mesh.joints.empty())
            return;
        tinygltf::Skin skin;
        std::vector<glm::mat4> matrices;
        for (const Joint& joint : mesh.joints) {
            skin.joints.push_back((joint.node < 0 ? index : joint.node) + m_shift);
            matrices.push_back(joint.fromMesh);
        }
        skin.inverseBindMatrices = m_glb.addAccessor(matrices, 16, Use::Other);
        node.skin = append(m_glb.gltf.skins, skin);
    }

    int timesAccessor(const std::vector<float>& seconds) {
        const auto [entry, isNew] = m_times.try_emplace(seconds);
        if (isNew)
            entry->second = m_glb.addAccessor(seconds, 1, Use::Times);
        return entry->second;
    }

    /// Morph weights go to the nodes that show a mesh. Instances are written as nodes, so each needs its parent's.
    std::vector<int> targetsOf(const Track& track) const {
        if (track.property != Track::Property::MorphWeights)
            return {track.node};
        std::vector<int> shown;
        int node = track.node;
        do {
            if (m_model.nodes[node].mesh >= 0 && !m_model.nodes[node].hidden)
                shown.push_back(node);
            ++node;
        } while (node < int(m_model.nodes.size()) && m_model.nodes[node].isInstance());
        return shown;
    }

    Glb& m_glb;
    const Model& m_model;
    std::vector<tinygltf::Node>& m_nodes;
    QSet<int> m_animated;
    std::map<std::vector<float>, int> m_times; ///< Tracks with the same times share an accessor.
    int m_first = 0;                           ///< 1 where the model's root adds nothing.
    int m_shift = 0;                           ///< From the model's index of a node to the GLB's.
};

} // namespace

std::vector<int> addNodes(Glb& glb, const Model& model, std::span<const int> meshes) {
    NodeWriter writer(glb, model);
    std::vector<int> topmost = writer.addNodes(meshes);
    for (const Clip& clip : model.clips)
        writer.addClip(clip);
    return topmost;
}

} // namespace limn::gltf
