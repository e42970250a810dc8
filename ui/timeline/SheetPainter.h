#pragma once

#include "ui/timeline/Sheet.h"

class QPainter;

namespace limn {

/// The strip along the ruler's top that holds the loop range, in pixels.
constexpr double loopStripHeight = 9;

/// `current` may be null.
void paintSheet(QPainter& painter, const Sheet& sheet, const Timeline& timeline, const KeySelection& selection,
                const KeyedValue* current);

} // namespace limn
