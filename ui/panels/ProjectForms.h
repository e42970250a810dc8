#pragma once

#include "core/editing/Workspace.h"

#include <QWidget>

namespace limn {

/// The selected objects' position, rotation and scale.
QWidget* makeObjectPanel(Workspace& workspace);
/// The sun, the surroundings, the background and the exposure.
QWidget* makeLightPanel(Workspace& workspace);

} // namespace limn
