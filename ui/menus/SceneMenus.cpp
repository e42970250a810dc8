#include "core/base/EnumName.h"
#include "core/base/Library.h"
#include "core/base/Names.h"
#include "core/editing/Placement.h"
#include "core/editing/SceneEdits.h"
#include "core/scene/Shapes.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/menus/Menus.h"
#include "ui/panels/Outliner.h"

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
    addCommand(menu, tr("Select &All"), {}, QKeySequence::SelectAll, [&workspace] {
        QStringList paths;
        const std::vector<SceneNode>& nodes = workspace.scene().nodes;
        for (size_t node = 0; node < nodes.size(); node = nodes[node].end)
            paths << nodes[node].path;
        workspace.document().select(paths);
    });
    addCommand(menu, tr("Select &None"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_A,
               [&workspace] { workspace.document().select({}); });
    menu->addSeparator();
    addTools(menu, tools, parts.viewport);
    menu->addSeparator();
    menu->addActions(parts.code.commands());
}

void fillAddMenu(QMenu* menu, const EditorParts& parts) {
    addCommand(menu, tr("&Model..."), "open", Qt::CTRL | Qt::Key_I, [parts] {
        parts.files.open(askFilesToOpen(parts.window, tr("Add a Model"),
                                        tr("Models") + " (" + modelPatterns() + ");;" + tr("All files") + " (*)"),
                         true);
    });
    menu->addSeparator();
    const auto addPlaced = [&](const QString& name,
                               const std::function<SceneObject(const Stage&, const Pose&)>& place) {
        addCommand(menu, name, {}, {}, [=, &workspace = parts.workspace] {
            const Stage& stage = workspace.stage();
            const SceneObject object = place(stage, *stage.poseAt(workspace.project().timeline.time));
            workspace.edit(tr("Add %1").arg(name.toLower()),
                           [&](Project& project, const Scene& scene) { addObject(project, scene, object); });
        });
    };
    for (const QString& shape : shapeNames())
        addPlaced(asLabel(shape), [parts, shape](const Stage& stage, const Pose& pose) {
            return placeShape(shape, stage, pose, parts.viewport.camera());
        });
    menu->addSeparator();
    addPlaced(tr("Ground"), [](const Stage& stage, const Pose& pose) { return placeGround(stage.bounds(pose)); });
    addPlaced(tr("Wall"), [parts](const Stage& stage, const Pose& pose) {
        return placeWall(subjectBounds(stage, pose, parts.workspace.project().selection), parts.viewport.camera());
    });
    addCommand(menu, tr("Shadow Catcher"), {}, {}, [&workspace = parts.workspace] {
        const Stage& stage = workspace.stage();
        SceneObject ground = placeGround(stage.bounds(*stage.poseAt(workspace.project().timeline.time)));
        ground.material = MaterialEntry{.effect = shadowCatcherMaterial()};
        workspace.edit(tr("Add shadow catcher"), [&](Project& project, const Scene& scene) {
            addObject(project, scene, ground);
            project.light.shadows = true;
        });
    });
    menu->addSeparator();
    for (const LampType type : {LampType::Point, LampType::Spot, LampType::Directional})
        addPlaced(tr("%1 Lamp").arg(asLabel(nameOf(type))), [parts, type](const Stage& stage, const Pose& pose) {
            return placeLamp(type, subjectBounds(stage, pose, parts.workspace.project().selection),
                             parts.viewport.camera());
        });
}

void fillObjectMenu(QMenu* menu, const EditorParts& parts) {
    Workspace& workspace = parts.workspace;
    QList<QAction*> needSelection;
    const auto addEdit = [&](const QString& text, const QString& iconName, const QKeySequence& key,
                             const std::function<void(Project&, const Scene&)>& edit) {
        needSelection << addCommand(menu, text, iconName, key,
                                    [=, &workspace] { workspace.edit(QString(text).remove('&'), edit); });
    };
    const auto pose = [&workspace] { return workspace.stage().poseAt(workspace.project().timeline.time); };
    addEdit(tr("&Duplicate"), "duplicate", Qt::CTRL | Qt::Key_D, [parts, pose](Project& project, const Scene& scene) {
        const Bounds original = parts.workspace.stage().bounds(*pose(), scene.groups(project.selection));
        duplicateSelection(project, scene, *pose(), stepAside(original, parts.viewport.camera()));
    });
    addEdit(tr("De&lete"), "remove", Qt::Key_Delete, deleteSelection);
    needSelection << addCommand(menu, tr("&Rename"), {}, Qt::Key_F2,
                                [&outliner = parts.outliner] { outliner.rename(); });
    for (QAction* action : needSelection) // the effect stack has these keys too
        limitShortcut(action, {&parts.viewport, &parts.outliner});
    addEdit(tr("&Group"), "group", Qt::CTRL | Qt::Key_G,
            [pose](Project& project, const Scene& scene) { groupSelection(project, scene, *pose()); });
    addEdit(tr("Move to the &Top Level"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_G,
            [pose](Project& project, const Scene& scene) { reparentSelection(project, scene, *pose(), -1); });
    menu->addSeparator();
    addEdit(tr("&Hide or Show"), "hidden", Qt::Key_H, [&workspace](Project& project, const Scene& scene) {
        if (const std::vector<int> nodes = workspace.selectedNodes(); !nodes.empty())
            setAllListed(project.hidden, scene, nodes, !workspace.stage().hiddenNodes[nodes[0]]);
    });
    addEdit(tr("&Isolate"), {}, Qt::SHIFT | Qt::Key_H, isolateSelection);
    addCommand(menu, tr("&Show All"), "visible", Qt::ALT | Qt::SHIFT | Qt::Key_H, [&workspace] {
        workspace.document().apply(tr("Show all"), [](Project& project) { project.hidden.clear(); });
    });
    menu->addSeparator();
    addCommand(menu, tr("Mesh Re&port..."), {}, {}, [parts] { showMeshReport(parts.window, parts.workspace); });

    const auto refresh = [needSelection, &workspace] {
        const bool hasNodes = !workspace.selectedNodes().empty();
        for (QAction* action : needSelection)
            setAvailable(action, hasNodes, tr("Select an object first"));
    };
    QObject::connect(&workspace, &Workspace::stageChanged, menu, refresh);
    refresh();
}

} // namespace limn
