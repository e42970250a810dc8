#pragma once

#include "core/formats/gltf/Glb.h"
#include "core/scene/Model.h"

namespace limn::unity {

/// Adds the model's materials in their order, with their images. A warning names `path`.
void addMaterials(Glb& glb, const Model& model, const QString& path, Diagnostics& diagnostics);

} // namespace limn::unity
