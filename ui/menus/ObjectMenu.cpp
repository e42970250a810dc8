#include "core/editing/Placement.h"
#include "core/editing/SceneEdits.h"
#include "ui/common/Widgets.h"
#include "ui/menus/Menus.h"
#include "ui/panels/MeshReportDialog.h"
#include "ui/panels/Outliner.h"

namespace limn {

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
        duplicateSelection(project, scene, *pose(),
                           stepAside(original, parts.workspace.stage(), *pose(), parts.viewport.camera()));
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
