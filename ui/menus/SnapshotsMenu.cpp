#include "core/editing/Snapshots.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/menus/Menus.h"

namespace limn {
namespace {

void keep(const EditorParts& parts) {
    const Project& project = parts.workspace.project();
    const QString name = askName(parts.window, tr("Take a Snapshot"), freeSnapshotName(project, tr("Snapshot")));
    if (name.isEmpty() ||
        (std::ranges::count(project.snapshots, name, &Snapshot::name) > 0 &&
         ask(parts.window, tr("Overwrite the snapshot %1?").arg(name), {}, {tr("Overwrite"), tr("Cancel")}) != 0))
        return;
    parts.workspace.edit(tr("Take snapshot"),
                         [&](Project& changed, const Scene& scene) { keepSnapshot(changed, scene, name); });
}

void swapIn(const EditorParts& parts, size_t index) {
    QString kept;
    parts.workspace.edit(tr("Restore snapshot"),
                         [&](Project& project, const Scene& scene) { kept = swapInSnapshot(project, scene, index); });
    if (!kept.isEmpty())
        emit parts.files.said(tr("Your previous settings are saved as the snapshot %1.").arg(kept));
}

void compare(const EditorParts& parts, size_t index) {
    Project project = parts.workspace.project();
    takeLook(project, parts.workspace.scene(), parts.workspace.project().snapshots[index]);
    parts.workspace.holdSnapshotOf(project);
}

void rename(const EditorParts& parts, size_t index) {
    const QString old = parts.workspace.project().snapshots[index].name;
    if (const QString name = askName(parts.window, tr("Rename Snapshot"), old); !name.isEmpty() && name != old)
        parts.workspace.document().apply(tr("Rename snapshot"), [&](Project& project) {
            project.snapshots[index].name = freeSnapshotName(project, name);
        });
}

void remove(const EditorParts& parts, size_t index) {
    parts.workspace.document().apply(tr("Delete snapshot"), [&](Project& project) {
        project.snapshots.erase(project.snapshots.begin() + qsizetype(index));
    });
}

void fill(QMenu* menu, const EditorParts& parts) {
    const std::vector<Snapshot>& snapshots = parts.workspace.project().snapshots;
    menu->clear();
    qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu->setToolTipsVisible(true);
    addCommand(menu, tr("&Take a Snapshot..."), "add", {}, [parts] {
        keep(parts);
    })->setToolTip(tr("Saves the effects, materials and light inside this project, to go back to or compare with"));
    if (snapshots.empty())
        return;
    menu->addSeparator();
    const int present = presentSnapshot(parts.workspace.project(), parts.workspace.scene());
    for (size_t index = 0; index < snapshots.size(); ++index)
        addToggle(menu, plainCaption(snapshots[index].name), {}, {}, [parts, index](bool) {
            swapIn(parts, index);
        })->setChecked(int(index) == present);
    menu->addSeparator();
    const auto addForEach = [&](const QString& title, void (*run)(const EditorParts&, size_t)) {
        QMenu* choices = menu->addMenu(title);
        for (size_t index = 0; index < snapshots.size(); ++index)
            addCommand(choices, plainCaption(snapshots[index].name), {}, {}, [=] { run(parts, index); });
    };
    addForEach(tr("&Compare With"), compare);
    addForEach(tr("&Rename"), rename);
    addForEach(tr("&Delete"), remove);
}

} // namespace

void fillSnapshotsMenu(QMenu* menu, const EditorParts& parts) {
    QObject::connect(menu, &QMenu::aboutToShow, menu, [=] { fill(menu, parts); });
}

} // namespace limn
