#include "ui/timeline/SheetPainter.h"

#include "ui/common/Theme.h"
#include "ui/fields/KeyButton.h"

#include <QPainter>

namespace limn {
namespace {

const QColor gridLine(255, 255, 255, 16);
const QColor playhead(0x6f, 0xb3, 0xff);

/// Calls `mark` with each multiple of the step in the scale's range and a little beyond, and its pixel.
template <class Mark>
void forEachStep(const Scale& scale, double step, Mark mark) {
    constexpr int most = 500;
    const double first = std::floor(scale.low / step) - 1;
    for (int index = 0; index < most && (first + index - 1) * step <= scale.high; ++index)
        mark((first + index) * step + 0.0, std::floor(scale.toPixel((first + index) * step)) + 0.5);
}

QColor colorOf(const Curve& curve, int component) {
    return curve.components() > 1 && component < 3 ? theme::axes[component] : theme::dimText;
}

class SheetPainter {
public:
    SheetPainter(QPainter& painter, const Sheet& sheet, const KeySelection& selection)
        : m_painter(painter), m_sheet(sheet), m_selection(selection) {}

    void rows(const KeyedValue* current) {
        m_painter.setClipRect(m_sheet.names | m_sheet.body);
        for (size_t index = 0; index < m_sheet.rows.size(); ++index) {
            const SheetRow& row = m_sheet.rows[index];
            const KeyedValue& value = (*m_sheet.values)[row.first];
            const QRectF line(0, m_sheet.rowTop(index), (m_sheet.showsCurves ? m_sheet.names : m_sheet.body).right(),
                              m_sheet.rowHeight);
            if (!line.intersects(m_sheet.names))
                continue;
            if (row.isHeading || &value == current)
                m_painter.fillRect(line, row.isHeading ? theme::window.lighter(112) : theme::selection.darker(135));
            const bool isOpen = index + 1 < m_sheet.rows.size() && !m_sheet.rows[index + 1].isHeading;
            if (row.isHeading)
                icon(isOpen ? "down" : "right").paint(&m_painter, QRect(3, int(line.top()), 14, int(line.height())));
            name(row, value, line);
            if (!row.isHeading && !m_sheet.showsCurves)
                spans(value, line);
        }
    }

    void ruler(const Timeline& timeline) {
        const QRectF& ruler = m_sheet.ruler;
        const Scale& time = m_sheet.time;
        m_painter.setClipRect(ruler | m_sheet.body);
        m_painter.setPen(theme::control);
        if (const double frame = 1 / timeline.frameRate(); frame / time.perPixel() >= 4)
            forEachStep(time, frame, [&](double, double x) {
                m_painter.drawLine(QLineF(x, ruler.bottom() - 4, x, ruler.bottom()));
            });
        forEachStep(time, time.roundStep(55), [&](double seconds, double x) {
            m_painter.setPen(gridLine);
            m_painter.drawLine(QLineF(x, ruler.top() + loopStripHeight, x, m_sheet.body.bottom()));
            m_painter.setPen(theme::dimText);
            m_painter.drawText(QPointF(x + 4, ruler.bottom() - 6), QString::number(seconds, 'g', 8));
        });
        const auto [start, end] = timeline.playedRange();
        const double left = xOf(start);
        const double right = xOf(end);
        const QColor shade(0, 0, 0, 70);
        m_painter.fillRect(QRectF(QPointF(0, ruler.top()), QPointF(left, m_sheet.body.bottom())), shade);
        m_painter.fillRect(QRectF(QPointF(right, ruler.top()), m_sheet.body.bottomRight()), shade);
        const QColor color = timeline.loopStart || timeline.loopEnd ? theme::accent : theme::faintText;
        m_painter.fillRect(QRectF(left, ruler.top() + 3, right - left, 3), color.darker(140));
        for (const double x : {left, right})
            m_painter.fillRect(QRectF(x - 3, ruler.top(), 6, loopStripHeight), color);
    }

    void curves(const Curve& curve) {
        const QRectF& body = m_sheet.body;
        const Scale& height = m_sheet.height;
        m_painter.setClipRect(body);
        forEachStep(height, height.roundStep(26), [&](double number, double y) {
            m_painter.setPen(gridLine);
            m_painter.drawLine(QLineF(body.left(), y, body.right(), y));
            m_painter.setPen(theme::faintText);
            m_painter.drawText(QRectF(body.left(), y - 20, body.width() - 4, 20), Qt::AlignRight | Qt::AlignBottom,
                               QString::number(number, 'g', 6));
        });
        for (const int component : m_sheet.components()) {
            QPolygonF line;
            for (int x = int(body.left()); x <= int(body.right()); ++x)
                line << QPointF(x, height.toPixel(curve.numbersAt(m_sheet.time.fromPixel(x))[component]));
            m_painter.setPen(QPen(colorOf(curve, component), 1.5));
            m_painter.drawPolyline(line);
        }
        legend(curve);
        m_painter.setClipRect(body);
        m_painter.setPen(theme::text);
        m_painter.setBrush(theme::base);
        for (const EaseHandle& handle : m_sheet.handles(m_selection)) {
            m_painter.drawLine(handle.index == 0 ? handle.from : handle.to, handle.at);
            m_painter.drawEllipse(handle.at, 3.5, 3.5);
        }
    }

