#pragma once

#include "core/project/Project.h"

#include <functional>

namespace limn::unity {

/// A `.mat` file, with its shader and textures found through the `.meta` files of its Assets folder.
std::optional<MaterialEntry> readMaterial(const QString& path, Diagnostics& diagnostics);
/// The values of a `.mat` file that uses a Shader Graph, by the names that its properties have in code.
struct GraphMaterial {
    QString graph;
    std::function<std::optional<glm::dvec4>(const QString& name, int count)> numbers;
    /// Empty if the material has cleared the texture, and nothing if it does not name it.
    std::function<std::optional<QString>(const QString& name)> textureGuid;
};
/// Nothing if the material has another kind of shader.
std::optional<GraphMaterial> readGraphMaterial(const QString& path, Diagnostics& diagnostics);

/// Changes only the text of the values that differ, and warns of any that the file cannot take. The file must use the
/// entry's shader.
bool writeMaterial(const QString& path, const MaterialEntry& entry, Diagnostics& diagnostics);

} // namespace limn::unity
