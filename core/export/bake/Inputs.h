#pragma once

#include "core/graph/Recipe.h"

namespace limn::bake {

/// What a value can depend on.
enum class Input : quint16 {
    Uv = 1 << 0, ///< The first set.
    Colors = 1 << 1,
    Mesh = 1 << 2,        ///< Anything else that the mesh holds at rest.
    Orientation = 1 << 3, ///< Directions and lengths in the world.
    Place = 1 << 4,       ///< Positions in the world, and which object it is.
    View = 1 << 5,
    Scene = 1 << 6,
    Light = 1 << 7,
    Side = 1 << 8, ///< Whether the face is a front one.
    Time = 1 << 9,
    Computed = 1 << 10, ///< It is more than a copy of the mesh's own position, normal or tangent.
};
Q_DECLARE_FLAGS(Inputs, Input)
Q_DECLARE_OPERATORS_FOR_FLAGS(Inputs)

/// Those that can differ between two points with the same UVs.
inline Inputs beyondUvs() {
    return Input::Colors | Input::Mesh | Input::Orientation | Input::Place | Input::View | Input::Scene | Input::Light;
}

inline bool varies(Inputs inputs) {
    return inputs.testAnyFlags(beyondUvs() | Input::Uv);
}

struct SurfaceInputs {
    QHash<QString, Inputs> members; ///< Of a `Surface`, by name.
    Inputs holes;                   ///< None if it never discards.
    bool movesVertices = false;
};

/// Follows each input through the code of a recipe that reads `limnSurfaceValue`, with the branches that its values
/// rule out left out. It may name an input too many, but misses none.
SurfaceInputs inputsOf(const Recipe& recipe);

} // namespace limn::bake
