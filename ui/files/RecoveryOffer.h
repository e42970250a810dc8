#pragma once

#include "core/editing/Recovery.h"

class QWidget;

namespace limn {

/// Asks whether to recover what a file holds, and discards the file if told to. Nothing unless the answer is yes.
std::optional<UnsavedWork> askToRecover(QWidget* parent, Recovery& orphan);

} // namespace limn
