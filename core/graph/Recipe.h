#pragma once

#include "core/effect/Effect.h"
#include "core/effect/Specialisation.h"

namespace limn {

/// Each switches a part of shaders/engine on; see `macroOf`.
enum class Feature {
    Screen,
    Tiles,       ///< The screen is drawn as some of its tiles...
    FieldTiles,  ///< ...chosen by the distance field,
    SceneEdges,  ///< or by where the samples of the scene differ,
    TargetEdges, ///< or those of the targets.
    Skinned,
    Morphed,
    Colors,
    Tangents,
    Ids,
    Normals,
    Shadows,
    Panorama,
    Multisample,
    Samples8, ///< With neither of these two, Multisample means 4.
    Samples16,
    EachSample,
    Separate,
    Opaque,
    Others, ///< Not everything is a target.
    GlassTargets,
    Coarse,
    ToneMapping,
    KeepAlpha,
    SceneBlur,
    MadeTangents, ///< They are not the model's own.
    Lamps,
    LampShadows,
    Stipple,      ///< The colour's alpha is drawn as a pattern of holes, into a shadow map.
    GlassShadows, ///< The sun's map has such patterns.
    Occlusion,
    NeutralTones, ///< With neither of these two, ToneMapping means the soft curve.
    AgxTones,
    ProbeShape,   ///< No layer's fragment function runs. This and the next two are for core/probe.
    ProbeNotes,   ///< It gives one of the notes that the fragment took, in place of its colour.
    ProbeMarks,   ///< It gives a picture of a note, or marks what is not finite.
    Hosted,       ///< A game's engine runs it. The rest are only for such programs.
    TopDown,      ///< The game's picture starts with its top row.
    NoColor,      ///< The canvas has only depth.
    SlopingPixel, ///< `f.pixel` differs between a pixel's samples, so that it has derivatives.
};

/// Like QFlags, which holds only 32.
class Features {
public:
    Features() = default;
    Features(Feature one) : m_bits(quint64(1) << int(one)) {}

    quint64 bits() const { return m_bits; }
    bool testFlag(Feature one) const { return (m_bits & Features(one).m_bits) != 0; }
    Features& setFlag(Feature one, bool on = true) {
        m_bits = on ? m_bits | Features(one).m_bits : m_bits & ~Features(one).m_bits;
        return *this;
    }
    Features& operator|=(Features others) {
        m_bits |= others.m_bits;
        return *this;
    }
    auto operator<=>(const Features&) const = default;

private:
    quint64 m_bits = 0;
};

const char* macroOf(Feature feature);

/// For a program that reads buffers with this many samples.
inline Features samplingFeatures(int samples) {
    return Features()
        .setFlag(Feature::Multisample, samples > 1)
        .setFlag(Feature::Samples8, samples == 8)
        .setFlag(Feature::Samples16, samples == 16);
}

/// One pass of one file inside a program.
struct Layer {
    enum class Role : quint8 {
        Shape, ///< Only its vertex function and its discards count.
        Base,  ///< The same, and it gives `surfaceColor` to the layers after it.
        Paint, ///< Gives the colour.
        Over,  ///< These three are blended onto the colour so far.
        Add,
        Multiply,
        Tint, ///< Mixed into what a transparent surface itself gives, whose alpha stays.
        Fade, ///< The same for a surface that only adds light.
    };

    std::shared_ptr<const Effect> effect;
    int passIndex = 0;
    Role role = Role::Paint;
    Specialisation values;
    quint64 variant = 0; ///< Of a whole program.

    const Pass& pass() const { return effect->passes[passIndex]; }
    auto operator<=>(const Layer&) const = default;
};

/// What a pass needs while only its shape counts.
inline Needs shapeNeeds(const Pass& pass) {
    return pass.needs.testFlag(Need::Discard) ? pass.needs & ~Needs(Need::SceneBlur) : pass.vertexNeeds;
}

/// All that decides a program's source. A material's layers come before an effect's, so that the effect follows
/// what the material moves and cuts.
struct Recipe {
    std::vector<Layer> layers;
    Features features;
    QString engineFile; ///< A fragment shader of shaders/engine, in place of layers.

    /// Those of the light are added only if a layer reads it.
    void addFeatures(Features offered);
    Needs needs() const;
    bool movesVertices() const;
    bool isProbe() const;
    /// Whether the layer's function is drawn here in its own right, and not only lends its shape to another's.
    bool shows(size_t layer) const;
    /// Null unless its first layer brings one. Under further layers, it gives only the shape.
    const WholeProgram* wholeProgram() const { return layers.empty() ? nullptr : layers.front().pass().program.get(); }
    bool operator<(const Recipe& other) const;
};

} // namespace limn
