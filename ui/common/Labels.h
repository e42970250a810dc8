#pragma once

#include "core/project/Project.h"

// What the window calls a project's targets and effects.

namespace limn {

/// Each node's own name, or "material Eyes".
QString targetLabels(const QStringList& paths);

/// "Height fog", "Dissolve 2", or the name that the entry was given.
QString effectLabel(const EffectEntry& entry);
/// Which effect the entry is. Empty if its label says so already.
QString effectKind(const EffectEntry& entry);

} // namespace limn
