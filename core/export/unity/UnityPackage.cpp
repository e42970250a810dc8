#include "core/export/unity/UnityPackage.h"

#include "core/export/gltf/SceneWriter.h"
#include "core/export/native/Scene.h"
#include "core/export/unity/ShaderText.h"
#include "core/export/unity/UrpStack.h"
#include "core/stage/Animation.h"

namespace limn::unity {
namespace {

using namespace native;

/// The scene as it is edited, or with an effect, only the nodes that it targets.
void addModel(AssetFiles& assets, const QString& path, ExportSource source, const StagedEffect* effect,
              const QStringList& materials, EdgeKind edges, Diagnostics& diagnostics) {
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
    assets.add(path, sceneWithNamedMaterials(source, materials, edges, diagnostics));
}

bool hasKeyedValues(const ExportSource& source) {
    const auto& keys = source.stage.animation;
    const auto isSwitched = [](const EffectEntry& entry) { return entry.keys.contains("enabled"); };
    return keys && (!keys->ofEffects.empty() || !keys->ofMaterials.empty() ||
                    std::ranges::any_of(source.project.effects, isSwitched));
}

void warnOfLosses(Planning& planning, const UnityShader& shader, Pipeline pipeline) {
    constexpr size_t mostUrpDraws = 3; // it draws one pass for each of its light modes
    const bool isUrp = pipeline == Pipeline::Universal;
    const Needs needs = shader.needs();
    const auto lacks = [&](bool applies, const QString& text) {
        if (applies)
            planning.warn(text.arg(shader.name));
    };
    lacks(isUrp && shader.kind != UnityShader::Kind::Screen && shader.draws.size() > mostUrpDraws,
          tr("URP draws three passes of a material, so '%1' is whole only through the renderer feature"));
    // Refraction is the host's own code, so it is not among the needs.
    const auto blurs = [](const UnityShader::Draw& draw) { return draw.code.reaches("blurredScene"); };
    lacks(isUrp && std::ranges::any_of(shader.draws, blurs), tr("in Unity, what shows through '%1' is not blurred"));
    lacks(!isUrp && shader.effect && needs.testAnyFlags(Need::SceneColor | Need::SceneBlur),
          tr("'%1' reads the scene's color, which is black in the built-in pipeline"));
    lacks(!isUrp && needs.testFlag(Need::Lighting) && !planning.source.stage.lamps.empty(),
          tr("in the built-in pipeline, no lamp lights '%1'"));
    if (const StagedEffect* effect = shader.effect ? shader.effect->staged : nullptr)
        lacks(!effect->enabled && effect->look.effect->hasPass(Pass::Draw::Coat),
              tr("'%1' starts switched off, so its targets' materials lack what it does to the surface itself"));
}

class Packer {
public:
    Packer(const ExportSource& source, Pipeline pipeline, Diagnostics& diagnostics)
        : m_planning(source, unityHost(pipeline == Pipeline::Universal), diagnostics), m_pipeline(pipeline),
          m_folder("Looks/" + FileNames().take(source.name) + '/') {}

    ExportFiles run() {
        const ExportSource& source = m_planning.source;
        const std::vector<LookEffect> effects = planStack(m_planning);
        FileNames names;
        QStringList effectNames; // they keep theirs, whatever the materials are called
        for (const char* own : {"Scene", "Look"})
            names.take(own);
        for (const LookEffect& effect : effects)
            effectNames << names.take(effect.name);
        const std::vector<NativeMaterial> materials = planMaterials(m_planning, names);
        for (const NativeMaterial& material : materials)
            m_planning.attempt(material.effect(), [&] { add(shaderOf(m_planning, material)); });
        for (int place = 0; place < int(effects.size()); ++place)
            m_planning.attempt(*effects[place].staged->look.effect, [&] {
                UnityShader shader = shaderOf(m_planning, effects[place], place);
                shader.name = effectNames[place];
                add(shader);
            });
        if (hasKeyedValues(source))
            m_planning.warn(tr("the keyed values of effects and materials are written as they start"));
        if (!source.onlyMaterials)
            addScene(materialNamesOf(source.stage, materials));
        for (ExportFile& file : m_assets.files)
            file.isCommon = !file.name.startsWith(m_folder);
        return std::move(m_assets.files);
    }

private:
    void add(const UnityShader& shader) {
        warnOfLosses(m_planning, shader, m_pipeline);
        if (shader.draws.empty())
            return;
        const std::vector<ShaderProperty> properties = propertiesOf(shader);
        const QString base = m_folder + shader.name;
        const QString material = m_assets.addMaterial(
            base, m_assets.add(base + ".shader", shaderText(shader, properties, m_pipeline).toUtf8()), properties,
            std::bind_front(&Planning::warn, &m_planning));
        if (shader.effect)
            m_stack += stackEntry(shader, properties, material);
        if (shader.kind == UnityShader::Kind::Object && m_planning.source.withScene)
            addModel(m_assets, base + ".glb", m_planning.source, shader.effect->staged,
                     QStringList(qsizetype(m_planning.source.stage.partMaterials.size()), shader.name), shader.edges,
                     m_planning.diagnostics);
        m_edges = std::max(m_edges, shader.edges);
    }

    void addScene(const QStringList& materials) {
        if (m_planning.source.withScene)
            addModel(m_assets, m_folder + "Scene.glb", m_planning.source, nullptr, materials, m_edges,
                     m_planning.diagnostics);
        if (m_pipeline == Pipeline::BuiltIn && m_assets.files.empty())
            m_planning.diagnostics.error(m_planning.source.name, 0,
                                         tr("the project has nothing that this export takes"));
        if (m_pipeline == Pipeline::Universal)
            addUrpStack(m_assets, m_folder + "Look.prefab", m_stack);
        for (const QString name : {"Editor/Limn.Editor.asmdef", "Editor/LimnMaterials.cs"})
            m_assets.add(name, runtimeFile("unity/package/" + name).toUtf8());
        m_assets.files.back().usage =
            tr("Put Scene.glb into a scene, select it, and choose GameObject > Limn > Assign Materials.");
    }

    Planning m_planning;
    Pipeline m_pipeline;
    QString m_folder;
    AssetFiles m_assets;
    QString m_stack;
    EdgeKind m_edges = EdgeKind::None;
};

} // namespace

ExportFiles unityPackage(const ExportSource& source, Pipeline pipeline, Diagnostics& diagnostics) {
    return Packer(source, pipeline, diagnostics).run();
}

} // namespace limn::unity
