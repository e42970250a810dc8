#include "core/frame/Lamps.h"

#include "core/base/Limits.h"

#include <glm/gtc/matrix_transform.hpp>

#include <numeric>

namespace limn {
namespace {

constexpr int largestCell = 1024;
constexpr int rim = 4; ///< Texels that are drawn round a view, for the filter to read.
constexpr int cubeFaces = 6;

double outerAngleOf(const Lamp& lamp) {
    return glm::radians(glm::clamp(lamp.outerAngle, 0.1, 180.0));
}

bool casts(const StagedLamp& lamp, const Stage& stage) {
    return lamp.ofModel ? stage.light.shadows : lamp.values.shadows;
}

/// For each lamp. Those that no longer fit get none.
std::vector<int> viewCounts(const Stage& stage) {
    const double widestInOneView = glm::radians(65.0);
    std::vector<int> counts;
    int left = limits::lampViews;
    for (const StagedLamp& lamp : stage.lamps) {
        const Lamp& own = lamp.values;
        const bool allRound =
            own.type == LampType::Point || (own.type == LampType::Spot && outerAngleOf(own) > widestInOneView);
        const int wanted = allRound ? cubeFaces : 1;
        counts.push_back(casts(lamp, stage) && own.intensity > 0 && wanted <= left ? wanted : 0);
        left -= counts.back();
    }
    return counts;
}

ShadowView perspectiveView(const Bounds& casters, const glm::dvec3& from, const glm::dvec3& ahead, double tangent) {
    const double far = 2 * (glm::distance(from, glm::dvec3(casters.center())) + casters.radius()) + 1e-6;
    const double near = far * 1e-4;
    const double half = near * tangent;
    const glm::dvec3 up = std::abs(ahead.y) > 0.99 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0);
    return {glm::frustum(-half, half, -half, half, near, far) *
                glm::translate(glm::lookAt(glm::dvec3(0), ahead, up), -from),
            {from, 1},
            tangent};
}

ShadowView viewOf(const Lamp& lamp, const LampPlace& place, const Bounds& casters, int face, int count) {
    if (lamp.type == LampType::Directional)
        return parallelView(casters, place.back, 1);
    if (count == 1)
        return perspectiveView(casters, place.position, -place.back, std::tan(outerAngleOf(lamp)));
    // A little more than a quarter turn, so that rounding leaves no gap between two faces.
    return perspectiveView(casters, place.position, glm::dmat3(face < 3 ? 1 : -1)[face % 3], 1.001);
}

/// The three texels that say what light it gives.
void packLight(const Lamp& lamp, const LampPlace& place, std::span<glm::vec4> out) {
    const bool isPlaced = lamp.type != LampType::Directional;
    out[0] = isPlaced ? glm::vec4(place.position, 1) : glm::vec4(place.back, 0);
    out[1] = {glm::vec3(lamp.color.linear()) * float(glm::clamp(lamp.intensity, 0.0, 1e12)),
              isPlaced && lamp.range > 0 ? 1 / std::max(lamp.range, 1e-6) : 0};
    out[2] = {0, 0, 0, 1};
    if (lamp.type != LampType::Spot)
        return;
    const double outer = std::cos(outerAngleOf(lamp));
    const double inner = std::cos(glm::radians(glm::clamp(lamp.innerAngle, 0.0, 180.0)));
    out[2] = glm::vec4(place.back, -outer) / float(std::max(inner - outer, std::min(1e-3, 1 - outer)));
}

} // namespace

LampPlace::LampPlace(const StagedLamp& lamp, const Pose& pose)
    : position(pose.meshOrigins[lamp.node]), back(unitOr(pose.meshToWorld[lamp.node][2], {0, 0, 1})) {}

bool anyLampCasts(const Stage& stage) {
    return std::ranges::any_of(stage.lamps, [&](const StagedLamp& lamp) { return casts(lamp, stage); });
}

Lamps::Lamps(const FramePlan& plan, const Surfaces& surfaces, int mapSide)
    : block(1 + 4 * (limits::lamps + limits::lampViews), glm::vec4(0)) {
    const std::vector<StagedLamp>& lamps = plan.stage->lamps;
    const std::vector<int> counts = mapSide > 0 ? viewCounts(*plan.stage) : std::vector<int>(lamps.size());
    const int across = std::max(int(std::ceil(std::sqrt(std::accumulate(counts.begin(), counts.end(), 0)))), 1);
    const int cell = std::min(largestCell, mapSide / across / 2 * 2);
    side = cell * across;
    block[0] = {lamps.size(), across, 0, 0};
    std::array<std::shared_ptr<const Casters>, 2> casters; // by whether floors count
    for (size_t index = 0; index < lamps.size(); ++index) {
        const Lamp& lamp = lamps[index].values;
        const LampPlace place(lamps[index], *plan.pose);
        const std::span<glm::vec4> own = std::span(block).subspan(1 + 4 * index, 4);
        packLight(lamp, place, own);
        const bool withFloors = lamp.type != LampType::Directional;
        auto& seen = casters.at(size_t(withFloors));
        if (counts[index] > 0 && !seen)
            seen = std::make_shared<const Casters>(plan, surfaces, withFloors);
        const int used = int(cell / coarseness(lamp.softness) / 2) * 2 - 2 * rim;
        const int drawn = used + 2 * rim;
        for (int face = 0; face < counts[index]; ++face) {
            const int number = int(views.size());
            ShadowView view = viewOf(lamp, place, seen->bounds, face, counts[index]);
            own[3] = {number - face, counts[index], 2 * view.halfWidth / used, double(used) / cell};
            for (int column = 0; column < 4; ++column)
                block[1 + 4 * (limits::lamps + number) + column] = view.worldToClip[column];
            view.worldToClip = glm::scale(glm::dmat4(1), {glm::dvec2(double(used) / drawn), 1}) * view.worldToClip;
            views.push_back(
                {view,
                 {glm::ivec2(number % across, number / across) * cell + (cell - drawn) / 2, glm::ivec2(drawn)},
                 seen});
        }
    }
}

} // namespace limn
