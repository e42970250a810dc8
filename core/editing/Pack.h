#pragma once

#include "core/stage/Stage.h"

namespace limn {

/// Saves the project at `path`, with a copy of every file that it uses in that folder. Files that refer to each
/// other keep their places relative to each other. A file that is there already is used if it is equal, and never
/// replaced. A shader with unsaved text is copied as it was typed.
bool packProject(Project project, const QString& path, Assets& assets, Diagnostics& diagnostics);

/// Points the project at another file, and at those of its other missing files that lie beside that one.
void relink(Project& project, const QString& missing, const QString& found);

} // namespace limn
