#include "core/base/Files.h"
#include "core/editing/PresetFiles.h"
#include "core/editing/PresetLibrary.h"
#include "core/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/support/Gltf.h"
#include "tests/ui/Editor.h"
#include "ui/code/ShaderTab.h"

using namespace limn;
using namespace limn::test;

namespace {

const glm::vec3 left(-1, 1, 0);
const QByteArray shader = "#pragma effect 1\n#include \"lib/ink.glsl\"\nuniform float level = 1.0;\n#pragma pass p\n"
                          "vec4 p(Fragment f) {\nreturn ink();\n}\n";

QByteArray quotes(QByteArray text) {
    return text.replace('\'', '"');
}

/// It paints its targets magenta.
QString writePreset(const Folder& folder) {
    const QByteArray ink = "vec4 ink() { return vec4(1, 0, 1, 1); }\n";
    return folder.write("paint.limnpreset",
                        quotes("{'limn-preset': 1, 'effects': [{'effect': 'paint.glsl'}], 'files': {'paint.glsl': '" +
                               shader.toBase64() + "', 'lib/ink.glsl': '" + ink.toBase64() + "'}}"));
}

QString shaderOfPreset(const Folder& folder) {
    Diagnostics said;
    return loadPreset(writePreset(folder), said).value_or(Preset()).effects.at(0).effect;
}

bool isAsItCame(const QString& path) {
    return fileDigest(path) == contentDigest(shader);
}

ShaderTab* typeAndSave(Editor& editor, const QString& code) {
    editor.window.activateWindow();
    editor.choose({"Effects", "Edit Code"});
    auto* tab = editor.find<ShaderTab>("Code of paint.glsl");
    tab->goToLine(6);
    QTest::keyClick(tab, Qt::Key_Home);
    QTest::keyClicks(tab, code);
    editor.key(Qt::Key_S, Qt::ControlModifier);
    return tab;
}

/// A project in `got` that shows a photo from beside that folder.
QString writeReceived(const Folder& home) {
    home.write("photo.png", png({Qt::red}));
    home.write("got/own.png", png({Qt::blue}));
    return home.write("got/p.limn", quotes("{'limn': 1, 'objects': [{'name': 'Box', 'shape': 'cube', 'material': "
                                           "{'effect': 'unlit', 'values': {'colorMap': 'own.png'}}}],"
                                           "'effects': [{'effect': 'hull', 'values': {'widthMap': '../photo.png'}}]}"));
}

/// Types the name that the command asks for, and presses a button under its list of files. Returns that list.
QString listedBy(Editor& editor, const QStringList& command, const QString& name, const QString& button) {
    const auto typed = Answer::typing(name);
    const auto list = Answer::listing(button);
    editor.window.activateWindow();
    editor.choose(command);
    return list->question;
}

} // namespace

