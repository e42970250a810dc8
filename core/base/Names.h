#pragma once

#include <QHash>
#include <QString>

namespace limn {

/// Hands out names that differ from each other: "Wheel", "Wheel 2", "Wheel 3".
class UniqueNames {
public:
    QString take(const QString& wanted);

private:
    QHash<QString, int> m_lastNumber;
};

/// "hiddenColor" and "height-fog" as "Hidden color" and "Height fog".
QString asLabel(const QString& identifier);

} // namespace limn
