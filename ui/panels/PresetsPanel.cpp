#include "ui/panels/PresetsPanel.h"

#include "core/base/Files.h"
#include "core/editing/PresetFiles.h"
#include "core/project/ProjectFile.h"
#include "renderer/Still.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/panels/MaterialPanel.h"
#include "ui/viewport/ViewportInput.h"

#include <QFileInfo>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>

namespace limn {
namespace {

constexpr QSize thumbnailSize(104, 78);

class PresetList : public QListWidget {
protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        auto* data = new QMimeData;
        data->setData(ViewportInput::presetMimeType, items[0]->data(Qt::UserRole).toString().toUtf8());
        return data;
    }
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
        names << entry.displayName();
    return names.join(", ");
}

QString presetFilter() {
    return tr("Presets") + " (*.limnpreset)";
}

} // namespace

PresetsPanel::PresetsPanel(Workspace& workspace, Viewport& viewport, const MaterialPanel& material)
    : m_workspace(workspace), m_viewport(viewport), m_menu(new QMenu(tr("&Presets"), this)),
      m_search(searchField(tr("Search presets"))), m_list(new PresetList) {
    constexpr int hoverMilliseconds = 150; // passing over a preset should not compile it
    buildMenu(material);
    QToolButton* more = toolButton(new QAction(icon("more"), tr("Preset Commands"), this));
    more->setMenu(m_menu);
    m_list->setAccessibleName(tr("Presets"));
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setDragDropMode(QAbstractItemView::DragOnly);
    m_list->setIconSize(thumbnailSize);
    m_list->setGridSize(thumbnailSize + QSize(10, 2 * fontMetrics().height() + 14));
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
    connect(&m_thumbnailTimer, &QTimer::timeout, this, &PresetsPanel::drawNextThumbnail);
    connect(m_search, &QLineEdit::textChanged, this, &PresetsPanel::filter);
    connect(m_list, &QListWidget::itemDoubleClicked, this,
            [this](QListWidgetItem* item) { apply(item->data(Qt::UserRole).toString()); });
    connect(m_list, &QWidget::customContextMenuRequested, this,
            [this](const QPoint& point) { m_menu->popup(m_list->mapToGlobal(point)); });
}

void PresetsPanel::buildMenu(const MaterialPanel& material) {
    const auto stack = [this] { return Preset{.effects = m_workspace.project().effects}; };
    QAction* saveEffect = addCommand(m_menu, tr("Save the Current &Effect..."), {}, {}, [this] {
        const EffectEntry entry = m_workspace.project().effects[m_workspace.currentEffect()];
        save({.effects = {entry}}, entry.displayName());
    });
    QAction* saveStack = addCommand(m_menu, tr("Save the Whole &Stack..."), {}, {}, [=, this] { save(stack(), {}); });
    QAction* saveMaterial = addCommand(m_menu, tr("Save the &Material..."), {}, {}, [this, &material] {
        Preset preset{.material = material.shownEntry()};
        const QString name = std::exchange(preset.material->name, {});
        save(preset, name);
    });
    m_menu->addSeparator();
    QAction* applyIt = addCommand(m_menu, tr("&Apply"), {}, {}, [this] { apply(current()->path); });
    QAction* rename = addCommand(m_menu, tr("&Rename..."), {}, {}, [this] {
        if (const QString name = askName(this, tr("Rename Preset"), current()->name); !name.isEmpty())
            manage([&](Diagnostics& problems) { renamePreset(current()->path, name, problems); });
    });
    QAction* overwrite =
        addCommand(m_menu, tr("&Overwrite with the Stack..."), {}, {}, [=, this] { save(stack(), current()->name); });
    QAction* remove = addCommand(m_menu, tr("&Delete..."), "remove", {}, [this] {
        if (ask(this, tr("Delete the preset %1?").arg(current()->name), tr("This cannot be undone."),
                {tr("Delete"), tr("Cancel")}) == 0)
            manage([&](Diagnostics& problems) {
                if (QFile file(current()->path); !file.remove())
                    problems.error(file.fileName(), 0, file.errorString());
            });
    });
    m_menu->addSeparator();
    addCommand(m_menu, tr("&Import..."), {}, {}, [this] {
        manage([&](Diagnostics& problems) {
            for (const QString& path : askFilesToOpen(this, tr("Import Presets"), presetFilter())) {
                Diagnostics own;
                importPreset(path, m_workspace.assets(), own);
                problems.add(own);
            }
        });
    });
    QAction* exportIt = addCommand(m_menu, tr("E&xport..."), {}, {}, [this] {
        if (const QString to =
                askFileToSave(this, tr("Export Preset"), presetFilter(), QFileInfo(current()->path).fileName());
            !to.isEmpty())
            manage([&](Diagnostics& problems) { copyPreset(current()->path, to, m_workspace.assets(), problems); });
    });
    connect(m_menu, &QMenu::aboutToShow, this, [=, this, &material] {
        const bool isOwn = current() && !isBuiltIn(current()->path);
        for (QAction* action : {saveEffect, saveStack})
            action->setEnabled(m_workspace.currentEffect() >= 0);
        saveMaterial->setEnabled(material.shownEntry().has_value());
        for (QAction* action : {applyIt, exportIt})
            action->setEnabled(current() != nullptr);
        for (QAction* action : {rename, overwrite, remove})
            action->setEnabled(isOwn);
    });
}

const LibraryEntry* PresetsPanel::current() const {
    return m_list->currentRow() < 0 ? nullptr : &m_entries[m_list->currentRow()];
}

