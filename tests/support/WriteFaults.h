#pragma once

#include <QFile>

// Linux only: Windows has no limit on a file's size, and Wine no rights that bind root.

namespace limn::test {

/// While it lives, no file of this process can grow beyond `bytes`.
class FullDisk {
public:
    explicit FullDisk(qint64 bytes);
    ~FullDisk();
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    quint64 m_before = 0;
};

/// While it lives, nothing can be made in the folder, even if the tests run as root.
class ReadOnlyFolder {
public:
    explicit ReadOnlyFolder(const QString& path);
    ~ReadOnlyFolder();
    Q_DISABLE_COPY_MOVE(ReadOnlyFolder)

private:
    QString m_path;
    QFile::Permissions m_before;
    bool m_wasRoot = false;
};

} // namespace limn::test
