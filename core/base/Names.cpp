#include "core/base/Names.h"

#include <QRegularExpression>

namespace limn {

QString UniqueNames::take(const QString& wanted) {
    QString name = wanted;
    while (m_lastNumber.contains(name))
        name = wanted + ' ' + QString::number(++m_lastNumber[wanted]);
    m_lastNumber.insert(name, 1);
    return name;
}

QString asLabel(const QString& identifier) {
    static const QRegularExpression wordBreak("(?<=[a-z0-9])(?=[A-Z])|[-_]+");
    static const QRegularExpression acronym(R"(\b(uv2?|ior|rgba?|hsv|hdr)\b)");
    QString label = QString(identifier).replace(wordBreak, " ").trimmed().toLower();
    for (const QRegularExpressionMatch& match : acronym.globalMatch(QString(label)))
        label.replace(match.capturedStart(), match.capturedLength(), match.captured().toUpper());
    return label.isEmpty() ? identifier : label.replace(0, 1, label[0].toUpper());
}

} // namespace limn
