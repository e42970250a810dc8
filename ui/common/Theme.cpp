#include "ui/common/Theme.h"

#include "core/base/Folders.h"

#include <QApplication>
#include <QDir>
#include <QFile>
#include <QFont>
#include <QFontDatabase>
#include <QHash>
#include <QPalette>
#include <QStyleHints>
#include <QSurfaceFormat>

namespace limn {

void prepareApplication() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL); // on Wayland, Qt may else choose OpenGL ES
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

void applyTheme() {
    QApplication::setStyle("Fusion");
    QPalette palette(theme::control, theme::window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, theme::text);
        palette.setColor(QPalette::Disabled, role, theme::faintText);
    }
    palette.setColor(QPalette::Base, theme::base);
    palette.setColor(QPalette::AlternateBase, theme::window);
    palette.setColor(QPalette::PlaceholderText, theme::faintText);
    palette.setColor(QPalette::Highlight, theme::selection);
    palette.setColor(QPalette::Link, theme::accent);
    QApplication::setPalette(palette);

#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    QGuiApplication::styleHints()->setColorScheme(Qt::ColorScheme::Dark); // for the title bar of Windows
#endif

    for (const QFileInfo& file : QDir(installedFolder("fonts")).entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(file.filePath());
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    QApplication::setFont(font);
    QApplication::setDesktopFileName("limn");
    QApplication::setWindowIcon(icon("limn"));
    QFile sheet(":/resources/theme/dark.qss");
    if (sheet.open(QIODevice::ReadOnly))
        qApp->setStyleSheet(QString::fromUtf8(sheet.readAll()));
    // Windows gives these the system's fonts otherwise. A new style sheet resets them, so this comes last.
    for (const char* type : {"QMenuBar", "QMenu", "QAbstractItemView", "QMessageBox", "QStatusBar", "QTipLabel"})
        QApplication::setFont(font, type);
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setFamilies({"DejaVu Sans Mono", font.family()});
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

QIcon icon(const QString& name) {
    static QHash<QString, QIcon> icons;
    if (!name.isEmpty() && !icons.contains(name))
        icons[name] = QIcon(":/resources/icons/" + name + ".svg");
    return icons.value(name);
}

} // namespace limn
