#pragma once

#include "core/base/Color.h"
#include "ui/fields/Field.h"

namespace limn {

class NumberField;

/// A swatch that opens a picker, whose changes show at once, and the colour's hex code to type in. A colour that
/// may exceed white also has an intensity, which multiplies it in linear light.
class ColorField : public Field {
    Q_OBJECT

public:
    explicit ColorField(const Parameter& parameter);

private:
    class Swatch;
    class HexEdit;

    void refresh() override;
    void pick();
    bool commitText();
    bool hasAlpha() const { return m_parameter.type == Parameter::Type::Vec4; }
    /// 1 unless the colour is brighter than white.
    double intensity() const;
    /// Without the intensity.
    Color base() const;
    QColor color() const;
    void change(const Color& base, double intensity, Gesture gesture);

    Swatch* m_swatch;
    HexEdit* m_hex;
    NumberField* m_intensity = nullptr;
};

} // namespace limn
