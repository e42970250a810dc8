#pragma once

#include "core/export/Export.h"

class QWidget;

namespace limn {

/// Beside the window: what was written to `path`, the lines that put it to use, and the warnings.
void showExportSummary(QWidget* window, ExportTarget target, const QString& path, const ExportFiles& files,
                       const Diagnostics& warnings);

} // namespace limn
