#include "ui/menus/CommandPalette.h"

#include "ui/common/Widgets.h"
#include "ui/panels/Shelf.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenuBar>
#include <QTreeWidget>

namespace limn {
namespace {

struct Entry {
    QString name;
    QString place;             ///< The menus above it.
    QString note;              ///< Its shortcut, or why it cannot run.
    std::function<void()> run; ///< Null if it cannot.
};

/// What two menus share is listed once, in the outer one.
void addMenu(QMenu& menu, const QString& place, std::vector<Entry>& entries, QSet<QAction*>& seen) {
    emit menu.aboutToShow(); // which brings its entries up to date
    QList<QAction*> actions = menu.actions();
    actions.removeIf(
        [&](QAction* action) { return action->isSeparator() || !action->isVisible() || seen.contains(action); });
    seen.unite({actions.begin(), actions.end()});
    for (const QPointer<QAction> action : std::as_const(actions)) {
        if (action->menu())
            addMenu(*action->menu(), place + " > " + action->iconText(), entries, seen);
        else if (!action->isEnabled())
            entries.push_back({action->iconText(), place, reasonAgainst(*action)});
        else
            entries.push_back({action->iconText(), place, action->shortcut().toString(QKeySequence::NativeText),
                               [action] { action ? action->trigger() : void(); }});
    }
    emit menu.aboutToHide(); // a menu may disable its entries only while it shows
}

/// Lower is better, and nothing is no match. Every word must occur.
std::optional<int> rankOf(const Entry& entry, const QString& search) {
    if (!hasAllWords(entry.place + ' ' + entry.name, search))
        return std::nullopt;
    return 4 * int(!entry.run) + int(!hasAllWords(entry.name, search)) +
           int(!entry.name.startsWith(search, Qt::CaseInsensitive)) +
           int(entry.name.compare(search, Qt::CaseInsensitive) != 0);
}

/// A popup has the keyboard at once. A dialog must wait for the window manager, and the first letters of a search would
/// reach the editor as shortcuts.
class Palette : public QFrame {
public:
    Palette(std::vector<Entry> entries, QWidget* window) : QFrame(window, Qt::Popup), m_entries(std::move(entries)) {
        setAccessibleName(limn::tr("Find a Command"));
        setFrameShape(StyledPanel);
        setAttribute(Qt::WA_DeleteOnClose);
        m_list->setAccessibleName(limn::tr("Commands"));
        m_list->setColumnCount(3);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        const int letter = fontMetrics().averageCharWidth();
        m_list->setColumnWidth(0, 36 * letter);
        m_list->setColumnWidth(1, 28 * letter);
        resize(96 * letter, 24 * fontMetrics().height());
        move(window->mapToGlobal(QPoint((window->width() - width()) / 2, window->height() / 8)));
        setEmptyHint(m_list, limn::tr("No command, effect or preset has such a name."));
        column(this)->addLayout(row({m_search}, 6));
        layout()->addWidget(m_list);
        connect(m_search, &QLineEdit::textChanged, this, &Palette::filter);
        connect(m_list, &QTreeWidget::itemClicked, this, &Palette::choose);
        filter({});
        m_search->setFocus();
    }

protected:
    /// It gets the keys that the search field has no use for.
    void keyPressEvent(QKeyEvent* event) override {
        const int step = int(event->key() == Qt::Key_Down) - int(event->key() == Qt::Key_Up);
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            choose(m_list->currentItem());
        else if (step == 0)
            QFrame::keyPressEvent(event);
        else if (QTreeWidgetItem* next = m_list->topLevelItem(m_list->currentIndex().row() + step))
            m_list->setCurrentItem(next);
    }

private:
    void filter(const QString& search) {
        std::multimap<int, int> ranked;
        for (int index = 0; index < int(m_entries.size()); ++index)
            if (const auto rank = rankOf(m_entries[index], search.simplified()))
                ranked.emplace(*rank, index);
        m_list->clear();
        for (const auto& match : ranked) {
            const Entry& entry = m_entries[match.second];
            auto* item = new QTreeWidgetItem(m_list, {entry.name, entry.place, entry.note});
            item->setData(0, Qt::UserRole, match.second);
            item->setForeground(1, palette().placeholderText());
            item->setDisabled(!entry.run);
        }
        m_list->setCurrentItem(m_list->topLevelItem(0));
    }

    void choose(const QTreeWidgetItem* item) {
        if (!item || item->isDisabled())
            return;
        QTimer::singleShot(0, parentWidget(), m_entries[item->data(0, Qt::UserRole).toInt()].run);
        close();
    }

    std::vector<Entry> m_entries;
    QLineEdit* m_search = searchField(limn::tr("Search commands, effects and presets"));
    QTreeWidget* m_list = new QTreeWidget;
};

} // namespace

void addPaletteCommand(QMenu* menu, QMenuBar& menus, const QList<Shelf*>& shelves) {
    addCommand(menu, tr("&Find a Command..."), {}, Qt::CTRL | Qt::Key_P, [&menus, shelves] {
        std::vector<Entry> entries;
        QSet<QAction*> seen;
        for (const QAction* title : menus.actions())
            addMenu(*title->menu(), title->iconText(), entries, seen);
        for (Shelf* shelf : shelves)
            for (const LibraryEntry& entry : shelf->entries())
                entries.push_back({entry.name, shelf->menu()->menuAction()->iconText(), {}, [shelf, path = entry.path] {
                                       shelf->applyToSelection(path);
                                   }});
        (new Palette(std::move(entries), menus.window()))->show();
    });
}

} // namespace limn
