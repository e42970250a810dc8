#include "core/effect/Parameter.h"

#include "core/base/Color.h"
#include "core/effect/MapValue.h"
#include "core/effect/Ramp.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace limn {
namespace {

bool decodeVector(const QJsonValue& json, int fewest, int most, glm::dvec4& numbers) {
    const QJsonArray array = json.toArray();
    if (array.size() < fewest || array.size() > most)
        return false;
    glm::dvec4 found(0, 0, 0, 1);
    for (int i = 0; i < array.size(); ++i) {
        if (!array[i].isDouble())
            return false;
        found[i] = array[i].toDouble();
    }
    numbers = found;
    return true;
}

QString decodeColor(const QJsonValue& json, glm::dvec4& numbers) {
    if (const auto color = Color::fromHex(json.toString()))
        numbers = color->srgb;
    else if (!decodeVector(json, 3, 4, numbers))
        return tr("a color like \"#ff8800\"");
    return {};
}

QString decodeChoice(const Parameter& parameter, const QJsonValue& json, glm::dvec4& numbers) {
    const qsizetype index = parameter.choices.indexOf(json.toString());
    if (index < 0)
        return tr("one of %1").arg(parameter.choices.join(", "));
    numbers.x = double(index);
    return {};
}

QString checkTexture(const Parameter& parameter, const QJsonValue& json) {
    Ramp ramp;
    MapValue map;
    return parameter.isRamp() ? decodeRamp(parameter, json, ramp) : decodeMap(json, map);
}

} // namespace

QString decodeValue(const Parameter& parameter, const QJsonValue& json, glm::dvec4& numbers) {
    using Type = Parameter::Type;
    if (parameter.type == Type::Texture)
        return checkTexture(parameter, json);
    if (parameter.meaning == Parameter::Meaning::Color)
        return decodeColor(json, numbers);
    if (const auto stored = std::ranges::find(parameter.storedNumbers, json.toDouble());
        json.isDouble() && stored != parameter.storedNumbers.end()) {
        numbers.x = double(stored - parameter.storedNumbers.begin());
        return {};
    }
    if (!parameter.choices.isEmpty())
        return decodeChoice(parameter, json, numbers);
    if (const int count = parameter.components(); count > 1)
        return decodeVector(json, count, count, numbers) ? QString() : tr("a list of %1 numbers").arg(count);
    if (parameter.type == Type::Bool && !json.isBool())
        return tr("true or false");
    if (parameter.type == Type::Int && (!json.isDouble() || json.toInt() != json.toDouble()))
        return tr("a whole number");
    if (parameter.type == Type::Float && !json.isDouble())
        return tr("a number");
    numbers.x = json.isBool() ? double(json.toBool()) : json.toDouble();
    return {};
}

QJsonValue encodeValue(const Parameter& parameter, const glm::dvec4& numbers) {
    if (parameter.type == Parameter::Type::Texture)
        return parameter.initialSource;
    if (parameter.type == Parameter::Type::Bool)
        return numbers.x != 0;
    if (!parameter.choices.isEmpty())
        return parameter.choices.value(qsizetype(numbers.x));
    if (parameter.meaning == Parameter::Meaning::Color && glm::clamp(numbers, 0.0, 1.0) == numbers)
        return Color{numbers}.toHex();
    if (parameter.components() == 1)
        return parameter.type == Parameter::Type::Int ? std::round(numbers.x) : numbers.x;
    QJsonArray array;
    for (int i = 0; i < parameter.components(); ++i)
        array << numbers[i];
    return array;
}

QJsonValue valueFromText(const QString& text) {
    bool isNumber = false;
    if (const double number = text.toDouble(&isNumber); isNumber && std::isfinite(number))
        return number;
    const QJsonArray array = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array();
    if (array.isEmpty())
        return text;
    return array.size() == 1 ? array[0] : QJsonValue(array);
}

glm::dvec4 storedValue(const Parameter& parameter, glm::dvec4 numbers) {
    if (const std::vector<double>& stored = parameter.storedNumbers; !stored.empty())
        numbers.x = stored[size_t(glm::clamp(numbers.x, 0.0, double(stored.size() - 1)))];
    return numbers;
}

glm::vec4 shaderValue(const Parameter& parameter, const Value& value, float pixelScale) {
    const glm::dvec4 stored = storedValue(parameter, value.numbers);
    if (parameter.meaning == Parameter::Meaning::Color || parameter.gammaEncoded)
        return Color{stored}.linear();
    // Squares of values still fit a float, and whole numbers an int.
    const double largest = parameter.type == Parameter::Type::Int ? 2e9 : 1e15;
    const glm::vec4 numbers = glm::clamp(stored, -largest, largest);
    return parameter.meaning == Parameter::Meaning::Pixels ? numbers * pixelScale : numbers;
}

const QStringList& parameterTypeNames() {
    static const QStringList names{"float", "vec2", "vec3", "vec4", "int", "bool", "sampler2D"};
    return names;
}

} // namespace limn
