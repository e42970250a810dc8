#include "core/project/Keys.h"

#include <QJsonArray>

namespace limn {
namespace {

constexpr double latestTime = 1e9;

/// What is wrong with one key, and in which of its members.
struct Fault {
    const char* member = "";
    QString text;
};

Fault readKey(const QJsonValue& json, const ValueCheck& check, Key& key) {
    if (!json.isObject() || json["time"].isUndefined() || json["value"].isUndefined())
        return {"", tr("it must be an object with a 'time' and a 'value', not %1").arg(quoted(json))};
    const auto must = [&](const char* member, const QString& expected) {
        return Fault{member, tr("'%1' must be %2, not %3").arg(member, expected, quoted(json[member]))};
    };
    if (!json["time"].isDouble() || std::abs(json["time"].toDouble()) > latestTime)
        return must("time", tr("a number of seconds within 1e9"));
    if (const QString expected = check ? check(json["value"]) : QString(); !expected.isEmpty())
        return must("value", expected);
    const auto ease = Easing::fromJson(json["ease"]);
    if (!ease)
        return must("ease", Easing::expected());
    key = {json["time"].toDouble(), json["value"], *ease, json.toObject()};
    return {};
}

} // namespace

bool isKeyed(const QJsonValue& written) {
    return written.isObject() && !written[u"keys"].isUndefined();
}

std::optional<Keys> readKeys(const QJsonValue& written, const QString& name, const JsonSource& where,
                             const ValueCheck& check, Diagnostics& diagnostics) {
    const QJsonArray list = written["keys"].toArray();
    if (list.isEmpty()) {
        diagnostics.error(
            where.file, where.child("keys").line(),
            tr("the 'keys' of '%1' must be a list of at least one key, not %2").arg(name, quoted(written["keys"])));
        return std::nullopt;
    }
    std::map<double, Key> byTime;
    for (qsizetype index = 0; index < list.size(); ++index) {
        Key key;
        Fault fault = readKey(list[index], check, key);
        if (fault.text.isEmpty() && !byTime.try_emplace(key.time, key).second)
            fault = {"time", tr("another key stands at %1 s").arg(key.time)};
        if (!fault.text.isEmpty()) {
            diagnostics.error(where.file, where.child("keys").child(index).child(fault.member).line(),
                              tr("key %1 of '%2': %3").arg(QString::number(index + 1), name, fault.text));
            return std::nullopt;
        }
    }
    Keys keys;
    keys.reserve(byTime.size());
    for (auto& entry : byTime)
        keys.push_back(std::move(entry.second));
    return keys;
}

std::optional<Keys> readKeys(const QJsonValue& written, const ValueCheck& check) {
    Diagnostics ignored;
    return isKeyed(written) ? readKeys(written, {}, {}, check, ignored) : std::nullopt;
}

QJsonValue withKeys(const QJsonValue& written, const Keys& keys) {
    QJsonArray list;
    for (const Key& key : keys) {
        QJsonObject object = key.source;
        object["time"] = key.time;
        object["value"] = key.value;
        if (Easing::fromJson(object.value("ease")) != key.ease)
            object.insert("ease", key.ease.toJson());
        list << object;
    }
    QJsonObject object = isKeyed(written) ? written.toObject() : QJsonObject();
    object["keys"] = list;
    return object;
}

QJsonValue withEachValue(const QJsonValue& written, const std::function<QJsonValue(const QJsonValue&)>& change) {
    if (!isKeyed(written))
        return change(written);
    if (!written["keys"].isArray())
        return written;
    QJsonArray list = written["keys"].toArray();
    for (QJsonValueRef item : list) {
        if (QJsonObject key = item.toObject(); key.contains("value")) {
            key["value"] = change(key.value("value"));
            item = key;
        }
    }
    QJsonObject object = written.toObject();
    object["keys"] = list;
    return object;
}

const Key* keyAt(const Keys& keys, double seconds) {
    const auto found = std::ranges::lower_bound(keys, seconds - sameMoment, {}, &Key::time);
    return found != keys.end() && found->time <= seconds + sameMoment ? &*found : nullptr;
}

void insertKey(Keys& keys, const Key& key) {
    const auto first = std::ranges::lower_bound(keys, key.time - sameMoment, {}, &Key::time);
    const auto end = std::ranges::upper_bound(keys, key.time + sameMoment, {}, &Key::time);
    keys.insert(keys.erase(first, end), key);
}

QJsonValue afterSetting(const QJsonValue& written, const QJsonValue& value, const Keying& keying) {
    Keys keys = readKeys(written).value_or(Keys());
    if (value.isUndefined() || (keys.empty() && !keying.automatic))
        return value;
    Key key{keying.seconds};
    if (const Key* present = keyAt(keys, keying.seconds))
        key = *present;
    else if (const auto next = std::ranges::lower_bound(keys, key.time, {}, &Key::time); next != keys.begin())
        key.ease = std::prev(next)->ease;
    key.value = value;
    insertKey(keys, key);
    return withKeys(written, keys);
}

QJsonValue afterToggling(const QJsonValue& written, const QJsonValue& present, double seconds) {
    Keys keys = readKeys(written).value_or(Keys());
    const Key* key = keyAt(keys, seconds);
    if (!key)
        return afterSetting(written, present, {seconds, true});
    if (keys.size() == 1)
        return key->value;
    keys.erase(keys.begin() + (key - keys.data()));
    return withKeys(written, keys);
}

double timeOfFrame(double frame, double fps) {
    constexpr double steps = 1e6;
    return std::floor(frame / fps * steps + 1e-4) / steps + 0.0;
}

double nearestFrameTime(double seconds, double fps) {
    return timeOfFrame(std::round(seconds * fps), fps);
}

double shiftedTime(double seconds, double shift, double fps) {
    const double onFrame = nearestFrameTime(seconds + shift, fps);
    return std::abs(onFrame - seconds - shift) < sameMoment ? onFrame : std::round((seconds + shift) * 1e6) / 1e6;
}

} // namespace limn
