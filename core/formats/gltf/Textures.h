#pragma once

#include "core/scene/Model.h"

#include <tiny_gltf.h>

// glTF's ways to say how a map is read, in both directions.

namespace limn::gltf {

Texture::Sampling samplingOf(const tinygltf::Sampler& sampler);
tinygltf::Sampler samplerOf(const Texture::Sampling& sampling);

/// Of a texture reference, with its KHR_texture_transform.
UvMapping mappingOf(const QJsonValue& info);
/// The content of KHR_texture_transform. Empty where none is needed.
QJsonObject textureTransformOf(const UvMapping& mapping);

} // namespace limn::gltf
