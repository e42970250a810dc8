#pragma once

#include "core/project/Project.h"

namespace limn::unity {

/// A `.mat` file, with its shader and textures found through the `.meta` files of its Assets folder.
std::optional<MaterialEntry> readMaterial(const QString& path, Diagnostics& diagnostics);
/// Changes only the text of the values that differ, and warns of any that the file cannot take. The file must use the
/// entry's shader.
bool writeMaterial(const QString& path, const MaterialEntry& entry, Diagnostics& diagnostics);

} // namespace limn::unity
