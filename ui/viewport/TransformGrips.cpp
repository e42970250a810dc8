#include "core/editing/Moving.h"
#include "ui/common/Theme.h"
#include "ui/viewport/Grip.h"

#include <QLineF>
#include <glm/gtc/matrix_transform.hpp>

namespace limn {
namespace {

constexpr float armPixels = 80;
constexpr double moveSnap = 0.25;
constexpr double turnSnapDegrees = 15;
constexpr double scaleSnap = 0.1;

template <class T>
T snapped(const T& value, double step) {
    return glm::round(value / step) * step;
}

/// The selection as it was when a drag began.
class Held {
public:
    explicit Held(Workspace& workspace)
        : m_workspace(&workspace), m_scene(workspace.stage().scene),
          m_selection(workspace.project(), *m_scene, *workspace.stage().poseAt(workspace.project().timeline.time)),
          m_gesture(newGesture()) {}

    void move(const QString& description, const glm::dmat4& motion) const {
        apply(description, [&](Project& project) { m_selection.move(project, motion, m_workspace->keying()); });
    }
    void scale(const glm::dvec3& factors) const {
        apply(tr("Scale"), [&](Project& project) { m_selection.scale(project, factors, m_workspace->keying()); });
    }

private:
    void apply(const QString& description, const Document::Edit& edit) const {
        if (m_workspace->stage().scene == m_scene) // a key may have changed the tree in the middle of the drag
            m_workspace->document().apply(description, edit, m_gesture);
    }

    Workspace* m_workspace;
    std::shared_ptr<const Scene> m_scene;
    HeldSelection m_selection;
    Gesture m_gesture;
};

struct Gizmo {
    Workspace* workspace;
    Projector projector;
    glm::vec3 pivot;
    QPointF center;
    float arm;       ///< In the world.
    glm::dmat3 axes; ///< That it moves along and turns about.

    /// Takes a shift in the world to whole steps along the axes.
    glm::dmat4 stepped(const glm::dvec3& shift, bool snap) const {
        const double fine = std::pow(10, std::floor(std::log10(arm / armPixels)));
        return glm::translate(glm::dmat4(1), axes * snapped(shift * axes, snap ? moveSnap : fine));
    }

    /// In the plane across an axis. It has no line where that is seen edge on.
    Grip slider(int across) const {
        const glm::vec3 normal = axes[across];
        const glm::vec3 sight = glm::normalize(projector.rayThrough(center).direction);
        if (std::abs(glm::dot(normal, sight)) < 0.2F)
            return {};
        const auto corner = [&](float first, float second) {
            return pivot +
                   (glm::vec3(axes[(across + 1) % 3]) * first + glm::vec3(axes[(across + 2) % 3]) * second) * arm;
        };
        const auto under = [*this, normal](const QPointF& point) -> std::optional<glm::dvec3> {
            const Ray ray = projector.rayThrough(point);
            const float depth = glm::dot(pivot - ray.origin, normal) / glm::dot(ray.direction, normal);
            if (!std::isfinite(depth) || (depth <= 0 && !projector.view.orthographic))
                return std::nullopt; // beyond the plane's horizon
            return ray.origin + ray.direction * depth;
        };
        constexpr float inner = 0.3F;
        constexpr float outer = 0.55F;
        return {.line = projector.toWidget({corner(inner, inner), corner(outer, inner), corner(outer, outer),
                                            corner(inner, outer), corner(inner, inner)}),
                .color = theme::axes[across],
                .begin =
                    [*this, under](const QPointF& start) {
                        return [*this, under, start, held = Held(*workspace)](const QPointF& point, bool snap) {
                            if (const auto from = under(start), to = under(point); from && to)
                                held.move(tr("Move"), stepped(*to - *from, snap));
                        };
                    },
                .filled = true};
    }

    /// Along an axis, or without one across the view.
    Grip mover(const std::optional<glm::vec3>& axis, const QColor& color) const {
        return {axis ? projector.toWidget({pivot, pivot + *axis * arm}) : QPolygonF({center}),
                color,
                axis ? Grip::Tip::Arrow : Grip::Tip::Disc,
                {},
                true,
                [*this, axis](const QPointF& start) {
                    return [*this, axis, start, held = Held(*workspace)](const QPointF& point, bool snap) {
                        const glm::dvec3 shift =
                            axis ? *axis * (projector.along(pivot, *axis, point) - projector.along(pivot, *axis, start))
                                 : projector.atDepthOf(pivot, point) - projector.atDepthOf(pivot, start);
                        held.move(tr("Move"), stepped(shift, snap));
                    };
                }};
    }

