#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

namespace limn {

namespace theme {
inline const QColor window(0x24, 0x27, 0x2e);
inline const QColor base(0x1b, 0x1d, 0x22);
inline const QColor control(0x36, 0x3b, 0x46);
inline const QColor text(0xdf, 0xe3, 0xea);
inline const QColor dimText(0x9a, 0xa1, 0xae);
inline const QColor faintText(0x6d, 0x74, 0x82);
inline const QColor accent(0xff, 0x9a, 0x2e);
inline const QColor selection(0x3d, 0x53, 0x78);
inline const QColor error(0xf2, 0x6d, 0x6d);
inline const QColor axes[] = {QColor(0xf0, 0x5a, 0x5f), QColor(0x8c, 0xd0, 0x4c), QColor(0x4d, 0x9b, 0xff)};
} // namespace theme

/// Asks for the GL context that the viewport needs. It must come before the application object.
void prepareApplication();
/// Sets up the look of the whole application.
void applyTheme();
QFont codeFont();
/// A file of resources/icons.
QIcon icon(const QString& name);

} // namespace limn
