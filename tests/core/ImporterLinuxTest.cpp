#include "tests/core/ModelCase.h"

#include <QtConcurrentRun>

#include <csignal>
#include <unistd.h>

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

/// A line of the process's status, after its name.
QByteArray statusOf(const QString& process, const QByteArray& name) {
    QFile file("/proc/" + process + "/status");
    const QByteArrayList lines = file.open(QIODevice::ReadOnly) ? file.readAll().split('\n') : QByteArrayList();
    const auto line = std::ranges::find_if(lines, [&](const QByteArray& each) { return each.startsWith(name + ':'); });
    return line == lines.end() ? QByteArray() : line->mid(name.size() + 1).trimmed();
}

bool isImporter(const QString& process) {
    QFile file("/proc/" + process + "/cmdline");
    return file.open(QIODevice::ReadOnly) && file.readAll().contains(modelImport.name);
}

/// The id of an importer that this process has started, or 0. Image decoders stay between their jobs.
pid_t ownImporter() {
    for (const QString& id : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs))
        if (statusOf(id, "PPid").toInt() == getpid() && isImporter(id))
            return id.toInt();
    return 0;
}

bool watchesItsTime(pid_t process) {
    return (statusOf(QString::number(process), "SigCgt").toULongLong(nullptr, 16) >> (SIGXCPU - 1) & 1) != 0;
}

} // namespace

/// What the user is told when a signal stops the real importer.
class ImporterLinuxTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    /// Calls `interrupt` with the importer's process once it has started.
    LoadedModel loadInterrupted(const std::function<void(WorkControl&, pid_t)>& interrupt) const {
        const QString path = m_folder.write("long.obj", corners + QByteArray("f 1 2 3\n").repeated(3'000'000));
        WorkControl control;
        const auto loading = QtConcurrent::run([&] { return loadModel(path, control); });
        pid_t importer = 0;
        if (QTest::qWaitFor([&] { return watchesItsTime(importer = ownImporter()); }, 60'000))
            interrupt(control, importer);
        return loading.result();
    }

private slots:
    void cancelingEndsAHungImporter() {
        const LoadedModel loaded = loadInterrupted([](WorkControl& control, pid_t importer) {
            kill(importer, SIGSTOP);
            control.canceled = true;
        });
        QVERIFY(!loaded.model);
        VERIFY_SAYS(loaded.diagnostics, "long.obj: error: loading was canceled");
        QCOMPARE(ownImporter(), 0);
    }

    void aCrashOfTheImporterEndsInAMessage() {
        const LoadedModel loaded = loadInterrupted([](WorkControl&, pid_t importer) { kill(importer, SIGABRT); });
        VERIFY_SAYS(loaded.diagnostics, "long.obj: error: the importer crashed");
        VERIFY_SILENT(ModelCase(m_folder, "next.obj", corners + "f 1 2 3\n").said);
    }

    void anImporterOutOfTimeEndsInAMessage() {
        const LoadedModel loaded = loadInterrupted([](WorkControl&, pid_t importer) { kill(importer, SIGXCPU); });
        VERIFY_SAYS(loaded.diagnostics, "long.obj: error: the importer took far too long");
    }
};

LIMN_TEST(ImporterLinuxTest)
#include "ImporterLinuxTest.moc"
