#pragma once

#include "core/graph/Recipe.h"
#include "core/shader/Tree.h"

// A recipe's layers as one program for each stage, with their parameters declared as their values and the driver ask.
// With `carries`, the vertices bring the first layers' parameters to the fragments; see shaders/engine/values.glsl.

namespace limn {

/// Defines `limnMove` and `limnCarryParameters`, which shaders/engine/mesh.vert calls.
shader::Program vertexCodeOf(const Recipe& recipe, bool carries);
/// Defines `limnShade`, which shaders/engine/main.frag calls. With `cutsWhole` a whole program's `discard` runs first.
shader::Program fragmentCodeOf(const Recipe& recipe, bool carries, bool cutsWhole);
/// Whether one of its layers asks for the members of the material's Surface.
bool readsSurfaceValues(const Recipe& recipe);

} // namespace limn
