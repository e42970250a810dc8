#include "core/export/bake/Material.h"

#include "core/export/LookQueries.h"
#include "core/export/bake/Eligibility.h"

#include <QFileInfo>

namespace limn::bake {
namespace {

/// The members that show only with one of some others.
const QHash<QString, QStringList>& layersOfMembers() {
    static const QStringList volume{"transmission", "translucency"};
    static const QHash<QString, QStringList> layers{{"anisotropyRotation", {"anisotropy"}},
                                                    {"tangent", {"anisotropy"}},
                                                    {"clearcoatRoughness", {"clearcoat"}},
                                                    {"clearcoatNormal", {"clearcoat"}},
                                                    {"sheenRoughness", {"sheenColor"}},
                                                    {"iridescenceIor", {"iridescence"}},
                                                    {"iridescenceThickness", {"iridescence"}},
                                                    {"thickness", volume},
                                                    {"attenuationColor", volume},
                                                    {"attenuationDistance", volume},
                                                    {"dispersion", {"transmission"}},
                                                    {"translucencyColor", {"translucency"}}};
    return layers;
}

bool isDirection(const QString& member) {
    return member == "normal" || member == "clearcoatNormal" || member == "tangent";
}

} // namespace

QString effectName(const StagedMaterial& material) {
    return QFileInfo(material.look.effect->files[0]).completeBaseName();
}

Material::Material(const StagedMaterial& material, const Stage& stage, const Look& reader, int readingPass)
    : look(material.look), pass(bodyOf(material, stage)) {
    const Pass& body = look.effect->passes[pass];
    const PassState passState = stateFrom(body.surfaceState, look);
    const std::optional<SurfaceCode>& surface = look.effect->code->passes[pass].surface;
    state = passState.render;
    isLit = surface && isLitWith(*surface, look);
    usesAlpha = state.blend != Blend() || passState.queue == queue::refracting;
    adds = state.blend.color.target == BlendFactor::One;
    hasMorePasses = std::ranges::count_if(look.effect->surfacePasses(),
                                          [&](int index) { return isActive(look.effect->passes[index], look); }) > 1;
    meshNeeds = {body.needs.testFlag(Need::SmoothNormals),
                 body.needs.testFlag(Need::Edges) ? passState.edges : EdgeKind::None,
                 body.needs.testFlag(Need::Tangents) || specializationOf(look).tangents};
    Style style;
    style.addLayer(look, pass, Layer::Role::Base);
    style.addLayer(reader, readingPass, Layer::Role::Paint);
    inputs = inputsOf(style.recipe);
}

bool Material::isOn(const QString& member) const {
    return glm::any(glm::greaterThan(constants.value(member, glm::vec3(1)), glm::vec3(0)));
}

bool Material::uses(const QString& member) const {
    if (member == "alpha")
        return usesAlpha;
    if (!isLit)
        return member == "color" || member == "emission";
    const QStringList layers = layersOfMembers().value(member);
    return layers.isEmpty() || std::ranges::any_of(layers, [&](const QString& layer) { return isOn(layer); });
}

bool Material::needsDirectionMap(const QString& member) const {
    return isDirection(member) && uses(member) &&
           (member == "tangent" || inputs.members.value(member).testFlag(Input::Computed));
}

Inputs Material::usedInputs() const {
    Inputs all = inputs.holes;
    for (auto member = inputs.members.begin(); member != inputs.members.end(); ++member)
        if (isDirection(member.key()) ? needsDirectionMap(member.key()) : uses(member.key()))
            all |= isDirection(member.key()) ? *member & ~Inputs(Input::Side) : *member; // it turns with the face
    return all;
}

QStringList Material::losses(const QString& name, double seconds) const {
    const Inputs used = usedInputs();
    const SurfaceCode surface = look.effect->code->passes[pass].surface.value_or(SurfaceCode());
    const std::pair<bool, QString> all[] = {
        {used.testFlag(Input::Time),
         tr("%1 changes with time, so it is baked as it is at %2 s").arg(name, QString::number(seconds))},
        {used.testFlag(Input::View), tr("%1 depends on the view, so it is baked as seen head on").arg(name)},
        {used.testFlag(Input::Scene), tr("%1 reads the scene behind it, so it is baked with nothing there").arg(name)},
        {used.testFlag(Input::Light),
         tr("%1 reads the light, so its maps hold the project's, without lamps or shadows").arg(name)},
        {used.testFlag(Input::Side) && state.cull != Cull::Back,
         tr("%1 differs on back faces, but only its front is baked").arg(name)},
        {isLit && (surface.light || surface.ambient),
         tr("maps cannot hold the light function of %1, so it is lit in the usual way").arg(name)},
        {inputs.movesVertices, tr("%1 moves vertices, but the mesh is written unmoved").arg(name)},
        {state.blend != Blend() && state.blend != Blend::over(),
         tr("glTF only blends by alpha, so %1 does that in place of its own blend").arg(name)},
        {hasMorePasses, tr("%1 draws several passes, of which only the main one is baked").arg(name)}};
    QStringList found;
    for (const auto& [applies, text] : all)
        if (applies)
            found << text;
    return found;
}

} // namespace limn::bake
