#include "ui/nodes/NodePainter.h"

#include "core/base/Color.h"
#include "core/nodes/Preview.h"
#include "ui/common/Theme.h"

#include <QPainter>

namespace limn {
namespace {

using Kind = nodes::GraphNode::Kind;

const QColor bodyColor(0x2c, 0x30, 0x39);
const QColor fieldColor(0x1c, 0x1f, 0x25);
constexpr double padding = 9;

QColor headerColor(const nodes::GraphNode& node, const NodeShape& shape) {
    if (node.kind == Kind::Output)
        return {0x7a, 0x4a, 0x22};
    if (node.kind == Kind::Parameter)
        return {0x3c, 0x46, 0x58};
    if (node.kind == Kind::Input)
        return {0x5c, 0x38, 0x44};
    if (shape.group.isEmpty())
        return {0x44, 0x4a, 0x57};
    int sum = 0; // so that each group of functions, a user's too, has a hue of its own
    for (const QChar letter : shape.group)
        sum = sum * 31 % 360 + letter.unicode();
    return QColor::fromHsv((sum + 105) % 360, 105, 108);
}

QColor shown(const glm::dvec4& srgb) {
    const glm::dvec4 within = glm::clamp(srgb / std::max({srgb.x, srgb.y, srgb.z, 1.0}), 0.0, 1.0);
    return QColor::fromRgbF(float(within.x), float(within.y), float(within.z));
}

class NodePainter {
public:
    NodePainter(QPainter& painter, const NodeShapes& shapes, const NodeSession& session, const NodeMarks& marks)
        : m_painter(painter), m_shapes(shapes), m_session(session), m_marks(marks), m_look(session.subject().look()),
          m_zoom(painter.worldTransform().m11()), m_showsText(m_zoom > 0.38),
          m_onBall(nodes::showsOnBall(session.graph())) {}

    void run(const QRectF& seen) {
        for (const auto& [title, box] : m_shapes.frames())
            frame(title, box);
        for (const Wire& each : m_shapes.wires)
            if (&each != m_marks.liftedWire)
                wire(each, seen);
        m_painter.setRenderHint(QPainter::Antialiasing, m_showsText);
        for (const bool selected : {false, true}) {
            for (int index = 0; index < int(m_shapes.nodes.size()); ++index) {
                const NodeShape& shape = m_shapes.nodes[index];
                if (!shape.isShown || m_session.states()[index].isSelected != selected ||
                    !seen.intersects(shape.box().adjusted(-8, -24, 160, 24)))
                    continue;
                m_painter.translate(shape.corner);
                m_showsText ? node(index, shape) : sketch(index, shape);
                m_painter.translate(-shape.corner);
            }
        }
    }

private:
    void text(const QRectF& box, const QString& words, const QColor& color, Qt::Alignment alignment = Qt::AlignLeft) {
        m_painter.setPen(color);
        m_painter.drawText(box, int(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                           m_painter.fontMetrics().elidedText(words, Qt::ElideRight, qCeil(box.width())));
    }

    void fill(const QRectF& box, const QBrush& brush, double radius) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(brush);
        m_painter.drawRoundedRect(box, radius, radius);
    }

    void frame(const QString& title, const QRectF& box) {
        fill(box, QColor(255, 255, 255, 14), 8);
        text({box.left() + 12, box.top() + 3, box.width() - 24, NodeShapes::headerHeight}, title, theme::text);
    }

    void wire(const Wire& wire, const QRectF& seen) {
        const QPainterPath path = m_shapes.pathOf(wire);
        if (!seen.intersects(path.controlPointRect().adjusted(-2, -2, 2, 2)))
            return;
        const bool isLit = &wire == m_marks.litWire;
        const bool isNear = m_session.states()[wire.from].isSelected || m_session.states()[wire.to].isSelected;
        const QColor color = colorOfType(m_shapes.nodes[wire.from].outlets[wire.outlet].type);
        // A hairline is many times as quick to draw, which counts where hundreds show.
        m_painter.strokePath(path, QPen(isLit    ? theme::accent
                                        : isNear ? color.lighter(115)
                                                 : color.darker(130),
                                        isLit          ? 4
                                        : m_zoom < 0.6 ? 0
                                                       : 2));
    }

