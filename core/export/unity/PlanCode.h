#pragma once

#include "core/codegen/ShaderSource.h"
#include "core/export/unity/ShaderProperties.h"

namespace limn::unity {

/// One fragment shader that holds the functions of both stages: for each draw N, `limnRunsN`, `limnMoveN` and
/// `limnShadeN`. Properties that are numbers are plain globals, for Unity's side to fill.
ShaderSource sourceOf(const ShaderPlan& plan, const std::vector<ShaderProperty>& properties);

} // namespace limn::unity
