#pragma once

#include "core/scene/Model.h"

namespace limn {

QStringList shapeNames();
/// Centered on the origin, 1 across, made of quads. Null for an unknown name.
std::shared_ptr<const Model> shapeModel(const QString& name);

} // namespace limn
