#pragma once

#include "core/export/unity/ShaderProperties.h"

namespace limn::unity {

/// The plan's files as HLSL, by way of SPIR-V. For each draw N it has `limnRunsN`, `limnMoveN` and `limnShadeN`, and
/// `limnLoad` must run before any of them. It calls the `limnHost` functions of resources/runtimes/unity.
/// Throws a TranslationFailure.
QString translatedCode(const ShaderPlan& plan, const std::vector<ShaderProperty>& properties);

} // namespace limn::unity
