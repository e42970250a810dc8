#pragma once

#include "core/effect/Ramp.h"
#include "core/export/native/Planning.h"

#include <deque>

namespace limn::native {

/// A parameter as a runtime needs to know it.
QJsonObject parameterData(const Parameter& parameter, const QString& name);

/// The values of a stage's materials and effects in the forms of a project file, and the images that those name.
class GameValues {
public:
    struct ImageFile {
        QString name; ///< Without folder and suffix. A value names the image by this.
        QByteArray png;
        Texture::Sampling sampling;
    };

    explicit GameValues(Planning& planning);

    /// With its keys, if it has some.
    QJsonValue valueOf(const Look& look, int index);
    bool isKeyed(const Look& look, int index) const { return curveOf(look, index) != nullptr; }
    /// As it starts. It has no stops if the parameter is unset or holds an image.
    Ramp rampOf(const Look& look, int index) const;
    /// Of a texture that is set.
    const ImageFile& imageOf(const Parameter& parameter, const Texture& texture);
    /// How each image is sampled, by its name.
    QJsonObject imageData() const;

    std::deque<ImageFile> images;

private:
    struct Source {
        QJsonObject written;
        const ValueCurves* curves = nullptr;
    };

    const ValueCurve* curveOf(const Look& look, int index) const;
    QJsonValue plainValue(const Parameter& parameter, const Value& value, const QJsonValue& written);

    Planning& m_planning;
    std::map<const Look*, Source> m_sources;
    std::map<std::pair<const Image*, Texture::Sampling>, size_t> m_places;
    FileNames m_names;
};

} // namespace limn::native
