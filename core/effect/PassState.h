#pragma once

#include "core/effect/Effect.h"
#include "core/scene/EdgeKind.h"

#include <functional>

namespace limn {

enum class StencilUse { None, Mark, Inside, Outside, Once };

/// How often a pass that reads the scene runs in an anti-aliased pixel.
enum class Sampling {
    One,
    Edges, ///< For each sample where those see different surfaces, and once elsewhere.
    Each,
};

/// A pass's state, with the parameters' values filled in.
struct PassState {
    RenderState render;
    bool cullsLikeMaterial = false;
    bool throughOthers = false; ///< Only the targets can hide this pass.
    bool onlyWithHoles = false; ///< It leaves out the objects whose materials and coats never discard.
    Sampling sampling = Sampling::Each;
    StencilUse stencil = StencilUse::None;
    EdgeKind edges = EdgeKind::None;
    int queue = queue::opaque; ///< Where it draws as a material.

    bool usesDepthBuffer() const { return render.usesDepthBuffer() || stencil != StencilUse::None; }
};

bool holds(const Condition& condition, const Look& look);
bool isActive(const Pass& pass, const Look& look);
PassState stateFrom(const StateRules& rules, const Look& look);

/// Every number that the rules may give the field, whatever the parameters are. NaN stands for any.
std::vector<double> possibleValues(const StateRules& rules, StateField field);
/// Whether some values make the field differ from this.
bool mayDiffer(const StateRules& rules, StateField field, double from = 0);
bool mayUseDepthBuffer(const StateRules& rules);

/// The state of a pass that draws only the depth, ids and normals of shapes.
StateRules depthOnly();
Stencil stencilFor(StencilUse use, quint8 bit);

} // namespace limn
