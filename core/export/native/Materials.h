#pragma once

#include "core/export/native/Planning.h"
#include "core/scene/EdgeKind.h"

namespace limn::native {

struct MaterialDraw {
    LinkJob job;
    Linked code;
    RenderState state;
};

/// A material as an engine's own. It points into the stage.
struct NativeMaterial {
    QString name;       ///< Fit for a file.
    QString shaderName; ///< Its effect's id or base name.
    std::vector<MaterialDraw> draws;
    size_t body = 0; ///< The draw that is the object itself, as against a line around it.
    int queue = queue::opaque;
    EdgeKind edges = EdgeKind::None;
    std::vector<int> parts; ///< Those of the scene that have it. Empty if it also holds effects that a look would draw.

    const Effect& effect() const { return *draws[body].job.parts[0].look->effect; }
};

/// One for each material that differs. Where effects on its objects can be part of a material, one more holds those
/// too.
std::vector<NativeMaterial> planMaterials(Planning& planning, FileNames& names);

} // namespace limn::native
