#pragma once

#include "core/editing/Workspace.h"
#include "core/frame/View.h"

#include <QColor>
#include <QPolygonF>

namespace limn {

/// Between the world and the viewport's logical pixels, whose y runs down.
struct Projector {
    View view;

    std::optional<QPointF> toWidget(const glm::vec3& world) const {
        const auto pixel = view.toPixel(world);
        return pixel ? std::optional(QPointF(pixel->x, float(view.size.y) - pixel->y)) : std::nullopt;
    }
    Ray rayThrough(const QPointF& point) const { return view.rayThrough({point.x(), view.size.y - point.y()}); }
    /// The points that are in front of the eye.
    QPolygonF toWidget(const std::vector<glm::vec3>& points) const;
    /// How far along a line, from `origin`, the cursor is.
    float along(const glm::vec3& origin, const glm::vec3& direction, const QPointF& point) const;
    /// The point under the cursor that is as deep as `anchor`.
    glm::vec3 atDepthOf(const glm::vec3& anchor, const QPointF& point) const;
};

/// Something drawn over the picture that can be dragged or clicked. Grips are made anew for every frame.
struct Grip {
    enum class Tip { None, Arrow, Square, Disc };
    using Drag = std::function<void(const QPointF& point, bool snap)>;

    QPolygonF line; ///< The tip is at its last point.
    QColor color;
    Tip tip = Tip::None;
    QString label;         ///< One letter goes on the tip, and more beside it.
    bool lineGrips = true; ///< Else only the tip does.
    /// Called on the press. Returns what to do as the mouse moves, if anything.
    std::function<Drag(const QPointF& start)> begin;
    bool filled = false; ///< The line closes around an area, all of which grips.
};

enum class Tool { Select, Move, Rotate, Scale, Probe };

/// The gizmo on the selected objects and parts, along the world's axes or the first one's own.
std::vector<Grip> transformGrips(Workspace& workspace, const Projector& projector, Tool tool, bool localAxes);
/// The handles that the current effect's hints ask for.
std::vector<Grip> parameterGrips(Workspace& workspace, const Projector& projector);
std::vector<Grip> sunGrips(Workspace& workspace, const Projector& projector, const glm::vec3& center);
/// A disc on each lamp, and on a selected one its aim, its cone and its range.
std::vector<Grip> lampGrips(Workspace& workspace, const Projector& projector);
/// The orientation widget. A click on an axis looks from there.
std::vector<Grip> axisGrips(const View& view, const std::function<void(const glm::dvec3&)>& lookFrom);

} // namespace limn
