#include "core/base/Platform.h"

#include "core/base/ProcessExit.h"

#include <QFile>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace limn {

void prepareProcess() {
    // A write beyond the user's file size limit then fails like one to a full disk, and does not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
}

void exitProcess(int status) {
    std::exit(status);
}

QStringList programArguments(int argc, char** argv) {
    QStringList words;
    for (int index = 0; index < argc; ++index)
        words << QString::fromLocal8Bit(argv[index]);
    return words;
}

QString ownProgram() {
    return "/proc/self/exe";
}

QProcessEnvironment workerEnvironment() {
    // Without huge pages, a quarter of a large import goes to page faults.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (!environment.contains("GLIBC_TUNABLES"))
        environment.insert("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216");
    return environment;
}

int becomeWorker() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    const int output = dup(STDOUT_FILENO);
    constexpr int pipeBytes = 1 << 20;
    fcntl(output, F_SETPIPE_SZ, pipeBytes);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return output;
}

void limitProcessorTime(qint64 seconds) {
    std::signal(SIGXCPU, [](int) { _exit(overdueStatus); });
    rlimit limit{};
    getrlimit(RLIMIT_CPU, &limit);
    limit.rlim_cur = std::min(rlim_t(seconds), limit.rlim_max);
    setrlimit(RLIMIT_CPU, &limit);
}

void allowProcessorTime(qint64 seconds) {
    limitProcessorTime(std::clock() / CLOCKS_PER_SEC + 1 + seconds);
}

void allowMemory(qint64 bytes) {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    limit.rlim_cur = std::min(pages * getpagesize() + rlim_t(bytes), limit.rlim_max);
    setrlimit(RLIMIT_AS, &limit);
}

void keepFreedMemory() {
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
}

void releaseFreedMemory() {
    malloc_trim(0);
}

double peakMebibytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return double(usage.ru_maxrss) / 1024;
}

QString realPath(const QString& path) {
    std::error_code failure;
    const auto real = std::filesystem::weakly_canonical(QFile::encodeName(path).toStdString(), failure);
    return failure ? path : QFile::decodeName(real.c_str());
}

QString serverOf(const QString&) {
    return {};
}

QString spelledAsOnDisk(const QString& path) {
    return path;
}

QString savingPlace(const QString& path) {
    return path;
}

QString moveOver(const QString& from, const QString& to) {
    const bool moved = std::rename(QFile::encodeName(from).constData(), QFile::encodeName(to).constData()) == 0;
    return moved ? QString() : qt_error_string();
}

bool isBeingWritten(const QString&) {
    return false;
}

} // namespace limn
