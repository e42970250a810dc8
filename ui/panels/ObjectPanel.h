#pragma once

#include "core/editing/Workspace.h"

#include <QWidget>

namespace limn {

/// The selected objects' position, rotation and scale.
QWidget* makeObjectPanel(Workspace& workspace);

} // namespace limn
