#include "ui/panels/ProjectForms.h"

#include "core/editing/SceneEdits.h"
#include "core/project/Materials.h"
#include "core/scene/Surroundings.h"
#include "ui/common/Widgets.h"
#include "ui/panels/Bindings.h"
#include "ui/panels/LampPanel.h"
#include "ui/panels/VariantRow.h"

namespace limn {
namespace {

using Binding = BoundForm::Binding;
using Range = Parameter::Range;

template <class T>
Binding ofLight(T Light::*field, const Parameter& parameter) {
    return {like(Light().*field, parameter),
            [field](Project& project) { return std::vector<BoundForm::Place>{&(project.light.*field)}; }};
}

template <class T>
Binding ofProject(T Project::*field, const Parameter& parameter) {
    return {like(Project().*field, parameter),
            [field](Project& project) { return std::vector<BoundForm::Place>{&(project.*field)}; }};
}

Binding ofObjects(Workspace& workspace, glm::dvec3 SceneObject::*field, const Parameter& parameter) {
    return {like(SceneObject().*field, parameter), [&workspace, field](Project& project) {
                const std::vector<SceneObject*> objects = objectsInOrder(project);
                std::vector<BoundForm::Place> places;
                for (const int object : selectedObjects(project, workspace.scene()))
                    places.emplace_back(&(objects[object]->*field));
                return places;
            }};
}

} // namespace

QWidget* makeObjectPanel(Workspace& workspace) {
    auto* panel = new QWidget;
    QLabel* title = hintLabel({});
    auto* form = new BoundForm(
        workspace,
        {ofObjects(workspace, &SceneObject::position,
                   {.label = tr("Position"), .tooltip = tr("In metres, from the parent")}),
         ofObjects(workspace, &SceneObject::rotation,
                   {.label = tr("Rotation"), .tooltip = tr("Degrees about x, then y, then z"), .step = 0.5}),
         ofObjects(workspace, &SceneObject::scale, {.label = tr("Scale"), .tooltip = tr("Below 0 mirrors")})});
    QVBoxLayout* layout = column(panel);
    layout->addWidget(title);
    layout->addWidget(makeVariantRow(workspace));
    layout->addWidget(form, 1);
    layout->addWidget(makeLampPanel(workspace), 3);
    const auto refresh = [=, &workspace] {
        const Scene& scene = workspace.scene();
        const std::vector<int> objects = selectedObjects(workspace.project(), scene);
        title->setText(objects.empty()       ? tr("Select an object to place it.")
                       : objects.size() == 1 ? scene.nodes[scene.objectNodes[objects[0]]].name
                                             : tr("%1 objects").arg(objects.size()));
        form->setVisible(!objects.empty());
    };
    QObject::connect(&workspace, &Workspace::stageChanged, panel, refresh);
    refresh();
    return panel;
}

QWidget* makeLightPanel(Workspace& workspace) {
    const QString sun = tr("Sun");
    const QString around = tr("Surroundings");
    const QString picture = tr("Picture");
    return new BoundForm(
        workspace,
        {ofLight(&Light::azimuth, {.label = tr("Direction"),
                                   .group = sun,
                                   .tooltip = tr("Or drag the sun in the viewport"),
                                   .range = Range{-180, 180}}),
         ofLight(&Light::elevation, {.label = tr("Height"),
                                     .group = sun,
                                     .tooltip = tr("Degrees above the horizon"),
                                     .range = Range{-90, 90}}),
         ofLight(&Light::sunColor, {.label = tr("Sun color"), .group = sun}),
         ofLight(&Light::sunIntensity, {.label = tr("Sun strength"), .group = sun, .range = Range{0, 4}}),
         ofLight(&Light::shadows, {.label = tr("Shadows"), .group = sun}),
         ofLight(&Light::shadowSoftness, {.label = tr("Softness"), .group = sun, .range = Range{0, 1}}),
         ofLight(&Light::transparentShadows,
                 {.label = tr("Alpha shadows"),
                  .group = sun,
                  .tooltip = tr("Surfaces that blend by their alpha cast shadows too, from lamps as well")}),
         ofLight(&Light::skyColor, {.label = tr("Sky color"), .group = around}),
         ofLight(&Light::groundColor, {.label = tr("Ground color"), .group = around}),
         ofLight(&Light::ambientIntensity, {.label = tr("Strength"), .group = around, .range = Range{0, 4}}),
         {{.label = tr("Generated"),
           .group = around,
           .tooltip = tr("A panorama that needs no file"),
           .type = Parameter::Type::Int,
           .choices = QStringList("none") + surroundingsNames()},
          ofLight(&Light::panorama, {}).places},
         ofLight(&Light::panorama, {.label = tr("Panorama"),
                                    .group = around,
                                    .tooltip = tr("An equirectangular image, best HDR, in place of sky and ground")}),
         ofLight(&Light::panoramaRotation, {.label = tr("Panorama turn"), .group = around, .range = Range{-180, 180}}),
         ofLight(&Light::showPanorama, {.label = tr("As backdrop"),
                                        .group = around,
                                        .tooltip = tr("Shows the panorama in place of the background")}),
         ofLight(&Light::panoramaBlur, {.label = tr("Backdrop blur"), .group = around, .range = Range{0, 1}}),
         ofLight(&Light::occlusion, {.label = tr("Occlusion"),
                                     .group = around,
                                     .tooltip = tr("Darkens the ambient light in corners; 0 is off"),
                                     .range = Range{0, 4}}),
         ofLight(&Light::occlusionRadius, {.label = tr("Occlusion size"),
                                           .group = around,
                                           .tooltip = tr("How far it reaches, in metres"),
                                           .range = Range{0, 5, 2}}),
         ofProject(&Project::background, {.label = tr("Background"), .group = picture}),
         ofProject(&Project::backgroundTop,
                   {.label = tr("Gradient top"), .group = picture, .tooltip = tr("Makes the background a gradient")}),
         ofLight(&Light::exposure,
                 {.label = tr("Exposure"), .group = picture, .tooltip = tr("In stops"), .range = Range{-4, 4}}),
         ofLight(&Light::toneMapping, {.label = tr("Tone mapping"),
                                       .group = picture,
                                       .tooltip = tr("Rolls bright light off instead of clipping it")}),
         ofLight(&Light::toneCurve, {.label = tr("Tone curve"),
                                     .group = picture,
                                     .tooltip = tr("Of the tone mapping"),
                                     .choices = {tr("Soft"), tr("PBR Neutral"), tr("AgX")}})});
}

} // namespace limn
