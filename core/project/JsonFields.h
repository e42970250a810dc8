#pragma once

#include "core/base/EnumName.h"
#include "core/project/Keys.h"
#include "core/project/Project.h"

#include <QJsonArray>

// Reads and writes any struct for which `fields(visitor, struct)` lists the keys; see Fields.h.

namespace limn::json {

// Each returns what it expected, or nothing on success, and changes `out` only then.
QString decode(const QJsonValue& json, bool& out);
QString decode(const QJsonValue& json, int& out);
QString decode(const QJsonValue& json, double& out);
QString decode(const QJsonValue& json, QString& out);
QString decode(const QJsonValue& json, QStringList& out);
QString decode(const QJsonValue& json, QJsonObject& out);
QString decode(const QJsonValue& json, glm::dvec3& out);
QString decode(const QJsonValue& json, Color& out);
QString decode(const QJsonValue& json, Targets& out);

QJsonValue encode(const QJsonValue& value);
QJsonValue encode(const QStringList& value);
QJsonValue encode(const glm::dvec3& value);
QJsonValue encode(const Color& value);
QJsonValue encode(const Targets& value);

/// A flag that files spell as one of two words.
struct Switch {
    bool& on;
    const char* offWord;
    const char* onWord;
};
QString decode(const QJsonValue& json, Switch& out);
QJsonValue encode(const Switch& value);

/// Node paths, among which files spell a material as `{"material": "Eyes"}`.
struct TargetList {
    QStringList& paths;
};
QString decode(const QJsonValue& json, TargetList& out);
QJsonValue encode(const TargetList& value);

template <class T>
concept Choice = std::is_enum_v<T> && !std::is_convertible_v<T, int>;

/// Files spell a choice as its enumerator's name.
template <Choice T>
QString decode(const QJsonValue& json, T& out) {
    static const QStringList names = enumNames<T>();
    if (!names.contains(json.toString()))
        return tr("one of \"%1\"").arg(names.join("\", \""));
    out = T(names.indexOf(json.toString()));
    return {};
}

template <Choice T>
QJsonValue encode(T value) {
    return nameOf(value);
}

template <class T>
QString decode(const QJsonValue& json, std::optional<T>& out) {
    T found{};
    QString expected = decode(json, found);
    if (expected.isEmpty())
        out = found;
    return expected;
}

template <class T>
concept Entry = requires(T entry) {
    entry.source;
};

template <class T>
concept Keyable = requires(T entry) {
    entry.keys;
};

/// Gives a keyed field the value that it has before its first key. Wrong keys are reported when they are staged.
template <class T>
void restAtFirstKey(const QJsonValue& written, T& value) {
    if (const auto keys = readKeys(written))
        decode(keys->front().value, value);
}

/// Takes the keys that stand for the entry's fields, and returns them.
template <class T>
QJsonObject takeKeys(const JsonSource& source, T& entry) {
    if constexpr (Keyable<T>) {
        auto take = [&](const char* key, auto&& value) {
            if (const QJsonValue written = source.value[QLatin1String(key)]; isKeyed(written)) {
                entry.keys[key] = written;
                restAtFirstKey(written, value);
            }
        };
        keyableFields(take, entry);
        return entry.keys;
    }
    return {};
}

class Reader {
public:
    /// It leaves the fields in `keyed` alone.
    Reader(const JsonSource& source, Diagnostics& diagnostics, QJsonObject keyed = {})
        : m_source(source), m_diagnostics(diagnostics), m_keyed(std::move(keyed)) {}

    template <class T>
    void operator()(const char* key, T&& value) {
        const JsonSource field = m_source.child(key);
        if (!field.value.isUndefined() && !field.value.isNull() && !m_keyed.contains(QLatin1String(key)))
            read(field, key, value);
    }

private:
    bool expect(const JsonSource& field, const char* key, const QString& expected) {
        if (!expected.isEmpty())
            m_diagnostics.error(field.file, field.line(),
                                tr("'%1' must be %2, not %3").arg(key, expected, quoted(field.value)));
        return expected.isEmpty();
    }

