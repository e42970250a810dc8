#include "ui/nodes/NodePanel.h"

#include "core/base/Files.h"
#include "ui/code/CodePanel.h"
#include "ui/code/ShaderTab.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/nodes/NodePointer.h"
#include "ui/nodes/NodeProbe.h"

#include <QComboBox>
#include <QFileInfo>
#include <QMenu>

namespace limn {

NodePanel::NodePanel(Workspace& workspace, CodePanel& code, ProbeSession& probe)
    : m_code(code), m_session(workspace), m_canvas(new NodeCanvas(m_session)), m_commands(new NodeCommands(*m_canvas)),
      m_probe(new NodeProbe(*m_canvas, probe)), m_previews(std::make_unique<NodePreviews>(*m_canvas)),
      m_title(plainLabel()), m_functions(new QComboBox), m_message(plainLabel()) {
    new NodePointer(*m_canvas, *m_commands);
    setFocusProxy(m_canvas);
    QVBoxLayout* layout = column(this);
    layout->addWidget(makeBar());
    layout->addWidget(m_canvas, 1);
    connect(&m_session, &NodeSession::graphChanged, this, &NodePanel::refresh);
    connect(&m_session, &NodeSession::refused, this, [this](const QString& reason) { say(reason, true); });
    connect(&m_session, &NodeSession::selectionChanged, this, &NodePanel::selectInCode);
    connect(m_commands, &NodeCommands::said, this, [this](const QString& text) { say(text, false); });
    connect(m_commands, &NodeCommands::showOnModelWanted, this,
            [this](int node) { say(m_probe->showOnModel(node), true); });
    connect(&code, &CodePanel::edited, this, &NodePanel::followTab);
    connect(m_functions, &QComboBox::activated, this, [this](int index) {
        const nodes::NodeFile::Definition chosen = m_session.file()->functions()[index];
        m_session.showFunction(QString(m_session.file()->path()), chosen.function->name, chosen.offset);
        m_canvas->setFocus();
    });
}

NodePanel::~NodePanel() {
    m_previews.reset();
    delete m_canvas; // before the session, which it refers to
}

QMenu* NodePanel::menu() const {
    return m_commands->menu();
}

QWidget* NodePanel::makeBar() {
    m_functions->setAccessibleName(tr("Function"));
    m_functions->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_message->setAccessibleName(tr("Message of the node editor"));
    m_message->setWordWrap(true);
    m_message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* code = new QAction(icon("code"), tr("Show the Code"), this);
    connect(code, &QAction::triggered, this, [this] {
        if (m_session.file() && m_code.open(m_session.file()->path()))
            m_code.current()->goToOffset(m_session.graph().span.start);
    });
    const auto button = [this](const char* name, const char* iconName) {
        QAction* command = m_commands->command(name);
        command->setIcon(icon(iconName));
        QToolButton* made = toolButton(command);
        made->setFocusPolicy(Qt::NoFocus);
        return made;
    };
    QToolButton* more = menuButton(tr("Node Commands"), menu());
    auto* bar = new QWidget;
    QHBoxLayout* layout = row({button("add", "add"), m_title, m_functions, m_message, button("model", "visible"),
                               button("tidy", "grid"), button("fit", "frame"), toolButton(code), more},
                              3);
    layout->setSpacing(8);
    layout->setStretchFactor(m_message, 1);
    bar->setLayout(layout);
    return bar;
}

void NodePanel::showEvent(QShowEvent*) {
    m_session.setActive(true);
    m_probe->setActive(true);
    m_canvas->rebuild();
}

void NodePanel::hideEvent(QHideEvent*) {
    m_session.setActive(false);
    m_probe->setActive(false);
}

void NodePanel::say(const QString& text, bool isProblem) {
    if (text.isEmpty())
        return;
    m_message->setText(text);
    m_message->setToolTip(plainTooltip(text));
    m_message->setStyleSheet("color: " + (isProblem ? theme::error : theme::faintText).name());
}

void NodePanel::refresh() {
    const auto& file = m_session.file();
    m_title->setText(file ? QFileInfo(file->path()).fileName() : QString());
    m_functions->clear();
    m_functions->setVisible(file != nullptr);
    m_message->clear();
    if (!file)
        return;
    for (const nodes::NodeFile::Definition& each : file->functions())
        m_functions->addItem(each.function->name);
    m_functions->setCurrentIndex(m_session.function());
    say(isBuiltIn(file->path()) ? tr("Built in. Your first edit makes a copy.") : tr("Space adds a node."), false);
    say(m_session.message(), true);
}

void NodePanel::followTab() {
    if (std::exchange(m_tab, m_code.current()) == m_tab)
        return;
    disconnect(m_cursorMoves);
    if (m_tab)
        m_cursorMoves = connect(m_tab, &QPlainTextEdit::cursorPositionChanged, this, &NodePanel::selectFromCode);
}

void NodePanel::selectInCode() {
    const std::vector<int> selection = m_session.selection();
    if (!m_tab || m_tab->hasFocus() || selection.size() != 1 || m_tab->shader().text() != m_session.file()->text())
        return;
    const nodes::GraphNode& node = m_session.graph().nodes[selection[0]];
    if (node.anchor < 0)
        return;
    QTextCursor cursor(m_tab->document());
    cursor.setPosition(node.span.empty() ? node.anchor : node.span.end);
    cursor.setPosition(node.span.empty() ? node.anchor : node.span.start, QTextCursor::KeepAnchor);
    m_tab->setTextCursor(cursor);
}

void NodePanel::selectFromCode() {
    const auto file = m_session.file();
    if (!isVisible() || !file || !m_tab->hasFocus() || m_tab->shader().text() != file->text())
        return;
    const int offset = m_tab->textCursor().position();
    const auto& functions = file->functions();
    const auto after = std::ranges::upper_bound(functions, offset, {}, &nodes::NodeFile::Definition::offset);
    if (after != functions.begin() && after - 1 - functions.begin() != m_session.function())
        m_session.showFunction(file->path(), after[-1].function->name, after[-1].offset);
    // A node that is drawn as a wire stands for the one that it feeds.
    int node = m_session.graph().nodeAround(offset);
    while (node >= 0 && !m_canvas->shapes().nodes[node].isShown)
        node = m_session.graph().readersOf(node).at(0).first;
    m_session.select(node < 0 ? std::vector<int>() : std::vector{node});
    if (node >= 0)
        m_canvas->bringIntoView(node);
}

} // namespace limn
