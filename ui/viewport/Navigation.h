#pragma once

#include "ui/viewport/Viewport.h"

class QWheelEvent;

// What mouse and trackpad movements do to the camera. Distances are in logical pixels.

namespace limn {

void orbitBy(Viewport& viewport, const QPointF& pixels);
void panBy(Viewport& viewport, const QPointF& pixels);
/// Above 1 comes closer.
void zoomBy(Viewport& viewport, double factor);
/// A wheel zooms. Two fingers on a trackpad orbit, or pan with Shift, or zoom with Ctrl.
void scroll(Viewport& viewport, const QWheelEvent& event);
/// Keeps the target's apparent size.
void setOrthographic(Viewport& viewport, bool orthographic);

} // namespace limn
