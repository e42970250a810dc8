#pragma once

#include <QStringList>

namespace limn {

/// The ids of the built-in files, sorted.
QStringList builtInEffects();
QStringList builtInMaterials();
/// The material of surfaces that name none.
QString defaultMaterial();
QString shadowCatcherMaterial();
QString reflectiveGroundMaterial();
/// The one that draws a VRM's toon materials.
QString vrmMaterial();

/// The file behind a project's `effect`: the path itself, or a built-in's. Empty for an unknown id.
QString effectPath(const QString& reference);
/// A file of shaders/engine.
QString enginePath(const QString& name);
/// Of a file that travels inside the program. Empty if there is none.
QString builtInText(const QString& path);

} // namespace limn
