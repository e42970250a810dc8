#include "ui/nodes/NodeCommands.h"

#include "core/base/Files.h"
#include "core/editing/OpenShaders.h"
#include "core/editing/Workspace.h"
#include "core/editing/help/Renaming.h"
#include "core/effect/Engine.h"
#include "core/nodes/Adding.h"
#include "core/nodes/Arranging.h"
#include "core/nodes/Preview.h"
#include "core/nodes/Wiring.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/nodes/NodeEditors.h"
#include "ui/nodes/NodeSearch.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace limn {

using namespace nodes;

NodeCommands::NodeCommands(NodeCanvas& canvas)
    : QObject(&canvas), m_canvas(canvas), m_session(canvas.session()), m_menu(new QMenu(limn::tr("&Nodes"), &canvas)) {
    m_menu->setFont(QGuiApplication::font());
    addCommands();
    canvas.installEventFilter(this);
    connect(&m_session, &NodeSession::graphChanged, this, [this] {
        m_held = {};
        m_canvas.marks().litPort.reset();
    });
    connect(&m_session, &NodeSession::selectionChanged, this, [this] { m_canvas.marks().litPort.reset(); });
}

QAction* NodeCommands::command(const char* name) const {
    return m_menu->findChild<QAction*>(name);
}

QAction* NodeCommands::add(const char* name, const QString& text, const QKeySequence& key, bool needsSelection,
                           const std::function<void()>& run) {
    const auto canRun = [=, this] {
        return m_session.file() && m_canvas.isVisible() && (!needsSelection || current() >= 0);
    };
    QAction* action = addCommand(m_menu, text, {}, key, [=] { canRun() ? run() : void(); });
    action->setObjectName(name);
    action->setShortcutContext(Qt::WidgetShortcut); // the canvas looks its keys up itself, before the window's
    connect(m_menu, &QMenu::aboutToShow, action, [=] {
        setAvailable(action, canRun(),
                     needsSelection ? limn::tr("Select a node first") : limn::tr("Open a shader as nodes first"));
    });
    connect(m_menu, &QMenu::aboutToHide, action, [=] { action->setEnabled(true); });
    return action;
}

void NodeCommands::addCommands() {
    const auto edit = [this](const std::function<void(Draft&)>& change) {
        return [=, this] { m_session.edit(change); };
    };
    add("add", limn::tr("&Add a Node..."), Qt::Key_Space, false,
        [this] { search(m_canvas.pointerPlace(), m_held.node >= 0 ? m_held : currentPort().value_or(WireEnd())); });
    add("wire", limn::tr("Start a &Wire"), Qt::Key_W, true, [this] {
        m_held = {m_canvas.shapes().nodes[current()].outlets.empty() ? -1 : current(), 0, true};
        emit said(
            limn::tr("Go to an input with the arrow keys and Tab, and press Enter. Or press Space for a new node."));
    });
    add("promote", limn::tr("Make the Value a &Parameter..."), Qt::Key_P, true, [this] { promote(); });
    add("rename", limn::tr("&Rename..."), Qt::Key_F2, true, [this] { rename(); });
    m_menu->addSeparator();
    addClipboardCommands();
    add("delete", limn::tr("&Delete"), Qt::Key_Delete, true,
        edit([this](Draft& draft) { removeNodes(draft, handles(), false); }));
    add("dissolve", limn::tr("Delete and R&econnect"), Qt::CTRL | Qt::Key_Delete, true,
        edit([this](Draft& draft) { removeNodes(draft, handles(), true); }));
    m_menu->addSeparator();
    add("frame", limn::tr("Put in a &Frame..."), Qt::CTRL | Qt::Key_J, true, [this] {
        if (const QString title = askName(&m_canvas, limn::tr("Frame"), m_session.graph().nodes[current()].frame);
            !title.isEmpty())
            m_session.edit([&](Draft& draft) { setFrame(draft, handles(), title); });
    });
    add("unframe", limn::tr("Take Out of the Frame"), Qt::ALT | Qt::Key_J, true,
        edit([this](Draft& draft) { setFrame(draft, handles(), {}); }));
    add("collapse", limn::tr("Collapse into a F&unction..."), Qt::CTRL | Qt::Key_G, true, [this] {
        if (const QString name = askName(&m_canvas, limn::tr("Function"), {}); !name.isEmpty())
            m_session.edit([&](Draft& draft) { collapse(draft, handles(), name); });
    });
    add("leave", limn::tr("Go &Back to the Caller"), Qt::Key_Escape, false, [this] { leave(); });
    add("vertex", limn::tr("Add a Vertex Function"), {}, false, [this] { addFunction("vertex"); });
    add("light", limn::tr("Add a Light Function"), {}, false, [this] { addFunction("light"); });
    m_menu->addSeparator();
    add("model", limn::tr("Show on the &Model"), Qt::Key_V, false, [this] { emit showOnModelWanted(current()); });
    add("ball", limn::tr("Preview Flat or on a Ba&ll"), Qt::Key_B, true, [this] {
        const bool onBall = m_session.states()[current()].onBall.value_or(showsOnBall(m_session.graph())[current()]);
        for (const int node : m_session.selection())
            m_session.states()[node].onBall = !onBall;
        m_canvas.rebuild();
    });
    add("previews", limn::tr("Show or &Hide Previews"), Qt::Key_H, false,
        [this] { m_canvas.setShowsPreviews(!m_canvas.showsPreviews()); });
    add("more", limn::tr("Show or Hide Unused Outputs"), Qt::Key_M, false, [this] { m_canvas.toggleRarePorts(); });
    add("tidy", limn::tr("Arrange Au&tomatically"), Qt::Key_L, false, [this] { tidy(); });
    add("fit", limn::tr("&Zoom to Fit"), Qt::Key_F, false, [this] { m_canvas.zoomToFit(); });
}

