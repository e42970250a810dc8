#include "core/formats/gltf/Textures.h"

#include <QJsonArray>

namespace limn::gltf {
namespace {

/// In the order of Texture::Wrap.
constexpr std::array wrapModes{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                               TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};

struct MinFilter {
    int code;
    bool nearest;
    bool mipmaps;
    bool nearestLevel;
};

constexpr std::array<MinFilter, 6> minFilters{{{TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR, false, true, false},
                                               {TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST, false, true, true},
                                               {TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR, true, true, false},
                                               {TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST, true, true, true},
                                               {TINYGLTF_TEXTURE_FILTER_LINEAR, false, false, false},
                                               {TINYGLTF_TEXTURE_FILTER_NEAREST, true, false, false}}};

Texture::Wrap wrapOf(int code) {
    return Texture::Wrap(size_t(std::ranges::find(wrapModes, code) - wrapModes.begin()) % wrapModes.size());
}

/// An offset with v running the other way: glTF's runs down, and Limn's up. `sign` is 1 toward Limn's, and -1 back.
glm::dvec2 flippedOffset(const glm::dvec2& offset, double radians, double height, double sign) {
    return {offset.x + sign * std::sin(radians) * height, 1 - std::cos(radians) * height - offset.y};
}

} // namespace

Texture::Sampling samplingOf(const tinygltf::Sampler& sampler) {
    const auto* const named = std::ranges::find(minFilters, sampler.minFilter, &MinFilter::code);
    const MinFilter& filter = named == minFilters.end() ? minFilters[0] : *named;
    return {.u = wrapOf(sampler.wrapS),
            .v = wrapOf(sampler.wrapT),
            .nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST,
            .nearestMinified = filter.nearest,
            .mipmaps = filter.mipmaps,
            .nearestLevel = filter.nearestLevel};
}

tinygltf::Sampler samplerOf(const Texture::Sampling& sampling) {
    tinygltf::Sampler sampler;
    sampler.wrapS = wrapModes.at(size_t(sampling.u));
    sampler.wrapT = wrapModes.at(size_t(sampling.v));
    sampler.magFilter = sampling.nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
    for (const MinFilter& filter : minFilters)
        if (filter.nearest == sampling.nearestMinified && filter.mipmaps == sampling.mipmaps &&
            filter.nearestLevel == (sampling.mipmaps && sampling.nearestLevel))
            sampler.minFilter = filter.code;
    return sampler;
}

UvMapping mappingOf(const QJsonValue& info) {
    const QJsonValue transform = info["extensions"]["KHR_texture_transform"];
    const double radians = transform["rotation"].toDouble();
    const glm::dvec2 scale(transform["scale"][0].toDouble(1), transform["scale"][1].toDouble(1));
    const glm::dvec2 offset(transform["offset"][0].toDouble(), transform["offset"][1].toDouble());
    return {transform["texCoord"].toInt(info["texCoord"].toInt()), scale, glm::degrees(radians),
            flippedOffset(offset, radians, scale.y, 1)};
}

QJsonObject textureTransformOf(const UvMapping& mapping) {
    if (mapping == UvMapping{.set = mapping.set})
        return {};
    const double radians = glm::radians(mapping.degrees);
    const glm::dvec2 offset = flippedOffset(mapping.offset, radians, mapping.tiling.y, -1);
    return {{"rotation", radians},
            {"scale", QJsonArray{mapping.tiling.x, mapping.tiling.y}},
            {"offset", QJsonArray{offset.x, offset.y}}};
}

} // namespace limn::gltf
