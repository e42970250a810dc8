#include "core/formats/fbx/Conversion.h"
#include "core/scene/TrackFitting.h"

namespace limn::fbx {
namespace {

using Property = Track::Property;

class TakeReader {
public:
    TakeReader(const Conversion& conversion, const Take& take, const QString& name)
        : m_conversion(conversion), m_take(take),
          m_motion(conversion.nodes, take, conversion.metersPerUnit), m_clip{name, take.seconds} {}

    Clip read() {
        for (int index = 0; index < int(m_conversion.nodes.size()); ++index) {
            addPlacement(index);
            addVisibility(index);
            addMorphs(m_conversion.nodes[index]);
        }
        std::ranges::stable_sort(m_clip.tracks, {}, &Track::node);
        return std::move(m_clip);
    }

private:
    void add(int node, Property property, const std::vector<double>& times, const TrackSource& source) {
        Track track = fitTrack(node, property, source, times, m_take.seconds);
        if (std::ranges::all_of(track.values, [](float number) { return std::isfinite(number); }))
            m_clip.tracks.push_back(std::move(track));
        else
            m_conversion.import.warn(tr("keys of clip '%1' are not finite, and are left out").arg(m_clip.name));
    }

    template <class T>
    void add(int node, Property property, const Motion::Channel<T>& channel) {
        add(node, property, channel.times, [&](double seconds) { return trackValue(channel.at(seconds)); });
    }

    /// All three parts, since a matrix at rest does not tell which axis is mirrored, nor how a flat one is turned.
    void addPlacement(int index) {
        const Node& node = m_conversion.nodes[index];
        const auto position = m_motion.position(index);
        const auto rotation = m_motion.rotation(index);
        const auto scale = m_motion.scale(index);
        if (!position.isAnimated && !rotation.isAnimated && !scale.isAnimated)
            return;
        add(node.named, Property::Position, position);
        add(node.named, Property::Rotation, rotation);
        add(node.scaled, Property::Scale, scale);
        if (node.scaled != node.named)
            holdUnturned(node.scaled);
    }

    void holdUnturned(int instance) { m_clip.tracks.push_back({instance, Property::Rotation, {}, {0}, {0, 0, 0, 1}}); }

    void addVisibility(int index) {
        const Node& node = m_conversion.nodes[index];
        if (node.shown == node.scaled)
            return;
        auto visibility = m_motion.visibility(index);
        const auto scale = m_motion.scale(index);
        const bool hasScale = node.scaled != node.named;
        if (hasScale)
            visibility.times.insert(visibility.times.end(), scale.times.begin(), scale.times.end());
        add(node.shown, Property::Scale, visibility.times, [&](double seconds) {
            return trackValue((hasScale ? scale.at(seconds) : glm::dvec3(1)) * double(visibility.at(seconds)));
        });
        holdUnturned(node.shown);
    }

    void addMorphs(const Node& node) {
        if (m_conversion.import.model.nodes[node.shown].mesh < 0)
            return;
        const std::vector<BlendChannel> channels = blendChannelsOf(*geometryOf(*node.object));
        std::vector<Animated> percents;
        std::vector<double> times;
        for (const BlendChannel& channel : channels)
            percents.emplace_back(m_take.find(*channel.object, channel.property, glm::dvec3(channel.restPercent)))
                .addTimes(times);
        if (std::ranges::none_of(percents, &Animated::isAnimated))
            return;
        add(node.named, Property::MorphWeights, times, [&](double seconds) {
            std::vector<double> weights;
            for (size_t index = 0; index < channels.size(); ++index)
                channels[index].addWeights(percents[index].at(seconds).x, weights);
            return weights;
        });
    }

    const Conversion& m_conversion;
    const Take& m_take;
    Motion m_motion;
    Clip m_clip;
};

} // namespace

void convertTakes(const Conversion& conversion) {
    UniqueNames names;
    for (const Take& take : conversion.takes)
        conversion.import.model.clips.push_back(
            TakeReader(conversion, take, names.take(take.name.isEmpty() ? "Clip" : take.name)).read());
}

} // namespace limn::fbx
