#pragma once

#include "ui/nodes/NodeCommands.h"
#include "ui/nodes/NodeEditors.h"

class QMouseEvent;

namespace limn {

/// What the pointer does on the canvas.
class NodePointer : public QObject {
    Q_OBJECT

public:
    NodePointer(NodeCanvas& canvas, NodeCommands& commands);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Drag { None, Pan, Box, Move, Wire, Number };

    void press(const QMouseEvent& event);
    void pressOnNode(bool extends);
    void startWire();
    void move(const QMouseEvent& event);
    void moveNodes(const QPointF& by);
    void sketchWire(const QPointF& inWidget);
    void dragNumber(double pixels, bool isFine);
    void release(const QMouseEvent& event);
    void dropWire(const QPointF& inWidget);
    void showMenu(const QMouseEvent& event);
    void cancel();
    bool handleDrop(QEvent* event);
    /// What the wire would go into or come from at that point.
    WireEnd otherEnd(const QPointF& inWidget) const;

    NodeCanvas& m_canvas;
    NodeSession& m_session;
    NodeCommands& m_commands;
    Drag m_drag = Drag::None;
    bool m_hasMoved = false;
    NodeHit m_hit;
    QPointF m_start; ///< In the widget, as is the next.
    QPointF m_last;
    std::vector<int> m_nodes; ///< Those that move, or that were selected before the box.
    WireEnd m_end;
    WireEnd m_lifted;
    std::optional<NodeNumber> m_number;
    double m_value = 0; ///< Not rounded, so that slow movement adds up.
};

} // namespace limn
