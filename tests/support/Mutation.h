#pragma once

#include <QJsonValue>
#include <QRandomGenerator>

namespace limn::test {

/// The text after a few slips: pieces cut, repeated or moved, stray symbols and bytes, a lost end.
QByteArray mutatedText(QByteArray text, QRandomGenerator& random);
/// Valid JSON still, with one value at any depth replaced or removed.
QJsonValue mutatedJson(const QJsonValue& value, QRandomGenerator& random);

} // namespace limn::test
