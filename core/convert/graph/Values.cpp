#include "core/convert/graph/Values.h"

#include "core/base/Color.h"
#include "core/convert/Spelling.h"

#include <QRegularExpression>

namespace limn::convert::graph {
namespace {

namespace types = shader::types;

} // namespace

const Rules& nodeRules() {
    static const Rules table("shader-graph.rules");
    return table;
}

Type typeNamed(const QString& unityName) {
    static const std::pair<QRegularExpression, Type> forms[] = {
        {QRegularExpression("^Vector1"), types::real},
        {QRegularExpression("^(Vector2|UV)"), types::vector(2)},
        {QRegularExpression("^(Vector3|ColorRGB|Position|Normal|Tangent|Bitangent|ViewDirection)$"), types::vector(3)},
        {QRegularExpression("^(Vector4|Color|ScreenPosition|VertexColor)"), types::vector(4)},
        {QRegularExpression("^Boolean"), types::boolean},
        {QRegularExpression("^Matrix2"), {Type::Kind::Float, 2, 2}},
        {QRegularExpression("^Matrix3"), {Type::Kind::Float, 3, 3}},
        {QRegularExpression("^Matrix4"), {Type::Kind::Float, 4, 4}},
        {QRegularExpression("^(Texture|Cubemap)"), textureType},
        {QRegularExpression("^SamplerState"), samplerType},
        {QRegularExpression("^Gradient"), gradientType}};
    for (const auto& [form, type] : forms)
        if (unityName.contains(form))
            return type;
    return {};
}

Value converted(const Value& value, const Type& type, const Source& source) {
    const Type& from = value.type;
    if (from == type || type.isError())
        return value;
    if (!from.isPlain() || !type.isPlain() || from.isMatrix() != type.isMatrix())
        source.fail(tr("a %1 is wired to where a %2 belongs").arg(from.name(), type.name()));
    if (from.isVector() && type.kind == Type::Kind::Float && type.rows < from.rows)
        return {value.text + '.' + QString("xyz").left(type.rows), type};
    const QStringList filling = from.isVector()
                                    ? QStringList{"0.0", "1.0"}.mid(from.rows - 2, std::max(type.rows - from.rows, 0))
                                    : QStringList();
    return {type.name() + '(' + (QStringList(value.text) + filling).join(", ") + ')', type};
}

glm::dvec4 numbersIn(const QJsonValue& json) {
    if (!json.isObject())
        return glm::dvec4(json.isBool() ? double(json.toBool()) : json.toDouble());
    glm::dvec4 numbers(0);
    for (int index = 0; index < 4; ++index)
        for (const QString& key :
             {QString("xyzw").mid(index, 1), QString("rgba").mid(index, 1), "e0" + QString::number(index)})
            numbers[index] = json[key].toDouble(numbers[index]);
    return numbers;
}

glm::dvec4 decodedColor(const glm::dvec4& srgb) {
    return Color{srgb}.linear();
}

Value constant(const Type& type, const QJsonValue& json) {
    if (!type.isMatrix())
        return {literal(type, numbersIn(json)), type};
    QStringList cells;
    for (int column = 0; column < type.columns; ++column)
        for (int row = 0; row < type.rows; ++row)
            cells << numberText(json[QString("e%1%2").arg(row).arg(column)].toDouble(double(row == column)));
    return {type.name() + '(' + cells.join(", ") + ')', type};
}

Facts factsOf(const QJsonObject& data) {
    Facts facts{"SGVersion=" + QString::number(data["m_SGVersion"].toInt())};
    for (auto field = data.begin(); field != data.end(); ++field) {
        const QString name = field.key().mid(field.key().startsWith("m_") ? 2 : 0);
        const QJsonObject inner = field->toObject();
        facts << name + '=' + field->toVariant().toString();
        for (auto part = inner.begin(); part != inner.end(); ++part)
            facts << name + '.' + part.key() + '=' + part->toVariant().toString();
    }
    return facts;
}

QJsonValue fieldOf(const QJsonObject& data, const QString& name) {
    const QJsonValue field = data["m_" + name.section('.', 0, 0)];
    return name.contains('.') ? field[name.section('.', 1)] : field;
}

} // namespace limn::convert::graph
