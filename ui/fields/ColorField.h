#pragma once

#include "core/base/Color.h"
#include "ui/fields/Field.h"

namespace limn {

class ColorPicker;
class NumberField;

/// A swatch that unfolds a picker below it, and the color's hex code to type in. An intensity multiplies the color
/// in linear light.
class ColorField : public Field {
    Q_OBJECT

public:
    explicit ColorField(const Parameter& parameter);

    /// Unfolds the picker, or folds it.
    void setPicking(bool on);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Swatch;
    class HexEdit;

    void refresh() override;
    void showIntensity(bool shown);
    /// Shows the opacity in place of the swatch and the hex code.
    void showAlphaOnly(bool shown);
    bool commitText();
    bool hasAlpha() const { return m_parameter.type == Parameter::Type::Vec4; }
    /// The one last given here if the color is still that, else the least that fits: 1 up to white.
    double intensity() const;
    /// Without the intensity.
    Color base() const;
    QColor color() const;
    void change(const Color& base, double intensity, Gesture gesture);

    Swatch* m_swatch;
    HexEdit* m_hex;
    ColorPicker* m_picker = nullptr;                              ///< Only while it is open.
    NumberField* m_intensity = nullptr;                           ///< Made when first shown.
    NumberField* m_opacity = nullptr;                             ///< The same.
    std::pair<glm::dvec4, double> m_lastGiven{glm::dvec4(-1), 1}; ///< A color, and the intensity that is in it.
    std::pair<Gesture, QJsonValue> m_beforeDrag;
};

} // namespace limn
