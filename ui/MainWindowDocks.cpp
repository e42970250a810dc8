#include "ui/MainWindow.h"

#include "ui/common/FocusHabits.h"
#include "ui/common/Widgets.h"
#include "ui/help/Manual.h"
#include "ui/menus/Menus.h"
#include "ui/nodes/NodePanel.h"
#include "ui/panels/CameraPanel.h"
#include "ui/panels/EffectPanel.h"
#include "ui/panels/EffectStack.h"
#include "ui/panels/LightPanel.h"
#include "ui/panels/MaterialPanel.h"
#include "ui/panels/ObjectPanel.h"
#include "ui/panels/PassesPanel.h"
#include "ui/panels/ProblemsPanel.h"
#include "ui/panels/StatusBar.h"
#include "ui/probe/ProbePanel.h"
#include "ui/timeline/TimelineBar.h"
#include "ui/timeline/TimelinePanel.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QTabWidget>
#include <QToolBar>

// The part of the main window that makes its docks, and lays them out.

namespace limn {
namespace {

QString dockTopic(const QString& name) {
    static const QHash<QString, QString> topics{{"outliner", "editor.md#the-outliner"},
                                                {"presets", "presets.md"},
                                                {"materials", "editor.md#the-material-library"},
                                                {"effects", "editor.md#effects"},
                                                {"properties", "editor.md#editing-values"},
                                                {"code", "code.md"},
                                                {"problems", "code.md#errors"},
                                                {"passes", "code.md#inspecting-a-frame"},
                                                {"timeline", "animation.md#the-timeline"},
                                                {"probe", "code.md#the-probe"},
                                                {"nodes", "nodes.md"}};
    return topics.value(name);
}

void bringUp(QDockWidget* dock) {
    dock->show();
    dock->raise();
}

} // namespace

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area,
                                 QDockWidget* beside) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(content);
    setManualTopic(dock, dockTopic(name));
    addDockWidget(area, dock);
    if (beside)
        tabifyDockWidget(beside, dock);
    const qsizetype number = m_panelsMenu->actions().size() + 1;
    addCommand(m_panelsMenu, title, {},
               number > 10 ? Qt::ALT | Qt::Key_Minus : Qt::ALT | Qt::Key(Qt::Key_0 + number % 10), [=, this] {
                   bringUp(dock);
                   content->setFocus();
                   if (content->focusPolicy() == Qt::NoFocus && !content->focusProxy())
                       focusNextChild();
               });
    // Else the focus goes to the next widget, a number field, which takes the viewport's keys as text. Minimizing the
    // window sends the signal too, but leaves the dock unhidden.
    connect(dock->toggleViewAction(), &QAction::toggled, m_viewport, [=, this] {
        if (dock->isHidden())
            m_viewport->setFocus();
    });
    return dock;
}

