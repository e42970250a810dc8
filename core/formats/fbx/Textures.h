#pragma once

#include "core/formats/fbx/Conversion.h"

namespace limn::fbx {

/// The texture that is connected to a material's property, or the first of layered ones. Null if none names a file.
const Object* textureAt(const Object& material, QByteArrayView property);

/// With no parameter yet. Its image is -1, with a warning, if the file is missing.
ModelMaterial::Map mapOf(const Conversion& conversion, const Object& texture, const QStringList& uvSets,
                         ModelImage::Content content);

} // namespace limn::fbx
