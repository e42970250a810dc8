#pragma once

#include <QStringList>

#include <vector>

namespace limn {

/// A literal, or a parameter.
struct Argument {
    QString word;
    double number = 0;
    int parameter = -1;
    double factor = 1; ///< Multiplies the parameter.
};

/// Holds while the parameter is on, not zero, not clear, or set.
struct Condition {
    int parameter = 0;
    QStringList options; ///< With any, it must be one of these choices instead.
    bool negated = false;
    bool translucent = false; ///< It must be under 1 instead: a number, a color's alpha, or some texel's.
};

/// The members of PassState. Those of an enum take its numbers.
enum class StateField {
    Cull,
    CullsLikeMaterial,
    DepthTest,
    DepthWrite,
    SlopeBias,
    DepthBias,
    Through,
    OnlyWithHoles,
    ColorMask,
    ColorSource,
    ColorTarget,
    ColorOp,
    AlphaSource,
    AlphaTarget,
    AlphaOp,
    StencilUse,
    StencilCompare,
    StencilReference,
    StencilReadMask,
    StencilWriteMask,
    StencilPass,
    StencilFail,
    StencilDepthFail,
    Sampling,
    Edges,
    Queue,
};

/// Sets one field of a pass's state, to a constant or from a parameter.
struct StateRule {
    StateField field = StateField::Cull;
    Argument value;
    std::vector<double> table; ///< If there is one, the value is a place in it.
    std::vector<Condition> when;
};

/// They apply in order, to the default PassState.
using StateRules = std::vector<StateRule>;

} // namespace limn
