#include "ui/menus/CommandPalette.h"

#include "ui/common/Widgets.h"
#include "ui/panels/Shelf.h"

#include <QApplication>
#include <QDialog>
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

void addMenu(QMenu& menu, const QString& place, std::vector<Entry>& entries) {
    emit menu.aboutToShow(); // which brings its entries up to date
    for (const QPointer<QAction> action : menu.actions()) {
        if (action->isSeparator() || !action->isVisible())
            continue;
        if (action->menu())
            addMenu(*action->menu(), place + " > " + action->iconText(), entries);
        else if (!action->isEnabled())
            entries.push_back({action->iconText(), place, reasonAgainst(*action)});
        else
            entries.push_back({action->iconText(), place, action->shortcut().toString(QKeySequence::NativeText),
                               [action] { action ? action->trigger() : void(); }});
    }
}

/// Lower is better, and nothing is no match. Every word must occur.
std::optional<int> rankOf(const Entry& entry, const QString& search) {
    const QStringList words = search.split(' ', Qt::SkipEmptyParts);
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    if (!hasAll(entry.place + ' ' + entry.name))
        return std::nullopt;
    return 4 * int(!entry.run) + int(!hasAll(entry.name)) + int(!entry.name.startsWith(search, Qt::CaseInsensitive)) +
           int(entry.name.compare(search, Qt::CaseInsensitive) != 0);
}

class Palette : public QDialog {
public:
    Palette(std::vector<Entry> entries, QWidget* window) : QDialog(window), m_entries(std::move(entries)) {
        setWindowTitle(limn::tr("Find a Command"));
        setAttribute(Qt::WA_DeleteOnClose);
        m_list->setAccessibleName(limn::tr("Commands"));
        m_list->setColumnCount(3);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        const int letter = fontMetrics().averageCharWidth();
        m_list->setColumnWidth(0, 36 * letter);
        m_list->setColumnWidth(1, 26 * letter);
        resize(96 * letter, 24 * fontMetrics().height());
        column(this)->addLayout(row({m_search}, 6));
        layout()->addWidget(m_list);
        connect(m_search, &QLineEdit::textChanged, this, &Palette::filter);
        connect(m_list, &QTreeWidget::itemClicked, this, &Palette::choose);
        filter({});
    }

protected:
    /// It gets the keys that the search field has no use for.
    void keyPressEvent(QKeyEvent* event) override {
        const int step = int(event->key() == Qt::Key_Down) - int(event->key() == Qt::Key_Up);
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            choose(m_list->currentItem());
        else if (step == 0)
            QDialog::keyPressEvent(event);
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
        accept();
    }

    std::vector<Entry> m_entries;
    QLineEdit* m_search = searchField(limn::tr("Search commands, effects and presets"));
    QTreeWidget* m_list = new QTreeWidget;
};

} // namespace

void addPaletteCommand(QMenu* menu, QMenuBar& menus, const QList<Shelf*>& shelves) {
    addCommand(menu, tr("&Find a Command..."), {}, Qt::CTRL | Qt::Key_P, [&menus, shelves] {
        std::vector<Entry> entries;
        for (const QAction* title : menus.actions())
            addMenu(*title->menu(), title->iconText(), entries);
        for (Shelf* shelf : shelves)
            for (const LibraryEntry& entry : shelf->entries())
                entries.push_back({entry.name, shelf->menu()->menuAction()->iconText(), {}, [shelf, path = entry.path] {
                                       shelf->applyToSelection(path);
                                   }});
        (new Palette(std::move(entries), menus.window()))->open();
    });
}

} // namespace limn