void NodeCommands::addClipboardCommands() {
    const auto copy = [this] {
        if (const QString code = selectionAsCode(); !code.isEmpty())
            QGuiApplication::clipboard()->setText(code);
    };
    add("copy", limn::tr("&Copy as GLSL"), QKeySequence::Copy, true, copy);
    add("cut", limn::tr("Cut"), QKeySequence::Cut, true, [=, this] {
        copy();
        command("delete")->trigger();
    });
    add("paste", limn::tr("Pa&ste"), QKeySequence::Paste, false,
        [this] { paste(QGuiApplication::clipboard()->text(), m_canvas.pointerPlace()); });
    add("duplicate", limn::tr("Dupl&icate"), Qt::CTRL | Qt::Key_D, true, [this] {
        // The copy may read values that have no names yet, so both halves work on one text.
        const QRectF box = m_canvas.shapes().bounds(m_session.selection());
        const QPointF place(m_canvas.shapes().nodes[m_session.selection().front()].corner.x(), box.bottom() + 28);
        m_session.edit([&](Draft& draft) { nodes::paste(draft, copyNodes(draft, handles(), true), place); });
    });
}

std::vector<Draft::Handle> NodeCommands::handles() const {
    std::vector<Draft::Handle> found;
    for (const int node : m_session.selection())
        if (m_session.graph().nodes[node].anchor >= 0)
            found.push_back(m_session.graph().nodes[node].anchor);
    return found;
}

int NodeCommands::current() const {
    const std::vector<int> selection = m_session.selection();
    return selection.empty() || !m_canvas.shapes().nodes[selection.back()].isShown ? -1 : selection.back();
}

std::optional<WireEnd> NodeCommands::currentPort() const {
    const auto& lit = m_canvas.marks().litPort;
    return lit ? std::optional(WireEnd{lit->first, lit->second}) : std::nullopt;
}

QString NodeCommands::selectionAsCode() {
    QHash<Handle, QPointF> places;
    for (const int node : m_session.selection())
        if (const NodeShape& shape = m_canvas.shapes().nodes[node];
            shape.isShown && !shape.chipOf && m_session.graph().nodes[node].anchor >= 0)
            places[m_session.graph().nodes[node].anchor] = shape.corner;
    QString code;
    Draft::run(m_session.file(), m_session.function(), [&](Draft& draft) {
        moveNodes(draft, places);
        code = copyNodes(draft, handles(), false);
    });
    return code;
}

