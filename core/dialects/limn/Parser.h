#pragma once

#include "core/dialects/common/ParsedEffect.h"

#include <QSet>

namespace limn {

/// Reads a file of Limn's own language.
ParsedEffect parseGlslEffect(const QString& path, const TextReader& read);

/// What code that uses these of the engine's names asks of it. A member is listed as `.name`.
Needs needsOfNames(const QSet<QString>& names, bool onScreen);

} // namespace limn
