#include "core/effect/Ramp.h"

#include "core/base/Color.h"
#include "core/base/Limits.h"

#include <QJsonArray>

namespace limn {
namespace {

QString decodeStop(const Parameter& ofValue, const QJsonObject& json, Ramp::Stop& stop) {
    if (!json["at"].isDouble())
        return tr("stops that each have a number 'at'");
    if (const QString expected = decodeValue(ofValue, json["value"], stop.value); !expected.isEmpty())
        return tr("stops whose 'value' is %1").arg(expected);
    const auto ease = Easing::fromJson(json["ease"]);
    if (!ease)
        return tr("stops whose 'ease' is %1").arg(Easing::expected());
    stop.at = json["at"].toDouble();
    stop.ease = *ease;
    stop.written = json;
    return {};
}

} // namespace

glm::dvec4 Ramp::at(double x) const {
    const auto linear = [&](const Stop& stop) {
        return isGradient ? glm::dvec4(Color{stop.value}.linear()) : glm::dvec4(glm::dvec3(stop.value.x), 1);
    };
    const auto next = std::ranges::upper_bound(stops, x, {}, &Stop::at);
    if (next == stops.begin())
        return linear(*next);
    const Stop& last = *std::prev(next);
    if (next == stops.end())
        return linear(last);
    return glm::mix(linear(last), linear(*next), last.ease((x - last.at) / (next->at - last.at)));
}

Parameter stopParameter(const Parameter& ramp) {
    if (ramp.meaning == Parameter::Meaning::Gradient)
        return {.type = Parameter::Type::Vec4, .meaning = Parameter::Meaning::Color};
    return {.range = ramp.range.value_or(Parameter::Range()), .step = ramp.step};
}

QString decodeRamp(const Parameter& parameter, const QJsonValue& json, Ramp& ramp) {
    Ramp found{parameter.meaning == Parameter::Meaning::Gradient};
    if (!json.isArray() && !json.isNull())
        return tr(R"(a list of stops like [{"at": 0, "value": %1}])").arg(found.isGradient ? R"("#ff8800")" : "1");
    const QJsonArray list = json.toArray();
    if (list.size() > limits::stops)
        return tr("at most %1 stops").arg(limits::stops);
    const Parameter ofValue = stopParameter(parameter);
    for (const QJsonValue& stop : list)
        if (QString expected = decodeStop(ofValue, stop.toObject(), found.stops.emplace_back()); !expected.isEmpty())
            return expected;
    std::ranges::stable_sort(found.stops, {}, &Ramp::Stop::at);
    ramp = std::move(found);
    return {};
}

QJsonValue encodeRamp(const Parameter& parameter, const Ramp& ramp) {
    const Parameter ofValue = stopParameter(parameter);
    QJsonArray list;
    for (const Ramp::Stop& stop : ramp.stops) {
        QJsonObject json = stop.written;
        json.insert("at", stop.at);
        if (glm::dvec4 read(0); !decodeValue(ofValue, json.value("value"), read).isEmpty() || read != stop.value)
            json.insert("value", encodeValue(ofValue, stop.value));
        json.insert("ease", stop.ease.toJson());
        list << json;
    }
    return list;
}

QJsonValue stopsFromText(const QString& text) {
    if (text.trimmed().isEmpty())
        return QJsonValue::Null;
    const QStringList parts = text.split(',');
    QJsonArray list;
    for (const QString& part : parts) {
        QStringList words = part.simplified().split(' ');
        QJsonObject stop{{"at", double(list.size()) / std::max(double(parts.size() - 1), 1.0)}};
        if (words.size() > 1 && words.last()[0].isLetter())
            stop["ease"] = words.takeLast();
        if (words.size() > 1)
            stop["at"] = valueFromText(words.takeFirst());
        stop["value"] = valueFromText(words.join(' '));
        list << stop;
    }
    return list;
}

Texture bakeRamp(const Ramp& ramp) {
    constexpr int width = 1024;
    constexpr double largestHalf = 65504;
    if (ramp.stops.empty())
        return {};
    Image image{QImage(width, 1, QImage::Format_RGBA32FPx4)};
    auto* texels = reinterpret_cast<glm::vec4*>(image.pixels.bits());
    for (int x = 0; x < width; ++x) {
        // A clamped read at 0 or 1 meets one texel alone, so those hold the very ends.
        const double place = x == 0 || x == width - 1 ? double(x > 0) : (x + 0.5) / width;
        texels[x] = glm::clamp(ramp.at(place), -largestHalf, largestHalf);
        image.hasAlpha = image.hasAlpha || texels[x].a < 1;
    }
    return {std::make_shared<const Image>(std::move(image)),
            {.u = Texture::Wrap::Clamp, .v = Texture::Wrap::Clamp, .mipmaps = false}};
}

} // namespace limn
