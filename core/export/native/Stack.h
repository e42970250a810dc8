#pragma once

#include "core/export/native/Planning.h"

namespace limn::native {

/// One thing that a game's runtime does for an effect.
struct LookStep {
    enum class Kind {
        Shape,   ///< Draws the targets' own buffer, with normals.
        Coat,    ///< Goes into the objects' own materials.
        Objects, ///< Draws them again.
        Screen,
    };

    Kind kind = Kind::Screen;
    const Pass* pass = nullptr; ///< Null for one that only serves the others.
    int into = -1;              ///< A buffer, or -1 for the picture.
    Linked code;
    bool staysNear = false; ///< It paints only within reach of the silhouette.
};

/// An effect of the stack, lowered for an engine. It points into the stage.
struct LookEffect {
    QString name;
    size_t place = 0; ///< In the project.
    const StagedEffect* staged = nullptr;
    bool isOverlay = false; ///< It is drawn over the game's finished picture, in its exact colors.
    std::vector<Buffer> buffers;
    std::vector<LookStep> steps;
};

/// In the order of drawing.
std::vector<LookEffect> planStack(Planning& planning);

} // namespace limn::native
