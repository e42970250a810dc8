#pragma once

#include "core/formats/Import.h"

namespace limn {

/// Every format but glTF 2 and FBX. Call it once in a process.
void readWithAssimp(QByteArray bytes, Import& import);

} // namespace limn
