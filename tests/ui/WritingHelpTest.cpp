#include "tests/ui/Editor.h"
#include "ui/code/ShaderTab.h"

#include <QtWidgets>

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray source = "#pragma effect 1\nuniform float gain = 1.0; // @range(0, 1) How <b>bright</b>\n"
                          "#pragma pass paint\nvec4 paint(Fragment f) {\n    \n    return vec4(0, gain, 0, 1);\n}\n";

struct Desk {
    Desk() : editor({project(folder)}) {
        editor.choose({"Effects", "Edit Code"});
        code = editor.find<ShaderTab>("Code of paint.glsl");
    }

    static QString project(const Folder& folder) {
        folder.write("paint.glsl", source);
        return writeTwoSquares(folder, R"({"effect": "paint.glsl", "values": {"gain": 0}})");
    }
    /// The middle of the last place where the word stands.
    QPoint pointOf(const QString& word) const {
        QTextCursor cursor(code->document());
        cursor.setPosition(int(code->text().lastIndexOf(word) + word.size() / 2));
        return code->cursorRect(cursor).center();
    }

    Folder folder;
    Editor editor;
    ShaderTab* code = nullptr;
};

QStringList listed() {
    QStringList words;
    const auto* list = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
    for (int row = 0; list && row < list->model()->rowCount(); ++row)
        words << list->model()->index(row, 0).data().toString();
    return words;
}

} // namespace

class WritingHelpTest : public QObject {
    Q_OBJECT

private slots:
    void aDotOffersMembers() {
        Desk desk;
        desk.code->goToLine(5);
        QTest::keyClicks(desk.code, "f.");
        EVENTUALLY(listed().contains("uv"));
        QVERIFY(listed().contains("normal") && !listed().contains("mix"));
        QTest::keyClicks(QApplication::activePopupWidget(), "no");
        QCOMPARE(listed(), QStringList({"normal", "smoothNormal"}));
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Down);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QVERIFY(desk.code->text().contains("\nf.smoothNormal    \n"));
        QVERIFY(!QApplication::activePopupWidget());
    }

    void restingOnANameExplainsIt() {
        const Desk desk;
        QHelpEvent rest(QEvent::ToolTip, desk.pointOf("gain"),
                        desk.code->viewport()->mapToGlobal(desk.pointOf("gain")));
        QApplication::sendEvent(desk.code->viewport(), &rest);
        EVENTUALLY(QToolTip::isVisible());
        QCOMPARE(QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText(),
                 "uniform float gain\nHow <b>bright</b>");
        QToolTip::hideText();
    }

    void aClickLeadsToTheDefinition() {
        Desk desk;
        QTest::mouseClick(desk.code->viewport(), Qt::LeftButton, Qt::ControlModifier, desk.pointOf("gain"));
        QCOMPARE(desk.code->textCursor().position(), source.indexOf("gain"));
        QTest::mouseClick(desk.code->viewport(), Qt::LeftButton, {}, desk.pointOf("Fragment"));
        desk.editor.key(Qt::Key_F12);
        const auto* types = desk.editor.find<ShaderTab>("Code of types.glsl");
        QCOMPARE(types->textCursor().block().text(), "struct Fragment {");
        QVERIFY(types->isReadOnly());
    }

    void renamingAParameterKeepsThePicture() {
        Desk desk;
        QTest::mouseClick(desk.code->viewport(), Qt::LeftButton, {}, desk.pointOf("gain"));
        const auto answer = Answer::typing("power");
        desk.editor.key(Qt::Key_F2);
        QCOMPARE(desk.code->text(), QByteArray(source).replace("gain", "power"));
        EVENTUALLY(desk.editor.project().effects[0].values == QJsonObject({{"power", 0}}));
        QCOMPARE(desk.editor.colorAt({-1, 1, 0}), QColor(Qt::black));

        QTest::keyClick(desk.code, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(desk.code->text(), source);
        EVENTUALLY(desk.editor.project().effects[0].values == QJsonObject({{"gain", 0}}));
        QVERIFY(desk.editor.workspace.problems().empty());
    }
};

LIMN_TEST(WritingHelpTest)
#include "WritingHelpTest.moc"
