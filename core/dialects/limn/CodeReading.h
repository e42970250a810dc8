#pragma once

#include "core/dialects/limn/EffectSource.h"
#include "core/effect/EffectCode.h"

namespace limn {

/// The program of the fragment stage, broken or not. It sees the engine's names, and the buffers that pragmas declare.
shader::Program readFragmentCode(const EffectSource& source, shader::Faults& faults, shader::Index* index = nullptr);

struct StagePrograms {
    shader::Program fragment;
    std::optional<shader::Program> vertex; ///< Only if the code asks which stage it is in.
};

/// Both stages, checked. Nothing after an error.
std::optional<StagePrograms> readCode(const EffectSource& source, const std::vector<Pass>& passes,
                                      Diagnostics& diagnostics);

/// Reports a call of `hasTexture` or `mapUv` that does not name a texture parameter.
void checkTextureQuestions(const shader::Expression& expression, shader::Faults& faults);

/// The built-in include that declares this name, as `#include` spells it. Empty if none does.
QString builtInIncludeWith(const QString& name);

} // namespace limn
