#include "ui/panels/LightPanel.h"

#include "core/scene/BuiltInPanoramas.h"
#include "ui/fields/BoundForm.h"
#include "ui/panels/Bindings.h"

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

/// What makes a row count. A value with keys may do so at another time.
struct Condition {
    const char* key;
    bool (*holds)(const Light&);
    QString reason;

    Binding operator()(Binding binding) const {
        binding.whyUnused = [*this](const Project& project) {
            return holds(project.light) || project.light.keys.contains(key) ? QString() : reason;
        };
        return binding;
    }
};

Binding withPanorama(const Binding& binding) {
    return Condition{"panorama", [](const Light& light) { return !light.panorama.isEmpty(); },
                     tr("This has no effect without a panorama.")}(binding);
}

std::vector<Binding> sunRows() {
    const Condition withShadows{"shadows", [](const Light& light) { return light.shadows; },
                                tr("This has no effect until Shadows is on.")};
    return {
        ofLight(&Light::azimuth, {.label = tr("Direction"),
                                  .tooltip = tr("The azimuth in degrees. You can also drag the sun in the viewport"),
                                  .range = Range{-180, 180}}),
        ofLight(&Light::elevation,
                {.label = tr("Elevation"), .tooltip = tr("Degrees above the horizon"), .range = Range{-90, 90}}),
        ofLight(&Light::sunColor, {.label = tr("Sun color")}),
        ofLight(&Light::sunIntensity, {.label = tr("Sun intensity"), .range = Range{0, 4}}),
        ofLight(&Light::shadows, {.label = tr("Shadows")}),
        withShadows(ofLight(&Light::shadowSoftness, {.label = tr("Softness"), .range = Range{0, 1}})),
        ofLight(&Light::sunSize,
                {.label = tr("Sun size"),
                 .tooltip = tr("In degrees. In a refined image it softens shadows instead of Softness"),
                 .range = Range{0, 45, 2}}),
        ofLight(&Light::transparentShadows,
                {.label = tr("Alpha shadows"),
                 .tooltip = tr("Alpha-blended surfaces cast shadows too, from the sun and from lamps")})};
}

std::vector<Binding> environmentRows() {
    const Condition withoutPanorama{"panorama", [](const Light& light) { return light.panorama.isEmpty(); },
                                    tr("The panorama lights the scene instead of this color.")};
    const Condition withOcclusion{"occlusion", [](const Light& light) { return light.occlusion > 0; },
                                  tr("This has no effect while Ambient occlusion is 0.")};
    return {
        {{.label = tr("Built-in panorama"),
          .tooltip = tr("An HDRI that needs no file"),
          .type = Parameter::Type::Int,
          .choices = QStringList("none") + builtInPanoramaNames()},
         ofLight(&Light::panorama, {}).places},
        ofLight(&Light::panorama,
                {.label = tr("Panorama (HDRI)"),
                 .tooltip = tr("An equirectangular image that lights the scene, ideally HDR or EXR")}),
        withPanorama(ofLight(&Light::panoramaRotation, {.label = tr("Panorama rotation"), .range = Range{-180, 180}})),
        withoutPanorama(ofLight(&Light::skyColor, {.label = tr("Sky color")})),
        withoutPanorama(ofLight(&Light::groundColor, {.label = tr("Ground color")})),
        ofLight(&Light::ambientIntensity, {.label = tr("Ambient intensity"), .range = Range{0, 4}}),
        ofLight(&Light::ambientShadows,
                {.label = tr("Ambient shadows"), .tooltip = tr("The environment casts shadows in a refined image")}),
        ofLight(&Light::occlusion, {.label = tr("Ambient occlusion"),
                                    .tooltip = tr("Darkens the ambient light in corners; 0 is off"),
                                    .range = Range{0, 4}}),
        withOcclusion(ofLight(&Light::occlusionRadius,
                              {.label = tr("Occlusion radius"), .tooltip = tr("In meters"), .range = Range{0, 5, 2}}))};
}

std::vector<Binding> backgroundRows() {
    const Condition shown{"showPanorama",
                          [](const Light& light) { return light.showPanorama && !light.panorama.isEmpty(); },
                          tr("This has no effect until the panorama is shown.")};
    const Condition hidden{"showPanorama",
                           [](const Light& light) { return !light.showPanorama || light.panorama.isEmpty(); },
                           tr("The panorama is shown instead of this color.")};
    return {hidden(ofProject(&Project::background, {.label = tr("Background")})),
            hidden(ofProject(&Project::backgroundTop,
                             {.label = tr("Gradient top"), .tooltip = tr("Makes the background a gradient")})),
            withPanorama(ofLight(&Light::showPanorama, {.label = tr("Show panorama"),
                                                        .tooltip = tr("Shows the panorama as the background")})),
            shown(ofLight(&Light::panoramaBlur, {.label = tr("Panorama blur"), .range = Range{0, 1}}))};
}

std::vector<Binding> toneRows() {
    const Condition withToneMapping{"toneMapping", [](const Light& light) { return light.toneMapping; },
                                    tr("This has no effect until Tone mapping is on.")};
    return {ofLight(&Light::exposure, {.label = tr("Exposure"), .tooltip = tr("In stops"), .range = Range{-4, 4}}),
            ofLight(&Light::toneMapping,
                    {.label = tr("Tone mapping"), .tooltip = tr("Rolls bright light off instead of clipping it")}),
            withToneMapping(ofLight(
                &Light::toneCurve, {.label = tr("Tone curve"), .choices = {tr("Soft"), tr("PBR Neutral"), tr("AgX")}})),
            ofLight(&Light::dither, {.label = tr("Dither"), .tooltip = tr("Hides banding in smooth gradients")})};
}

} // namespace

QWidget* makeLightPanel(Workspace& workspace) {
    std::vector<Binding> rows;
    for (const auto& [group, own] : {std::pair(tr("Sun"), sunRows()),
                                     {tr("Environment"), environmentRows()},
                                     {tr("Background"), backgroundRows()},
                                     {tr("Color management"), toneRows()}}) {
        for (Binding row : own) {
            row.parameter.group = group;
            rows.push_back(std::move(row));
        }
    }
    return new BoundForm(workspace, rows);
}

} // namespace limn
