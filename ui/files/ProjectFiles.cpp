#include "ui/files/ProjectFiles.h"

#include "core/base/Files.h"
#include "core/editing/CarriedFiles.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/MaterialDrops.h"
#include "core/editing/OpenShaders.h"
#include "core/editing/Pack.h"
#include "core/editing/Placement.h"
#include "core/editing/PresetFiles.h"
#include "core/editing/SceneEdits.h"
#include "core/formats/unity/MaterialFile.h"
#include "core/project/ProjectFile.h"
#include "ui/common/Dialogs.h"
#include "ui/files/Converting.h"
#include "ui/files/OutsideFiles.h"
#include "ui/files/RecoveryOffer.h"

#include <QDir>
#include <QSettings>

namespace limn {
namespace {

QString projectFilter() {
    return tr("Limn projects") + " (*.limn)";
}

void remember(const QString& path) {
    constexpr qsizetype mostRecent = 10;
    QStringList files = QStringList(path) + ProjectFiles::recentFiles();
    files.removeDuplicates();
    QSettings().setValue("recentFiles", files.mid(0, mostRecent));
}

QString nameOf(const QString& path) {
    return path.isEmpty() ? tr("Untitled") : QFileInfo(path).fileName();
}

QStringList namesOf(const UnsavedWork& work) {
    QStringList names = work.project ? QStringList(nameOf(work.projectPath)) : QStringList();
    for (const QString& path : work.shaders.keys())
        names << nameOf(path);
    return names;
}

} // namespace

ProjectFiles::ProjectFiles(Workspace& workspace, CodePanel& code, QWidget* window)
    : QObject(window), m_workspace(workspace), m_code(code), m_window(window) {
    constexpr int recoveryMilliseconds = 1500;
    m_recoveryTimer.setSingleShot(true);
    m_recoveryTimer.setInterval(recoveryMilliseconds);
    connect(&m_recoveryTimer, &QTimer::timeout, this, &ProjectFiles::storeRecovery);
    // Not restarted, or steady typing would put it off for ever.
    const auto soon = [this] { m_recoveryTimer.isActive() ? void() : m_recoveryTimer.start(); };
    connect(&workspace.document(), &Document::changed, this, soon);
    connect(&code, &CodePanel::edited, this, soon);
    connect(&workspace.document(), &Document::saved, this, &ProjectFiles::storeRecovery);
}

QStringList ProjectFiles::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

UnsavedWork ProjectFiles::unsavedWork() const {
    const Document& document = m_workspace.document();
    return {document.path(), document.isModified() ? std::optional(document.project()) : std::nullopt, document.basis(),
            m_workspace.shaders().unsaved()};
}

void ProjectFiles::storeRecovery() {
    Diagnostics problems;
    if (!m_recovery.store(unsavedWork(), problems))
        emit said(tr("Unsaved work is not protected: %1").arg(problems.toString()));
}

bool ProjectFiles::offerRecovery() {
    const auto orphan = Recovery::adoptOrphan();
    const auto work = orphan ? askToRecover(m_window, *orphan) : std::nullopt;
    if (!work)
        return false;
    if (work->project) {
        m_workspace.open(*work->project, work->projectPath, {}, true);
        m_workspace.document().setBasis(work->projectBasis);
    } else if (work->projectPath.isEmpty() || !openProject(work->projectPath, false)) {
        m_workspace.open(newProject(), {});
    }
    for (const QString& path : work->shaders.keys()) {
        m_workspace.shaders().restore(path, work->shaders[path]);
        m_code.open(path);
    }
    if (Diagnostics problems; m_recovery.store(*work, problems))
        orphan->discard();
    return true;
}

void ProjectFiles::openAfterRecovery(QStringList paths) {
    QSet<QString> present{realPath(m_workspace.document().path())};
    for (const QString& file : m_workspace.stage().files)
        present << realPath(file);
    paths.removeIf([&](const QString& path) { return present.contains(realPath(QFileInfo(path).absoluteFilePath())); });
    open(paths, false);
}

bool ProjectFiles::mayDropWork(const QString& next) {
    commitOpenEditor();
    const QStringList names = namesOf(unsavedWork());
    if (names.isEmpty())
        return true;
    const int answer = ask(m_window, tr("Save the changes to %1?").arg(names.join(", ")),
                           next.isEmpty() ? QString() : tr("%1 is about to be opened instead.").arg(nameOf(next)),
                           {tr("Save"), tr("Discard"), tr("Cancel")});
    if (answer != 0)
        return answer == 1;
    const bool shadersSaved = m_code.saveAll();
    if (m_workspace.document().isModified())
        return save() && shadersSaved;
    if (shadersSaved)
        emit onlyShadersSaved();
    return shadersSaved;
}

void ProjectFiles::replaceWork(const Project& project, const QString& path, const Diagnostics& problems) {
    m_workspace.shaders().closeAll();
    m_unityMaterials.clear();
    m_workspace.open(project, path, problems);
}

bool ProjectFiles::mayClose() {
    if (!mayDropWork())
        return false;
    emit closing();
    m_recoveryTimer.stop();
    m_recovery.discard();
    return true;
}

void ProjectFiles::startNew() {
    if (mayDropWork())
        replaceWork(newProject(), {});
}

void ProjectFiles::openExample(const QString& path) {
    openProject(path, true);
}

bool ProjectFiles::openProject(const QString& path, bool asUntitled) {
    Diagnostics problems;
    if (!loadProject(path, problems)) {
        showProblems(m_window, tr("The project was not opened."), problems);
        return false;
    }
    // Read again, since the answer may have saved this very file.
    problems = {};
    const auto project = mayDropWork(path) ? loadProject(path, problems) : std::nullopt;
    if (!project)
        return false;
    replaceWork(*project, asUntitled ? QString() : path, problems);
    if (!asUntitled)
        remember(path);
    return true;
}

void ProjectFiles::open(const QStringList& paths, bool addModels) {
    QStringList models;
    QStringList others;
    for (const QString& given : paths) {
        const QString path = absolutePath(given);
        if (fileKind(path) != FileKind::Project)
            (fileKind(path) == FileKind::Model && !mayHoldMaps(path) ? models : others) << path;
        else if (openProject(path, false))
            addModels = true;
        else
            return;
    }
    models.isEmpty() ? addLooks(others) : openModels(models, addModels, others);
}

void ProjectFiles::openModels(const QStringList& models, bool add, const QStringList& others) {
    m_workspace.preload(models, [=, this](const Diagnostics& errors) {
        if (errors.hasErrors())
            return showProblems(m_window, tr("The model was not opened."), errors);
        const Stage& stage = m_workspace.stage();
        const auto addTo = [&](Project& project, const Scene& scene) {
            Bounds standing = add ? subjectBounds(stage, *stage.poseAt(project.timeline.time), {}) : Bounds();
            for (const QString& path : models) {
                SceneObject object = objectForModel(path);
                placeBeside(object, m_workspace.assets().model(path).model, standing,
                            project.camera.value_or(Camera()));
                addObject(project, scene, object);
            }
        };
        if (add) {
            m_workspace.edit(tr("Add model"), addTo);
        } else if (mayDropWork(models[0])) {
            Project project = newProject();
            addTo(project, Scene());
            project.selection.clear();
            replaceWork(project, {});
            remember(models[0]);
        } else {
            return;
        }
        emit modelsAdded();
        addLooks(others);
    });
}

void ProjectFiles::addLooks(const QStringList& paths) {
    QStringList maps;
    for (const QString& given : paths) {
        const QString path = convertedIfNeeded(given, m_workspace, m_window);
        if (path.isEmpty())
            continue;
        if (mayHoldMaps(path)) {
            maps << path;
        } else if (fileKind(path) == FileKind::Preset) {
            emit presetWanted(path);
        } else if (fileKind(path) == FileKind::UnityMaterial) {
            openUnityMaterial(path);
        } else if (const auto effect = m_workspace.assets().effect(path).effect;
                   effect && effect->hasPass(Pass::Draw::Surface)) {
            addMaterial(path, {.effect = path, .inherit = path == given});
        } else {
            m_workspace.edit(tr("Add %1").arg(nameOf(path)), [&](Project& project, const Scene& scene) {
                applyPreset(project, scene, {.effects = {m_workspace.newEffect(path)}},
                            firstTargets(project, effect.get()));
            });
            m_workspace.setCurrentEffect(int(m_workspace.project().effects.size()) - 1);
        }
    }
    if (!maps.isEmpty())
        emit said(dropMaps(m_workspace, maps, -1));
}

void ProjectFiles::addMaterial(const QString& path, const MaterialEntry& material) {
    if (m_workspace.scene().parts.empty()) {
        addBall(m_workspace);
        emit modelsAdded();
    }
    m_workspace.edit(tr("Add %1").arg(nameOf(path)), [&](Project& project, const Scene& scene) {
        applyPreset(project, scene, {.material = material},
                    project.selection.isEmpty() ? Targets() : Targets{Targets::Kind::Selection});
        if (project.selection.isEmpty()) // the Material tab shows only what is selected
            project.selection = topLevelPaths(scene);
    });
    emit materialOpened();
}

void ProjectFiles::openUnityMaterial(const QString& path) {
    Diagnostics problems;
    const auto material = unity::readMaterial(path, problems);
    if (material) {
        addMaterial(path, *material);
        const bool isAlone = m_unityMaterials.value(material->effect, path) == path;
        m_unityMaterials[material->effect] = isAlone ? path : folderOf(path) + '/';
    }
    showProblems(m_window, material ? tr("The material was opened in part.") : tr("The material was not opened."),
                 problems);
}

bool ProjectFiles::saveTo(const QString& path) {
    Diagnostics ofCopying;
    m_workspace.ownBroughtFiles(path, ofCopying);
    Diagnostics problems;
    if (!m_workspace.document().save(path, problems)) {
        showProblems(m_window, tr("The project was not saved."), problems);
        return false;
    }
    showProblems(m_window, tr("The project was saved, but some files of presets are still outside its folder."),
                 ofCopying);
    remember(path);
    const QStringList left = namesOf(unsavedWork());
    emit said(left.isEmpty() ? tr("Saved %1").arg(path) : tr("Saved %1, but not %2").arg(path, left.join(", ")));
    return true;
}

bool ProjectFiles::save() {
    const QString path = m_workspace.document().path();
    if (path.isEmpty())
        return saveAs();
    const auto answer =
        m_workspace.document().changedOnDisk() ? askAboutNewerFile(m_window, path) : NewerFile::Overwrite;
    return answer == NewerFile::SaveAs ? saveAs() : answer == NewerFile::Overwrite && saveTo(path);
}

bool ProjectFiles::saveAs() {
    const QString& old = m_workspace.document().path();
    const QString path =
        askFileToSave(m_window, tr("Save the Project As"), projectFilter(), old.isEmpty() ? "untitled.limn" : old);
    return !path.isEmpty() &&
           saveTo(fileKind(path) == FileKind::Project ? path : unusedPath(folderOf(path), nameOf(path), "limn"));
}

void ProjectFiles::pack() {
    const QString path = askFileToSave(m_window, tr("Pack the Project into a Folder"), projectFilter(),
                                       QFileInfo(nameOf(m_workspace.document().path())).completeBaseName() + ".limn");
    Diagnostics problems;
    if (path.isEmpty())
        return;
    m_code.saveAll(); // one that stays unsaved is packed as it was typed
    m_workspace.finishReloading();
    if (!mayTakeFiles(m_window, m_workspace, filesToCarry(namedFiles(m_workspace.project()), m_workspace.assets()),
                      tr("Pack")))
        return;
    const bool packed = packProject(m_workspace.project(), path, m_workspace.assets(), problems);
    showProblems(m_window,
                 packed ? tr("The project was packed without some files.") : tr("The project was not packed."),
                 problems);
    if (packed)
        emit said(tr("Packed into %1").arg(folderOf(path)));
}

} // namespace limn
