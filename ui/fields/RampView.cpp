#include "ui/fields/RampView.h"

#include "core/base/Color.h"
#include "core/base/Limits.h"
#include "ui/fields/Checkerboard.h"

#include <QKeyEvent>
#include <QPainterPath>

namespace limn {
namespace {

constexpr double handleRadius = 5;

QColor shown(const glm::dvec4& srgb) {
    const glm::vec4 color = glm::clamp(srgb, 0.0, 1.0);
    return QColor::fromRgbF(color.r, color.g, color.b, color.a);
}

/// To about a thousandth of `size`, which keeps the numbers in files short.
double tidy(double number, double size) {
    const double scale = std::pow(10.0, 3 - std::floor(std::log10(size)));
    return std::round(number * scale) / scale;
}

bool isHandled(int key) {
    return key == Qt::Key_Delete || key == Qt::Key_Backspace || key == Qt::Key_Left || key == Qt::Key_Right ||
           key == Qt::Key_Insert || key == Qt::Key_Escape;
}

} // namespace

RampView::RampView(const Parameter& parameter)
    : m_range(parameter.range.value_or(Parameter::Range())),
      m_span(m_range), m_ramp{parameter.meaning == Parameter::Meaning::Gradient} {
    setAccessibleName(parameter.label);
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight((m_ramp.isGradient ? 2 : 5) * fontMetrics().height() + 2);
}

void RampView::setRamp(const Ramp& ramp) {
    m_ramp = ramp;
    m_current = std::min(m_current, int(ramp.stops.size()) - 1);
    if (!m_drag) {
        m_span = m_range;
        for (const Ramp::Stop& stop : ramp.stops)
            m_span = {std::min(m_span.low, stop.value.x), std::max(m_span.high, stop.value.x)};
    }
    update();
}

QRectF RampView::plot() const {
    constexpr double margin = handleRadius + 1;
    return QRectF(rect()).adjusted(margin, m_ramp.isGradient ? 1 : margin, -margin,
                                   m_ramp.isGradient ? -margin - 3 : -margin);
}

QPointF RampView::pointOf(double at, double number) const {
    const double fraction = std::clamp((number - m_span.low) / (m_span.high - m_span.low), -1.0, 2.0);
    return {plot().left() + std::clamp(at, 0.0, 1.0) * plot().width(),
            plot().bottom() - (m_ramp.isGradient ? -2 : fraction * plot().height())};
}

QPointF RampView::handleOf(const Ramp::Stop& stop) const {
    return pointOf(stop.at, stop.value.x);
}

int RampView::stopAt(const QPointF& point) const {
    int found = -1;
    double nearest = handleRadius + 3;
    for (int index = 0; index < int(m_ramp.stops.size()); ++index) {
        const QPointF way = handleOf(m_ramp.stops[index]) - point;
        const double distance = std::hypot(way.x(), m_ramp.isGradient ? 0 : way.y());
        if (distance < nearest || (distance == nearest && index == m_current)) {
            nearest = distance;
            found = index;
        }
    }
    return found;
}

void RampView::place(Ramp::Stop& stop, const QPointF& point) const {
    stop.at = tidy(std::clamp((point.x() - plot().left()) / plot().width(), 0.0, 1.0), 1);
    const double fraction = std::clamp((plot().bottom() - point.y()) / plot().height(), 0.0, 1.0);
    if (!m_ramp.isGradient)
        stop.value.x = tidy(glm::mix(m_span.low, m_span.high, fraction), m_span.high - m_span.low);
}

void RampView::choose(int index) {
    m_current = index;
    update();
    emit currentChanged();
}

void RampView::changeCurrent(const std::function<void(Ramp::Stop&)>& change, Gesture gesture) {
    if (m_current < 0)
        return;
    std::vector<Ramp::Stop>& stops = m_ramp.stops;
    change(stops[m_current]);
    for (; m_current > 0 && stops[m_current - 1].at > stops[m_current].at; --m_current)
        std::swap(stops[m_current - 1], stops[m_current]);
    for (; m_current + 1 < int(stops.size()) && stops[m_current + 1].at < stops[m_current].at; ++m_current)
        std::swap(stops[m_current + 1], stops[m_current]);
    emit edited(Ramp(m_ramp), gesture);
    choose(m_current);
}

void RampView::removeCurrent() {
    if (m_current < 0)
        return;
    m_drag.reset();
    m_ramp.stops.erase(m_ramp.stops.begin() + m_current);
    m_current = std::min(m_current, int(m_ramp.stops.size()) - 1);
    emit edited(Ramp(m_ramp), 0);
    choose(m_current);
}

void RampView::add(const QPointF& point, Gesture gesture) {
    std::vector<Ramp::Stop>& stops = m_ramp.stops;
    if (stops.empty()) {
        stops = {{0, {glm::dvec3(m_ramp.isGradient ? 0 : m_range.low), 1}},
                 {1, {glm::dvec3(m_ramp.isGradient ? 1 : m_range.high), 1}}};
    } else if (stops.size() < limits::stops) {
        Ramp::Stop stop;
        place(stop, point);
        if (m_ramp.isGradient)
            stop.value = glm::round(Color::fromLinear(m_ramp.at(stop.at)).srgb * 255.0) / 255.0;
        const auto next = std::ranges::upper_bound(stops, stop.at, {}, &Ramp::Stop::at);
        stop.ease = next == stops.begin() ? Easing() : std::prev(next)->ease;
        m_current = int(next - stops.begin());
        stops.insert(next, stop);
    }
    emit edited(Ramp(m_ramp), gesture);
    choose(m_current);
}

void RampView::mousePressEvent(QMouseEvent* event) {
    const int index = stopAt(event->position());
    if (event->button() == Qt::RightButton && index >= 0) {
        m_current = index;
        removeCurrent();
    } else if (event->button() == Qt::LeftButton) {
        const Gesture gesture = newGesture();
        index < 0 ? add(event->position(), gesture) : choose(index);
        if (const Ramp::Stop* stop = current())
            m_drag = Drag{gesture, event->position(), handleOf(*stop) - event->position()};
    }
}

void RampView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton)
        m_drag.reset();
    if (!m_drag || (!m_drag->moved && (event->position() - m_drag->start).manhattanLength() < 3))
        return;
    m_drag->moved = true;
    const QPointF point = event->position() + m_drag->toHandle;
    changeCurrent([&](Ramp::Stop& stop) { place(stop, point); }, m_drag->gesture);
}

