#pragma once

#include "core/frame/FramePlan.h"

namespace limn {

/// A probe follows one run of a shader in a pixel, and a grid of samples has four.
View withoutGrid(View view);
/// Gives the plan a graph of its own, with these resources after the others. Their sizes are the view's, or their
/// `side`. Returns the place of the first.
int addScratch(FramePlan& plan, const std::vector<Resource>& resources);

/// A step of such a plan that clears a resource, or draws a file of shaders/engine that reads `source` over it.
Step scratchStep(const FramePlan& plan, const Write& color, const QString& engineFile = {}, int source = noResource);

/// Whether the step runs functions of effects or materials for their color, into the picture or an effect's buffer.
bool paints(const FramePlan& plan, const Step& step);
/// With its values and what it reads, and with no draws. It keeps what its color and depth buffers hold.
Step withoutDraws(const Step& step);

/// The state with its tests, but writing neither depth nor stencil, and not blending.
RenderState withoutWrites(RenderState state);

} // namespace limn
