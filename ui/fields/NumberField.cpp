#include "ui/fields/NumberField.h"

#include "ui/common/Theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

namespace limn {
namespace {

/// Also drops the binary noise that would reach a file as 0.30000000000000004.
double roundedTo(double value, double step) {
    return QString::number(std::round(value / step) * step + 0.0, 'g', 12).toDouble();
}

double signedPower(double value, double power) {
    return std::copysign(std::pow(std::abs(value), power), value);
}

} // namespace

NumberField::NumberField(std::optional<Parameter::Range> range, double step)
    : m_declaredRange(range), m_range(range), m_step(step) {
    setProperty("role", "number");
    setAlignment(Qt::AlignCenter);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::SizeHorCursor);
    setValue(0);
}

void NumberField::setValue(double value) {
    m_value = value;
    if (!isModified()) {
        setText(valueText());
        if (!hasFocus())
            setCursorPosition(0);
    }
    update();
}

void NumberField::setValueAndFitRange(double value) {
    // A value that was dragged or typed here leaves the range alone, and so does one of a fraction.
    if (m_declaredRange && value != m_value && !m_drag && (m_declaredRange->low != 0 || m_declaredRange->high != 1)) {
        const auto [low, high, power] = *m_declaredRange;
        double scale = 1;
        if (high > 0 && value > high)
            scale = std::exp2(std::floor(std::log2(value / high)) + 1);
        else if (low != 0 && value < low && value / low > 0)
            scale = std::exp2(std::floor(std::log2(value / low)) + double(low < 0));
        m_range = {low * scale, high * scale, power};
    }
    setValue(value);
}

QString NumberField::valueText() const {
    constexpr int mostDigits = 6;
    constexpr int fewestDigits = 2;
    constexpr int margins = 8;
    QString text = QString::number(m_value, 'g', mostDigits);
    for (int digits = mostDigits - 1; digits >= fewestDigits && text.contains('.') && !hasFocus(); --digits)
        if (fontMetrics().horizontalAdvance(text) > width() - margins)
            text = QString::number(m_value, 'g', digits);
    return text;
}

void NumberField::resizeEvent(QResizeEvent* event) {
    ValueEdit::resizeEvent(event);
    if (!hasFocus())
        setValue(m_value);
}

void NumberField::focusInEvent(QFocusEvent* event) {
    if (text() != valueText())
        setValue(m_value);
    ValueEdit::focusInEvent(event);
}

QSize NumberField::sizeHint() const {
    return {fontMetrics().horizontalAdvance("-000.00"), QLineEdit::sizeHint().height()};
}

QSize NumberField::minimumSizeHint() const {
    return {fontMetrics().horizontalAdvance("-0.00"), sizeHint().height()};
}

double NumberField::toSlider(double value) const {
    return m_range ? signedPower(value, 1 / m_range->power) : value;
}

double NumberField::fromSlider(double position) const {
    return m_range ? signedPower(position, m_range->power) : position;
}

double NumberField::perPixel() const {
    constexpr double pixelsPerStep = 8;
    return m_range      ? (toSlider(m_range->high) - toSlider(m_range->low)) / width()
           : m_step > 0 ? m_step / pixelsPerStep
                        : 0.01;
}

bool NumberField::change(double value, Gesture gesture) {
    setModified(false);
    const bool differs = value != m_value;
    setValue(value);
    if (differs)
        emit edited(value, gesture);
    return differs;
}

bool NumberField::commitText() {
    bool isNumber = false;
    const double typed = text().trimmed().replace(',', '.').toDouble(&isNumber);
    const bool counts = isModified() && isNumber && std::abs(typed) <= 1e15;
    return change(!counts ? m_value : m_step == 1 ? std::round(typed) : typed, 0);
}

void NumberField::paintEvent(QPaintEvent* event) {
    if (!hasFocus()) {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QPainterPath shape;
        shape.addRoundedRect(rect(), 4, 4);
        const auto fill = [&](double width, const QColor& color) {
            QPainterPath part;
            part.addRect(0, 0, width, height());
            painter.fillPath(shape.intersected(part), color);
        };
        painter.fillPath(shape, theme::control);
        if (m_range)
            fill(width() * std::clamp((toSlider(m_value) - toSlider(m_range->low)) / (perPixel() * width()), 0.0, 1.0),
                 theme::selection.lighter(115));
        if (m_mark.isValid())
            fill(3, m_mark);
    }
    QLineEdit::paintEvent(event);
}

void NumberField::mousePressEvent(QMouseEvent* event) {
    if (hasFocus() || event->button() != Qt::LeftButton)
        return QLineEdit::mousePressEvent(event);
    m_drag = Drag{event->position().x(), toSlider(m_value)};
}

void NumberField::mouseDoubleClickEvent(QMouseEvent* event) {
    hasFocus() ? selectAll() : mousePressEvent(event);
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
    constexpr double slack = 3;
    if (event->buttons() == Qt::NoButton) // a dialog may have taken the release
        m_drag.reset();
    if (!m_drag)
        return hasFocus() ? QLineEdit::mouseMoveEvent(event) : void();
    const double pixels = event->position().x() - m_drag->lastX;
    if (m_drag->gesture == 0 && std::abs(pixels) < slack)
        return;
    if (m_drag->gesture == 0)
        m_drag->gesture = newGesture();
    const double rate = perPixel() * (event->modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 1);
    double& position = m_drag->position;
    const double before = position;
    m_drag->lastX += pixels;
    position += pixels * rate;
    if (m_range) // a value typed beyond the range can be dragged back without a jump
        position =
            std::clamp(position, std::min(toSlider(m_range->low), before), std::max(toSlider(m_range->high), before));
    const double valuePerPixel =
        m_range && m_range->power != 1 ? fromSlider(position + rate) - fromSlider(position) : rate;
    change(roundedTo(fromSlider(position),
                     m_step > 0 ? m_step : std::pow(10, std::floor(std::log10(std::max(valuePerPixel, 1e-12))))),
           m_drag->gesture);
}

void NumberField::mouseReleaseEvent(QMouseEvent* event) {
    if (!m_drag)
        return QLineEdit::mouseReleaseEvent(event);
    const bool wasClick = m_drag->gesture == 0;
    m_drag.reset();
    if (wasClick) {
        setFocus(Qt::MouseFocusReason);
        selectAll();
    }
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        commitText();
        const double step = m_step > 0 ? m_step
                            : m_range  ? std::pow(10, std::floor(std::log10((m_range->high - m_range->low) / 30)))
                                       : 0.1;
        change(roundedTo(m_value + (key == Qt::Key_Up ? step : -step), step / 1000), 0);
    } else {
        ValueEdit::keyPressEvent(event);
    }
}

NumberField* smallNumberField(const QString& name, double step) {
    auto* field = new NumberField(std::nullopt, step);
    field->setAccessibleName(name);
    field->setToolTip(name);
    field->setFixedWidth(field->sizeHint().width() + 8);
    return field;
}

} // namespace limn
