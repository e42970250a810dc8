#pragma once

#include "core/stage/NamedFiles.h"

// A project that came from somebody else can name any file on the disk, so a name is no reason to copy one.

namespace limn {

/// The file and those that it needs, as far as each was read successfully as what it is named as. Those that a preset
/// brought count too. The others get a warning.
QStringList filesToCarry(const QString& path, FileKind kind, Assets& assets, Diagnostics& diagnostics);
QStringList filesToCarry(const NamedFiles& named, Assets& assets);

/// The real paths of the files that lie outside the folder of the project or preset at `owner`, sorted. Without an
/// owner that is all of them. Missing files, built-in ones and those that a preset brought are left out.
QStringList filesOutside(const QStringList& files, const QString& owner);

} // namespace limn