void MainWindow::addSidePanels(const EditorParts& parts, QMenu* effectsMenu, CameraPanel* cameras) {
    const EffectCommands commands = fillEffectsMenu(effectsMenu, parts);
    auto* stack = new QWidget;
    QHBoxLayout* buttons = row({}, 3);
    for (QAction* action : commands.forTheStack)
        buttons->addWidget(toolButton(action));
    buttons->insertStretch(buttons->count() - 1);
    column(stack)->addLayout(buttons);
    stack->layout()->addWidget(&parts.stack);
    parts.stack.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&parts.stack, &QWidget::customContextMenuRequested, effectsMenu,
            [=, list = &parts.stack](const QPoint& point) { effectsMenu->popup(list->mapToGlobal(point)); });
    addDock("effects", tr("Effects"), stack, Qt::RightDockWidgetArea);

    auto* tabs = new QTabWidget;
    QWidget* light = makeLightPanel(m_workspace);
    tabs->setAccessibleName(tr("Properties"));
    tabs->setMinimumWidth(fontMetrics().averageCharWidth() * 44);
    const auto addTab = [tabs](QWidget* panel, const QString& title, const QString& topic) {
        tabs->addTab(panel, title);
        setManualTopic(panel, topic);
    };
    addTab(new EffectPanel(m_workspace, commands.pin), tr("Effect"), "editor.md#effects");
    addTab(&parts.material, tr("Material"), "editor.md#materials");
    addTab(makeObjectPanel(m_workspace), tr("Object"), "editor.md#objects");
    addTab(light, tr("Light"), "light.md");
    addTab(cameras, tr("Camera"), "animation.md#shot-cameras");
    QDockWidget* properties = addDock("properties", tr("Properties"), tabs, Qt::RightDockWidgetArea);
    connect(cameras, &CameraPanel::wanted, tabs, [=] {
        bringUp(properties);
        tabs->setCurrentWidget(cameras);
    });
    // The highlight would paint over a thin line that is being tuned.
    watchPointer(tabs, [this](bool inside) {
        m_viewport->changeSettings([&](ViewSettings& settings) { settings.highlight = !inside; });
    });
    connect(tabs, &QTabWidget::currentChanged, m_viewport, [=, this] {
        if (tabs->currentWidget()->isAncestorOf(focusWidget())) // Qt has put it in a field, which takes keys as text
            m_viewport->setFocus();
        m_viewport->changeSettings(
            [&](ViewSettings& settings) { settings.sunHandle = tabs->currentWidget() == light; });
    });
    const auto showEffect = [tabs] { tabs->setCurrentIndex(0); };
    connect(&m_workspace, &Workspace::currentEffectChanged, tabs, showEffect);
    connect(&parts.stack, &EffectStack::pressed, tabs, showEffect);
    connect(m_files, &ProjectFiles::materialOpened, tabs,
            [tabs, panel = &parts.material] { tabs->setCurrentWidget(panel); });
    connect(&parts.material, &MaterialPanel::said, m_files, &ProjectFiles::said);
}

void MainWindow::addBottomPanels() {
    auto* problems = new ProblemsPanel(m_workspace, m_viewport);
    auto* passes = new PassesPanel(*m_viewport);
    QDockWidget* codeDock = addDock("code", tr("Code"), m_code, Qt::BottomDockWidgetArea);
    QDockWidget* problemsDock = addDock("problems", tr("Problems"), problems, Qt::BottomDockWidgetArea, codeDock);
    QDockWidget* passesDock = addDock("passes", tr("Passes"), passes, Qt::BottomDockWidgetArea, codeDock);
    for (QDockWidget* dock : {codeDock, problemsDock, passesDock})
        dock->hide();
    auto* status = new StatusBar(m_workspace, *m_viewport,
                                 addCommand(this, tr("Problems"), {}, {}, [=] { bringUp(problemsDock); }));
    setStatusBar(status);
    connect(m_code, &CodePanel::opened, this, [=, this] {
        if (codeDock->isHidden()) {
            codeDock->show();
            resizeDocks({codeDock}, {std::max(codeDock->height(), height() * 2 / 5)}, Qt::Vertical);
        }
        codeDock->raise();
    });
    // Sliders and buttons take no focus. If the code kept it, Ctrl+Z would undo typing in place of their edit.
    new FocusHabits(this, [this](QWidget* pressed) {
        const auto holds = [&](const char* dock) { return findChild<QDockWidget*>(dock)->isAncestorOf(pressed); };
        if (m_code->isAncestorOf(QApplication::focusWidget()) &&
            (holds("properties") || holds("effects") || holds("timeline") || centralWidget()->isAncestorOf(pressed)))
            m_viewport->setFocus();
    });
    connect(m_code, &CodePanel::emptied, codeDock, &QWidget::hide);
    connect(problems, &ProblemsPanel::shaderWanted, m_code, &CodePanel::open);
    connect(problems, &ProblemsPanel::listWanted, this, [=] { bringUp(problemsDock); });
    connect(problems, &ProblemsPanel::countChanged, status, &StatusBar::setProblemCount);
    connect(passesDock, &QDockWidget::visibilityChanged, passes, &PassesPanel::setActive);
}

void MainWindow::addTimeline(TimelinePanel* panel, TimelineBar* bar) {
    QMenu* menu = panel->menu();
    menu->insertActions(menu->insertSeparator(menu->actions().first()), bar->actions());
    QDockWidget* dock =
        addDock("timeline", tr("Timeline"), panel, Qt::BottomDockWidgetArea, findChild<QDockWidget*>("code"));
    dock->hide();
    QAction* toggle = addToggle(this, tr("Show the Keys"), "timeline", Qt::Key_T,
                                [=](bool on) { on ? bringUp(dock) : dock->hide(); });
    menu->addAction(toggle);
    bar->addButton(toggle);
    connect(dock, &QDockWidget::visibilityChanged, toggle, &QAction::setChecked);
    connect(panel, &TimelinePanel::wanted, dock, [=] { bringUp(dock); });
    connect(panel, &TimelinePanel::said, m_files, &ProjectFiles::said);
}

