#pragma once

#include "core/export/PlainValues.h"

// Files, values and images as resources/runtimes/threejs/types.d.ts describes them.

namespace limn {

template <class T>
QString base64Of(const std::vector<T>& values) {
    return QByteArray::fromRawData(reinterpret_cast<const char*>(values.data()),
                                   qsizetype(values.size()) * qsizetype(sizeof(T)))
        .toBase64();
}

class Tunings {
public:
    /// `TuningData`.
    QJsonObject add(const Look& look, const ValueCurves& curves);
    /// Returns its name.
    QString add(const Panorama& panorama);
    /// The images that were added since the last call.
    QJsonObject takeTextures() { return std::exchange(m_textures, {}); }

    QJsonArray files;

private:
    QJsonValue valueOf(const Parameter& parameter, const Value& value);

    std::map<const Effect*, int> m_files;
    std::map<std::pair<const Image*, Texture::Sampling>, QString> m_names;
    QJsonObject m_textures;
};

} // namespace limn
