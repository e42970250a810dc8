#include "core/editing/Placement.h"
#include "core/editing/SceneEdits.h"
#include "core/frame/Lamps.h"
#include "core/project/KeyOwners.h"
#include "core/project/Materials.h"
#include "ui/common/Theme.h"
#include "ui/viewport/Grip.h"

#include <QGuiApplication>
#include <glm/gtc/constants.hpp>

namespace limn {
namespace {

constexpr float reachInPixels = 130; ///< Of a cone, and of the line that aims.

double stepped(double value, double step) {
    return std::round(value / step) / (1 / step) + 0.0;
}

std::vector<glm::vec3> circle(const glm::vec3& center, const glm::vec3& first, const glm::vec3& second) {
    constexpr int segments = 48;
    std::vector<glm::vec3> points;
    for (int index = 0; index <= segments; ++index) {
        const float angle = glm::two_pi<float>() * float(index) / segments;
        points.push_back(center + first * std::cos(angle) + second * std::sin(angle));
    }
    return points;
}

/// One lamp as it stands in this frame. A drag keeps a copy.
class LampHandles {
public:
    LampHandles(Workspace& workspace, const Projector& projector, const StagedLamp& lamp, const Pose& pose)
        : m_workspace(&workspace), m_projector(projector), m_lamp(lamp.values), m_node(lamp.node),
          m_object(workspace.scene().nodes[lamp.node].object), m_place(LampPlace(lamp, pose).position),
          m_ahead(-LampPlace(lamp, pose).back), m_reach(projector.view.pixelSizeAt(m_place) * reachInPixels) {
        if (const int parent = workspace.scene().seeds[m_object].parent; parent >= 0)
            m_toParent = glm::inverse(pose.objectToWorld[parent]);
    }

    void addTo(std::vector<Grip>& grips, bool selected) const {
        if (!(m_reach > 0))
            return;
        const glm::vec3 own = glm::clamp(glm::vec3(m_lamp.color.srgb), 0.25F, 1.0F) * glm::vec3(1, 0.92F, 0.6F);
        const QColor color = selected ? theme::accent : QColor::fromRgbF(own.r, own.g, own.b);
        const auto add = [&](const std::vector<glm::vec3>& points, Grip::Tip tip = Grip::Tip::None,
                             const Begin& begin = {}) {
            grips.push_back({m_projector.toWidget(points), color, tip, {}, false, begin});
        };
        const View& view = m_projector.view;
        add(circle(m_place, view.right * m_reach / 11.0F, view.up * m_reach / 11.0F));
        if (selected && m_lamp.range > 0 && m_lamp.type != LampType::Directional)
            add(circle(m_place, view.right * float(m_lamp.range), view.up * float(m_lamp.range)), Grip::Tip::Square,
                ranging());
        if (selected && m_lamp.type == LampType::Spot) {
            for (const auto angle : {&Lamp::innerAngle, &Lamp::outerAngle})
                add(rim(m_lamp.*angle, angle == &Lamp::innerAngle), Grip::Tip::Square, widening(angle));
            const std::vector<glm::vec3> outer = rim(m_lamp.outerAngle, false);
            add({outer.front(), m_place, outer[outer.size() / 2]});
        }
        if (m_lamp.type != LampType::Point && selected)
            add({m_place, m_place + m_ahead * m_reach}, Grip::Tip::Arrow, aiming());
        else if (m_lamp.type != LampType::Point)
            add({m_place, m_place + m_ahead * m_reach / 3.0F});
        add({m_place}, Grip::Tip::Disc, moving());
    }

private:
    using Begin = std::function<Grip::Drag(const QPointF&)>;
    using Change = std::function<void(SceneObject&, const QPointF& start, const QPointF& point, bool snap)>;

    /// At right angles to the lamp's axis, and across the view.
    glm::vec3 side() const { return unitOr(glm::cross(m_ahead, m_projector.view.forward), m_projector.view.right); }

    /// Where a cone ends. It starts at the side.
    std::vector<glm::vec3> rim(double degrees, bool farSide) const {
        const float angle = glm::radians(glm::clamp(float(degrees), 0.0F, 180.0F));
        const glm::vec3 across = side() * m_reach * std::sin(angle) * (farSide ? -1.0F : 1.0F);
        return circle(m_place + m_ahead * m_reach * std::cos(angle), across, glm::cross(m_ahead, across));
    }

    glm::vec3 dragged(const glm::vec3& anchor, const QPointF& start, const QPointF& point) const {
        return m_projector.atDepthOf(anchor, point) - m_projector.atDepthOf(anchor, start);
    }

