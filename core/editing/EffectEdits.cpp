#include "core/editing/EffectEdits.h"

#include "core/base/Names.h"
#include "core/editing/SceneEdits.h"
#include "core/project/KeyOwners.h"
#include "core/project/Materials.h"
#include "core/stage/Animation.h"

namespace limn {
namespace {

bool suits(const Parameter& parameter, const QJsonValue& written) {
    return isKeyed(written) ? readKeys(written, checkFor(parameter)).has_value()
                            : checkFor(parameter)(written).isEmpty();
}

} // namespace

void insertEffect(Project& project, int index, EffectEntry entry) {
    UniqueNames names;
    for (const EffectEntry& other : project.effects)
        names.take(other.displayName());
    if (const QString name = names.take(entry.displayName()); name != entry.displayName())
        entry.name = name;
    project.effects.insert(project.effects.begin() + index, std::move(entry));
}

Targets firstTargets(const Project& project, const Effect* effect) {
    if (!effect || !effect->needsNonTargets)
        return {};
    return {project.selection.isEmpty() ? Targets::Kind::Selection : Targets::Kind::Listed, project.selection};
}

void moveEffect(Project& project, int from, int to) {
    if (to < 0 || to >= int(project.effects.size()))
        return;
    const EffectEntry entry = project.effects[from];
    project.effects.erase(project.effects.begin() + from);
    project.effects.insert(project.effects.begin() + to, entry);
}

void setTarget(Project& project, const Scene& scene, int effect, int node, bool isTarget) {
    EffectEntry& entry = project.effects[effect];
    if (entry.targets.kind == Targets::Kind::Selection)
        entry.targets = {Targets::Kind::Listed, project.selection};
    if (entry.targets.kind == Targets::Kind::Everything)
        return setListed(entry.exclude, scene, node, !isTarget);
    const int parent = scene.nodes[node].parent;
    // Excluding keeps a listed target in one piece, which matters where each gets its own line.
    const bool belowTarget = parent >= 0 && scene.groups(entry.targets.paths)[parent] != 0;
    setListed(entry.exclude, scene, node, !isTarget && belowTarget);
    if (!belowTarget)
        setListed(entry.targets.paths, scene, node, isTarget);
}

void setMaterialTarget(Project& project, const Scene& scene, int effect, const Part& part, bool isTarget) {
    EffectEntry& entry = project.effects[effect];
    if (entry.targets.kind == Targets::Kind::Selection)
        entry.targets = {Targets::Kind::Listed, project.selection};
    const QString material = materialTarget(scene.materialName(part));
    const bool byItsNode =
        entry.targets.kind == Targets::Kind::Everything || scene.groups(entry.targets.paths)[part.node] != 0;
    entry.targets.paths.removeAll(material);
    entry.exclude.removeAll(material);
    if (isTarget != byItsNode)
        (isTarget ? entry.targets.paths : entry.exclude) << material;
    if (isTarget)
        setListed(entry.exclude, scene, part.node, false);
}

int pointParameter(const Look& look) {
    for (size_t index = 0; index < look.values.size(); ++index)
        if (look.effect->parameters[index].meaning == Parameter::Meaning::Point)
            return int(index);
    return -1;
}

void placePoint(EffectEntry& entry, const Look& look, const glm::vec3& place, const Keying& keying) {
    const Parameter& point = look.effect->parameters[pointParameter(look)];
    const double now = std::floor(keying.seconds * 1e3) / 1e3;
    setValue(entry.values, point.name, encodeValue(point, glm::round(glm::dvec4(place, 0) * 1e4) / 1e4), keying);
    for (const Parameter& parameter : look.effect->parameters)
        if (parameter.meaning == Parameter::Meaning::Moment) {
            const bool isDefault = now == parameter.initial.x && !isKeyed(entry.values.value(parameter.name));
            setValue(entry.values, parameter.name, isDefault ? QJsonValue(QJsonValue::Undefined) : now,
                     {keying.seconds});
        }
}

void setValue(QJsonObject& values, const QString& name, const QJsonValue& value, const Keying& keying) {
    values.insert(name, afterSetting(values.value(name), value, keying));
}

QJsonValue valueAt(const QJsonValue& written, const Parameter& parameter, double seconds) {
    if (!isKeyed(written))
        return written;
    auto keys = readKeys(written, checkFor(parameter));
    return keys ? Curve(std::move(*keys), mixingOf(parameter)).valueAt(seconds) : QJsonValue(QJsonValue::Undefined);
}

void commandKeys(QJsonObject& values, const Parameter& parameter, KeyCommand command, const glm::dvec4& unwritten,
                 double seconds) {
    const QJsonValue written = values.value(parameter.name);
    QJsonValue result = valueAt(written, parameter, seconds);
    // A map that names no image keeps the model's own, which null would take away.
    const bool isMap = parameter.type == Parameter::Type::Texture && !parameter.isRamp();
    const QJsonValue first = isMap ? QJsonObject{{"invert", false}} : encodeValue(parameter, unwritten);
    if (command == KeyCommand::Toggle)
        result = result.isUndefined() ? afterToggling({}, first, seconds) : afterToggling(written, result, seconds);
    values.insert(parameter.name, result);
}

void setEnabled(EffectEntry& entry, bool enabled, const Keying& keying) {
    const KeyOwner owner = keyOwnerOf(entry);
    owner.write(owner.fields[0], afterSetting(owner.written(owner.fields[0]), enabled, keying));
}

QJsonObject valuesFor(const Effect& effect, const QJsonObject& values) {
    QJsonObject kept;
    for (const Parameter& parameter : effect.parameters)
        if (values.contains(parameter.name) && suits(parameter, values[parameter.name]))
            kept[parameter.name] = values[parameter.name];
    return kept;
}

MaterialEntry withEffect(const MaterialEntry* old, const QString& reference, const Effect* effect) {
    MaterialEntry entry = old ? *old : MaterialEntry{.inherit = true};
    entry.effect = reference;
    entry.name.clear();
    entry.use.clear();
    if (!effect)
        return entry;
    const QJsonObject present = entry.values;
    const QJsonObject suiting = valuesFor(*effect, present);
    entry.values = valuesFor(*effect, entry.setAside);
    for (const QString& name : entry.values.keys())
        entry.setAside.remove(name);
    for (const QString& name : present.keys())
        (suiting.contains(name) ? entry.values : entry.setAside)[name] = present[name];
    return entry;
}

void dropStrayValue(Project& project, Assets& assets, const QString& name) {
    const auto drop = [&](QJsonObject& values, const QString& reference) {
        const auto effect = values.contains(name) ? assets.effectNamed(reference) : nullptr;
        if (effect && effect->parameterIndex(name) < 0)
            values.remove(name);
    };
    for (EffectEntry& entry : project.effects)
        drop(entry.values, entry.effect);
    // One that inherits and names no effect has its model's, which is not known here.
    for (MaterialEntry* material : materialEntries(project))
        if (!material->effect.isEmpty() || !material->inherit)
            drop(material->values, material->effectOrDefault());
}

double durationOf(const Clip& clip) {
    return std::round(clip.seconds * 1e4) / 1e4;
}

void chooseClip(Project& project, const Scene& scene, int object, int clip) {
    const std::vector<SceneObject*> objects = objectsInOrder(project);
    const SceneSeed& seed = scene.seeds[object];
    const std::vector<Clip>& clips = seed.model->clips;
    objects[object]->clip = clip < 0 ? QString() : clips[clip].name;

    Timeline& timeline = project.timeline;
    const bool isDefault = timeline.duration == Timeline().duration && timeline.source.value["duration"].isUndefined();
    const bool followsTheClip = seed.clip >= 0 && timeline.duration == durationOf(clips[seed.clip]);
    const auto playing = std::ranges::count_if(objects, [](const SceneObject* each) { return !each->clip.isEmpty(); });
    if (clip >= 0 && durationOf(clips[clip]) > 0 && playing == 1 && (isDefault || followsTheClip))
        timeline.duration = durationOf(clips[clip]);
}

} // namespace limn
