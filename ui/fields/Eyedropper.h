#pragma once

#include <QToolButton>

namespace limn {

/// A button after which the next click takes the color under it. Escape or another mouse button gives up.
class Eyedropper : public QToolButton {
    Q_OBJECT

public:
    Eyedropper();

signals:
    void picked(const QColor& color);

protected:
    bool event(QEvent* event) override;

private:
    void begin();
    void end();
    /// Invalid where the desktop keeps other windows to itself, as Wayland does.
    QColor colorAt(const QPoint& onScreen) const;
    void showColor(const QColor& color);

    QImage m_window; ///< As it looked when the search began. Null outside one.
};

} // namespace limn
