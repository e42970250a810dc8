#include "core/export/hosted/HostedLook.h"

#include "core/base/Library.h"
#include "core/base/Names.h"
#include "core/export/hosted/HostedPasses.h"
#include "core/export/hosted/HostedScene.h"
#include "core/frame/Lamps.h"
#include "core/frame/Planner.h"

namespace limn {
namespace {

std::map<Fact, bool> fixedFacts(const Stage& stage, const std::vector<Surface>& surfaces) {
    const Light& light = stage.light;
    const bool keysOcclusion = light.keys.contains("occlusion") || light.keys.contains("occlusionRadius");
    const auto keysShadows = [](const StagedLamp& lamp) { return lamp.values.keys.contains("shadows"); };
    return {{Fact::Shadows, light.shadows},
            {Fact::GlassCasts, std::ranges::any_of(surfaces, [](const Surface& each) { return bool(each.stippled); })},
            {Fact::Lamps, !stage.lamps.empty()},
            {Fact::LampShadows, anyLampCasts(stage) || std::ranges::any_of(stage.lamps, keysShadows)},
            {Fact::Occlusion, hasOcclusion(light) || keysOcclusion},
            {Fact::ToneMapped, light.toneMapping},
            {Fact::NeutralTones, light.toneCurve == ToneCurve::Neutral},
            {Fact::AgxTones, light.toneCurve == ToneCurve::Agx},
            {Fact::SeeThrough, false}};
}

void warnOfLimits(const ExportSource& source, const Graph& graph, Diagnostics& diagnostics) {
    constexpr size_t mostCoats = 30;
    for (const char* field : {"shadows", "transparentShadows", "panorama", "toneMapping", "toneCurve"})
        if (source.project.light.keys.contains(field))
            source.warn(diagnostics,
                        tr("the light's '%1' has keys, but keeps the value that it starts with").arg(field));
    if (source.project.camera && source.project.camera->keys.contains("projection"))
        source.warn(diagnostics, tr("the camera's projection has keys, but stays as it starts"));
    for (const StagedEffect& effect : source.stage.effects) {
        if (!effect.look.effect->keywords.empty())
            source.warn(diagnostics, tr("the keywords of '%1' stay as they are exported").arg(effect.name));
        if (effect.look.effect->hasPass(Pass::Draw::Coat))
            source.warn(diagnostics, tr("'%1' changes the surface itself, so a game's own mesh is drawn in Limn's "
                                        "default material and light while it is a target")
                                         .arg(effect.name));
    }
    if (graph.coats.size() > mostCoats)
        diagnostics.error(source.name, 0, tr("an export holds at most %1 coats").arg(mostCoats));
}

/// The engine's own effects take their values from the project's fields, which may have keys.
void addBackdropKeys(QJsonObject& data, const ExportSource& source, bool isPanorama) {
    const QJsonObject& keys = isPanorama ? source.project.light.keys : source.project.keys;
    const QHash<QString, QString> parameters{
        {"background", "bottom"}, {"backgroundTop", "top"}, {"panoramaBlur", "blur"}};
    QJsonObject values = data["values"].toObject();
    for (const QString& field : keys.keys())
        if (parameters.contains(field))
            values[parameters[field]] = keys[field];
    data["values"] = values;
    if (keys.contains("showPanorama") && source.stage.panorama)
        data["enabled"] = keys["showPanorama"];
}

QJsonArray effectsData(const ExportSource& source, const EffectList& effects, Tunings& tunings,
                       Diagnostics& diagnostics) {
    const Stage& stage = source.stage;
    std::map<const StagedEffect*, QJsonObject> made;
    UniqueNames names;
    for (size_t index = 0; index < stage.effects.size(); ++index) {
        const StagedEffect& effect = stage.effects[index];
        const EffectEntry& entry = source.project.effects[index];
        const QString name = names.take(effect.name);
        if (name != effect.name)
            source.warn(diagnostics,
                        tr("two effects are called '%1'; a game knows one as '%2'").arg(effect.name, name));
        QJsonObject& data = made[&effect] = tunings.add(effect.look, effectCurves(stage, index));
        data["name"] = name;
        data["enabled"] = keyableValues(entry)["enabled"];
        data["listed"] = entry.targets.kind != Targets::Kind::Everything;
        data["backdrop"] = false;
    }
    for (const auto* backdrop : {&stage.backdrop, &stage.shownPanorama}) {
        if (!*backdrop)
            continue;
        const StagedEffect& effect = **backdrop;
        const bool isPanorama = backdrop == &stage.shownPanorama;
        Look look = effect.look;
        // Even if keys show it only later.
        if (const int image = look.effect->parameterIndex("image"); isPanorama && stage.panorama && image >= 0)
            look.values[image].texture.image = stage.panorama->source;
        QJsonObject& data = made[&effect] = tunings.add(look, {});
        data["name"] = effect.name;
        data["enabled"] = effect.enabled;
        data["listed"] = false;
        data["backdrop"] = true;
        addBackdropKeys(data, source, isPanorama);
    }
    QJsonArray list;
    for (const StagedEffect* effect : effects)
        list << made[effect];
    return list;
}

QJsonArray coatsData(const Graph& graph) {
    QJsonArray list;
    for (const Origin& coat : graph.coats)
        list << QJsonObject{{"effect", coat.effect}, {"pass", coat.pass}};
    return list;
}

QJsonArray programsData(const std::vector<HostedProgram>& programs) {
    QJsonArray list;
    for (const HostedProgram& program : programs)
        list << QJsonObject{{"name", program.name},
                            {"bytes", program.bytes},
                            {"pushes", program.pushes},
                            {"uniforms", program.uniforms},
                            {"samplers", program.samplers}};
    return list;
}

} // namespace

HostedLook::HostedLook(const ExportSource& source, HostLanguage language, Diagnostics& diagnostics) {
    const Stage& stage = source.stage;
    const EffectList effects = effectsInOrder(stage, {});
    const Look standIn = Look::withDefaults(parseEffect(effectPath(defaultMaterial())).effect);
    Stack stack = stackOf(stage, effects);
    stack.materials.insert({standIn.effect});
    const Graph plain = lowerStack(stack, {});
    warnOfLimits(source, plain, diagnostics);
    if (diagnostics.hasErrors())
        return;

    HostedSurfaces surfaces(stage, plain, effects);
    std::map<int, QJsonArray> surfacesOfMaterials;
    for (const int material : stage.partMaterials)
        if (material != Stage::notDrawn && !surfacesOfMaterials.contains(material))
            surfacesOfMaterials[material] = surfaces.add(stage.materials[material], materialCurves(stage, material));
    const HostedGraph graph = hostedGraph(stack, fixedFacts(stage, surfaces.list));

    Tunings tunings;
    QJsonObject standInData = tunings.add(standIn, {});
    standInData["surfaces"] = surfaces.addStandIn(standIn);
    HostedPrograms translated(language, int(stage.lamps.size()), diagnostics);
    const HostedPasses passes = hostedPasses(graph, effects, surfaces.list, stage.panorama != nullptr, translated);
    programs = std::move(translated.list);
    QJsonObject light = keyableValues(source.project.light);
    light.remove("panorama"); // a path of the artist's
    look = {{"duration", source.project.timeline.duration},
            {"effects", effectsData(source, effects, tunings, diagnostics)},
            {"coats", coatsData(graph)},
            {"surfaces", surfaces.toJson()},
            {"standIn", standInData},
            {"resources", passes.resources},
            {"passes", passes.passes},
            {"image", graph.results.color.resource},
            {"programs", programsData(programs)},
            {"light", light},
            {"mapsTones", stage.light.toneMapping},
            {"lampSlots", int(stage.lamps.size())}};
    if (stage.panorama)
        look["panorama"] = tunings.add(*stage.panorama);
    look["textures"] = tunings.takeTextures();
    scene = hostedScene(source, effects, surfacesOfMaterials, passes.meshNeeds, tunings);
    look["files"] = tunings.files;
}

} // namespace limn
