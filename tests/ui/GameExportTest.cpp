#include "tests/support/Checks.h"
#include "tests/ui/Editor.h"

#include <QDir>

using namespace limn;
using namespace limn::test;

class GameExportTest : public QObject {
    Q_OBJECT

private slots:
    void eachSaveExportsAgainIfAsked() {
        const Folder folder;
        const Folder game;
        const QString project = writeTwoSquares(folder, R"({"effect": "outline", "values": {"width": 11}})");
        const auto exports = [&](const char* text) { return game.read("look.js").contains(text); };
        {
            Editor editor({project});
            const auto answer = Answer::typing(game.path());
            editor.choose({"File", "Export", "To three.js"});
            EVENTUALLY(exports(R"("width":11)"));
            editor.choose({"File", "Export", "Export on Save"});
        }
        Editor editor({project});
        editor.type("Width", "23");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        EVENTUALLY(exports(R"("width":23)"));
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
