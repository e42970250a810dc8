#include "core/frame/Refinement.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <numeric>

namespace limn {
namespace {

quint32 reversed(quint32 bits) {
    quint32 result = 0;
    for (int bit = 0; bit < 32; ++bit, bits >>= 1)
        result = result << 1 | (bits & 1);
    return result;
}

/// Owen's scrambling: each bit is flipped or not by the bits above it, which keeps a sequence's strata.
quint32 scrambled(quint32 bits, quint32 seed) {
    quint32 result = 0;
    for (int bit = 31; bit >= 0; --bit) {
        quint64 hash = ((quint64(bits) | 0x100000000U) >> (bit + 1)) + (quint64(seed) << 33);
        for (int round = 0; round < 3; ++round)
            hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15U;
        result |= ((bits >> bit ^ quint32(hash >> 63)) & 1) << bit;
    }
    return result;
}

/// Shirley's concentric map, which keeps neighbors together.
glm::dvec2 onDisc(const glm::dvec2& point) {
    const glm::dvec2 centered = 2.0 * point - 1.0;
    if (centered == glm::dvec2(0))
        return centered;
    const bool isLevel = std::abs(centered.x) > std::abs(centered.y);
    const double angle = glm::quarter_pi<double>() * (isLevel ? centered.y / centered.x : 2 - centered.x / centered.y);
    return (isLevel ? centered.x : centered.y) * glm::dvec2(std::cos(angle), std::sin(angle));
}

float luminanceOf(const glm::vec3& color) {
    return glm::dot(color, {0.2126F, 0.7152F, 0.0722F});
}

/// The upper half of the environment as texels, to be picked by their light. The lower half casts no shadow, since it
/// stands for what the ground throws back.
class SkyTable {
public:
    explicit SkyTable(const Stage& stage) : m_light(size_t(width) * rows) {
        const auto strength = float(std::max(stage.light.ambientIntensity, 0.0));
        for (size_t index = 0; index < m_light.size(); ++index)
            m_light[index] =
                strength * luminanceOf(stage.panorama ? stage.panorama->levels[level][m_light.size() + index]
                                                      : glm::vec3(stage.light.skyColor.linear()));
        // Half of the picks go evenly, for the surfaces that face away from the bright parts.
        const double mean = std::reduce(m_light.begin(), m_light.end(), 0.0) / double(m_light.size()) + 1e-30;
        m_sums.push_back(0);
        for (size_t index = 0; index < m_light.size(); ++index)
            m_sums.push_back(m_sums.back() + (m_light[index] + mean) * std::cos(elevationOf(int(index / width), 0.5)));
    }

    AmbientSample sampleAt(const glm::dvec2& point, double turn) const {
        const auto [row, inRow] = pick(0, rows, width, point.x);
        const auto [column, inColumn] = pick(row * width, width, 1, point.y);
        const size_t index = size_t(row) * width + column;
        const double elevation = elevationOf(row, inRow);
        const double azimuth = glm::two_pi<double>() * ((column + inColumn) / width - 0.5 - turn);
        const double solidAngle = std::pow(glm::two_pi<double>() / width, 2) * std::cos(elevationOf(row, 0.5));
        const double chance = (m_sums[index + 1] - m_sums[index]) / m_sums.back();
        return {glm::dvec3(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                           -std::cos(azimuth) * std::cos(elevation)),
                float(m_light[index] * solidAngle / (std::max(chance, 1e-30) * glm::pi<double>()))};
    }

private:
    static constexpr int level = 2;
    static constexpr int width = Panorama::width >> level;
    static constexpr int rows = width / 4;

    static double elevationOf(int row, double within) { return (row + within) / rows * glm::half_pi<double>(); }

    /// Of `count` runs of `step` texels from `first` on: the one at that fraction of their sum, and the place within
    /// it.
    std::pair<int, double> pick(int first, int count, int step, double share) const {
        const auto sumBefore = [&](int run) { return m_sums[size_t(first) + size_t(run) * step]; };
        const double wanted = glm::mix(sumBefore(0), sumBefore(count), share);
        int run = 0;
        while (run + 1 < count && sumBefore(run + 1) <= wanted)
            ++run;
        return {run, (wanted - sumBefore(run)) / std::max(sumBefore(run + 1) - sumBefore(run), 1e-300)};
    }

