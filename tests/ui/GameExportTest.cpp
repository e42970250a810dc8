#include "core/base/Background.h"
#include "tests/support/Checks.h"
#include "tests/ui/Editor.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QDir>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopeGuard>
#include <QSemaphore>
#include <QTimer>

using namespace limn;
using namespace limn::test;

namespace {

/// While it lives, no work in the background begins.
auto holdBackgroundWork() {
    QThreadPool* pool = backgroundPool();
    const auto gate = std::make_shared<QSemaphore>();
    const int count = pool->maxThreadCount();
    for (int thread = 0; thread < count; ++thread)
        pool->start([gate] { gate->acquire(); });
    return qScopeGuard([=] { gate->release(count); });
}

void exportTo(Editor& editor, const Folder& game) {
    const auto answer = Answer::typing(game.path());
    editor.choose({"File", "Export", "To three.js"});
}

bool holdsWidth(const Folder& game, int width) {
    return game.read("look.js").contains("\"width\": " + QByteArray::number(width));
}

QString writeProject(const Folder& folder) {
    return writeTwoSquares(folder, R"({"effect": "outline", "values": {"width": 11}})");
}

QString writeStripedBall(const Folder& folder) {
    folder.write("stripes.glsl", "#pragma effect 1\n#pragma surface paint\nvoid paint(Fragment f, inout Surface s) {\n"
                                 "s.roughness = step(0.5, fract(f.uv.x)) * limn.time; }\n");
    return folder.write(
        "ball.limn",
        R"({"limn": 1, "objects": [{"name": "Ball", "shape": "sphere", "material": {"effect": "stripes.glsl"}}]})");
}

/// Chooses an export that bakes, and asks it for small maps at that time.
void bakeInto(Editor& editor, const QString& command, const QString& path, const QString& seconds) {
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &poll, [&] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog || dialog->windowTitle() != "Bake Surfaces")
            return;
        poll.stop();
        editor.pickChoice("Map size", "128 x 128", dialog);
        editor.type("Baked time", seconds, dialog);
        for (QAbstractButton* button : dialog->findChild<QDialogButtonBox*>()->buttons())
            if (button->text() == "Bake..." && dialog->isVisible())
                QTest::mouseClick(button, Qt::LeftButton);
    });
    poll.start(10);
    const auto answer = Answer::typing(path);
    editor.choose({"File", "Export", command});
}

} // namespace

class GameExportTest : public QObject {
    Q_OBJECT

    static void exportOnSave(Editor& editor, const Folder& game) {
        exportTo(editor, game);
        EVENTUALLY(holdsWidth(game, 11));
        editor.choose({"File", "Export", "Export on Save"});
    }

private slots:
    void eachSaveExportsAgainIfAsked() {
        const Folder folder;
        const Folder game;
        const QString project = writeProject(folder);
        {
            Editor editor({project});
            exportOnSave(editor, game);
        }
        Editor editor({project});
        editor.type("Width", "23");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        EVENTUALLY(holdsWidth(game, 23));

        editor.type("Width", "31");
        const auto answer = Answer::button("Save");
        editor.choose({"File", "Quit"});
        QVERIFY(holdsWidth(game, 31));
    }

    void anExportEndsWithASummary() {
        const Folder folder;
        const Folder game;
        Editor editor({writeTwoSquares(folder, R"({"effect": "outline", "values": {"separate": true}})")});
        exportTo(editor, game);
        const auto agreement = Answer::button("Export");
        EVENTUALLY(editor.window.findChild<QPlainTextEdit*>("exportedFiles"));
        const auto textOf = [&](const char* name) {
            return editor.window.findChild<QPlainTextEdit*>(name)->toPlainText();
        };
        VERIFY_CONTAINS(textOf("exportedFiles"), "materials.js\n");
        VERIFY_CONTAINS(textOf("exportedUsage"), "look.effects[\"outline\"].targets = [mesh];");
        VERIFY_CONTAINS(textOf("exportWarnings"), "no line between its targets");
    }

    void aSaveLetsAnotherExportEnd() {
        const Folder folder;
        const Folder game;
        const Folder other;
        Editor editor({writeProject(folder)});
        exportOnSave(editor, game);
        {
            const auto held = holdBackgroundWork();
            exportTo(editor, other);
            editor.type("Width", "23");
            editor.key(Qt::Key_S, Qt::ControlModifier);
        }
        EVENTUALLY(holdsWidth(other, 11) && holdsWidth(game, 23));
    }

    void theDestinationStaysWithItsProject() {
        const Folder folder;
        const Folder game;
        const Folder second;
        const QString project = writeProject(folder);
        Editor editor({project});
        const auto open = [&](const QString& path) {
            const auto answer = Answer::typing(path);
            editor.choose({"File", "Open"});
        };
        const auto canExportOnSave = [&] {
            editor.choose({"File", "Export"});
            const bool can = QApplication::activePopupWidget()->actions().last()->isEnabled();
            while (QWidget* menu = QApplication::activePopupWidget())
                QTest::keyClick(menu, Qt::Key_Escape);
            return can;
        };
        {
            const auto held = holdBackgroundWork();
            exportTo(editor, game);
            open(second.write("other.limn", R"({"limn": 1})"));
        }
        EVENTUALLY(holdsWidth(game, 11));
        QCOMPARE(editor.workspace.document().path(), second.path("other.limn"));
        QVERIFY(!canExportOnSave());
        open(project);
        QCOMPARE(editor.workspace.document().path(), project);
        QVERIFY(canExportOnSave());
    }

