#pragma once

#include "ui/nodes/NodePainter.h"

#include <QWidget>

namespace limn {

/// Shows a session's graph, and pans and zooms. Other classes give the pointer and the keys their meanings.
class NodeCanvas : public QWidget {
    Q_OBJECT

public:
    explicit NodeCanvas(NodeSession& session);

    NodeSession& session() const { return m_session; }
    NodeShapes& shapes() { return m_shapes; }
    NodeMarks& marks() { return m_marks; }

    QPointF toCanvas(const QPointF& inWidget) const { return (inWidget - m_origin) / m_zoom; }
    QPointF toWidget(const QPointF& onCanvas) const { return onCanvas * m_zoom + m_origin; }
    QRectF seen() const { return {toCanvas({}), toCanvas(rect().bottomRight())}; }
    double zoom() const { return m_zoom; }
    NodeHit hit(const QPointF& inWidget) const;
    /// On the canvas: under the pointer, or else near the middle.
    QPointF pointerPlace() const;

    void pan(const QPointF& pixels);
    void zoomBy(double factor, const QPointF& inWidget);
    /// The selection, or else all.
    void zoomToFit();
    /// Pans no further than it must.
    void bringIntoView(int node);

    bool showsPreviews() const { return m_showsPreviews; }
    void setShowsPreviews(bool on);
    void toggleRarePorts();
    /// Measures the nodes again, and lays out those that have no place.
    void rebuild();
    /// Drawn over the graph, on the canvas: a wire or a box that is being dragged.
    void setSketch(const QPainterPath& path, const QColor& color);

signals:
    void viewChanged();
    /// The shapes are new, so nothing may point into the old ones.
    void rebuilt();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;

private:
    void paintGrid(QPainter& painter) const;
    QString tipAt(const QPointF& inWidget) const;

    NodeSession& m_session;
    NodeShapes m_shapes;
    NodeMarks m_marks;
    std::weak_ptr<const Effect> m_measuredEffect;
    QPointF m_origin;
    double m_zoom = 1;
    bool m_fits = true; ///< The user has not moved the view, so it follows the widget's size.
    bool m_showsPreviews = true;
    bool m_showsRarePorts = false;
    QPainterPath m_sketch;
    QColor m_sketchColor;
};

} // namespace limn
