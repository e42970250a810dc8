#include "tests/ui/Editor.h"
#include "core/stage/EffectCache.h"

#include "ui/files/ProjectFiles.h"
#include "ui/panels/PresetDialog.h"

#include <QtWidgets>

namespace limn::test {
namespace {

QString plain(QString text) {
    return text.remove('&').remove("...");
}

std::unique_ptr<Answer> answerWith(const std::function<bool(QWidget*, Answer&)>& respond) {
    auto answer = std::make_unique<Answer>();
    auto* poll = new QTimer(answer.get());
    QObject::connect(poll, &QTimer::timeout, poll, [=, self = answer.get()] {
        if (QWidget* dialog = QApplication::activeModalWidget(); dialog && !self->given && respond(dialog, *self))
            self->given = true;
    });
    poll->start(10);
    return answer;
}

} // namespace

Editor::Editor(const QStringList& files) : window(workspace, files) {
    QSignalSpy started(&window, &MainWindow::started);
    // A picture that goes on changing would make every comparison a race.
    viewport().changeSettings([](ViewSettings& settings) { settings.refinedSamples = 0; });
    window.resize(1200, 720);
    window.show();
    if (!QTest::qWaitFor([&] { return !started.isEmpty() && workspace.assets().loading().empty(); }, patience))
        qFatal("The editor did not start");
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, patience))
        qFatal("The editor did not become active");
}

Editor::~Editor() {
    // Unsaved work is given up, or the next editor would offer to recover it.
    const auto answer = Answer::button("Discard");
    window.findChild<ProjectFiles*>()->mayClose();
}

QImage Editor::picture() {
    if (!QTest::qWaitFor([&] { return !workspace.assets().effects().isReloading() && viewport().isSettled(); },
                         patience))
        qFatal("The viewport did not settle");
    const QRect area(viewport().mapTo(&window, QPoint()), viewport().size());
    viewport().overlay().hide();
    // What the X server holds, and not a frame drawn for the asking.
    window.repaint();
    QGuiApplication::sync();
    const QImage shown =
        window.screen()->grabWindow(window.winId(), area.x(), area.y(), area.width(), area.height()).toImage();
    viewport().overlay().show();
    return shown.convertToFormat(QImage::Format_RGB888);
}

QColor Editor::colorAt(const glm::vec3& world) {
    return picture().pixelColor(at(world));
}

void Editor::click(const glm::vec3& world, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(&viewport(), Qt::LeftButton, modifiers, at(world));
}

void Editor::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    window.activateWindow(); // without a window manager, nobody hands the focus back after a dialog
    if (!QTest::qWaitForWindowActive(&window, patience))
        qFatal("The editor did not become active");
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void Editor::choose(const QStringList& path) {
    const auto named = [](const QWidget* owner, const QString& text) {
        for (QAction* action : owner->actions())
            if (plain(action->text()) == text && action->isEnabled())
                return action;
        qFatal("There is no enabled menu entry '%s'", qPrintable(text));
    };
    QAction* action = named(window.menuBar(), path[0]);
    QTest::mouseClick(window.menuBar(), Qt::LeftButton, {}, window.menuBar()->actionGeometry(action).center());
    for (const QString& text : path.mid(1)) {
        QMenu* menu = action->menu();
        if (!QTest::qWaitFor([&] { return menu->isVisible(); }, patience))
            qFatal("The menu did not open");
        menu->setActiveAction(action = named(menu, text));
        QTest::keyClick(menu, Qt::Key_Return);
    }
}

void Editor::showTab(const QString& title) {
    for (QTabBar* bar : window.findChildren<QTabBar*>())
        for (int index = 0; index < bar->count(); ++index)
            if (bar->isVisible() && bar->tabText(index) == title)
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
    QCoreApplication::processEvents();
}

