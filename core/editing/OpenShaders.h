#pragma once

#include "core/editing/OpenShader.h"

namespace limn {

class OwnCopies;
struct ParameterRename;

/// The shaders that a workspace has open, one for each file, whichever view opened them.
class OpenShaders : public QObject {
    Q_OBJECT

public:
    explicit OpenShaders(Workspace& workspace);
    ~OpenShaders() override;

    /// A missing file opens empty, and saving makes it. For a file that presets share, the project's own copy opens.
    /// Null if the file cannot be edited.
    OpenShader* open(const QString& path, Diagnostics& problems);
    /// Opens it with this text, even if its file can no longer be read.
    void restore(const QString& path, const UnsavedShader& shader);
    /// Null if that file is not open.
    OpenShader* find(const QString& path) const;
    /// By path.
    QMap<QString, UnsavedShader> unsaved() const;
    QHash<QString, QString> texts() const;
    /// From now on the project's values move to whichever of the two names the effect has. So they also come back when
    /// the text's edit is undone or dropped.
    void followRename(const ParameterRename& rename);

    /// The shader's includes, the project's entries and the files that include it follow it to its new file. Those
    /// files are opened and left unsaved. Another shader that is open as that file is closed, unless it has edits,
    /// which is an error.
    bool saveAs(OpenShader& shader, const QString& path, Diagnostics& problems);
    /// Drops its edits, and closes it in every view.
    void close(OpenShader& shader);
    void closeAll();
    /// Ends every pause after typing.
    void commit();

signals:
    void opened(OpenShader* shader);
    /// It lives until control returns to the event loop.
    void closed(OpenShader* shader);

private:
    OpenShader* add(const QString& path, const ShaderFile& file);
    void followCopies(const OwnCopies& copyOf);
    void redirectIncluders(const QString& from, const QString& to, Diagnostics& problems);
    void carryRenamedValues();

    Workspace& m_workspace;
    std::vector<ParameterRename> m_renames;
    QList<OpenShader*> m_shaders; ///< Children of this object.
};

} // namespace limn
