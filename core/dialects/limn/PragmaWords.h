#pragma once

#include <QStringList>

namespace limn {

/// What may follow `#pragma`.
const QStringList& pragmaKinds();
QStringList pragmaKeys(const QString& kind);
/// The fixed words that a key takes, if any.
QStringList wordsOfKey(const QString& key);
/// Whether a key's argument is a function's name.
bool namesFunction(const QString& key);

} // namespace limn
