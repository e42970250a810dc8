#pragma once

#include "core/effect/MapValue.h"
#include "core/effect/Ramp.h"

#include <map>

namespace limn {

/// Textures made from values, each remembered while a stage uses it, so that staging again makes and uploads nothing.
class DerivedTextures {
public:
    /// `stops` must suit the parameter.
    Texture ramp(const Parameter& parameter, const QJsonValue& stops);
    std::shared_ptr<const Image> map(const std::shared_ptr<const Image>& image, const MapOptions& options, bool isData);

private:
    struct BakedRamp {
        std::weak_ptr<const Image> image;
        Texture::Sampling sampling;
    };
    struct ChangedMap {
        std::weak_ptr<const Image> source;
        std::weak_ptr<const Image> image;
    };

    std::map<QByteArray, BakedRamp> m_ramps;
    std::map<std::tuple<const Image*, MapOptions, bool>, ChangedMap> m_maps;
};

} // namespace limn
