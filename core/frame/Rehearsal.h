#pragma once

#include "core/frame/Planner.h"

namespace limn {

/// A rehearsal is a frame that draws nothing, and culls nothing. Running it compiles the programs, allocates the
/// buffers and uploads the meshes of any view, so that the user's next move finds them ready.
///
/// These are the states that selecting and dragging a slider lead to.
enum class Rehearsal { AllSelected, NothingSelected, SlidersHigh, SlidersLow };
constexpr int rehearsalCount = 4;

/// Changes copies of a frame's stage and options into those of the rehearsal.
void makeRehearsal(Rehearsal rehearsal, Stage& stage, PlanOptions& options);

/// The times at which playing the stage's keys may call for other passes.
std::vector<double> rehearsedMoments(const Stage& stage);

} // namespace limn
