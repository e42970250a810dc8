#pragma once

#include "core/editing/Workspace.h"

#include <QWidget>

namespace limn {

/// The values of the selected lamps, or the switch for a model's own. It hides while there are neither.
QWidget* makeLampPanel(Workspace& workspace);

} // namespace limn
