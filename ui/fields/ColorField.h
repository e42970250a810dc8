#pragma once

#include "ui/fields/Field.h"

class QAbstractButton;
class QLineEdit;

namespace limn {

/// A swatch that opens a picker, whose changes show at once, and the colour's hex code to type in.
class ColorField : public Field {
    Q_OBJECT

public:
    explicit ColorField(const Parameter& parameter);

private:
    class Swatch;

    void refresh() override;
    void pick();
    void commitText();
    bool hasAlpha() const { return m_parameter.type == Parameter::Type::Vec4; }
    QColor color() const;

    Swatch* m_swatch;
    QLineEdit* m_hex;
};

} // namespace limn
