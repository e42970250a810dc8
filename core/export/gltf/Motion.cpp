#include "core/export/gltf/Motion.h"

#include "core/frame/View.h"
#include "core/project/CameraKeys.h"
#include "core/project/KeyedFields.h"
#include "core/scene/TrackFitting.h"

namespace limn {
namespace {

using Property = Track::Property;

/// The model's node that an object's track moves, or 0 if the rig leaves that out.
int targetOf(const Track& track, const Rig& rig, int root) {
    return 1 + (track.property == Property::MorphWeights ? rig.last : rig.posed)[root + track.node];
}

glm::dquat turnOf(const glm::dvec3& degrees) {
    return glm::quat_cast(placementMatrix(glm::dvec3(0), degrees, glm::dvec3(1)));
}

/// An entry of the project at any time.
template <class Entry>
class Played {
public:
    explicit Played(Entry entry) : m_entry(std::move(entry)) {
        Diagnostics reportedOnStaging;
        m_curves = fieldCurves(m_entry, reportedOnStaging);
    }

    /// It holds until the next call.
    const Entry& at(double seconds) {
        playFields(m_curves, seconds, m_entry);
        return m_entry;
    }

    /// Of the keys of these fields.
    std::vector<double> times(std::initializer_list<const char*> fields) const {
        std::vector<double> found;
        for (const char* field : fields)
            for (const Key& key : readKeys(m_entry.keys[field]).value_or(Keys()))
                found.push_back(key.time);
        return found;
    }

private:
    Entry m_entry;
    FieldCurves m_curves;
};

/// What an object and a part have in common.
template <class Entry>
PartEntry placementOf(const Entry& entry) {
    return {.position = entry.position, .rotation = entry.rotation, .scale = entry.scale, .keys = entry.keys};
}

/// Puts the model's nodes into their first pose, and gathers the clip of all that moves from there.
class TimelineWriter {
public:
    TimelineWriter(Model& model, const ExportSource& source)
        : clip{"Timeline", std::max(source.project.timeline.duration, 0.0)}, m_model(model) {}

    void addPlacement(int node, const PartEntry& entry) {
        Played played(entry);
        const PartEntry& first = played.at(0);
        m_model.nodes[node].transform = placementMatrix(first.position, first.rotation, first.scale);
        if (entry.keys.isEmpty())
            return;
        keep({fitted(node, Property::Position, played.times({"position"}),
                     [&](double seconds) { return trackValue(played.at(seconds).position); }),
              fitted(node, Property::Rotation, played.times({"rotation"}),
                     [&](double seconds) { return trackValue(turnOf(played.at(seconds).rotation)); }),
              fitted(node, Property::Scale, played.times({"scale"}),
                     [&](double seconds) { return trackValue(played.at(seconds).scale); })});
    }

    void addCamera(int node, const Camera& camera) {
        const CameraPlayer player(camera);
        const std::vector<double> times = Played(camera).times({"position", "target", "path"});
        const auto matrixAt = [&](double seconds) {
            const Camera now = player.at(seconds);
            const glm::dmat3 axes = cameraAxes(now);
            return glm::dmat4(glm::dmat4x3(axes[0], axes[1], -axes[2], now.position));
        };
        m_model.nodes[node].transform = matrixAt(0);
        keep({fitted(node, Property::Position, times,
                     [&](double seconds) { return trackValue(player.at(seconds).position); }),
              fitted(node, Property::Rotation, times,
                     [&](double seconds) { return trackValue(glm::quat_cast(matrixAt(seconds))); })});
    }

    /// `root` is the scene's node for the model's first.
    void addModel(const SceneSeed& seed, const ClipTiming& timing, const Rig& rig, int root) {
        const ModelPose first = playClip(seed, timing, 0);
        for (size_t node = 0; node < first.nodes.size(); ++node)
            if (const int posed = rig.posed[root + node]; posed >= 0)
                m_model.nodes[1 + posed].transform = first.nodes[node];
        for (const auto& [node, weights] : first.morphWeights)
            if (const int holder = rig.last[root + node]; holder >= 0)
                m_model.nodes[1 + holder].morphWeights = weights;
        if (seed.clip < 0)
            return;
        const Clip& own = seed.model->clips[seed.clip];
        std::map<int, std::vector<Track>> byNode;
        for (const Track& track : own.tracks)
            if (const int node = targetOf(track, rig, root); node > 0)
                byNode[node].push_back(retimed(node, track, own, timing));
        for (auto& [node, tracks] : byNode)
            keep(std::move(tracks));
    }

