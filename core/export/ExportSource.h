#pragma once

#include "core/export/bake/BakeOptions.h"
#include "core/stage/Stage.h"

namespace limn {

/// What an export is made from.
struct ExportSource {
    Project project;
    Stage stage; ///< Of that project.
    QString name;
    BakeOptions bake;
    bool withScene = true;      ///< Else an engine gets only the look, and the materials that the project made.
    bool onlyMaterials = false; ///< An engine gets no look either.

    /// Names what the target cannot do.
    void warn(Diagnostics& diagnostics, const QString& text) const { diagnostics.warning(name, 0, text); }
};

} // namespace limn