void Editor::type(const QString& field, const QString& text, const QWidget* within) {
    QCoreApplication::processEvents();
    auto* edit = find<QLineEdit>(field, within);
    QTest::mouseClick(edit, Qt::LeftButton);
    QTest::keyClick(edit, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(edit, text);
    QTest::keyClick(edit, Qt::Key_Return);
}

void Editor::pickChoice(const QString& box, const QString& text, const QWidget* within) {
    auto* choices = find<QComboBox>(box, within);
    const int wanted = choices->findText(text);
    if (wanted < 0)
        qFatal("There is no choice '%s'", qPrintable(text));
    QTest::keyClick(choices, Qt::Key_F4);
    choices->view()->setCurrentIndex(choices->model()->index(wanted, 0));
    QTest::keyClick(choices->view(), Qt::Key_Return);
}

void Editor::pickClip(const QString& words) {
    QTest::mouseClick(find<QPushButton>("Clip"), Qt::LeftButton);
    type("Search clips", words);
}

void Editor::drop(QWidget* target, const QPoint& point, const QString& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    const QPoint inWindow = target->mapTo(&window, point);
    QDragEnterEvent enter(inWindow, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragMoveEvent move(inWindow, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(inWindow, Qt::CopyAction, &data, Qt::LeftButton, {});
    for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &release})
        QCoreApplication::sendEvent(window.windowHandle(), event);
}

void drag(QWidget* widget, const QPoint& from, const QPoint& to, Qt::MouseButton button,
          Qt::KeyboardModifiers modifiers) {
    constexpr int steps = 4;
    QTest::mousePress(widget, button, modifiers, from);
    for (int step = 1; step <= steps; ++step) {
        const QPoint point = from + (to - from) * step / steps;
        QMouseEvent move(QEvent::MouseMove, point, widget->mapToGlobal(point), Qt::NoButton, button, modifiers);
        QCoreApplication::sendEvent(widget, &move);
    }
    QTest::mouseRelease(widget, button, modifiers, to);
}

std::unique_ptr<Answer> Answer::button(const QString& text) {
    return answerWith([text](QWidget* dialog, Answer& answer) {
        const auto* box = qobject_cast<QMessageBox*>(dialog);
        if (!box)
            return false;
        for (QAbstractButton* button : box->buttons()) {
            if (plain(button->text()) == text) {
                answer.question = box->text();
                QTest::mouseClick(button, Qt::LeftButton);
                return true;
            }
        }
        return false;
    });
}

std::unique_ptr<Answer> Answer::listing(const QString& text) {
    return answerWith([text](QWidget* dialog, Answer& answer) {
        const auto* list = dialog->findChild<QListWidget*>();
        if (!list || list->accessibleName() != "Files Outside the Project")
            return false;
        QStringList files;
        for (int row = 0; row < list->count(); ++row)
            files << list->item(row)->text();
        answer.question = files.join('\n');
        for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>())
            if (button->text() == text)
                QTest::mouseClick(button, Qt::LeftButton);
        return true;
    });
}

std::unique_ptr<Answer> Answer::typing(const QString& text) {
    return answerWith([text](QWidget* dialog, Answer&) {
        if (!qobject_cast<QFileDialog*>(dialog) && !qobject_cast<QInputDialog*>(dialog) &&
            !qobject_cast<PresetDialog*>(dialog))
            return false;
        auto* edit = dialog->findChild<QLineEdit*>(qobject_cast<QFileDialog*>(dialog) ? "fileNameEdit" : QString());
        if (auto* files = dialog->findChild<QListView*>("listView"))
            files->clearSelection(); // as real typing does; a selected file would count instead
        edit->setText(text);
        QTest::keyClick(edit, Qt::Key_Return);
        return true;
    });
}

std::unique_ptr<Answer> Answer::accepting() {
    return answerWith([](QWidget* dialog, Answer& answer) {
        const auto* files = qobject_cast<QFileDialog*>(dialog);
        if (!files)
            return false;
        answer.question = files->selectedFiles().value(0);
        QTest::keyClick(files->findChild<QLineEdit*>("fileNameEdit"), Qt::Key_Return);
        return true;
    });
}

QString writeTwoSquares(const Folder& folder, const QByteArray& effects) {
    const auto square = [](const char* name, const char* x, const char* color) {
        return QString(R"({"name": "%1", "shape": "cube", "position": [%2, 1, 0],
                           "material": {"effect": "unlit", "values": {"color": "%3"}}})")
            .arg(name, x, color)
            .toUtf8();
    };
    const QByteArray outline =
        R"({"effect": "outline", "targets": "selection", "values": {"width": 8, "color": "#00ff00"}})";
    return folder.write("squares.limn", R"({"limn": 1, "background": "#000000", "studio": {"note": "keep"},
        "camera": {"position": [0, 0, 5], "target": [0, 0, 0], "projection": "orthographic", "height": 6}, "objects": [)" +
                                            square("Left", "-1", "#ff0000") + ',' + square("Right", "1", "#0000ff") +
                                            R"(], "effects": [)" + (effects.isNull() ? outline : effects) + "]}");
}

int runLeftOf(const QImage& image, const QPoint& start, const QColor& color) {
    int count = 0;
    for (int x = start.x(); x >= 0; --x)
        count += int(image.pixelColor(x, start.y()) == color);
    return count;
}

} // namespace limn::test
