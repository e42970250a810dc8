#include "core/stage/Fitting.h"

#include "core/effect/EffectCode.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {
namespace {

/// A material that lights itself is left alone, since saved projects rely on its defaults.
std::vector<int> parametersToFit(const Look& look, const MaterialEntry* entry) {
    std::vector<int> found;
    const auto isSurface = [](const PassCode& pass) { return pass.surface.has_value(); };
    if (!entry || !look.effect || !look.effect->code || std::ranges::none_of(look.effect->code->passes, isSurface))
        return found;
    for (size_t index = 0; index < look.values.size(); ++index) {
        const Parameter& parameter = look.effect->parameters[index];
        const bool isInherited = look.values[index].numbers != parameter.initial;
        if (parameter.addedFits && !isInherited && !entry->values.contains(parameter.name))
            found.push_back(int(index));
    }
    return found;
}

/// Only the scales, so that turning an object does not change its size.
std::vector<glm::dmat4> unturned(std::vector<glm::dmat4> placements) {
    for (glm::dmat4& matrix : placements)
        matrix = glm::scale(glm::dmat4(1), {glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])});
    return placements;
}

using BoundsByEntry = std::map<const MaterialEntry*, Bounds>;

BoundsByEntry largestUsers(const Stage& stage, const std::vector<const MaterialEntry*>& entries,
                           const std::vector<glm::dmat4>& placements) {
    const Scene& scene = *stage.scene;
    const Pose pose = poseScene(scene, placements, 0, stage.clipTimings, {});
    std::map<std::pair<const MaterialEntry*, int>, Bounds> byObject;
    for (size_t part = 0; part < scene.parts.size(); ++part)
        if (const int material = stage.partMaterials[part]; material != Stage::notDrawn)
            byObject[{entries[material], scene.nodes[scene.parts[part].node].object}].add(pose.partBounds[part]);
    BoundsByEntry largest;
    for (const auto& [key, bounds] : byObject)
        if (bounds.radius() > largest[key.first].radius())
            largest[key.first] = bounds;
    return largest;
}

bool isPlace(const Parameter& parameter) {
    return parameter.meaning == Parameter::Meaning::Height || parameter.meaning == Parameter::Meaning::Point;
}

} // namespace

double powerOfTenNear(double length) {
    return std::pow(10, std::round(std::log10(std::max(length, 1e-4))));
}

glm::dvec3 rounded(const glm::dvec3& vector, double stepsPerUnit) {
    return glm::round(vector * stepsPerUnit) / stepsPerUnit + 0.0;
}

Bounds orUnitCube(const Bounds& bounds) {
    return bounds.radius() > 0 ? bounds : Bounds{{-0.5, 0, -0.5}, {0.5, 1, 0.5}};
}

glm::dvec3 fittedValue(const Parameter& parameter, const Bounds& subject) {
    const double fraction = parameter.added.value_or(0);
    glm::dvec3 numbers(isPlace(parameter) ? glm::mix(double(subject.low.y), double(subject.high.y), fraction)
                                          : fraction * subject.radius());
    if (parameter.meaning == Parameter::Meaning::Point)
        numbers = {subject.center().x, numbers.y, subject.center().z};
    return rounded(numbers, 100 / powerOfTenNear(subject.radius()));
}

void fitSurfaces(Stage& stage, const std::vector<const MaterialEntry*>& entries) {
    std::optional<BoundsByEntry> sizes;
    std::optional<BoundsByEntry> places;
    for (size_t material = 0; material < entries.size(); ++material) {
        Look& look = stage.materials[material].look;
        for (const int index : parametersToFit(look, entries[material])) {
            const Parameter& parameter = look.effect->parameters[index];
            std::optional<BoundsByEntry>& users = isPlace(parameter) ? places : sizes;
            if (!users)
                users =
                    largestUsers(stage, entries, isPlace(parameter) ? stage.placements : unturned(stage.placements));
            const glm::dvec3 numbers = fittedValue(parameter, orUnitCube((*users)[entries[material]]));
            decodeValue(parameter, encodeValue(parameter, {numbers, 0}), look.values[index].numbers);
        }
    }
}

} // namespace limn
