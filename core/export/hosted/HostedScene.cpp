#include "core/export/hosted/HostedScene.h"

#include "core/export/Rig.h"
#include "core/frame/View.h"
#include "core/scene/MorphTexels.h"

namespace limn {
namespace {

template <class Numbers>
QJsonArray arrayOf(const Numbers& numbers) {
    QJsonArray array;
    for (const auto number : numbers)
        array << double(number);
    return array;
}

template <class Vector>
QString floatsOf(const std::vector<Vector>& values) {
    return base64Of(std::vector<glm::vec<Vector::length(), float>>(values.begin(), values.end()));
}

QJsonObject geometryData(const Mesh& source, const MeshNeeds& needs) {
    const Mesh mesh = withDerivedAttributes(source, needs);
    QJsonObject attributes;
    QStringList names{"position", "normal", "tangent", "uv",           "uv2",
                      "color",    "joints", "weights", "smoothNormal", "edges"};
    forEachAttribute(mesh, [&](const auto& values) { // it ends with the morphs
        if (const QString name = names.isEmpty() ? QString() : names.takeFirst(); !name.isEmpty() && !values.empty())
            attributes[name] = floatsOf(values);
    });
    QJsonArray morphs;
    QJsonArray extras;
    for (const Morph& morph : mesh.morphs) {
        morphs << QJsonArray{base64Of(morph.positions), base64Of(morph.normals)};
        extras << base64Of(extraTexels(morph));
    }
    std::vector<glm::mat4> binds(mesh.joints.size());
    std::ranges::transform(mesh.joints, binds.begin(), &Joint::fromMesh);
    return {{"attributes", attributes}, {"index", base64Of(mesh.triangles)},
            {"binds", base64Of(binds)}, {"morphs", morphs},
            {"morphExtras", extras},    {"madeTangents", source.tangents.empty() && !mesh.tangents.empty()}};
}

class SceneData {
public:
    SceneData(const ExportSource& source, Needs needs)
        : m_stage(source.stage), m_scene(*m_stage.scene), m_rig(source.project, m_stage), m_needs(needs) {
        for (int part = 0; part < int(m_scene.parts.size()); ++part)
            if (m_stage.partMaterials[part] != Stage::notDrawn)
                m_drawn.push_back(part);
    }

    size_t nodeCount() const { return m_rig.nodes.size(); }

    QJsonArray nodes() const {
        QJsonArray list;
        for (const Rig::Node& node : m_rig.nodes) {
            QJsonObject data{{"name", node.name}, {"parent", node.parent}};
            if (node.object || node.part)
                data["placement"] = node.object ? keyableValues(*node.object) : keyableValues(*node.part);
            else
                data["rest"] = arrayOf(std::span(&m_scene.modelNode(node.source).transform[0].x, 16));
            list << data;
        }
        return list;
    }

    /// `materials` has the place of each in the export.
    void addParts(QJsonObject& data, const std::map<int, int>& materials) const {
        std::map<const Mesh*, int> places;
        QJsonArray geometries;
        QJsonArray parts;
        for (const int index : m_drawn) {
            const Mesh& mesh = *m_scene.parts[index].mesh;
            const auto [place, isNew] = places.try_emplace(&mesh, int(places.size()));
            if (isNew)
                geometries << geometryData(mesh, {m_needs.testFlag(Need::SmoothNormals),
                                                  m_needs.testFlag(Need::Edges) ? EdgeKind::Polygons : EdgeKind::None,
                                                  m_needs.testFlag(Need::Tangents) && mesh.tangents.empty()});
            parts << partData(index, place->second, materials.at(m_stage.partMaterials[index]));
        }
        data["geometries"] = geometries;
        data["parts"] = parts;
    }

    QJsonArray clips() const {
        QJsonArray list;
        for (size_t object = 0; object < m_scene.seeds.size(); ++object) {
            const SceneSeed& seed = m_scene.seeds[object];
            if (seed.clip < 0)
                continue;
            const Clip& clip = seed.model->clips[seed.clip];
            const ClipTiming& timing = m_stage.clipTimings[object];
            QJsonArray tracks;
            for (const Track& track : clip.tracks)
                if (const int node = m_rig.posed[m_scene.objectNodes[object] + track.node]; node >= 0)
                    tracks << QJsonObject{{"node", node},
                                          {"property", nameOf(track.property)},
                                          {"interpolation", nameOf(track.interpolation)},
                                          {"seconds", base64Of(track.seconds)},
                                          {"values", base64Of(track.values)}};
            if (tracks.isEmpty())
                continue;
            list << QJsonObject{{"seconds", clip.seconds},
                                {"speed", timing.speed},
                                {"offset", timing.offset},
                                {"loops", timing.loops},
                                {"tracks", tracks}};
        }
        return list;
    }

