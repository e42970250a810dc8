#include "core/scene/BuiltInPanoramas.h"

#include "core/scene/Panorama.h"

#include <QMap>
#include <glm/gtc/noise.hpp>

// Each is linear light by direction. The strongest part stands on the side of the default sun.

namespace limn {
namespace {

using glm::mix;
using glm::smoothstep;
using glm::vec3;

/// In degrees, as for the sun.
vec3 toward(float azimuth, float elevation) {
    const glm::vec2 angles = glm::radians(glm::vec2(azimuth, elevation));
    return {std::sin(angles.x) * std::cos(angles.y), std::sin(angles.y), std::cos(angles.x) * std::cos(angles.y)};
}

/// A rectangle 1 away, with soft edges.
class Softbox {
public:
    Softbox(const vec3& middle, const glm::vec2& halfSize, const vec3& light) : m_half(halfSize), m_light(light) {
        const vec3 across = glm::normalize(glm::cross({0, 1, 0}, middle));
        m_axes = {across, glm::cross(middle, across), middle};
    }

    vec3 seenAlong(const vec3& way) const {
        const vec3 own = way * m_axes;
        if (own.z < 0.5F)
            return vec3(0);
        const glm::vec2 at = glm::abs(glm::vec2(own) / own.z) / m_half;
        return m_light * (1 - smoothstep(0.9F, 1.0F, std::max(at.x, at.y))) * (1 - 0.2F * glm::dot(at, at));
    }

private:
    glm::mat3 m_axes{1};
    glm::vec2 m_half;
    vec3 m_light;
};

vec3 studio(const vec3& way) {
    static const Softbox boxes[] = {{toward(-40, 32), {0.42F, 0.32F}, {11, 10.6F, 10}},
                                    {toward(65, 12), {0.26F, 0.5F}, {2.8F, 3, 3.3F}},
                                    {toward(-130, 20), {0.09F, 0.6F}, vec3(8)},
                                    {toward(150, 68), {0.55F, 0.16F}, vec3(7)}};
    vec3 light(mix(0.3F, mix(0.2F, 0.1F, std::abs(way.y)), smoothstep(-0.5F, 0.05F, way.y)));
    for (const Softbox& box : boxes)
        light += box.seenAlong(way);
    return light;
}

/// For judging materials: each kind of edge that a reflection needs, under light of an even, moderate strength.
vec3 showroom(const vec3& way) {
    static const Softbox boxes[] = {
        {toward(-55, 26), {0.17F, 0.36F}, {4.6F, 4.4F, 4.1F}}, {toward(-32, 26), {0.17F, 0.36F}, {4.6F, 4.4F, 4.1F}},
        {toward(78, 14), {0.16F, 0.55F}, {1.7F, 1.9F, 2.3F}},  {toward(-140, 18), {0.05F, 0.6F}, vec3(6)},
        {toward(135, 18), {0.05F, 0.6F}, {4, 4.4F, 5}},        {toward(180, 72), {0.7F, 0.3F}, vec3(1.9F)}};
    // The walls are lit from their feet, in pools with dark between them.
    const float pools = 0.55F + 0.45F * (way.z * way.z - way.x * way.x);
    const vec3 wall =
        vec3(0.035F, 0.04F, 0.05F) + vec3(0.9F, 0.95F, 1.05F) * pools * std::exp(-6 * std::max(way.y, 0.0F));
    const vec3 floor = mix(vec3(0.012F), vec3(0.36F, 0.34F, 0.32F), smoothstep(0.02F, 0.95F, -way.y));
    vec3 light = mix(floor, wall, smoothstep(-0.012F, 0.012F, way.y));
    for (const Softbox& box : boxes)
        light += box.seenAlong(way);
    return light;
}

/// From about -1 to 1, on a flat layer overhead. It fades toward the horizon.
float clouds(const vec3& way) {
    if (way.y <= 0)
        return 0;
    const glm::vec2 at = glm::vec2(way.x, way.z) / (way.y + 0.15F);
    return (glm::simplex(at * 0.6F) + 0.45F * glm::simplex(at * 1.7F)) * smoothstep(0.0F, 0.15F, way.y);
}

vec3 onGround(const vec3& way, const vec3& ground, const vec3& sky) {
    const float haze = 0.35F * std::exp(std::min(way.y, 0.0F) * 14);
    return mix(mix(ground, sky, haze), sky, smoothstep(-0.006F, 0.006F, way.y));
}

vec3 overcast(const vec3& way) {
    static const vec3 sun = toward(-35, 50);
    // As in the CIE's overcast sky, the zenith is three times as bright as the horizon.
    const float light = 0.7F * (1 + 2 * std::max(way.y, 0.0F)) + 0.9F * std::exp(6 * (glm::dot(way, sun) - 1));
    return onGround(way, {0.24F, 0.24F, 0.21F}, vec3(0.93F, 0.97F, 1.04F) * light * (1 + 0.14F * clouds(way)));
}

vec3 sunset(const vec3& way) {
    static const vec3 sun = toward(-35, 6);
    const float height = std::max(way.y, 0.0F);
    const float fromSun = 1 - glm::dot(way, sun);
    const vec3 horizon = mix(vec3(0.85F, 0.52F, 0.56F), vec3(3, 1.05F, 0.25F), std::exp(-2 * fromSun));
    vec3 sky = mix(vec3(0.2F, 0.34F, 0.75F), horizon, std::exp(-4.5F * height));
    sky = mix(sky, horizon * vec3(0.9F, 0.8F, 1), 0.45F * smoothstep(0.1F, 1.1F, clouds(way)));
    sky += vec3(5, 2.2F, 0.5F) * std::exp(-70 * fromSun) + vec3(300, 150, 45) * (1 - smoothstep(3e-4F, 6e-4F, fromSun));
    return onGround(way, {0.13F, 0.09F, 0.08F}, sky);
}

const QMap<QString, vec3 (*)(const vec3&)>& generators() {
    static const QMap<QString, vec3 (*)(const vec3&)> all{
        {"showroom", showroom}, {"studio", studio}, {"overcast", overcast}, {"sunset", sunset}};
    return all;
}

} // namespace

QStringList builtInPanoramaNames() {
    return generators().keys();
}

std::shared_ptr<const Image> generatePanorama(const QString& name) {
    const auto light = generators().value(name);
    if (!light)
        return nullptr;
    QImage pixels(Panorama::width, Panorama::width / 2, QImage::Format_RGBA32FPx4);
    constexpr float degrees = 360.0F / Panorama::width;
    std::array<vec3, Panorama::width> horizon{};
    for (int x = 0; x < pixels.width(); ++x) // the middle column looks along -z
        horizon.at(x) = toward(-(float(x) + 0.5F) * degrees, 0);
    for (int y = 0; y < pixels.height(); ++y) {
        auto* row = reinterpret_cast<glm::vec4*>(pixels.scanLine(y));
        const vec3 tilted = toward(0, (float(y) + 0.5F) * degrees - 90);
        for (const vec3& level : horizon)
            *row++ = {light(level * tilted.z + vec3(0, tilted.y, 0)), 1};
    }
    return std::make_shared<const Image>(Image{std::move(pixels)});
}

} // namespace limn
