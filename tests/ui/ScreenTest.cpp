#include "tests/ui/Editor.h"

#include <QOpenGLContext>

using namespace limn;
using namespace limn::test;

/// It also runs on Wayland, at several scales, and so neither grabs the screen nor needs the keyboard.
class ScreenTest : public QObject {
    Q_OBJECT

private slots:
    void aClickPicksAndALineKeepsItsWidth() {
        const double scale = qEnvironmentVariable("SCALE", "1").toDouble();
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        EVENTUALLY(editor.viewport().isSettled());
        QVERIFY(!editor.viewport().context()->isOpenGLES());
        QTRY_COMPARE(editor.viewport().devicePixelRatioF(), scale);
        for (const auto& [x, name] : {std::pair(-1, "Left"), {1, "Right"}}) {
            QTest::mouseClick(&editor.viewport(), Qt::LeftButton, {}, editor.at({x * 1.3, 0.7, 0}));
            QTRY_COMPARE(editor.project().selection, QStringList(name));
        }
        EVENTUALLY(editor.viewport().isSettled());
        const QImage picture = editor.viewport().grabFramebuffer();
        QCOMPARE(picture.size(), editor.viewport().size() * scale);
        QCOMPARE_LE(std::abs(runLeftOf(picture, editor.at({1, 1, 0}) * scale, Qt::green) - 8 * scale), 1);
    }
};

LIMN_TEST(ScreenTest)
#include "ScreenTest.moc"
