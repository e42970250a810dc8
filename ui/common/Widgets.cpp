#include "ui/common/Widgets.h"

#include "ui/common/OpenEditor.h"
#include "ui/common/Theme.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QMenu>
#include <QTextDocument>
#include <QToolTip>

namespace limn {
namespace {

QAction* makeAction(QWidget* owner, const QString& text, const QString& iconName, const QKeySequence& shortcut) {
    auto* action = new QAction(icon(iconName), text, owner);
    action->setShortcut(shortcut);
    if (!shortcut.isEmpty())
        action->setToolTip(action->toolTip() + " (" + shortcut.toString(QKeySequence::NativeText) + ')');
    if (Qt::mightBeRichText(action->toolTip())) // the text may hold a user's label
        action->setToolTip(plainTooltip(action->toolTip()));
    owner->addAction(action);
    return action;
}

/// Sees its parent's events. The function says whether it has dealt with one.
class Watcher : public QObject {
public:
    Watcher(QObject* watched, std::function<bool(QEvent&)> see) : QObject(watched), m_see(std::move(see)) {
        watched->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override { return m_see(*event); }

private:
    std::function<bool(QEvent&)> m_see;
};

void showReasonsIn(QMenu* menu) {
    if (menu->property("showsReasons").toBool())
        return;
    menu->setProperty("showsReasons", true);
    new Watcher(menu, [menu](QEvent& event) {
        if (event.type() != QEvent::ToolTip)
            return false;
        const auto& help = static_cast<const QHelpEvent&>(event);
        const QAction* action = menu->actionAt(help.pos());
        const QString reason = action ? reasonAgainst(*action) : QString();
        QToolTip::showText(help.globalPos(), plainTooltip(reason), menu);
        return !reason.isEmpty();
    });
}

} // namespace

void setAvailable(QAction* action, bool available, const QString& reason) {
    action->setEnabled(available);
    action->setProperty("reason", reason);
    for (QObject* holder : action->associatedObjects())
        if (auto* menu = qobject_cast<QMenu*>(holder))
            showReasonsIn(menu);
}

QString reasonAgainst(const QAction& action) {
    return action.isEnabled() ? QString() : action.property("reason").toString();
}

void watchPointer(QWidget* widget, std::function<void(bool inside)> report) {
    new Watcher(widget, [report = std::move(report)](QEvent& event) {
        if (event.type() == QEvent::Enter || event.type() == QEvent::Leave)
            report(event.type() == QEvent::Enter);
        return false;
    });
}

QAction* addCommand(QWidget* owner, const QString& text, const QString& iconName, const QKeySequence& shortcut,
                    std::function<void()> run) {
    QAction* action = makeAction(owner, text, iconName, shortcut);
    QObject::connect(action, &QAction::triggered, owner, [run = std::move(run)] {
        commitOpenEditor();
        run();
    });
    return action;
}

QAction* addToggle(QWidget* owner, const QString& text, const QString& iconName, const QKeySequence& shortcut,
                   std::function<void(bool)> set) {
    QAction* action = makeAction(owner, text, iconName, shortcut);
    action->setCheckable(true);
    action->setIconVisibleInMenu(false); // it would hide the tick
    QObject::connect(action, &QAction::triggered, owner, [set = std::move(set)](bool on) {
        commitOpenEditor();
        set(on);
    });
    return action;
}

void limitShortcut(QAction* action, std::initializer_list<QWidget*> widgets) {
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    for (QWidget* widget : widgets)
        widget->addAction(action);
}

QPoint arrowDirection(int key) {
    return {int(key == Qt::Key_Right) - int(key == Qt::Key_Left), int(key == Qt::Key_Down) - int(key == Qt::Key_Up)};
}

bool hasAllWords(const QString& text, const QString& search) {
    return std::ranges::all_of(search.split(' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

QToolButton* toolButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QToolButton* menuButton(const QString& name, QMenu* menu) {
    QToolButton* button = toolButton(new QAction(icon("more"), name, menu));
    button->setMenu(menu);
    return button;
}

QLineEdit* searchField(const QString& name) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(name);
    field->setAccessibleName(name);
    field->setClearButtonEnabled(true);
    return field;
}

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QLabel* hintLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setProperty("role", "hint");
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignCenter);
    label->setMargin(12);
    return label;
}

void setEmptyHint(QAbstractItemView* view, const QString& text) {
    QLabel* hint = hintLabel(text);
    hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    column(view->viewport())->addWidget(hint);
    const QAbstractItemModel* model = view->model();
    const auto update = [=] { hint->setVisible(model->rowCount() == 0); };
    QObject::connect(model, &QAbstractItemModel::modelReset, hint, update);
    QObject::connect(model, &QAbstractItemModel::rowsInserted, hint, update);
    QObject::connect(model, &QAbstractItemModel::rowsRemoved, hint, update);
    update();
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int margin) {
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(4);
    for (QWidget* widget : widgets)
        widget ? layout->addWidget(widget) : layout->addStretch();
    return layout;
}

QVBoxLayout* column(QWidget* owner) {
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    return layout;
}

QString plainTooltip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plainCaption(const QString& text) {
    return QString(text).replace('&', "&&");
}

} // namespace limn
