#include "ui/viewport/Overlay.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QPainter>
#include <QPainterPath>

namespace limn {
namespace {

constexpr double tipRadius = 7;
const QColor rim(0, 0, 0, 110); // keeps a grip visible on any picture

void paintTip(QPainter& painter, const Grip& grip) {
    painter.save();
    painter.translate(grip.line.last());
    if (grip.tip == Grip::Tip::Arrow) {
        painter.rotate(-QLineF(grip.line.first(), grip.line.last()).angle());
        painter.drawPolygon(QPolygonF({{tipRadius + 2, 0}, {-5, 5.5}, {-5, -5.5}}));
    } else if (grip.tip == Grip::Tip::Square) {
        painter.drawRoundedRect(QRectF(-5.5, -5.5, 11, 11), 2, 2);
    } else if (grip.tip == Grip::Tip::Disc) {
        painter.drawEllipse(QPointF(), tipRadius, tipRadius);
    }
    painter.restore();
}

void paintLabel(QPainter& painter, const Grip& grip) {
    QRectF box(QPointF(), painter.fontMetrics().size(0, grip.label) + QSize(10, 4));
    box.moveCenter(grip.line.last());
    if (grip.label.size() > 1) {
        box.translate(box.width() / 2 + tipRadius + 4, 0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0, 0, 0, 170));
        painter.drawRoundedRect(box, 4, 4);
    }
    painter.setPen(grip.label.size() > 1 ? theme::text : theme::base);
    painter.drawText(box, Qt::AlignCenter, grip.label);
}

void paintGuide(QPainter& painter, const QRectF& whole, const QRectF& frame, const QString& label) {
    QPainterPath outside;
    outside.addRect(whole);
    outside.addRect(frame);
    painter.fillPath(outside, QColor(0, 0, 0, 150));
    painter.setPen(theme::dimText);
    painter.drawRect(frame.adjusted(0.5, 0.5, -0.5, -0.5));
    painter.setPen(theme::text);
    painter.drawText(frame.adjusted(8, 6, -8, -6), Qt::AlignLeft | Qt::AlignTop, label);
}

} // namespace

Overlay::Overlay(QWidget* viewport) : QWidget(viewport) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    column(viewport)->addWidget(this);
}

void Overlay::setGrips(std::vector<Grip> grips) {
    m_grips = std::move(grips);
    std::erase_if(m_grips, [](const Grip& grip) { return grip.line.isEmpty(); });
    update();
}

int Overlay::gripAt(const QPointF& point) const {
    for (int index = int(m_grips.size()) - 1; index >= 0; --index)
        if (m_grips[index].tip != Grip::Tip::None &&
            QLineF(point, m_grips[index].line.last()).length() <= tipRadius + 3)
            return index;
    QPainterPathStroker reach;
    reach.setWidth(12);
    for (int index = int(m_grips.size()) - 1; index >= 0; --index) {
        QPainterPath path;
        path.addPolygon(m_grips[index].line);
        if (m_grips[index].filled ? path.contains(point)
                                  : m_grips[index].lineGrips && reach.createStroke(path).contains(point))
            return index;
    }
    return -1;
}

void Overlay::setHint(const QString& hint) {
    if (std::exchange(m_hint, hint) != hint)
        update();
}

void Overlay::setHovered(int grip) {
    if (std::exchange(m_hovered, grip) != grip)
        update();
}

void Overlay::setBox(const QRectF& box) {
    if (std::exchange(m_box, box) != box)
        update();
}

void Overlay::setGuide(const QRectF& frame, const QString& label) {
    m_guide = frame;
    m_guideLabel = label;
    update();
}

void Overlay::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!m_guide.isNull())
        paintGuide(painter, rect(), m_guide, m_guideLabel);
    painter.setPen(theme::text);
    painter.drawText(QRect(0, 0, width(), height() / 3), Qt::AlignCenter | Qt::TextWordWrap, m_hint); // above the grid
    QFont small = font();
    small.setPixelSize(10);
    small.setBold(true);
    painter.setFont(small);
    for (int index = 0; index < int(m_grips.size()); ++index) {
        const Grip& grip = m_grips[index];
        const QColor color = index == m_hovered ? grip.color.lighter(150) : grip.color;
        const double width = grip.lineGrips && !grip.filled ? 2.5 : 1.2;
        if (grip.filled) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(QColor(color.red(), color.green(), color.blue(), index == m_hovered ? 190 : 110));
            painter.drawPolygon(grip.line);
        }
        painter.setPen(QPen(rim, width + 1.5));
        painter.drawPolyline(grip.line);
        painter.setPen(QPen(color, width));
        painter.drawPolyline(grip.line);
        painter.setPen(rim);
        painter.setBrush(color);
        paintTip(painter, grip);
        paintLabel(painter, grip);
    }
    if (!m_box.isNull()) {
        painter.setPen(QPen(theme::text, 1, Qt::DashLine));
        painter.setBrush(QColor(255, 255, 255, 18));
        painter.drawRect(m_box);
    }
}

} // namespace limn
