#pragma once

#include "core/effect/PassState.h"
#include "core/export/native/Materials.h"
#include "core/export/native/Stack.h"

namespace limn::unity {

enum class Pipeline { BuiltIn, Universal };

/// A material or an effect as the passes of one `.shader` file. It points into the stage.
struct UnityShader {
    enum class Kind {
        Material,
        Object, ///< Draws its targets again: as a further material, or through the renderer feature.
        Screen, ///< Only the renderer feature can run it.
    };
    struct Draw {
        native::Linked code;
        RenderState state;
        StencilUse stencil = StencilUse::None;
        std::vector<Condition> conditions; ///< The shader tests them, so that a game can switch it.
        int into = -1;                     ///< A buffer of the effect, or -1 for the picture.
    };

    QString name; ///< Fit for a file.
    Kind kind = Kind::Material;
    std::vector<Draw> draws;
    std::optional<Draw> shape; ///< Of a solid material, for depth and shadows.
    int queue = queue::opaque;
    int stencilBit = 0; ///< 0 if it uses none.
    EdgeKind edges = EdgeKind::None;
    const native::LookEffect* effect = nullptr; ///< Null for a material.

    Needs needs() const;
};

UnityShader shaderOf(native::Planning& planning, const native::NativeMaterial& material);
/// `place` is in the order of drawing.
UnityShader shaderOf(native::Planning& planning, const native::LookEffect& effect, int place);

} // namespace limn::unity
