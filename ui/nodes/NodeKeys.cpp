#include "ui/common/Widgets.h"
#include "ui/nodes/NodeCommands.h"
#include "ui/nodes/NodeEditors.h"

#include <QKeyEvent>
#include <QMenu>

namespace limn {

/// The nearest node that lies that way. With none selected, the output.
int NodeCommands::neighbor(int node, const QPointF& way) const {
    const std::vector<NodeShape>& shapes = m_canvas.shapes().nodes;
    if (node < 0)
        return int(shapes.size()) - 1;
    int nearest = node;
    double least = std::numeric_limits<double>::max();
    for (int other = 0; other < int(shapes.size()); ++other) {
        const QPointF apart = shapes[other].corner - shapes[node].corner;
        const double along = QPointF::dotProduct(apart, way);
        const double cost = along + 2 * (apart - along * way).manhattanLength();
        if (shapes[other].isShown && along > 0 && cost < least)
            std::tie(least, nearest) = std::tie(cost, other);
    }
    return nearest;
}

/// Past the last port, none is chosen.
void NodeCommands::stepPort(int by) {
    const std::vector<NodeShape::Row>& rows = m_canvas.shapes().nodes[current()].rows;
    const int count = int(rows.size());
    const int now = int(std::ranges::find(rows, currentPort().value_or(WireEnd{0, -1}).index, &NodeShape::Row::port) -
                        rows.begin());
    const int next = (now + by + count + 1) % (count + 1);
    m_canvas.marks().litPort = next < count ? std::optional(std::pair(current(), rows[next].port)) : std::nullopt;
    m_canvas.update();
}

void NodeCommands::enter() {
    const NodeShape& shape = m_canvas.shapes().nodes[current()];
    const std::optional<WireEnd> port = currentPort();
    const NodeShape::Row* row = port ? shape.rowOf(port->index) : nullptr;
    const std::vector<ValueBox>& values = row ? row->values : shape.values;
    if (m_held.node >= 0 && !shape.rows.empty())
        wire(std::exchange(m_held, {}), port.value_or(WireEnd{current(), shape.rows[0].port}));
    else if (!values.empty()) // of several numbers, the field for them all
        editValue(m_canvas, {NodeHit::Kind::Value,
                             current(),
                             row ? row->port : -1,
                             {values[0].box, values.size() > 1 ? -1 : values[0].component}});
    else
        open(current());
}

/// Returns whether the key is one of those that have no entry in the menu.
bool NodeCommands::navigate(const QKeyEvent& event) {
    const int key = event.key();
    const QPointF arrow = arrowDirection(key);
    const bool acts = event.type() == QEvent::KeyPress;
    const auto run = [acts](const auto& action) { return (acts ? action() : void(), true); };
    if (event.matches(QKeySequence::Undo))
        return run([this] { m_session.undo(); });
    if (event.matches(QKeySequence::Redo) || event.keyCombination() == QKeyCombination(Qt::ControlModifier, Qt::Key_Y))
        return run([this] { m_session.redo(); });
    if (event.matches(QKeySequence::SelectAll))
        return run([this] { m_session.select(m_canvas.shapes().nodesIn(m_canvas.shapes().bounds())); });
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        return run([&] { m_canvas.zoomBy(key == Qt::Key_Minus ? 0.8 : 1.25, m_canvas.rect().center()); });
    if (!arrow.isNull() && event.modifiers().testFlag(Qt::ControlModifier))
        return run([&] { nudge(16 * arrow); });
    if (!arrow.isNull())
        return run([&] { goTo(neighbor(current(), arrow), event.modifiers().testFlag(Qt::ShiftModifier)); });
    if (current() < 0)
        return false;
    if (key == Qt::Key_Tab || key == Qt::Key_Backtab)
        return run([&] { stepPort(key == Qt::Key_Tab ? 1 : -1); });
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return run([this] { enter(); });
    const std::optional<WireEnd> port = currentPort();
    return key == Qt::Key_Backspace && port && run([&] { unwire(port.value_or(WireEnd())); });
}

void NodeCommands::goTo(int node, bool extends) {
    std::vector<int> selection = extends ? m_session.selection() : std::vector<int>();
    selection.push_back(node);
    m_session.select(selection);
    m_canvas.bringIntoView(node);
}

void NodeCommands::nudge(const QPointF& by) {
    std::vector<int> moved = m_session.selection();
    std::erase_if(moved, [this](int node) { return m_canvas.shapes().nodes[node].chipOf.has_value(); });
    for (const int node : moved)
        m_canvas.shapes().move(node, m_canvas.shapes().nodes[node].corner + by);
    m_canvas.update();
    place(moved);
}

bool NodeCommands::eventFilter(QObject*, QEvent* event) {
    if ((event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) || !m_session.file())
        return false;
    auto* press = static_cast<QKeyEvent*>(event);
    const QList<QAction*> actions = m_menu->actions();
    const auto found = std::ranges::find(actions, QKeySequence(press->keyCombination()), &QAction::shortcut);
    if (found != actions.end() && event->type() == QEvent::KeyPress) {
        (*found)->setEnabled(true);
        (*found)->trigger();
    }
    const bool isTaken = found != actions.end() || navigate(*press);
    if (isTaken)
        event->accept();
    return isTaken;
}

} // namespace limn