    Begin editing(const QString& description, const Change& change) const {
        return [workspace = m_workspace, object = size_t(m_object), description,
                change](const QPointF& start) -> Grip::Drag {
            return [=, gesture = newGesture()](const QPointF& point, bool snap) {
                const auto edit = [&](Project& project) {
                    const std::vector<SceneObject*> objects = objectsInOrder(project);
                    if (object < objects.size() && objects[object]->light)
                        editFields(project, workspace->keying(), [&] { change(*objects[object], start, point, snap); });
                };
                workspace->document().apply(description, edit, gesture);
            };
        };
    }

    /// A press selects, as on a surface, and a drag moves it across the view.
    Begin moving() const {
        const Begin drag = editing(tr("Move the lamp"), [self = *this](SceneObject& object, const QPointF& start,
                                                                       const QPointF& point, bool snap) {
            const glm::dvec3 place =
                self.m_toParent * glm::dvec4(self.m_place + self.dragged(self.m_place, start, point), 1);
            for (int axis = 0; axis < 3 && std::isfinite(glm::length(place)); ++axis)
                object.position[axis] = stepped(place[axis], snap ? 0.25 : 0.001);
        });
        return [drag, workspace = m_workspace, node = m_node](const QPointF& start) {
            const bool adds = QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier);
            QStringList selection = adds ? workspace->project().selection : QStringList();
            setListed(selection, workspace->scene(), node, workspace->scene().groups(selection)[node] == 0);
            workspace->document().select(selection);
            return adds ? Grip::Drag() : drag(start);
        };
    }

    /// The tip slides on a sphere around the lamp, and stays on its own side of it.
    Begin aiming() const {
        return editing(tr("Aim the lamp"), [self = *this](SceneObject& object, const QPointF& start,
                                                          const QPointF& point, bool snap) {
            const glm::vec3& forward = self.m_projector.view.forward;
            const float depth = glm::dot(self.m_ahead, forward);
            const glm::vec3 flat =
                self.m_ahead - forward * depth + self.dragged(self.m_place, start, point) / self.m_reach;
            const glm::vec3 ahead =
                flat + forward * std::copysign(std::sqrt(std::max(1 - glm::dot(flat, flat), 0.0F)), depth);
            const glm::dvec3 turn =
                rotationToward(glm::dmat3(self.m_toParent) * glm::dvec3(ahead) * std::copysign(1.0, object.scale.z));
            // Keys mix angles, so this one must not jump by a turn.
            const double turns = std::round((object.rotation.y - turn.y) / 360);
            if (std::isfinite(glm::length(turn)))
                object.rotation = {stepped(turn.x, snap ? 15 : 1), stepped(turn.y, snap ? 15 : 1) + 360 * turns, 0};
        });
    }

    Begin widening(double Lamp::*angle) const {
        return editing(tr("Change the lamp's cone"), [self = *this, angle](SceneObject& object, const QPointF& start,
                                                                           const QPointF& point, bool snap) {
            const glm::vec3 tip = self.rim(self.m_lamp.*angle, angle == &Lamp::innerAngle).back();
            const glm::vec3 way = unitOr(tip + self.dragged(tip, start, point) - self.m_place, self.m_ahead);
            const double degrees = glm::degrees(std::acos(glm::clamp(glm::dot(way, self.m_ahead), -1.0F, 1.0F)));
            if (object.light)
                (*object.light).*angle = stepped(degrees, snap ? 5 : 1);
        });
    }

    Begin ranging() const {
        return editing(tr("Change the lamp's range"), [self = *this](SceneObject& object, const QPointF&,
                                                                     const QPointF& point, bool snap) {
            const double step = snap ? 0.25 : 0.001;
            const double range = glm::distance(self.m_projector.atDepthOf(self.m_place, point), self.m_place);
            if (object.light)
                object.light->range = std::max(stepped(range, step), step);
        });
    }

    Workspace* m_workspace;
    Projector m_projector;
    Lamp m_lamp;
    int m_node;
    int m_object;
    glm::vec3 m_place;
    glm::vec3 m_ahead;
    float m_reach; ///< In the world. Not above 0 behind the eye.
    glm::dmat4 m_toParent{1};
};

} // namespace

std::vector<Grip> lampGrips(Workspace& workspace, const Projector& projector) {
    const Stage& stage = workspace.stage();
    if (stage.lamps.empty())
        return {};
    const auto pose = stage.poseAt(workspace.project().timeline.time);
    const std::vector<int> selected = stage.scene->groups(workspace.project().selection);
    std::vector<Grip> grips;
    for (const StagedLamp& lamp : stage.lamps)
        if (!lamp.ofModel)
            LampHandles(workspace, projector, lamp, *pose).addTo(grips, selected[lamp.node] != 0);
    return grips;
}

} // namespace limn
