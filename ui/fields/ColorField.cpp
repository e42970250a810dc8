#include "ui/fields/ColorField.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/NumberField.h"

#include <QColorDialog>
#include <QPainter>
#include <QPainterPath>
#include <QScreen>

namespace limn {

/// Opaque on the left, and with its alpha over a chequer on the right.
class ColorField::Swatch : public QAbstractButton {
public:
    QColor color;

protected:
    void paintEvent(QPaintEvent*) override {
        constexpr int square = 6;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QPainterPath shape;
        shape.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.setClipPath(shape);
        for (int y = 0; y < height(); y += square)
            for (int x = width() / 2; x < width(); x += square)
                painter.fillRect(x, y, square, square,
                                 (x + y - width() / 2) / square % 2 == 0 ? theme::faintText : theme::control);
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
    if (parameter.exceedsWhite) {
        m_intensity = new NumberField(Parameter::Range{1, 32, 3}, 0);
        m_intensity->setAccessibleName(tr("%1 intensity").arg(parameter.label));
        lines->setSpacing(3);
        lines->addLayout(row({plainLabel(tr("Intensity")), m_intensity}));
        connect(m_intensity, &NumberField::edited, this,
                [this](double value, Gesture gesture) { change(base(), std::max(value, 0.0), gesture); });
    }
    connect(m_swatch, &QAbstractButton::clicked, this, &ColorField::pick);
}

double ColorField::intensity() const {
    const glm::vec4 linear = Color{m_value.value.numbers}.linear();
    return m_intensity ? std::max({linear.r, linear.g, linear.b, 1.0F}) : 1;
}

Color ColorField::base() const {
    const Color whole{m_value.value.numbers};
    return intensity() == 1 ? whole
                            : Color::fromLinear(glm::dvec4(whole.linear()) / glm::dvec4(glm::dvec3(intensity()), 1));
}

void ColorField::change(const Color& base, double intensity, Gesture gesture) {
    if (intensity == 1)
        return emit edited(base.toHex(), gesture);
    constexpr double precision = 1e7; // the intensity reads back as it was typed
    const Color whole = Color::fromLinear(glm::dvec4(base.linear()) * glm::dvec4(glm::dvec3(intensity), 1));
    emit edited(encodeValue(m_parameter, glm::round(whole.srgb * precision) / precision), gesture);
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
    if (m_intensity)
        m_intensity->setValue(intensity());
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

void ColorField::pick() {
    // Its own child, so that it goes if a reloaded shader takes this field away.
    auto* dialog = new QColorDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(m_parameter.label);
    dialog->setOptions(QColorDialog::ColorDialogOptions(QColorDialog::DontUseNativeDialog)
                           .setFlag(QColorDialog::ShowAlphaChannel, hasAlpha()));
    dialog->setCurrentColor(color());
    const Gesture gesture = newGesture();
    connect(dialog, &QColorDialog::currentColorChanged, this,
            [this, gesture, kept = intensity()](const QColor& picked) {
                change({{picked.redF(), picked.greenF(), picked.blueF(), picked.alphaF()}}, kept, gesture);
            });
    connect(dialog, &QDialog::rejected, this,
            [this, gesture, before = m_value.written] { emit edited(before, gesture); });
    // Beside the panel, and not over the picture that it changes.
    constexpr int roomForFrame = 40;
    const QSize size = dialog->sizeHint();
    const QRect room = screen()->availableGeometry();
    const QPoint below = mapToGlobal(QPoint(width() - size.width(), height()));
    dialog->move(std::max(below.x(), room.left()), std::min(below.y(), room.bottom() - size.height() - roomForFrame));
    dialog->open();
}

} // namespace limn
