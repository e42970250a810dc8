#include "core/export/unity/UnityPackage.h"

#include "core/export/Spirv.h"
#include "core/export/gltf/SceneWriter.h"
#include "core/export/unity/ShaderText.h"
#include "core/export/unity/UrpStack.h"
#include "core/stage/Animation.h"

namespace limn::unity {
namespace {

/// The scene as it is edited, or with an effect, only the nodes that it targets.
void addModel(AssetFiles& assets, const QString& path, ExportSource source, const StagedEffect* effect, EdgeKind edges,
              Diagnostics& diagnostics) {
    Stage& stage = source.stage;
    std::vector<bool> hidden(stage.hiddenNodes.size(), true);
    for (int part = 0; part < int(stage.partMaterials.size()); ++part)
        if (stage.partMaterials[part] != Stage::notDrawn && (!effect || stage.isTarget(*effect, part)))
            hidden[stage.scene->parts[part].node] = false;
    if (std::ranges::count(hidden, false) == 0)
        return;
    if (effect) {
        stage.hiddenNodes = hidden;
        for (size_t part = 0; part < stage.partMaterials.size(); ++part)
            if (hidden[stage.scene->parts[part].node])
                stage.partMaterials[part] = Stage::notDrawn;
    }
    assets.add(path, sceneAsBakedGlb(source, edges, diagnostics));
}

bool hasKeyedValues(const ExportSource& source) {
    const auto& keys = source.stage.animation;
    const auto isSwitched = [](const EffectEntry& entry) { return entry.keys.contains("enabled"); };
    return keys && (!keys->ofEffects.empty() || !keys->ofMaterials.empty() ||
                    std::ranges::any_of(source.project.effects, isSwitched));
}

} // namespace

ExportFiles unityPackage(const ExportSource& source, Pipeline pipeline, Diagnostics& diagnostics) {
    const auto warn = [&](const QString& text) { source.warn(diagnostics, text); };
    const QString folder = "Looks/" + plainName(source.name) + '/';
    AssetFiles assets;
    QString stack;
    EdgeKind edges = EdgeKind::None;
    for (const ShaderPlan& plan : planShaders(source, pipeline, diagnostics)) {
        const std::vector<ShaderProperty> properties = propertiesOf(plan);
        QString text;
        try {
            text = shaderText(plan, properties, pipeline);
        } catch (const TranslationFailure& failure) {
            diagnostics.error(plan.parts[0].look->effect->files[0], 0,
                              tr("this cannot be translated for Unity: %1").arg(failure.text.section('\n', 0, 0)));
            continue;
        }
        const QString base = folder + plan.name;
        const QString material =
            assets.addMaterial(base, assets.add(base + ".shader", text.toUtf8()), properties, warn);
        if (plan.effect)
            stack += stackEntry(plan, properties, material);
        if (plan.kind == ShaderPlan::Kind::Object)
            addModel(assets, base + ".glb", source, plan.effect, plan.edges, diagnostics);
        edges = std::max(edges, plan.edges);
    }
    addModel(assets, folder + "Scene.glb", source, nullptr, edges, diagnostics);
    if (hasKeyedValues(source))
        warn(tr("the keyed values of effects and materials are written as they start"));
    if (pipeline == Pipeline::BuiltIn && assets.files.empty())
        diagnostics.error(source.name, 0, tr("the project has nothing that this export takes"));
    if (pipeline == Pipeline::Universal)
        addUrpStack(assets, folder + "Look.prefab", stack);
    for (ExportFile& file : assets.files)
        file.isCommon = !file.name.startsWith(folder);
    return std::move(assets.files);
}

} // namespace limn::unity
