#pragma once

#include "core/scene/Model.h"

namespace limn {

/// Fills in the image's pixels, in the form that a material's parameters take. They stay null after a warning.
void decodeModelImage(ModelImage& image, Diagnostics& diagnostics);

} // namespace limn
