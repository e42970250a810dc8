#pragma once

#include "core/editing/Workspace.h"

namespace limn {

/// Copies a built-in shader to a new file of the project's, with no question asked. An untitled project takes the
/// file along when it is saved. Returns the path, which is empty after an error.
QString copyShaderForProject(Workspace& workspace, const QString& source, const QString& name, Diagnostics& problems);

} // namespace limn
