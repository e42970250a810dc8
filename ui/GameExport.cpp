#include "ui/GameExport.h"

#include "core/base/Background.h"
#include "ui/common/Dialogs.h"
#include "ui/common/OpenEditor.h"
#include "ui/common/Widgets.h"

#include <QFileInfo>
#include <QMenu>
#include <QSettings>

namespace limn {
namespace {

QString settingsKey(const QString& project) {
    return "exports/" + project.toUtf8().toPercentEncoding();
}

QString projectName(const QString& path) {
    return path.isEmpty() ? "untitled" : QFileInfo(path).completeBaseName();
}

} // namespace

GameExport::GameExport(Workspace& workspace, QMenu* menu, QWidget* window)
    : QObject(window), m_workspace(workspace), m_window(window) {
    addCommand(menu, tr("To &three.js..."), {}, {}, [this] { chooseAndExport(ExportTarget::Threejs); });
    addCommand(menu, tr("To &Godot..."), {}, {}, [this] { chooseAndExport(ExportTarget::Godot); });
    addCommand(menu, tr("To &Unity, URP..."), {}, {}, [this] { chooseAndExport(ExportTarget::UnityUrp); });
    addCommand(menu, tr("To Unity, &Built-in Pipeline..."), {}, {}, [this] { chooseAndExport(ExportTarget::Unity); });
    addCommand(menu, tr("The Scene as g&lTF..."), {}, {}, [this] { chooseAndExport(ExportTarget::Gltf); });
    menu->addSeparator();
    QAction* onSave = addToggle(menu, tr("Export on &Save"), {}, {}, [this](bool on) {
        m_last.onSave = on;
        remember();
    });
    connect(menu, &QMenu::aboutToShow, this, [this, onSave] {
        setAvailable(onSave, !m_last.path.isEmpty(), tr("Export this project once first"));
        onSave->setChecked(m_last.onSave);
    });
    connect(&workspace.document(), &Document::wasReset, this, &GameExport::recall);
    connect(&workspace.document(), &Document::saved, this, &GameExport::exportAfterSave);
    recall();
}

void GameExport::remember() const {
    if (const QString& project = m_workspace.document().path(); !project.isEmpty() && !m_last.path.isEmpty())
        QSettings().setValue(settingsKey(project),
                             QVariantList{exportTargetNames()[int(m_last.target)], m_last.path, m_last.onSave});
}

void GameExport::recall() {
    const QVariantList stored = QSettings().value(settingsKey(m_workspace.document().path())).toList();
    const qsizetype target = exportTargetNames().indexOf(stored.value(0).toString());
    m_last = {};
    if (target >= 0)
        m_last = {ExportTarget(target), stored.value(1).toString(), stored.value(2).toBool()};
}

void GameExport::prepare(ExportTarget target, const std::function<void(const Prepared&)>& done) {
    if (!m_workspace.assets().loading().empty())
        return emit said(tr("Not exported: a model is still loading"));
    emit said(tr("Exporting..."));
    const auto prepared = std::make_shared<Prepared>();
    const auto source = std::make_shared<const ExportSource>(
        ExportSource{m_workspace.project(), m_workspace.stage(), projectName(m_workspace.document().path())});
    const auto work = [=] { prepared->files = prepareExport(*source, target, prepared->problems); };
    inBackground(this, work, [=, this, number = ++m_begun] {
        if (number == m_begun)
            done(*prepared);
    });
}

bool GameExport::write(const Prepared& prepared, const Destination& to) {
    Diagnostics problems = prepared.files.empty() ? prepared.problems : Diagnostics();
    const bool written = writeExport(prepared.files, to.target, to.path, problems);
    const QString kept = problems.empty() ? QString() : "; " + problems.toString().replace('\n', "; ");
    emit said(written ? tr("Exported %1").arg(to.path) + kept : tr("Not exported"));
    if (!written)
        showProblems(m_window, tr("The export failed."), problems);
    return written;
}

void GameExport::chooseAndExport(ExportTarget target) {
    commitOpenEditor();
    const QString before = target == m_last.target ? m_last.path : QString();
    const QString glb = before.isEmpty() ? projectName(m_workspace.document().path()) + ".glb" : before;
    const QString path = target == ExportTarget::Gltf
                             ? askFileToSave(m_window, tr("Export the Scene"), "glTF (*.glb)", glb)
                             : askFolder(m_window, tr("Export into a Folder"), before);
    if (path.isEmpty())
        return;
    prepare(target, [=, this](const Prepared& prepared) {
        const Destination to{target, path, m_last.onSave};
        if (!prepared.files.empty() && !prepared.problems.empty() &&
            ask(m_window, tr("Not everything can go into this export."), prepared.problems.toString(),
                {tr("Export"), tr("Cancel")}) != 0)
            return emit said(tr("Not exported"));
        if (write(prepared, to)) {
            m_last = to;
            remember();
        }
    });
}

void GameExport::exportAfterSave() {
    remember(); // it may have a new name
    if (m_last.onSave)
        prepare(m_last.target, [this, to = m_last](const Prepared& prepared) { write(prepared, to); });
}

} // namespace limn
