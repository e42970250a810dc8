#pragma once

#include "core/editing/Workspace.h"

class QWidget;

namespace limn {

/// Says why an outline may look wrong on the scene's meshes.
void showMeshReport(QWidget* window, const Workspace& workspace);

} // namespace limn
