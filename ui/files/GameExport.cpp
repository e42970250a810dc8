#include "ui/files/GameExport.h"

#include "core/base/Background.h"
#include "core/base/Files.h"
#include "core/export/bake/Material.h"
#include "core/stage/NamedFiles.h"
#include "ui/common/Dialogs.h"
#include "ui/common/OpenEditor.h"
#include "ui/common/Widgets.h"
#include "ui/files/BakeDialog.h"
#include "ui/files/ExportSummary.h"
#include "ui/files/OutsideFiles.h"
#include "ui/viewport/Viewport.h"

#include <QCoreApplication>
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

GameExport::GameExport(Workspace& workspace, Viewport& viewport, QMenu* menu, QWidget* window)
    : QObject(window), m_workspace(workspace), m_viewport(viewport), m_drawing(viewport.renderer()), m_window(window) {
    addCommand(menu, tr("To &three.js..."), {}, {}, [this] { chooseAndExport(ExportTarget::Threejs); });
    addCommand(menu, tr("To &Godot..."), {}, {}, [this] { chooseAndExport(ExportTarget::Godot); });
    addCommand(menu, tr("To &Unity, URP..."), {}, {}, [this] { chooseAndExport(ExportTarget::UnityUrp); });
    addCommand(menu, tr("To Unity, &Built-in Pipeline..."), {}, {}, [this] { chooseAndExport(ExportTarget::Unity); });
    addCommand(menu, tr("The Scene as g&lTF..."), {}, {}, [this] { chooseAndExport(ExportTarget::Gltf); });
    addCommand(menu, tr("Baked Te&xtures..."), {}, {}, [this] { chooseAndExport(ExportTarget::Textures); });
    QAction* tiling = addCommand(menu, tr("The &Material as Tiling Textures..."), {}, {},
                                 [this] { chooseAndExport(ExportTarget::Textures, selectedMaterial()); });
    const auto offerTiling = [this, tiling] {
        setAvailable(tiling, selectedMaterial().has_value(), tr("Select an object first"));
    };
    connect(menu, &QMenu::aboutToShow, this, offerTiling);
    menu->addSeparator();
    QAction* onSave = addToggle(menu, tr("Export on &Save"), {}, {}, [this](bool on) {
        m_last->onSave = on;
        m_last->remember();
    });
    connect(menu, &QMenu::aboutToShow, this, [this, onSave] {
        setAvailable(onSave, !m_last->path.isEmpty(), tr("Export this project once first"));
        onSave->setChecked(m_last->onSave);
    });
    connect(&workspace.document(), &Document::wasReset, this, &GameExport::recall);
    connect(&workspace.document(), &Document::saved, this, &GameExport::exportAfterSave);
    recall();
}

void GameExport::Destination::remember() const {
    if (project.isEmpty())
        return;
    if (path.isEmpty()) // a project that had this name before may have left one
        QSettings().remove(settingsKey(project));
    else
        QSettings().setValue(settingsKey(project),
                             QVariantList{exportTargetNames()[int(target)], path, onSave, bake.size.x, bake.seconds});
}

void GameExport::recall() {
    const QString& project = m_workspace.document().path();
    const QVariantList stored = QSettings().value(settingsKey(project)).toList();
    const qsizetype target = exportTargetNames().indexOf(stored.value(0).toString());
    m_last = std::make_shared<Destination>(
        target < 0 ? Destination{project}
                   : Destination{project, ExportTarget(target), stored.value(1).toString(), stored.value(2).toBool()});
    if (const int side = stored.value(3).toInt(); side >= BakeOptions::smallestSide && side <= BakeOptions::largestSide)
        m_last->bake = {glm::ivec2(side), stored.value(4).toDouble()};
}

std::optional<int> GameExport::selectedMaterial() const {
    const Stage& stage = m_workspace.stage();
    const std::vector<int> groups = stage.scene->groups(m_workspace.project().selection);
    for (size_t part = 0; part < stage.partMaterials.size(); ++part)
        if (groups[stage.scene->parts[part].node] != 0 && stage.partMaterials[part] != Stage::notDrawn)
            return stage.partMaterials[part];
    return std::nullopt;
}

