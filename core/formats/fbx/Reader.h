#pragma once

#include "core/formats/Import.h"

namespace limn::fbx {

/// Reads an FBX of version 7, in text or binary. False if the file is none.
bool read(const QByteArray& bytes, Import& import);

} // namespace limn::fbx
