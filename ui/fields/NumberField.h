#pragma once

#include "core/effect/Parameter.h"
#include "core/project/Document.h"
#include "ui/fields/ValueEdit.h"

namespace limn {

/// A number that is dragged like a slider, or clicked and typed. The range limits only the drag.
class NumberField : public ValueEdit {
    Q_OBJECT

public:
    NumberField(std::optional<Parameter::Range> range, double step);

    double value() const { return m_value; }
    void setValue(double value);
    /// The same for a value that may have been fitted to the scene: the slider is scaled until it holds it.
    void setValueAndFitRange(double value);
    /// A strip of color that says which axis this is.
    void setMark(const QColor& color) { m_mark = color; }

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void edited(double value, Gesture gesture);

protected:
    bool commitText() override;
    void resizeEvent(QResizeEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        double lastX = 0;
        double position = 0; ///< Not rounded, so that slow movement adds up.
        Gesture gesture = 0; ///< 0 until the mouse has really moved.
    };

    /// A position is the value itself, unless the range is curved.
    double toSlider(double value) const;
    double fromSlider(double position) const;
    double perPixel() const;
    /// Unless it is being typed in, with no more decimals than fit.
    QString valueText() const;
    bool change(double value, Gesture gesture);

    std::optional<Parameter::Range> m_declaredRange;
    std::optional<Parameter::Range> m_range;
    double m_step;
    double m_value = 0;
    QColor m_mark;
    std::optional<Drag> m_drag;
};

/// For a tool bar: of a fixed width, without a range, and with its name as its tooltip.
NumberField* smallNumberField(const QString& name, double step);

} // namespace limn
