#include "ui/help/Manual.h"
#include "core/base/Library.h"
#include "tests/support/Checks.h"
#include "tests/ui/Editor.h"
#include "ui/help/ManualPage.h"

using namespace limn;
using namespace limn::test;

namespace {

/// Where the view of the page begins.
QString headingShown(const ManualPage& page) {
    return page.cursorForPosition({30, 16}).block().text();
}

} // namespace

/// The manual inside the program.
class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void everyLinkAndImageResolves() {
        static const QRegularExpression link(R"((!?)\[[^\]]*\]\(([^):]+)\))");
        ManualPage page;
        QMap<QString, QSet<QString>> wanted;
        for (const QString& name : QDir(":/docs").entryList({"*.md"})) {
            VERIFY_CONTAINS(builtInText(":/README.md"), "(docs/" + name + ')');
            for (const QRegularExpressionMatch& match : link.globalMatch(ManualPage::textOf(name))) {
                const QString target = match.captured(2).startsWith('#') ? name + match.captured(2) : match.captured(2);
                if (match.captured(1).isEmpty())
                    wanted[target] << name;
                else
                    QVERIFY2(QFile::exists(":/docs/" + target), qPrintable(name + ": " + target));
            }
        }
        QVERIFY(wanted.size() > 50);
        for (const QString& topic : wanted.keys())
            QVERIFY2(page.showTopic(topic), qPrintable(topic + " in " + wanted[topic].values().join(' ')));
    }

    void everyPanelHasAPage() {
        const Editor editor;
        ManualPage page;
        QSet<QString> topics;
        for (const QWidget* widget : editor.window.findChildren<QWidget*>())
            topics << manualTopicOf(widget);
        QVERIFY(topics.size() > 12);
        for (const QString& topic : topics)
            QVERIFY2(page.showTopic(topic), qPrintable(topic));
    }

    void f1OpensThePageForWhatIsUnderThePointer() {
        const Folder folder;
        Editor editor({writeTwoSquares(folder)});
        const auto* width = editor.find<QLineEdit>("Width");
        QCursor::setPos(width->mapToGlobal(width->rect().center()));
        editor.key(Qt::Key_F1);
        auto* page = editor.find<ManualPage>("Page of the manual");
        QCOMPARE(page->page(), "effects.md");
        EVENTUALLY(headingShown(*page) == "outline");

        editor.type("Search the manual", "UV islands");
        QCOMPARE(page->page(), "export.md");
        QCOMPARE(page->textCursor().selectedText(), "UV islands");
        QTest::mouseClick(editor.find<QToolButton>("Back"), Qt::LeftButton);
        QCOMPARE(page->page(), "effects.md");
    }
};

LIMN_TEST(ManualTest)
#include "ManualTest.moc"
