#pragma once

#include <QJsonObject>

namespace limn::gltf {

/// Throws a Fault for a value of the wrong type, which tinygltf would pass over as if it were left out.
void checkValueTypes(const QJsonObject& root);

} // namespace limn::gltf
