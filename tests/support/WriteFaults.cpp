#include "tests/support/WriteFaults.h"

#include <csignal>
#include <sys/stat.h>
#include <unistd.h>

namespace limn::test {

FullDisk::FullDisk(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &m_before);
    const rlimit lowered{bytes, m_before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &lowered);
}

FullDisk::~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &m_before);
}

ReadOnlyFolder::ReadOnlyFolder(const QString& path)
    : m_path(path), m_before(QFile::permissions(path)), m_wasRoot(geteuid() == 0) {
    constexpr uid_t nobody = 65534;
    if (chmod(qPrintable(path), 0555) != 0 || (m_wasRoot && seteuid(nobody) != 0))
        qFatal("Cannot make %s read-only", qPrintable(path));
}

ReadOnlyFolder::~ReadOnlyFolder() {
    if (m_wasRoot && seteuid(0) != 0)
        qFatal("Cannot become root again");
    QFile::setPermissions(m_path, m_before);
}

} // namespace limn::test
