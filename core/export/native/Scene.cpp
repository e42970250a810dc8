#include "core/export/native/Scene.h"

#include "core/effect/PassState.h"
#include "core/export/PlainValues.h"
#include "core/export/Rig.h"
#include "core/export/gltf/SceneWriter.h"
#include "core/frame/Framing.h"
#include "core/frame/View.h"

#include <stb_image_write.h>

namespace limn::native {
namespace {

QByteArray radianceOf(const Panorama& panorama) {
    constexpr int height = Panorama::width / 2;
    std::vector<glm::vec3> topDown;
    for (qsizetype row = height - 1; row >= 0; --row)
        topDown.insert(topDown.end(), panorama.levels[0].begin() + row * Panorama::width,
                       panorama.levels[0].begin() + (row + 1) * Panorama::width);
    QByteArray bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<QByteArray*>(to)->append(static_cast<const char*>(data), size);
    };
    stbi_write_hdr_to_func(append, &bytes, Panorama::width, height, 3, &topDown[0].x);
    return bytes;
}

/// Each drawn part as a node of the glTF and a slot, among those that are targets or those that are not.
QJsonObject aimOf(Planning& planning, const Rig& rig, const LookEffect& effect) {
    const Stage& stage = planning.source.stage;
    std::array<QJsonArray, 2> parts;
    std::map<int, bool> ofNodes;
    for (int index = 0; index < int(stage.partMaterials.size()); ++index) {
        const limn::Part& part = stage.scene->parts[index];
        const bool isTarget = stage.isTarget(*effect.staged, index);
        if (stage.partMaterials[index] == Stage::notDrawn)
            continue;
        parts[size_t(isTarget)] << QJsonArray{rig.last[part.node], part.slot};
        if (ofNodes.try_emplace(part.node, isTarget).first->second != isTarget && planning.host.targetsWholeNodes)
            planning.warn(tr("in Godot a target is a whole node, so '%1' does not tell a mesh's materials apart")
                              .arg(effect.name));
    }
    const bool isListed = planning.source.project.effects[effect.place].targets.kind != Targets::Kind::Everything;
    return {{"targets", isListed ? QJsonValue(parts[1]) : QJsonValue()}, {"exclude", parts[0]}};
}

/// Godot's importer drops those of the glTF.
QJsonArray morphsOf(const Stage& stage, const Rig& rig) {
    QJsonArray morphs;
    for (size_t index = 0; index < stage.partMaterials.size(); ++index) {
        const limn::Part& part = stage.scene->parts[index];
        if (part.slot > 0 || part.mesh->morphs.empty() || stage.partMaterials[index] == Stage::notDrawn)
            continue;
        const auto& own = stage.scene->modelNode(part.node).morphWeights;
        QJsonArray weights;
        for (size_t morph = 0; morph < part.mesh->morphs.size(); ++morph)
            weights << (morph < own.size() ? own[morph] : part.mesh->morphs[morph].restWeight);
        morphs << QJsonObject{{"node", rig.last[part.node]}, {"weights", weights}};
    }
    return morphs;
}

void warnOfLight(Planning& planning) {
    const Light& light = planning.source.project.light;
    for (const char* field : {"shadows", "panorama", "showPanorama", "toneMapping", "toneCurve"})
        if (light.keys.contains(field))
            planning.warn(tr("the light's '%1' has keys, but keeps the value that it starts with").arg(field));
    if (light.occlusion > 0)
        planning.warn(tr("the scene goes without ambient occlusion, which is %1's to add").arg(planning.host.name));
}

} // namespace

QStringList materialNamesOf(const Stage& stage, const std::vector<NativeMaterial>& materials) {
    QStringList names(qsizetype(stage.partMaterials.size()));
    for (const NativeMaterial& material : materials)
        for (const int part : material.parts)
            names[part] = material.name;
    return names;
}

GameScene sceneOf(Planning& planning, const std::vector<NativeMaterial>& materials,
                  const std::vector<LookEffect>& effects) {
    constexpr double usualAspect = 16.0 / 9;
    ExportSource source = planning.source;
    const Stage& stage = planning.source.stage;
    const Rig rig(source.project, stage);
    const Camera& camera = source.project.camera.emplace(cameraFor(source.project, stage, usualAspect));
    warnOfLight(planning);

    QJsonArray cameras{
        QJsonObject{{"name", "Camera"}, {"node", qint64(rig.nodes.size())}, {"values", keyableValues(camera)}}};
    for (const auto& [name, shot] : source.project.cameras)
        cameras << QJsonObject{
            {"name", name}, {"node", qint64(rig.nodes.size()) + cameras.size()}, {"values", keyableValues(shot)}};
    QJsonArray lamps;
    for (const StagedLamp& lamp : stage.lamps) {
        QJsonObject values = keyableValues(lamp.values);
        if (lamp.ofModel)
            values["shadows"] = stage.light.shadows;
        lamps << QJsonObject{{"node", rig.last[lamp.node]}, {"values", values}};
    }
    QJsonObject aims;
    EdgeKind edges = EdgeKind::None;
    for (const LookEffect& effect : effects) {
        aims[effect.name] = aimOf(planning, rig, effect);
        for (const LookStep& step : effect.steps)
            if (step.pass && stateFrom(step.pass->state, effect.staged->look).edges == EdgeKind::Polygons)
                edges = EdgeKind::Polygons;
    }
    for (const NativeMaterial& material : materials)
        edges = std::max(edges, material.edges);
    QJsonObject light = keyableValues(source.project.light);
    light["panorama"] = stage.panorama != nullptr; // in place of a path of the artist's
    const QJsonObject backgrounds = keyableValues(source.project);
    light["background"] = backgrounds["background"];
    light["backgroundTop"] = backgrounds[source.project.backgroundTop ? "backgroundTop" : "background"];
    Bounds bounds = stage.bounds(*stage.poseAt(0));
    bounds = bounds.empty() ? Bounds{glm::vec3(-1), glm::vec3(1)} : bounds;
    return {sceneWithNamedMaterials(source, materialNamesOf(stage, materials),
                                    edges == EdgeKind::None ? std::nullopt : std::optional(edges),
                                    planning.diagnostics),
            stage.panorama ? radianceOf(*stage.panorama) : QByteArray(),
            {{"cameras", cameras},
             {"lamps", lamps},
             {"aims", aims},
             {"morphs", morphsOf(stage, rig)},
             {"light", light},
             {"center", QJsonArray{bounds.center().x, bounds.center().y, bounds.center().z}},
             {"radius", bounds.radius()}}};
}

} // namespace limn::native
