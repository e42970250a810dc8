#include "core/formats/gltf/ValueTypes.h"

#include "core/base/Json.h"
#include "core/formats/gltf/Fault.h"

#include <QJsonArray>
#include <algorithm>

namespace limn::gltf {
namespace {

struct Type {
    bool (*holds)(const QJsonValue&);
    const char* name;
};

/// Some exporters write -1 for none.
bool isWhole(const QJsonValue& value) {
    return value.toInt(-2) >= -1;
}

bool isNumber(const QJsonValue& value) {
    return value.isDouble();
}

bool isObject(const QJsonValue& value) {
    return value.isObject();
}

bool isText(const QJsonValue& value) {
    return value.isString();
}

bool isSwitch(const QJsonValue& value) {
    return value.isBool();
}

/// Of any length if `Length` is 0.
template <bool (*Holds)(const QJsonValue&), int Length = 0>
bool isList(const QJsonValue& value) {
    const QJsonArray items = value.toArray();
    return value.isArray() && (Length == 0 || items.size() == Length) && std::ranges::all_of(items, Holds);
}

bool isAttributes(const QJsonValue& value) {
    const QJsonObject members = value.toObject();
    return value.isObject() && std::ranges::all_of(members, isWhole);
}

bool isPrimitive(const QJsonValue& value) {
    return value["attributes"].isObject();
}

/// By the key of the list or object that they stand in, and then their own.
const QHash<QString, QHash<QString, Type>>& types() {
    constexpr Type whole{isWhole, QT_TRANSLATE_NOOP("limn", "a whole number")};
    constexpr Type wholes{isList<isWhole>, QT_TRANSLATE_NOOP("limn", "a list of whole numbers")};
    constexpr Type number{isNumber, QT_TRANSLATE_NOOP("limn", "a number")};
    constexpr Type numbers{isList<isNumber>, QT_TRANSLATE_NOOP("limn", "a list of numbers")};
    constexpr Type three{isList<isNumber, 3>, QT_TRANSLATE_NOOP("limn", "a list of 3 numbers")};
    constexpr Type four{isList<isNumber, 4>, QT_TRANSLATE_NOOP("limn", "a list of 4 numbers")};
    constexpr Type matrix{isList<isNumber, 16>, QT_TRANSLATE_NOOP("limn", "a list of 16 numbers")};
    constexpr Type two{isList<isNumber, 2>, QT_TRANSLATE_NOOP("limn", "a list of 2 numbers")};
    constexpr Type text{isText, QT_TRANSLATE_NOOP("limn", "a string")};
    constexpr Type flag{isSwitch, QT_TRANSLATE_NOOP("limn", "true or false")};
    constexpr Type object{isObject, QT_TRANSLATE_NOOP("limn", "an object")};
    constexpr Type objects{isList<isObject>, QT_TRANSLATE_NOOP("limn", "a list of objects")};
    constexpr Type attributes{isAttributes, QT_TRANSLATE_NOOP("limn", "an object of whole numbers")};
    constexpr Type targets{isList<isAttributes>, QT_TRANSLATE_NOOP("limn", "a list of objects of whole numbers")};
    constexpr Type primitives{isList<isPrimitive>, QT_TRANSLATE_NOOP("limn", "a list of objects with 'attributes'")};
    static const QHash<QString, Type> map{
        {"index", whole}, {"texCoord", whole}, {"scale", number}, {"strength", number}};
    static const QHash<QString, QHash<QString, Type>> table{
        {"", {{"scene", whole}, {"scenes", objects}, {"nodes", objects}, {"meshes", objects}, {"accessors", objects}}},
        {"accessors", {{"bufferView", whole}, {"byteOffset", whole}, {"normalized", flag}}},
        {"bufferViews", {{"byteOffset", whole}, {"byteStride", whole}}},
        {"scenes", {{"nodes", wholes}}},
        {"nodes",
         {{"name", text},
          {"mesh", whole},
          {"skin", whole},
          {"children", wholes},
          {"weights", numbers},
          {"matrix", matrix},
          {"translation", three},
          {"rotation", four},
          {"scale", three}}},
        {"meshes", {{"primitives", primitives}, {"weights", numbers}}},
        {"primitives",
         {{"attributes", attributes}, {"targets", targets}, {"indices", whole}, {"material", whole}, {"mode", whole}}},
        {"skins", {{"joints", wholes}, {"inverseBindMatrices", whole}}},
        {"textures", {{"source", whole}, {"sampler", whole}}},
        {"samplers", {{"wrapS", whole}, {"wrapT", whole}, {"minFilter", whole}, {"magFilter", whole}}},
        {"materials",
         {{"pbrMetallicRoughness", object},
          {"emissiveFactor", three},
          {"alphaMode", text},
          {"alphaCutoff", number},
          {"doubleSided", flag}}},
        {"pbrMetallicRoughness", {{"baseColorFactor", four}, {"metallicFactor", number}, {"roughnessFactor", number}}},
        {"baseColorTexture", map},
        {"metallicRoughnessTexture", map},
        {"normalTexture", map},
        {"occlusionTexture", map},
        {"emissiveTexture", map},
        {"extensions", {{"KHR_texture_transform", object}, {"EXT_mesh_gpu_instancing", object}}},
        {"KHR_texture_transform", {{"offset", two}, {"scale", two}, {"rotation", number}, {"texCoord", whole}}}};
    return table;
}

void checkObject(const QJsonObject& object, const QHash<QString, Type>& members, const QString& pointer) {
    for (auto member = object.begin(); member != object.end(); ++member) {
        const QString key = member.key();
        const QJsonValue value = member.value();
        if (const auto type = members.find(key); type != members.end() && !value.isNull() && !type->holds(value))
            throw Fault{tr("it must be %1, not %2").arg(tr(type->name), quoted(value)), pointer + '/' + key};
        const auto inner = types().find(key);
        if (inner == types().end())
            continue;
        checkObject(value.toObject(), *inner, pointer + '/' + key);
        const QJsonArray items = value.toArray();
        for (qsizetype index = 0; index < items.size(); ++index)
            checkObject(items[index].toObject(), *inner, pointer + '/' + key + '/' + QString::number(index));
    }
}

} // namespace

void checkValueTypes(const QJsonObject& root) {
    checkObject(root, types().value(""), {});
}

} // namespace limn::gltf
