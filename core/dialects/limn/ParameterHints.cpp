#include "core/dialects/limn/ParameterHints.h"

#include <algorithm>

#include "core/base/Paths.h"
#include "core/dialects/limn/Literals.h"
#include "core/effect/MapValue.h"
#include "core/effect/Ramp.h"

namespace limn {
namespace {

using Type = Parameter::Type;
using Meaning = Parameter::Meaning;

struct MeaningHint {
    const char* name;
    Meaning meaning;
    std::vector<Type> types;
};

const MeaningHint meaningHints[] = {
    {"color", Meaning::Color, {Type::Vec3, Type::Vec4}},
    {"pixels", Meaning::Pixels, {Type::Float, Type::Vec2}},
    {"point", Meaning::Point, {Type::Vec3}},
    {"height", Meaning::Height, {Type::Float}},
    {"moment", Meaning::Moment, {Type::Float}},
    {"data", Meaning::Data, {Type::Texture}},
};

QString wrongTypeForHint(const Parameter& parameter, const QString& hint) {
    return tr("@%1 does not suit a %2").arg(hint, parameterTypeNames()[int(parameter.type)]);
}

const QStringList& textureHints() {
    static const QStringList names{"gradient", "curve", "map", "channel", "multiplies", "image", "sampling"};
    return names;
}

std::optional<std::vector<double>> numbersIn(const QString& text) {
    std::vector<double> numbers;
    for (const QString& part : text.split(',')) {
        const auto constant = numbersOf(tokenize(part));
        if (constant.empty())
            return std::nullopt;
        numbers.push_back(constant[0]);
    }
    return numbers;
}

QString applyChoice(Parameter& parameter, const QString& arguments) {
    for (const QString& choice : arguments.split(','))
        parameter.choices << choice.trimmed();
    if (parameter.type != Type::Int || parameter.choices.contains(QString()) ||
        parameter.choices.removeDuplicates() > 0)
        return tr("@choice needs an int, and different names: @choice(first, second)");
    if (parameter.initial.x < 0 || parameter.initial.x >= double(parameter.choices.size()))
        return tr("the default is none of the choices, which count from 0");
    return {};
}

QString applyEmpty(Parameter& parameter, const QString& word) {
    static const QHash<QString, glm::dvec4> colors{{"white", {1, 1, 1, 1}},      {"black", {0, 0, 0, 1}},
                                                   {"clear", {0, 0, 0, 0}},      {"normal", {0.5, 0.5, 1, 1}},
                                                   {"gray", {0.5, 0.5, 0.5, 1}}, {"grey", {0.5, 0.5, 0.5, 1}}};
    if (parameter.type != Type::Texture || !colors.contains(word))
        return tr("@empty needs a sampler2D, and one of white, black, gray, clear, normal");
    parameter.initial = colors[word];
    return {};
}

QString applyRamp(Parameter& parameter, const QString& name, const QString& arguments) {
    parameter.meaning = name == "gradient" ? Meaning::Gradient : Meaning::Curve;
    Ramp ramp;
    if (const QString expected = decodeRamp(parameter, stopsFromText(arguments), ramp); !expected.isEmpty())
        return tr("@%1 takes %2").arg(name, expected);
    parameter.initialSource = stopsFromText(arguments);
    parameter.initialTexture = bakeRamp(ramp);
    return {};
}

QString applySampling(Texture::Sampling& sampling, const QStringList& words) {
    static const QStringList wraps{"repeat", "clamp", "mirror"};
    bool hasWrap = false;
    for (const QString& word : words) {
        if (word == "nearest") {
            sampling.nearest = sampling.nearestMinified = true;
        } else if (word == "noMipmaps") {
            sampling.mipmaps = false;
        } else if (wraps.contains(word)) {
            sampling.v = Texture::Wrap(wraps.indexOf(word));
            sampling.u = std::exchange(hasWrap, true) ? sampling.u : sampling.v;
        } else {
            return tr("@sampling takes repeat, clamp, mirror, nearest and noMipmaps");
        }
    }
    return {};
}

QString applyTextureHint(Parameter& parameter, const QString& name, const QString& arguments) {
    if (parameter.type != Type::Texture)
        return wrongTypeForHint(parameter, name);
    const QStringList words = QString(arguments).remove(' ').split(',');
    Parameter::Slot& slot = parameter.slot;
    if (name == "sampling")
        return applySampling(parameter.initialTexture.sampling, words);
    if (name == "image") {
        parameter.initialSource = resolvePath(folderOf(parameter.initializer.file), arguments.trimmed());
        return arguments.trimmed().isEmpty() ? tr("@image needs a path: @image(bricks.png)") : QString();
    }
    if (name == "map") {
        slot.kinds = words;
        return words.contains(QString()) ? tr("@map needs the kinds of map that it takes: @map(roughness)") : QString();
    }
    if (name == "channel") {
        slot.channel = channelIndex(arguments.trimmed());
        return slot.channel < 0 ? tr("@channel needs one of r, g, b, a") : QString();
    }
    if (name != "multiplies")
        return applyRamp(parameter, name, arguments);
    const auto neutral = numbersIn(words.value(1, "1"));
    if (!neutral || words.size() > 2 || words[0].isEmpty())
        return tr("@multiplies needs a parameter's name, and may take a number: @multiplies(roughness)");
    slot.multiplier = words[0];
    slot.neutral = neutral->front();
    return {};
}

QString applyAddedHint(Parameter& parameter, const QString& name, const QString& argument) {
    parameter.addedFits = name == "fit";
    const bool isFlag = parameter.type == Type::Bool && !parameter.addedFits;
    const bool isPlace = parameter.addedFits && parameter.meaning == Meaning::Point;
    if (!isFlag && !isPlace && parameter.type != Type::Float)
        return wrongTypeForHint(parameter, name);
    const std::vector<double> numbers = numbersIn(argument).value_or(std::vector<double>());
    if (isFlag ? argument != "true" && argument != "false" : numbers.size() != 1)
        return (isFlag ? tr("@%1 needs true or false") : tr("@%1 needs a number")).arg(name);
    parameter.added = isFlag ? double(argument == "true") : numbers[0];
    return {};
}

QString applySliderHint(Parameter& parameter, const QString& name, const QString& arguments) {
    const std::vector<double> numbers = numbersIn(arguments).value_or(std::vector<double>());
    if (name == "range") {
        if (numbers.size() < 2 || numbers.size() > 3 || numbers[0] >= numbers[1])
            return tr("@range needs a low and a higher number, and may take a step: @range(0, 1)");
        parameter.range = {numbers[0], numbers[1]};
        parameter.step = numbers.size() > 2 ? std::abs(numbers[2]) : parameter.step;
    } else if (name == "step") {
        if (numbers.size() != 1 || numbers[0] <= 0)
            return tr("@step needs a number above 0");
        parameter.step = numbers[0];
    } else {
        if (numbers.size() != 1 || !(numbers[0] >= 0.1 && numbers[0] <= 10) || !parameter.range)
            return tr("@power follows a @range, and needs a number from 0.1 to 10");
        parameter.range->power = numbers[0];
    }
    return {};
}

} // namespace

const QStringList& hintNames() {
    static const QStringList names =
        QStringList{"range",  "step", "power", "color", "choice", "pixels",   "point", "height",
                    "moment", "data", "empty", "label", "group",  "tangents", "added", "fit"} +
        linkHints() + textureHints();
    return names;
}

const QStringList& linkHints() {
    static const QStringList names{"fold", "when", "unless", "alphaOnly"};
    return names;
}

QString applyLink(Parameter& parameter, const QString& hint, int other) {
    if (hint == "fold") {
        if (parameter.type == Type::Texture || parameter.meaning == Meaning::Pixels)
            return tr("@fold does not suit a texture, or a length in pixels");
        parameter.foldsWith = other;
    } else if (hint == "alphaOnly") {
        if (parameter.type != Type::Vec4 || parameter.meaning != Meaning::Color)
            return tr("@alphaOnly needs a vec4 with @color");
        parameter.alphaOnlyWith = other;
    } else {
        parameter.dependencies.push_back({other, hint == "unless"});
    }
    return {};
}

QString applyHint(Parameter& parameter, const QString& name, const QString& arguments) {
    if (textureHints().contains(name))
        return applyTextureHint(parameter, name, arguments);
    for (const MeaningHint& hint : meaningHints) {
        if (name != hint.name)
            continue;
        if (std::ranges::find(hint.types, parameter.type) == hint.types.end())
            return wrongTypeForHint(parameter, name);
        parameter.meaning = hint.meaning;
        return {};
    }
    if (name == "added" || name == "fit")
        return applyAddedHint(parameter, name, arguments.trimmed());
    if (name == "range" || name == "step" || name == "power")
        return applySliderHint(parameter, name, arguments);
    if (name == "label" || name == "group") {
        (name == "label" ? parameter.label : parameter.group) = arguments.trimmed().remove('"');
    } else if (name == "tangents") {
        parameter.needsTangents = true;
    } else if (name == "choice") {
        return applyChoice(parameter, arguments);
    } else if (name == "empty") {
        return applyEmpty(parameter, arguments.trimmed());
    } else {
        return tr("unknown hint '@%1'.").arg(name) + didYouMean(name, hintNames());
    }
    return {};
}

} // namespace limn
