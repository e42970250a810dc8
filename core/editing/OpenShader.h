#pragma once

#include "core/base/TextEdit.h"
#include "core/editing/Recovery.h"
#include "core/editing/ShaderFile.h"

#include <QTextDocument>
#include <QTimer>

namespace limn {

class Workspace;

/// A shader file being edited: its text, its undo, its errors and how it stands to the file on disk. All views of the
/// file share this one object. The text is used instead of the file until it is saved or closed.
class OpenShader : public QObject {
    Q_OBJECT

public:
    OpenShader(Workspace& workspace, const QString& path, ShaderFile file);

    Workspace& workspace() const { return m_workspace; }
    const QString& path() const { return m_path; }
    bool isReadOnly() const;
    /// With `\n` for line ends.
    const QString& text() const { return m_text; }
    /// The first message of each line, from 1.
    QMap<int, QString> errors() const;

    /// For a view that is typed in. Its changes reach the image after a pause, or on `commit`.
    QTextDocument& document() { return m_document; }
    void commit();
    /// One undo step, which reaches the image with no pause. All ranges are of the text before it. Does nothing and
    /// returns false if the file is read-only, or if a range overlaps another or leaves the text.
    bool apply(std::vector<TextEdit> edits);
    /// These take any view's steps, and also make no pause.
    void undo();
    void redo();

    bool isModified() const { return m_text != m_file.text; }
    UnsavedShader unsaved() const { return {m_text, m_basis}; }
    void restore(const UnsavedShader& shader);

    /// Takes in what another program wrote, unless there are edits here.
    void followDisk();
    /// Whether the edits started from another file than the one that was last seen on disk.
    bool isInConflict() const { return isModified() && !m_onDisk.isEmpty() && m_onDisk != m_basis; }
    /// As a step that can be undone.
    bool loadFromDisk(Diagnostics& problems);
    void keepEdits();
    /// Replaces whatever is on disk.
    bool save(Diagnostics& problems) { return write(m_path, problems); }

signals:
    void textChanged();
    /// Its text, its file, or how the two stand to each other.
    void stateChanged();
    void errorsChanged();
    /// These two enclose a change of the whole text, which says nothing of where a place in it went.
    void aboutToBeReplaced();
    void replaced();

private:
    friend class OpenShaders;

    /// From then on it is that file's.
    bool write(const QString& path, Diagnostics& problems);
    /// To a copy of its file, with its edits and its undo.
    void moveTo(const QString& copy);
    /// Lets the image go back to the file.
    void withdraw();
    void attach(const QString& path);
    void followDocument();
    void editAsOneStep(const std::vector<TextEdit>& edits);
    void replaceText(const QString& text);
    void publish();

    Workspace& m_workspace;
    QString m_path;
    ShaderFile m_file;   ///< As last read or written.
    QByteArray m_onDisk; ///< The file's digest when it was last seen.
    QByteArray m_basis;  ///< Its digest when the edits started.
    QString m_text;      ///< The document's.
    QTimer m_pause;
    QTextDocument m_document;
};

} // namespace limn
