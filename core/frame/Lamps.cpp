#include "core/frame/Lamps.h"

#include "core/base/Limits.h"
#include "core/frame/Lighting.h"
#include "core/frame/Refinement.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {
namespace {

constexpr int largestCell = 1024;
constexpr int rim = 4; ///< Texels that are drawn around a view, for the filter to read.
constexpr int cubeFaces = 6;
constexpr int mostSources = limits::lamps + samplesInAFrame;
constexpr int mostMatrices = 2 * mostSources; ///< One for each, and as many again for finer views.

/// A lamp as one frame sees it.
struct Source {
    Lamp lamp;
    LampPlace place;
    std::vector<ShadowView> views; ///< From the finest on.
    bool endsInCube = false;
    std::shared_ptr<const Casters> casters;
};

double outerAngleOf(const Lamp& lamp) {
    return glm::radians(glm::clamp(lamp.outerAngle, 0.1, 180.0));
}

bool casts(const StagedLamp& lamp, const Stage& stage) {
    return lamp.ofModel ? stage.light.shadows : lamp.values.shadows;
}

std::vector<Source> sourcesOf(const FramePlan& plan) {
    constexpr double ambientSoftness = 0.35; // blends the shadows of neighboring directions
    std::vector<Source> sources;
    const auto& refined = plan.view.refined;
    for (const StagedLamp& staged : plan.stage->lamps) {
        const int number = int(sources.size());
        Lamp& lamp = sources.emplace_back(Source{staged.values, LampPlace(staged, *plan.pose)}).lamp;
        LampPlace& place = sources.back().place;
        lamp.shadows = casts(staged, *plan.stage) && lamp.intensity > 0;
        if (!refined || lamp.size <= 0)
            continue;
        lamp.softness = 0; // its size softens the shadow
        if (lamp.type == LampType::Directional)
            place.back = spreadDirection(place.back, lamp.size, spreadPoint(refined->index, Spread::Lamps, 2 * number));
        else
            place.position += lampOffset(lamp.size, refined->index, number);
    }
    if (refined && hasAmbientShadows(plan))
        for (const auto& [direction, luminance] : ambientSamples(*plan.stage, refined->index))
            sources.push_back({{.type = LampType::Directional, .intensity = luminance, .softness = ambientSoftness},
                               LampPlace(direction)});
    return sources;
}

/// Of a lamp that has a place. One that stands far off gets a first view of only what is seen.
void addPlacedViews(Source& source, const Sphere& seen, bool mayAddOne) {
    const double widestInOneView = glm::radians(65.0);
    const glm::dvec3& from = source.place.position;
    const auto add = [&](const glm::dvec3& ahead, const glm::dvec3& up, double tangent) {
        source.views.push_back(perspectiveView(source.casters->bounds, seen, from, ahead, up, tangent));
    };
    source.endsInCube = source.lamp.type == LampType::Point || outerAngleOf(source.lamp) > widestInOneView;
    // A little more than a quarter turn, so that rounding leaves no gap between two faces.
    const double tangent = source.endsInCube ? 1.001 : std::tan(outerAngleOf(source.lamp));
    const double step = seen.radius / 4;
    const glm::dvec3 toSeen = glm::round(seen.center / step) * step - from;
    if (const double fine = (seen.radius + step) / glm::length(toSeen); mayAddOne && tooCoarse * fine < tangent)
        add(toSeen, upAcross(glm::normalize(toSeen)), fine);
    if (!source.endsInCube)
        return add(-source.place.back, upAcross(source.place.back), tangent);
    for (int face = 0; face < cubeFaces; ++face) { // as shaders/engine/shadows.glsl turns them
        const glm::dmat3 axes(face < 3 ? 1 : -1);
        add(axes[face % 3], -axes[(face + 2) % 3], tangent);
    }
}

void addViews(std::vector<Source>& sources, const FramePlan& plan, const Surfaces& surfaces) {
    std::array<std::shared_ptr<const Casters>, 2> casters; // by whether floors count
    std::optional<ViewSlices> slices;
    size_t spare = mostMatrices - mostSources;
    for (Source& source : sources) {
        if (!source.lamp.shadows)
            continue;
        const bool isPlaced = source.lamp.type != LampType::Directional;
        auto& shared = casters.at(size_t(isPlaced));
        source.casters = shared ? shared : shared = std::make_shared<const Casters>(plan, surfaces, isPlaced);
        if (!slices)
            slices = ViewSlices(plan, *shared).fromTarget(1);
        if (isPlaced) {
            addPlacedViews(source, slices->spheres[0], spare > 0);
        } else {
            source.views = parallelViews(shared->bounds, source.place.back, 1, *slices);
            if (source.views.size() > spare + 1)
                source.views.erase(source.views.begin(), source.views.end() - qsizetype(spare + 1));
        }
        spare -= source.views.size() - (source.endsInCube ? cubeFaces : 1);
    }
}

/// The three texels that say what light it gives.
void packLight(const Lamp& lamp, const LampPlace& place, const glm::dvec3& eye, std::span<glm::vec4> out) {
    const bool isPlaced = lamp.type != LampType::Directional;
    out[0] = isPlaced ? glm::vec4(place.position - eye, 1) : glm::vec4(place.back, 0);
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
    : block(1 + 4 * (mostSources + mostMatrices), glm::vec4(0)) {
    std::vector<Source> sources = sourcesOf(plan);
    if (mapSide > 0)
        addViews(sources, plan, surfaces);
    size_t count = 0;
    for (const Source& source : sources)
        count += source.views.size();
    const int across = std::max(int(std::ceil(std::sqrt(count))), 1);
    const int cell = std::min(largestCell, mapSide / across / 2 * 2);
    side = cell * across;
    block[0] = {plan.stage->lamps.size(), across, cell, 0};

    const glm::dvec3& eye = plan.view.origin;
    int matrices = 0;
    for (size_t index = 0; index < sources.size(); ++index) {
        const Source& source = sources[index];
        const std::span<glm::vec4> own = std::span(block).subspan(1 + 4 * index, 4);
        packLight(source.lamp, source.place, eye, own);
        const int used = std::max(int(cell / coarseness(source.lamp.softness) / 2) * 2 - 2 * rim, 2 * rim);
        const int drawn = used + 2 * rim;
        const size_t flat = source.views.size() - (source.endsInCube ? cubeFaces : 0);
        own[3] = {cells.size(), matrices, double(flat) + (source.endsInCube ? 1.5 : 0),
                  double(used) / std::max(cell, 1)};
        for (size_t place = 0; place < source.views.size(); ++place) {
            ShadowView view = source.views[place];
            // The faces of a cube share one matrix: that of the last, which looks along -z, from the lamp.
            if (place < flat || place + 1 == source.views.size()) {
                const glm::mat4 matrix = view.toClipFrom(place < flat ? eye : source.place.position);
                std::copy_n(&matrix[0], 4, block.begin() + 1 + qsizetype(4) * (mostSources + matrices++));
            }
            view.worldToClip = glm::scale(glm::dmat4(1), {glm::dvec2(double(used) / drawn), 1}) * view.worldToClip;
            const glm::ivec2 corner = glm::ivec2(cells.size() % across, cells.size() / across) * cell;
            cells.push_back({view, {corner + (cell - drawn) / 2, glm::ivec2(drawn)}, source.casters});
        }
    }
}

} // namespace limn
