#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/help/Manual.h"
#include "ui/menus/Menus.h"

#include <QApplication>
#include <QHeaderView>
#include <QTreeWidget>

namespace limn {
namespace {

void listShortcuts(const QList<QAction*>& actions, QTreeWidgetItem* group) {
    for (QAction* action : actions) {
        if (action->menu())
            listShortcuts(action->menu()->actions(), group);
        else if (!action->shortcut().isEmpty())
            new QTreeWidgetItem(group, {action->iconText(), action->shortcut().toString(QKeySequence::NativeText)});
    }
}

QWidget* bindingsList(const QWidget& menuBar) {
    const QStringList gestures[] = {
        {tr("Select"), tr("Click")},
        {tr("Add to the selection, or take out"), tr("Shift-click")},
        {tr("Select the whole object"), tr("Double-click")},
        {tr("Select in a box"), tr("Left drag")},
        {tr("Orbit"), tr("Middle, right or Alt-left drag; two fingers; arrows")},
        {tr("Pan"), tr("The same with Shift")},
        {tr("Zoom"), tr("Wheel; pinch; + and -; the same drags with Ctrl")},
        {tr("Place an effect's point"), tr("Ctrl-click")},
        {tr("Snap a handle"), tr("Ctrl while dragging")},
        {tr("Change a number finely"), tr("Shift while dragging it")},
        {tr("Select a material"), tr("Click a selected part again")},
        {tr("Add a key in the timeline"), tr("Double-click")},
        {tr("Set the loop range"), tr("Shift-drag in the ruler")},
        {tr("Zoom or pan the timeline"), tr("Ctrl or Shift and the wheel; middle drag; F fits")},
        {tr("Probe a pixel"), tr("Click or drag with the probe tool")},
        {tr("Move the probed pixel"), tr("Arrows; by ten with Shift")},
        {tr("Stop probing"), tr("Esc in the viewport")},
        {tr("Add a stop to a gradient or curve"), tr("Click; Insert")},
        {tr("Choose or remove a stop"), tr("Left and right arrows; right click or Delete")},
        {tr("Cancel a drag, or what was typed"), tr("Esc")},
        {tr("Complete a word in the code"), tr("Ctrl+Space")}};
    auto* tree = new QTreeWidget;
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    auto* mouse = new QTreeWidgetItem(tree, {tr("Mouse, trackpad and keys")});
    for (const QStringList& gesture : gestures)
        new QTreeWidgetItem(mouse, gesture);
    for (QAction* menu : menuBar.actions()) {
        auto* group = new QTreeWidgetItem(tree, {menu->iconText()});
        listShortcuts({menu}, group);
        group->setHidden(group->childCount() == 0);
    }
    tree->expandAll();
    tree->setStyleSheet("QTreeView::item { padding-right: 16px }");
    return tree;
}

} // namespace

void fillHelpMenu(QMenu* menu, QWidget* window) {
    addCommand(menu, tr("Ma&nual"), {}, Qt::Key_F1, [=] {
        const QWidget* pointed = QApplication::widgetAt(QCursor::pos());
        showManual(window, manualTopicOf(pointed ? pointed : QApplication::focusWidget()));
    });
    addCommand(menu, tr("Five-Minute &Tour"), {}, {}, [=] { showManual(window, "tour.md"); });
    addCommand(menu, tr("&Mouse and Keys"), {}, Qt::SHIFT | Qt::Key_F1,
               [=] { showInDialog(window, tr("Mouse and Keys"), bindingsList(*menu->parentWidget())); });
    addCommand(menu, tr("&About Limn"), {}, {},
               [=] { ask(window, "Limn " LIMN_VERSION, tr("A material and effect editor."), {tr("Close")}); });
}

} // namespace limn