void GameExport::enqueue(ExportTarget target, const QString& path, const BakeOptions& bake,
                         const std::shared_ptr<Destination>& destination) {
    if (!m_workspace.assets().loading().empty())
        return emit said(tr("Not exported: a model is still loading"));
    m_workspace.finishReloading();
    const QString& project = m_workspace.document().path();
    const auto job = std::make_shared<Job>(Job{target,
                                               path,
                                               destination,
                                               {m_workspace.project(), m_workspace.stage(), projectName(project), bake},
                                               {project, m_last->untitledId}});
    job->source.withScene = takesScene(target, path);
    const Stage& stage = job->source.stage;
    if (!stage.diagnostics.hasErrors() && !mayTakeFiles(m_window, m_workspace, stage.files.values(), tr("Export")))
        return emit said(tr("Not exported"));
    if (bakes(stage, target))
        prepareToBake(job->source);
    emit said(tr("Exporting..."));
    if (m_jobs.size() > 1 && !m_jobs.back()->destination && m_jobs.back()->path == path &&
        m_jobs.back()->target == target)
        m_jobs.pop_back(); // an earlier save's, which has not begun
    m_jobs.push_back(job);
    if (m_jobs.size() == 1)
        startNext();
}

void GameExport::prepareToBake(ExportSource& source) {
    source.stage.diagnostics.add(m_viewport.renderer().slowLooksOf(source.stage));
    source.bake.draw = m_drawing.forOtherThreads();
    std::optional<int>& tiled = source.bake.tiledMaterial;
    if (!tiled)
        return;
    tiled = selectedMaterial(); // a reload may have staged the project again
    if (tiled)
        source.name = bake::effectName(source.stage.materials[*tiled]);
    else
        source.stage.diagnostics.error(source.name, 0, tr("the material that was to be tiled is no longer selected"));
}

void GameExport::startNext() {
    const std::shared_ptr<Job> job = m_jobs.front();
    const auto work = [job] { job->files = prepareExport(job->source, job->target, job->problems); };
    inBackground(this, work, [this, job] {
        write(*job);
        m_jobs.pop_front();
        if (!m_jobs.empty())
            startNext();
    });
}

void GameExport::finish() {
    while (!m_jobs.empty())
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
}

void GameExport::write(const Job& job) {
    if (job.destination && !job.files.empty() && !job.problems.empty() &&
        ask(m_window, tr("Not everything can go into this export."), briefly(job.problems),
            {tr("Export"), tr("Cancel")}) != 0)
        return emit said(tr("Not exported"));
    Diagnostics problems = job.files.empty() ? job.problems : Diagnostics();
    Written written = writeExport(job.files, job.target, job.path, problems, job.owner);
    if (written == Written::InOthersPlace) {
        problems = {};
        if (ask(m_window, tr("Replace another project's export?"),
                tr("%1 holds one under the same names.").arg(job.path), {tr("Replace"), tr("Cancel")}) == 0)
            written =
                writeExport(job.files, job.target, job.path, problems, {job.owner.project, job.owner.untitledId, true});
    }
    if (written != Written::Done) {
        emit said(tr("Not exported"));
        return showProblems(m_window, tr("The export failed."), problems);
    }
    const QString kept = problems.empty() ? QString() : "; " + briefly(problems).replace('\n', "; ");
    emit said(tr("Exported %1").arg(job.path) + kept);
    if (job.destination)
        showExportSummary(m_window, job.target, job.path, job.files, job.problems);
    if (job.destination && !job.source.bake.tiledMaterial) { // which follows the selection, and so is not repeated
        job.destination->bake = {job.source.bake.size, job.source.bake.seconds};
        job.destination->target = job.target;
        job.destination->path = job.path;
        job.destination->remember();
    }
}

void GameExport::chooseAndExport(ExportTarget target, std::optional<int> tiledMaterial) {
    commitOpenEditor();
    std::optional bake = BakeOptions{m_last->bake.size, m_workspace.project().timeline.time, tiledMaterial};
    if (bakes(m_workspace.stage(), target))
        bake = askBakeOptions(m_window, *bake);
    if (!bake)
        return;
    const QString before = target == m_last->target ? m_last->path : QString();
    // A project is often named after its model.
    const QString glb = before.isEmpty() ? projectName(m_workspace.document().path()) + "-scene.glb" : before;
    const QString path = target == ExportTarget::Gltf
                             ? askFileToSave(m_window, tr("Export the Scene"), "glTF (*.glb)", glb)
                             : askFolder(m_window, tr("Export into a Folder"), before);
    if (path.isEmpty())
        return;
    Diagnostics problems;
    if (checkIsNoSource(path, inputsOf(m_workspace.project(), m_workspace.stage()), problems))
        enqueue(target, path, *bake, m_last);
    showProblems(m_window, tr("The export failed."), problems);
}

void GameExport::exportAfterSave() {
    const QString& project = m_workspace.document().path();
    // A copy under another name must not write over what its original exported.
    if (!m_last->project.isEmpty() && m_last->project != project)
        m_last = std::make_shared<Destination>(Destination{project, m_last->target, m_last->path, false, m_last->bake});
    m_last->project = project;
    m_last->remember();
    if (m_last->onSave)
        enqueue(m_last->target, m_last->path, m_last->bake, nullptr);
}

} // namespace limn
