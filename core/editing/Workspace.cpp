#include "core/editing/Workspace.h"

#include "core/codegen/Validation.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/OpenShaders.h"
#include "core/editing/Placement.h"
#include "core/project/ProjectFile.h"
#include "core/stage/EffectCache.h"
#include "core/stage/NamedFiles.h"

#include <QFileInfo>

namespace limn {

Workspace::Workspace() : m_shaders(std::make_unique<OpenShaders>(*this)) {
    m_assets.setInBackground(true);
    m_assets.effects().setValidation(validateEffect);
    connect(&m_document, &Document::changed, this, &Workspace::restage);
    connect(&m_document, &Document::saved, this, &Workspace::watchFiles);
    connect(&m_document, &Document::viewChanged, this, &Workspace::followPlayhead);
    connect(&m_assets, &Assets::changed, this, [this] {
        restage();
        finishPreload();
    });
    connect(&m_watcher, &FileWatcher::touched, &m_assets.effects(), &EffectCache::tryReloadInBackground);
    connect(&m_watcher, &FileWatcher::changed, this, [this](const QStringList& files) {
        m_assets.reload(files);
        emit filesChanged(files);
    });
}

Workspace::~Workspace() = default;

void Workspace::restage() {
    m_preview.reset();
    const Diagnostics before = m_stage.diagnostics;
    m_stage = stageProject(project(), m_assets, &m_stage);
    m_stage.seek(m_seconds = project().timeline.time);
    m_usedFiles |= m_stage.files;
    watchFiles();
    emit stageChanged();
    m_assets.meshVariants().prune(); // those of a model that was reloaded
    if (before != m_stage.diagnostics)
        emit problemsChanged();
}

void Workspace::watchFiles() {
    QSet<QString> files = m_usedFiles | m_otherFiles;
    if (!m_document.path().isEmpty())
        files << m_document.path();
    m_watcher.watchOnly(files);
}

void Workspace::followPlayhead() {
    if (std::exchange(m_seconds, project().timeline.time) == project().timeline.time)
        return;
    m_stage.seek(m_seconds);
    emit timeChanged();
}

void Workspace::setAutoKey(bool on) {
    if (std::exchange(m_autoKey, on) != on)
        emit autoKeyChanged();
}

void Workspace::open(const Project& project, const QString& path, const Diagnostics& problems, bool modified) {
    m_fileProblems = problems;
    m_snapshot.reset();
    m_usedFiles.clear();
    m_preloaded = {};
    m_currentEffect = 0;
    setAutoKey(false);
    m_allowedFiles.clear();
    m_untitledFiles = untitledFilesFolder();
    m_assets.readAhead(drawnImages(project));
    m_document.reset(project, path, modified);
    m_assets.keepOnly(m_usedFiles);
    emit currentEffectChanged();
    emit shownChanged();
    emit problemsChanged();
}

bool Workspace::reloadProject(Diagnostics& problems) {
    if (!m_document.reload(problems))
        return false;
    m_fileProblems = problems;
    emit problemsChanged();
    return true;
}

void Workspace::preload(const QStringList& models, std::function<void(const Diagnostics&)> done) {
    m_assets.keepOnly(m_usedFiles); // an earlier failure is not watched, and so may be out of date
    m_preloading = models;
    m_preloaded = std::move(done);
    finishPreload();
}

void Workspace::finishPreload() {
    if (!m_preloaded)
        return;
    Diagnostics errors;
    bool waiting = false;
    for (const QString& path : m_preloading) {
        if (const LoadedModel& loaded = m_assets.model(path); !loaded.model) {
            errors.add(loaded.diagnostics);
            waiting = waiting || !loaded.diagnostics.hasErrors();
        }
    }
    if (!waiting)
        std::exchange(m_preloaded, {})(errors);
}

void Workspace::finishReloading() {
    m_shaders->commit();
    m_assets.effects().finishReloading();
}

void Workspace::edit(const QString& description, const std::function<void(Project&, const Scene&)>& change,
                     Gesture gesture) {
    m_document.apply(
        description, [&](Project& project) { change(project, scene()); }, gesture);
}

EffectEntry Workspace::newEffect(const QString& reference) {
    const auto effect = m_assets.effectNamed(reference);
    const Bounds subject = subjectBounds(m_stage, *m_stage.poseAt(project().timeline.time), {});
    return {.effect = reference,
            .targets = firstTargets(project(), effect.get()),
            .values = effect ? firstValues(*effect, subject) : QJsonObject()};
}

std::vector<int> Workspace::selectedNodes() const {
    std::vector<int> nodes;
    for (const QString& path : project().selection)
        if (const int node = scene().find(path); node >= 0)
            nodes.push_back(node);
    return nodes;
}

void Workspace::setCurrentEffect(int index) {
    if (index >= 0 && std::exchange(m_currentEffect, index) != index)
        emit currentEffectChanged();
}

void Workspace::preview(const std::optional<Project>& project) {
    if (!project && !m_preview)
        return;
    m_preview = project ? std::optional(stageProject(*project, m_assets, &m_stage)) : std::nullopt;
    emit shownChanged();
}

void Workspace::holdSnapshot(bool hold) {
    m_snapshot = hold ? std::optional(m_stage) : std::nullopt;
    emit shownChanged();
}

void Workspace::holdSnapshotOf(const Project& project) {
    m_snapshot = stageProject(project, m_assets, &m_stage);
    emit shownChanged();
}

void Workspace::ownFilesOf(Preset& preset) {
    Diagnostics reportedOnSaving;
    if (!m_document.path().isEmpty())
        changePaths(preset, OwnCopies(namedFiles(preset).keys(), ownFilesFolder(m_document.path()), reportedOnSaving));
}

void Workspace::useCopies(const OwnCopies& copyOf) {
    m_document.apply(tr("Copy the presets' files"), [&](Project& project) { changePaths(project, copyOf); });
    emit filesCopied(copyOf);
}

void Workspace::ownBroughtFiles(const QString& projectPath, Diagnostics& diagnostics) {
    useCopies({namedFiles(project()).keys(), ownFilesFolder(projectPath), diagnostics});
}

QString Workspace::editableFile(const QString& path, Diagnostics& diagnostics) {
    if (!isUnpacked(path) || !QFileInfo::exists(path))
        return path;
    const QString shared = path; // it may refer into the project, which is about to change
    QStringList folders{m_untitledFiles};
    if (!m_document.path().isEmpty())
        folders.prepend(ownFilesFolder(m_document.path()));
    Diagnostics ofCopying;
    for (const QString& folder : folders) {
        const OwnCopies copyOf(namedFiles(project()).keys() << shared, folder, ofCopying);
        if (QString copy = copyOf(shared); copy != shared) {
            useCopies(copyOf);
            return copy;
        }
    }
    diagnostics.add(ofCopying);
    return {};
}

Diagnostics Workspace::problems() const {
    Diagnostics all = m_stage.diagnostics;
    all.add(m_driverProblems);
    all.add(m_fileProblems);
    return all;
}

void Workspace::setDriverProblems(const Diagnostics& problems) {
    if (std::exchange(m_driverProblems, problems) != problems)
        emit problemsChanged();
}

void Workspace::watchAlso(const QString& file) {
    m_otherFiles << file;
    watchFiles();
}

} // namespace limn
