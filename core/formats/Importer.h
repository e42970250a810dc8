#pragma once

#include "core/formats/Imported.h"

namespace limn {

/// Reads the model in this process, which a bad file may hang or end. Others call `loadModel`.
Imported importModel(const QString& path, const ImportObserver& observer);

} // namespace limn
