#pragma once

#include "ui/common/Theme.h"

#include <QPainter>

namespace limn {

/// What shows through a color with alpha.
inline void paintCheckerboard(QPainter& painter, const QRect& area) {
    constexpr int square = 6;
    for (int y = 0; y < area.height(); y += square)
        for (int x = 0; x < area.width(); x += square)
            painter.fillRect(QRect(area.x() + x, area.y() + y, square, square) & area,
                             (x + y) / square % 2 == 0 ? theme::faintText : theme::control);
}

} // namespace limn
