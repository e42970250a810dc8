#include "ui/nodes/NodePointer.h"

#include "core/base/Files.h"
#include "ui/common/Drops.h"
#include "ui/common/Theme.h"

#include <QApplication>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>

namespace limn {

using Kind = NodeHit::Kind;

NodePointer::NodePointer(NodeCanvas& canvas, NodeCommands& commands)
    : QObject(&canvas), m_canvas(canvas), m_session(canvas.session()), m_commands(commands) {
    canvas.installEventFilter(this);
    canvas.setContextMenuPolicy(Qt::PreventContextMenu);
    // The places of nodes that a drag holds mean nothing in another graph.
    connect(&m_session, &NodeSession::graphChanged, this, [this] { m_drag == Drag::Pan ? void() : cancel(); });
}

bool NodePointer::handleDrop(QEvent* event) {
    auto* drop = static_cast<QDropEvent*>(event);
    const QString path = droppedFiles(*drop->mimeData()).value(0);
    if (fileKind(path) != FileKind::Image)
        return false;
    drop->acceptProposedAction();
    if (event->type() == QEvent::Drop)
        m_commands.addImage(path, m_canvas.toCanvas(drop->position()));
    return true;
}

bool NodePointer::eventFilter(QObject*, QEvent* event) {
    if (!m_session.file())
        return false;
    const auto mouse = [event]() -> const QMouseEvent& { return *static_cast<QMouseEvent*>(event); };
    switch (event->type()) {
    case QEvent::MouseButtonPress:
        press(mouse());
        return true;
    case QEvent::MouseMove:
        move(mouse());
        return true;
    case QEvent::MouseButtonRelease:
        release(mouse());
        return true;
    case QEvent::MouseButtonDblClick:
        if (const NodeHit hit = m_canvas.hit(mouse().position()); hit.kind == Kind::Node)
            m_commands.open(hit.node);
        else if (hit.kind == Kind::Frame)
            m_commands.renameFrame(hit.frame);
        else if (hit.kind == Kind::Nothing && mouse().button() == Qt::LeftButton)
            m_commands.search(m_canvas.toCanvas(mouse().position()));
        else
            press(mouse());
        return true;
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
        return handleDrop(event);
    case QEvent::KeyPress:
        if (m_drag == Drag::None || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
            return m_drag != Drag::None;
        cancel();
        m_canvas.rebuild();
        return true;
    default:
        return false;
    }
}

void NodePointer::cancel() {
    m_drag = Drag::None;
    if (auto number = std::exchange(m_number, std::nullopt))
        number->finish(false);
    m_canvas.marks().litWire = m_canvas.marks().liftedWire = nullptr;
    m_canvas.setSketch({}, {});
}

void NodePointer::press(const QMouseEvent& event) {
    if (m_drag != Drag::None)
        return;
    m_canvas.setFocus();
    m_start = m_last = event.position();
    m_hasMoved = false;
    m_hit = m_canvas.hit(m_start);
    const bool extends = event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    if (event.button() != Qt::LeftButton || event.modifiers().testFlag(Qt::AltModifier)) {
        m_drag = Drag::Pan;
    } else if (m_hit.kind == Kind::Input || m_hit.kind == Kind::Outlet) {
        startWire();
    } else if (m_hit.kind == Kind::Value) {
        m_drag = Drag::Number;
    } else if (m_hit.kind == Kind::More) {
        m_canvas.toggleRarePorts();
    } else if (m_hit.kind == Kind::Nothing) {
        m_drag = Drag::Box;
        m_nodes = extends ? m_session.selection() : std::vector<int>();
        m_session.select(m_nodes);
    } else {
        pressOnNode(extends);
    }
}

void NodePointer::pressOnNode(bool extends) {
    m_nodes = m_session.selection();
    if (m_hit.kind == Kind::Frame)
        m_nodes = m_canvas.shapes().nodesInFrame(m_hit.frame);
    else if (extends && std::erase(m_nodes, m_hit.node) == 0)
        m_nodes.push_back(m_hit.node);
    else if (!extends && std::ranges::count(m_nodes, m_hit.node) == 0)
        m_nodes = {m_hit.node};
    m_session.select(m_nodes);
    std::erase_if(m_nodes, [this](int node) { return m_canvas.shapes().nodes[node].chipOf.has_value(); });
    m_drag = Drag::Move;
}

/// A press on a port that has a wire lifts that wire.
void NodePointer::startWire() {
    m_drag = Drag::Wire;
    m_end = {m_hit.node, m_hit.index, m_hit.kind == Kind::Outlet};
    m_lifted = {};
    const Wire* wire = m_end.isOutlet ? nullptr : m_canvas.shapes().wireInto(m_hit.node, m_hit.index);
    if (wire && !m_canvas.shapes().nodes[wire->from].chipOf) {
        m_lifted = std::exchange(m_end, {wire->from, wire->outlet, true});
        m_canvas.marks().liftedWire = wire;
    }
}

void NodePointer::move(const QMouseEvent& event) {
    m_hasMoved = m_hasMoved || (event.position() - m_start).manhattanLength() >= 4;
    if (!m_hasMoved || m_drag == Drag::None)
        return;
    const QPointF by = event.position() - std::exchange(m_last, event.position());
    if (m_drag == Drag::Pan) {
        m_canvas.pan(by);
    } else if (m_drag == Drag::Move) {
        moveNodes(by / m_canvas.zoom());
    } else if (m_drag == Drag::Wire) {
        sketchWire(m_last);
    } else if (m_drag == Drag::Number) {
        dragNumber(by.x(), event.modifiers().testFlag(Qt::ShiftModifier));
    } else {
        const QRectF box = QRectF(m_canvas.toCanvas(m_start), m_canvas.toCanvas(m_last)).normalized();
        std::vector<int> selection = m_canvas.shapes().nodesIn(box);
        selection.insert(selection.end(), m_nodes.begin(), m_nodes.end());
        m_session.select(selection);
        QPainterPath outline;
        outline.addRect(box);
        m_canvas.setSketch(outline, theme::dimText);
    }
}

void NodePointer::moveNodes(const QPointF& by) {
    NodeShapes& shapes = m_canvas.shapes();
    for (const int node : m_nodes)
        shapes.move(node, shapes.nodes[node].corner + by);
    const auto isWired = [&](const Wire& wire) {
        return wire.from == m_nodes[0] || (wire.to == m_nodes[0] && !shapes.nodes[wire.from].chipOf);
    };
    const bool isLoose = m_nodes.size() == 1 && !shapes.nodes[m_nodes[0]].rows.empty() &&
                         !shapes.nodes[m_nodes[0]].outlets.empty() && std::ranges::none_of(shapes.wires, isWired);
    m_canvas.marks().litWire = isLoose ? shapes.wireUnder(m_nodes[0]) : nullptr;
    m_canvas.update();
}

WireEnd NodePointer::otherEnd(const QPointF& inWidget) const {
    const NodeHit hit = m_canvas.hit(inWidget);
    if (hit.node < 0 || hit.node == m_end.node)
        return {};
    const NodeShape& shape = m_canvas.shapes().nodes[hit.node];
    if (!m_end.isOutlet)
        return shape.outlets.empty() ? WireEnd() : WireEnd{hit.node, hit.kind == Kind::Outlet ? hit.index : 0, true};
    if (shape.chipOf) // it stands where its port's wire would be
        return {shape.chipOf->first, shape.chipOf->second};
    const bool isOnRow = hit.kind != Kind::Outlet && hit.index >= 0;
    return shape.rows.empty() ? WireEnd() : WireEnd{hit.node, isOnRow ? hit.index : shape.rows[0].port};
}

void NodePointer::sketchWire(const QPointF& inWidget) {
    const NodeShapes& shapes = m_canvas.shapes();
    const auto pointOf = [&](const WireEnd& end) {
        return end.node < 0   ? m_canvas.toCanvas(inWidget)
               : end.isOutlet ? shapes.outletAt(end.node, end.index)
                              : shapes.inputAt(end.node, end.index);
    };
    const WireEnd other = otherEnd(inWidget);
    const shader::Type& type = m_end.isOutlet ? shapes.nodes[m_end.node].outlets[m_end.index].type
                                              : m_session.graph().nodes[m_end.node].inputs[m_end.index].type;
    m_canvas.setSketch(
        NodeShapes::wirePath(pointOf(m_end.isOutlet ? m_end : other), pointOf(m_end.isOutlet ? other : m_end)),
        colorOfType(type));
}

void NodePointer::dragNumber(double pixels, bool isFine) {
    if (m_hit.value.component < 0)
        return;
    if (!m_number)
        m_value = m_number.emplace(m_canvas, m_hit).value();
    const auto& range = m_number->parameter().range;
    const double step = m_number->parameter().type == Parameter::Type::Int ? 0.1
                        : range                                            ? (range->high - range->low) / 200
                                                                           : std::max(std::abs(m_value), 1.0) / 100;
    m_value += pixels * step * (isFine ? 0.1 : 1);
    m_value = range ? std::clamp(m_value, range->low, range->high) : m_value;
    const double digit = std::pow(10, std::floor(std::log10(step)) - int(isFine));
    m_number->drag(std::round(m_value / digit) * digit);
}

void NodePointer::dropWire(const QPointF& inWidget) {
    const WireEnd other = otherEnd(inWidget);
    if (other.node >= 0 && (other.node != m_lifted.node || other.index != m_lifted.index))
        m_commands.wire(m_end.isOutlet ? m_end : other, m_end.isOutlet ? other : m_end, m_lifted);
    else if (other.node < 0 && m_lifted.node >= 0)
        m_commands.unwire(m_lifted);
    else if (m_canvas.hit(inWidget).node < 0)
        m_commands.search(m_canvas.toCanvas(inWidget), m_end);
}

void NodePointer::showMenu(const QMouseEvent& event) {
    if (m_hit.node >= 0 && !m_session.states()[m_hit.node].isSelected)
        m_session.select({m_hit.node});
    if (m_hit.node >= 0 && m_hit.index >= 0 && m_hit.kind != Kind::Outlet)
        m_canvas.marks().litPort = {m_hit.node, m_hit.index};
    m_commands.menu()->popup(event.globalPosition().toPoint());
}

void NodePointer::release(const QMouseEvent& event) {
    const Drag drag = m_drag;
    std::optional<NodeNumber> number = std::exchange(m_number, std::nullopt);
    const Wire* onto = m_canvas.marks().litWire;
    cancel();
    if (drag == Drag::Pan && !m_hasMoved && event.button() == Qt::RightButton)
        showMenu(event);
    else if (drag == Drag::Move && m_hasMoved && !m_nodes.empty())
        m_commands.place(m_nodes, onto);
    else if (drag == Drag::Wire && m_hasMoved)
        dropWire(event.position());
    else if (number)
        number->finish(true);
    else if (drag == Drag::Number)
        editValue(m_canvas, m_hit);
}

} // namespace limn
