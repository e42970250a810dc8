#pragma once

#include "core/project/Project.h"

#include <QJsonArray>

// Reads and writes any struct for which `fields(visitor, struct)` lists the keys.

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

template <class T>
concept Entry = requires(T entry) {
    entry.source;
};

class Reader {
public:
    Reader(const JsonSource& source, Diagnostics& diagnostics) : m_source(source), m_diagnostics(diagnostics) {}

    template <class T>
    void operator()(const char* key, T&& value) {
        const JsonSource field = m_source.child(key);
        if (!field.value.isUndefined() && !field.value.isNull())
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
            Reader inner(field, m_diagnostics);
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

    const JsonSource& m_source;
    Diagnostics& m_diagnostics;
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

/// Collects each field's JSON by key.
struct Encoder {
    std::vector<std::pair<const char*, QJsonValue>> values;

    template <class T>
    void operator()(const char* key, const T& value) {
        values.emplace_back(key, encode(value));
    }
};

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
        if constexpr (isNested) {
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
    Encoder before;
    Encoder after;
    fields(before, original);
    fields(after, const_cast<T&>(entry));

    QJsonObject object = entry.source.value.toObject();
    bool changed = false;
    for (size_t index = 0; index < after.values.size(); ++index) {
        const auto& [key, value] = after.values[index];
        if (value == before.values[index].second && !reader.heldEntries[index])
            continue;
        object.insert(key, value); // an undefined value removes the key
        changed = true;
    }
    return changed || entry.source.value.isUndefined() ? object : entry.source.value;
}

} // namespace limn::json
