#include "core/editing/Placement.h"

#include "core/base/Names.h"
#include "core/scene/Shapes.h"
#include "core/stage/Fitting.h"

namespace limn {
namespace {

/// Level, and along the world's x or z: whichever points most nearly at the camera.
glm::dvec3 axisToward(const Camera& camera) {
    const glm::dvec3 back = camera.position - camera.target;
    return std::abs(back.x) > std::abs(back.z) ? glm::dvec3(std::copysign(1, back.x), 0, 0)
                                               : glm::dvec3(0, 0, std::copysign(1, back.z));
}

glm::dvec3 rightOf(const glm::dvec3& back) {
    return glm::cross(glm::dvec3(0, 1, 0), back);
}

bool overlap(const Bounds& one, const Bounds& other) {
    return glm::all(glm::lessThan(one.low, other.high) && glm::lessThan(other.low, one.high));
}

/// Whether the box, scaled and moved, would be inside nothing that is drawn. Touching does not count.
bool isFree(const Bounds& box, const glm::dvec3& place, double scale, const Stage& stage, const Pose& pose) {
    const glm::vec3 middle = place + glm::dvec3(box.center()) * scale;
    const glm::vec3 half = box.halfSize() * float(scale * 0.98);
    for (size_t part = 0; part < pose.partBounds.size(); ++part)
        if (stage.partMaterials[part] != Stage::notDrawn &&
            overlap({middle - half, middle + half}, pose.partBounds[part]))
            return false;
    return true;
}

} // namespace

SceneObject placeShape(const QString& shape, const Stage& stage, const Pose& pose, const Camera& camera) {
    constexpr int mostSteps = 16; // of a quarter of its size; after that it goes beside everything
    const double size = powerOfTenNear(glm::distance(camera.position, camera.target) / 6);
    const Bounds own = shapeModel(shape)->meshes[0]->sections[0].bounds;
    glm::dvec3 middle = rounded(camera.target, 4 / size);
    middle.y = std::round(-own.low.y * 100) / 100 * size + 0.0;
    SceneObject object{.name = asLabel(shape), .shape = shape, .position = middle, .scale = glm::dvec3(size)};
    for (int step = 0; step <= mostSteps; ++step) {
        if (const glm::dvec3 place = middle + rightOf(axisToward(camera)) * (step * size / 4);
            isFree(own, place, size, stage, pose)) {
            object.position = place;
            return object;
        }
    }
    const Bounds standing = subjectBounds(stage, pose, {});
    const glm::dvec3 right = rightOf(axisToward(camera));
    object.position += right * (glm::dot(glm::dvec3(standing.center()) - middle, right) +
                                glm::length(glm::dvec3(standing.halfSize()) * right) + size);
    object.position = standing.empty() ? middle : rounded(object.position, 4 / size);
    return object;
}

Bounds subjectBounds(const Stage& stage, const Pose& pose, const QStringList& selection) {
    const std::vector<int> selected = stage.scene->groups(selection);
    Bounds chosen;
    Bounds all;
    for (size_t part = 0; part < pose.partBounds.size(); ++part) {
        const Bounds& box = pose.partBounds[part];
        if (stage.partMaterials[part] == Stage::notDrawn || box.halfSize().y < box.radius() / 30)
            continue;
        all.add(box);
        if (selected[stage.scene->parts[part].node] != 0)
            chosen.add(box);
    }
    return chosen.empty() ? all : chosen;
}

SceneObject placeGround(const Bounds& subject) {
    const Bounds box = orUnitCube(subject);
    const double unit = powerOfTenNear(box.radius());
    glm::dvec3 place = rounded(box.center(), 1 / unit);
    place.y = rounded(box.low, 1000 / unit).y;
    const double side = std::ceil(10 * box.radius() / unit) * unit;
    return {.name = tr("Ground"),
            .shape = "plane",
            .position = place,
            .scale = {side, 1, side},
            .material = MaterialEntry{.values = {{"color", "#566174"}}}};
}

SceneObject placeSweep(const Bounds& subject, const Camera& camera) {
    SceneObject sweep = placeGround(subject);
    const glm::dvec3 back = camera.position - camera.target;
    const double side = sweep.scale.x;
    sweep.name = tr("Sweep");
    sweep.shape = "sweep";
    sweep.rotation.y = std::round(glm::degrees(std::atan2(back.x, back.z))) + 0.0;
    sweep.scale = {3 * side, side, side};
    sweep.material = MaterialEntry{.values = {{"color", "#b4b7bd"}, {"roughness", 0.9}}};
    return sweep;
}

SceneObject placeTerrain(const Bounds& subject, const Camera& camera) {
    SceneObject terrain = placeSweep(subject, camera);
    const double side = 2 * terrain.scale.z;
    terrain.name = tr("Terrain");
    terrain.shape = "terrain";
    terrain.scale = {side, side / 4, side};
    terrain.material = placeGround(subject).material;
    return terrain;
}

SceneObject placeWall(const Bounds& subject, const Camera& camera) {
    const Bounds box = orUnitCube(subject);
    const glm::dvec3 back = axisToward(camera);
    const glm::dvec3 right = rightOf(back);
    const glm::dvec3 half = box.halfSize();
    const double thickness = box.radius() / 12;
    const double width = std::max(glm::length(half * right), half.y) * 1.2;
    const double height = std::max(2 * half.y, double(box.radius()));
    const double ahead = glm::length(half * back) + 2 * thickness;

    // One edge is on the line of sight to the subject's middle.
    const glm::dvec3 sight = camera.position - camera.target;
    const double edge = ahead * glm::dot(sight, right) / std::max(glm::dot(sight, back), 1e-9);
    glm::dvec3 place = glm::dvec3(box.center()) + back * ahead + right * (edge + width / 2);
    place.y = box.low.y + height / 2;
    const double stepsPerUnit = 100 / powerOfTenNear(box.radius());
    return {.name = tr("Wall"),
            .shape = "cube",
            .position = rounded(place, stepsPerUnit),
            .scale =
                rounded(glm::abs(back) * thickness + glm::abs(right) * width + glm::dvec3(0, height, 0), stepsPerUnit)};
}

SceneObject placeLamp(LampType type, const Bounds& subject, const Camera& camera,
                      const std::vector<glm::dvec3>& others) {
    const Bounds box = orUnitCube(subject);
    const glm::dvec3 back = axisToward(camera);
    const auto offsetOf = [&](size_t corner) {
        const size_t level = corner / 4;
        return (rightOf(back) * (corner % 2 == 0 ? 0.8 : -0.8) + glm::dvec3(0, 0.7 + 0.5 * double(level), 0) +
                back * (corner % 4 < 2 ? 0.6 : -0.6)) *
               double(box.radius());
    };
    size_t corner = 0;
    const auto standsThere = [&](const glm::dvec3& other) {
        return glm::distance(other, glm::dvec3(box.center()) + offsetOf(corner)) < box.radius() / 5;
    };
    while (corner < others.size() && std::ranges::any_of(others, standsThere))
        ++corner;
    const glm::dvec3 offset = offsetOf(corner);
    const double strength = type == LampType::Directional ? 0.5 : 0.6 * glm::dot(offset, offset);
    return {.name = tr("Lamp"),
            .position = rounded(glm::dvec3(box.center()) + offset, 100 / powerOfTenNear(box.radius())),
            .rotation = type == LampType::Point ? glm::dvec3(0) : rounded(rotationToward(-offset), 1),
            .light = Lamp{.type = type, .intensity = QString::number(strength, 'g', 2).toDouble()}};
}

void placeBeside(SceneObject& object, const std::shared_ptr<const Model>& model, Bounds& standing,
                 const Camera& camera) {
    Bounds own;
    for (const Bounds& part : poseScene(Scene({{.model = model}}), {glm::dmat4(1)}, 0, {{}}, {}).partBounds)
        own.add(part);
    if (own.empty())
        return;
    if (!standing.empty() && overlap(own, standing)) {
        const glm::dvec3 right = rightOf(axisToward(camera));
        const double apart = glm::dot(glm::dvec3(standing.center() - own.center()), right) +
                             glm::length(glm::dvec3(standing.halfSize() + 1.2F * own.halfSize()) * right);
        object.position = rounded(right * apart, 100 / powerOfTenNear(own.radius()));
    }
    standing.add(Bounds{own.low + glm::vec3(object.position), own.high + glm::vec3(object.position)});
}

glm::dvec3 stepAside(const Bounds& original, const Stage& stage, const Pose& pose, const Camera& camera) {
    constexpr int mostSteps = 3; // further off it would leave the view
    const Bounds box = orUnitCube(original);
    const glm::dvec3 right = rightOf(axisToward(camera));
    const double width = std::max(2 * glm::length(glm::dvec3(box.halfSize()) * right), box.radius() / 4.0);
    const glm::dvec3 step = rounded(right * 1.1 * width, 100 / powerOfTenNear(box.radius()));
    for (int steps = 1; steps <= mostSteps; ++steps)
        for (const double side : {1, -1})
            if (const glm::dvec3 offset = step * (side * steps) + 0.0; isFree(box, offset, 1, stage, pose))
                return offset;
    return step;
}

QJsonObject firstValues(const Effect& effect, const Bounds& subject) {
    QJsonObject values;
    for (const Parameter& parameter : effect.parameters) {
        if (!parameter.added)
            continue;
        const glm::dvec3 numbers =
            parameter.addedFits ? fittedValue(parameter, orUnitCube(subject)) : glm::dvec3(*parameter.added);
        values[parameter.name] = encodeValue(parameter, {numbers, 0});
    }
    return values;
}

glm::dvec3 rotationToward(const glm::dvec3& direction) {
    return glm::degrees(glm::dvec3(std::atan2(direction.y, std::hypot(direction.x, direction.z)),
                                   std::atan2(-direction.x, -direction.z), 0));
}

} // namespace limn
