#include "ui/fields/ColorField.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/Checkerboard.h"
#include "ui/fields/ColorPicker.h"
#include "ui/fields/NumberField.h"

#include <QKeyEvent>
#include <QPainterPath>

namespace limn {

/// Opaque on the left, and with its alpha over a checkerboard on the right.
class ColorField::Swatch : public QAbstractButton {
public:
    QColor color;

protected:
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QPainterPath shape;
        shape.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.setClipPath(shape);
        paintCheckerboard(painter, rect().adjusted(width() / 2, 0, 0, 0));
        painter.fillRect(rect(), color);
        painter.fillRect(0, 0, width() / 2, height(), QColor(color.rgb()));
        painter.setClipping(false);
        painter.strokePath(shape, QPen(hasFocus() ? theme::text : theme::control));
    }
};

class ColorField::HexEdit : public ValueEdit {
public:
    explicit HexEdit(ColorField& field) : m_field(field) {}

private:
    bool commitText() override { return m_field.commitText(); }

    ColorField& m_field;
};

ColorField::ColorField(const Parameter& parameter) : Field(parameter), m_swatch(new Swatch), m_hex(new HexEdit(*this)) {
    m_swatch->setAccessibleName(parameter.label);
    m_swatch->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_swatch->setMinimumWidth(28);
    m_hex->setAccessibleName(tr("%1 as hex").arg(parameter.label));
    m_hex->setFixedWidth(fontMetrics().horizontalAdvance("#00000000") + 18);
    QVBoxLayout* lines = column(this);
    lines->addLayout(row({m_swatch, m_hex}));
    lines->setSpacing(3);
    showIntensity(parameter.exceedsWhite);
    connect(m_swatch, &QAbstractButton::clicked, this, [this] { setPicking(!m_picker); });
}

void ColorField::showIntensity(bool shown) {
    if (shown && !m_intensity) {
        m_intensity = new NumberField(Parameter::Range{1, 32, 3}, 0);
        m_intensity->setAccessibleName(tr("%1 intensity").arg(m_parameter.label));
        auto* line = new QWidget;
        line->setLayout(row({plainLabel(tr("Intensity")), m_intensity}));
        layout()->addWidget(line);
        connect(m_intensity, &NumberField::edited, this,
                [this](double value, Gesture gesture) { change(base(), value > 0 ? value : 1, gesture); });
    }
    if (m_intensity) {
        m_intensity->parentWidget()->setVisible(shown);
        m_intensity->setValue(intensity());
    }
}

void ColorField::showAlphaOnly(bool shown) {
    if (shown && !m_opacity) {
        m_opacity = new NumberField(Parameter::Range{0, 1}, 0);
        m_opacity->setAccessibleName(tr("%1 opacity").arg(m_parameter.label));
        auto* line = new QWidget;
        line->setLayout(row({plainLabel(tr("Opacity")), m_opacity}));
        layout()->addWidget(line);
        connect(m_opacity, &NumberField::edited, this, [this](double value, Gesture gesture) {
            change(Color{{glm::dvec3(base().srgb), std::clamp(value, 0.0, 1.0)}}, intensity(), gesture);
        });
    }
    if (!m_opacity)
        return;
    m_opacity->parentWidget()->setVisible(shown);
    m_opacity->setValue(std::round(m_value.value.numbers.a * 100) / 100);
    m_swatch->setHidden(shown);
    m_hex->setHidden(shown);
    if (shown && m_picker)
        setPicking(false);
}

double ColorField::intensity() const {
    const glm::vec4 linear = Color{m_value.value.numbers}.linear();
    return m_lastGiven.first == m_value.value.numbers ? m_lastGiven.second
                                                      : std::max({linear.r, linear.g, linear.b, 1.0F});
}

Color ColorField::base() const {
    const Color whole{m_value.value.numbers};
    return intensity() == 1 ? whole
                            : Color::fromLinear(glm::dvec4(whole.linear()) / glm::dvec4(glm::dvec3(intensity()), 1));
}

void ColorField::change(const Color& base, double intensity, Gesture gesture) {
    constexpr double precision = 1e7; // the intensity reads back as it was typed
    const Color whole = Color::fromLinear(glm::dvec4(base.linear()) * glm::dvec4(glm::dvec3(intensity), 1));
    const QJsonValue value =
        intensity == 1 ? base.toHex() : encodeValue(m_parameter, glm::round(whole.srgb * precision) / precision);
    decodeValue(m_parameter, value, m_lastGiven.first);
    m_lastGiven.second = std::max(intensity, 1.0);
    if (gesture != m_beforeDrag.first)
        m_beforeDrag = {gesture, m_value.written};
    emit edited(value, gesture);
}

QColor ColorField::color() const {
    const glm::vec4 srgb = glm::clamp(base().srgb, 0.0, 1.0);
    return QColor::fromRgbF(srgb.r, srgb.g, srgb.b, hasAlpha() ? srgb.a : 1);
}

void ColorField::refresh() {
    m_swatch->color = color();
    m_swatch->update();
    if (!m_hex->isModified())
        m_hex->setText(Color{{glm::dvec3(base().srgb), color().alphaF()}}.toHex());
    if (m_picker)
        m_picker->setColor(base());
    // A row that hid itself at 1 would end its own drag.
    const bool isInUse = m_intensity && m_intensity->underMouse();
    showIntensity(m_parameter.exceedsWhite || intensity() > 1 || isInUse || (m_picker && !m_parameter.plain));
    showAlphaOnly(m_value.isAlphaOnly);
}

bool ColorField::commitText() {
    const auto typed = m_hex->isModified() ? Color::fromHex('#' + m_hex->text().trimmed().remove('#')) : std::nullopt;
    m_hex->setModified(false);
    refresh();
    const bool differs = typed && typed->toHex() != m_hex->text();
    if (differs)
        change(*typed, intensity(), 0);
    return differs;
}

void ColorField::setPicking(bool on) {
    if (m_picker) {
        if (m_picker->isAncestorOf(window()->focusWidget()))
            m_swatch->setFocus();
        m_picker->hide();
        std::exchange(m_picker, nullptr)->deleteLater();
    }
    if (on) {
        for (ColorField* other : window()->findChildren<ColorField*>())
            if (other->m_picker)
                other->setPicking(false);
        m_picker = new ColorPicker(hasAlpha());
        static_cast<QBoxLayout*>(layout())->insertWidget(1, m_picker);
        m_picker->show();
        m_picker->setFocus();
        connect(m_picker, &ColorPicker::picked, this,
                [this](const Color& picked, Gesture gesture) { change(picked, intensity(), gesture); });
        connect(m_picker, &ColorPicker::canceled, this,
                [this](Gesture gesture) { emit edited(m_beforeDrag.second, gesture); });
        scrollIntoView();
    }
    refresh();
}

void ColorField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_picker)
        setPicking(false);
    else
        Field::keyPressEvent(event);
}

} // namespace limn
