#pragma once

#include "core/formats/Import.h"

namespace limn::gltf {

/// Reads glTF 2, as text or as a GLB. False, with nothing reported, if the file is of another format.
bool read(const QByteArray& bytes, Import& import);

} // namespace limn::gltf
