#pragma once

#include "core/export/unity/AssetFiles.h"

namespace limn::unity {

/// An effect of the stack, as an item of the list in `LimnLook.cs`.
QString stackEntry(const UnityShader& shader, const std::vector<ShaderProperty>& properties,
                   const QString& materialGuid);
/// Adds the package's own files, and at `prefabPath` an object whose component holds these entries.
void addUrpStack(AssetFiles& assets, const QString& prefabPath, const QString& entries);

} // namespace limn::unity
