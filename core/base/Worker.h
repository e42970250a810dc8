#pragma once

#include <QFile>
#include <QProcess>

#include <atomic>
#include <optional>
#include <span>

// What others wrote is parsed in a child process, which is this same program: a bad file can hang or end only that.
// The parent sends a request after its length. The child answers with a byte for each step of progress, a mark, and
// the result.

namespace limn {

/// Shared with work on another thread.
struct WorkControl {
    std::atomic<bool> canceled = false;
    std::atomic<int> percent = 0;
};

/// The child's answer to one request.
class WorkerReply {
public:
    explicit WorkerReply(QFile& output) : m_output(output) {}

    void progress(int percent);
    /// Adds to the result.
    bool write(const char* data, qint64 size);
    /// Adds what `Worker::readMessage` reads.
    void writeMessage(const QByteArray& message);

private:
    QFile& m_output;
    int m_percent = 0;
    bool m_marked = false;
};

struct WorkerJob {
    const char* name;
    void (*answer)(const QByteArray& request, WorkerReply& reply);
};

/// The parent's side. The child starts with the first request, stays for the next, and ends with this object.
class Worker {
public:
    enum class Failure { NotStarted, Canceled, Overdue, Crashed };

    explicit Worker(const WorkerJob& job, WorkControl* control = nullptr);
    ~Worker() { stop(); }
    Q_DISABLE_COPY_MOVE(Worker)
    /// One that lasts as long as the calling thread.
    static Worker& ofThisThread(const WorkerJob& job);

    /// Waits until the result begins. This and the next two give false or nothing after a failure.
    bool ask(const QByteArray& request);
    bool read(char* data, qint64 size);
    std::optional<QByteArray> readMessage();
    Failure failure() const { return m_failure; }
    bool isStarted() const { return m_process.state() != QProcess::NotRunning; }
    /// The next request starts another child.
    void stop();

private:
    const WorkerJob& m_job;
    WorkControl* m_control;
    QProcess m_process;
    Failure m_failure = Failure::Crashed;
};

/// The child's side. Returns only if this process is not the child of one of these jobs.
void serveJobs(int argc, char** argv, std::span<const WorkerJob* const> jobs);

} // namespace limn
