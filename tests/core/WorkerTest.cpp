#include "tests/core/TrialJob.h"
#include "tests/support/Suite.h"

#include <QtTest>

#include <cstdio>

using namespace limn;
using namespace limn::test;

namespace {

void answer(const QByteArray& request, WorkerReply& reply) {
    if (request == "abort")
        std::abort();
    if (request == "spin")
        allowProcessorTime(0);
    for (QElapsedTimer timer; request == "spin";)
        timer.start();
    while (request == "hang")
        QThread::sleep(1);
    std::puts("A library's chatter");
    std::fflush(stdout);
    reply.writeMessage(request);
}

} // namespace

const WorkerJob limn::test::trialJob{"trial", answer};

/// The child processes, on every system.
class WorkerTest : public QObject {
    Q_OBJECT

private slots:
    void everyBytePassesBothWays() {
        QByteArray bytes = "\r\n\x1a\n";
        for (int index = 0; index < 3'000'000; ++index)
            bytes += char(index * 7);
        Worker worker(trialJob);
        for (int round = 0; round < 2; ++round)
            QVERIFY(worker.ask(bytes) && worker.readMessage() == bytes);
    }

    void aFailureIsNamedAndTheNextRequestWorks() {
        Worker worker(trialJob);
        QVERIFY(!worker.ask("abort") && worker.failure() == Worker::Failure::Crashed);
        QVERIFY(!worker.ask("spin") && worker.failure() == Worker::Failure::Overdue);
        QVERIFY(worker.ask("next") && worker.readMessage() == "next");
    }

    void cancelingEndsAHungChild() {
        WorkControl control{.canceled = true};
        Worker worker(trialJob, &control);
        QVERIFY(!worker.ask("hang") && worker.failure() == Worker::Failure::Canceled && !worker.isStarted());
    }
};

LIMN_TEST(WorkerTest)
#include "WorkerTest.moc"
