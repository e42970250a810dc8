#include "ui/panels/ObjectPanel.h"

#include "core/editing/Moving.h"
#include "core/editing/SceneEdits.h"
#include "core/project/Materials.h"
#include "ui/common/Widgets.h"
#include "ui/panels/Bindings.h"
#include "ui/panels/LampPanel.h"
#include "ui/panels/VariantRow.h"

namespace limn {
namespace {

using Binding = BoundForm::Binding;

Binding ofPlacing(Workspace& workspace, glm::dvec3* PlacingFields::*field, double usual, const Parameter& parameter) {
    return {like(glm::dvec3(usual), parameter), [&workspace, field](Project& project) {
                std::vector<BoundForm::Place> places;
                for (const PlacingFields& fields : placingFields(project, workspace.scene()))
                    places.emplace_back(fields.*field);
                return places;
            }};
}

QString placingTitle(const Scene& scene, const std::vector<int>& nodes) {
    if (nodes.size() != 1)
        return nodes.empty() ? tr("Select an object or a part to edit its transform.")
                             : tr("%1 selected").arg(nodes.size());
    const SceneNode& node = scene.nodes[nodes[0]];
    return scene.isObject(nodes[0])
               ? node.name
               : tr("%1, a part of %2").arg(node.name, scene.nodes[scene.objectNodes[node.object]].name);
}

} // namespace

QWidget* makeObjectPanel(Workspace& workspace) {
    auto* panel = new QWidget;
    QLabel* title = hintLabel({});
    auto* form = new BoundForm(
        workspace,
        {ofPlacing(workspace, &PlacingFields::position, 0,
                   {.label = tr("Position"),
                    .tooltip = tr("In meters, from the parent. A part moves from where its model puts it.")}),
         ofPlacing(workspace, &PlacingFields::rotation, 0,
                   {.label = tr("Rotation"), .tooltip = tr("Degrees about x, then y, then z"), .step = 0.5}),
         ofPlacing(workspace, &PlacingFields::scale, 1, {.label = tr("Scale"), .tooltip = tr("Below 0 mirrors")})});
    QVBoxLayout* layout = column(panel);
    layout->addWidget(title);
    layout->addWidget(makeVariantRow(workspace));
    layout->addWidget(form, 1);
    layout->addWidget(makeLampPanel(workspace), 3);
    const auto refresh = [=, &workspace] {
        const Scene& scene = workspace.scene();
        const std::vector<int> nodes = movedNodes(workspace.project(), scene);
        title->setText(placingTitle(scene, nodes));
        form->setVisible(!nodes.empty());
    };
    QObject::connect(&workspace, &Workspace::stageChanged, panel, refresh);
    refresh();
    return panel;
}

} // namespace limn
