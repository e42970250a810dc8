#include "core/base/Folders.h"

#include "core/base/Paths.h"

#include <QCoreApplication>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace limn {
namespace {

QString chosenHome() {
    const QString named = qEnvironmentVariable("LIMN_HOME");
    return named.isEmpty() ? named : absolutePath(named);
}

} // namespace

void nameApplication() {
    QCoreApplication::setOrganizationName("limn");
    QCoreApplication::setApplicationName("limn");
    QCoreApplication::setApplicationVersion(LIMN_VERSION);
    if (const QString home = chosenHome(); !home.isEmpty()) {
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home);
    }
}

QString userFolder(const QString& name) {
    const QString home = chosenHome();
    return (home.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) : home) + '/' + name;
}

QString cacheFolder(const QString& name) {
    QString folder = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/limn/" + name;
    QDir().mkpath(folder);
    return folder;
}

QString installedFolder(const QString& name) {
    return QDir::cleanPath(QCoreApplication::applicationDirPath() + "/" LIMN_DATA_FROM_PROGRAM "/" + name);
}

} // namespace limn
