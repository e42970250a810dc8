#pragma once

#include "core/dialects/limn/PassKeys.h"
#include "core/effect/EffectCode.h"

namespace limn {

/// What the function must be that a key of `#pragma surface` names. The pragma's own has the key "surface".
shader::Function surfaceSignature(const QString& key, const QString& name);

/// Appends the engine's lighting to the program, and gives each surface the functions that run it. A surface that
/// names no way to blend gets the one that its code calls for.
void addSurfaceLighting(shader::Program& program, Effect& effect, std::vector<PassCode>& passes,
                        std::vector<PassSettings>& settings);

} // namespace limn
