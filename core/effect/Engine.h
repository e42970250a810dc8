#pragma once

#include "core/effect/Effect.h"
#include "core/shader/Uses.h"

/// What the engine offers to code, as the files of shaders/engine declare it.
namespace limn::engine {

/// All that an effect can use: types.glsl, interface.glsl and surface/types.glsl, within GLSL's own names.
const std::shared_ptr<const shader::Scope>& publicNames();
/// Those, and what internals.glsl adds for generated code and the engine's own effects.
const std::shared_ptr<const shader::Scope>& allNames();
/// The file that declares one of these names, or of GLSL's. Empty for any other.
QString fileOf(const shader::Symbol& symbol);

/// The files of shaders/engine/surface. Their code is copied into an effect, as if it were its own.
const shader::Program& surfaceTypes();
const shader::Program& surfaceLighting();
const shader::Program& surfacePass();

/// One of its structs.
shader::Type typeNamed(const QString& name);

/// What code that uses these symbols asks of the engine.
Needs needsOf(const shader::Uses& uses, bool onScreen);
/// Whether one of them depends on the camera.
bool readsView(const shader::Uses& uses);
/// Whether it reads an image at the pixel that is its last argument.
bool readsAtPixel(const shader::FunctionRef& function);

} // namespace limn::engine
