#include "ui/panels/ProjectForms.h"

#include "core/editing/Moving.h"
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
        return nodes.empty() ? tr("Select an object or a part to place it.") : tr("%1 selected").arg(nodes.size());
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
                    .tooltip = tr("In metres, from the parent. A part moves from where its model puts it.")}),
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

QWidget* makeLightPanel(Workspace& workspace) {
    const QString sun = tr("Sun");
    const QString around = tr("Surroundings");
    const QString picture = tr("Picture");
    auto* form = new BoundForm(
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
         ofLight(&Light::sunSize,
                 {.label = tr("Sun size"),
                  .group = sun,
                  .tooltip = tr("In degrees. In a refined image it softens shadows in place of Softness"),
                  .range = Range{0, 45, 2}}),
         ofLight(&Light::transparentShadows,
                 {.label = tr("Alpha shadows"),
                  .group = sun,
                  .tooltip = tr("Surfaces that blend by their alpha cast shadows too, from lamps as well")}),
         ofLight(&Light::skyColor, {.label = tr("Sky color"), .group = around}),
         ofLight(&Light::groundColor, {.label = tr("Ground color"), .group = around}),
         ofLight(&Light::ambientIntensity, {.label = tr("Strength"), .group = around, .range = Range{0, 4}}),
         ofLight(&Light::ambientShadows, {.label = tr("Ambient shadows"),
                                          .group = around,
                                          .tooltip = tr("The sky or the panorama casts shadows in a refined image")}),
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
         ofLight(&Light::dither,
                 {.label = tr("Dither"), .group = picture, .tooltip = tr("Hides the steps of smooth gradients")}),
         ofLight(&Light::toneMapping, {.label = tr("Tone mapping"),
                                       .group = picture,
                                       .tooltip = tr("Rolls bright light off instead of clipping it")}),
         ofLight(&Light::toneCurve, {.label = tr("Tone curve"),
                                     .group = picture,
                                     .tooltip = tr("Of the tone mapping, while that is on"),
                                     .choices = {tr("Soft"), tr("PBR Neutral"), tr("AgX")}})});
    const auto greyTheCurve = [form, &workspace] {
        const Light& light = workspace.project().light;
        form->setRowEnabled(form->rowCount() - 1, light.toneMapping || light.keys.contains("toneMapping"));
    };
    QObject::connect(&workspace, &Workspace::stageChanged, form, greyTheCurve);
    greyTheCurve();
    return form;
}

} // namespace limn
