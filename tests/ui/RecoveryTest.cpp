#include "core/base/Folders.h"
#include "tests/support/Checks.h"
#include "tests/ui/Editor.h"
#include "ui/code/ShaderTab.h"
#include "ui/common/Dialogs.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray source =
    "#pragma effect 1\nuniform float gain;\n#pragma pass p\nvec4 p(Fragment f) { return vec4(gain); }\n";

QDir recoveryFolder() {
    return {userFolder("recovery"), "*.json"};
}

QByteArray storedWork() {
    QFile file(recoveryFolder().entryInfoList().value(0).filePath());
    return !file.fileName().isEmpty() && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void leaveBehind(const QByteArray& work) {
    QVERIFY(recoveryFolder().mkpath("."));
    QFile file(recoveryFolder().filePath("left.json"));
    QVERIFY(file.open(QIODevice::WriteOnly) && file.write(work) == work.size());
}

QString writeProject(const Folder& folder) {
    folder.write("paint.glsl", source);
    return writeTwoSquares(folder, R"({"effect": "paint.glsl"})");
}

void editValueAndShader(Editor& editor) {
    editor.type("Gain", "7");
    editor.choose({"Effects", "Edit Code"});
    QTest::keyClicks(editor.find<ShaderTab>("Code of paint.glsl"), "/* mine */");
}

/// Leaves what an editor would if it were killed after those edits.
void crashAfterEditing(const QString& project) {
    QByteArray work;
    {
        Editor editor({project});
        editValueAndShader(editor);
        EVENTUALLY(storedWork().contains("/* mine */"));
        work = storedWork();
    }
    leaveBehind(work);
}

double gainOf(const Editor& editor) {
    return editor.project().effects.at(0).values["gain"].toDouble();
}

} // namespace

int limn::test::editUntilKilled(const QString& project) {
    Editor editor({project});
    editValueAndShader(editor);
    return QApplication::exec();
}

class RecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { recoveryFolder().removeRecursively(); }

    void recoversAfterAKill() {
        const Folder folder;
        const QString path = writeProject(folder);
        QProcess victim;
        victim.start(QCoreApplication::applicationFilePath(), {victimFlag, path});
        EVENTUALLY(storedWork().contains("/* mine */"));
        {
            Editor other({path}); // asks nothing while the first one lives, and leaves its file alone
            QVERIFY(other.window.close() && storedWork().contains("/* mine */"));
        }
        victim.kill();
        QVERIFY(victim.waitForFinished());
        const QString date = dateText(recoveryFolder().entryInfoList().at(0).lastModified());

        const auto recover = Answer::button("Recover");
        Editor editor;
        VERIFY_CONTAINS(recover->question, "squares.limn, in " + QDir::toNativeSeparators(folder.path()));
        VERIFY_CONTAINS(recover->question, date);
        QVERIFY(!recover->question.contains("on disk"));
        QCOMPARE(editor.workspace.document().path(), path);
        QCOMPARE(gainOf(editor), 7.0);
        QVERIFY(editor.window.isWindowModified());
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(folder.read("paint.glsl"), "/* mine */" + source);
        QVERIFY(recoveryFolder().entryList().isEmpty());
    }

    void asksBeforeReplacingANewerFile_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("added");
        QTest::newRow("project") << "squares.limn" << QByteArray("\n");
        QTest::newRow("shader") << "paint.glsl" << QByteArray("// theirs\n");
        QTest::newRow("shader that is no longer UTF-8") << "paint.glsl" << QByteArray("// caf\xe9\n");
    }

    void asksBeforeReplacingANewerFile() {
        QFETCH(const QString, file);
        QFETCH(const QByteArray, added);
        const Folder folder;
        crashAfterEditing(writeProject(folder));
        const QByteArray theirs = folder.read(file) + added;
        folder.write(file, theirs);
        QByteArray again;
        {
            const auto recover = Answer::button("Recover");
            const Editor editor;
            QCOMPARE(recover->question.count("changed on disk"), 1);
            again = storedWork();
        }
        leaveBehind(again); // a second crash must not make it forget

        const auto recover = Answer::button("Recover");
        Editor editor;
        const auto cancel = Answer::button("Cancel");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(cancel->question, file + " has changed on disk");
        QCOMPARE(folder.read(file), theirs);
        const auto overwrite = Answer::button("Overwrite");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(folder.read("squares.limn").contains("\"gain\": 7"));
        QCOMPARE(folder.read("paint.glsl"), "/* mine */" + source);
    }

    void aFileThatRecordsNoBasisOpensWholeAndAsks() {
        const Folder folder;
        const QString path = writeProject(folder);
        const QByteArray before = folder.read("squares.limn");
        const QString project = R"({"limn": 1, "effects": [{"effect": "%1", "values": {"gain": 7}}]})";
        const QJsonObject work{{"path", path},
                               {"project", project.arg(recoveryFolder().relativeFilePath(folder.path("paint.glsl")))},
                               {"shaders", QJsonObject{{folder.path("paint.glsl"), QString("/* mine */" + source)}}}};
        leaveBehind(QJsonDocument(work).toJson());
        const auto recover = Answer::button("Recover");
        Editor editor;
        QCOMPARE(editor.project().effects.at(0).effect, folder.path("paint.glsl"));
        QCOMPARE(gainOf(editor), 7.0);
        QTest::mouseClick(editor.find<QPushButton>("Keep My Edits"), Qt::LeftButton);
        const auto cancel = Answer::button("Cancel");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(folder.read("squares.limn"), before);
        QCOMPARE(folder.read("paint.glsl"), "/* mine */" + source);
    }

    void anotherProjectOnTheCommandLineOpensAfterwards() {
        const Folder folder;
        crashAfterEditing(writeProject(folder));
        const auto recover = Answer::button("Recover");
        const auto save = Answer::button("Save");
        Editor editor({folder.write("other.limn", R"({"limn": 1})")});
        VERIFY_CONTAINS(save->question, "other.limn");
        QVERIFY(folder.read("squares.limn").contains("\"gain\": 7"));
        QCOMPARE(editor.workspace.document().path(), folder.path("other.limn"));
    }

    void onlyWhatIsNewOnTheCommandLineJoinsTheWork() {
        const Folder folder;
        const QString path = writeProject(folder);
        crashAfterEditing(path);
        const auto recover = Answer::button("Recover");
        const Editor editor({path, folder.path("paint.glsl"), folder.write("more.glsl", source)});
        QCOMPARE(gainOf(editor), 7.0);
        QCOMPARE(editor.project().effects.size(), 2U);
        QCOMPARE(editor.project().effects[1].displayName(), "more");
    }
};

LIMN_TEST(RecoveryTest)
#include "RecoveryTest.moc"
