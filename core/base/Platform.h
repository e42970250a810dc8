#pragma once

#include <QString>

// All that is particular to the operating system.

namespace limn {

/// A path that starts this very program, even if its file has since been replaced.
QString ownProgram();
/// Ties this process's life to its parent's, and returns a descriptor for the real standard output. Whatever a
/// library prints from then on goes to standard error.
int becomeWorker();
/// The most memory that this process has held.
double peakMebibytes();

} // namespace limn
