#pragma once

#include <QStringList>

#include <compare>

// Each feature switches a part of shaders/engine on, by a macro. They are grouped by what they are about.

namespace limn {

constexpr int featuresInAGroup = 8;

/// A pass over the screen, and which parts of it.
enum class ScreenFeature : quint8 {
    Screen = 0 * featuresInAGroup,
    Tiles,       ///< The screen is drawn as some of its tiles...
    FieldTiles,  ///< ...chosen by the distance field,
    SceneEdges,  ///< or by where the samples of the scene differ,
    TargetEdges, ///< or those of the targets.
};

/// What a mesh's vertices hold.
enum class MeshFeature : quint8 {
    Skinned = 1 * featuresInAGroup,
    Morphed,
    Colors,
    Tangents,
    MadeTangents, ///< They are not the model's own.
    Clipped,      ///< What lies behind the plane of a reflection is cut off.
};

/// What a fragment writes.
enum class OutputFeature : quint8 {
    Ids = 2 * featuresInAGroup,
    Normals,
    Opaque,
    Stipple, ///< The color's alpha is drawn as a pattern of holes, into a shadow map.
};

/// How the buffers that it reads and writes hold their samples; see `SampleLayout`.
enum class SamplingFeature : quint8 {
    Multisample = 3 * featuresInAGroup,
    ReadsGrid,
    WritesGrid,
    EachSample,
    Refined, ///< The frame is one of many.
};

enum class LightFeature : quint8 {
    Shadows = 4 * featuresInAGroup,
    TransparentShadows, ///< The sun's map has patterns of holes.
    Lamps,
    LampShadows,
    Occlusion,
    Panorama,
    Cascades, ///< The sun's map has several views.
    AmbientShadows,
};

/// What it can read of the targets and the picture.
enum class ReadingFeature : quint8 {
    Separate = 5 * featuresInAGroup,
    Others, ///< Not everything is a target.
    TransparentTargets,
    Coarse,
    SceneBlur,
};

/// How the picture becomes the image.
enum class PresentFeature : quint8 {
    ToneMapping = 6 * featuresInAGroup,
    NeutralTones, ///< With neither of these two, ToneMapping means the soft curve.
    AgxTones,
    KeepAlpha,
    Dither,
};

/// For core/probe.
enum class ProbeFeature : quint8 {
    Shape = 7 * featuresInAGroup, ///< No layer's fragment function runs.
    Notes,                        ///< It gives one of the notes that the fragment took, in place of its color.
    Marks,                        ///< It gives a picture of a note, or marks what is not finite.
};

template <class Group, class... Groups>
concept OneOf = (std::same_as<Group, Groups> || ...);
template <class Group>
concept FeatureGroup = OneOf<Group, ScreenFeature, MeshFeature, OutputFeature, SamplingFeature, LightFeature,
                             ReadingFeature, PresentFeature, ProbeFeature>;

/// A set of features, of any groups.
class Features {
public:
    Features() = default;
    template <FeatureGroup Group>
    Features(Group one) : m_bits(quint64(1) << int(one)) {}

    /// The whole group that has this one.
    static Features groupOf(Features one);

    bool testFlag(Features any) const { return (m_bits & any.m_bits) != 0; }
    Features& setFlag(Features these, bool on = true) {
        m_bits = on ? m_bits | these.m_bits : m_bits & ~these.m_bits;
        return *this;
    }
    Features& operator|=(Features others) { return setFlag(others); }
    Features only(Features kept) const { return fromBits(m_bits & kept.m_bits); }
    auto operator<=>(const Features&) const = default;

    QStringList macros() const;

private:
    static Features fromBits(quint64 bits) {
        Features made;
        made.m_bits = bits;
        return made;
    }

    quint64 m_bits = 0;
};

} // namespace limn
