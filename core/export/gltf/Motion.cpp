#include "core/export/gltf/Motion.h"

#include "core/frame/View.h"
#include "core/project/KeyOwners.h"
#include "core/stage/Animation.h"

namespace limn {
namespace {

using Property = Track::Property;

/// Every node in its parent's space at one moment, as the model numbers them.
ModelPose poseOf(const Stage& stage, const Rig& rig, const std::vector<Camera>& cameras, double seconds) {
    const Stage& now = stage.at(seconds);
    const Scene& scene = *stage.scene;
    std::vector<ModelPose> ofObjects(scene.seeds.size());
    for (size_t object = 0; object < scene.seeds.size(); ++object)
        if (scene.seeds[object].model)
            ofObjects[object] = playClip(scene.seeds[object], stage.clipTimings[object], seconds);
    ModelPose pose{{glm::mat4(1)}};
    for (const Rig::Node& node : rig.nodes) {
        const int object = scene.nodes[node.source].object;
        if (node.object || node.part) {
            pose.nodes.emplace_back(node.object ? now.placements[object] : now.nodeMoves[node.move].matrix);
            continue;
        }
        const int place = placeInModel(scene, node.source);
        pose.nodes.push_back(ofObjects[object].nodes[place]);
        if (ofObjects[object].morphWeights.contains(place))
            pose.morphWeights[1 + rig.last[node.source]] = ofObjects[object].morphWeights[place];
    }
    for (const Camera& keyed : cameras) {
        const Camera camera = cameraAt(keyed, seconds);
        const glm::dmat3 axes = cameraAxes(camera);
        pose.nodes.emplace_back(glm::dmat4x3(axes[0], axes[1], -axes[2], camera.position));
    }
    return pose;
}

/// The frames, and each key with the moment before it, so that a step stays one.
std::vector<float> timesOf(const ExportSource& source) {
    constexpr double mostFrames = 20'000;
    constexpr double moment = 1e-3;
    const double duration = std::max(source.project.timeline.duration, 0.0);
    const int frames = int(glm::clamp(std::ceil(duration * source.project.timeline.frameRate()), 1.0, mostFrames));
    std::set<float> times;
    for (int frame = 0; frame <= frames; ++frame)
        times.insert(float(duration * frame / frames));
    for (const double key : source.stage.animation ? source.stage.animation->times : std::set<double>())
        if (key > moment && key <= duration)
            times.insert({float(key - moment), std::nextafter(float(key), INFINITY)});
    return {times.begin(), times.end()};
}

/// Gathers the tracks of whatever differs from its first pose.
class Recorder {
public:
    explicit Recorder(const ModelPose& first) : m_first(first) {}

    void record(const ModelPose& pose) {
        for (int node = 0; node < int(pose.nodes.size()); ++node) {
            if (!m_values.contains({node, Property::Position})) {
                if (pose.nodes[node] == m_first.nodes[node])
                    continue;
                for (int frame = 0; frame < m_frames; ++frame)
                    add(node, m_first.nodes[node]);
            }
            add(node, pose.nodes[node]);
        }
        for (const auto& [node, weights] : pose.morphWeights)
            std::ranges::copy(weights, std::back_inserter(m_values[{node, Property::MorphWeights}]));
        ++m_frames;
    }

    Clip clip(const std::vector<float>& times) const {
        Clip made{"Timeline", times.back()};
        for (const auto& [key, values] : m_values)
            made.tracks.push_back({key.first, key.second, Track::Interpolation::Linear, times, values});
        return made;
    }

private:
    void add(int node, const glm::mat4& matrix) {
        const auto [position, rotation, scale] = splitMatrix(matrix);
        const auto append = [&](Property property, std::initializer_list<float> numbers) {
            std::ranges::copy(numbers, std::back_inserter(m_values[{node, property}]));
        };
        append(Property::Position, {position.x, position.y, position.z});
        append(Property::Rotation, {rotation.x, rotation.y, rotation.z, rotation.w});
        append(Property::Scale, {scale.x, scale.y, scale.z});
    }

    const ModelPose& m_first;
    std::map<std::pair<int, Property>, std::vector<float>> m_values;
    int m_frames = 0;
};

void addOwnClips(Model& model, const Scene& scene, const Rig& rig) {
    for (size_t object = 0; object < scene.seeds.size(); ++object) {
        const int root = scene.objectNodes[object];
        for (Clip clip : scene.seeds[object].model ? scene.seeds[object].model->clips : std::vector<Clip>()) {
            clip.name = scene.nodes[root].path + ": " + clip.name;
            for (Track& track : clip.tracks)
                track.node = 1 + (track.property == Property::MorphWeights ? rig.last : rig.posed)[root + track.node];
            model.clips.push_back(std::move(clip));
        }
    }
}

} // namespace

void addMotion(Model& model, const ExportSource& source, const Rig& rig, const std::vector<Camera>& cameras) {
    const Stage& stage = source.stage;
    const ModelPose first = poseOf(stage, rig, cameras, 0);
    for (size_t node = 0; node < model.nodes.size(); ++node)
        model.nodes[node].transform = first.nodes[node];
    for (const auto& [node, weights] : first.morphWeights)
        model.nodes[node].morphWeights = weights;
    const auto isKeyed = [](const Camera& camera) { return !camera.keys.isEmpty(); };
    if (stage.scene->isAnimated() || stage.animation || std::ranges::any_of(cameras, isKeyed)) {
        const std::vector<float> times = timesOf(source);
        Recorder recorder(first);
        for (const float seconds : times)
            recorder.record(poseOf(stage, rig, cameras, seconds));
        model.clips.push_back(recorder.clip(times));
    }
    addOwnClips(model, *stage.scene, rig);
}

} // namespace limn
