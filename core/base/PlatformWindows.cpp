#include "core/base/Platform.h"

#include "core/base/Diagnostic.h"
#include "core/base/ProcessExit.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QUuid>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <io.h>
#include <limits>
#include <memory>
#include <optional>
#include <thread>

#include <qt_windows.h>

#include <QRegularExpression>
#include <psapi.h>
#include <shellapi.h>

namespace limn {
namespace {

constexpr const char* parentVariable = "LIMN_PARENT_PROCESS";
constexpr qint64 ticksPerSecond = 10'000'000;
constexpr DWORD longestPath = 32'767;
constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

std::optional<int> exitStatus;
std::atomic<qint64> allowedTicks = std::numeric_limits<qint64>::max();

/// In the form that lifts the limit of 260 characters.
std::wstring longPath(const QString& path) {
    const QString native = QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath());
    return (native.startsWith(R"(\\)") ? R"(\\?\UNC)" + native.mid(1) : R"(\\?\)" + native).toStdWString();
}

/// Null if the file or folder cannot be opened so.
Handle openHandle(const QString& path, DWORD access, DWORD sharing) {
    HANDLE handle = CreateFileW(longPath(path).c_str(), access, sharing, nullptr, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

PROCESS_MEMORY_COUNTERS memoryCounters() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
    return counters;
}

qint64 usedTicks() {
    FILETIME created{}, ended{}, kernel{}, user{};
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
    const auto ticks = [](FILETIME time) { return qint64(time.dwHighDateTime) << 32 | time.dwLowDateTime; };
    return ticks(kernel) + ticks(user);
}

/// A job's own time limit counts no time in the kernel, and Windows checks it only every few seconds.
[[noreturn]] void watchParentAndTime(HANDLE parent) {
    constexpr DWORD pollMilliseconds = 100;
    while (WaitForSingleObject(parent, pollMilliseconds) == WAIT_TIMEOUT && usedTicks() < allowedTicks) {
    }
    TerminateProcess(GetCurrentProcess(), overdueStatus);
    std::_Exit(overdueStatus);
}

/// Of the job object that holds this worker. No limit is 0.
void setMemoryLimit(size_t bytes) {
    static HANDLE job = [] {
        HANDLE made = CreateJobObjectW(nullptr, nullptr);
        AssignProcessToJobObject(made, GetCurrentProcess());
        return made;
    }();
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION | (bytes > 0 ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0);
    limits.ProcessMemoryLimit = bytes;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
}

/// Unlike MoveFileEx, this replaces a file that a reader such as a virus scanner holds with leave to delete it. Only
/// NTFS has it.
bool renameAsPosix(const QString& from, const QString& to) {
    // FILE_RENAME_INFO, and the values that older headers lack.
    struct Request {
        DWORD flags = 0x1 | 0x2; // replace if it exists, with POSIX semantics
        HANDLE root = nullptr;
        DWORD nameBytes = 0;
        wchar_t name[longestPath + 1]{};
    };
    constexpr int fileRenameInfoEx = 22;
    const auto request = std::make_unique<Request>();
    request->nameBytes = DWORD(longPath(to).copy(request->name, longestPath) * sizeof(wchar_t));
    const Handle file = openHandle(from, DELETE, shareAll);
    return file && SetFileInformationByHandle(file.get(), FILE_INFO_BY_HANDLE_CLASS(fileRenameInfoEx), request.get(),
                                              sizeof(Request)) != FALSE;
}

} // namespace

void prepareProcess() {
    // The same bytes as on Linux: UTF-8, with no carriage returns.
    for (FILE* stream : {stdin, stdout, stderr})
        if (_fileno(stream) >= 0)
            _setmode(_fileno(stream), _O_BINARY);
    // Registered first, this runs after the destructors of statics. Windows would next kill the other threads and then
    // unload the DLLs, which can wait forever on a lock that one of those threads held.
    std::atexit([] {
        std::fflush(nullptr);
        if (exitStatus)
            TerminateProcess(GetCurrentProcess(), UINT(*exitStatus));
    });
    static const UINT usersCodePage = GetConsoleOutputCP();
    if (usersCodePage != 0 && !qEnvironmentVariableIsSet(parentVariable) && SetConsoleOutputCP(CP_UTF8) != FALSE)
        std::atexit([] { SetConsoleOutputCP(usersCodePage); });
}

void exitProcess(int status) {
    exitStatus = status;
    std::exit(status);
}

QStringList programArguments(int, char**) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    QStringList words;
    for (int index = 0; index < count; ++index) {
        // Windows shells leave wildcards to the program. No file's name can hold one.
        const QString word = QString::fromWCharArray(wide[index]);
        const QString name = QFileInfo(word).fileName();
        const bool isPattern = name.contains('*') || name.contains('?');
        const QStringList matches = isPattern ? QFileInfo(word).dir().entryList({name}, QDir::Files) : QStringList();
        for (const QString& match : matches.isEmpty() ? QStringList(name) : matches)
            words << word.chopped(name.size()) + match;
    }
    LocalFree(static_cast<HLOCAL>(wide));
    return words;
}

