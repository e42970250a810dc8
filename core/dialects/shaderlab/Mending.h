#pragma once

#include "core/dialects/shaderlab/Spirv.h"

class TIntermNode;

// What Debian's glslang and SPIRV-Cross would get wrong without a word.

namespace limn::unity {

/// In HLSL `*` multiplies two matrices cell by cell, but glslang reads it as `mul`. `withUnitysArithmetic` has marked
/// the true calls of that. And `any` or `all` of a scalar is that scalar.
void mendOperators(TIntermNode& tree);
/// HLSL's remainder has the sign of the dividend.
void mendRemainders(Spirv& words);
/// SPIRV-Cross drops what a loop hands on when its condition ends it (its issue 2285), unless a block lies between.
void mendLoopExits(Spirv& words);

} // namespace limn::unity
