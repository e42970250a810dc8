#pragma once

#include <QByteArray>

namespace limn {

/// The same Collada file, with its step, Bezier and Hermite keys replaced by linear ones that play alike. Assimp joins
/// all keys by straight lines.
QByteArray withLinearKeys(QByteArray text);

} // namespace limn
