#pragma once

#include "core/effect/Effect.h"
#include "core/scene/EdgeKind.h"

namespace limn {

enum class StencilUse { None, Mark, Inside, Outside, Once };

/// A pass's keys, with the parameters' values filled in.
struct PassState {
    RenderState render;
    bool cullsLikeMaterial = false;
    bool throughOthers = false; ///< Only the targets can hide this pass.
    bool eachSample = true;
    StencilUse stencil = StencilUse::None;
    EdgeKind edges = EdgeKind::None;
    int queue = queue::opaque; ///< Where it draws as a material.
};

/// A key of `#pragma pass` whose arguments are literals or parameters.
struct PassKey {
    enum class Takes { Word, Words, Number, Flag, Parameters };

    QString name;
    Takes takes;
    QStringList words;
};
const std::vector<PassKey>& passKeys();

bool isActive(const Pass& pass, const Look& look);
/// `asSurface` gives a material's defaults: opaque, back faces culled, depth written.
PassState passState(const Pass& pass, const Look& look, bool asSurface);
Stencil stencilFor(StencilUse use, quint8 bit);

} // namespace limn
