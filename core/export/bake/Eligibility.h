#pragma once

#include "core/stage/Stage.h"

// Which materials can be baked, and which must be.
namespace limn::bake {

/// The pass that gives the object its shape, or -1 if that has no code of Limn's language.
int bodyOf(const StagedMaterial& material, const Stage& stage);

/// Whether its code says what a point is made of, apart from the light.
bool canBake(const StagedMaterial& material, const Stage& stage);
/// Whether its parameters are glTF's, and its code does no more than what they mean there.
bool isGltfMaterial(const StagedMaterial& material, const Stage& stage);
/// Whether it can be baked, and glTF would get less of it from its parameters and their textures.
bool needsBaking(const StagedMaterial& material, const Stage& stage);
/// Whether a material that is drawn does.
bool needsBaking(const Stage& stage);

} // namespace limn::bake
