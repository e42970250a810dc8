#include "core/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/ui/Editor.h"
#include "ui/code/CodePanel.h"
#include "ui/code/ShaderTab.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray source =
    "#pragma effect 1\n#include \"../ink.glsl\"\n#pragma pass p\nvec4 p(Fragment f) { return ink(); }\n";
const QByteArray edited = "/* 1 */" + source;

QString writeProject(const Folder& folder) {
    folder.write("ink.glsl", "vec4 ink() { return vec4(1); }\n");
    folder.write("fx/paint.glsl", source);
    return writeTwoSquares(folder, R"({"effect": "fx/paint.glsl"})");
}

ShaderTab* editShader(Editor& editor) {
    editor.choose({"Effects", "Edit Code"});
    auto* code = editor.find<ShaderTab>("Code of paint.glsl");
    QTest::keyClicks(code, "/* 1 */");
    return code;
}

/// Also for root, whom permissions do not stop.
void makeShaderUnwritable(const Folder& folder) {
    QVERIFY(QFile::remove(folder.path("fx/paint.glsl")) && QDir().mkdir(folder.path("fx/paint.glsl")));
}

} // namespace

class ShaderSavingTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeOnDiskDoesNotInterruptTyping() {
        const Folder folder;
        Editor editor({writeProject(folder)});
        ShaderTab* code = editShader(editor);
        const QByteArray theirs = source + "// theirs\n";
        folder.write("fx/paint.glsl", theirs);
        EVENTUALLY(code->shader().isInConflict());
        const auto* bar = editor.find<QFrame>("Changed on disk");
        editor.key(Qt::Key_Space);
        QVERIFY(code->hasFocus() && bar->isVisible());
        QCOMPARE(code->text(), "/* 1 */ " + source);

        QTest::mouseClick(editor.find<QPushButton>("Load from Disk"), Qt::LeftButton);
        QCOMPARE(code->text(), theirs);
        QVERIFY(code->hasFocus() && !bar->isVisible());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(code->text(), "/* 1 */ " + source);

        folder.write("fx/paint.glsl", theirs + "// more\n");
        EVENTUALLY(bar->isVisible());
        QTest::mouseClick(editor.find<QPushButton>("Keep My Edits"), Qt::LeftButton);
        QVERIFY(!bar->isVisible());
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(folder.read("fx/paint.glsl"), "/* 1 */ " + source);
    }

    void savingAsksAboutAChangeNotYetSeen() {
        const Folder folder;
        Editor editor({writeProject(folder)});
        editShader(editor);
        const auto cancel = Answer::button("Cancel");
        folder.write("fx/paint.glsl", source + "// theirs\n");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(folder.read("fx/paint.glsl"), source + "// theirs\n");
        VERIFY_CONTAINS(editor.window.statusBar()->currentMessage(), "but not paint.glsl");
    }

    void saveAsTakesTheProjectAndTheIncludesAlong() {
        const Folder folder;
        Editor editor({writeProject(folder)});
        editShader(editor);
        const auto file = Answer::typing(folder.path("mine.glsl"));
        editor.choose({"File", "Save Shader As"});
        QCOMPARE(folder.read("mine.glsl"), QByteArray(edited).replace("../", ""));
        QCOMPARE(folder.read("fx/paint.glsl"), source);
        QCOMPARE(editor.project().effects[0].effect, folder.path("mine.glsl"));
        QVERIFY(!editor.find<ShaderTab>("Code of mine.glsl")->shader().isModified());
        VERIFY_SILENT(editor.workspace.problems());
    }

    void saveAsOnAnIncludeTakesItsIncludersAlong() {
        const Folder folder;
        const QString include = folder.write("lib/ink.glsl", "vec4 ink() { return vec4(0, 1, 0, 1); }\n");
        const QByteArray effect =
            "#pragma effect 1\n#include \"lib/ink.glsl\"\n#pragma pass p\nvec4 p(Fragment f) { return ink(); }\n";
        folder.write("a.glsl", effect);
        Editor editor({writeTwoSquares(folder, R"({"effect": "a.glsl"})")});
        editor.window.findChild<CodePanel*>()->open(include);
        const auto file = Answer::typing(folder.path("mine.glsl"));
        editor.choose({"File", "Save Shader As"});
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(folder.read("a.glsl"), QByteArray(effect).replace("lib/ink", "mine"));
        EVENTUALLY(editor.workspace.stage().files.contains(folder.path("mine.glsl")));
    }

    void anUnwritableShaderOffersAnotherFile() {
        const Folder folder;
        Editor editor({writeProject(folder)});
        editShader(editor);
        makeShaderUnwritable(folder);
        const auto elsewhere = Answer::button("Save As");
        const auto file = Answer::typing(folder.path("fx/mine.glsl"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(folder.read("fx/mine.glsl"), edited);
        QVERIFY(folder.read("squares.limn").contains("fx/mine.glsl"));
    }

    void anUnwritableShaderBlocksNeitherSaveAsNorPack() {
        const Folder folder;
        const Folder packed;
        Editor editor({writeProject(folder)});
        ShaderTab* code = editShader(editor);
        makeShaderUnwritable(folder);
        for (const auto& [command, path] :
             {std::pair("Save As", folder.path("copy.limn")), {"Pack Project", packed.path("p.limn")}}) {
            const auto later = Answer::button("Not Now");
            const auto file = Answer::typing(path);
            editor.window.activateWindow();
            editor.choose({"File", command});
            QVERIFY(later->given && QFileInfo::exists(path) && code->shader().isModified());
        }
        Diagnostics problems;
        const QString copy = loadProject(packed.path("p.limn"), problems).value().effects.at(0).effect;
        QCOMPARE(packed.read(QDir(packed.path()).relativeFilePath(copy)), edited);
        VERIFY_SILENT(parseEffect(copy).diagnostics);
    }
};

LIMN_TEST(ShaderSavingTest)
#include "ShaderSavingTest.moc"
