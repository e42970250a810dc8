#include "core/project/JsonFields.h"

#include "core/scene/Scene.h"

namespace limn::json {
namespace {

/// Beyond this a float overflows on its way through a matrix.
constexpr double largestNumber = 1e15;

bool isNumber(const QJsonValue& json) {
    return json.isDouble() && std::abs(json.toDouble()) <= largestNumber;
}

template <class T>
QString take(bool fits, const T& value, T& out, const char* expected) {
    if (!fits)
        return tr(expected);
    out = value;
    return {};
}

} // namespace

QString decode(const QJsonValue& json, bool& out) {
    return take(json.isBool(), json.toBool(), out, QT_TRANSLATE_NOOP("limn", "true or false"));
}

QString decode(const QJsonValue& json, int& out) {
    return take(json.isDouble() && json.toInt() == json.toDouble(), json.toInt(), out,
                QT_TRANSLATE_NOOP("limn", "a whole number"));
}

QString decode(const QJsonValue& json, double& out) {
    return take(isNumber(json), json.toDouble(), out, QT_TRANSLATE_NOOP("limn", "a number within 1e15"));
}

QString decode(const QJsonValue& json, QString& out) {
    return take(json.isString(), json.toString(), out, QT_TRANSLATE_NOOP("limn", "text"));
}

QString decode(const QJsonValue& json, QJsonObject& out) {
    return take(json.isObject(), json.toObject(), out, QT_TRANSLATE_NOOP("limn", "an object"));
}

QString decode(const QJsonValue& json, QStringList& out) {
    QStringList list;
    bool fits = json.isArray();
    for (const auto& item : json.toArray()) {
        fits = fits && item.isString();
        list << item.toString();
    }
    return take(fits, list, out, QT_TRANSLATE_NOOP("limn", "a list of node paths"));
}

QString decode(const QJsonValue& json, glm::dvec3& out) {
    const bool fits = json.toArray().size() == 3 && isNumber(json[0]) && isNumber(json[1]) && isNumber(json[2]);
    return take(fits, {json[0].toDouble(), json[1].toDouble(), json[2].toDouble()}, out,
                QT_TRANSLATE_NOOP("limn", "three numbers"));
}

QString decode(const QJsonValue& json, Color& out) {
    const auto color = Color::fromHex(json.toString());
    return take(color.has_value(), color.value_or(Color()), out, QT_TRANSLATE_NOOP("limn", "a color like \"#ff8800\""));
}

QString decode(const QJsonValue& json, Targets& out) {
    Targets targets{json == "selection" ? Targets::Kind::Selection : Targets::Kind::Listed};
    TargetList list{targets.paths};
    const QString expected = targets.kind == Targets::Kind::Selection ? QString() : decode(json, list);
    if (!expected.isEmpty())
        return tr("\"selection\" or %1").arg(expected);
    out = targets;
    return {};
}

QString decode(const QJsonValue& json, TargetList& out) {
    QStringList list;
    bool fits = json.isArray();
    for (const auto& item : json.toArray()) {
        const QJsonValue material = item.toObject().value("material");
        fits = fits && (item.isString() || material.isString());
        list << (item.isString() ? item.toString() : materialTarget(material.toString()));
    }
    return take(fits, list, out.paths,
                QT_TRANSLATE_NOOP("limn", "a list of node paths and materials like {\"material\": \"Eyes\"}"));
}

QString decode(const QJsonValue& json, Switch& out) {
    if (json != out.onWord && json != out.offWord)
        return tr("\"%1\" or \"%2\"").arg(out.offWord, out.onWord);
    out.on = json == out.onWord;
    return {};
}

QJsonValue encode(const QJsonValue& value) {
    return value == "" ? QJsonValue(QJsonValue::Undefined) : value;
}

QJsonValue encode(const QStringList& value) {
    return QJsonArray::fromStringList(value);
}

QJsonValue encode(const glm::dvec3& value) {
    return QJsonArray{value.x, value.y, value.z};
}

QJsonValue encode(const Color& value) {
    return value.toHex();
}

QJsonValue encode(const Targets& value) {
    if (value.kind == Targets::Kind::Everything)
        return QJsonValue::Undefined;
    QStringList paths = value.paths;
    return value.kind == Targets::Kind::Selection ? "selection" : encode(TargetList{paths});
}

QJsonValue encode(const TargetList& value) {
    QJsonArray list;
    for (const QString& path : std::as_const(value.paths)) {
        const auto material = targetedMaterial(path);
        list << (material ? QJsonValue(QJsonObject{{"material", *material}}) : QJsonValue(path));
    }
    return list;
}

QJsonValue encode(const Switch& value) {
    return value.on ? value.onWord : value.offWord;
}

} // namespace limn::json
