#pragma once

#include "core/editing/Workspace.h"

#include <QWidget>

namespace limn {

/// The selected objects' position, rotation and scale, their material variant and their lamps.
QWidget* makeObjectPanel(Workspace& workspace);

} // namespace limn
