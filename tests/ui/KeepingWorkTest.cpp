#include "core/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/support/Gltf.h"
#include "tests/ui/Editor.h"
#include "ui/code/ShaderTab.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray triangle = "v -1 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// Has the clips Walk, of 2 s, and Run, of 1 s.
QString writeRunner(const Folder& folder) {
    Gltf gltf;
    gltf.floats({0, 2}, "SCALAR");
    gltf.floats({0, 1}, "SCALAR");
    gltf.floats({0, 0, 0, 1, 0, 0}, "VEC3");
    const QString clip = "{'name': '%1', 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}],"
                         "'samplers': [{'input': %2, 'output': 3}]}";
    gltf.set("animations", ('[' + clip.arg("Walk", "1") + ',' + clip.arg("Run", "2") + ']').toUtf8());
    return folder.write("runner.glb", gltf.glb());
}

} // namespace

class KeepingWorkTest : public QObject {
    Q_OBJECT

private slots:
    void asksBeforeDiscarding() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.type("Width", "20");
        const auto cancel = Answer::button("Cancel");
        editor.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(cancel->given && editor.project().objects.size() == 2);
        const auto save = Answer::button("Save");
        editor.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(editor.project().objects.empty() && folder.read("squares.limn").contains("\"width\": 20"));
        QCOMPARE(editor.project().effects.at(0).targets.kind, Targets::Kind::Selection);
        editor.choose({"File", "Open Recent", folder.path("squares.limn")});
        QCOMPARE(editor.project().objects.size(), 2U);
    }

    void oneQuestionCoversTheShadersAndDiscardingEndsThem() {
        const Folder folder;
        const QByteArray shader = "#pragma effect 1\n#pragma pass p\nvec4 p(Fragment f) { return vec4(1); }\n";
        folder.write("paint.glsl", shader);
        const QString path = writeTwoSquares(folder, R"({"effect": "paint.glsl"})");
        Editor editor({path});
        const auto editAndLeave = [&](const QString& button) {
            editor.choose({"Effects", "Edit Code"});
            QTest::keyClicks(editor.find<ShaderTab>("Code of paint.glsl"), "/* mine */");
            const auto answer = Answer::button(button);
            editor.choose({"File", "New"});
            editor.choose({"File", "Open Recent", path});
            editor.key(Qt::Key_S, Qt::ControlModifier);
            return answer->question;
        };
        QCOMPARE(editAndLeave("Discard"), "Save the changes to paint.glsl?");
        QCOMPARE(folder.read("paint.glsl"), shader);
        editor.choose({"Add", "Cube"});
        QCOMPARE(editAndLeave("Save"), "Save the changes to squares.limn, paint.glsl?");
        QCOMPARE(folder.read("paint.glsl"), "/* mine */" + shader);
        QCOMPARE(editor.project().objects.size(), 3U);
    }

    void aBadFileLeavesTheWorkAlone() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        const Project before = editor.project();
        for (const QString& path :
             {folder.write("new.limn", R"({"limn": 99})"), folder.write("cut.ply", "ply\nformat ascii 1.0\nelem")}) {
            const auto seen = Answer::button("OK");
            editor.drop(&editor.viewport(), {30, 30}, path);
            EVENTUALLY(seen->given);
            QVERIFY(seen->question.contains(path));
            QVERIFY(editor.project() == before);
        }
        editor.drop(&editor.viewport(), {30, 30}, folder.write("good.obj", triangle));
        EVENTUALLY(editor.project().selection == QStringList{"good"});
    }

    void aFailedSaveKeepsTheProjectModified() {
        const Folder folder;
        Editor editor({folder.write("p.limn", R"({"limn": 1, "effects": [{"effect": "outline"}]})")});
        editor.type("Width", "20");
        QVERIFY(QFile::remove(folder.path("p.limn")) && QDir().mkdir(folder.path("p.limn")));
        const auto seen = Answer::button("OK");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(seen->question.contains("p.limn") && editor.window.isWindowModified());
    }

    void asksBeforeOverwritingAnothersSave() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        editor.type("Width", "5");
        const QByteArray theirs = R"({"limn": 1})";
        folder.write("squares.limn", theirs);
        const auto cancel = Answer::button("Cancel");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(folder.read("squares.limn"), theirs);
        const auto overwrite = Answer::button("Overwrite");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(folder.read("squares.limn").contains("Right"));
    }

    void listsAndRelinksWhatIsMissing() {
        const Folder folder;
        folder.write("new/a.obj", triangle);
        folder.write("new/b.obj", triangle);
        Editor editor({folder.write(
            "p.limn",
            R"({"limn": 1, "objects": [{"name": "A", "model": "old/a.obj"}, {"name": "B", "model": "old/b.obj"}]})")});
        editor.choose({"Window", "Problems"});
        auto* list = editor.find<QListWidget>("Problems");
        QCOMPARE(list->count(), 2);
        const auto file = Answer::typing(folder.path("new/a.obj"));
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(0)).center());
        EVENTUALLY(editor.workspace.scene().parts.size() == 2 && list->count() == 0);
    }

    void savingIntoALinkedFolderWritesPathsThatHoldFromTheRealOne() {
        const Folder folder;
        folder.write("far/away/keep.txt", "");
        MAKE_LINK(folder.path("far/away"), folder.path("link"));
        Editor editor({folder.write("sail.obj", triangle)});
        const auto file = Answer::typing(folder.path("link/p.limn"));
        editor.key(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        for (const char* path : {"far/away/p.limn", "link/p.limn"}) {
            Diagnostics problems;
            QVERIFY(QFileInfo::exists(loadProject(folder.path(path), problems).value().objects.at(0).model));
        }
    }

    void anotherMaterialAndBackForgetsNothing() {
        const Folder folder;
        const QJsonObject values =
            json("{'color': '#336699', 'metallic': 0.5, 'metallicMap': 'm.png', 'roughnessMap': 'm.png',"
                 "'normalMap': 'm.png', 'occlusionMap': 'm.png'}")
                .toObject();
        const QByteArray material = R"({"note": 1, "values": )" + QJsonDocument(values).toJson() + '}';
        folder.write("m.png", png({Qt::white}));
        folder.write("m.obj", "o Part\nv -1 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
        const QString path = folder.write(
            "p.limn", R"({"limn": 1, "selection": ["M"], "objects": [{"name": "M", "model": "m.obj", "material": )" +
                          material + R"(}], "assignments": [{"node": "M/Part", "material": )" + material + "}]}");
        Editor editor({path});
        const QJsonObject before = editor.project().objects[0].material->values;
        editor.showTab("Material");
        for (const char* choice : {"Toon", "Unlit"}) {
            editor.pickChoice("Material", choice);
            QCOMPARE(editor.workspace.problems().toString(), QString());
        }
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!folder.read("p.limn").contains(folder.path().toUtf8()));
        QCOMPARE(folder.read("p.limn").count("\"note\""), 2);
        editor.choose({"File", "Open Recent", path});
        editor.showTab("Material");
        editor.pickChoice("Material", "Standard");
        QCOMPARE(editor.project().objects[0].material->values, before);
        QCOMPARE(editor.project().assignments.at(0).material.values, before);
    }

    void aClipLeavesAChosenDurationAlone() {
        const Folder folder;
        Editor editor({writeRunner(folder)});
        const auto durationWith = [&](const char* clip) {
            editor.pickClip(clip);
            return editor.project().timeline.duration;
        };
        QCOMPARE(durationWith("Walk"), 2.0);
        QCOMPARE(durationWith("Run"), 1.0);
        editor.type("Duration in seconds", "8");
        for (const char* clip : {"Walk", "Rest pose", "Run"})
            QCOMPARE(durationWith(clip), 8.0);
        editor.choose({"Timeline", "Fit the Duration to the Clip"});
        QCOMPARE(editor.project().timeline.duration, 1.0);
    }

    void docksRememberTheirPlaces() {
        const Folder folder;
        {
            Editor editor({writeTwoSquares(folder)});
            editor.choose({"Window", "Problems"});
            QVERIFY(editor.window.close());
        }
        const Editor editor({writeTwoSquares(folder)});
        QVERIFY(editor.window.findChild<QDockWidget*>("problems")->isVisible());
    }
};

LIMN_TEST(KeepingWorkTest)
#include "KeepingWorkTest.moc"