void NodeCommands::paste(const QString& code, const QPointF& place) {
    m_session.edit([&](Draft& draft) { nodes::paste(draft, code, place); });
}

void NodeCommands::search(const QPointF& place, const WireEnd& loose) {
    const NodeGraph& graph = m_session.graph();
    std::vector<NodeType> types = nodeTypesFor(*m_session.file(), graph);
    Wanted wanted;
    const NodeShape::Outlet outlet =
        loose.isOutlet ? m_canvas.shapes().nodes[loose.node].outlets[loose.index] : NodeShape::Outlet();
    if (loose.isOutlet) {
        const std::vector<NodeType> members = membersOf(outlet.type);
        types.insert(types.begin(), members.begin(), members.end());
        wanted.taking = outlet.type;
    } else if (loose.node >= 0) {
        wanted.giving = graph.nodes[loose.node].inputs[loose.index].type;
    }
    const Handle reader = wanted.giving ? graph.nodes[loose.node].anchor : -1;
    const QString port = wanted.giving ? graph.nodes[loose.node].inputs[loose.index].name : QString();
    auto* popup = new NodeSearch(&m_canvas, std::move(types), wanted, [=, this](const NodeType& type) {
        m_session.edit([&](Draft& draft) {
            if (reader >= 0 && !type.function) // an input or a parameter stands beside its port
                return setPortText(draft, reader, port, type.text);
            const Handle made = addNode(draft, type, place - QPointF(reader >= 0 ? 156 : 0, 12),
                                        loose.isOutlet ? Socket{loose.node, outlet.output} : Socket(), outlet.part);
            if (reader >= 0)
                nodes::connect(draft, {draft.find(made)}, reader, port);
        });
        m_canvas.setFocus();
    });
    popup->setFont(QGuiApplication::font());
    connect(&m_session, &NodeSession::graphChanged, popup, &QWidget::close);
    showPopupAt(popup, m_canvas.mapToGlobal(m_canvas.toWidget(place).toPoint()));
}

void NodeCommands::wire(const WireEnd& outlet, const WireEnd& port, const WireEnd& lifted) {
    const NodeGraph& graph = m_session.graph();
    const NodeShape::Outlet from = m_canvas.shapes().nodes[outlet.node].outlets[outlet.index];
    m_session.edit([&](Draft& draft) {
        nodes::connect(draft, {outlet.node, from.output}, graph.nodes[port.node].anchor,
                       graph.nodes[port.node].inputs[port.index].name, from.part);
        if (lifted.node >= 0)
            nodes::disconnect(draft, graph.nodes[lifted.node].anchor,
                              graph.nodes[lifted.node].inputs[lifted.index].name);
    });
}

void NodeCommands::unwire(const WireEnd& port) {
    const GraphNode& node = m_session.graph().nodes[port.node];
    m_session.edit([&](Draft& draft) { nodes::disconnect(draft, node.anchor, node.inputs[port.index].name); });
}

void NodeCommands::place(const std::vector<int>& nodes, const Wire* onto) {
    const NodeGraph& graph = m_session.graph();
    QHash<Handle, QPointF> places;
    for (const int node : nodes) {
        m_session.states()[node].place = m_canvas.shapes().nodes[node].corner;
        if (graph.nodes[node].anchor >= 0 && !graph.isOneBlock &&
            (graph.nodes[node].type().isPlain() || !graph.nodes[node].isLeaf()))
            places[graph.nodes[node].anchor] = m_canvas.shapes().nodes[node].corner;
    }
    // Looking around a built-in shader is no reason to copy it.
    if (isBuiltIn(m_session.file()->path()) && !onto)
        return;
    const Wire wire = onto ? *onto : Wire();
    const bool isDone = m_session.edit([&](Draft& draft) {
        moveNodes(draft, places);
        if (onto)
            insertBefore(draft, graph.nodes[nodes[0]].anchor, graph.nodes[wire.to].anchor,
                         graph.nodes[wire.to].inputs[wire.port].name);
    });
    if (!isDone)
        m_canvas.rebuild();
}

