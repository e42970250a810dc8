#include "core/base/EnumName.h"
#include "core/base/Library.h"
#include "core/base/Names.h"
#include "core/editing/Placement.h"
#include "core/editing/SceneEdits.h"
#include "core/project/Materials.h"
#include "core/scene/Shapes.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/menus/Menus.h"

namespace limn {
namespace {

std::vector<glm::dvec3> lampPlaces(const Project& project) {
    std::vector<glm::dvec3> places;
    for (const SceneObject* object : objectsInOrder(project))
        if (object->light)
            places.push_back(object->position);
    return places;
}

} // namespace

void fillAddMenu(QMenu* menu, const EditorParts& parts) {
    addCommand(menu, tr("&Model..."), "open", Qt::CTRL | Qt::Key_I, [parts] {
        parts.files.open(askFilesToOpen(parts.window, tr("Add a Model"),
                                        tr("Models") + " (" + modelPatterns() + ");;" + tr("All files") + " (*)"),
                         true);
    });
    menu->addSeparator();
    const auto addPlaced = [&](const QString& name,
                               const std::function<SceneObject(const Stage&, const Pose&)>& place) {
        return addCommand(menu, name, {}, {}, [=, &workspace = parts.workspace] {
            const Stage& stage = workspace.stage();
            const SceneObject object = place(stage, *stage.poseAt(workspace.project().timeline.time));
            workspace.edit(tr("Add %1").arg(name.toLower()),
                           [&](Project& project, const Scene& scene) { addObject(project, scene, object); });
        });
    };
    for (const QString& shape : shapeNames()) {
        if (shape == "sweep" || shape == "terrain") // these are fitted to the scene, below
            continue;
        const QAction* add = addPlaced(asLabel(shape), [parts, shape](const Stage& stage, const Pose& pose) {
            return placeShape(shape, stage, pose, parts.viewport.camera());
        });
        QObject::connect(add, &QAction::triggered, &parts.viewport, &Viewport::revealSelection);
    }
    menu->addSeparator();
    addPlaced(tr("Ground"), [](const Stage& stage, const Pose& pose) { return placeGround(stage.bounds(pose)); });
    addPlaced(tr("Reflective Ground"), [](const Stage& stage, const Pose& pose) {
        SceneObject ground = placeGround(stage.bounds(pose));
        ground.material = MaterialEntry{.effect = reflectiveGroundMaterial(), .values = {{"fade", 0.7}}};
        return ground;
    });
    addPlaced(tr("Studio Sweep"), [parts](const Stage& stage, const Pose& pose) {
        return placeSweep(stage.bounds(pose), parts.viewport.camera());
    });
    addPlaced(tr("Terrain"), [parts](const Stage& stage, const Pose& pose) {
        return placeTerrain(subjectBounds(stage, pose, {}), parts.viewport.camera());
    });
    addPlaced(tr("Wall"), [parts](const Stage& stage, const Pose& pose) {
        return placeWall(subjectBounds(stage, pose, parts.workspace.project().selection), parts.viewport.camera());
    });
    addCommand(menu, tr("Shadow Catcher"), {}, {}, [&workspace = parts.workspace] {
        const Stage& stage = workspace.stage();
        SceneObject ground = placeGround(stage.bounds(*stage.poseAt(workspace.project().timeline.time)));
        ground.material = MaterialEntry{.effect = shadowCatcherMaterial()};
        workspace.edit(tr("Add shadow catcher"), [&](Project& project, const Scene& scene) {
            addObject(project, scene, ground);
            project.light.shadows = true;
        });
    });
    menu->addSeparator();
    for (const LampType type : {LampType::Point, LampType::Spot, LampType::Directional}) {
        const QAction* add =
            addPlaced(tr("%1 Lamp").arg(asLabel(nameOf(type))), [parts, type](const Stage& stage, const Pose& pose) {
                return placeLamp(type, subjectBounds(stage, pose, parts.workspace.project().selection),
                                 parts.viewport.camera(), lampPlaces(parts.workspace.project()));
            });
        QObject::connect(add, &QAction::triggered, &parts.viewport, &Viewport::revealSelection);
    }
}

} // namespace limn
