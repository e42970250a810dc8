#pragma once

#include "core/scene/Scene.h"
#include "core/scene/Transform.h"

#include <map>

namespace limn {

/// Where everything stands at one moment.
struct Pose {
    std::vector<glm::dmat4> objectToWorld; ///< For each seed.
    /// For each node. A skin is posed in its object's space, or the mirror of that.
    std::vector<glm::mat4> meshToWorld;
    std::vector<glm::dvec3> meshOrigins; ///< Its last column again, exact far from the world's origin too.
    /// For each deforming node: a texel for each morph, with its weight in x, then three rows for each joint.
    std::vector<glm::vec4> deformation;
    std::vector<int> deformationStart; ///< For each node.
    std::vector<Bounds> partBounds;    ///< In the world.
};

/// How an object's clip follows the timeline.
struct ClipTiming {
    double speed = 1;
    double offset = 0; ///< In the clip's own seconds.
    bool loops = true; ///< Else it holds its first and last pose.
};

/// Moves a node in its own space, on top of its rest pose or clip.
struct NodeMove {
    int node = 0;
    glm::dmat4 matrix{1};
};

struct ModelPose {
    std::vector<glm::mat4> nodes;
    std::map<int, std::vector<float>> morphWeights; ///< Of the nodes whose clip has some.
};

/// The numbers of one key, at a time of the track's own.
std::vector<float> sampleTrack(const Track& track, float seconds);
/// Where the clip stands at a time of the timeline.
double timeInClip(const Clip& clip, const ClipTiming& timing, double seconds);

/// Gives each node in its parent's space. The seed has a model.
ModelPose playClip(const SceneSeed& seed, const ClipTiming& timing, double seconds);

/// `placements` takes each seed into its parent's space, and `timings` has one for each. `moves` are in the order of
/// their nodes.
Pose poseScene(const Scene& scene, const std::vector<glm::dmat4>& placements, double seconds,
               const std::vector<ClipTiming>& timings, std::span<const NodeMove> moves);

/// A vertex after the node's morphs and skin, in the space that its `meshToWorld` starts from.
glm::vec3 posedVertex(const Mesh& mesh, size_t vertex, const Pose& pose, int node);

} // namespace limn