void NodeCommands::tidy() {
    for (NodeSession::State& state : m_session.states())
        state.place.reset();
    const auto before = m_session.file();
    if (m_session.edit(nodes::tidy) && m_session.file() == before)
        m_canvas.rebuild();
    m_session.select({});
    m_canvas.zoomToFit();
}

void NodeCommands::addImage(const QString& path, const QPointF& place) {
    QString name;
    const bool isDone =
        m_session.edit([&](Draft& draft) { name = addTextureNode(draft, QFileInfo(path).completeBaseName(), place); });
    m_session.workspace().finishReloading();
    if (const auto effect = m_session.subject().look().effect; isDone && effect && effect->parameterIndex(name) >= 0)
        m_session.setParameter(effect->parameters[effect->parameterIndex(name)], path, 0);
}

void NodeCommands::promote() {
    const GraphNode& node = m_session.graph().nodes[current()];
    const auto firstLiteral = std::ranges::find_if(node.inputs, [](const Port& port) { return !port.value.empty(); });
    const int port = currentPort().value_or(WireEnd{0, int(firstLiteral - node.inputs.begin())}).index;
    if (port >= int(node.inputs.size()))
        return emit said(limn::tr("This node has no typed value."));
    const Handle handle = node.anchor;
    const QString portName = node.inputs[port].name;
    if (const QString name =
            askName(&m_canvas, limn::tr("Parameter"), portName.size() > 2 ? portName : QString("amount"));
        !name.isEmpty())
        m_session.edit([&](Draft& draft) { nodes::promote(draft, handle, portName, name); });
}

void NodeCommands::rename() {
    const GraphNode node = m_session.graph().nodes[current()];
    const bool isParameter = node.kind == GraphNode::Kind::Parameter;
    const QString name =
        askName(&m_canvas, limn::tr("Rename"), isParameter ? node.name : m_canvas.shapes().nodes[current()].wireName);
    // A value gets a statement of its own first, if it has none, and a built-in shader its copy.
    const auto nameIt = [&](Draft& draft) {
        extract(draft, isParameter ? Handles() : Handles{node.anchor}, true);
        draft.announce(node.anchor);
    };
    if (name.isEmpty() || node.anchor < 0 || !m_session.edit(nameIt) || !m_session.makeEditable() || current() < 0)
        return;
    const GraphNode& now = m_session.graph().nodes[current()];
    Workspace& workspace = m_session.workspace();
    const int offset = isParameter || now.step < 0 ? now.anchor : m_session.graph().steps[now.step].anchor;
    const Renaming renaming = planRenaming(CodeContext::of(workspace, m_session.file()->path()), offset, name);
    if (Diagnostics problems; !renaming.refusal.isEmpty() || !applyRenaming(renaming, workspace, problems))
        emit said(renaming.refusal + briefly(problems));
    workspace.finishReloading();
}

void NodeCommands::renameFrame(const QString& title) {
    m_session.select(m_canvas.shapes().nodesInFrame(title));
    command("frame")->trigger();
}

void NodeCommands::addFunction(const QString& key) {
    if (QString name; m_session.edit([&](Draft& draft) { name = nodes::addFunction(draft, key); })) {
        m_path.emplace_back(m_session.file()->path(), m_session.graph().function->name);
        m_session.showFunction(m_session.file()->path(), name);
    }
}

void NodeCommands::open(int index) {
    const GraphNode& node = m_session.graph().nodes[index];
    if (node.kind == GraphNode::Kind::Code)
        return editCode(m_canvas, index);
    const bool isInFile =
        node.function && node.function->origin == shader::Origin::Own && engine::fileOf(node.function).isEmpty();
    const QString path = isInFile ? m_session.file()->source().files().value(node.function->place.file) : QString();
    if (path.isEmpty() || (isBuiltIn(path) && path != m_session.file()->path()))
        return;
    m_path.emplace_back(m_session.file()->path(), m_session.graph().function->name);
    m_session.showFunction(path, QString(node.name), node.function->place.offset);
}

void NodeCommands::leave() {
    if (std::exchange(m_held, {}).node >= 0 || m_path.empty())
        return m_session.select({});
    const auto [path, name] = m_path.back();
    m_path.pop_back();
    if (m_session.file()->source().files().contains(path))
        m_session.showFunction(path, name);
}

} // namespace limn
