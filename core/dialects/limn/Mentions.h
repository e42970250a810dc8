#pragma once

#include "core/dialects/limn/EffectSource.h"
#include "core/shader/Index.h"
#include "core/shader/Tree.h"

namespace limn {

/// The places outside the code that name one of its symbols: pragmas, and the hints of uniforms.
std::vector<shader::Index::Mention> mentionsOutsideCode(const EffectSource& source, const shader::Program& program);

} // namespace limn
