#pragma once

#include <QFile>

#include <sys/resource.h>

namespace limn::test {

/// While it lives, no file of this process can grow beyond `bytes`.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes);
    ~FullDisk();
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    rlimit m_before{};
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