    template <class T>
    bool read(const JsonSource& field, const char* key, T& value) {
        if constexpr (Entry<T>) {
            value.source = field;
            QJsonObject object;
            if (!expect(field, key, decode(field.value, object)))
                return false;
            Reader inner(field, m_diagnostics, takeKeys(field, value));
            fields(inner, value);
            return true;
        } else {
            return expect(field, key, decode(field.value, value));
        }
    }

    template <class T>
    void read(const JsonSource& field, const char* key, std::optional<T>& value) {
        if (T found{}; read(field, key, found))
            value = std::move(found);
    }

    template <class T>
    void read(const JsonSource& field, const char* key, std::vector<T>& list) {
        expect(field, key, field.value.isArray() ? QString() : tr("a list"));
        list.resize(field.value.toArray().size());
        for (size_t index = 0; index < list.size(); ++index)
            read(field.child(qsizetype(index)), key, list[index]);
    }

    template <class T>
    void read(const JsonSource& field, const char* key, std::map<QString, T>& map) {
        QJsonObject object;
        expect(field, key, decode(field.value, object));
        for (const QString& name : object.keys())
            read(field.child(name), key, map[name]);
    }

    const JsonSource& m_source;
    Diagnostics& m_diagnostics;
    QJsonObject m_keyed;
};

template <Entry T>
QJsonValue encode(const T& entry);

template <class T>
QJsonValue encode(const std::optional<T>& value) {
    return value ? encode(*value) : QJsonValue(QJsonValue::Undefined);
}

template <class T>
QJsonValue encode(const std::vector<T>& list) {
    QJsonArray array;
    for (const T& item : list)
        array << encode(item);
    return list.empty() ? QJsonValue(QJsonValue::Undefined) : array;
}

template <class T>
QJsonValue encode(const std::map<QString, T>& map) {
    QJsonObject object;
    for (const auto& [name, item] : map)
        object[name] = encode(item);
    return map.empty() ? QJsonValue(QJsonValue::Undefined) : object;
}

/// Each field's JSON by key.
template <class T>
std::vector<std::pair<const char*, QJsonValue>> encodeFields(const T& entry) {
    std::vector<std::pair<const char*, QJsonValue>> values;
    auto collect = [&](const char* key, const auto& value) {
        values.emplace_back(key, encode(value));
        if constexpr (Keyable<T>)
            if (entry.keys.contains(QLatin1String(key)))
                values.back().second = entry.keys[QLatin1String(key)];
    };
    fields(collect, const_cast<T&>(entry));
    return values;
}

/// Reads only the fields that are no entries, so that writing a tree stays linear.
struct ShallowReader {
    const JsonSource& source;
    std::vector<bool> heldEntries; ///< For each field. Such a field is always written anew.

    template <class T>
    void operator()(const char* key, T&& value) {
        using Field = std::remove_cvref_t<T>;
        constexpr bool isNested = Entry<Field> || requires {
            typename Field::value_type;
            requires Entry<typename Field::value_type>;
        };
        if constexpr (requires { requires Entry<typename Field::mapped_type>; }) {
            heldEntries.push_back(!source.value[key].toObject().isEmpty());
        } else if constexpr (isNested) {
            const QJsonValue old = source.value[key];
            heldEntries.push_back(requires { value.size(); } ? !old.toArray().isEmpty() : old.isObject());
        } else {
            heldEntries.push_back(false);
            Diagnostics reportedOnLoading;
            Reader(source, reportedOnLoading)(key, value);
        }
    }
};

/// The entry's source with the changed fields replaced. All else, wrong values included, stays as it was read.
template <Entry T>
QJsonValue encode(const T& entry) {
    T original;
    ShallowReader reader{entry.source};
    fields(reader, original);
    takeKeys(entry.source, original);
    const auto before = encodeFields(original);
    const auto after = encodeFields(entry);

    QJsonObject object = entry.source.value.toObject();
    bool changed = false;
    for (size_t index = 0; index < after.size(); ++index) {
        const auto& [key, value] = after[index];
        if (value == before[index].second && !reader.heldEntries[index])
            continue;
        object.insert(key, value); // an undefined value removes the key
        changed = true;
    }
    return changed || entry.source.value.isUndefined() ? object : entry.source.value;
}

} // namespace limn::json
