#pragma once

#include "core/editing/Workspace.h"

class QWidget;

namespace limn {

/// Lists those of the files that lie outside the project's folder, unless the user has let them go before. False if
/// the user does not agree. `action` names the button that goes on.
bool mayTakeFiles(QWidget* parent, Workspace& workspace, const QStringList& files, const QString& action);

/// The same for the files that a preset names outside its own folder. It asks each time.
bool mayTakePresetsFiles(QWidget* parent, Assets& assets, const QString& preset, const QString& action);

} // namespace limn
