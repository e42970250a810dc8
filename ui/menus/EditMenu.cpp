#include "core/editing/SceneEdits.h"
#include "ui/common/Widgets.h"
#include "ui/menus/Menus.h"

#include <QActionGroup>
#include <QToolBar>

namespace limn {
namespace {

void addUndo(QMenu* menu, QToolBar* tools, QUndoStack& stack) {
    QAction* undo = addCommand(menu, tr("&Undo"), "undo", QKeySequence::Undo, [&stack] { stack.undo(); });
    QAction* redo = addCommand(menu, tr("&Redo"), "redo", Qt::CTRL | Qt::SHIFT | Qt::Key_Z, [&stack] { stack.redo(); });
    redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::Key_Y});
    const auto refresh = [=, &stack] {
        setAvailable(undo, stack.canUndo(), tr("There is nothing to undo"));
        undo->setText(tr("&Undo %1").arg(plainCaption(stack.undoText())).trimmed());
        setAvailable(redo, stack.canRedo(), tr("There is nothing to redo"));
        redo->setText(tr("&Redo %1").arg(plainCaption(stack.redoText())).trimmed());
    };
    QObject::connect(&stack, &QUndoStack::indexChanged, menu, refresh);
    refresh();
    tools->addSeparator();
    tools->addActions({undo, redo});
}

void addTools(QMenu* menu, QToolBar* tools, Viewport& viewport) {
    auto* group = new QActionGroup(menu);
    const auto addTool = [&](const QString& text, const QString& iconName, Qt::Key key, Tool tool) {
        group
            ->addAction(addToggle(menu, text, iconName, key,
                                  [&viewport, tool](bool) {
                                      viewport.changeSettings([&](ViewSettings& settings) { settings.tool = tool; });
                                  }))
            ->setChecked(tool == viewport.settings().tool);
    };
    addTool(tr("&Select Tool"), "select", Qt::Key_Q, Tool::Select);
    addTool(tr("&Move Tool"), "move", Qt::Key_W, Tool::Move);
    addTool(tr("R&otate Tool"), "rotate", Qt::Key_E, Tool::Rotate);
    addTool(tr("Sca&le Tool"), "scale", Qt::Key_R, Tool::Scale);
    addTool(tr("Pro&be Tool"), "probe", Qt::Key_Y, Tool::Probe);
    tools->addSeparator();
    tools->addActions(group->actions());
    tools->addAction(addToggle(menu, tr("Sna&p"), "snap", {}, [&viewport](bool on) {
        viewport.changeSettings([&](ViewSettings& settings) { settings.snap = on; });
    }));
    tools->addAction(addToggle(menu, tr("Local A&xes"), "local", Qt::Key_X, [&viewport](bool on) {
        viewport.changeSettings([&](ViewSettings& settings) { settings.localAxes = on; });
    }));
}

} // namespace

void fillEditMenu(QMenu* menu, QToolBar* tools, const EditorParts& parts) {
    Workspace& workspace = parts.workspace;
    addUndo(menu, tools, workspace.document().undoStack());
    menu->addSeparator();
    addCommand(menu, tr("Select &All"), {}, QKeySequence::SelectAll,
               [&workspace] { workspace.document().select(topLevelPaths(workspace.scene())); });
    addCommand(menu, tr("Select &None"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_A,
               [&workspace] { workspace.document().select({}); });
    menu->addSeparator();
    addTools(menu, tools, parts.viewport);
    menu->addSeparator();
    menu->addActions(parts.code.commands());
}

} // namespace limn
