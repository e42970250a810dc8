#include "core/stage/DerivedTextures.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace limn {

Texture DerivedTextures::ramp(const Parameter& parameter, const QJsonValue& stops) {
    const QByteArray key = QJsonDocument(stops.toArray()).toJson(QJsonDocument::Compact);
    if (const auto found = m_ramps.find(key); found != m_ramps.end())
        if (const auto image = found->second.image.lock())
            return {image, found->second.sampling};
    std::erase_if(m_ramps, [](const auto& entry) { return entry.second.image.expired(); });
    Ramp decoded;
    decodeRamp(parameter, stops, decoded);
    Texture baked = bakeRamp(decoded);
    m_ramps[key] = {baked.image, baked.sampling};
    return baked;
}

std::shared_ptr<const Image> DerivedTextures::map(const std::shared_ptr<const Image>& image, const MapOptions& options,
                                                  bool isData) {
    if (!image || options == MapOptions())
        return image;
    // An image that has died may share its address with a new one.
    std::erase_if(m_maps, [](const auto& entry) { return entry.second.source.expired(); });
    ChangedMap& entry = m_maps[{image.get(), options, isData}];
    auto changed = entry.image.lock();
    if (!changed)
        changed = std::make_shared<const Image>(withOptions(*image, options, isData));
    entry = {image, changed};
    return changed;
}

} // namespace limn
