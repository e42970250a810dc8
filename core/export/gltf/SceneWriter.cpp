#include "core/export/gltf/SceneWriter.h"

#include "core/base/EnumName.h"
#include "core/export/MaterialName.h"
#include "core/export/gltf/Materials.h"
#include "core/export/gltf/Motion.h"
#include "core/formats/gltf/MaterialWriter.h"
#include "core/formats/gltf/MeshWriter.h"
#include "core/formats/gltf/NodeWriter.h"
#include "core/frame/View.h"
#include "core/project/CameraKeys.h"
#include "core/project/Materials.h"

#include <QJsonArray>
#include <glm/gtc/constants.hpp>

namespace limn {
namespace {

QJsonObject lampData(const Lamp& lamp) {
    const glm::dvec3 light = glm::max(glm::dvec3(lamp.color.linear()), 0.0);
    const double peak = std::max({light.r, light.g, light.b, 1.0});
    QJsonObject data{{"type", nameOf(lamp.type)},
                     {"color", QJsonArray{light.r / peak, light.g / peak, light.b / peak}},
                     {"intensity", std::max(lamp.intensity, 0.0) * peak * glm::pi<double>()}};
    if (lamp.range > 0 && lamp.type != LampType::Directional)
        data["range"] = lamp.range;
    const double outer = glm::radians(glm::clamp(lamp.outerAngle, 0.1, 89.999));
    if (lamp.type == LampType::Spot)
        data["spot"] = QJsonObject{{"innerConeAngle", glm::clamp(glm::radians(lamp.innerAngle), 0.0, 0.999 * outer)},
                                   {"outerConeAngle", outer}};
    return data;
}

tinygltf::Camera cameraData(const Camera& camera, const Stage& stage) {
    const View view = makeView(camera, stage, 0, {16, 9});
    tinygltf::Camera data;
    data.type = view.orthographic ? "orthographic" : "perspective";
    data.perspective.yfov = 2 * std::atan(1 / view.projection[1][1]);
    data.perspective.znear = view.nearPlane;
    data.perspective.zfar = data.orthographic.zfar = view.farPlane;
    data.orthographic.xmag = 1 / view.projection[0][0];
    data.orthographic.ymag = 1 / view.projection[1][1];
    return data;
}

/// Puts the scene together as one model, whose nodes are a root, the rig's and then the cameras.
class SceneWriter {
public:
    SceneWriter(const ExportSource& source, QStringList names, std::optional<EdgeKind> baked, Diagnostics& diagnostics)
        : m_source(source), m_stage(source.stage), m_scene(*m_stage.scene), m_rig(source.project, m_stage),
          m_choices(source.project, m_scene), m_materials(source, names.isEmpty() && source.bake.draw, diagnostics),
          m_names(std::move(names)), m_baked(baked), m_diagnostics(diagnostics) {}

