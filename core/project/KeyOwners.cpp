#include "core/project/KeyOwners.h"

#include "core/base/Names.h"
#include "core/project/KeyedFields.h"

namespace limn {
namespace {

template <class T>
KeyableField keyableField(const char* name, T& value) {
    return {name, &value, mixingOf<T>(), [&value] { return json::encode(value); },
            [&value](const QJsonValue& json) { return json::decode(json, value); }};
}

KeyableField keyableField(const char* name, json::Switch&& value) {
    return {name, &value.on, Mixing::Hold, [value] { return json::encode(value); },
            [value](const QJsonValue& json) mutable { return json::decode(json, value); }};
}

template <class T>
KeyOwner ownerOf(const QString& name, T& entry) {
    KeyOwner owner{name, &entry.keys};
    auto add = [&](const char* field, auto&& value) {
        owner.fields.push_back(keyableField(field, std::forward<decltype(value)>(value)));
    };
    keyableFields(add, entry);
    return owner;
}

KeyOwner ownerOf(const QString& name, MaterialEntry& material) {
    return {.name = name, .effect = material.effectOrDefault(), .values = &material.values};
}

void addObjects(std::vector<SceneObject>& objects, const QString& above, std::vector<KeyOwner>& owners) {
    for (SceneObject& object : objects) {
        const QString path = above + (object.name.isEmpty() ? "Object" : object.name);
        owners.push_back(ownerOf(path, object));
        if (object.light)
            owners.push_back(ownerOf(tr("%1 light").arg(path), *object.light));
        if (object.material)
            owners.push_back(ownerOf(tr("%1 material").arg(path), *object.material));
        addObjects(object.children, path + '/', owners);
    }
}

void settle(const std::vector<KeyOwner>& owners, double seconds) {
    for (const KeyOwner& owner : owners)
        for (const KeyableField& field : owner.fields)
            if (const auto curve = owner.curveOf(field))
                field.set(curve->valueAt(seconds));
}

} // namespace

const KeyableField* KeyOwner::field(const QString& wanted) const {
    const auto found = std::ranges::find_if(fields, [&](const KeyableField& each) { return wanted == each.name; });
    return found == fields.end() ? nullptr : &*found;
}

QJsonValue KeyOwner::written(const KeyableField& field) const {
    return keys->contains(field.name) ? keys->value(field.name) : field.get();
}

void KeyOwner::write(const KeyableField& field, const QJsonValue& json) const {
    keys->insert(field.name, isKeyed(json) ? json : QJsonValue(QJsonValue::Undefined));
    const auto all = readKeys(json);
    field.set(all ? all->front().value : json);
}

void KeyOwner::command(const KeyableField& field, KeyCommand command, double seconds) const {
    const auto curve = curveOf(field);
    const QJsonValue present = curve ? curve->valueAt(seconds) : field.get().isUndefined() ? "" : field.get();
    write(field,
          command == KeyCommand::Toggle ? afterToggling(curve ? written(field) : present, present, seconds) : present);
}

std::optional<Curve> KeyOwner::curveOf(const KeyableField& field) const {
    if (!keys->contains(QLatin1String(field.name)))
        return std::nullopt;
    const QJsonValue before = field.get();
    auto all = readKeys(keys->value(field.name), field.set);
    field.set(before.isUndefined() ? "" : before);
    return all ? std::optional(Curve(std::move(*all), field.mixing)) : std::nullopt;
}

std::vector<KeyOwner> keyOwners(Project& project) {
    std::vector<KeyOwner> owners;
    if (project.camera && !project.camera->keys.isEmpty())
        owners.push_back(keyOwnerOf(*project.camera));
    for (auto& [name, camera] : project.cameras)
        owners.push_back(ownerOf(name, camera));
    addObjects(project.objects, {}, owners);
    for (PartEntry& part : project.parts)
        owners.push_back(ownerOf(part.node, part));
    for (Assignment& assignment : project.assignments) {
        const QString slot = assignment.slot ? ' ' + QString::number(*assignment.slot + 1) : QString();
        owners.push_back(ownerOf(tr("%1 material").arg(assignment.node) + slot, assignment.material));
    }
    for (MaterialEntry& material : project.materials)
        owners.push_back(ownerOf(tr("%1 material").arg(material.name), material));
    for (EffectEntry& entry : project.effects)
        owners.push_back(keyOwnerOf(entry));
    owners.push_back(keyOwnerOf(project.light));
    owners.push_back(ownerOf(tr("Background"), project));
    UniqueNames names;
    for (KeyOwner& owner : owners)
        owner.name = names.take(owner.name);
    return owners;
}

KeyOwner keyOwnerOf(EffectEntry& entry) {
    KeyOwner owner = ownerOf(entry.displayName(), entry);
    owner.effect = entry.effect;
    owner.values = &entry.values;
    return owner;
}

KeyOwner keyOwnerOf(Camera& camera) {
    return ownerOf(tr("View"), camera);
}

KeyOwner keyOwnerOf(Light& light) {
    return ownerOf(tr("Light"), light);
}

KeyOwner keyOwnerOf(SceneObject& object) {
    return ownerOf(object.name, object);
}

void settleFields(Project& project, double seconds) {
    settle(keyOwners(project), seconds);
}

void editFields(Project& project, const Keying& keying, const std::function<void()>& edit) {
    struct Watched {
        const KeyOwner& owner;
        const KeyableField& field;
        QJsonValue value;
    };
    const std::vector<KeyOwner> owners = keyOwners(project);
    settle(owners, keying.seconds);
    std::vector<Watched> watched;
    for (const KeyOwner& owner : owners)
        for (const KeyableField& field : owner.fields)
            if (keying.automatic || owner.keys->contains(QLatin1String(field.name)))
                watched.push_back({owner, field, field.get()});
    edit();
    for (const auto& [owner, field, before] : watched) {
        if (const QJsonValue after = field.get(); after != before)
            owner.write(field, afterSetting(owner.written(field), after, keying));
        else if (owner.keys->contains(QLatin1String(field.name)))
            owner.write(field, owner.written(field)); // back to rest
    }
}

} // namespace limn
