#include "core/formats/assimp/Conversion.h"

namespace limn {
namespace {

using Property = Track::Property;

void appendValues(std::vector<float>& values, const aiVectorKey& key) {
    values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
}

void appendValues(std::vector<float>& values, const aiQuatKey& key) {
    values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
}

class ClipReader {
public:
    ClipReader(const Conversion& conversion, const aiAnimation& source)
        : m_conversion(conversion), m_source(source),
          m_ticksPerSecond(source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25) {}

    Clip read(const QString& name) {
        m_clip = {name, std::isfinite(m_source.mDuration) ? std::max(m_source.mDuration, 0.0) / m_ticksPerSecond : 0};
        for (const aiNodeAnim* channel : std::span(m_source.mChannels, m_source.mNumChannels))
            addNodeTracks(*channel);
        for (const aiMeshMorphAnim* channel : std::span(m_source.mMorphMeshChannels, m_source.mNumMorphMeshChannels))
            addMorphTrack(*channel);
        std::erase_if(m_clip.tracks, [](const Track& track) {
            const auto isFinite = [](float number) { return std::isfinite(number); };
            return track.node < 0 || track.values.empty() || !std::ranges::all_of(track.values, isFinite) ||
                   !std::ranges::all_of(track.seconds, isFinite);
        });
        std::ranges::stable_sort(m_clip.tracks, {}, &Track::node);
        return m_clip;
    }

private:
    template <class Key>
    Track trackOf(int node, Property property, std::span<Key> keys) const {
        Track track{node, property};
        for (const Key& key : keys) {
            track.seconds.push_back(float(key.mTime / m_ticksPerSecond));
            appendValues(track.values, key);
        }
        return track;
    }

    void addNodeTracks(const aiNodeAnim& channel) {
        const int node = m_conversion.nodeByName.value(textOf(channel.mNodeName), -1);
        Track position = trackOf(node, Property::Position, std::span(channel.mPositionKeys, channel.mNumPositionKeys));
        Track rotation = trackOf(node, Property::Rotation, std::span(channel.mRotationKeys, channel.mNumRotationKeys));
        Track scale = trackOf(node, Property::Scale, std::span(channel.mScalingKeys, channel.mNumScalingKeys));
        m_clip.tracks.insert(m_clip.tracks.end(), {position, rotation, scale});
    }

    void addMorphTrack(const aiMeshMorphAnim& channel) {
        Track track{m_conversion.nodeByName.value(textOf(channel.mName), -1), Property::MorphWeights};
        const Model& model = m_conversion.import.model;
        if (track.node < 0 || model.nodes[track.node].mesh < 0)
            return;
        std::vector<float> weights(model.meshes[model.nodes[track.node].mesh]->morphs.size());
        for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i)
                if (key.mValues[i] < weights.size())
                    weights[key.mValues[i]] = float(key.mWeights[i]);
            track.seconds.push_back(float(key.mTime / m_ticksPerSecond));
            track.values.insert(track.values.end(), weights.begin(), weights.end());
        }
        m_clip.tracks.push_back(std::move(track));
    }

    const Conversion& m_conversion;
    const aiAnimation& m_source;
    double m_ticksPerSecond;
    Clip m_clip;
};

} // namespace

void convertClips(const Conversion& conversion) {
    UniqueNames names;
    for (unsigned index = 0; index < conversion.scene.mNumAnimations; ++index) {
        const aiAnimation& source = *conversion.scene.mAnimations[index];
        const QString name = names.take(source.mName.length > 0 ? textOf(source.mName) : "Clip");
        conversion.import.model.clips.push_back(ClipReader(conversion, source).read(name));
    }
}

} // namespace limn