    void aCopyDoesNotExportOverItsOriginal() {
        const Folder folder;
        const Folder game;
        Editor editor({writeProject(folder)});
        exportOnSave(editor, game);
        editor.type("Width", "23");
        const auto name = Answer::typing(folder.path("copy.limn"));
        editor.choose({"File", "Save As"});
        editor.choose({"File", "Quit"});
        QVERIFY(QFile::exists(folder.path("copy.limn")));
        QVERIFY(holdsWidth(game, 11));
    }

    void theSceneDoesNotReplaceItsOwnModel() {
        const Folder folder;
        {
            Editor editor({writeTwoSquares(folder, "")});
            const auto path = Answer::typing(folder.path("tank.glb"));
            editor.choose({"File", "Export", "The Scene as glTF"});
            EVENTUALLY(QFile::exists(folder.path("tank.glb")));
        }
        const QByteArray model = folder.read("tank.glb");
        Editor editor(
            {folder.write("tank.limn", R"({"limn": 1, "objects": [{"name": "Tank", "model": "tank.glb"}]})")});
        const auto proposal = Answer::accepting();
        editor.choose({"File", "Export", "The Scene as glTF"});
        QCOMPARE(proposal->question, folder.path("tank-scene.glb"));
        EVENTUALLY(QFile::exists(proposal->question));

        const auto path = Answer::typing(folder.path("tank.glb"));
        const auto replace = Answer::button("Yes");
        const auto refusal = Answer::button("OK");
        editor.choose({"File", "Export", "The Scene as glTF"});
        VERIFY_CONTAINS(refusal->question, "made from this file");
        QCOMPARE(folder.read("tank.glb"), model);
    }

    void bakesAtTheChosenSizeAndTime() {
        const Folder folder;
        const Folder maps;
        Editor editor({writeStripedBall(folder)});
        const QImage before = editor.picture();
        const auto expectMap = [&](const QString& command, const QString& seconds, const QString& file, int gray) {
            const auto answer = Answer::button("Export");
            bakeInto(editor, command, maps.path(), seconds);
            EVENTUALLY(QFile::exists(maps.path(file)));
            VERIFY_CONTAINS(answer->question, "as it is at " + seconds + " s");
            const QImage map(maps.path(file));
            QCOMPARE(map.size(), QSize(128, 128));
            QCOMPARE(qRed(map.pixel(100, 64)), gray);
            EVENTUALLY(editor.window.findChild<QPlainTextEdit*>("exportedFiles"));
            QTest::keyClick(editor.window.findChild<QPlainTextEdit*>("exportedFiles")->window(), Qt::Key_Escape);
            EVENTUALLY(!editor.window.findChild<QPlainTextEdit*>("exportedFiles"));
        };
        expectMap("Baked Textures", "0.2", "Ball_roughness.png", 51);
        QCOMPARE(editor.picture(), before);
        editor.click({0, 0, 0});
        expectMap("The Material as Tiling Textures", "0.6", "stripes_roughness.png", 153);

        const auto answer = Answer::button("Export");
        bakeInto(editor, "The Scene as glTF", folder.path("ball.glb"), "1");
        EVENTUALLY(QFile::exists(folder.path("ball.glb")));
        QVERIFY(folder.read("ball.glb").contains("metallicRoughnessTexture"));
    }

    void manyWarningsAreCounted() {
        const Folder folder;
        QByteArrayList effects;
        for (int index = 0; index < 11; ++index)
            effects << QString(R"({"effect": "bloom", "name": "b%1"})").arg(index).toUtf8();
        Editor editor({writeTwoSquares(folder, effects.join(','))});
        const auto path = Answer::typing(folder.path("scene.glb"));
        const auto answer = Answer::button("Cancel");
        editor.choose({"File", "Export", "The Scene as glTF"});
        EVENTUALLY(answer->given);
        QVERIFY2(answer->question.endsWith("\nand 3 more"), qPrintable(answer->question));
    }

    void exportsAnEffectToUnity() {
        const Folder folder;
        const Folder game;
        Editor editor({writeTwoSquares(folder, R"({"effect": "hull"})")});
        editor.type("Width", "7.25");
        const auto path = Answer::typing(game.path());
        editor.choose({"File", "Export", "To Unity, Built-in Pipeline"});

        EVENTUALLY(game.read("Looks/squares/hull.mat").contains("_Width: 7.25"));
        QVERIFY(game.read("Looks/squares/hull.glb").contains("TEXCOORD_3"));
    }

    void warnsBeforeItWrites() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder, R"({"effect": "outline"})")});
        for (const QString button : {"Cancel", "Export"}) {
            const auto path = Answer::typing(folder.path("scene.glb"));
            const auto answer = Answer::button(button);
            editor.choose({"File", "Export", "The Scene as glTF"});
            EVENTUALLY(answer->given);
            VERIFY_CONTAINS(answer->question, "'outline' is left out");
            QTRY_COMPARE(QFile::exists(folder.path("scene.glb")), button == "Export");
        }
    }
};

LIMN_TEST(GameExportTest)
#include "GameExportTest.moc"
