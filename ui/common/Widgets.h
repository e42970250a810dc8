#pragma once

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include <functional>

class QAbstractItemView;
class QMenu;

// Small parts that every panel makes the same way.

namespace limn {

using ::operator|; // Qt's for key combinations, which those of Limn's own flags would hide

/// Adds an action to a menu or a widget, with its shortcut in its tooltip.
QAction* addCommand(QWidget* owner, const QString& text, const QString& iconName, const QKeySequence& shortcut,
                    std::function<void()> run);
QAction* addToggle(QWidget* owner, const QString& text, const QString& iconName, const QKeySequence& shortcut,
                   std::function<void(bool)> set);
/// For a key that other widgets have their own use for.
void limitShortcut(QAction* action, std::initializer_list<QWidget*> widgets);

/// Grays the action out unless it can run. Its menus then give the reason in a tooltip.
void setAvailable(QAction* action, bool available, const QString& reason);
/// Empty if it can run, or has none.
QString reasonAgainst(const QAction& action);
/// Reports when the pointer enters or leaves the widget.
void watchPointer(QWidget* widget, std::function<void(bool inside)> report);

/// One step the way that an arrow key points, with y down. Null for any other key.
QPoint arrowDirection(int key);
/// Whether each word of the search is in the text, in any letter case.
bool hasAllWords(const QString& text, const QString& search);

QToolButton* toolButton(QAction* action);
/// A button with three dots that opens the menu.
QToolButton* menuButton(const QString& name, QMenu* menu);
QLineEdit* searchField(const QString& name);
/// Shows its text as it is, even if that looks like markup.
QLabel* plainLabel(const QString& text = {});
/// What an empty panel says.
QLabel* hintLabel(const QString& text);
/// Shows the hint over the view while it has no rows.
void setEmptyHint(QAbstractItemView* view, const QString& text);

/// A null widget is a stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int margin = 0);
/// Sets the widget's layout, without margins.
QVBoxLayout* column(QWidget* owner);

QString plainTooltip(const QString& text);
/// For a menu entry, tab or button, where `&` would mark a key.
QString plainCaption(const QString& text);

} // namespace limn
