#include "core/editing/FileWatcher.h"

#include "core/base/Paths.h"

#include <QFileInfo>

namespace limn {

FileWatcher::FileWatcher() {
    constexpr int quietMilliseconds = 60; // some editors leave a file empty for a moment
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(quietMilliseconds);
    connect(&m_quiet, &QTimer::timeout, this, &FileWatcher::report);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this](const QString& file) {
        m_touched << file;
        m_quiet.start();
        emit touched({file});
    });
    // Not restarted, or a busy neighbor in the folder would put the report off forever.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!m_quiet.isActive())
            m_quiet.start();
        if (!m_touched.isEmpty()) // one that was moved away may be back
            emit touched(m_touched.values());
    });
}

FileWatcher::Stamp FileWatcher::stampOf(const QString& file) {
    const QFileInfo info(file);
    return {info.metadataChangeTime(), info.size()};
}

void FileWatcher::watchOnly(const QSet<QString>& files) {
    if (files == QSet<QString>(m_stamps.keyBegin(), m_stamps.keyEnd()))
        return;
    QHash<QString, Stamp> stamps;
    for (const QString& file : files)
        stamps[file] = m_stamps.value(file, stampOf(file));
    m_stamps = stamps;
    rearm();
}

/// A watch follows a file's identity, which a rename replaces. The folder's watch sees the new file arrive.
void FileWatcher::rearm() {
    QSet<QString> wanted;
    for (const QString& file : m_stamps.keys()) {
        const QStringList folders = foldersAbove(file);
        const auto nearest = std::ranges::find_if(folders, [](const QString& each) { return QFileInfo::exists(each); });
        if (nearest != folders.end()) // a whole drive can be missing
            wanted << *nearest << (QFileInfo::exists(file) ? file : *nearest);
    }
    for (const QString& path : m_watcher.files() + m_watcher.directories())
        if (m_touched.contains(path) || !wanted.remove(path))
            m_watcher.removePath(path);
    if (!wanted.isEmpty())
        m_watcher.addPaths(wanted.values());
}

void FileWatcher::report() {
    // On Windows an editor may keep others from reading until it has closed the file. Some never close it.
    constexpr int mostWaits = 30;
    if (std::ranges::any_of(m_touched, isBeingWritten) && ++m_waits <= mostWaits)
        return m_quiet.start();
    m_waits = 0;
    rearm();
    QStringList files;
    for (auto entry = m_stamps.begin(); entry != m_stamps.end(); ++entry) {
        const Stamp now = stampOf(entry.key());
        if (std::exchange(entry.value(), now) != now || m_touched.contains(entry.key()))
            files << entry.key();
    }
    m_touched.clear();
    if (!files.isEmpty())
        emit changed(files);
}

} // namespace limn
