#include "core/editing/KeyEdits.h"

#include "core/base/Library.h"
#include "core/base/Names.h"
#include "core/stage/Animation.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace limn {
namespace {

constexpr const char* clipboardKey = "limn-keys";

/// A project's values by their ids.
class ValueTable {
public:
    explicit ValueTable(Project& project) {
        for (const KeyOwner& owner : keyOwners(project))
            m_owners.emplace(owner.name, owner);
    }

    /// Null if the project has no such owner, or that no such field.
    const KeyOwner* ownerOf(const ValueId& id) const {
        const auto found = m_owners.find(id.owner);
        if (found == m_owners.end())
            return nullptr;
        const bool has = id.isParameter ? found->second.values != nullptr : found->second.field(id.name) != nullptr;
        return has ? &found->second : nullptr;
    }

    QJsonValue written(const ValueId& id) const {
        const KeyOwner* owner = ownerOf(id);
        if (!owner)
            return QJsonValue::Undefined;
        return id.isParameter ? owner->values->value(id.name) : owner->written(*owner->field(id.name));
    }

    void write(const ValueId& id, const QJsonValue& json) const {
        if (const KeyOwner* owner = ownerOf(id); owner && id.isParameter)
            owner->values->insert(id.name, json);
        else if (owner)
            owner->write(*owner->field(id.name), json);
    }

    void writeKeys(const ValueId& id, const Keys& keys) const { write(id, withKeys(written(id), keys)); }

private:
    std::map<QString, KeyOwner> m_owners;
};

/// As the panels call it.
QString fieldLabel(const QString& name) {
    static const QHash<QString, QString> labels{
        {"fov", tr("Field of view")}, {"azimuth", tr("Direction")}, {"occlusion", tr("Ambient occlusion")}};
    return labels.value(name, asLabel(name));
}

std::optional<Parameter> parameterOf(const KeyOwner& owner, const QString& name, Assets& assets) {
    const auto effect = assets.effectNamed(owner.effect);
    const int index = effect ? effect->parameterIndex(name) : -1;
    return index < 0 ? std::nullopt : std::optional(effect->parameters[index]);
}

void addParameters(const KeyOwner& owner, Assets& assets, KeyedValues& found) {
    if (!owner.values)
        return;
    for (const QString& name : owner.values->keys()) {
        if (!isKeyed(owner.values->value(name)))
            continue;
        KeyedValue& value = found.emplace_back(KeyedValue{{owner.name, name, true}, name});
        if (const auto parameter = parameterOf(owner, name, assets)) {
            value.label = parameter->label;
            if (auto keys = readKeys(owner.values->value(name), checkFor(*parameter)))
                value.curve.emplace(std::move(*keys), mixingOf(*parameter));
        }
    }
}

int stackIndexOf(const KeyOwner& owner, const Project& project) {
    const auto found =
        std::ranges::find(project.effects, owner.keys, [](const EffectEntry& entry) { return &entry.keys; });
    return found == project.effects.end() ? -1 : int(found - project.effects.begin());
}

/// The curve's selected keys, and the others.
std::pair<Keys, Keys> split(const ValueId& id, const Curve& curve, const KeySelection& selection) {
    std::pair<Keys, Keys> halves;
    for (const Key& key : curve.keys())
        (selection.contains({id, key.time}) ? halves.first : halves.second).push_back(key);
    return halves;
}

/// Calls `visit` with each value that has selected keys, its curve, those keys and the others.
template <class Visit>
void forEachSelected(const KeyedValues& values, const KeySelection& selection, Visit visit) {
    for (const KeyedValue& value : values) {
        if (!value.curve)
            continue;
        const Curve& curve = *value.curve;
        if (auto [selected, others] = split(value.id, curve, selection); !selected.empty())
            visit(value.id, curve, selected, others);
    }
}

/// Nothing unless they suit the value.
std::optional<Keys> keysToPaste(const ValueTable& table, Assets& assets, const ValueId& id, const QJsonValue& copied) {
    const KeyOwner* owner = table.ownerOf(id);
    if (!owner)
        return std::nullopt;
    if (id.isParameter) {
        const auto parameter = parameterOf(*owner, id.name, assets);
        return parameter ? readKeys(copied, checkFor(*parameter)) : std::nullopt;
    }
    const QJsonValue before = table.written(id);
    auto keys = readKeys(copied, owner->field(id.name)->set);
    table.write(id, before);
    return keys;
}

} // namespace

