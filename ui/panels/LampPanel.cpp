#include "ui/panels/LampPanel.h"

#include "core/editing/SceneEdits.h"
#include "core/project/Materials.h"
#include "ui/common/Widgets.h"
#include "ui/panels/Bindings.h"

namespace limn {
namespace {

using Range = Parameter::Range;
using Places = std::vector<BoundForm::Place>;

/// Of the selected lamps that have one of these types.
template <class T>
BoundForm::Binding ofLamps(Workspace& workspace, T Lamp::*field, Parameter parameter,
                           const QList<LampType>& types = {LampType::Point, LampType::Spot, LampType::Directional}) {
    parameter.group = tr("Lamp");
    return {like(Lamp().*field, parameter), [&workspace, field, types](Project& project) {
                const std::vector<SceneObject*> objects = objectsInOrder(project);
                Places places;
                for (const int object : selectedObjects(project, workspace.scene()))
                    if (std::optional<Lamp>& lamp = objects[object]->light; lamp && types.contains(lamp->type))
                        places.emplace_back(&((*lamp).*field));
                return places;
            }};
}

std::vector<BoundForm::Binding> lampBindings(Workspace& workspace) {
    const QString angle = tr("Degrees from the axis. The light fades from the inner angle to the outer one");
    return {
        ofLamps(workspace, &Lamp::type, {.label = tr("Type")}),
        ofLamps(workspace, &Lamp::color, {.label = tr("Color")}),
        ofLamps(workspace, &Lamp::intensity,
                {.label = tr("Intensity"),
                 .tooltip = tr("1 lights a white surface, 1 m away, to white"),
                 .range = Range{0, 100, 3}}),
        ofLamps(workspace, &Lamp::range,
                {.label = tr("Range"),
                 .tooltip = tr("The light has faded out here; 0 is endless"),
                 .range = Range{0, 50, 2}},
                {LampType::Point, LampType::Spot}),
        ofLamps(workspace, &Lamp::innerAngle, {.label = tr("Inner angle"), .tooltip = angle, .range = Range{0, 90}},
                {LampType::Spot}),
        ofLamps(workspace, &Lamp::outerAngle, {.label = tr("Outer angle"), .tooltip = angle, .range = Range{0, 90}},
                {LampType::Spot}),
        ofLamps(workspace, &Lamp::shadows, {.label = tr("Shadows")}),
        ofLamps(workspace, &Lamp::softness, {.label = tr("Softness"), .range = Range{0, 1}}),
        ofLamps(workspace, &Lamp::size,
                {.label = tr("Size"),
                 .tooltip = tr("Its diameter in meters, or for a directional lamp in degrees. In a refined image it "
                               "softens shadows in place of Softness"),
                 .range = Range{0, 10, 3}})};
}

std::vector<BoundForm::Binding> modelBindings(Workspace& workspace) {
    return {{like(false, {.label = tr("Model's lamps"), .tooltip = tr("Lets the lamps in the model's file shine")}),
             [&workspace](Project& project) {
                 const std::vector<SceneObject*> objects = objectsInOrder(project);
                 Places places;
                 for (const int object : selectedObjects(project, workspace.scene()))
                     if (const auto& model = workspace.scene().seeds[object].model; model && !model->lamps.empty())
                         places.emplace_back(&objects[object]->lights);
                 return places;
             }}};
}

bool hasLamps(const Workspace& workspace) {
    const std::vector<SceneSeed>& seeds = workspace.scene().seeds;
    return std::ranges::any_of(objectsInOrder(workspace.project()),
                               [](const SceneObject* object) { return object->light.has_value(); }) ||
           std::ranges::any_of(seeds, [](const SceneSeed& seed) { return seed.model && !seed.model->lamps.empty(); });
}

} // namespace

QWidget* makeLampPanel(Workspace& workspace) {
    auto* panel = new QWidget;
    QVBoxLayout* layout = column(panel);
    std::vector<std::pair<BoundForm*, std::vector<BoundForm::Binding>>> forms;
    for (const auto& bindings : {modelBindings(workspace), lampBindings(workspace)}) {
        forms.emplace_back(new BoundForm(workspace, bindings), bindings);
        layout->addWidget(forms.back().first, int(bindings.size()));
    }
    const auto refresh = [=, &workspace] {
        if (!hasLamps(workspace))
            return panel->hide();
        Project project = workspace.project();
        bool any = false;
        for (const auto& [form, bindings] : forms) {
            form->setHidden(bindings[0].places(project).empty());
            any = any || !form->isHidden();
        }
        panel->setHidden(!any);
    };
    QObject::connect(&workspace, &Workspace::stageChanged, panel, refresh);
    panel->hide();
    return panel;
}

} // namespace limn
