#include "ui/code/CodePanel.h"

#include "core/base/Files.h"
#include "ui/code/FindBar.h"
#include "ui/code/ShaderSaving.h"
#include "ui/common/ConflictBar.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QTabWidget>
#include <QUrl>

namespace limn {
namespace {

/// Names the folder too where two files share a name.
QString titleOf(const ShaderTab* tab, const QList<ShaderTab*>& all) {
    const auto name = [](const ShaderTab* other) { return QFileInfo(other->path()).fileName(); };
    QString title = name(tab);
    if (std::ranges::count(all, title, name) > 1)
        title += " (" + (tab->isReadOnly() ? tr("built in") : QFileInfo(folderOf(tab->path())).fileName()) + ')';
    return title + (tab->shader().isModified() ? "*" : "");
}

} // namespace

CodePanel::CodePanel(Workspace& workspace)
    : m_workspace(workspace), m_tabs(new QTabWidget),
      m_emptyHint(hintLabel(tr("No shader is open. Choose Effects > Edit Code, or Effects > New Effect."))),
      m_builtInHint(hintLabel(tr("This file is built in and read-only. To change it, choose Edit a Copy."))) {
    auto* findBar = new FindBar([this] { return current(); });
    m_tabs->setAccessibleName(tr("Open shaders"));
    m_tabs->setTabsClosable(true);
    m_tabs->setMovable(true);
    addCommands(findBar);
    QVBoxLayout* layout = column(this);
    // The bar lies below the text, which would otherwise jump in mid-typing.
    for (QWidget* widget : std::initializer_list<QWidget*>{m_emptyHint, m_tabs, m_conflictBar, m_builtInHint, findBar})
        layout->addWidget(widget);
    connect(&workspace.shaders(), &OpenShaders::opened, this, &CodePanel::addTab);
    connect(&workspace.shaders(), &OpenShaders::closed, this, &CodePanel::removeTab);
    connect(m_tabs, &QTabWidget::tabCloseRequested, this, &CodePanel::closeTab);
    connect(m_tabs, &QTabWidget::currentChanged, this, &CodePanel::refresh);
    refresh();
}

void CodePanel::addCommands(FindBar* findBar) {
    addCommand(this, tr("&Find and Replace"), {}, QKeySequence::Find, [=] { findBar->start(); });
    addCommand(this, tr("Toggle &Comment"), {}, Qt::CTRL | Qt::Key_Slash, [this] { current()->toggleComment(); });
    addCommand(this, tr("Go to Def&inition"), {}, Qt::Key_F12, [this] { current()->goToDefinition(); });
    QAction* rename = addCommand(this, tr("Rename S&ymbol..."), {}, Qt::Key_F2, [this] { current()->rename(); });
    addCommand(this, tr("Close &Tab"), {}, Qt::CTRL | Qt::Key_W, [this] { closeTab(m_tabs->currentIndex()); });
    QAction* load = addCommand(this, tr("Load Shader from &Disk"), {}, {}, [this] { loadFromDisk(); });
    QAction* outside = addCommand(this, tr("Open in &External Editor"), {}, {}, [this] { openOutside(); });
    m_commands = actions();
    for (QAction* action : m_commands)
        limitShortcut(action, {});
    m_tabs->setCornerWidget(toolButton(outside));

    m_saveAs = addCommand(this, tr("Save S&hader As..."), {}, {},
                          [this] { saveShaderAs(this, m_workspace, current()->shader()); });
    QAction* keep = addCommand(this, tr("Keep My Edits"), {}, {}, [this] { current()->shader().keepEdits(); });
    load->setIconText(tr("Load from Disk"));
    m_saveAs->setIconText(tr("Save As..."));
    m_conflictBar = new ConflictBar({load, keep, m_saveAs});
    m_needAFile = {rename, load, outside, m_saveAs};
}

QList<ShaderTab*> CodePanel::tabs() const {
    QList<ShaderTab*> found;
    for (int index = 0; index < m_tabs->count(); ++index)
        found << static_cast<ShaderTab*>(m_tabs->widget(index));
    return found;
}

ShaderTab* CodePanel::current() const {
    return static_cast<ShaderTab*>(m_tabs->currentWidget());
}

ShaderTab* CodePanel::tabOf(const OpenShader* shader) const {
    const QList<ShaderTab*> all = tabs();
    return *std::ranges::find(all, shader, [](const ShaderTab* tab) { return &tab->shader(); });
}

void CodePanel::addTab(OpenShader* shader) {
    auto* tab = new ShaderTab(*shader);
    m_tabs->addTab(tab, {});
    connect(tab, &ShaderTab::definitionFound, this, [this](const QString& file, int offset) {
        if (ShaderTab* found = open(file))
            found->goToOffset(offset);
    });
    connect(shader, &OpenShader::stateChanged, this, &CodePanel::refresh);
    refresh();
}

void CodePanel::removeTab(OpenShader* shader) {
    ShaderTab* tab = tabOf(shader);
    m_tabs->removeTab(m_tabs->indexOf(tab));
    tab->deleteLater();
    refresh();
    if (current())
        current()->setFocus();
    else
        emit emptied();
}

ShaderTab* CodePanel::open(const QString& path, int line) {
    Diagnostics problems;
    const OpenShader* shader = m_workspace.shaders().open(path, problems);
    showProblems(this, tr("The shader cannot be edited."), problems);
    if (!shader)
        return nullptr;
    ShaderTab* tab = tabOf(shader);
    m_tabs->setCurrentWidget(tab);
    refresh();
    emit opened();
    tab->setFocus();
    if (line > 0)
        tab->goToLine(line);
    return tab;
}

bool CodePanel::saveAll() {
    return save(m_workspace.shaders().unsaved().keys());
}

bool CodePanel::save(const QStringList& paths) {
    bool all = true;
    for (const QString& path : paths)
        if (OpenShader* shader = m_workspace.shaders().find(path); shader && shader->isModified())
            all = saveShader(this, m_workspace, *shader) && all;
    return all;
}

void CodePanel::loadFromDisk() {
    if (Diagnostics problems; !current()->shader().loadFromDisk(problems))
        showProblems(this, tr("The shader was not loaded."), problems);
}

void CodePanel::closeTab(int index) {
    OpenShader& shader = tabs()[index]->shader();
    if (shader.isModified()) {
        const int answer = ask(this, tr("Save the changes to %1?").arg(QFileInfo(shader.path()).fileName()), {},
                               {tr("Save"), tr("Discard"), tr("Cancel")});
        if (answer == 2 || (answer == 0 && !saveShader(this, m_workspace, shader)))
            return;
    }
    m_workspace.shaders().close(shader);
}

void CodePanel::refresh() {
    for (ShaderTab* tab : tabs()) {
        const int index = m_tabs->indexOf(tab);
        m_tabs->setTabText(index, plainCaption(titleOf(tab, tabs())));
        m_tabs->setTabToolTip(index, plainTooltip(tab->path()));
        m_tabs->setTabIcon(index, tab->shader().isInConflict() ? icon("warning") : QIcon());
    }
    m_conflictBar->showFor(current() && current()->shader().isInConflict() ? current()->shader().path() : QString());
    m_emptyHint->setHidden(current() != nullptr);
    m_tabs->setHidden(!current());
    m_builtInHint->setHidden(!current() || !current()->isReadOnly());
    for (QAction* action : actions())
        setAvailable(action, current() && !(current()->isReadOnly() && m_needAFile.contains(action)),
                     tr("Open a shader first; a built-in one must be copied to be changed"));
    emit edited();
}

void CodePanel::openOutside() {
    if (!save({current()->path()}))
        return;
    const QString path = current()->path();
    if (QDesktopServices::openUrl(QUrl::fromLocalFile(path)))
        return;
    Diagnostics problems;
    problems.error(path, 0, tr("no program is set up to open this kind of file"));
    showProblems(this, tr("The shader was not opened."), problems);
}

} // namespace limn