    Clip clip;

private:
    Track fitted(int node, Property property, std::vector<double> times, const TrackSource& source) const {
        return fitTrack(node, property, source, std::move(times), clip.seconds);
    }

    /// When the timeline reaches the track's keys, and the ends of its clip.
    std::vector<double> timesOf(const Track& track, const Clip& own, const ClipTiming& timing) const {
        constexpr double mostKeys = 100'000;
        if (timing.speed == 0 || track.seconds.size() == 1 || own.seconds <= 0)
            return {};
        const double start = timing.loops ? glm::mod(timing.offset, own.seconds) : timing.offset;
        const double rounds = timing.loops ? std::abs(timing.speed) * clip.seconds / own.seconds + 1 : 0;
        const int lastRound = int(std::min(rounds, mostKeys / double(track.seconds.size())));
        std::vector<double> times;
        for (int round = 0; round <= lastRound; ++round) {
            const double shift = std::copysign(round * own.seconds, timing.speed) - start;
            times.insert(times.end(), {shift / timing.speed, (shift + own.seconds) / timing.speed});
            for (const float key : track.seconds)
                times.push_back((shift + key) / timing.speed);
        }
        return times;
    }

    Track retimed(int node, const Track& track, const Clip& own, const ClipTiming& timing) const {
        return fitted(node, track.property, timesOf(track, own, timing), [&](double seconds) {
            const std::vector<float> value = sampleTrack(track, float(timeInClip(own, timing, seconds)));
            if (track.property == Property::Rotation)
                return trackValue(glm::normalize(glm::dquat(value[3], value[0], value[1], value[2])));
            return std::vector<double>(value.begin(), value.end());
        });
    }

    /// Takes those of one node's tracks that change. But a matrix does not tell which axis is mirrored, nor how a flat
    /// one is turned, so a node that starts so keeps the others too.
    void keep(std::vector<Track> tracks) {
        const auto changes = [](const Track& track) { return track.seconds.size() > 1; };
        const auto startsPlainly = [](const Track& track) {
            return track.property != Property::Scale || std::ranges::min(sampleTrack(track, 0)) > 0;
        };
        if (std::ranges::all_of(tracks, startsPlainly) || std::ranges::none_of(tracks, changes))
            std::erase_if(tracks, std::not_fn(changes));
        std::ranges::move(tracks, std::back_inserter(clip.tracks));
    }

    Model& m_model;
};

void addOwnClips(Model& model, const Scene& scene, const Rig& rig, size_t object) {
    const int root = scene.objectNodes[object];
    for (Clip clip : scene.seeds[object].model->clips) {
        clip.name = scene.nodes[root].path + ": " + clip.name;
        for (Track& track : clip.tracks)
            track.node = targetOf(track, rig, root);
        std::erase_if(clip.tracks, [](const Track& track) { return track.node == 0; });
        model.clips.push_back(std::move(clip));
    }
}

} // namespace

void addMotion(Model& model, const ExportSource& source, const Rig& rig, const std::vector<Camera>& cameras) {
    const Scene& scene = *source.stage.scene;
    TimelineWriter timeline(model, source);
    for (int index = 0; index < int(rig.nodes.size()); ++index)
        if (const Rig::Node& node = rig.nodes[index]; node.object || node.part)
            timeline.addPlacement(1 + index, node.object ? placementOf(*node.object) : placementOf(*node.part));
    for (size_t index = 0; index < cameras.size(); ++index)
        timeline.addCamera(int(1 + rig.nodes.size() + index), cameras[index]);
    for (size_t object = 0; object < scene.seeds.size(); ++object) {
        if (scene.seeds[object].model && rig.ofObject[object] >= 0) {
            timeline.addModel(scene.seeds[object], source.stage.clipTimings[object], rig, scene.objectNodes[object]);
            addOwnClips(model, scene, rig, object);
        }
    }
    model.clips.insert(model.clips.begin(), std::move(timeline.clip));
}

} // namespace limn