    Grip turner(int axisIndex) const {
        constexpr int segments = 48;
        const glm::mat3 own(axes);
        const glm::vec3 axis = own[axisIndex];
        std::vector<glm::vec3> ring;
        for (int i = 0; i <= segments; ++i) {
            const float angle = glm::two_pi<float>() * float(i) / segments;
            ring.push_back(pivot +
                           (own[(axisIndex + 1) % 3] * std::cos(angle) + own[(axisIndex + 2) % 3] * std::sin(angle)) *
                               arm);
        }
        return {projector.toWidget(ring),
                theme::axes[axisIndex],
                Grip::Tip::None,
                {},
                true,
                [*this, axis, exact = axes[axisIndex]](const QPointF& start) {
                    return [*this, axis, exact, start, held = Held(*workspace)](const QPointF& point, bool snap) {
                        const double side = glm::dot(axis, projector.rayThrough(center).direction) < 0 ? 1 : -1;
                        const double degrees = side * snapped(QLineF(center, start).angleTo({center, point}),
                                                              snap ? turnSnapDegrees : 0.1);
                        const glm::dmat4 toPivot = glm::translate(glm::dmat4(1), glm::dvec3(pivot));
                        held.move(tr("Rotate"), glm::translate(glm::rotate(toPivot, glm::radians(degrees), exact),
                                                               -glm::dvec3(pivot)));
                    };
                }};
    }

    /// Along one of the object's own axes, or for -1 along all.
    Grip scaler(int axisIndex, const glm::vec3& axis) const {
        const bool uniform = axisIndex < 0;
        return {uniform ? QPolygonF({center}) : projector.toWidget({pivot, pivot + axis * arm}),
                uniform ? theme::text : theme::axes[axisIndex],
                Grip::Tip::Square,
                {},
                true,
                [=, *this](const QPointF& start) {
                    return [=, *this, held = Held(*workspace)](const QPointF& point, bool snap) {
                        const double factor =
                            uniform
                                ? std::exp2((point.x() - start.x() + start.y() - point.y()) / armPixels)
                                : 1 + (projector.along(pivot, axis, point) - projector.along(pivot, axis, start)) / arm;
                        const double step = snap ? scaleSnap : 0.001;
                        const double rounded = snapped(factor, step) == 0 ? step : snapped(factor, step);
                        glm::dvec3 factors(uniform ? rounded : 1);
                        factors[std::max(axisIndex, 0)] = rounded;
                        held.scale(factors);
                    };
                }};
    }
};

/// At right angles and of length 1, whatever the matrix's scale and shear.
glm::dmat3 axesOf(const glm::dmat4& matrix) {
    const glm::dvec3 x = glm::normalize(glm::dvec3(matrix[0]));
    const glm::dvec3 z = glm::normalize(glm::cross(x, glm::dvec3(matrix[1])));
    return std::isfinite(glm::length(z)) ? glm::dmat3(x, glm::cross(z, x), z) : glm::dmat3(1);
}

} // namespace

std::vector<Grip> transformGrips(Workspace& workspace, const Projector& projector, Tool tool, bool localAxes) {
    const Scene& scene = workspace.scene();
    const std::vector<int> nodes =
        tool == Tool::Select || tool == Tool::Probe ? std::vector<int>() : movedNodes(workspace.project(), scene);
    if (nodes.empty())
        return {};
    const auto pose = workspace.stage().poseAt(workspace.project().timeline.time);
    glm::dvec3 pivot(0);
    for (const int node : nodes)
        pivot += glm::dvec3(nodeToWorld(scene, *pose, node)[3]) / double(nodes.size());
    const auto center = projector.toWidget(glm::vec3(pivot));
    if (!center)
        return {};

    const glm::dmat4 first = nodeToWorld(scene, *pose, nodes[0]);
    const Gizmo gizmo{&workspace,
                      projector,
                      pivot,
                      *center,
                      armPixels * projector.view.pixelSizeAt(pivot),
                      localAxes ? axesOf(first) : glm::dmat3(1)};
    std::vector<Grip> grips;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 direction = gizmo.axes[axis];
        grips.push_back(tool == Tool::Move     ? gizmo.mover(direction, theme::axes[axis])
                        : tool == Tool::Rotate ? gizmo.turner(axis)
                                               : gizmo.scaler(axis, unitOr(glm::vec3(first[axis]), direction)));
    }
    for (int across = 0; across < 3 && tool == Tool::Move; ++across)
        grips.push_back(gizmo.slider(across));
    if (tool != Tool::Rotate)
        grips.push_back(tool == Tool::Move ? gizmo.mover(std::nullopt, theme::text) : gizmo.scaler(-1, {}));
    return grips;
}

} // namespace limn
