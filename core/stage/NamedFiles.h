#pragma once

#include "core/base/Files.h"
#include "core/stage/Stage.h"

#include <QMap>

namespace limn {

/// Each file by its path, with what it is named as: a model, an effect or an image. Built-in ones are left out.
using NamedFiles = QMap<QString, FileKind>;

/// Also those of snapshots, and of values that are set aside.
NamedFiles namedFiles(Project project);
NamedFiles namedFiles(Preset preset);

/// The images that staging will ask for.
QStringList drawnImages(Project project);

/// What no output may replace: the project's file, all that it names, and all that those need. Every writer hands
/// this to `checkIsNoSource`.
QStringList inputsOf(const Project& project, const Stage& stage);

} // namespace limn
