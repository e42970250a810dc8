#pragma once

#include "core/editing/BroughtFiles.h"
#include "core/editing/FileWatcher.h"
#include "core/project/Document.h"
#include "core/project/Keys.h"
#include "core/stage/Stage.h"

namespace limn {

class OpenShaders;

/// What one editor window works on: the document, its files, and the stage that follows both.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();
    ~Workspace() override;

    Document& document() { return m_document; }
    Assets& assets() { return m_assets; }
    OpenShaders& shaders() { return *m_shaders; }
    const Project& project() const { return m_document.project(); }
    /// It stands at the playhead.
    const Stage& stage() const { return m_stage; }
    const Scene& scene() const { return *m_stage.scene; }

    /// Replaces the open work. `problems` are those found in reading the file.
    void open(const Project& project, const QString& path, const Diagnostics& problems = {}, bool modified = false);
    /// Takes what the project's file holds now, as a step that can be undone.
    bool reloadProject(Diagnostics& problems);
    /// Loads models without using them, then calls `done` with their errors. A later call replaces a waiting one.
    void preload(const QStringList& models, std::function<void(const Diagnostics&)> done);
    /// Waits until the stage has every shader as it was last typed or saved. What writes the look out starts with this.
    void finishReloading();
    /// An edit that looks nodes up. The scene is the one from before it.
    void edit(const QString& description, const std::function<void(Project&, const Scene&)>& change,
              Gesture gesture = 0);
    /// The selection as nodes, in its order.
    std::vector<int> selectedNodes() const;
    /// A new entry for that file, with targets and values that suit the scene.
    EffectEntry newEffect(const QString& reference);

    /// The effect that panels and handles are about, or -1.
    int currentEffect() const { return std::min(m_currentEffect, int(m_stage.effects.size()) - 1); }
    void setCurrentEffect(int index);

    /// How an edit of a value meets keys now.
    Keying keying() const { return {m_document.editSeconds(), m_autoKey}; }
    void setAutoKey(bool on);

    /// Shows another project for a moment, without touching the document.
    void preview(const std::optional<Project>& project);
    const Stage& shownStage() const { return m_preview ? *m_preview : m_stage; }
    /// Keeps the present look to compare later ones with, or lets it go.
    void holdSnapshot(bool hold);
    /// Compares with another project's look.
    void holdSnapshotOf(const Project& project);
    const std::optional<Stage>& snapshot() const { return m_snapshot; }

    /// For a preset that is about to be applied: gives a saved project its own copies of the files that it carries.
    void ownFilesOf(Preset& preset);
    /// Copies all that presets have brought to beside that project file, and points the project there, as an edit.
    void ownBroughtFiles(const QString& projectPath, Diagnostics& diagnostics);
    /// The file to edit in place of this one. It is the same, unless other projects share it through a preset.
    /// Empty after an error.
    QString editableFile(const QString& path, Diagnostics& diagnostics);
    /// The files outside the project's folder that the user has allowed to be copied or exported.
    QStringList& allowedFiles() { return m_allowedFiles; }

    Diagnostics problems() const;
    void setDriverProblems(const Diagnostics& problems);
    /// Reports this file's changes too, although the project may not use it.
    void watchAlso(const QString& file);

signals:
    void stageChanged();
    /// The preview or the snapshot changed.
    void shownChanged();
    /// The playhead moved, and the stage has followed it.
    void timeChanged();
    void autoKeyChanged();
    void currentEffectChanged();
    void problemsChanged();
    void filesChanged(const QStringList& files);
    /// The project now uses copies of files that presets brought.
    void filesCopied(const limn::OwnCopies& copyOf);

private:
    void restage();
    void watchFiles();
    void followPlayhead();
    void finishPreload();
    void useCopies(const OwnCopies& copyOf);

    Document m_document;
    Assets m_assets;
    FileWatcher m_watcher;
    Stage m_stage;
    std::optional<Stage> m_preview;
    std::optional<Stage> m_snapshot;
    QSet<QString> m_usedFiles; ///< Since the project was opened, as undo can bring any of them back.
    QSet<QString> m_otherFiles;
    QStringList m_allowedFiles;
    QString m_untitledFiles = untitledFilesFolder();
    QStringList m_preloading;
    std::function<void(const Diagnostics&)> m_preloaded;
    Diagnostics m_fileProblems;
    Diagnostics m_driverProblems;
    int m_currentEffect = 0;
    double m_seconds = 0; ///< Where the playhead was last seen.
    bool m_autoKey = false;
    std::unique_ptr<OpenShaders> m_shaders;
};

} // namespace limn
