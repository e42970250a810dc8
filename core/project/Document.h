#pragma once

#include "core/project/ProjectDelta.h"

#include <QUndoStack>

#include <functional>

namespace limn {

/// Edits that share a gesture, such as those of one drag, are one undo step. 0 is no gesture.
using Gesture = quint64;
Gesture newGesture();

/// The open project and its only writer. The camera and the playhead are saved, but are no edits: undo leaves them
/// alone. They and the selection do not count as modifications.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Project&)>;

    /// Beyond either, the oldest steps are forgotten.
    static constexpr int mostSteps = 1000;
    static constexpr size_t mostHistoryBytes = size_t(256) << 20;

    explicit Document(size_t historyLimit = mostHistoryBytes);

    const Project& project() const { return m_project; }
    /// Empty if it was never saved.
    const QString& path() const { return m_path; }
    QUndoStack& undoStack() { return m_undo; }
    /// An estimate of the memory that undo holds.
    size_t historyBytes() const;
    bool isModified() const;
    /// The digest of the file that the work started from. Empty if there is none, or it is not known.
    const QByteArray& basis() const { return m_basis; }
    /// For work that started from an earlier state of its file.
    void setBasis(const QByteArray& digest) { m_basis = digest; }
    /// Whether another program has written the file since it was opened or saved here.
    bool changedOnDisk() const;

    /// An edit that changes nothing leaves no step.
    void apply(const QString& description, const Edit& edit, Gesture gesture = 0);
    /// The playhead. Inside an edit, where it stood when the gesture began, so that a drag during playback sets one
    /// key.
    double editSeconds() const { return m_editSeconds.value_or(m_project.timeline.time); }
    void select(const QStringList& paths);
    /// Leaves a camera that has keys as it is.
    void setCamera(const Camera& camera);
    void setTime(double seconds);

    /// Starts afresh, with no history. `modified` is for work that no file holds.
    void reset(const Project& project, const QString& path, bool modified = false);
    /// Takes what the file holds now, as a step that can be undone.
    bool reload(Diagnostics& diagnostics);
    /// Lets the next save replace what another program wrote. Until then the work counts as unsaved.
    void keepOverDisk();
    bool save(const QString& path, Diagnostics& diagnostics);

signals:
    void changed();
    /// The camera or the playhead moved.
    void viewChanged();
    void saved();
    void wasReset();

private:
    class Step;
    const Step& stepAt(int index) const;
    void push(const QString& description, Project after, Gesture gesture);
    void exchange(ProjectDelta& other);
    void trimHistory();

    Project m_project;
    mutable std::optional<Project> m_saved = Project(); ///< Its view and selection follow the open project's.
    QString m_path;
    QByteArray m_basis;
    std::pair<Gesture, double> m_gestureStart;
    std::optional<double> m_editSeconds;
    size_t m_historyLimit;
    QUndoStack m_undo;
};

} // namespace limn
