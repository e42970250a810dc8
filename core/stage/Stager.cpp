#include "core/stage/Stage.h"

#include "core/base/Library.h"
#include "core/base/Limits.h"
#include "core/project/Materials.h"
#include "core/scene/Shapes.h"
#include "core/stage/Fitting.h"
#include "core/stage/GroupOrder.h"
#include "core/stage/MissingUvs.h"
#include "core/stage/StageKeys.h"
#include "core/stage/StageLamps.h"
#include "core/stage/Targeting.h"

namespace limn {
namespace {

bool maySeparate(const Look& look, const ValueCurves& curves) {
    const Argument& separate = look.effect->silhouetteSeparate;
    return look.number(separate) != 0 || std::ranges::count(curves, separate.parameter, &ValueCurve::parameter) > 0;
}

std::optional<int> queueOf(const MaterialEntry* entry, const ModelMaterial& own) {
    const bool keepsOwn =
        !entry || (entry->inherit && !entry->queue && (entry->effect.isEmpty() || entry->effect == own.effect));
    return keepsOwn ? own.queue : entry->queue;
}

class Stager {
public:
    Stager(const Project& project, Assets& assets, Stage& stage)
        : m_project(project), m_assets(assets), m_stage(stage), m_looks(assets, stage.files, stage.diagnostics) {}

    void run(const Stage* previous) {
        std::vector<SceneSeed> seeds;
        addSeeds(m_project.objects, -1, 1, seeds);
        if (previous && previous->scene->seeds == seeds)
            m_stage.scene = previous->scene;
        else
            m_stage.scene = std::make_shared<const Scene>(Scene(std::move(seeds)));
        for (const int group : scene().groups(m_project.hidden))
            m_stage.hiddenNodes.push_back(group != 0);
        addParts();
        addLamps(m_animation, m_stage, m_objects);
        addMaterials();
        warnOfMissingUvs(m_stage, m_objects);
        findNamedMaterials(m_stage, m_project);
        for (const EffectEntry& entry : m_project.effects)
            addEffect(entry);
        addEnvironment();
        addSurroundingKeys(m_animation, m_stage, m_project, m_looks);
        if (!m_animation.players.empty())
            m_stage.animation = std::make_shared<const Animation>(std::move(m_animation));
    }

private:
    const Scene& scene() const { return *m_stage.scene; }
    void fail(const JsonSource& where, const QString& text) {
        m_stage.diagnostics.error(where.file, where.line(), text);
    }

    std::shared_ptr<const Model> modelOf(const SceneObject& object) {
        if (!object.model.isEmpty()) {
            const LoadedModel& loaded = m_assets.model(object.model);
            m_looks.note(loaded.files, loaded.diagnostics);
            return loaded.model;
        }
        auto shape = shapeModel(object.shape);
        if (!shape && !object.shape.isEmpty())
            fail(object.source.child("shape"),
                 tr("there is no shape '%1'.").arg(object.shape) + didYouMean(object.shape, shapeNames()));
        return shape;
    }

    int clipOf(const SceneObject& object, const Model& model) {
        QStringList names;
        for (const Clip& clip : model.clips)
            names << clip.name;
        if (!object.clip.isEmpty() && !names.contains(object.clip))
            fail(object.source.child("clip"),
                 tr("the model has no clip '%1'.").arg(object.clip) + didYouMean(object.clip, names));
        return int(names.indexOf(object.clip));
    }

    void checkVariant(const SceneObject& object, const Model& model) {
        QStringList names;
        for (const Variant& variant : model.variants)
            names << variant.name;
        if (!object.variant.isEmpty() && !names.contains(object.variant))
            fail(object.source.child("variant"),
                 tr("the model has no variant '%1'.").arg(object.variant) + didYouMean(object.variant, names));
    }