    std::vector<float> m_light;
    std::vector<double> m_sums; ///< Of the chances before each texel.
};

} // namespace

int refinedFrameCount(int samples) {
    return samples > samplesInAFrame ? (samples + samplesInAFrame - 1) / samplesInAFrame : 0;
}

glm::dvec2 spreadPoint(int index, Spread spread, int number) {
    const quint32 seed = 3 * (quint32(spread) + quint32(number));
    const quint32 shuffled = scrambled(quint32(index), seed);
    quint32 second = 0; // Sobol's; his first is the index with its bits reversed
    for (quint32 bits = shuffled, direction = 1U << 31; bits != 0; bits >>= 1, direction ^= direction >> 1)
        second ^= (bits & 1) * direction;
    return glm::dvec2(scrambled(reversed(shuffled), seed + 1), scrambled(second, seed + 2)) / 0x1p32;
}

double refinedSeconds(const Camera& camera, double seconds, int frame) {
    return seconds + std::max(camera.shutter, 0.0) * (spreadPoint(frame, Spread::Shutter).x - 0.5);
}

View refinedView(View view, const Camera& camera, const RefinedFrame& frame) {
    view.refined = frame;
    // Each sample of the grid stays within its quarter of the pixel. Coverage is then exact, and no edge is widened.
    view.shift = (spreadPoint(frame.index, Spread::Pixel) - 0.5) / 2.0;
    if (camera.aperture > 0 && !view.orthographic) {
        const glm::vec2 onLens = onDisc(spreadPoint(frame.index, Spread::Lens)) * (camera.aperture / 2);
        const glm::vec3 offset = view.right * onLens.x + view.up * onLens.y;
        view.eye += offset;
        view.origin += glm::dvec3(offset);
        view.worldToEye = glm::translate(glm::mat4(1), {-onLens, 0}) * view.worldToEye;
        view.shift += onLens / (view.pixelSpan * (camera.focus > 0 ? float(camera.focus) : view.targetDistance));
    }
    view.projection = glm::translate(glm::mat4(1), {2.0F * view.shift / glm::vec2(view.size), 0}) * view.projection;
    return view;
}

glm::vec3 spreadDirection(const glm::vec3& toLight, double degrees, const glm::dvec2& point) {
    const glm::vec3 side = glm::normalize(glm::cross(toLight, upAcross(toLight)));
    const glm::vec2 offset = onDisc(point) * std::tan(glm::radians(glm::clamp(degrees, 0.0, 150.0) / 2));
    return glm::normalize(toLight + side * offset.x + glm::cross(toLight, side) * offset.y);
}

glm::dvec3 lampOffset(double diameter, int frame, int lamp) {
    // Three of the four coordinates of an even point on a sphere in four dimensions.
    const glm::dvec2 point = spreadPoint(frame, Spread::Lamps, 2 * lamp);
    const double turn = glm::two_pi<double>() * spreadPoint(frame, Spread::Lamps, 2 * lamp + 1).x;
    const glm::dvec2 level = onDisc(point);
    const double height = std::sqrt(std::max(1 - glm::dot(level, level), 0.0)) * std::cos(turn);
    return glm::dvec3(level.x, height, level.y) * (std::max(diameter, 0.0) / 2);
}

std::array<AmbientSample, samplesInAFrame> ambientSamples(const Stage& stage, int frame) {
    const SkyTable sky(stage);
    const double turn = stage.light.panoramaRotation / 360;
    std::array<AmbientSample, samplesInAFrame> samples{};
    for (int index = 0; index < samplesInAFrame; ++index)
        samples.at(index) = sky.sampleAt(spreadPoint(samplesInAFrame * frame + index, Spread::Ambient), turn);
    return samples;
}

} // namespace limn
