#pragma once

#include "core/editing/Workspace.h"

class QWidget;

namespace limn {

/// The choice among the material variants of the selected models. Hidden while they have none.
QWidget* makeVariantRow(Workspace& workspace);

} // namespace limn