    void addSeeds(const std::vector<SceneObject>& objects, int parent, int depth, std::vector<SceneSeed>& seeds) {
        for (const SceneObject& object : objects) {
            if (depth == limits::hierarchyDepth + 1)
                fail(object.source, tr("the objects nest deeper than the limit of %1").arg(limits::hierarchyDepth));
            auto model = modelOf(object);
            m_nodes += model ? qint64(model->nodes.size()) : 1;
            if (m_nodes > limits::nodes && model) {
                fail(m_project.source, tr("the scene has more nodes than the limit of %1").arg(limits::nodes));
                model = nullptr;
            }
            seeds.push_back({object.name, parent, model, model ? clipOf(object, *model) : -1});
            if (model)
                checkVariant(object, *model);
            m_objects.push_back(&object);
            m_stage.clipTimings.push_back({object.clipSpeed, object.clipOffset, object.clipLoop});
            addObjectKeys(m_animation, m_stage, object, seeds.size() - 1);
            m_stage.placements.emplace_back(placementMatrix(object.position, object.rotation, object.scale));
            addSeeds(object.children, int(seeds.size()) - 1, depth + 1, seeds);
        }
    }

    bool lacksModel(int object) const { return !scene().seeds[object].model && !m_objects[object]->model.isEmpty(); }

    void checkMaterial(const QString& name, const JsonSource& where) {
        if (m_stage.namedMaterials.contains(name))
            return;
        for (int object = 0; object < int(m_objects.size()); ++object)
            if (lacksModel(object))
                return;
        QSet<QString> known;
        for (const Part& part : scene().parts)
            known << scene().materialName(part);
        QStringList sorted = known.values();
        sorted.sort();
        if (!known.contains(name))
            fail(where, tr("no model has a material '%1'.").arg(name) + didYouMean(name, sorted));
    }

    /// A path into a model that is still loading, or that failed to, is not reported on top of that.
    void checkPaths(const QStringList& paths, const JsonSource& where) {
        for (const QString& path : paths) {
            int node = scene().find(path);
            const auto material = targetedMaterial(path);
            if (material)
                checkMaterial(*material, where);
            if (node >= 0 || material)
                continue;
            for (QString above = path; node < 0 && above.contains('/');)
                node = scene().find(above = above.section('/', 0, -2));
            const int object = node < 0 ? -1 : scene().nodes[node].object;
            if (object >= 0 && lacksModel(object))
                continue;
            fail(where, tr("there is no node '%1'.").arg(path) + suggestion(path, node));
        }
    }

    /// Mends the first step of `path` that is wrong: the one below `parent`.
    QString suggestion(const QString& path, int parent) {
        constexpr int mostSuggestions = 5;
        if (++m_suggestions > mostSuggestions)
            return {};
        QStringList siblings;
        const int end = parent < 0 ? int(scene().nodes.size()) : scene().nodes[parent].end;
        for (int node = parent + 1; node < end; node = scene().nodes[node].end)
            siblings << scene().nodes[node].name;
        return didYouMean(path.mid(parent < 0 ? 0 : scene().nodes[parent].path.size() + 1).section('/', 0, 0),
                          siblings);
    }

    void addParts() {
        std::multimap<int, const PartEntry*> byNode;
        for (const PartEntry& part : m_project.parts) {
            checkPaths({part.node}, part.source.child("node"));
            if (const int node = scene().find(part.node); node >= 0)
                byNode.emplace(node, &part);
        }
        for (const auto& [node, part] : byNode) {
            addPartKeys(m_animation, m_stage, *part, m_stage.nodeMoves.size());
            m_stage.nodeMoves.push_back({node, placementMatrix(part->position, part->rotation, part->scale)});
        }
    }

    void checkAssignment(const Assignment& assignment) {
        checkPaths({assignment.node}, assignment.source.child("node"));
        const int node = scene().find(assignment.node);
        if (node >= 0 && assignment.slot && scene().seeds[scene().nodes[node].object].model &&
            size_t(*assignment.slot) >= scene().slotsOf(node).size())
            fail(assignment.source.child("slot"),
                 tr("'%1' has no slot %2").arg(assignment.node, QString::number(*assignment.slot)));
    }