QString ownProgram() {
    std::wstring path(longestPath, 0);
    return QString::fromWCharArray(path.data(), GetModuleFileNameW(nullptr, path.data(), longestPath));
}

QProcessEnvironment workerEnvironment() {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(parentVariable, QString::number(GetCurrentProcessId()));
    return environment;
}

int becomeWorker() {
    // A crash or a failed assertion must end the process, and not wait in a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _set_error_mode(_OUT_TO_STDERR);
    std::signal(SIGABRT, [](int) { std::_Exit(1); });
    setMemoryLimit(0);
    HANDLE parent = OpenProcess(SYNCHRONIZE, FALSE, DWORD(qEnvironmentVariableIntValue(parentVariable)));
    std::thread(watchParentAndTime, parent).detach();
    const int output = _dup(_fileno(stdout));
    _dup2(_fileno(stderr), _fileno(stdout));
    return output;
}

void limitProcessorTime(qint64 seconds) {
    allowedTicks = seconds * ticksPerSecond;
}

void allowProcessorTime(qint64 seconds) {
    allowedTicks = usedTicks() + seconds * ticksPerSecond;
}

void allowMemory(qint64 bytes) {
    setMemoryLimit(memoryCounters().PagefileUsage + size_t(bytes));
}

// The heap of Windows has no such settings, and its threads share it.
void keepFreedMemory() {}
void releaseFreedMemory() {}

double peakMebibytes() {
    return double(memoryCounters().PeakWorkingSetSize) / (1 << 20);
}

QString serverOf(const QString& path) {
    // A device's name, as in \\?\UNC\nas, may lead anywhere, so there the whole path counts.
    static const QRegularExpression server(R"(\A(?|//([^/?.][^/]*)|(/[/?].+)))");
    return server.match(QDir::fromNativeSeparators(path)).captured(1).toLower();
}

QString realPath(const QString& path) {
    const QFileInfo file(path);
    if (path.isEmpty() || path.startsWith(":/"))
        return path;
    std::wstring real(longestPath, 0);
    const Handle handle = openHandle(path, 0, shareAll);
    if (const DWORD size = handle ? GetFinalPathNameByHandleW(handle.get(), real.data(), longestPath, 0) : 0;
        size > 0) {
        const QString plain =
            QString::fromWCharArray(real.data(), size).replace(R"(\\?\UNC)", R"(\)").remove(R"(\\?\)");
        return spelledAsOnDisk(QDir::fromNativeSeparators(plain));
    }
    const QString whole = file.absoluteFilePath();
    const QString folder = QFileInfo(whole).absolutePath();
    return folder.size() < whole.size() ? QDir(realPath(folder)).filePath(QFileInfo(whole).fileName()) : whole;
}

QString spelledAsOnDisk(const QString& path) {
    QString spelled = path;
    if (path.size() > 1 && path[1] == ':')
        spelled[0] = path[0].toUpper();
    for (qsizetype start = path.indexOf('/') + 1, end = 0; start > 0 && start < path.size(); start = end + 1) {
        end = (path + '/').indexOf('/', start);
        WIN32_FIND_DATAW found{};
        HANDLE search = FindFirstFileExW(longPath(path.left(end)).c_str(), FindExInfoBasic, &found,
                                         FindExSearchNameMatch, nullptr, 0);
        if (search == INVALID_HANDLE_VALUE)
            continue;
        FindClose(search);
        // A short name such as PROGRA~1 stays, so that paths below one folder keep a common start.
        const QString name = QString::fromWCharArray(found.cFileName);
        if (name.compare(path.mid(start, end - start), Qt::CaseInsensitive) == 0)
            spelled.replace(start, end - start, name);
    }
    return spelled;
}

/// QSaveFile gives up at once if another program has the file open.
QString savingPlace(const QString& path) {
    return QFileInfo(realPath(path)).dir().filePath(".limn-" + QUuid::createUuid().toString(QUuid::Id128).left(8));
}

QString moveOver(const QString& from, const QString& to) {
    constexpr DWORD pauseMilliseconds = 25;
    const QFileInfo target(to);
    if (target.isFile() && !target.isWritable())
        return tr("it is read-only");
    // An engine, an indexer or a virus scanner holds a file only for a moment.
    for (const QDeadlineTimer patience(2000);; Sleep(pauseMilliseconds)) {
        if (renameAsPosix(from, to) || MoveFileExW(longPath(from).c_str(), longPath(to).c_str(),
                                                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != FALSE)
            return {};
        const DWORD error = GetLastError();
        if (error != ERROR_SHARING_VIOLATION && (error != ERROR_ACCESS_DENIED || !target.isFile()))
            return qt_error_string(int(error));
        if (patience.hasExpired())
            return tr("another program has it open, or you may not change it");
    }
}

bool isBeingWritten(const QString& path) {
    return !openHandle(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE) &&
           GetLastError() == ERROR_SHARING_VIOLATION;
}

} // namespace limn
