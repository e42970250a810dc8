#include "core/editing/SceneEdits.h"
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
        : m_workspace(&workspace), m_before(workspace.project()), m_scene(workspace.stage().scene),
          m_pose(workspace.stage().poseAt(m_before.timeline.time)), m_gesture(newGesture()) {}

    void move(const QString& description, const glm::dmat4& motion) const {
        apply(description, [&](Project& project) { moveObjects(project, m_before, *m_scene, *m_pose, motion); });
    }
    void scale(const glm::dvec3& factors) const {
        apply(tr("Scale"), [&](Project& project) { scaleObjects(project, m_before, *m_scene, factors); });
    }

private:
    void apply(const QString& description, const Document::Edit& edit) const {
        if (m_workspace->stage().scene == m_scene) // a key may have changed the tree in the middle of the drag
            m_workspace->document().apply(description, edit, m_gesture);
    }

    Workspace* m_workspace;
    Project m_before;
    std::shared_ptr<const Scene> m_scene;
    std::shared_ptr<const Pose> m_pose;
    Gesture m_gesture;
};

struct Gizmo {
    Workspace* workspace;
    Projector projector;
    glm::vec3 pivot;
    QPointF center;
    float arm; ///< In the world.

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
                        const double fine = std::pow(10, std::floor(std::log10(arm / armPixels)));
                        held.move(tr("Move"), glm::translate(glm::dmat4(1), snapped(shift, snap ? moveSnap : fine)));
                    };
                }};
    }

    Grip turner(int axisIndex) const {
        constexpr int segments = 48;
        const glm::mat3 axes(1);
        const glm::vec3 axis = axes[axisIndex];
        std::vector<glm::vec3> ring;
        for (int i = 0; i <= segments; ++i) {
            const float angle = glm::two_pi<float>() * float(i) / segments;
            ring.push_back(pivot +
                           (axes[(axisIndex + 1) % 3] * std::cos(angle) + axes[(axisIndex + 2) % 3] * std::sin(angle)) *
                               arm);
        }
        return {projector.toWidget(ring),
                theme::axes[axisIndex],
                Grip::Tip::None,
                {},
                true,
                [*this, axis](const QPointF& start) {
                    return [*this, axis, start, held = Held(*workspace)](const QPointF& point, bool snap) {
                        const double side = glm::dot(axis, projector.rayThrough(center).direction) < 0 ? 1 : -1;
                        const double degrees = side * snapped(QLineF(center, start).angleTo({center, point}),
                                                              snap ? turnSnapDegrees : 0.1);
                        const glm::dmat4 toPivot = glm::translate(glm::dmat4(1), glm::dvec3(pivot));
                        held.move(tr("Rotate"),
                                  glm::translate(glm::rotate(toPivot, glm::radians(degrees), glm::dvec3(axis)),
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

} // namespace

std::vector<Grip> transformGrips(Workspace& workspace, const Projector& projector, Tool tool) {
    const std::vector<int> objects =
        tool == Tool::Select ? std::vector<int>() : selectedObjects(workspace.project(), workspace.scene());
    const auto pose = workspace.stage().poseAt(workspace.project().timeline.time);
    glm::vec3 pivot(0);
    for (const int object : objects)
        pivot += glm::vec3(pose->objectToWorld[object][3]) / float(objects.size());
    const auto center = projector.toWidget(pivot);
    if (objects.empty() || !center)
        return {};

    const Gizmo gizmo{&workspace, projector, pivot, *center, armPixels * projector.view.pixelSizeAt(pivot)};
    std::vector<Grip> grips;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 world = glm::mat3(1)[axis];
        grips.push_back(tool == Tool::Move ? gizmo.mover(world, theme::axes[axis])
                        : tool == Tool::Rotate
                            ? gizmo.turner(axis)
                            : gizmo.scaler(axis, unitOr(glm::vec3(pose->objectToWorld[objects[0]][axis]), world)));
    }
    if (tool != Tool::Rotate)
        grips.push_back(tool == Tool::Move ? gizmo.mover(std::nullopt, theme::text) : gizmo.scaler(-1, {}));
    return grips;
}

} // namespace limn