void RampView::mouseReleaseEvent(QMouseEvent*) {
    m_drag.reset();
    emit dragEnded();
}

bool RampView::event(QEvent* event) {
    // Delete would otherwise take the selected object.
    if (event->type() != QEvent::ShortcutOverride || !isHandled(static_cast<QKeyEvent*>(event)->key()))
        return QWidget::event(event);
    event->accept();
    return true;
}

void RampView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const int count = int(m_ramp.stops.size());
    if (!isHandled(key)) {
        event->ignore();
    } else if (key == Qt::Key_Escape) {
        choose(-1);
    } else if (key == Qt::Key_Insert) {
        const int from = std::clamp(m_current, 0, std::max(count - 2, 0));
        add(count < 2 ? plot().center() : (handleOf(m_ramp.stops[from]) + handleOf(m_ramp.stops[from + 1])) / 2, 0);
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        choose(std::min(std::max(m_current + (key == Qt::Key_Left ? -1 : 1), 0), count - 1));
    } else {
        removeCurrent();
    }
}

void RampView::paintGradient(QPainter& painter) const {
    const QRect bar = plot().toRect();
    paintCheckerboard(painter, bar);
    for (int x = 0; x < bar.width(); ++x)
        painter.fillRect(bar.x() + x, bar.y(), 1, bar.height(),
                         shown(Color::fromLinear(m_ramp.at((x + 0.5) / bar.width())).srgb));
}

void RampView::paintCurve(QPainter& painter) const {
    painter.setPen(theme::control);
    for (const double fraction : {0.25, 0.5, 0.75}) {
        const QPointF cross = pointOf(fraction, glm::mix(m_span.low, m_span.high, fraction));
        painter.drawLine(QLineF(cross.x(), plot().top(), cross.x(), plot().bottom()));
        painter.drawLine(QLineF(plot().left(), cross.y(), plot().right(), cross.y()));
    }
    QPolygonF line;
    const int steps = std::max(int(plot().width()), 1);
    for (int step = 0; step <= steps; ++step)
        line << pointOf(double(step) / steps, m_ramp.at(double(step) / steps).x);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::text, 1.5));
    painter.drawPolyline(line);
}

void RampView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(plot(), theme::base);
    painter.setPen(theme::faintText);
    if (m_ramp.stops.empty())
        painter.drawText(plot(), Qt::AlignCenter, tr("None. Click to start."));
    else
        m_ramp.isGradient ? paintGradient(painter) : paintCurve(painter);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(hasFocus() ? theme::dimText : theme::control);
    painter.drawRect(plot());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Ramp::Stop& stop : m_ramp.stops) {
        painter.setPen(&stop == current() ? QPen(theme::accent, 2) : QPen(theme::text, 1));
        painter.setBrush(m_ramp.isGradient ? shown({glm::dvec3(stop.value), 1}) : theme::window);
        painter.drawEllipse(handleOf(stop), handleRadius, handleRadius);
    }
}

} // namespace limn
