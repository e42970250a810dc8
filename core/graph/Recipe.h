#pragma once

#include "core/effect/Effect.h"
#include "core/effect/Specialization.h"
#include "core/graph/Features.h"

namespace limn {

/// One pass of one file inside a program.
struct Layer {
    enum class Role : quint8 {
        Shape, ///< Only its vertex function and its discards count.
        Base,  ///< The same, and it gives `surfaceColor` to the layers after it.
        Paint, ///< Gives the color.
        Over,  ///< These three are blended onto the color so far.
        Add,
        Multiply,
        Tint, ///< Mixed into what a transparent surface itself gives, whose alpha stays.
        Fade, ///< The same for a surface that only adds light.
    };

    std::shared_ptr<const Effect> effect;
    int passIndex = 0;
    Role role = Role::Paint;
    Specialization values;
    KeywordStates variant; ///< Of a whole program.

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
