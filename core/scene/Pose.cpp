#include "core/scene/Pose.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/vec1.hpp>
#include <glm/gtx/spline.hpp>

#include <algorithm>
#include <optional>

namespace limn {
namespace {

glm::quat asRotation(const float* xyzw) {
    return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

/// A cubic Hermite spline between two keys, `span` seconds apart.
std::vector<float> onSpline(std::span<const float> from, std::span<const float> to, float span, float fraction) {
    const size_t width = from.size() / 3;
    std::vector<float> values(width);
    for (size_t i = 0; i < width; ++i)
        values[i] = glm::hermite(glm::vec1(from[width + i]), glm::vec1(from[2 * width + i] * span),
                                 glm::vec1(to[width + i]), glm::vec1(to[i] * span), fraction)
                        .x;
    return values;
}

/// Plays the tracks of one node. What they do not animate stays as it rests.
void animate(std::span<const Track> tracks, float seconds, ModelPose& pose) {
    glm::mat4& local = pose.nodes[tracks[0].node];
    std::optional<NodePlacement> parts;
    for (const Track& track : tracks) {
        const std::vector<float> values = sampleTrack(track, seconds);
        if (track.property == Track::Property::MorphWeights) {
            pose.morphWeights[track.node] = values;
            continue;
        }
        if (!parts)
            parts = splitMatrix(local);
        if (track.property == Track::Property::Rotation)
            parts->rotation = asRotation(values.data());
        else
            (track.property == Track::Property::Position ? parts->position : parts->scale) =
                glm::vec3(values[0], values[1], values[2]);
    }
    if (parts)
        local = parts->matrix();
}

std::span<const NodeMove> movesOf(std::span<const NodeMove> moves, int first, int end) {
    return {std::ranges::lower_bound(moves, first, {}, &NodeMove::node),
            std::ranges::lower_bound(moves, end, {}, &NodeMove::node)};
}

/// In its object's space. `root` is the scene's node for the model's first.
ModelPose poseModel(const SceneSeed& seed, const ClipTiming& timing, double seconds, int root,
                    std::span<const NodeMove> moves) {
    const Model& model = *seed.model;
    ModelPose pose = playClip(seed, timing, seconds);
    for (const NodeMove& move : movesOf(moves, root + 1, root + int(model.nodes.size())))
        pose.nodes[move.node - root] *= glm::mat4(move.matrix);
    for (size_t node = 1; node < model.nodes.size(); ++node)
        pose.nodes[node] = pose.nodes[model.nodes[node].parent] * pose.nodes[node];
    return pose;
}

glm::mat4 jointMatrix(const Joint& joint, int node, const ModelPose& pose) {
    return pose.nodes[joint.node < 0 ? node : joint.node] * joint.fromMesh;
}

/// Takes what the node draws into its object's space. Joints place a skin, but where they mirror it, this matrix
/// takes the mirroring over from them, since it alone decides which side of a triangle is its front.
glm::mat4 meshToObject(const Model& model, int node, const ModelPose& pose) {
    const Mesh& mesh = *model.meshes[model.nodes[node].mesh];
    // An instance that has shrunk to nothing takes its skin with it.
    if (mesh.joints.empty() || (model.nodes[node].isInstance() && glm::mat3(pose.nodes[node]) == glm::mat3(0)))
        return pose.nodes[node];
    int majority = 0;
    for (const Joint& joint : mesh.joints)
        if (!joint.bounds.empty())
            majority += isMirrored(jointMatrix(joint, node, pose)) ? 1 : -1;
    return glm::scale(glm::mat4(1), {majority > 0 ? -1 : 1, 1, 1});
}

std::span<const float> morphWeightsOf(const Model& model, int node, const ModelPose& pose) {
    const int owner = model.nodes[node].isInstance() ? model.nodes[node].parent : node;
    const auto animated = pose.morphWeights.find(owner);
    return animated == pose.morphWeights.end() ? model.nodes[owner].morphWeights : animated->second;
}

/// Appends the node's weights and joints, and returns bounds that hold the deformed mesh.
Bounds deform(const Model& model, int node, const ModelPose& pose, const glm::mat4& toObject,
              std::vector<glm::vec4>& texels) {
    const Mesh& mesh = *model.meshes[model.nodes[node].mesh];
    const std::span<const float> weights = morphWeightsOf(model, node, pose);
    float reach = 0;
    for (size_t morph = 0; morph < mesh.morphs.size(); ++morph) {
        texels.emplace_back(morph < weights.size() ? weights[morph] : mesh.morphs[morph].restWeight);
        reach += std::abs(texels.back().x) * mesh.morphs[morph].reach;
    }
    const auto grown = [&](const Bounds& rest) {
        return rest.empty() ? rest : Bounds{rest.low - reach, rest.high + reach};
    };
    Bounds bounds;
    for (const Joint& joint : mesh.joints) {
        const glm::mat4 matrix = toObject * jointMatrix(joint, node, pose); // a mirror is its own inverse
        for (int row = 0; row < 3; ++row)
            texels.push_back(glm::transpose(matrix)[row]);
        bounds.add(grown(joint.bounds).transformed(matrix));
    }
    if (mesh.joints.empty())
        for (const Section& section : mesh.sections)
            bounds.add(grown(section.bounds));
    return bounds;
}

void place(int node, const glm::dmat4& toWorld, Pose& pose) {
    pose.meshOrigins[node] = toWorld[3];
    pose.meshToWorld[node] = toWorld;
}

/// `root` is the scene's node for the model's first.
void addModel(const Model& model, const ModelPose& posed, const glm::dmat4& world, int root, Pose& pose) {
    for (int node = 0; node < int(model.nodes.size()); ++node) {
        if (model.nodes[node].mesh < 0) {
            place(root + node, world * glm::dmat4(posed.nodes[node]), pose);
            continue;
        }
        const Mesh& mesh = *model.meshes[model.nodes[node].mesh];
        const glm::mat4 toObject = meshToObject(model, node, posed);
        place(root + node, world * glm::dmat4(toObject), pose);
        const glm::mat4& matrix = pose.meshToWorld[root + node];
        pose.deformationStart[root + node] = int(pose.deformation.size());
        const Bounds deformed = mesh.deforms() ? deform(model, node, posed, toObject, pose.deformation) : Bounds();
        for (const Section& section : mesh.sections)
            pose.partBounds.push_back((mesh.deforms() ? deformed : section.bounds).transformed(matrix));
    }
}

} // namespace

std::vector<float> sampleTrack(const Track& track, float seconds) {
    const size_t width = track.values.size() / track.seconds.size();
    const size_t after = std::ranges::upper_bound(track.seconds, seconds) - track.seconds.begin();
    const size_t from = std::max<size_t>(after, 1) - 1;
    const size_t to = std::min(after, track.seconds.size() - 1);
    const float span = track.seconds[to] - track.seconds[from];
    const bool holds = span <= 0 || track.interpolation == Track::Interpolation::Step;
    const float fraction = holds ? 0 : (seconds - track.seconds[from]) / span;
    const float* a = &track.values[from * width];
    const float* b = &track.values[to * width];
    if (track.interpolation == Track::Interpolation::Spline)
        return onSpline({a, width}, {b, width}, span, fraction);
    if (track.property == Track::Property::Rotation) {
        const glm::quat turn = glm::slerp(asRotation(a), asRotation(b), fraction);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    std::vector<float> values(width);
    for (size_t i = 0; i < width; ++i)
        values[i] = glm::mix(a[i], b[i], fraction);
    return values;
}

double timeInClip(const Clip& clip, const ClipTiming& timing, double seconds) {
    const double own = timing.offset + timing.speed * seconds;
    return timing.loops && clip.seconds > 0 ? glm::mod(own, clip.seconds)
                                            : std::clamp(own, 0.0, std::max(clip.seconds, 0.0));
}

ModelPose playClip(const SceneSeed& seed, const ClipTiming& timing, double seconds) {
    ModelPose pose;
    for (const ModelNode& node : seed.model->nodes)
        pose.nodes.push_back(node.transform);
    if (seed.clip < 0)
        return pose;
    const Clip& clip = seed.model->clips[seed.clip];
    for (auto first = clip.tracks.begin(); first != clip.tracks.end();) {
        const auto end = std::find_if(first, clip.tracks.end(), [&](const Track& t) { return t.node != first->node; });
        animate({first, end}, float(timeInClip(clip, timing, seconds)), pose);
        first = end;
    }
    return pose;
}

Pose poseScene(const Scene& scene, const std::vector<glm::dmat4>& placements, double seconds,
               const std::vector<ClipTiming>& timings, std::span<const NodeMove> moves) {
    Pose pose;
    pose.meshToWorld.resize(scene.nodes.size());
    pose.meshOrigins.resize(scene.nodes.size());
    pose.deformationStart.resize(scene.nodes.size());
    for (size_t object = 0; object < scene.seeds.size(); ++object) {
        const SceneSeed& seed = scene.seeds[object];
        glm::dmat4 world = seed.parent < 0 ? placements[object] : pose.objectToWorld[seed.parent] * placements[object];
        const int root = scene.objectNodes[object];
        for (const NodeMove& move : movesOf(moves, root, root + 1))
            world *= move.matrix;
        pose.objectToWorld.push_back(world);
        place(root, world, pose);
        if (seed.model)
            addModel(*seed.model, poseModel(seed, timings[object], seconds, root, moves), world, root, pose);
    }
    return pose;
}

glm::vec3 posedVertex(const Mesh& mesh, size_t vertex, const Pose& pose, int node) {
    glm::vec3 morphed = mesh.positions[vertex];
    size_t texel = pose.deformationStart[node];
    for (const Morph& morph : mesh.morphs)
        if (const float weight = pose.deformation[texel++].x; weight != 0 && !morph.positions.empty())
            morphed += weight * morph.positions[vertex];
    if (mesh.joints.empty())
        return morphed;
    glm::vec3 skinned(0);
    for (int joint = 0; joint < 4; ++joint) {
        const size_t rows = texel + size_t(3) * mesh.jointIndices[vertex][joint];
        for (int row = 0; row < 3; ++row)
            skinned[row] += mesh.jointWeights[vertex][joint] * glm::dot(pose.deformation[rows + row], {morphed, 1});
    }
    return skinned;
}

} // namespace limn
