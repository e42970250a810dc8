#include "core/editing/OpenShaders.h"
#include "core/editing/Workspace.h"
#include "core/stage/EffectCache.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <QTextCursor>

#include <random>

using namespace limn;

namespace {

constexpr int patience = 60'000;
const QByteArray original =
    "#pragma effect 1\nuniform float gain = 1.0;\n#pragma pass paint\nvec4 paint(Fragment f) { return vec4(gain); }\n";

/// A project with one effect, whose file is open.
struct Desk {
    explicit Desk(const QByteArray& bytes = original) : path(folder.write("paint.glsl", bytes)) {
        workspace.open({.effects = {{.effect = path}}}, {});
        Diagnostics problems;
        shader = workspace.shaders().open(path, problems);
    }

    std::shared_ptr<const Effect> effect() const { return workspace.stage().effects[0].look.effect; }
    /// The default of its parameter, once the stage has caught up.
    double gain() {
        workspace.finishReloading();
        return effect()->parameters[0].initial.x;
    }
    /// As a view does that is no text editor.
    bool replace(const QString& old, const QString& text) const {
        return shader->apply({{int(shader->text().indexOf(old)), int(old.size()), text}});
    }

    test::Folder folder;
    QString path;
    Workspace workspace;
    OpenShader* shader = nullptr;
};

} // namespace

class OpenShaderTest : public QObject {
    Q_OBJECT

private slots:
    void twoViewsShareTextAndUndo() {
        Desk desk;
        Diagnostics problems;
        QCOMPARE(desk.workspace.shaders().open(desk.path, problems), desk.shader);
        const QSignalSpy changes(desk.shader, &OpenShader::textChanged);
        QTextCursor typist(&desk.shader->document());
        typist.movePosition(QTextCursor::End);
        const QString tuned = QString(original).replace("1.0", "0.25");

        QVERIFY(desk.replace("1.0", "0.25"));
        QVERIFY(desk.workspace.assets().effects().isReloading());
        QCOMPARE(desk.gain(), 0.25);
        // Insertions that touch each other stay apart in the history, if their views differ.
        typist.insertText("//");
        typist.insertText("a");
        QVERIFY(desk.shader->apply({{typist.position(), 0, "b"}}));
        typist.insertText("c");
        QCOMPARE(changes.size(), 5);
        for (const char* end : {"//abc", "//ab", "//a", ""}) {
            QCOMPARE(desk.shader->text(), tuned + end);
            desk.shader->undo();
        }
        QVERIFY(!desk.shader->isModified() && desk.workspace.shaders().unsaved().isEmpty());
        QCOMPARE(desk.gain(), 1.0);
        desk.shader->redo();
        QCOMPARE(desk.gain(), 0.25);
        QCOMPARE(desk.folder.read("paint.glsl"), original);
    }

    void randomEditsAreUndoneToTheByte() {
        const QByteArray bytes = "\xEF\xBB\xBF" + QByteArray(original).replace('\n', "\r\n") + "// \xC2\xA0\t\xC3\xA9";
        const Desk desk(bytes);
        const QStringList pieces{"x", "\n", "a\n\nb", "\t", QString(QChar::Nbsp)};
        std::mt19937 random(pieces.size());
        QStringList history;
        for (int step = 0; step < 40; ++step) {
            QString wanted = desk.shader->text();
            history << wanted;
            const int middle = int(wanted.size()) / 2;
            const TextEdit late{middle + int(random() % (middle - 3)), int(random() % 4), pieces[random() % 5]};
            const TextEdit early{int(random() % (middle - 3)), int(random() % 4), '#' + pieces[random() % 5]};
            QVERIFY(desk.shader->apply({late, early}));
            wanted.replace(late.start, late.length, late.text).replace(early.start, early.length, early.text);
            QCOMPARE(desk.shader->text(), wanted);
        }
        while (!history.isEmpty()) {
            desk.shader->undo();
            QCOMPARE(desk.shader->text(), history.takeLast());
        }
        Diagnostics problems;
        QVERIFY(desk.shader->save(problems));
        QCOMPARE(desk.folder.read("paint.glsl"), bytes);
    }

    void editsThatDoNotFitChangeNothing() {
        Desk desk;
        QVERIFY(!desk.shader->apply({{0, 4, "a"}, {3, 1, "b"}}));
        QVERIFY(!desk.shader->apply({{0, 1, "a"}, {int(original.size()), 1, "b"}}));
        QVERIFY(!desk.shader->apply({{-1, 1, "a"}}) && !desk.shader->apply({{2, -1, "a"}}));
        QCOMPARE(desk.shader->text(), original);
        Diagnostics problems;
        QVERIFY(!desk.workspace.shaders().open(":/shaders/effects/outline.glsl", problems)->apply({{0, 0, "a"}}));
    }

    void errorsReachEveryViewAndKeepTheLastGoodEffect() {
        Desk desk;
        const auto good = desk.effect();
        QSignalSpy errors(desk.shader, &OpenShader::errorsChanged);
        QVERIFY(desk.replace("vec4(gain)", "vec4(nothing)"));
        QVERIFY(errors.wait(patience));
        VERIFY_CONTAINS(desk.shader->errors().value(4), "nothing");
        QVERIFY(desk.effect() == good);
        desk.shader->undo();
        QVERIFY(errors.wait(patience));
        QVERIFY(desk.shader->errors().isEmpty());
    }

    void anOutsideSaveIsAStepOrAConflict() {
        Desk desk;
        const QByteArray theirs = QByteArray(original).replace("1.0", "2.0");
        desk.folder.write("paint.glsl", theirs);
        QTRY_COMPARE_WITH_TIMEOUT(desk.shader->text(), theirs, patience);
        QCOMPARE(desk.gain(), 2.0);
        desk.shader->undo();
        QCOMPARE(desk.gain(), 1.0);

        desk.folder.write("paint.glsl", QByteArray(original).replace("1.0", "3.0"));
        QTRY_VERIFY_WITH_TIMEOUT(desk.shader->isInConflict(), patience);
        QCOMPARE(desk.gain(), 1.0);
        Diagnostics problems;
        QVERIFY(desk.shader->loadFromDisk(problems) && !desk.shader->isInConflict());
        QCOMPARE(desk.gain(), 3.0);
    }

    void savingWhatWasTypedReadsNothingAgain() {
        Desk desk(QByteArray(original).replace('\n', "\r\n"));
        QVERIFY(desk.replace("1.0", "2.0"));
        QCOMPARE(desk.gain(), 2.0);
        const QSignalSpy stagings(&desk.workspace, &Workspace::stageChanged);
        QSignalSpy noticed(&desk.workspace, &Workspace::filesChanged);
        Diagnostics problems;
        QVERIFY(desk.shader->save(problems) && noticed.wait(patience));
        QCOMPARE(desk.gain(), 2.0);
        QCOMPARE(stagings.size(), 0);
    }

    void closingEndsItInEveryView() {
        Desk desk;
        const QSignalSpy closed(&desk.workspace.shaders(), &OpenShaders::closed);
        QVERIFY(desk.replace("1.0", "2.0"));
        QCOMPARE(desk.gain(), 2.0);
        desk.workspace.shaders().closeAll();
        QVERIFY(closed.size() == 1 && !desk.workspace.shaders().find(desk.path));
        QCOMPARE(desk.gain(), 1.0);
    }
};

LIMN_TEST(OpenShaderTest)
#include "OpenShaderTest.moc"
