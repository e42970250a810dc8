#pragma once

#include "renderer/Device.h"

namespace limn {

/// Draws a pass of a Unity shader with the variables that Unity would set. The program must be in use.
void drawUnityPass(Device& device, const Program& program, const FramePlan& plan, const Step& step, const Draw& draw);

} // namespace limn
