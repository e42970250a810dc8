#include "tests/support/WriteFaults.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace limn::test {
namespace {

/// Returns the limit that held before.
rlim_t limitFileSize(rlim_t bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlim_t before = std::exchange(limit.rlim_cur, bytes);
    setrlimit(RLIMIT_FSIZE, &limit);
    return before;
}

} // namespace

FullDisk::FullDisk(qint64 bytes) : m_before(limitFileSize(rlim_t(bytes))) {}

FullDisk::~FullDisk() {
    limitFileSize(m_before);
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
