#pragma once

#include "core/export/bake/BakeOptions.h"

class QWidget;

namespace limn {

/// Asks for the size of baked maps and the moment that they show, starting from these. Nothing if canceled.
std::optional<BakeOptions> askBakeOptions(QWidget* window, BakeOptions options);

} // namespace limn
