#pragma once

#include <QString>

class QWidget;

namespace limn {

class Workspace;

/// The file itself, or if it needs converting a new `.glsl` file of the project's. It shows what went wrong, and is
/// empty after an error.
QString convertedIfNeeded(const QString& path, Workspace& workspace, QWidget* window);

} // namespace limn
