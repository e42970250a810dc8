#pragma once

#include "core/formats/gltf/Document.h"

namespace limn::gltf {

/// Gives a primitive with KHR_draco_mesh_compression new accessors of its decoded data. Leaves any other as it is.
void decodeDraco(Document& document, tinygltf::Primitive& primitive, const QString& at);

} // namespace limn::gltf
