#pragma once

#include "core/effect/PassState.h"
#include "core/export/ExportSource.h"
#include "core/graph/Recipe.h"

namespace limn::unity {

enum class Pipeline { BuiltIn, Universal };

/// What one generated shader does, in no language yet. It points into the stage that it was made from.
struct ShaderPlan {
    enum class Kind {
        Material,
        Object, ///< Draws its targets again: as a further material, or through the renderer feature.
        Screen, ///< Only the renderer feature can run it.
    };
    /// One file in it: the first is its own, and the rest are effects that coat a material.
    struct Part {
        const Look* look = nullptr;
        QString prefix; ///< Of its properties.
    };
    struct Call {
        size_t part = 0;
        const Pass* pass = nullptr;
        Layer::Role role = Layer::Role::Paint;
    };
    struct Draw {
        std::vector<Call> calls;
        RenderState state;
        StencilUse stencil = StencilUse::None;
        bool opaque = false;
        std::vector<Condition> conditions; ///< On the first part. The shader tests them, so that a game can switch it.
        int into = -1;                     ///< A buffer of the effect, or -1 for the picture.
    };

    QString name; ///< Fit for a file, and unlike that of any other plan.
    Kind kind = Kind::Material;
    std::vector<Part> parts;
    std::vector<Draw> draws;
    int queue = queue::opaque;
    int stencilBit = 0; ///< 0 if it uses none.
    EdgeKind edges = EdgeKind::None;
    const StagedEffect* effect = nullptr; ///< Null for a material.

    Needs needs() const;
};

/// One for each material that differs, then one for each effect of the stack. What Unity cannot take gets a warning.
std::vector<ShaderPlan> planShaders(const ExportSource& source, Pipeline pipeline, Diagnostics& diagnostics);

/// With nothing that a file system, Unity or ShaderLab would misread.
QString plainName(QString name);

} // namespace limn::unity
