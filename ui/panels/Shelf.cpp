#include "ui/panels/Shelf.h"

#include "core/base/Files.h"
#include "core/editing/PresetFiles.h"
#include "core/editing/ThumbnailCache.h"
#include "core/frame/Framing.h"
#include "core/project/ProjectFile.h"
#include "core/stage/NamedFiles.h"
#include "renderer/Still.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Labels.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/files/OutsideFiles.h"
#include "ui/panels/MaterialPanel.h"
#include "ui/viewport/WindowRenderer.h"

#include <QFileInfo>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>

namespace limn {
namespace {

class PresetList : public QListWidget {
public:
    explicit PresetList(const char* mimeType) : m_mimeType(mimeType) {}

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        auto* data = new QMimeData;
        data->setData(m_mimeType, items[0]->data(Qt::UserRole).toString().toUtf8());
        return data;
    }

private:
    const char* m_mimeType;
};

QIcon untinted(const QPixmap& picture) {
    QIcon result(picture);
    result.addPixmap(picture, QIcon::Selected);
    return result;
}

QString contentsOf(const Preset& preset) {
    QStringList names;
    if (preset.material)
        names << tr("%1 material").arg(QFileInfo(preset.material->effect).completeBaseName()).trimmed();
    for (const EffectEntry& entry : preset.effects)
        names << effectLabel(entry);
    for (const MaterialEntry& material : preset.materials)
        names << tr("a material for %1").arg(material.name);
    if (!preset.light.isEmpty())
        names << tr("light");
    if (preset.background)
        names << tr("background");
    return names.join(", ");
}

QString presetFilter() {
    return tr("Presets") + " (*.limnpreset)";
}

} // namespace

Shelf::Shelf(Workspace& workspace, WindowRenderer& renderer, Kind kind)
    : m_workspace(workspace), m_renderer(renderer), m_kind(std::move(kind)), m_menu(new QMenu(m_kind.title, this)),
      m_search(searchField(m_kind.searchHint)), m_list(new PresetList(m_kind.mimeType)) {
    constexpr int hoverMilliseconds = 150; // passing over a preset should not compile it
    QToolButton* more = menuButton(tr("Commands for %1").arg(m_kind.title), m_menu);
    setFocusProxy(m_list); // the search field would take the letters of shortcuts
    m_list->setAccessibleName(m_kind.title);
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setDragDropMode(QAbstractItemView::DragOnly);
    m_list->setIconSize(m_kind.thumbnailSize);
    m_list->setGridSize(m_kind.thumbnailSize + QSize(10, 2 * fontMetrics().height() + 14));
    m_list->setWordWrap(true);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    m_list->setMouseTracking(true);
    m_list->installEventFilter(this);
    m_list->viewport()->installEventFilter(this);
    QVBoxLayout* layout = column(this);
    layout->addLayout(row({m_search, more}, 5));
    layout->addWidget(m_list);

    m_hoverTimer.setSingleShot(true);
    m_hoverTimer.setInterval(hoverMilliseconds);
    connect(&m_hoverTimer, &QTimer::timeout, this, [this] { previewRow(m_hovered); });
    connect(&m_thumbnailTimer, &QTimer::timeout, this, &Shelf::drawNextThumbnail);
    connect(m_search, &QLineEdit::textChanged, this, &Shelf::filter);
    connect(m_list, &QListWidget::itemDoubleClicked, this,
            [this](QListWidgetItem* item) { applyToSelection(item->data(Qt::UserRole).toString()); });
    connect(m_list, &QWidget::customContextMenuRequested, this,
            [this](const QPoint& point) { m_menu->popup(m_list->mapToGlobal(point)); });
}

void Shelf::addSaveMaterialCommand(const MaterialPanel& material) {
    QAction* action = addCommand(m_menu, tr("Save the &Material as a Preset..."), {}, {}, [this, &material] {
        MaterialEntry entry = material.shownEntry().value_or(MaterialEntry());
        const QString name = std::exchange(entry.name, {});
        save({.material = entry}, name);
    });
    connect(m_menu, &QMenu::aboutToShow, this, [action, &material] {
        setAvailable(action, material.shownEntry().has_value(), tr("Select an object first"));
    });
}

