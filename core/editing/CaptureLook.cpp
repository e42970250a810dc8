#include "core/base/Library.h"
#include "core/editing/Looks.h"
#include "core/editing/MapSets.h"
#include "core/editing/SceneEdits.h"
#include "core/project/KeyOwners.h"
#include "core/project/Materials.h"

namespace limn {
namespace {

/// As indices of seeds.
std::vector<int> subjectsOf(const Project& project, const Scene& scene) {
    std::vector<int> subjects = selectedObjects(project, scene);
    const std::vector<const SceneObject*> objects = objectsInOrder(project);
    for (const bool onlyModels : {true, false})
        if (subjects.empty())
            for (int object = 0; object < int(objects.size()); ++object)
                if (!onlyModels || !objects[object]->model.isEmpty())
                    subjects.push_back(object);
    return subjects;
}

/// Without the maps that are painted for one model, which are those that a model's own material can have.
MaterialEntry forAnyModel(const MaterialEntry* entry, const Effect& modelsOwn) {
    MaterialEntry material = entry ? *entry : MaterialEntry();
    material.effect = material.effectOrDefault();
    material.inherit = true;
    material.name.clear();
    material.use.clear();
    material.setAside = {};
    for (const Parameter& map : modelsOwn.parameters) {
        if (map.type != Parameter::Type::Texture || material.values.take(map.name).isUndefined())
            continue;
        // Without its map, a metallic of 1 would make metal of the next model. A tint of the paint still holds.
        const int multiplier = modelsOwn.parameterIndex(map.slot.multiplier);
        if (multiplier < 0)
            continue;
        const Parameter& scaled = modelsOwn.parameters[multiplier];
        const bool isTint = scaled.meaning == Parameter::Meaning::Color && scaled.initial.x > 0;
        if (!isTint || material.values.value(scaled.name) == neutralValue(map, scaled, 1))
            material.values.remove(scaled.name);
    }
    return material;
}

/// How much of the subjects has each material.
class Tally {
public:
    void add(const MaterialEntry& material, double amount) {
        const auto found = std::ranges::find(m_amounts, material, &Amount::first);
        (found == m_amounts.end() ? m_amounts.emplace_back(material, 0) : *found).second += amount;
    }
    const MaterialEntry& commonest() const { return std::ranges::max_element(m_amounts, {}, &Amount::second)->first; }

private:
    using Amount = std::pair<MaterialEntry, double>;
    std::vector<Amount> m_amounts;
};

void captureMaterials(const Project& project, const Scene& scene, const std::vector<int>& parts, Assets& assets,
                      Preset& preset) {
    if (parts.empty())
        return;
    const auto modelsOwn = assets.effectNamed(defaultMaterial());
    const MaterialChoices choices(project, scene);
    Tally ofAll;
    std::map<QString, Tally> byName;
    for (const int index : parts) {
        const Part& part = scene.parts[index];
        const MaterialEntry* entry = choices.entryFor(part.node, part.slot);
        const MaterialEntry material = forAnyModel(entry, *modelsOwn);
        // What stands on the whole object is meant for all, however much of it other entries cover.
        const bool isGeneral =
            entry == choices.entryFor(scene.objectNodes[scene.nodes[part.node].object], MaterialChoices::anySlot);
        ofAll.add(material, part.section().triangles.count * (isGeneral && entry ? 1e9 : 1));
        byName[scene.materialName(part)].add(material, part.section().triangles.count);
    }
    const MaterialEntry& general = ofAll.commonest();
    preset.material = general;
    for (const auto& [name, tally] : byName) {
        if (!name.isEmpty() && tally.commonest() != general) {
            preset.materials.push_back(tally.commonest());
            preset.materials.back().name = name;
        }
    }
}

} // namespace

bool isToneMapping(const QString& lightField) {
    return lightField == "exposure" || lightField.startsWith("tone");
}

CapturedLook captureLook(const Project& project, const Stage& stage, Assets& assets) {
    const Scene& scene = *stage.scene;
    CapturedLook look{.preset = {.effects = project.effects,
                                 .background = project.background,
                                 .backgroundTop = project.backgroundTop,
                                 .keys = project.keys}};
    for (const int object : subjectsOf(project, scene))
        look.subjects << scene.nodes[scene.objectNodes[object]].path;
    const std::vector<int> groups = scene.groups(look.subjects);
    std::vector<int> parts;
    for (int part = 0; part < int(scene.parts.size()); ++part)
        if (groups[scene.parts[part].node] != 0)
            parts.push_back(part);
    captureMaterials(project, scene, parts, assets, look.preset);
    for (const StagedEffect& effect : stage.effects) {
        const bool isAimed = effect.everything || (!effect.groups.empty() && std::ranges::any_of(parts, [&](int part) {
                                 return stage.isTarget(effect, part);
                             }));
        look.belongs.push_back(isAimed && !effect.followsSelection);
    }
    // Beside other effects, one that follows the selection only marks it. Alone, it is what the user has tuned.
    if (std::ranges::count(look.belongs, true) == 0)
        for (size_t index = 0; index < stage.effects.size(); ++index)
            look.belongs[index] = stage.effects[index].followsSelection;
    Light light = project.light;
    const KeyOwner owner = keyOwnerOf(light);
    for (const KeyableField& field : owner.fields)
        look.preset.light[field.name] = owner.written(field).isUndefined() ? "" : owner.written(field);
    return look;
}

} // namespace limn
