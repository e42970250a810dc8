#include "core/base/Worker.h"

#include "core/base/Platform.h"

#include <QThreadStorage>

#include <cstdio>
#include <map>

namespace limn {
namespace {

constexpr const char* workerFlag = "--worker";
constexpr char resultFollows = 127;

QByteArray withLength(const QByteArray& message) {
    const qint64 size = message.size();
    return QByteArray(reinterpret_cast<const char*>(&size), sizeof(size)) + message;
}

template <class Read>
std::optional<QByteArray> messageFrom(const Read& read) {
    qint64 size = 0;
    if (!read(reinterpret_cast<char*>(&size), sizeof(size)))
        return std::nullopt;
    QByteArray message(size, 0);
    return read(message.data(), size) ? std::optional(message) : std::nullopt;
}

[[noreturn]] void serve(const WorkerJob& job) {
    QFile output;
    if (!output.open(becomeWorker(), QIODevice::WriteOnly))
        std::_Exit(1);
    // QFile can return less than it is asked for from a pipe.
    const auto read = [](char* data, qint64 size) { return size == 0 || std::fread(data, size, 1, stdin) == 1; };
    while (const auto request = messageFrom(read)) {
        WorkerReply reply(output);
        job.answer(*request, reply);
        output.flush();
    }
    std::_Exit(0);
}

} // namespace

void WorkerReply::progress(int percent) {
    if (percent <= m_percent)
        return;
    m_percent = std::min(percent, 100);
    if (m_output.putChar(char(m_percent)))
        m_output.flush();
}

bool WorkerReply::write(const char* data, qint64 size) {
    return (std::exchange(m_marked, true) || m_output.putChar(resultFollows)) && m_output.write(data, size) == size;
}

void WorkerReply::writeMessage(const QByteArray& message) {
    const QByteArray bytes = withLength(message);
    write(bytes.constData(), bytes.size());
}

Worker::Worker(const WorkerJob& job, WorkControl* control) : m_job(job), m_control(control) {
    m_process.setStandardErrorFile(QProcess::nullDevice());
    m_process.setProcessEnvironment(workerEnvironment());
}

Worker& Worker::ofThisThread(const WorkerJob& job) {
    // Not thread_local, whose memory MinGW frees before it calls the destructor. Never deleted, as threads may outlive
    // it.
    static auto* const workers = new QThreadStorage<std::map<const WorkerJob*, Worker>*>;
    if (!workers->hasLocalData())
        workers->setLocalData(new std::map<const WorkerJob*, Worker>);
    return workers->localData()->try_emplace(&job, job).first->second;
}

bool Worker::ask(const QByteArray& request) {
    if (!isStarted())
        m_process.start(ownProgram(), {workerFlag, m_job.name});
    if (!m_process.waitForStarted(-1)) {
        m_failure = Failure::NotStarted;
        return false;
    }
    m_process.write(withLength(request));
    for (char byte = 0; read(&byte, 1);) {
        if (byte == resultFollows)
            return true;
        if (m_control)
            m_control->percent = static_cast<unsigned char>(byte);
    }
    return false;
}

bool Worker::read(char* data, qint64 size) {
    constexpr int pollMilliseconds = 50;
    while (size > 0) {
        const qint64 count = std::max<qint64>(m_process.read(data, size), 0);
        data += count;
        size -= count;
        if (count > 0)
            continue;
        const bool canceled = m_control && m_control->canceled;
        if (canceled || !isStarted()) {
            const bool overdue =
                m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == overdueStatus;
            m_failure = overdue ? Failure::Overdue : Failure::Crashed;
            m_failure = canceled ? Failure::Canceled : m_failure;
            stop();
            return false;
        }
        m_process.waitForReadyRead(pollMilliseconds);
    }
    return true;
}

std::optional<QByteArray> Worker::readMessage() {
    return messageFrom([this](char* data, qint64 size) { return read(data, size); });
}

void Worker::stop() {
    m_process.kill();
    m_process.waitForFinished();
    m_process.close();
}

void serveJobs(int argc, char** argv, std::span<const WorkerJob* const> jobs) {
    for (const WorkerJob* job : jobs)
        if (argc == 3 && qstrcmp(argv[1], workerFlag) == 0 && qstrcmp(argv[2], job->name) == 0)
            serve(*job);
}

} // namespace limn
