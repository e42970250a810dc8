#include "core/project/Document.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"
#include "tests/support/WriteFaults.h"

using namespace limn;

namespace {

void setExposure(Document& document, double stops, Gesture gesture = 0) {
    document.apply(
        "Exposure", [=](Project& project) { project.light.exposure = stops; }, gesture);
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void undoAndRedoRestoreTheProject() {
        Document document;
        const QSignalSpy changes(&document, &Document::changed);
        setExposure(document, 1);
        setExposure(document, 1);
        QCOMPARE(document.undoStack().count(), 1);
        QVERIFY(document.isModified());
        document.undoStack().undo();
        QVERIFY(document.project() == Project());
        QVERIFY(!document.isModified());
        document.undoStack().redo();
        QCOMPARE(document.project().light.exposure, 1);
        QCOMPARE(changes.count(), 3);
    }

    void oneGestureIsOneStep() {
        Document document;
        for (const double start : {0, 10}) {
            const Gesture drag = newGesture();
            for (const double step : {1, 2, 3})
                setExposure(document, start + step, drag);
        }
        QCOMPARE(document.undoStack().count(), 2);
        document.undoStack().undo();
        QCOMPARE(document.project().light.exposure, 3);
    }

    void aDragBackToItsStartLeavesNoStep() {
        Document document;
        const Gesture drag = newGesture();
        setExposure(document, 1, drag);
        document.setTime(2);
        setExposure(document, 0, drag);
        QCOMPARE(document.undoStack().count(), 0);
        QCOMPARE(document.project().light.exposure, 0);
    }

    void viewAndSelectionAreNoModifications() {
        Document document;
        document.select({"Tank"});
        document.setCamera({.fov = 20});
        document.setTime(3);
        QVERIFY(!document.isModified());
        document.undoStack().undo();
        QVERIFY(document.project().selection.isEmpty());
        QCOMPARE(document.project().camera->fov, 20);
        QCOMPARE(document.project().timeline.time, 3);
    }

    void modifiedComparesWithWhatWasSaved() {
        const test::Folder folder;
        Document document;
        Diagnostics diagnostics;
        const Gesture drag = newGesture();
        setExposure(document, 1, drag);
        QVERIFY(document.save(folder.path("a.limn"), diagnostics));
        QVERIFY(!document.isModified());
        setExposure(document, 2, drag);
        QVERIFY(document.isModified());
        document.reset({}, {}, true);
        QVERIFY(document.isModified());
        QVERIFY(!document.undoStack().canUndo());
    }

#ifndef Q_OS_WIN
    void aFailedSaveKeepsTheFileAndTheChanges() {
        const test::Folder folder;
        Document document;
        Diagnostics diagnostics;
        QVERIFY(document.save(folder.path("a.limn"), diagnostics));
        const QByteArray before = folder.read("a.limn");
        setExposure(document, 1);
        const bool savedOnFullDisk = (test::FullDisk(20), document.save(folder.path("a.limn"), diagnostics));
        const bool savedElsewhere =
            (test::ReadOnlyFolder(folder.path()), document.save(folder.path("b.limn"), diagnostics));
        QVERIFY(!savedOnFullDisk && !savedElsewhere);
        VERIFY_SAYS(diagnostics, "a.limn: error: cannot write");
        VERIFY_SAYS(diagnostics, "b.limn: error: cannot write");
        QVERIFY(document.isModified());
        QCOMPARE(document.path(), folder.path("a.limn"));
        QCOMPARE(folder.read("a.limn"), before);
    }
#endif

    void anotherProgramsWriteIsNoticed() {
        const test::Folder folder;
        Document document;
        Diagnostics diagnostics;
        QVERIFY(document.save(folder.path("a.limn"), diagnostics));
        folder.write("a.limn", folder.read("a.limn"));
        QVERIFY(!document.changedOnDisk());
        folder.write("a.limn", folder.read("a.limn") + ' ');
        QVERIFY(document.changedOnDisk());
    }

    void aReloadTakesKeysThatLimnDoesNotKnow() {
        const test::Folder folder;
        Document document;
        Diagnostics diagnostics;
        QVERIFY(document.save(folder.path("a.limn"), diagnostics));
        folder.write("a.limn", "{\"limn\": 1}");
        QVERIFY(document.reload(diagnostics));
        QCOMPARE(document.undoStack().count(), 0);
        folder.write("a.limn", "{\"limn\": 1, \"author\": \"Ada\"}");
        QVERIFY(document.reload(diagnostics));
        QVERIFY(!document.isModified());
        setExposure(document, 1);
        QVERIFY(document.save(document.path(), diagnostics));
        QVERIFY(folder.read("a.limn").contains("Ada"));
    }
};

LIMN_TEST(DocumentTest)
#include "DocumentTest.moc"