    void addMaterials() {
        for (const Assignment& assignment : m_project.assignments)
            checkAssignment(assignment);
        const MaterialChoices choices(m_project, scene());
        std::map<std::pair<const MaterialEntry*, const ModelMaterial*>, int> made;
        std::vector<const MaterialEntry*> entries;
        for (const Part& part : scene().parts) {
            const MaterialEntry* entry = choices.entryFor(part.node, part.slot);
            if (entry && !entry->use.isEmpty()) {
                fail(entry->source.child("use"), tr("there is no shared material '%1'").arg(entry->use));
                entry = nullptr;
            }
            const Model& model = scene().modelOf(part);
            const ModelMaterial& own =
                model.materialOf(part.section(), m_objects[scene().nodes[part.node].object]->variant);
            const bool usesOwn = !entry || entry->inherit;
            const auto [found, isNew] = made.try_emplace({entry, usesOwn ? &own : nullptr}, int(made.size()));
            if (isNew) {
                m_stage.materials.push_back({m_looks.material(entry, model, own), queueOf(entry, own)});
                entries.push_back(entry);
                addMaterialKeys(m_animation, m_looks.takeCurves(), found->second);
            }
            const bool isHidden = m_stage.hiddenNodes[part.node] || scene().modelNode(part.node).hidden;
            m_stage.partMaterials.push_back(isHidden ? Stage::notDrawn : found->second);
        }
        fitSurfaces(m_stage, entries);
    }

    void addEffect(const EffectEntry& entry) {
        StagedEffect& staged =
            m_stage.effects.emplace_back(StagedEffect{.name = entry.displayName(), .enabled = entry.enabled});
        if (m_stage.effects.size() > limits::effects)
            return fail(m_project.source.child("effects"),
                        tr("the stack has more effects than the limit of %1").arg(limits::effects));
        const Diagnostics others = std::exchange(m_stage.diagnostics, {});
        staged.look = m_looks.effect(entry);
        staged.everything = entry.targets.kind == Targets::Kind::Everything && entry.exclude.isEmpty();
        staged.followsSelection = entry.targets.kind == Targets::Kind::Selection;
        aimEffect(staged, m_stage, targetPaths(entry.targets, m_project, scene()), entry.exclude);
        ValueCurves curves = m_looks.takeCurves();
        if (staged.look.effect && maySeparate(staged.look, curves))
            numberFromLargest(staged, m_stage, *m_stage.poseAt(0));
        addEffectKeys(m_animation, m_stage, entry, std::move(curves), m_stage.effects.size() - 1);
        checkPaths(entry.targets.paths, entry.source.child("targets"));
        checkPaths(entry.exclude, entry.source.child("exclude"));
        const auto takesNoCoat = [](const StagedMaterial& material) {
            return material.look.effect && !material.look.effect->takesLayers();
        };
        if (staged.draws() && staged.look.effect->hasPass(Pass::Draw::Coat) &&
            std::ranges::any_of(m_stage.materials, takesNoCoat))
            m_stage.diagnostics.warning(
                entry.source.file, entry.source.line(),
                tr("'%1' cannot change a surface whose material brings its own whole program, as Unity's do")
                    .arg(staged.name));
        staged.hasErrors = m_stage.diagnostics.hasErrors();
        m_stage.diagnostics.add(std::exchange(m_stage.diagnostics, others));
        if (entry.enabled && staged.followsSelection)
            checkPaths(m_project.selection, m_project.source.child("selection"));
    }

    void addEnvironment() {
        m_stage.light = m_project.light;
        if (m_project.backgroundTop)
            m_stage.backdrop = engineEffect("backdrop.glsl", m_assets);
        m_stage.setBackground(m_project.background, m_project.backgroundTop);
        if (m_project.light.showPanorama || m_project.light.keys.contains("showPanorama"))
            m_stage.shownPanorama = engineEffect("panorama.glsl", m_assets);
        m_stage.setPanorama(m_looks.panorama(m_project.light.panorama));
    }

    const Project& m_project;
    Assets& m_assets;
    Stage& m_stage;
    LookBuilder m_looks;
    Animation m_animation;
    std::vector<const SceneObject*> m_objects; ///< For each seed.
    qint64 m_nodes = 0;
    int m_suggestions = 0;
};

} // namespace

Stage stageProject(const Project& project, Assets& assets, const Stage* previous) {
    static std::atomic<quint64> made = 0;
    Stage stage;
    stage.id = ++made;
    Stager(project, assets, stage).run(previous);
    stage.seek(0);
    return stage;
}

StagedEffect engineEffect(const QString& file, Assets& assets) {
    return {.name = file.section('.', 0, 0), .look = Look::withDefaults(assets.effect(enginePath(file)).effect)};
}

} // namespace limn