    void legend(const Curve& curve) {
        const std::vector<QRectF> buttons = m_sheet.legend();
        m_painter.setClipping(false);
        for (int component = 0; component < int(buttons.size()); ++component) {
            const bool isShown = m_sheet.alone < 0 || m_sheet.alone == component;
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(isShown ? colorOf(curve, component) : theme::control);
            m_painter.drawRoundedRect(buttons[component], 4, 4);
            m_painter.setPen(isShown ? theme::base : theme::dimText);
            m_painter.drawText(buttons[component], Qt::AlignCenter,
                               QString((curve.mixing() == Mixing::Color ? "RGBA" : "XYZW")[component]));
        }
    }

    void keys() {
        m_painter.setClipRect(m_sheet.body);
        m_painter.setPen(theme::base);
        const std::vector<KeyPoint> points = m_sheet.points();
        for (const bool selected : {false, true}) { // those on top
            for (const KeyPoint& point : points) {
                if (xOf(point.time) != point.at.x() ||
                    m_selection.contains({(*m_sheet.values)[point.value].id, point.time}) != selected)
                    continue;
                m_painter.setBrush(selected ? theme::accent : point.inHeading ? theme::dimText : theme::text);
                drawDiamond(m_painter, point.at, point.inHeading ? 5 : 6);
            }
        }
    }

    void playheadAt(double seconds) {
        const double x = std::floor(xOf(seconds)) + 0.5;
        const double top = m_sheet.ruler.bottom() - 7;
        m_painter.setClipRect(m_sheet.ruler | m_sheet.body);
        m_painter.setPen(playhead);
        m_painter.setBrush(playhead);
        m_painter.drawLine(QLineF(x, top, x, m_sheet.body.bottom()));
        m_painter.drawPolygon(QPolygonF({{x - 5, top}, {x + 5, top}, {x, top + 6}}));
    }

    void hint(const QString& text) {
        m_painter.setClipRect(m_sheet.body);
        m_painter.setPen(theme::dimText);
        m_painter.drawText(m_sheet.body.adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
    }

private:
    /// What lies far outside the view is drawn just outside it.
    double xOf(double seconds) const {
        return std::clamp(m_sheet.time.toPixel(seconds), m_sheet.body.left() - 10, m_sheet.body.right() + 10);
    }

    void name(const SheetRow& row, const KeyedValue& value, const QRectF& line) {
        const double indent = row.isHeading ? 20 : 30;
        const QRectF box(indent, line.top(), m_sheet.names.width() - indent - 4, line.height());
        m_painter.setPen(row.isHeading ? theme::text : value.curve ? theme::dimText : theme::error);
        const bool isPath = row.isHeading && row.label.contains('/'); // whose end names the part
        m_painter.drawText(
            box, Qt::AlignVCenter | Qt::TextSingleLine,
            m_painter.fontMetrics().elidedText(row.label, isPath ? Qt::ElideLeft : Qt::ElideMiddle, int(box.width())));
    }

    /// A line joins the keys between which the value changes. It is thicker where that is eased.
    void spans(const KeyedValue& value, const QRectF& line) {
        const QRectF area = line & m_sheet.body;
        if (!value.curve)
            return m_painter.drawText(area.adjusted(14, 0, 0, 0), Qt::AlignVCenter,
                                      tr("These keys are wrong; see Problems."));
        const Keys& keys = value.curve->keys();
        for (size_t index = 1; index < keys.size() && value.curve->mixing() != Mixing::Hold; ++index) {
            const Key& key = keys[index - 1];
            if (key.ease.kind == Easing::Kind::Step || key.value == keys[index].value)
                continue;
            const double thickness = key.ease.kind == Easing::Kind::Linear ? 1 : 4;
            const QRectF span(xOf(key.time), std::round(line.center().y() - thickness / 2),
                              xOf(keys[index].time) - xOf(key.time), thickness);
            m_painter.fillRect(span & area, theme::faintText);
        }
    }

    QPainter& m_painter;
    const Sheet& m_sheet;
    const KeySelection& m_selection;
};

} // namespace

void paintSheet(QPainter& painter, const Sheet& sheet, const Timeline& timeline, const KeySelection& selection,
                const KeyedValue* current) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(sheet.body, theme::base);
    SheetPainter parts(painter, sheet, selection);
    parts.rows(current);
    parts.ruler(timeline);
    if (sheet.values->empty())
        parts.hint(tr("Nothing is keyed. Click the diamond beside a value, or switch auto-key on and change one."));
    else if (sheet.plotted && sheet.plotted->curve)
        parts.curves(*sheet.plotted->curve);
    else if (sheet.showsCurves)
        parts.hint(tr("Click a value on the left to see its curve."));
    parts.playheadAt(timeline.time);
    parts.keys();
    painter.restore();
}

} // namespace limn
