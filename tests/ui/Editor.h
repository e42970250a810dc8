#pragma once

#include "tests/support/Folder.h"
#include "tests/support/Suite.h"
#include "ui/MainWindow.h"
#include "ui/viewport/Viewport.h"

#include <QDialog>
#include <QTest>

namespace limn::test {

/// Generous, since a software renderer on a busy machine compiles slowly. No test waits this long when it passes.
constexpr int patience = 60'000;
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, limn::test::patience)

/// The real window, driven by input events.
class Editor {
public:
    explicit Editor(const QStringList& files = {});
    ~Editor();

    const Project& project() const { return workspace.project(); }
    Viewport& viewport() { return window.viewport(); }
    int undoSteps() { return workspace.document().undoStack().index(); }

    /// The visible widget of that accessible name.
    template <class Widget>
    Widget* find(const QString& name, const QWidget* within = nullptr) const {
        for (Widget* widget : (within ? within : &window)->findChildren<Widget*>())
            if (widget->isVisible() && widget->accessibleName() == name)
                return widget;
        qFatal("There is no visible '%s'", qPrintable(name));
    }

    /// Waits for the finished frame.
    QImage picture();
    QColor colorAt(const glm::vec3& world);
    QPoint at(const glm::vec3& world) { return viewport().projector().toWidget(world)->toPoint(); }

    void click(const glm::vec3& world, Qt::KeyboardModifiers modifiers = {});
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Clicks through the menus: {"File", "Save"}.
    void choose(const QStringList& path);
    void showTab(const QString& title);
    /// Replaces a field's text and presses Enter.
    void type(const QString& field, const QString& text, const QWidget* within = nullptr);
    void pickChoice(const QString& box, const QString& text, const QWidget* within = nullptr);
    /// Searches the clip picker, and presses Enter.
    void pickClip(const QString& words);
    void drop(QWidget* target, const QPoint& point, const QString& file);

    Workspace workspace;
    MainWindow window;
};

void drag(QWidget* widget, const QPoint& from, const QPoint& to, Qt::MouseButton button = Qt::LeftButton,
          Qt::KeyboardModifiers modifiers = {});

/// Answers the next modal dialog of its kind while the test is blocked in it.
class Answer : public QObject {
public:
    /// Clicks the button with this text in a message box.
    static std::unique_ptr<Answer> button(const QString& text);
    /// Clicks the button with this text under a list of files. The question is that list, one a line.
    static std::unique_ptr<Answer> listing(const QString& text);
    /// Types into a file dialog or a question for a name, and presses Enter.
    static std::unique_ptr<Answer> typing(const QString& text);
    /// Presses Enter in a file dialog. The question is the file that it proposed.
    static std::unique_ptr<Answer> accepting();

    bool given = false;
    QString question;
};

/// Two unlit squares on black, seen flat on: red `Left` round (-1, 1) and blue `Right` round (1, 1), each 1 wide.
QString writeTwoSquares(const Folder& folder, const QByteArray& effects = {});
/// How many pixels of exactly that color lie in the row, going left from a point.
int runLeftOf(const QImage& image, const QPoint& start, const QColor& color);

/// What this program does when started with the flag: it makes unsaved changes, for another test to kill it.
constexpr const char* victimFlag = "--victim";
int editUntilKilled(const QString& project);

} // namespace limn::test