/// A project owns what a preset brings, and gives away nothing from elsewhere unasked.
class OwnFilesTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QDir(userPresetFolder()).removeRecursively(); }

    void editingAPresetsShaderChangesOneProject() {
        const Folder folder;
        const QString preset = writePreset(folder);
        const QString first = writeTwoSquares(folder, "");
        QVERIFY(QFile::copy(first, folder.path("other.limn")));
        for (const QString& project : {folder.path("other.limn"), first}) {
            Editor editor({project});
            for (int round = 0; round < 2; ++round)
                editor.drop(&editor.viewport(), editor.at(left), preset);
            QCOMPARE(editor.project().effects.size(), 1);
            QCOMPARE(editor.undoSteps(), 1);
            editor.key(Qt::Key_S, Qt::ControlModifier);
            if (project == first)
                typeAndSave(editor, "return vec4(0, 1, 1, 1);");
            EVENTUALLY(editor.colorAt(left) == (project == first ? Qt::cyan : Qt::magenta));
        }
        VERIFY_CONTAINS(folder.read("squares.limn"), "\"squares-files/paint/paint.glsl\"");
        VERIFY_CONTAINS(folder.read("squares-files/paint/paint.glsl"), "vec4(0, 1, 1, 1)");
        QVERIFY(isAsItCame(folder.path("other-files/paint/paint.glsl")) && isAsItCame(shaderOfPreset(folder)));
    }

    void anUntitledProjectTakesItsEditedCopyAlong() {
        const Folder folder;
        const QString shared = shaderOfPreset(folder);
        Editor editor({writeTwoSquares(folder, "")});
        editor.workspace.open(Project(editor.project()), {});
        editor.drop(&editor.viewport(), editor.at(left), writePreset(folder));
        const ShaderTab* tab = typeAndSave(editor, "/* before */");
        QVERIFY(isAsItCame(shared) && !tab->shader().isModified());

        const auto name = Answer::typing(folder.path("named.limn"));
        editor.choose({"File", "Save As"});
        QCOMPARE(typeAndSave(editor, "/* after */"), tab);
        VERIFY_CONTAINS(folder.read("named.limn"), "\"named-files/paint/paint.glsl\"");
        VERIFY_CONTAINS(folder.read("named-files/paint/paint.glsl"), "/* after *//* before */");
        QCOMPARE(editor.colorAt(left), QColor(Qt::magenta));
    }

    void anOldProjectGetsItsOwnCopyBeforeAnyChange_data() {
        QTest::addColumn<QStringList>("command");
        QTest::newRow("saving") << QStringList{"File", "Save"};
        QTest::newRow("code") << QStringList{"Effects", "Edit Code"};
        QTest::newRow("defaults") << QStringList{"Effects", "Save Values as Defaults"};
    }

    void anOldProjectGetsItsOwnCopyBeforeAnyChange() {
        QFETCH(const QStringList, command);
        const Folder folder;
        const QString shared = shaderOfPreset(folder);
        Editor editor({writeTwoSquares(folder, quotes("{'effect': '" + relativePath(folder.path(), shared).toUtf8() +
                                                      "', 'values': {'level': 2}}"))});
        QCOMPARE(editor.colorAt(left), QColor(Qt::magenta));
        QVERIFY(!editor.workspace.document().isModified() && !QFile::exists(folder.path("squares-files")));
        editor.choose(command);
        QCOMPARE(editor.project().effects.at(0).effect, folder.path("squares-files/paint/paint.glsl"));
        QCOMPARE(editor.colorAt(left), QColor(Qt::magenta));
        QVERIFY(isAsItCame(shared));
    }

    void packListsOutsideFilesOnceAndCopiesThemOnce() {
        const Folder home;
        const Folder packed;
        const QStringList pack{"File", "Pack Project"};
        {
            Editor editor({writeReceived(home)});
            QCOMPARE(listedBy(editor, pack, packed.path("a.limn"), "Cancel"), home.path("photo.png"));
            QVERIFY(QDir(packed.path()).isEmpty());
            QCOMPARE(listedBy(editor, pack, packed.path("a.limn"), "Pack"), home.path("photo.png"));
        }
        Editor editor({home.path("got/p.limn")});
        const auto overwrite = Answer::button("Yes");
        QCOMPARE(listedBy(editor, pack, packed.path("a.limn"), "Cancel"), "");
        QCOMPARE(QDir(packed.path("files")).entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                 QStringList({"own", "photo"}));
        QCOMPARE(packed.read("files/photo/photo.png"), home.read("photo.png"));
    }

    void aPresetListsOutsideFiles() {
        const Folder home;
        Editor editor({writeReceived(home)});
        const QStringList save{"Presets", "Save the Current Effect as a Preset"};
        QCOMPARE(listedBy(editor, save, "Mine", "Cancel"), home.path("photo.png"));
        QVERIFY(!QFile::exists(userPresetPath("Mine")));
        QCOMPARE(listedBy(editor, save, "Mine", "Save"), home.path("photo.png"));
        QVERIFY(QFile::exists(userPresetPath("Mine")));

        const QString received = home.write(
            "got/b.limnpreset",
            quotes("{'limn-preset': 1, 'effects': [{'effect': 'hull', 'values': {'widthMap': '../photo.png'}}]}"));
        QCOMPARE(listedBy(editor, {"Presets", "Import"}, received, "Cancel"), home.path("photo.png"));
        QCOMPARE(QDir(userPresetFolder()).entryList(QDir::Files).size(), 1);
    }

    void anExportListsOutsideFilesAndAsksAboutAnothersPlace() {
        const Folder home;
        const Folder game;
        const QStringList toUnity{"File", "Export", "To Unity, Built-in Pipeline"};
        {
            Editor editor({writeReceived(home)});
            QCOMPARE(listedBy(editor, toUnity, game.path(), "Cancel"), home.path("photo.png"));
            QVERIFY(QDir(game.path()).isEmpty());
            QCOMPARE(listedBy(editor, toUnity, game.path(), "Export"), home.path("photo.png"));
            EVENTUALLY(QFile::exists(game.path("Looks/p/hull.mat")));
        }
        Editor other({home.write("p.limn", quotes("{'limn': 1, 'objects': [{'shape': 'cube'}]}"))});
        for (const QString button : {"Cancel", "Replace"}) {
            const auto answer = Answer::button(button);
            QCOMPARE(listedBy(other, toUnity, game.path(), "Cancel"), "");
            EVENTUALLY(answer->given);
            VERIFY_CONTAINS(answer->question, "another project's export");
            QCOMPARE(QFile::exists(game.path("Looks/p/hull.mat")), button == "Cancel");
        }
    }
};

LIMN_TEST(OwnFilesTest)
#include "OwnFilesTest.moc"