    QJsonArray lamps() const {
        QJsonArray list;
        for (const StagedLamp& lamp : m_stage.lamps) {
            QJsonObject values = keyableValues(lamp.values);
            if (lamp.ofModel)
                values["shadows"] = m_stage.light.shadows;
            list << QJsonObject{{"node", m_rig.last[lamp.node]}, {"values", values}};
        }
        return list;
    }

    /// Whole nodes where those say it exactly, and else the parts.
    QJsonValue targets(const StagedEffect& effect) const {
        if (effect.everything &&
            (effect.groups.empty() || effect.look.number(effect.look.effect->silhouetteSeparate) == 0))
            return QJsonValue::Null;
        std::map<int, QJsonArray> groups;
        for (int node = 0; node < int(m_scene.nodes.size()); ++node) {
            const int parent = m_scene.nodes[node].parent;
            if (m_rig.first[node] >= 0 && effect.groups[node] != (parent < 0 ? 0 : effect.groups[parent]))
                groups[effect.groups[node]] << m_rig.first[node];
        }
        if (groups.contains(0) || !effect.surfaceGroups.empty()) {
            groups.clear();
            for (size_t place = 0; place < m_drawn.size(); ++place) {
                const int part = m_drawn[place];
                groups[effect.surfaceGroups.empty() ? effect.groups[m_scene.parts[part].node]
                                                    : effect.surfaceGroups[m_stage.surfaceOf(part)]]
                    << int(m_rig.nodes.size() + place);
            }
        }
        QJsonArray list;
        for (const auto& [group, members] : groups)
            if (group != 0)
                list << members;
        return list;
    }

private:
    QJsonObject partData(int index, int geometry, int material) const {
        const Part& part = m_scene.parts[index];
        const SceneNode& node = m_scene.nodes[part.node];
        const int morphsOf = node.isInstance() ? node.parent : part.node;
        std::vector<float> weights = m_scene.modelNode(morphsOf).morphWeights;
        for (size_t morph = weights.size(); morph < part.mesh->morphs.size(); ++morph)
            weights.push_back(part.mesh->morphs[morph].restWeight);
        QJsonArray joints;
        for (const Joint& joint : part.mesh->joints)
            joints << m_rig.last[joint.node < 0 ? part.node : m_scene.objectNodes[node.object] + joint.node];
        return {{"node", m_rig.last[part.node]},
                {"object", m_rig.ofObject[node.object]},
                {"geometry", geometry},
                {"first", 3 * qint64(part.section().triangles.first)},
                {"count", 3 * qint64(part.section().triangles.count)},
                {"material", material},
                {"id", m_stage.idOf(index)},
                {"joints", joints},
                {"blinks", isBlinkingSkin(m_scene, part)},
                {"morphsOf", m_rig.posed[morphsOf]},
                {"weights", arrayOf(weights)}};
    }

    const Stage& m_stage;
    const Scene& m_scene;
    Rig m_rig;
    Needs m_needs;
    std::vector<int> m_drawn;
};

} // namespace

QJsonObject hostedScene(const ExportSource& source, const EffectList& effects,
                        const std::map<int, QJsonArray>& surfaces, Needs needs, Tunings& tunings) {
    constexpr double usualAspect = 16.0 / 9;
    const Stage& stage = source.stage;
    const SceneData scene(source, needs);
    QJsonArray materials;
    std::map<int, int> places;
    for (const auto& [material, changes] : surfaces) {
        QJsonObject data = tunings.add(stage.materials[material].look, materialCurves(stage, material));
        data["surfaces"] = changes;
        places[material] = int(materials.size());
        materials << data;
    }
    QJsonArray targets;
    for (const StagedEffect* effect : effects)
        targets << scene.targets(*effect);
    QJsonObject data{{"nodes", scene.nodes()},
                     {"materials", materials},
                     {"textures", tunings.takeTextures()},
                     {"clips", scene.clips()},
                     {"lamps", scene.lamps()},
                     {"camera", keyableValues(cameraFor(source.project, stage, usualAspect))},
                     {"background", keyableValues(source.project)["background"]},
                     {"lastId", qint64(std::max(stage.scene->nodes.size(), scene.nodeCount()))},
                     {"idSteps", stage.idSteps},
                     {"targets", targets}};
    scene.addParts(data, places);
    return data;
}

} // namespace limn
