#include "ui/fields/ColorPicker.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/ColorPad.h"
#include "ui/fields/Eyedropper.h"
#include "ui/fields/NumberField.h"

namespace limn {
namespace {

glm::ivec4 bytesOf(const QColor& color) {
    return {color.red(), color.green(), color.blue(), color.alpha()};
}

QColor fromBytes(const glm::dvec4& bytes) {
    const glm::ivec4 whole = glm::round(glm::clamp(bytes, 0.0, 255.0));
    return {whole.r, whole.g, whole.b, whole.a};
}

} // namespace

ColorPicker::ColorPicker(bool hasAlpha)
    : m_square(
          new ColorPad(tr("Saturation and value"), false,
                       [this](const QPointF& at) { return QColor::fromHsvF(m_hsva.x, float(at.x()), float(at.y())); })),
      m_hue(new ColorPad(tr("Hue"), true, [](const QPointF& at) { return QColor::fromHsvF(float(at.y()), 1, 1); })),
      m_alpha(new ColorPad(tr("Alpha"), true, [this](const QPointF& at) {
          return QColor::fromHsvF(m_hsva.x, m_hsva.y, m_hsva.z, float(at.y()));
      })) {
    auto* eyedropper = new Eyedropper;
    QHBoxLayout* numbers = row({eyedropper});
    const QStringList names{tr("Red"), tr("Green"), tr("Blue")};
    for (int channel = 0; channel < 3; ++channel) {
        NumberField* number = m_channels[channel] = new NumberField(Parameter::Range{0, 255}, 1);
        number->setAccessibleName(names[channel]);
        number->setMark(theme::axes[channel]);
        numbers->addWidget(number);
        connect(number, &NumberField::edited, this, [this, channel](double value, Gesture gesture) {
            glm::dvec4 bytes = bytesOf(color());
            bytes[channel] = value;
            take(fromBytes(bytes));
            announce(gesture);
        });
    }
    QVBoxLayout* lines = column(this);
    lines->setSpacing(3);
    lines->addLayout(row({m_square, m_hue, m_alpha}));
    lines->addLayout(numbers);
    m_alpha->setHidden(!hasAlpha);

    for (ColorPad* pad : {m_square, m_hue, m_alpha}) {
        connect(pad, &ColorPad::canceled, this, &ColorPicker::canceled);
        connect(pad, &ColorPad::moved, this, [this, pad](const QPointF& place, Gesture gesture) {
            if (pad == m_square)
                m_hsva.y = float(place.x());
            (pad == m_square ? m_hsva.z : pad == m_hue ? m_hsva.x : m_hsva.w) = float(place.y());
            announce(gesture);
        });
    }
    connect(eyedropper, &Eyedropper::picked, this, [this](QColor found) {
        found.setAlphaF(m_hsva.w);
        take(found);
        announce(0);
    });
    setFocusProxy(m_square);
}

void ColorPicker::setColor(const Color& color) {
    if (!m_square->isDragged() && !m_hue->isDragged() && !m_alpha->isDragged())
        take(fromBytes(color.srgb * 255.0));
    refresh();
}

void ColorPicker::take(const QColor& wanted) {
    if (bytesOf(wanted) != bytesOf(color()))
        m_hsva = {wanted.hsvHueF() < 0 ? m_hsva.x : wanted.hsvHueF(),
                  wanted.value() == 0 ? m_hsva.y : wanted.hsvSaturationF(), wanted.valueF(), wanted.alphaF()};
}

void ColorPicker::announce(Gesture gesture) {
    refresh();
    emit picked({glm::dvec4(bytesOf(color())) / 255.0}, gesture);
}

void ColorPicker::refresh() {
    m_square->setPlace({m_hsva.y, m_hsva.z});
    m_hue->setPlace({0, m_hsva.x});
    m_alpha->setPlace({0, m_hsva.w});
    for (int channel = 0; channel < 3; ++channel)
        m_channels[channel]->setValue(bytesOf(color())[channel]);
}

} // namespace limn
