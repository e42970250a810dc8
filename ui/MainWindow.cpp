#include "ui/MainWindow.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "ui/common/Drops.h"
#include "ui/common/NoticeBar.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/files/ProjectConflictBar.h"
#include "ui/help/Manual.h"
#include "ui/menus/CommandPalette.h"
#include "ui/menus/ContextMenu.h"
#include "ui/menus/Menus.h"
#include "ui/panels/CameraPanel.h"
#include "ui/panels/EffectStack.h"
#include "ui/panels/MaterialLibrary.h"
#include "ui/panels/MaterialPanel.h"
#include "ui/panels/Outliner.h"
#include "ui/panels/PresetsPanel.h"
#include "ui/panels/StatusBar.h"
#include "ui/timeline/TimelineBar.h"
#include "ui/timeline/TimelinePanel.h"
#include "ui/viewport/ViewportInput.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QSettings>
#include <QToolBar>

namespace limn {
namespace {

constexpr int messageMilliseconds = 6000;

} // namespace

MainWindow::MainWindow(Workspace& workspace, const QStringList& files)
    : m_workspace(workspace), m_playback(workspace.document()), m_viewport(new Viewport(workspace)),
      m_code(new CodePanel(workspace)), m_files(new ProjectFiles(workspace, *m_code, this)),
      m_panelsMenu(new QMenu(tr("&Window"), this)) {
    setAcceptDrops(true);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    auto* tools = new QToolBar(tr("Tools"));
    auto* keys = new TimelinePanel(workspace, m_playback);
    auto* timeline = new TimelineBar(workspace, m_playback);
    auto* notice = new NoticeBar;
    tools->setIconSize({18, 18});
    setCentralWidget(new QWidget);
    setManualTopic(centralWidget(), "editor.md#the-viewport");
    setManualTopic(timeline, "animation.md");
    QVBoxLayout* layout = column(centralWidget());
    layout->addWidget(tools);
    layout->addWidget(notice);
    layout->addWidget(new ProjectConflictBar(workspace, *m_files));
    layout->addWidget(m_viewport, 1);
    layout->addWidget(timeline);

    auto* shaders = new ShaderActions(workspace, *m_code);
    const EditorParts parts{this,
                            workspace,
                            m_playback,
                            *m_viewport,
                            *m_files,
                            *m_code,
                            *shaders,
                            *new Outliner(workspace),
                            *new EffectStack(workspace),
                            *new MaterialPanel(workspace, *shaders)};
    auto* input = new ViewportInput(*m_viewport, workspace, m_playback);
    auto* presets = new PresetsPanel(workspace, m_viewport->renderer(), parts.material);
    fillFileMenu(menuBar()->addMenu(tr("&File")), tools, parts);
    fillEditMenu(menuBar()->addMenu(tr("&Edit")), tools, parts);
    QMenu* addMenu = menuBar()->addMenu(tr("&Add"));
    QMenu* objectMenu = menuBar()->addMenu(tr("&Object"));
    QMenu* effectsMenu = menuBar()->addMenu(tr("Effe&cts"));
    fillAddMenu(addMenu, parts);
    fillObjectMenu(objectMenu, parts);
    menuBar()->addMenu(parts.material.menu());
    menuBar()->addMenu(presets->menu());
    fillSnapshotsMenu(menuBar()->addMenu(tr("&Snapshots")), parts);
    QMenu* viewMenu = menuBar()->addMenu(tr("&View"));
    auto* cameras = new CameraPanel(workspace, *m_viewport);
    fillViewMenu(viewMenu, tools, parts);
    viewMenu->addSeparator();
    viewMenu->addMenu(cameras->menu());
    tools->addAction(cameras->lookCommand());
    menuBar()->addMenu(keys->menu());
    menuBar()->addMenu(m_panelsMenu);
    fillHelpMenu(menuBar()->addMenu(tr("&Help")), this);

    QDockWidget* outliner = addDock("outliner", tr("Outliner"), &parts.outliner, Qt::LeftDockWidgetArea);
    connect(addDock("presets", tr("Presets"), presets, Qt::LeftDockWidgetArea, outliner),
            &QDockWidget::visibilityChanged, presets, &PresetsPanel::setActive);
    addSidePanels(parts, effectsMenu, cameras);
    addBottomPanels();
    auto* library = new MaterialLibrary(workspace, m_viewport->renderer(), parts.material);
    connect(addDock("materials", tr("Materials"), library, Qt::LeftDockWidgetArea, outliner),
            &QDockWidget::visibilityChanged, library, &Shelf::setActive);
    connect(input, &ViewportInput::materialDropped, library, &MaterialLibrary::apply);
    connect(library, &Shelf::said, m_files, &ProjectFiles::said);
    connect(library, &Shelf::filesChanged, presets, &Shelf::reload);
    connect(presets, &Shelf::filesChanged, library, &Shelf::reload);
    outliner->raise();
    addPaletteCommand(menuBar()->actions().last()->menu(), *menuBar(), {presets, library});
    addTimeline(keys, timeline);
    addNodes(parts, addProbe(viewMenu, outliner), presets->menu()->menuAction());

    auto* context = new ContextMenu(workspace, addMenu, *objectMenu, this);
    connect(input, &ViewportInput::contextMenuWanted, context, &ContextMenu::showFor);
    connect(&parts.outliner, &Outliner::contextMenuWanted, input, &ViewportInput::contextMenuWanted);
    connect(input, &ViewportInput::presetDropped, presets, &PresetsPanel::apply);
    connect(input, &ViewportInput::readoutChanged, static_cast<StatusBar*>(statusBar()), &StatusBar::setReadout);
    connect(presets, &PresetsPanel::said, m_files, &ProjectFiles::said);
    connect(presets, &PresetsPanel::mismatched, notice, &NoticeBar::say);
    connect(&workspace.document(), &Document::changed, notice, &QWidget::hide);
    connect(input, &ViewportInput::hint, m_files, &ProjectFiles::said);
    connect(m_files, &ProjectFiles::said, this, [=, this](const QString& text) {
        statusBar()->showMessage(text, messageMilliseconds);
        if (!static_cast<StatusBar*>(statusBar())->hasRoomFor(text))
            notice->say(text);
    });
    connect(m_files, &ProjectFiles::presetWanted, presets, [=](const QString& path) { presets->apply(path); });
    connect(m_files, &ProjectFiles::modelsAdded, m_viewport, [this] { m_viewport->frameNodes({}); });
    for (const auto signal : {&Document::changed, &Document::saved})
        connect(&workspace.document(), signal, this, &MainWindow::refreshTitle);
    connect(
        m_viewport, &Viewport::ready, this, [=, this] { start(files); }, Qt::SingleShotConnection);
    for (QWidget* button : tools->findChildren<QToolButton*>()) {
        button->setFocusPolicy(Qt::TabFocus);
        button->setAccessibleName(static_cast<QToolButton*>(button)->text());
    }
    refreshTitle();
    restoreLayout();
}

MainWindow::~MainWindow() {
    // The docks report that they are hidden as they go, which must not reach a viewport that went first.
    for (QDockWidget* dock : findChildren<QDockWidget*>())
        dock->blockSignals(true);
    delete findChild<QDockWidget*>("nodes");
    delete findChild<QDockWidget*>("problems");
}

void MainWindow::start(const QStringList& files) {
    if (m_files->offerRecovery()) {
        m_files->openAfterRecovery(files);
    } else {
        if (files.isEmpty() || std::ranges::all_of(files, [](const QString& file) {
                return fileKind(file) == FileKind::Effect || fileKind(file) == FileKind::Preset ||
                       fileKind(file) == FileKind::UnityMaterial;
            })) {
            Diagnostics none;
            m_files->openExample(
                ":/resources/examples/" +
                readJson(":/resources/defaults.json", none).value_or(JsonSource()).child("demo").value.toString());
        } else {
            m_files->startNew();
        }
        m_files->open(files, false);
    }
    emit started();
}

void MainWindow::refreshTitle() {
    const QString& path = m_workspace.document().path();
    const QString name = path.isEmpty() ? tr("Untitled") : QFileInfo(path).fileName();
    setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*] - Limn");
    setWindowModified(m_workspace.document().isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_files->mayClose())
        return event->ignore();
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("docks", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QStringList paths = droppedFiles(*event->mimeData());
    // Later, so that a question does not hold up the program that the files came from.
    QMetaObject::invokeMethod(
        this, [=, this] { m_files->open(paths, true); }, Qt::QueuedConnection);
}

} // namespace limn
