#include "core/export/bake/Material.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/dialects/EffectParser.h"
#include "core/effect/EffectCode.h"
#include "core/export/LookQueries.h"
#include "core/frame/Surfaces.h"
#include "core/shader/Uses.h"

#include <QFileInfo>

namespace limn::bake {
namespace {

using namespace shader;

/// The default material, whose parameters are glTF's.
const Effect& usualMaterial() {
    static const std::shared_ptr<const Effect> usual = parseEffect(effectPath(defaultMaterial())).effect;
    return *usual;
}

/// The pass that gives the object its shape, or -1 if that has no code of Limn's language.
int bodyOf(const StagedMaterial& material, const Stage& stage) {
    if (!material.look.effect->code)
        return -1;
    const std::vector<Layer> layers = surfaceOf(material, {}, stage, {}).colored.recipe.layers;
    return layers.empty() ? -1 : layers[0].passIndex;
}

/// Where the function is declared, if it is one of Limn's includes.
QString includedName(const Effect& effect, const FunctionRef& function) {
    const QString file = effect.files.value(function->place.line / linesPerFile);
    return isBuiltIn(file) ? file + ':' + function->name : QString();
}

/// If all that a surface does is `s = function(f)` with one of Limn's includes, that function.
QString onlyCallOf(const Effect& effect, const PassCode& pass) {
    const SurfaceCode& surface = pass.surface.value_or(SurfaceCode());
    if (!surface.describe || pass.move || surface.light || surface.ambient ||
        (surface.cut && includedName(effect, surface.cut).isEmpty()))
        return {};
    const std::vector<Statement>& body =
        effect.code->fragment->definitionOf(surface.describe)->statements[0].statements;
    if (body.size() != 1 || body[0].kind != Statement::Kind::Evaluate || body[0].expressions[0].text != "=")
        return {};
    const Expression &target = body[0].expressions[0].operands[0], &call = body[0].expressions[0].operands[1];
    const bool isPlain = target.variable == surface.describe->parameters[1] && call.function &&
                         call.operands.size() == 1 && call.operands[0].variable == surface.describe->parameters[0];
    return isPlain ? includedName(effect, call.function) : QString();
}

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

bool canBake(const StagedMaterial& material, const Stage& stage) {
    const int body = bodyOf(material, stage);
    if (body < 0)
        return false;
    const Effect& effect = *material.look.effect;
    if (effect.code->passes[body].surface)
        return true;
    // Other passes read `baseColor` in place of the finished color.
    return effect.passes[body].draw == Pass::Draw::Surface &&
           !effect.passes[body].needs.testAnyFlags(Need::Lighting | Need::SceneColor | Need::SceneBlur) &&
           !ownFunction(*effect.code->fragment, fragmentSignature("baseColor"));
}

bool isGltfMaterial(const StagedMaterial& material, const Stage& stage) {
    const int body = bodyOf(material, stage);
    if (body < 0)
        return false;
    const Effect& effect = *material.look.effect;
    const Effect& usual = usualMaterial();
    const PassCode& pass = effect.code->passes[body];
    const QString call = onlyCallOf(effect, pass);
    if (!call.isEmpty() && call == onlyCallOf(usual, usual.code->passes[0]))
        return true;
    // In Limn's own files, glTF's names have glTF's meanings.
    return isBuiltIn(effect.files[0]) && pass.surface && !pass.surface->light &&
           std::ranges::all_of(effect.parameters,
                               [&](const Parameter& parameter) { return usual.parameterIndex(parameter.name) >= 0; });
}

bool needsBaking(const StagedMaterial& material, const Stage& stage) {
    if (!canBake(material, stage) || isGltfMaterial(material, stage))
        return false;
    // One of Limn's that only lights a model's maps in its own style is better off with those maps.
    const Effect& effect = *material.look.effect;
    const std::optional<SurfaceCode>& surface = effect.code->passes[bodyOf(material, stage)].surface;
    return !(isBuiltIn(effect.files[0]) && surface && surface->light && effect.parameterIndex("colorMap") >= 0);
}

bool needsBaking(const Stage& stage) {
    return std::ranges::any_of(std::set(stage.partMaterials.begin(), stage.partMaterials.end()), [&](int material) {
        return material != Stage::notDrawn && needsBaking(stage.materials[material], stage);
    });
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

bool Material::turns(const QString& member) const {
    return isDirection(member) && uses(member) &&
           (member == "tangent" || inputs.members.value(member).testFlag(Input::Worked));
}

Inputs Material::usedInputs() const {
    Inputs all = inputs.holes;
    for (auto member = inputs.members.begin(); member != inputs.members.end(); ++member)
        if (isDirection(member.key()) ? turns(member.key()) : uses(member.key()))
            all |= isDirection(member.key()) ? *member & ~Inputs(Input::Side) : *member; // it turns with the face
    return all;
}

QStringList Material::losses(const QString& name, double seconds) const {
    const Inputs used = usedInputs();
    const SurfaceCode surface = look.effect->code->passes[pass].surface.value_or(SurfaceCode());
    const std::pair<bool, QString> all[] = {
        {used.testFlag(Input::Time),
         tr("%1 changes with time, so it is baked as it is at %2 s").arg(name).arg(seconds)},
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