    gltf::Glb run() {
        m_model.nodes.emplace_back();
        for (const Rig::Node& node : m_rig.nodes)
            m_model.nodes.push_back({node.name, 1 + node.parent});
        for (int node = 0; node < int(m_scene.nodes.size()); ++node)
            if (m_rig.last[node] >= 0)
                addMesh(node);
        std::vector<Camera> cameras;
        const auto addCamera = [&](const QString& name, const Camera& camera) {
            for (const char* field : {"fov", "height", "projection"})
                if (camera.keys.contains(field))
                    m_source.warn(m_diagnostics, tr("the keyed '%1' of '%2' is written as it starts").arg(field, name));
            cameras.push_back(camera);
            m_model.nodes.push_back({name, 0});
        };
        if (m_source.project.camera)
            addCamera("Camera", *m_source.project.camera);
        for (const auto& [name, camera] : m_source.project.cameras)
            addCamera(name, camera);
        addMotion(m_model, m_source, m_rig, cameras);

        gltf::MaterialWriter materials(m_glb, m_materials.images);
        for (const ModelMaterial& material : m_materials.list)
            materials.add(material);
        for (const QString& text : materials.warnings)
            m_source.warn(m_diagnostics, text);
        m_glb.gltf.scenes[0].nodes = gltf::addNodes(m_glb, m_model, m_writtenMeshes);
        for (size_t index = 0; index < cameras.size(); ++index)
            m_glb.gltf.nodes[m_rig.nodes.size() + index].camera =
                gltf::append(m_glb.gltf.cameras, cameraData(cameraAt(cameras[index], 0), m_stage));
        addLamps();
        return std::move(m_glb);
    }

private:
    /// With a material for each section, and the attributes that those read.
    Mesh withMaterials(Mesh mesh, std::span<const int> materials) const {
        bool showsColors = !m_names.isEmpty();
        for (size_t slot = 0; slot < materials.size(); ++slot) {
            const ModelMaterial& material = m_materials.list[materials[slot]];
            mesh.sections[slot].material = materials[slot];
            showsColors = showsColors || material.values.value("vertexColors").toBool();
            for (const ModelMaterial::Map& map : material.maps)
                (map.mapping.set > 0 ? mesh.uv2 : mesh.uv).resize(mesh.positions.size());
        }
        if (!showsColors) {
            mesh.colors.clear();
            for (Morph& morph : mesh.morphs)
                morph.colors.clear();
        }
        return mesh;
    }

    /// Each section has vertices of its own, since baking gives it other UVs and tangents, and takes its colors.
    int addSectionsApart(const Mesh& mesh, std::span<const int> materials) {
        std::vector<Mesh> sections;
        for (size_t slot = 0; slot < materials.size(); ++slot) {
            const std::shared_ptr<const Mesh> laidOut = m_materials.meshFor(materials[slot]);
            sections.push_back(
                withMaterials(laidOut ? *laidOut : bake::sectionOf(mesh, int(slot)), materials.subspan(slot, 1)));
        }
        return gltf::addMeshOfParts(m_glb, sections);
    }

    int writtenMesh(std::span<const Part> parts) {
        std::vector<int> materials;
        for (const Part& part : parts) {
            const int index = int(&part - m_scene.parts.data());
            materials.push_back(m_names.isEmpty() ? m_materials.add(index, materialNameOf(m_choices, m_scene, part))
                                                  : m_materials.addName(m_names[index]));
        }
        const Mesh& mesh = *parts[0].mesh;
        const auto [entry, isNew] = m_meshes.try_emplace({&mesh, materials});
        if (!isNew)
            return entry->second;
        if (std::ranges::any_of(materials, [&](int material) { return m_materials.isBaked(material); }))
            return entry->second = addSectionsApart(mesh, materials);
        return entry->second = m_baked ? gltf::addBakedMesh(m_glb, withMaterials(mesh, materials), *m_baked)
                                       : gltf::addMesh(m_glb, withMaterials(mesh, materials));
    }

    void addMesh(int node) {
        const std::span<const Part> parts = m_scene.partsOf(node, node + 1);
        ModelNode& holder = m_model.nodes[1 + m_rig.last[node]];
        const int root = m_scene.objectNodes[m_scene.nodes[node].object];
        if (m_scene.seeds[m_scene.nodes[node].object].model)
            holder.morphWeights = m_scene.modelNode(node).morphWeights;
        if (parts.empty() || m_stage.partMaterials[parts.data() - m_scene.parts.data()] == Stage::notDrawn)
            return;
        auto bound = std::make_shared<Mesh>(Mesh{.joints = parts[0].mesh->joints}); // all that a node needs of it
        for (Joint& joint : bound->joints)
            joint.node = joint.node < 0 ? -1 : 1 + m_rig.last[root + joint.node];
        for (const Morph& morph : parts[0].mesh->morphs)
            bound->morphs.push_back({.restWeight = morph.restWeight});
        holder.mesh = int(m_model.meshes.size());
        m_model.meshes.push_back(std::move(bound));
        m_writtenMeshes.push_back(writtenMesh(parts));
    }

