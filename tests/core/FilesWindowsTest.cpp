#include "core/base/Files.h"
#include "core/editing/FileWatcher.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <QSignalSpy>

#include <future>

#include <qt_windows.h>

using namespace limn;
using namespace limn::test;

namespace {

using Held = std::unique_ptr<void, decltype(&CloseHandle)>;

/// As another program would.
Held hold(const QString& path, DWORD access, DWORD sharing) {
    return {CreateFileW(path.toStdWString().c_str(), access, sharing, nullptr, OPEN_EXISTING, 0, nullptr), CloseHandle};
}

} // namespace

/// Drives, letter case, and files that other programs hold.
class FilesWindowsTest : public QObject {
    Q_OBJECT

private slots:
    void aSaveWaitsForAProgramThatHoldsTheFile() {
        const Folder folder;
        const QString path = folder.write("work.txt", "old");
        auto reader = std::async([held = hold(path, GENERIC_READ, FILE_SHARE_READ)]() mutable {
            QThread::msleep(200);
            held.reset();
        });
        Diagnostics diagnostics;
        QVERIFY(writeFile(path, "new", diagnostics));
        QCOMPARE(folder.read("work.txt"), "new");
        reader.get();
    }

    void aFileThatStaysHeldOrIsReadOnlyStaysWhole() {
        const Folder folder;
        const QString path = folder.write("work.txt", "precious");
        Diagnostics diagnostics;
        QVERIFY((hold(path, GENERIC_READ, FILE_SHARE_READ), !writeFile(path, "new", diagnostics)));
        VERIFY_SAYS(diagnostics, "work.txt: error: cannot write the file: another program has it open");
        QVERIFY(QFile::setPermissions(path, QFile::ReadOwner) && !writeFile(path, "new", diagnostics));
        VERIFY_SAYS(diagnostics, "it is read-only");
        QCOMPARE(folder.read("work.txt"), "precious");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"work.txt"});
    }

    void oneFileHasOneSpelling() {
        const Folder folder;
        const QString path = folder.write("Art/W\u00fcrfel.obj", "");
        for (const QString& given : {path.toLower(), path.toUpper(), QDir::toNativeSeparators(path)}) {
            QCOMPARE(absolutePath(given), path);
            QCOMPARE(resolvePath(QDir::rootPath(), given), path);
            QCOMPARE(realPath(given), realPath(path));
        }
        Diagnostics diagnostics;
        QVERIFY(!checkIsNoSource(path.toUpper(), {path}, diagnostics));
    }

    void aLongPathCanBeSaved() {
        const Folder folder;
        const QString name = QString("a-long-name-for-a-folder/").repeated(12) + "work.txt";
        Diagnostics diagnostics;
        QVERIFY(writeFile(folder.write(name, "old"), "new", diagnostics));
        QCOMPARE(folder.read(name), "new");
    }

    void pathsAreRelativeOnlyWithinADriveOrShare() {
        QCOMPARE(relativePath("Q:/game", "q:/art/a.obj"), "../art/a.obj");
        QCOMPARE(relativePath("Q:/game", "R:/art/a.obj"), "R:/art/a.obj");
        QCOMPARE(relativePath("//nas/work/game", "//nas/work/art/a.obj"), "../art/a.obj");
        QCOMPARE(relativePath("//nas/work/game", "//nas/art/a.obj"), "//nas/art/a.obj");
        QCOMPARE(resolvePath("//nas/work/game", R"(..\art\a.obj)"), "//nas/work/art/a.obj");
        QCOMPARE(foldersAbove("//nas/work/game/a.limn"), QStringList({"//nas/work/game", "//nas/work"}));
        QCOMPARE(relativePath("Q:/game", resolvePath("Q:/game", "/mnt/gone/a.obj")), "/mnt/gone/a.obj");
        QCOMPARE(placesOfCopies({"Q:/art/a.obj", "R:/maps/a.png"}).value("R:/maps/a.png"), "R/maps/a.png");
    }

    void aWrittenPathReachesOnlyServersThatTheUserChose() {
        const QString kept = resolvePath("Q:/game", R"(\\LocalHost\art\a.png)");
        QVERIFY(isOnUnknownServer(kept) && serverOf(QFileInfo(kept).absoluteFilePath()).isEmpty());
        QCOMPARE(relativePath("Q:/game", kept), "//LocalHost/art/a.png");
        Diagnostics diagnostics;
        QVERIFY(!readFile(kept, 1, diagnostics) && diagnostics.toString().contains("this server"));
        for (const char* spelling : {R"(\\?\UNC\localhost\art\a.png)", R"(\??\UNC\localhost\art\a.png)"})
            QVERIFY(isOnUnknownServer(resolvePath("Q:/game", spelling)));
        QCOMPARE(resolvePath("//localhost/work", "//localhost/art/a.png"), "//localhost/art/a.png");
        allowServerOf(R"(\\localhost\work\chosen.obj)");
        QCOMPARE(resolvePath("Q:/game", "//localhost/art/a.png"), "//localhost/art/a.png");
    }

    void reloadingFollowsTheEditorsOfWindows() {
        const Folder folder;
        const QString path = folder.write("a.glsl", "0");
        FileWatcher watcher;
        watcher.watchOnly({path, "Q:/on/no/drive.glsl"});
        QByteArray seen;
        connect(&watcher, &FileWatcher::changed, this, [&] { seen = folder.read("a.glsl"); });

        // Notepad writes in place.
        folder.write("a.glsl", "in place");
        QTRY_COMPARE_WITH_TIMEOUT(seen, "in place", 60'000);

        // Visual Studio writes beside the file, and swaps the two.
        const QString fresh = folder.write("x.tmp", "swapped");
        QVERIFY(ReplaceFileW(path.toStdWString().c_str(), fresh.toStdWString().c_str(), nullptr, 0, nullptr, nullptr));
        QTRY_COMPARE_WITH_TIMEOUT(seen, "swapped", 60'000);

        // Others let nobody read until they have closed it.
        Held writer = hold(path, GENERIC_WRITE, 0);
        DWORD written = 0;
        QVERIFY(WriteFile(writer.get(), "held a while", 12, &written, nullptr));
        QTest::qWait(300);
        writer.reset();
        QTRY_COMPARE_WITH_TIMEOUT(seen, "held a while", 60'000);
    }

    /// Wine accepts the limit and does not enforce it, so this shows only that the process is in a job.
    void aJobObjectLimitsMemory() {
        constexpr qint64 plenty = qint64(64) << 30;
        allowMemory(plenty);
        BOOL isInJob = FALSE;
        QVERIFY(IsProcessInJob(GetCurrentProcess(), nullptr, &isInJob) && isInJob);
    }
};

LIMN_TEST(FilesWindowsTest)
#include "FilesWindowsTest.moc"
