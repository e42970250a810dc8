#include "core/formats/gltf/Accessors.h"
#include "core/formats/gltf/Conversion.h"
#include "core/formats/gltf/Tracks.h"

namespace limn::gltf {
namespace {

using Property = Track::Property;

bool allFinite(const std::vector<float>& numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

/// Cuts off values that belong to no key. False if the track cannot be played.
bool fitValues(Track& track) {
    const size_t elements = track.seconds.size() * (track.interpolation == Track::Interpolation::Spline ? 3 : 1);
    if (elements == 0)
        return false;
    const size_t width = track.property == Property::MorphWeights ? std::max<size_t>(track.values.size() / elements, 1)
                                                                  : trackWidths.at(size_t(track.property));
    if (track.values.size() < elements * width)
        return false;
    track.values.resize(elements * width);
    return allFinite(track.values) && allFinite(track.seconds);
}

class ClipReader {
public:
    ClipReader(Conversion& conversion, int index, const QString& name)
        : m_conversion(conversion), m_source(conversion.document.gltf.animations[index]),
          m_at(pointerTo("animations", index)), m_clip{name} {}

    Clip read() {
        for (const tinygltf::AnimationChannel& channel : m_source.channels)
            add(channel);
        for (const tinygltf::AnimationChannel& channel : m_source.channels)
            holdRest(channel.target_node);
        for (auto& [target, track] : m_tracks)
            m_clip.tracks.push_back(std::move(track));
        return std::move(m_clip);
    }

private:
    void add(const tinygltf::AnimationChannel& channel) {
        const size_t property = std::ranges::find(trackPaths, channel.target_path) - trackPaths.begin();
        if (property == trackPaths.size() || channel.target_node < 0) // an extension's
            return;
        const tinygltf::AnimationSampler& sampler = itemOf(m_source.samplers, channel.sampler, "samplers", m_at);
        const size_t interpolation = std::ranges::find(interpolations, sampler.interpolation) - interpolations.begin();
        if (interpolation == interpolations.size())
            throw Fault{tr("'%1' is no interpolation of glTF").arg(sampler.interpolation.c_str()), m_at};
        Track track{itemOf(m_conversion.nodes, channel.target_node, "nodes", m_at), Property(property),
                    Track::Interpolation(interpolation),
                    Accessor(m_conversion.document, sampler.input, m_at).numbers(1),
                    Accessor(m_conversion.document, sampler.output, m_at).numbers(trackWidths.at(property))};
        if (!fitValues(track))
            return m_conversion.import.warn(
                tr("keys of clip '%1' are incomplete or not finite, and are left out").arg(m_clip.name));
        if (!std::ranges::is_sorted(track.seconds))
            m_conversion.import.warn(tr("keys of clip '%1' are out of order").arg(m_clip.name));
        m_clip.seconds = std::max<double>(m_clip.seconds, track.seconds.back());
        if (track.node >= 0)
            m_tracks[{track.node, track.property}] = std::move(track);
    }

    /// A matrix does not tell which axis is mirrored, nor how a flattened one is turned. Such a node's rest values
    /// stand in the clip as single keys.
    void holdRest(int source) {
        const tinygltf::Model& gltf = m_conversion.document.gltf;
        if (source < 0 || size_t(source) >= gltf.nodes.size() || m_conversion.nodes[source] < 0)
            return;
        const tinygltf::Node& rest = gltf.nodes[source];
        if (rest.scale.empty() || std::ranges::min(rest.scale) > 0)
            return;
        const auto hold = [&, node = m_conversion.nodes[source]](Property property, const std::vector<double>& values) {
            m_tracks.try_emplace({node, property}, Track{node, property, {}, {0}, {values.begin(), values.end()}});
        };
        hold(Property::Scale, rest.scale);
        hold(Property::Rotation, rest.rotation.empty() ? std::vector<double>{0, 0, 0, 1} : rest.rotation);
    }

    Conversion& m_conversion;
    const tinygltf::Animation& m_source;
    QString m_at;
    Clip m_clip;
    std::map<std::pair<int, Property>, Track> m_tracks;
};

} // namespace

void convertClips(Conversion& conversion) {
    const std::vector<tinygltf::Animation>& animations = conversion.document.gltf.animations;
    UniqueNames names;
    for (int index = 0; index < int(animations.size()); ++index) {
        const QString name = names.take(animations[index].name.empty() ? "Clip" : animations[index].name.c_str());
        conversion.import.model.clips.push_back(ClipReader(conversion, index, name).read());
    }
}

} // namespace limn::gltf
