#pragma once

#include "core/base/Color.h"
#include "ui/fields/Checkerboard.h"

namespace limn {

/// A linear color, with its alpha in the right half.
inline void paintSwatch(QPainter& painter, const QRect& area, const glm::vec4& linear) {
    const glm::vec4 finite = glm::mix(linear, glm::vec4(0), glm::isnan(linear));
    const glm::vec4 srgb = Color::fromLinear(glm::clamp(finite, 0.0F, 1.0F)).srgb;
    paintCheckerboard(painter, area);
    painter.fillRect(area, QColor::fromRgbF(srgb.r, srgb.g, srgb.b, srgb.a));
    painter.fillRect(area.adjusted(0, 0, -area.width() / 2, 0), QColor::fromRgbF(srgb.r, srgb.g, srgb.b));
    painter.setPen(theme::faintText);
    painter.drawRect(area.adjusted(0, 0, -1, -1));
}

} // namespace limn