ProbeSession& MainWindow::addProbe(QMenu* viewMenu, QDockWidget* beside) {
    auto* panel = new ProbePanel(m_workspace, *m_viewport, *m_code);
    viewMenu->addMenu(panel->menu());
    QDockWidget* dock = addDock("probe", tr("Probe"), panel, Qt::LeftDockWidgetArea, beside);
    dock->hide();
    beside->raise();
    ProbeSession* session = &panel->session();
    connect(session, &ProbeSession::wanted, dock, [=] { bringUp(dock); });
    connect(dock->toggleViewAction(), &QAction::toggled, session, [=] {
        if (dock->isHidden())
            session->stop();
    });
    return *session;
}

void MainWindow::addNodes(const EditorParts& parts, ProbeSession& probe, QAction* beforeMenu) {
    auto* panel = new NodePanel(m_workspace, *m_code, probe);
    panel->session().setSubject(parts.material.subject());
    menuBar()->insertMenu(beforeMenu, panel->menu());
    QDockWidget* dock = addDock("nodes", tr("Nodes"), panel, Qt::BottomDockWidgetArea);
    dock->hide();
    // The graph and the picture share the window. The shelves give way, until the graph is closed.
    const auto hidden = std::make_shared<QList<QDockWidget*>>();
    connect(dock->toggleViewAction(), &QAction::toggled, this, [=] {
        if (!dock->isHidden() || hidden->isEmpty())
            return;
        std::ranges::for_each(*hidden, &QWidget::show);
        std::exchange(*hidden, {}).first()->raise();
    });
    auto* code = findChild<QDockWidget*>("code");
    const auto shareWidth = [=, this] {
        if (code->isVisible() && dock->isVisible())
            resizeDocks({code, dock}, {width() * 7 / 20, width() * 8 / 20}, Qt::Horizontal);
    };
    for (const QDockWidget* either : {code, dock})
        connect(either->toggleViewAction(), &QAction::toggled, this, shareWidth, Qt::QueuedConnection);
    const auto makeRoom = [=, this] {
        for (const char* name : {"outliner", "presets", "materials"})
            if (auto* shelf = findChild<QDockWidget*>(name); !shelf->isHidden())
                *hidden << shelf;
        std::ranges::for_each(*hidden, &QWidget::hide);
        bringUp(dock);
        resizeDocks({dock}, {height() * 11 / 20}, Qt::Vertical);
    };
    const auto open = [=](const ShaderSubject& subject) {
        panel->session().setSubject(subject);
        dock->isHidden() ? makeRoom() : bringUp(dock);
        panel->setFocus();
    };
    connect(&parts.shaders, &ShaderActions::nodesWanted, panel, open);
    connect(&parts.material, &MaterialPanel::started, panel,
            [=, material = &parts.material] { open(material->subject()); });
    connect(&parts.material, &MaterialPanel::started, m_files, &ProjectFiles::materialOpened);
}

void MainWindow::restoreLayout() {
    const auto dock = [this](const char* name) { return findChild<QDockWidget*>(name); };
    const int unit = fontMetrics().height();
    resize(QSize(100 * unit, 62 * unit).boundedTo(screen()->availableSize() - QSize(20, 50)));
    resizeDocks({dock("outliner"), dock("properties")}, {250, 23 * unit}, Qt::Horizontal);
    resizeDocks({dock("effects"), dock("properties")}, {12 * unit, height() - 16 * unit}, Qt::Vertical);
    m_panelsMenu->addSeparator();
    addCommand(m_panelsMenu, tr("&Reset the Layout"), {}, {}, [this, usual = saveState()] { restoreState(usual); });
    const QSettings settings;
    restoreGeometry(settings.value("geometry").toByteArray());
    restoreState(settings.value("docks").toByteArray());
    m_viewport->setFocus();
}

} // namespace limn