Targets PresetsPanel::targetsFor(int node) const {
    const QStringList paths =
        node < 0 ? m_workspace.project().selection : QStringList{m_workspace.scene().nodes[node].path};
    return {paths.isEmpty() ? Targets::Kind::Everything : Targets::Kind::Listed, paths};
}

void PresetsPanel::apply(const QString& path, int node) {
    m_hoverTimer.stop();
    Diagnostics problems;
    auto preset = loadPreset(path, problems);
    if (!preset || problems.hasErrors())
        return showProblems(this, tr("The preset cannot be applied."), problems);
    if (preset->effects.size() == 1)
        preset->effects[0].name = preset->name;
    const Scene& shown = m_workspace.scene();
    // A drop means the object under the cursor, unless it lands on the selection.
    const bool onSelection = node >= 0 && shown.groups(m_workspace.project().selection)[node] != 0;
    const Targets targets =
        targetsFor(node < 0 || onSelection ? -1 : shown.find(shown.nodes[node].path.section('/', 0, 0)));
    m_workspace.edit(tr("Apply %1").arg(preset->name),
                     [&](Project& project, const Scene& scene) { applyPreset(project, scene, *preset, targets); });
    if (!preset->effects.empty())
        m_workspace.setCurrentEffect(int(m_workspace.project().effects.size()) - 1);
}

void PresetsPanel::previewRow(int row) {
    if (row < 0 || !m_entries[row].preset)
        return m_workspace.preview(std::nullopt);
    Project project = m_workspace.project();
    applyPreset(project, m_workspace.scene(), *m_entries[row].preset, targetsFor(-1));
    m_workspace.preview(project);
}

void PresetsPanel::save(Preset preset, const QString& suggestedName) {
    preset.name = askName(this, tr("Save Preset"), suggestedName);
    const QString path = userPresetPath(preset.name);
    if (preset.name.isEmpty() || (QFileInfo::exists(path) && ask(this, tr("Overwrite the preset %1?").arg(preset.name),
                                                                 {}, {tr("Overwrite"), tr("Cancel")}) != 0))
        return;
    manage([&](Diagnostics& problems) {
        if (savePreset(preset, path, m_workspace.assets(), problems))
            emit said(tr("Saved the preset %1").arg(preset.name));
    });
}

void PresetsPanel::manage(const std::function<void(Diagnostics&)>& change) {
    Diagnostics problems;
    change(problems);
    reload();
    showProblems(this, tr("That did not work."), problems);
}

void PresetsPanel::setActive(bool active) {
    if (std::exchange(m_active, active) != active && active)
        reload();
}

void PresetsPanel::reload() {
    m_hovered = -1;
    m_list->clear();
    m_entries = listPresets();
    QPixmap blank(thumbnailSize);
    blank.fill(theme::window);
    for (const LibraryEntry& entry : m_entries) {
        auto* item = new QListWidgetItem(
            entry.preset ? m_builtInThumbnails.value(entry.path, untinted(blank)) : icon("error"), entry.name, m_list);
        item->setData(Qt::UserRole, entry.path);
        item->setSizeHint(m_list->gridSize() - QSize(4, 4));
        item->setToolTip(plainTooltip(entry.preset ? contentsOf(*entry.preset) : entry.diagnostics.toString()));
    }
    filter();
    m_nextThumbnail = 0;
    m_thumbnailTimer.start();
}

void PresetsPanel::filter() {
    for (int row = 0; row < m_list->count(); ++row) {
        const QString words = m_entries[row].name + ' ' + contentsOf(m_entries[row].preset.value_or(Preset()));
        m_list->setRowHidden(row, !words.contains(m_search->text().trimmed(), Qt::CaseInsensitive));
    }
}

/// One at a time, so that the window stays alive.
void PresetsPanel::drawNextThumbnail() {
    if (m_nextThumbnail >= m_entries.size() || !m_active || !m_viewport.renderer())
        return m_thumbnailTimer.stop();
    const LibraryEntry& entry = m_entries[m_nextThumbnail];
    QListWidgetItem* item = m_list->item(int(m_nextThumbnail++));
    Diagnostics problems;
    auto project = loadProject(":/resources/presets/thumbnail.limn", problems);
    if (!entry.preset || !project || m_builtInThumbnails.contains(entry.path))
        return;
    Assets& assets = m_workspace.assets();
    applyPreset(*project, *stageProject(*project, assets).scene, *entry.preset, {Targets::Kind::Listed, {"Subject"}});
    const Stage stage = stageProject(*project, assets);
    // At twice the size and scaled down, which is also sharp on a dense screen.
    const StillOptions options{{2 * thumbnailSize.width(), 2 * thumbnailSize.height()}, 1, 0, 1.3F};
    problems.add(m_viewport.slowLooksOf(stage));
    const QImage image = problems.hasErrors()
                             ? QImage()
                             : renderStill(*m_viewport.renderer(), stage, cameraFor(*project, stage, 4.0 / 3),
                                           assets.meshVariants(), options, problems);
    problems.add(stage.diagnostics);
    item->setIcon(problems.hasErrors() ? icon("error") : untinted(QPixmap::fromImage(image)));
    item->setToolTip(plainTooltip((contentsOf(*entry.preset) + '\n' + problems.toString()).trimmed()));
    if (isBuiltIn(entry.path))
        m_builtInThumbnails[entry.path] = item->icon();
}

bool PresetsPanel::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_list && event->type() == QEvent::KeyPress && current()) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter)
            apply(current()->path);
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