void Shelf::importPresets() {
    manage([&](Diagnostics& problems) {
        for (const QString& path : askFilesToOpen(this, tr("Import Presets"), presetFilter())) {
            Diagnostics own;
            if (mayTakePresetsFiles(this, m_workspace.assets(), path, tr("Import")))
                importPreset(path, m_workspace.assets(), own);
            problems.add(own);
        }
    });
}

/// Each copies what it needs of the entry first, since the list may be read again while a dialog is open.
void Shelf::addEntryCommands() {
    m_menu->addSeparator();
    QAction* applyIt = addCommand(m_menu, tr("&Apply"), {}, {}, [this] { applyToSelection(QString(current()->path)); });
    QAction* rename = addCommand(m_menu, tr("&Rename..."), {}, {}, [this] {
        const LibraryEntry entry = *current();
        if (const QString name = askName(this, tr("Rename Preset"), entry.name); !name.isEmpty())
            manage([&](Diagnostics& problems) { renamePreset(entry.path, name, problems); });
    });
    QAction* remove = addCommand(m_menu, tr("&Delete..."), "remove", {}, [this] {
        const LibraryEntry entry = *current();
        if (ask(this, tr("Delete the preset %1?").arg(entry.name), tr("This cannot be undone."),
                {tr("Delete"), tr("Cancel")}) == 0)
            manage([&](Diagnostics& problems) {
                if (QFile file(entry.path); !file.remove())
                    problems.error(file.fileName(), 0, file.errorString());
            });
    });
    m_menu->addSeparator();
    addCommand(m_menu, tr("&Import..."), {}, {}, [this] { importPresets(); });
    QAction* exportIt = addCommand(m_menu, tr("E&xport..."), {}, {}, [this] {
        const QString from = current()->path;
        if (const QString to = askFileToSave(this, tr("Export Preset"), presetFilter(), QFileInfo(from).fileName());
            !to.isEmpty() && mayTakePresetsFiles(this, m_workspace.assets(), from, tr("Export")))
            manage([&](Diagnostics& problems) {
                if (checkIsNoSource(to, inputsOf(m_workspace.project(), m_workspace.stage()), problems))
                    copyPreset(from, to, m_workspace.assets(), problems);
            });
    });
    connect(m_menu, &QMenu::aboutToShow, this, [=, this] {
        const bool isOwn = current() && !isBuiltIn(current()->path);
        for (QAction* action : {applyIt, exportIt})
            setAvailable(action, current() != nullptr, tr("Choose one in the panel first"));
        for (QAction* action : {rename, remove})
            setAvailable(action, isOwn, tr("Choose one of your own in the panel first"));
    });
}

const LibraryEntry* Shelf::current() const {
    return m_list->currentRow() < 0 ? nullptr : &m_entries[m_list->currentRow()];
}

std::optional<Preset> Shelf::load(const QString& path) {
    m_hoverTimer.stop();
    Diagnostics problems;
    auto preset = loadPreset(path, problems);
    if (preset && !problems.hasErrors()) {
        m_workspace.ownFilesOf(*preset);
        return preset;
    }
    showProblems(this, tr("The preset cannot be applied."), problems);
    return std::nullopt;
}

void Shelf::previewRow(int row) {
    const std::optional<Preset> preset = row < 0 ? std::nullopt : m_entries[row].preset;
    if (!preset)
        return m_workspace.preview(std::nullopt);
    Project project = m_workspace.project();
    tryOn(project, *preset);
    m_workspace.preview(project);
}

void Shelf::save(Preset preset, const QString& suggestedName) {
    preset.name = askName(this, tr("Save Preset"), suggestedName);
    store(preset);
}

void Shelf::store(const Preset& preset) {
    const QString path = userPresetPath(preset.name);
    if (preset.name.isEmpty() || (QFileInfo::exists(path) && ask(this, tr("Overwrite the preset %1?").arg(preset.name),
                                                                 {}, {tr("Overwrite"), tr("Cancel")}) != 0))
        return;
    m_workspace.finishReloading();
    if (!mayTakeFiles(this, m_workspace, filesOfPreset(preset, m_workspace.assets()), tr("Save")))
        return;
    manage([&](Diagnostics& problems) {
        if (savePreset(preset, path, m_workspace.assets(), problems))
            emit said(tr("Saved the preset %1").arg(preset.name));
    });
}

