#pragma once

#include "core/editing/Recovery.h"
#include "ui/code/CodePanel.h"

namespace limn {

/// Opens and saves the window's work, asks before any is lost, and keeps the recovery file.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    ProjectFiles(Workspace& workspace, CodePanel& code, QWidget* window);

    void startNew();
    void openExample(const QString& path);
    /// A project replaces the open work. Models replace it too, or with `addModels` join it. Effects and presets are
    /// added to the result. If a file is at fault, the open work stays as it was.
    void open(const QStringList& paths, bool addModels);
    /// False if there was nothing to recover, or the user did not want it.
    bool offerRecovery();
    /// Opens those of the files that are no part of the recovered work.
    void openAfterRecovery(QStringList paths);

    bool save();
    bool saveAs();
    void pack();
    /// Asks about unsaved work. True if it may go.
    bool mayClose();

    static QStringList recentFiles();
    /// The `.mat` file that brought this shader into the open work. Only a folder if several did, and empty if none.
    QString unityMaterialOf(const QString& shader) const { return m_unityMaterials.value(shader); }

signals:
    void presetWanted(const QString& path);
    void modelsAdded();
    void materialOpened();
    /// Before the work was closed, in which the project itself had no changes.
    void onlyShadersSaved();
    /// The window is about to close, and the work has been saved or given up.
    void closing();
    void said(const QString& message);

private:
    UnsavedWork unsavedWork() const;
    /// `next` is the file that would take its place.
    bool mayDropWork(const QString& next = {});
    void replaceWork(const Project& project, const QString& path, const Diagnostics& problems = {});
    bool openProject(const QString& path, bool asUntitled);
    void openModels(const QStringList& models, bool add, const QStringList& others);
    void addLooks(const QStringList& paths);
    /// On the selection, or with none on everything.
    void addMaterial(const QString& path, const MaterialEntry& material);
    void openUnityMaterial(const QString& path);
    bool saveTo(const QString& path);
    void storeRecovery();

    Workspace& m_workspace;
    CodePanel& m_code;
    QWidget* m_window;
    Recovery m_recovery;
    QTimer m_recoveryTimer;
    QHash<QString, QString> m_unityMaterials;
};

} // namespace limn
