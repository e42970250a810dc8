#include "core/export/bake/Eligibility.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/dialects/EffectParser.h"
#include "core/effect/EffectCode.h"
#include "core/frame/Surfaces.h"
#include "core/shader/Uses.h"

namespace limn::bake {
namespace {

using namespace shader;

/// The default material, whose parameters are glTF's.
const Effect& usualMaterial() {
    static const std::shared_ptr<const Effect> usual = parseEffect(effectPath(defaultMaterial())).effect;
    return *usual;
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

} // namespace

int bodyOf(const StagedMaterial& material, const Stage& stage) {
    if (!material.look.effect->code)
        return -1;
    const std::vector<Layer> layers = surfaceOf(material, {}, stage, {}).colored.recipe.layers;
    return layers.empty() ? -1 : layers[0].passIndex;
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

} // namespace limn::bake
