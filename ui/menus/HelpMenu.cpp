#include "core/base/Background.h"
#include "core/scene/MeshReport.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/menus/Menus.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace limn {
namespace {

void showInDialog(QWidget* window, const QString& title, QWidget* content) {
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    content->setAccessibleName(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QVBoxLayout* layout = column(dialog);
    layout->addWidget(content);
    layout->addLayout(row({buttons}, 8));
    dialog->resize(640, 540);
    dialog->show();
}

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
        {tr("Complete a word in the code"), tr("Ctrl+Space")}};
    auto* tree = new QTreeWidget;
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    auto* mouse = new QTreeWidgetItem(tree, {tr("Mouse and trackpad")});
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
    addCommand(menu, tr("&Mouse and Keys"), {}, Qt::Key_F1,
               [=] { showInDialog(window, tr("Mouse and Keys"), bindingsList(*menu->parentWidget())); });
    addCommand(menu, tr("&About Limn"), {}, {},
               [=] { ask(window, "Limn " LIMN_VERSION, tr("A material and effect editor."), {tr("Close")}); });
}

void showMeshReport(QWidget* window, const Workspace& workspace) {
    auto* text = new QPlainTextEdit(tr("Examining the meshes..."));
    text->setReadOnly(true);
    text->document()->setDocumentMargin(12);
    const auto report = std::make_shared<QString>();
    inBackground(
        text,
        [report, scene = workspace.stage().scene, pose = workspace.stage().poseAt(0)] {
            *report = formatReport(meshReport(*scene, *pose));
        },
        [=] { text->setPlainText(*report); });
    showInDialog(window, tr("Mesh Report"), text);
}

} // namespace limn
