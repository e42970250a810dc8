#pragma once

#include "tests/render/Studio.h"
#include "tests/support/Gltf.h"

namespace limn::test {

/// A studio for measuring lit materials.
class LitStudio : public Studio {
public:
    /// Dark, with one shape 2 units wide in front of the camera.
    void start(const QString& shape, const QString& effect) {
        reset();
        add("Subject", shape, {}, {}, glm::dvec3(2)).material = {.effect = effect};
        project.light = {.sunIntensity = 0, .ambientIntensity = 0};
    }
    /// The same light from all round, and no other.
    void useEvenSky(double intensity) {
        project.light = {.sunIntensity = 0, .ambientIntensity = intensity, .panorama = imageOf({Qt::white})};
    }
    /// A white sun on the horizon, and no other light.
    void shineFrom(double azimuth, double intensity = 1) {
        project.light = {.azimuth = azimuth,
                         .elevation = 0,
                         .sunColor = {{1, 1, 1, 1}},
                         .sunIntensity = intensity,
                         .ambientIntensity = 0};
    }
    QString imageOf(const QList<QColor>& row) { return writeImage(QImage::fromData(png(row))); }
    SceneObject& subject() { return project.objects[0]; }
    /// `more` is JSON, as `json` reads it.
    Picture with(const QByteArray& more, QJsonObject values = {}) {
        const QJsonObject read = json('{' + more + '}').toObject();
        for (const QString& name : read.keys())
            values[name] = read[name];
        subject().material = {.effect = subject().material.value_or(MaterialEntry()).effect, .values = values};
        return render();
    }
};

inline constexpr glm::vec2 middle{80, 60};
/// Shows the light that it receives, and nothing else.
inline const QJsonObject matte{{"color", "#ffffff"}, {"roughness", 1}, {"specular", 0}};

} // namespace limn::test