void Shelf::manage(const std::function<void(Diagnostics&)>& change) {
    Diagnostics problems;
    m_workspace.finishReloading();
    change(problems);
    reload();
    emit filesChanged();
    showProblems(this, problems.hasErrors() ? tr("That did not work.") : tr("That was done, with warnings."), problems);
}

void Shelf::setActive(bool active) {
    if (std::exchange(m_active, active) != active && active)
        reload();
}

void Shelf::reload() {
    if (!m_active)
        return;
    m_hovered = -1;
    m_list->clear();
    m_entries = m_kind.list();
    QPixmap blank(m_kind.thumbnailSize);
    blank.fill(theme::window);
    for (const LibraryEntry& entry : m_entries) {
        auto* item = new QListWidgetItem(entry.preset ? untinted(blank) : icon("error"), entry.name, m_list);
        item->setData(Qt::UserRole, entry.path);
        item->setSizeHint(m_list->gridSize() - QSize(4, 4));
        item->setToolTip(plainTooltip(entry.preset ? contentsOf(*entry.preset) : entry.diagnostics.toString()));
    }
    filter();
    m_nextThumbnail = 0;
    m_thumbnailTimer.start();
}

void Shelf::filter() {
    for (int row = 0; row < m_list->count(); ++row) {
        const QString words = m_entries[row].name + ' ' + contentsOf(m_entries[row].preset.value_or(Preset()));
        m_list->setRowHidden(row, !words.contains(m_search->text().trimmed(), Qt::CaseInsensitive));
    }
}

/// One at a time, so that the window stays alive.
void Shelf::drawNextThumbnail() {
    if (m_nextThumbnail >= m_entries.size() || !m_active || !m_renderer.isReady())
        return m_thumbnailTimer.stop();
    const LibraryEntry& entry = m_entries[m_nextThumbnail];
    QListWidgetItem* item = m_list->item(int(m_nextThumbnail++));
    // At twice the size and scaled down, which is also sharp on a dense screen.
    const QSize size = 2 * m_kind.thumbnailSize;
    if (const QImage cached = cachedThumbnail(entry, size); !cached.isNull())
        return item->setIcon(untinted(QPixmap::fromImage(cached)));
    Diagnostics problems;
    auto project = loadProject(m_kind.thumbnailProject, problems);
    if (!entry.preset || !project)
        return;
    Assets& assets = m_workspace.assets();
    applyPreset(*project, *stageProject(*project, assets).scene, *entry.preset, {Targets::Kind::Listed, {"Subject"}});
    const Stage stage = stageProject(*project, assets);
    const StillOptions options{{size.width(), size.height()}, 1, 0, 1.3F};
    problems.add(m_renderer.slowLooksOf(stage));
    const QImage image = problems.hasErrors()
                             ? QImage()
                             : renderStill(m_renderer.current(), stage,
                                           cameraFor(*project, stage, double(options.size.x) / options.size.y),
                                           assets.meshVariants(), options, problems);
    problems.add(stage.diagnostics);
    item->setIcon(problems.hasErrors() ? icon("error") : untinted(QPixmap::fromImage(image)));
    item->setToolTip(plainTooltip((contentsOf(*entry.preset) + '\n' + problems.toString()).trimmed()));
    if (problems.empty() && assets.loading().empty())
        cacheThumbnail(entry, image, stage.files);
}

bool Shelf::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_list && event->type() == QEvent::KeyPress && current()) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter)
            applyToSelection(QString(current()->path));
    } else if (event->type() == QEvent::Leave || event->type() == QEvent::Hide) {
        previewRow(m_hovered = -1);
    } else if (watched == m_list->viewport() && event->type() == QEvent::MouseMove) {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        const int row = mouse->buttons() == Qt::NoButton ? m_list->indexAt(mouse->pos()).row() : -1;
        if (std::exchange(m_hovered, row) != row)
            row < 0 ? previewRow(row) : m_hoverTimer.start();
    }
    return false;
}

} // namespace limn
