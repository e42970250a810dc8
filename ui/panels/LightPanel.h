#pragma once

#include "core/editing/Workspace.h"

class QWidget;

namespace limn {

/// The sun, the environment, the background and the tone mapping.
QWidget* makeLightPanel(Workspace& workspace);

} // namespace limn
