#include "ui/nodes/NodeCanvas.h"

#include "core/effect/Hints.h"
#include "core/nodes/Catalog.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace limn {

NodeCanvas::NodeCanvas(NodeSession& session) : m_session(session) {
    setAccessibleName(tr("Node graph"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAcceptDrops(true);
    setMinimumSize(240, 120);
    QFont small = font();
    small.setPixelSize(12);
    small.setHintingPreference(QFont::PreferNoHinting); // so that text keeps its width at any zoom
    setFont(small);
    connect(&session, &NodeSession::graphChanged, this, &NodeCanvas::rebuild);
    connect(&session, &NodeSession::functionChanged, this, &NodeCanvas::zoomToFit);
    connect(&session, &NodeSession::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(&session, &NodeSession::valuesChanged, this, [this] {
        const bool isReloaded = m_session.file() && m_measuredEffect.lock() != m_session.subject().look().effect;
        isReloaded ? rebuild() : update();
    });
}

void NodeCanvas::rebuild() {
    m_shapes = NodeShapes(m_session, font(), m_showsRarePorts, m_showsPreviews);
    m_measuredEffect = m_session.file() ? m_session.subject().look().effect : nullptr;
    m_marks.litWire = m_marks.liftedWire = nullptr;
    update();
    emit rebuilt();
}

void NodeCanvas::setShowsPreviews(bool on) {
    m_showsPreviews = on;
    for (NodeSession::State& state : m_session.states())
        state.place.reset();
    rebuild();
}

void NodeCanvas::toggleRarePorts() {
    m_showsRarePorts = !m_showsRarePorts;
    rebuild();
}

void NodeCanvas::setSketch(const QPainterPath& path, const QColor& color) {
    std::tie(m_sketch, m_sketchColor) = std::tie(path, color);
    update();
}

NodeHit NodeCanvas::hit(const QPointF& inWidget) const {
    return m_shapes.hit(toCanvas(inWidget), std::clamp(8 / m_zoom, 8.0, 14.0));
}

QPointF NodeCanvas::pointerPlace() const {
    const QPoint pointer = mapFromGlobal(QCursor::pos());
    return toCanvas(rect().contains(pointer) ? pointer : QPoint(width() / 3, height() / 4));
}

void NodeCanvas::pan(const QPointF& pixels) {
    m_origin += pixels;
    m_fits = false;
    update();
    emit viewChanged();
}

void NodeCanvas::zoomBy(double factor, const QPointF& inWidget) {
    const QPointF fixed = toCanvas(inWidget);
    m_zoom = std::clamp(m_zoom * factor, 0.04, 2.5);
    pan(inWidget - toWidget(fixed));
}

void NodeCanvas::zoomToFit() {
    const QRectF box = m_shapes.bounds(m_session.selection()).adjusted(-24, -36, 24, 20);
    m_zoom = std::clamp(std::min(width() / box.width(), height() / box.height()), 0.04, 1.0);
    // A small graph leaves room to its left, where new nodes go.
    const double spare = std::max(width() - box.width() * m_zoom, 0.0);
    pan(QPointF(width() / 2.0 + (m_session.selection().empty() ? 0.4 * spare : 0), height() / 2.0) -
        toWidget(box.center()));
    m_fits = m_session.selection().empty();
}

void NodeCanvas::bringIntoView(int node) {
    const QRectF box = m_shapes.bounds({node}).adjusted(-16, -24, 16, 16);
    const QRectF view = seen();
    pan(m_zoom * QPointF(std::max(view.left() - box.left(), std::min(view.right() - box.right(), 0.0)),
                         std::max(view.top() - box.top(), std::min(view.bottom() - box.bottom(), 0.0))));
}

void NodeCanvas::resizeEvent(QResizeEvent*) {
    if (m_fits && m_session.selection().empty())
        zoomToFit();
    emit viewChanged();
}

void NodeCanvas::wheelEvent(QWheelEvent* event) {
    // Two fingers on a trackpad pan, as they do in the viewport of a browser.
    if (!event->pixelDelta().isNull() && event->phase() != Qt::NoScrollPhase &&
        !event->modifiers().testFlag(Qt::ControlModifier))
        pan(event->pixelDelta());
    else
        zoomBy(std::pow(1.15, event->angleDelta().y() / 120.0), event->position());
}

QString NodeCanvas::tipAt(const QPointF& inWidget) const {
    const NodeHit found = hit(inWidget);
    if (found.node < 0)
        return {};
    const nodes::GraphNode& node = m_session.graph().nodes[found.node];
    if (found.kind == NodeHit::Kind::Outlet)
        return m_shapes.nodes[found.node].outlets[found.index].type.name();
    if (found.index >= 0)
        return node.inputs[found.index].type.name() + ' ' + node.inputs[found.index].name + '\n' +
               withoutHints(node.inputs[found.index].comment);
    return QStringList{m_session.states()[found.node].error, nodes::helpOf(node).description, node.note}.join('\n');
}

bool NodeCanvas::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString tip = tipAt(help->pos()).trimmed();
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainTooltip(tip), this);
    return true;
}

void NodeCanvas::paintGrid(QPainter& painter) const {
    painter.fillRect(rect(), theme::base);
    double step = 32 * m_zoom;
    while (step < 20)
        step *= 4;
    const QColor line(0x21, 0x24, 0x2a);
    for (int index = 0; index * step < width() + step; ++index)
        painter.fillRect(qRound(std::fmod(m_origin.x(), step) + index * step), 0, 1, height(), line);
    for (int index = 0; index * step < height() + step; ++index)
        painter.fillRect(0, qRound(std::fmod(m_origin.y(), step) + index * step), width(), 1, line);
}

void NodeCanvas::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    paintGrid(painter);
    if (!m_session.file()) {
        painter.setPen(theme::dimText);
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_session.message());
        return;
    }
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.translate(m_origin.toPoint());
    painter.scale(m_zoom, m_zoom);
    paintNodes(painter, seen(), m_shapes, m_session, m_marks);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(m_sketch, QPen(m_sketchColor, 2 / std::min(m_zoom, 1.0)));
}

} // namespace limn
