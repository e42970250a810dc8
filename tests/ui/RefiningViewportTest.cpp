#include "renderer/Still.h"
#include "tests/ui/Editor.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray blurredBox = R"({"limn": 1, "background": "#000000", )"
                              R"("camera": {"position": [0, 0, 5], "aperture": 1, "focus": 2}, )"
                              R"("objects": [{"name": "Box", "shape": "cube", "material": {"effect": "unlit"}}]})";

} // namespace

/// The viewport goes on improving its picture while it rests.
class RefiningViewportTest : public QObject {
    Q_OBJECT

private slots:
    void itEndsAtTheExportsPictureAndThenRests() {
        const Folder folder;
        Editor editor({folder.write("lens.limn", blurredBox)});
        Viewport& viewport = editor.viewport();
        editor.choose({"View", "Grid"});
        const QImage plain = editor.picture();
        QStringList progress;
        const auto* label = editor.find<QLabel>("Refinement");
        connect(&viewport.refiner(), &Refiner::progressed, label, [&] { progress << label->text(); });

        editor.choose({"View", "Progressive Refinement", "64 Samples"});
        EVENTUALLY(viewport.refiner().shownFrames() == 16 && !viewport.refiner().isRunning());
        QVERIFY(progress.contains("Refining: 32 of 64 samples"));
        QCOMPARE(label->text(), QString());
        const QImage refined = editor.picture();
        QVERIFY(refined != plain);
        Diagnostics problems;
        const QImage still =
            renderStill(viewport.renderer().current(), editor.workspace.stage(), viewport.camera(),
                        editor.workspace.assets().meshVariants(), {viewport.deviceSize(), 64}, problems);
        QCOMPARE(refined, still);
        QVERIFY(!viewport.refiner().isRunning());

        editor.key(Qt::Key_3);
        QCOMPARE(viewport.refiner().shownFrames(), 0);
        EVENTUALLY(viewport.refiner().isRunning());
        editor.choose({"View", "Progressive Refinement", "Off"});
        QVERIFY(!viewport.refiner().isRunning());
    }

    void theAddMenuBuildsAStudio() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        const QPoint corner(5, editor.viewport().height() / 4);
        QCOMPARE(editor.picture().pixelColor(corner), QColor(Qt::black));
        editor.choose({"Add", "Studio Sweep"});
        QVERIFY(editor.picture().pixelColor(corner).lightness() > 80);
        editor.choose({"Add", "Reflective Ground"});
        QCOMPARE(editor.project().objects.back().material.value_or(MaterialEntry()).effect, "reflective-ground");
        QVERIFY(editor.workspace.problems().empty());
    }
};

LIMN_TEST(RefiningViewportTest)
#include "RefiningViewportTest.moc"
