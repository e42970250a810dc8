#pragma once

#include <QWidget>

namespace limn {

/// Says which topic of the manual F1 opens over this widget and its children, such as "editor.md#effects".
void setManualTopic(QObject* widget, const QString& topic);
/// That of the widget, or of the nearest one above it that has one.
QString manualTopicOf(const QWidget* widget);
/// In a window of its own beside `window`, which stays for the next topic.
void showManual(QWidget* window, const QString& topic);

} // namespace limn
