#pragma once

#include "core/base/Color.h"
#include "core/project/Document.h"

#include <QWidget>

#include <array>

namespace limn {

class ColorPad;
class NumberField;

/// Saturation and value, hue, alpha, the three channels and an eyedropper, for a color no brighter than white.
class ColorPicker : public QWidget {
    Q_OBJECT

public:
    explicit ColorPicker(bool hasAlpha);

    void setColor(const Color& color);

signals:
    void picked(const Color& color, Gesture gesture);
    void canceled(Gesture gesture);

private:
    QColor color() const { return QColor::fromHsvF(m_hsva.x, m_hsva.y, m_hsva.z, m_hsva.w); }
    void take(const QColor& color);
    void announce(Gesture gesture);
    void refresh();

    glm::vec4 m_hsva{0, 0, 0, 1}; ///< Keeps the hue of a gray and the saturation of black, which a color cannot.
    ColorPad* m_square;
    ColorPad* m_hue;
    ColorPad* m_alpha;
    std::array<NumberField*, 3> m_channels{};
};

} // namespace limn
