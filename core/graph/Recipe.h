#pragma once

#include "core/effect/Effect.h"
#include "core/effect/Specialisation.h"

namespace limn {

/// Each switches a part of shaders/engine on; see `macroOf`.
enum class Feature : quint32 {
    Screen = 1 << 0,
    Tiles = 1 << 1,       ///< The screen is drawn as some of its tiles...
    FieldTiles = 1 << 2,  ///< ...chosen by the distance field,
    SceneEdges = 1 << 3,  ///< or by where the samples of the scene differ,
    TargetEdges = 1 << 4, ///< or those of the targets.
    Skinned = 1 << 5,
    Morphed = 1 << 6,
    Colors = 1 << 7,
    Tangents = 1 << 8,
    Ids = 1 << 9,
    Normals = 1 << 10,
    Shadows = 1 << 11,
    Panorama = 1 << 12,
    Multisample = 1 << 13,
    Samples8 = 1 << 14, ///< With neither of these two, Multisample means 4.
    Samples16 = 1 << 15,
    EachSample = 1 << 16,
    Separate = 1 << 17,
    Opaque = 1 << 18,
    Others = 1 << 19, ///< Not everything is a target.
    GlassTargets = 1 << 20,
    Coarse = 1 << 21,
    ToneMapping = 1 << 22,
    KeepAlpha = 1 << 23,
    SceneBlur = 1 << 29,
    MadeTangents = 1 << 30, ///< They are not the model's own.
};
Q_DECLARE_FLAGS(Features, Feature)
Q_DECLARE_OPERATORS_FOR_FLAGS(Features)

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

    Needs needs() const;
    bool movesVertices() const;
    /// Null unless its one layer brings one.
    const WholeProgram* wholeProgram() const { return layers.empty() ? nullptr : layers.back().pass().program.get(); }
    bool operator<(const Recipe& other) const;
};

} // namespace limn
