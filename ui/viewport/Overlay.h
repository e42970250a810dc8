#pragma once

#include "ui/viewport/Grip.h"

#include <QWidget>

namespace limn {

/// Draws the grips and the selection box over the picture. It takes no input itself.
class Overlay : public QWidget {
    Q_OBJECT

public:
    explicit Overlay(QWidget* viewport);

    const std::vector<Grip>& grips() const { return m_grips; }
    void setGrips(std::vector<Grip> grips);
    /// The topmost one there, or -1.
    int gripAt(const QPointF& point) const;
    /// Shown in the middle.
    void setHint(const QString& hint);
    void setHovered(int grip);
    void setBox(const QRectF& box);
    /// Dims what an export would leave out. A null frame shows nothing.
    void setGuide(const QRectF& frame, const QString& label);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Grip> m_grips;
    int m_hovered = -1;
    QRectF m_box;
    QRectF m_guide;
    QString m_guideLabel;
    QString m_hint;
};

} // namespace limn
