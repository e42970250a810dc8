#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

namespace limn {

/// Reports changed files however they were saved: in place, by rename, or deleted and made again.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// The files need not exist yet.
    void watchOnly(const QSet<QString>& files);

signals:
    /// At once, while the files may be half written. `changed` follows.
    void touched(const QStringList& files);
    /// Once for a burst of writes, after the last.
    void changed(const QStringList& files);

private:
    using Stamp = std::pair<QDateTime, qint64>;
    static Stamp stampOf(const QString& file);
    void rearm();
    void report();

    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
    QHash<QString, Stamp> m_stamps;
    QSet<QString> m_touched;
    int m_waits = 0; ///< For a writer to finish.
};

} // namespace limn