    void sketch(int index, const NodeShape& shape) {
        const NodeSession::State& state = m_session.states()[index];
        const QRectF box({}, shape.size);
        if (state.isSelected || !state.error.isEmpty())
            m_painter.fillRect(box.adjusted(-5, -5, 5, 5), state.error.isEmpty() ? theme::accent : theme::error);
        m_painter.fillRect(box, bodyColor.lighter(115));
        m_painter.fillRect(QRectF(0, 0, box.width(), std::min(NodeShapes::headerHeight, box.height())),
                           headerColor(m_session.graph().nodes[index], shape));
        if (!shape.preview.isEmpty())
            m_painter.drawImage(shape.preview, state.preview);
    }

    void socket(const QPointF& middle, const shader::Type& type, bool isFilled) {
        m_painter.setPen(QPen(isFilled ? theme::base : colorOfType(type), isFilled ? 1 : 1.5));
        m_painter.setBrush(isFilled ? colorOfType(type) : theme::base);
        m_painter.drawEllipse(middle, isFilled ? 4.5 : 3.5, isFilled ? 4.5 : 3.5);
    }

    void number(const QRectF& box, const Parameter& parameter, double value) {
        fill(box, fieldColor, 3);
        if (parameter.type == Parameter::Type::Bool)
            return value != 0 ? fill(box.adjusted(4, 4, -4, -4), theme::accent, 2) : void();
        if (const auto& range = parameter.range)
            fill({box.topLeft(),
                  QSizeF(box.width() * std::clamp((value - range->low) / (range->high - range->low), 0.0, 1.0),
                         box.height())},
                 theme::selection, 3);
        text(box.adjusted(1, 0, -1, 0), QString::number(value, 'g', box.width() < 44 ? 3 : 4), theme::text,
             Qt::AlignHCenter);
    }

    void parameterValue(const ValueBox& value, const Parameter& parameter, const Value& given) {
        if (value.component >= 0)
            return number(value.box, parameter, given.numbers[value.component]);
        fill(value.box, parameter.meaning == Parameter::Meaning::Color ? shown(given.numbers) : fieldColor, 3);
        if (const auto& image = given.texture.image) {
            const int steps = int(value.box.width());
            for (int step = 0; step < steps; step += 2) { // a strip through its middle
                const QColor texel =
                    image->pixels.pixelColor(step * image->pixels.width() / steps, image->pixels.height() / 2);
                const glm::dvec4 numbers(texel.redF(), texel.greenF(), texel.blueF(), 1);
                m_painter.fillRect(QRectF(value.box.left() + step, value.box.top(),
                                          std::min(2.5, value.box.width() - step), value.box.height()),
                                   shown(image->isHdr() ? Color::fromLinear(numbers).srgb : numbers));
            }
        } else if (parameter.meaning != Parameter::Meaning::Color) {
            text(value.box, parameter.choices.value(int(given.numbers.x), "..."), theme::dimText, Qt::AlignHCenter);
        }
    }

    void row(int index, const NodeShape& shape, const NodeShape::Row& row) {
        const nodes::Port& port = m_session.graph().nodes[index].inputs[row.port];
        const QRectF line(0, row.y - NodeShapes::rowHeight / 2, shape.size.width(), NodeShapes::rowHeight);
        if (m_marks.litPort == std::pair(index, row.port))
            m_painter.fillRect(line.adjusted(1, 0, -1, 0), theme::selection);
        double right = line.right() - padding;
        const std::vector<double>& numbers = m_session.valueOf(index, row.port);
        const Parameter like = row.values.empty() ? Parameter() : parameterLike(port);
        for (const ValueBox& value : row.values) {
            right = line.contains(value.box.center()) ? std::min(right, value.box.left() - 2) : right;
            if (value.component >= 0)
                number(value.box, like, numbers[value.component]);
            else
                fill(value.box, shown(Color::fromLinear({numbers[0], numbers[1], numbers[2], 1}).srgb), 3);
        }
        const bool isUnused = !port.source.isSet() && port.span.empty() && port.step < 0;
        text(QRectF(QPointF(padding + 1, line.top()), QPointF(right, line.bottom())), row.label,
             isUnused ? theme::dimText : theme::text);
        socket({0, row.y}, port.type, port.source.isSet());
    }

    void header(const nodes::GraphNode& node, const NodeShape& shape) {
        const QRectF box(0, 0, shape.size.width(), NodeShapes::headerHeight);
        fill(box, headerColor(node, shape), 6);
        m_painter.fillRect(box.adjusted(0, 8, 0, 0), headerColor(node, shape));
        text(box.adjusted(padding, 0, -padding, 0), shape.title, Qt::white);
    }

