#include "core/scene/Pose.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtx/euler_angles.hpp>

#include <algorithm>
#include <map>

namespace limn {
namespace {

glm::quat asRotation(const float* xyzw) {
    return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

std::vector<float> sample(const Track& track, float seconds) {
    const size_t width = track.values.size() / track.seconds.size();
    const size_t after = std::ranges::upper_bound(track.seconds, seconds) - track.seconds.begin();
    const size_t from = std::max<size_t>(after, 1) - 1;
    const size_t to = std::min(after, track.seconds.size() - 1);
    const float span = track.seconds[to] - track.seconds[from];
    const float share = span > 0 && !track.stepped ? (seconds - track.seconds[from]) / span : 0;
    const float* a = &track.values[from * width];
    const float* b = &track.values[to * width];
    if (track.property == Track::Property::Rotation) {
        const glm::quat turn = glm::slerp(asRotation(a), asRotation(b), share);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    std::vector<float> values(width);
    for (size_t i = 0; i < width; ++i)
        values[i] = glm::mix(a[i], b[i], share);
    return values;
}

glm::dvec3 scaleOf(const glm::dmat3& axes) {
    return {glm::length(axes[0]) * (glm::determinant(axes) < 0 ? -1 : 1), glm::length(axes[1]), glm::length(axes[2])};
}

glm::dmat3 withoutScale(glm::dmat3 axes, const glm::dvec3& scale) {
    for (int i = 0; i < 3; ++i)
        axes[i] = scale[i] != 0 ? axes[i] / scale[i] : glm::dmat3(1)[i];
    return axes;
}

/// One model in its object's space.
struct ModelPose {
    std::vector<glm::mat4> nodes;
    std::map<int, std::vector<float>> morphWeights;
};

/// Plays the tracks of one node. What they do not animate stays as it rests.
void animate(std::span<const Track> tracks, float seconds, ModelPose& pose) {
    glm::mat4& local = pose.nodes[tracks[0].node];
    glm::vec3 position = local[3];
    glm::vec3 scale = scaleOf(glm::dmat3(local));
    glm::mat3 rotation = withoutScale(glm::dmat3(local), scale);
    for (const Track& track : tracks) {
        const std::vector<float> values = sample(track, seconds);
        if (track.property == Track::Property::MorphWeights)
            pose.morphWeights[track.node] = values;
        else if (track.property == Track::Property::Rotation)
            rotation = glm::mat3_cast(asRotation(values.data()));
        else
            (track.property == Track::Property::Position ? position : scale) = {values[0], values[1], values[2]};
    }
    local = glm::scale(glm::mat4(rotation), scale);
    local[3] = glm::vec4(position, 1);
}

ModelPose poseModel(const Model& model, int clipIndex, double seconds) {
    ModelPose pose;
    for (const ModelNode& node : model.nodes)
        pose.nodes.push_back(node.transform);
    if (clipIndex >= 0) {
        const Clip& clip = model.clips[clipIndex];
        const double looped = clip.seconds > 0 ? glm::mod(seconds, clip.seconds) : 0;
        for (auto first = clip.tracks.begin(); first != clip.tracks.end();) {
            const auto end =
                std::find_if(first, clip.tracks.end(), [&](const Track& t) { return t.node != first->node; });
            animate({first, end}, float(looped), pose);
            first = end;
        }
    }
    for (size_t node = 1; node < model.nodes.size(); ++node)
        pose.nodes[node] = pose.nodes[model.nodes[node].parent] * pose.nodes[node];
    return pose;
}

/// Appends the node's weights and joints, and returns bounds that hold the deformed mesh.
Bounds deform(const Mesh& mesh, int node, ModelPose& pose, std::vector<glm::vec4>& texels) {
    const std::vector<float>& animated = pose.morphWeights[node];
    float reach = 0;
    for (size_t morph = 0; morph < mesh.morphs.size(); ++morph) {
        texels.emplace_back(morph < animated.size() ? animated[morph] : mesh.morphs[morph].restWeight);
        reach += std::abs(texels.back().x) * mesh.morphs[morph].reach;
    }
    const auto grown = [&](const Bounds& rest) {
        return rest.empty() ? rest : Bounds{rest.low - reach, rest.high + reach};
    };
    Bounds bounds;
    for (const Joint& joint : mesh.joints) {
        const glm::mat4 matrix = pose.nodes[joint.node < 0 ? node : joint.node] * joint.fromMesh;
        for (int row = 0; row < 3; ++row)
            texels.push_back(glm::transpose(matrix)[row]);
        bounds.add(grown(joint.bounds).transformed(matrix));
    }
    if (mesh.joints.empty())
        for (const Section& section : mesh.sections)
            bounds.add(grown(section.bounds));
    return bounds;
}

} // namespace

Pose poseScene(const Scene& scene, const std::vector<glm::mat4>& placements, double seconds) {
    Pose pose;
    pose.meshToWorld.resize(scene.nodes.size());
    pose.deformationStart.resize(scene.nodes.size());
    for (size_t object = 0; object < scene.seeds.size(); ++object) {
        const SceneSeed& seed = scene.seeds[object];
        const glm::mat4 world =
            seed.parent < 0 ? placements[object] : pose.objectToWorld[seed.parent] * placements[object];
        const int root = scene.objectNodes[object];
        pose.objectToWorld.push_back(pose.meshToWorld[root] = world);
        if (!seed.model)
            continue;
        ModelPose posed = poseModel(*seed.model, seed.clip, seconds);
        for (int node = 0; node < int(posed.nodes.size()); ++node) {
            const int meshIndex = seed.model->nodes[node].mesh;
            const Mesh* mesh = meshIndex < 0 ? nullptr : seed.model->meshes[meshIndex].get();
            const glm::mat4& matrix = pose.meshToWorld[root + node] =
                mesh && !mesh->joints.empty() ? world : world * posed.nodes[node];
            if (!mesh)
                continue;
            pose.deformationStart[root + node] = int(pose.deformation.size());
            const Bounds deformed = mesh->deforms() ? deform(*mesh, node, posed, pose.deformation) : Bounds();
            for (const Section& section : mesh->sections)
                pose.partBounds.push_back((mesh->deforms() ? deformed : section.bounds).transformed(matrix));
        }
    }
    return pose;
}

glm::dmat4 placementMatrix(const glm::dvec3& position, const glm::dvec3& rotation, const glm::dvec3& scale) {
    const glm::dvec3 angles = glm::radians(rotation);
    return glm::scale(glm::translate(glm::dmat4(1), position) * glm::eulerAngleZYX(angles.z, angles.y, angles.x),
                      scale);
}

void splitPlacement(const glm::dmat4& matrix, glm::dvec3& position, glm::dvec3& rotation, glm::dvec3& scale) {
    scale = scaleOf(glm::dmat3(matrix));
    glm::extractEulerAngleZYX(glm::dmat4(withoutScale(glm::dmat3(matrix), scale)), rotation.z, rotation.y, rotation.x);
    // Rounded, so that files show 90 and not 89.99999999999999.
    const auto tidy = [](const glm::dvec3& value, double steps) { return glm::round(value * steps) / steps + 0.0; };
    position = tidy(matrix[3], 1e6);
    rotation = tidy(glm::degrees(rotation), 1e4);
    scale = tidy(scale, 1e6);
}

} // namespace limn