KeyedValues keyedValues(Project project, Assets& assets) {
    KeyedValues found;
    for (const KeyOwner& owner : keyOwners(project)) {
        const size_t first = found.size();
        for (const KeyableField& field : owner.fields)
            if (owner.keys->contains(QLatin1String(field.name)))
                found.push_back({{owner.name, field.name}, fieldLabel(field.name), owner.curveOf(field)});
        addParameters(owner, assets, found);
        for (size_t index = first; index < found.size(); ++index)
            found[index].effect = stackIndexOf(owner, project);
    }
    return found;
}

std::optional<double> nextKeyTime(const KeyedValues& values, double seconds, bool backward) {
    std::set<double> times;
    for (const KeyedValue& value : values)
        for (const Key& key : value.curve ? value.curve->keys() : Keys())
            if (backward ? key.time < seconds - sameMoment : key.time > seconds + sameMoment)
                times.insert(key.time);
    if (times.empty())
        return std::nullopt;
    return backward ? *times.rbegin() : *times.begin();
}

KeySelection changeKeys(Project& project, const KeyedValues& values, const KeySelection& selection,
                        const std::function<void(Key&, const Curve&)>& change) {
    const ValueTable table(project);
    KeySelection changed;
    forEachSelected(values, selection, [&](const ValueId& id, const Curve& curve, Keys& selected, Keys& keys) {
        for (Key& key : selected) {
            change(key, curve);
            insertKey(keys, key);
            changed.emplace(id, key.time);
        }
        table.writeKeys(id, keys);
    });
    return changed;
}

void deleteKeys(Project& project, const KeyedValues& values, const KeySelection& selection, double seconds) {
    const ValueTable table(project);
    forEachSelected(values, selection, [&](const ValueId& id, const Curve& curve, const Keys&, const Keys& left) {
        left.empty() ? table.write(id, curve.valueAt(seconds)) : table.writeKeys(id, left);
    });
}

void deleteAllKeys(Project& project, const KeyedValue& value, double seconds) {
    ValueTable(project).write(value.id,
                              value.curve ? value.curve->valueAt(seconds) : QJsonValue(QJsonValue::Undefined));
}

KeySelection addKey(Project& project, const KeyedValue& value, double seconds) {
    if (!value.curve)
        return {};
    const ValueTable table(project);
    table.write(value.id, afterSetting(table.written(value.id), value.curve->valueAt(seconds), {seconds}));
    const Key* existing = keyAt(value.curve->keys(), seconds);
    return {{value.id, existing ? existing->time : seconds}};
}

QString copyKeys(const KeyedValues& values, const KeySelection& selection) {
    QJsonArray list;
    forEachSelected(values, selection, [&](const ValueId& id, const Curve&, const Keys& selected, const Keys&) {
        QJsonObject item = withKeys({}, selected).toObject();
        item["owner"] = id.owner;
        item[id.isParameter ? "parameter" : "field"] = id.name;
        list << item;
    });
    return QJsonDocument(QJsonObject{{clipboardKey, list}}).toJson(QJsonDocument::Compact);
}

KeySelection pasteKeys(Project& project, Assets& assets, const QString& text, double seconds,
                       const std::optional<ValueId>& current) {
    const QJsonArray list = QJsonDocument::fromJson(text.toUtf8())[clipboardKey].toArray();
    const ValueTable table(project);
    std::vector<std::pair<ValueId, Keys>> pasted;
    double earliest = std::numeric_limits<double>::max();
    for (const QJsonValue item : list) {
        const bool isParameter = item["parameter"].isString();
        ValueId id{item["owner"].toString(), item[isParameter ? "parameter" : "field"].toString(), isParameter};
        if (current && list.size() == 1 && keysToPaste(table, assets, *current, item))
            id = *current;
        if (const auto keys = keysToPaste(table, assets, id, item)) {
            pasted.emplace_back(id, *keys);
            earliest = std::min(earliest, keys->front().time);
        }
    }
    const double fps = project.timeline.frameRate();
    KeySelection selection;
    for (auto& [id, added] : pasted) {
        Keys keys = readKeys(table.written(id)).value_or(Keys());
        for (Key& key : added) {
            key.time = shiftedTime(key.time, seconds - earliest, fps);
            insertKey(keys, key);
            selection.emplace(id, key.time);
        }
        table.writeKeys(id, keys);
    }
    return selection;
}

} // namespace limn
