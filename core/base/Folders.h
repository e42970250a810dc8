#pragma once

#include <QString>

// Where Limn keeps what belongs to no project.

namespace limn {

/// Tells Qt whose settings to use. If the variable LIMN_HOME names a folder, they and `userFolder` go there.
void nameApplication();
/// For the user's presets and unsaved work. It may not exist yet.
QString userFolder(const QString& name);
/// For what can be made again. It exists.
QString cacheFolder(const QString& name);
/// Of the fonts and other files that a package installs beside the program.
QString installedFolder(const QString& name);

} // namespace limn