    void preview(const NodeShape& shape, const NodeSession::State& state, bool onBall) {
        QBrush brush(fieldColor);
        if (!state.preview.isNull()) {
            brush = QBrush(state.preview);
            brush.setTransform(QTransform::fromTranslate(shape.preview.x(), shape.preview.y())
                                   .scale(shape.preview.width() / state.preview.width(),
                                          shape.preview.height() / state.preview.height()));
        }
        fill(shape.preview, brush, onBall ? shape.preview.width() / 2 : 3);
    }

    /// Above the node: its error, or what the probe found, or the name of its value.
    void caption(int index, const NodeShape& shape) {
        const QString& error = m_session.states()[index].error;
        const QRectF above(2, -18, shape.size.width() - 4, 16);
        if (!error.isEmpty())
            text(above.adjusted(0, 0, 160, 0), error, theme::error);
        else if (index == m_marks.onModel)
            text(above, tr("Shown on the model"), theme::accent);
        else if (!shape.wireName.isEmpty())
            text(above, shape.wireName, theme::faintText, Qt::AlignRight);
        if (const QString value = m_marks.probed.value(index); !value.isEmpty() && !shape.chipOf) {
            const QRectF tag(shape.size.width() + 7, shape.outlets[0].y - 20,
                             m_painter.fontMetrics().horizontalAdvance(value) + 10, 16);
            fill(tag, QColor(0, 0, 0, 200), 4);
            text(tag, value, theme::accent, Qt::AlignHCenter);
        }
    }

    void node(int index, const NodeShape& shape) {
        const nodes::GraphNode& node = m_session.graph().nodes[index];
        const NodeSession::State& state = m_session.states()[index];
        const QRectF box({}, shape.size);
        const double radius = node.isLeaf() ? 9 : 6;
        const double rim = state.isSelected || !state.error.isEmpty() ? 1.5 : 1;
        fill(box.adjusted(-rim, -rim, rim, rim),
             !state.error.isEmpty() ? theme::error
             : state.isSelected     ? theme::accent
                                    : QColor(0x12, 0x13, 0x17),
             radius + rim);
        fill(box, node.isLeaf() ? headerColor(node, shape) : bodyColor, radius);
        if (node.isLeaf())
            text({padding, 0, box.width(), 2 * shape.outlets[0].y}, shape.title, theme::text);
        else
            header(node, shape);
        for (const ValueBox& value :
             m_look.effect&& shape.parameter < int(m_look.values.size()) ? shape.values : std::vector<ValueBox>())
            parameterValue(value, m_look.effect->parameters[shape.parameter], m_look.values[shape.parameter]);
        for (const NodeShape::Row& each : shape.rows)
            row(index, shape, each);
        for (const NodeShape::Outlet& outlet : shape.outlets) {
            text({padding, outlet.y - 8, box.width() - 2 * padding - 1, 16}, outlet.label, theme::text, Qt::AlignRight);
            socket({box.width(), outlet.y}, outlet.type, true);
        }
        if (!shape.more.isEmpty())
            text(shape.more, shape.rows.size() + 1 < node.inputs.size() ? tr("More") : tr("Fewer"), theme::faintText,
                 Qt::AlignHCenter);
        for (qsizetype line = 0; line < shape.lines.size(); ++line)
            text({shape.text.left(), shape.text.top() + 15.0 * double(line), shape.text.width(), 15}, shape.lines[line],
                 theme::dimText);
        if (!shape.preview.isEmpty())
            preview(shape, state, state.onBall.value_or(m_onBall[index]));
        caption(index, shape);
    }

    QPainter& m_painter;
    const NodeShapes& m_shapes;
    const NodeSession& m_session;
    const NodeMarks& m_marks;
    Look m_look;
    double m_zoom;
    bool m_showsText;
    std::vector<bool> m_onBall;
};

} // namespace

QColor colorOfType(const shader::Type& type) {
    static const QColor ofFloats[] = {{0x9f, 0xb4, 0xc7}, {0x7f, 0xd6, 0x8a}, {0xf0, 0xd4, 0x5c}, {0xee, 0x92, 0xd2}};
    if (type.kind == shader::Type::Kind::Opaque)
        return {0xf2, 0x86, 0x62};
    if (!type.isScalar() && !type.isVector())
        return {0x6f, 0xa8, 0xff};
    return type.kind == shader::Type::Kind::Bool ? QColor(0xb0, 0x90, 0xf0)
           : type.isInteger()                    ? QColor(0x5c, 0xc9, 0xc0)
                                                 : ofFloats[type.rows - 1];
}

void paintNodes(QPainter& painter, const QRectF& seen, const NodeShapes& shapes, const NodeSession& session,
                const NodeMarks& marks) {
    NodePainter(painter, shapes, session, marks).run(seen);
}

} // namespace limn