    void attachLamp(auto& node, int index) {
        m_glb.extend(node.extensions, "KHR_lights_punctual", {{"light", index}});
        if constexpr (requires { node.light; }) // a later tinygltf drops the extension unless this agrees
            node.light = index;
    }

    void addLamps() {
        QJsonArray lamps;
        for (const StagedLamp& lamp : m_stage.lamps) {
            attachLamp(m_glb.gltf.nodes[m_rig.last[lamp.node]], int(lamps.size()));
            lamps << lampData(lamp.values);
        }
        if (!lamps.isEmpty())
            m_glb.extend(m_glb.gltf.extensions, "KHR_lights_punctual", {{"lights", lamps}});
    }

    const ExportSource& m_source;
    const Stage& m_stage;
    const Scene& m_scene;
    Rig m_rig;
    MaterialChoices m_choices;
    GltfMaterials m_materials;
    QStringList m_names; ///< Empty if the materials are written whole.
    std::optional<EdgeKind> m_baked;
    Diagnostics& m_diagnostics;
    gltf::Glb m_glb;
    Model m_model;
    std::vector<int> m_writtenMeshes; ///< For each of the model's.
    std::map<std::pair<const Mesh*, std::vector<int>>, int> m_meshes;
};

void warnOfBlinkingSkins(const ExportSource& source, Diagnostics& diagnostics) {
    const Scene& scene = *source.stage.scene;
    for (size_t index = 0; index < scene.parts.size(); ++index) {
        const Part& part = scene.parts[index];
        if (part.slot == 0 && source.stage.partMaterials[index] != Stage::notDrawn && isBlinkingSkin(scene, part))
            source.warn(diagnostics, tr("a clip of glTF's cannot hide a skinned mesh, so '%1' always shows")
                                         .arg(scene.nodes[part.node].path));
    }
}

} // namespace

QByteArray sceneAsGlb(const ExportSource& source, Diagnostics& diagnostics) {
    const Stage& stage = source.stage;
    if (std::ranges::all_of(stage.partMaterials, [](int material) { return material == Stage::notDrawn; })) {
        diagnostics.error(source.name, 0, tr("the scene shows no mesh"));
        return {};
    }
    for (const EffectEntry& effect : source.project.effects)
        if (effect.enabled || !effect.keys.isEmpty())
            source.warn(diagnostics, tr("glTF has no effects, so '%1' is left out").arg(effect.displayName()));
    if (std::ranges::any_of(stage.lamps, [](const StagedLamp& lamp) {
            return lamp.values.type == LampType::Spot && lamp.values.outerAngle > 90;
        }))
        source.warn(diagnostics, tr("a spot of glTF's ends 90 degrees from its axis, so wider ones are narrowed"));
    if (std::ranges::any_of(stage.lamps, [](const StagedLamp& lamp) { return !lamp.values.keys.isEmpty(); }))
        source.warn(diagnostics, tr("the keyed values of lamps are written as they start"));
    warnOfBlinkingSkins(source, diagnostics);
    return SceneWriter(source, {}, std::nullopt, diagnostics)
        .run()
        .bytes(source.name, diagnostics)
        .value_or(QByteArray());
}

QByteArray sceneWithNamedMaterials(const ExportSource& source, const QStringList& names, std::optional<EdgeKind> baked,
                                   Diagnostics& diagnostics) {
    warnOfBlinkingSkins(source, diagnostics);
    gltf::Glb glb = SceneWriter(source, names, baked, diagnostics).run();
    for (int index = 0; tinygltf::Node & node : glb.gltf.nodes)
        node.extras = tinygltf::Value(tinygltf::Value::Object{{"limn", tinygltf::Value(index++)}});
    return glb.bytes(source.name, diagnostics).value_or(QByteArray());
}

} // namespace limn
