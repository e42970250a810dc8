#include "core/editing/EffectEdits.h"
#include "core/frame/Lighting.h"
#include "core/project/KeyOwners.h"
#include "ui/common/Theme.h"
#include "ui/viewport/Grip.h"

namespace limn {
namespace {

using NumbersAt = std::function<glm::dvec4(const QPointF& start, const QPointF& point)>;

/// Drags a parameter of the current effect.
std::function<Grip::Drag(const QPointF&)> dragging(Workspace& workspace, const Parameter& parameter,
                                                   const NumbersAt& numbersAt) {
    return [&workspace, parameter, numbersAt](const QPointF& start) {
        return [=, &workspace, effect = workspace.currentEffect(), gesture = newGesture()](const QPointF& point,
                                                                                           bool snap) {
            const double steps = snap ? 4 : 1000;
            workspace.document().apply(
                tr("Change %1").arg(parameter.label),
                [&](Project& project) {
                    if (effect < int(project.effects.size()))
                        setValue(project.effects[effect].values, parameter.name,
                                 encodeValue(parameter, glm::round(numbersAt(start, point) * steps) / steps),
                                 workspace.keying());
                },
                gesture);
        };
    };
}

/// A square at that height, around the middle of the view.
Grip heightGrip(Workspace& workspace, const Projector& projector, const Parameter& parameter, double height) {
    const View& view = projector.view;
    const glm::vec3 target = workspace.project().camera.value_or(Camera()).target;
    const glm::vec3 middle(target.x, height, target.z);
    const glm::vec3 across = view.right * view.pixelSizeAt(target) * float(view.size.x) * 0.25F;
    const glm::vec3 away = glm::cross({0, 1, 0}, across);
    const glm::vec3 handle = middle + across;
    return {projector.toWidget(
                {handle, handle + away, middle - across + away, middle - across - away, handle - away, handle}),
            theme::accent,
            Grip::Tip::Disc,
            parameter.label,
            false,
            dragging(workspace, parameter, [=](const QPointF& start, const QPointF& point) {
                return glm::dvec4(height + projector.along(handle, {0, 1, 0}, point) -
                                  projector.along(handle, {0, 1, 0}, start));
            })};
}

/// Slides level, or across the view where that is seen edge on.
Grip pointGrip(Workspace& workspace, const Projector& projector, const Parameter& parameter, const glm::vec3& place) {
    const auto under = [=](const QPointF& point) {
        const Ray ray = projector.rayThrough(point);
        const float depth = (place.y - ray.origin.y) / ray.direction.y;
        return std::abs(projector.view.forward.y) > 0.15F && std::isfinite(depth) && depth > 0
                   ? ray.origin + ray.direction * depth
                   : projector.atDepthOf(place, point);
    };
    return {projector.toWidget(std::vector{place}),
            theme::accent,
            Grip::Tip::Disc,
            parameter.label,
            false,
            dragging(workspace, parameter, [=](const QPointF& start, const QPointF& point) {
                return glm::dvec4(place + under(point) - under(start), 0);
            })};
}

} // namespace

std::vector<Grip> parameterGrips(Workspace& workspace, const Projector& projector) {
    if (workspace.currentEffect() < 0 || !workspace.stage().effects[workspace.currentEffect()].draws())
        return {};
    const Look& look = workspace.stage().effects[workspace.currentEffect()].look;
    std::vector<Grip> grips;
    for (size_t index = 0; index < look.values.size(); ++index) {
        const Parameter& parameter = look.effect->parameters[index];
        if (parameter.meaning == Parameter::Meaning::Height)
            grips.push_back(heightGrip(workspace, projector, parameter, look.values[index].numbers.x));
        else if (parameter.meaning == Parameter::Meaning::Point)
            grips.push_back(pointGrip(workspace, projector, parameter, look.values[index].numbers));
    }
    return grips;
}

std::vector<Grip> sunGrips(Workspace& workspace, const Projector& projector, const glm::vec3& center) {
    const View& view = projector.view;
    const float radius = view.pixelSizeAt(center) * float(std::min(view.size.x, view.size.y)) * 0.36F;
    const glm::vec3 sun = sunDirection(workspace.stage().light);
    // The sun slides on a sphere around the view's middle, and stays on its own side of it.
    const float side = glm::dot(sun, view.forward) > 0 ? 1 : -1;
    const auto begin = [=, &workspace](const QPointF& start) -> Grip::Drag {
        return [=, &workspace, gesture = newGesture()](const QPointF& point, bool snap) {
            const glm::vec3 flat = sun - view.forward * glm::dot(sun, view.forward) +
                                   (projector.atDepthOf(center, point) - projector.atDepthOf(center, start)) / radius;
            const glm::vec3 toSun =
                unitOr(flat + view.forward * side * std::sqrt(std::max(1 - glm::dot(flat, flat), 0.0F)), sun);
            const auto degrees = [&](double radians) {
                return std::round(glm::degrees(radians) / (snap ? 15 : 1)) * (snap ? 15 : 1);
            };
            workspace.document().apply(
                tr("Move the sun"),
                [&](Project& project) {
                    editFields(project, workspace.keying(), [&, &light = project.light] {
                        const double azimuth = degrees(std::atan2(toSun.x, toSun.z));
                        // Keys mix angles, so this one must not jump by a turn.
                        const double turns =
                            light.keys.contains("azimuth") ? std::round((light.azimuth - azimuth) / 360) : 0;
                        light.azimuth = azimuth + 360 * turns;
                        light.elevation = degrees(std::asin(toSun.y));
                    });
                },
                gesture);
        };
    };
    return {{projector.toWidget({center, center + sun * radius}), QColor(0xff, 0xdd, 0x66), Grip::Tip::Disc, tr("Sun"),
             false, begin}};
}

std::vector<Grip> axisGrips(const View& view, const std::function<void(const glm::dvec3&)>& lookFrom) {
    constexpr double arm = 30;
    const QPointF center(view.size.x - arm - 20, arm + 20);
    std::multimap<float, Grip> farToNear;
    for (int index = 0; index < 6; ++index) {
        const bool positive = index < 3;
        const glm::vec3 axis = glm::mat3(positive ? 1 : -1)[index % 3];
        const QPointF tip = center + QPointF(glm::dot(axis, view.right), -glm::dot(axis, view.up)) * arm;
        farToNear.emplace(-glm::dot(axis, view.forward),
                          Grip{positive ? QPolygonF({center, tip}) : QPolygonF({tip}),
                               theme::axes[index % 3].darker(positive ? 100 : 220), Grip::Tip::Disc,
                               positive ? QString("XYZ"[index]) : QString(), false, [=](const QPointF&) {
                                   lookFrom(axis);
                                   return Grip::Drag();
                               }});
    }
    std::vector<Grip> grips;
    for (const auto& entry : farToNear)
        grips.push_back(entry.second);
    return grips;
}

} // namespace limn
