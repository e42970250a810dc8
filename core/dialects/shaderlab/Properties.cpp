#include "core/dialects/shaderlab/Properties.h"

#include "core/base/Color.h"

namespace limn::unity {
namespace {

using Type = Parameter::Type;

/// Names and numbers in turn, as the Enum drawer lists them. Empty for a type of the user's own scripts.
QStringList enumItems(const QStringList& arguments) {
    static const QHash<QString, QString> types{
        {"CullMode", "Off Front Back"},
        {"CompareFunction", "Disabled Never Less Equal LessEqual Greater NotEqual GreaterEqual Always"},
        {"BlendMode", "Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha OneMinusDstAlpha "
                      "SrcAlphaSaturate OneMinusSrcAlpha"},
        {"BlendOp", "Add Subtract ReverseSubtract Min Max"},
        {"StencilOp", "Keep Zero Replace IncrementSaturate DecrementSaturate Invert IncrementWrap DecrementWrap"}};
    if (arguments.size() != 1)
        return arguments;
    if (arguments[0].endsWith("ColorWriteMask"))
        return QString("Alpha 1 Blue 2 Green 4 Red 8 All 15").split(' ');
    QStringList items;
    for (const QString& name : types.value(arguments[0].section('.', -1)).split(' ', Qt::SkipEmptyParts))
        items += {name, QString::number(items.size() / 2)};
    return items;
}

void makeChoice(Parameter& parameter, const QStringList& items) {
    std::vector<double>& values = parameter.storedNumbers;
    for (qsizetype at = 0; at + 1 < items.size(); at += 2) {
        parameter.choices << items[at];
        values.push_back(items[at + 1].toDouble());
    }
    if (std::ranges::count(values, parameter.initial.x) == 0) {
        parameter.choices << QString::number(parameter.initial.x);
        values.push_back(parameter.initial.x);
    }
    parameter.type = Type::Int;
    parameter.range.reset();
    parameter.initial.x = double(std::ranges::find(values, parameter.initial.x) - values.begin());
}

Parameter plainParameter(const Property& property) {
    static const QHash<QString, Type> types{{"float", Type::Float}, {"range", Type::Float}, {"int", Type::Float},
                                            {"integer", Type::Int}, {"color", Type::Vec4},  {"vector", Type::Vec4}};
    static const QHash<QString, glm::dvec4> textures{{"white", {1, 1, 1, 1}},
                                                     {"lineargray", {0.5, 0.5, 0.5, 1}},
                                                     {"lineargrey", {0.5, 0.5, 0.5, 1}},
                                                     {"black", {0, 0, 0, 0}},
                                                     {"red", {1, 0, 0, 1}},
                                                     {"bump", {0.5, 0.5, 1, 1}}};
    Parameter parameter{.name = property.name,
                        .label = property.label.isEmpty() ? property.name : property.label,
                        .tooltip = property.name,
                        .type = types.value(property.type, Type::Texture),
                        .initial = property.numbers,
                        .range = property.range,
                        .step = property.type == "int" ? 1.0 : 0.0};
    if (property.type == "color")
        parameter.meaning = Parameter::Meaning::Color;
    if (parameter.type == Type::Texture)
        parameter.initial = textures.value(property.texture, unsetTexture());
    if (property.texture == "bump")
        parameter.meaning = Parameter::Meaning::Data;
    return parameter;
}

/// A drawer that makes a number a switch or a choice. False for any other.
bool applySwitchDrawer(const QString& name, const QStringList& arguments, Parameter& parameter, Effect& effect) {
    const int index = int(effect.parameters.size());
    if ((parameter.type != Type::Float && parameter.type != Type::Int) || !parameter.storedNumbers.empty())
        return false;
    if (name == "toggle" || name == "toggleoff" || name == "toggleui") {
        const bool off = name == "toggleoff";
        parameter.type = Type::Bool;
        parameter.storedNumbers = {0, 1};
        parameter.initial.x = parameter.initial.x != 0 ? 1 : 0;
        parameter.range.reset();
        if (name != "toggleui")
            effect.keywords.push_back(
                {arguments.value(0, parameter.name.toUpper() + (off ? "_OFF" : "_ON")), index, 0, !off});
    } else if (name == "keywordenum" && !arguments.isEmpty()) {
        QStringList items;
        for (int value = 0; value < arguments.size(); ++value) {
            items += {arguments[value], QString::number(value)};
            effect.keywords.push_back(
                {(parameter.name + '_' + arguments[value]).toUpper().replace(' ', '_'), index, value});
        }
        makeChoice(parameter, items);
    } else if (name == "enum" && enumItems(arguments).size() > 1) {
        makeChoice(parameter, enumItems(arguments));
    } else {
        return false;
    }
    return true;
}

/// A drawer that changes only the parameter. False for one that is not known.
bool applyDrawer(const QString& name, const QStringList& arguments, Parameter& parameter) {
    static const QStringList layoutOnly{
        "header", "noscaleoffset", "space", "perrendererdata", "maintexture", "maincolor", "nonmodifiabletexturedata"};
    if (name == "tooltip")
        parameter.tooltip = arguments.join(", ");
    else if (name == "hideininspector")
        parameter.hidden = true;
    else if (name == "hdr")
        parameter.exceedsWhite = true;
    else if (name == "gamma")
        parameter.gammaEncoded = true;
    else if (name == "powerslider" && parameter.range && arguments.value(0).toDouble() > 0)
        parameter.range->power = std::clamp(arguments[0].toDouble(), 0.05, 20.0);
    else if (name == "normal" && parameter.type == Type::Texture)
        parameter.meaning = Parameter::Meaning::Data;
    else if (name == "intrange")
        parameter.step = 1;
    else
        return layoutOnly.contains(name);
    return true;
}

/// `header` is the last one so far.
void addProperty(const Property& property, QString& header, Effect& effect, const Sources& sources) {
    Parameter parameter = plainParameter(property);
    bool tiled = parameter.type == Type::Texture;
    if (tiled && property.type != "2d")
        sources.warning(property.line, property.type == "cube"
                                           ? tr("the cube map '%1' is read from a panorama").arg(property.name)
                                           : tr("'%1' is read from a flat image").arg(property.name));
    for (const auto& [name, arguments] : property.drawers) {
        header = name == "header" ? arguments.join(", ") : header;
        tiled = tiled && name != "noscaleoffset";
        if (!applyDrawer(name, arguments, parameter) && !applySwitchDrawer(name, arguments, parameter, effect))
            sources.warning(property.line, tr("the drawer '%1' is not supported, and is ignored").arg(name));
    }
    if (isStoredLinear(parameter))
        parameter.initial = Color::fromLinear(parameter.initial).srgb;
    parameter.group = parameter.hidden ? QString() : header;
    effect.parameters.push_back(parameter);
    if (tiled)
        effect.parameters.push_back({.name = property.name + "_ST",
                                     .label = tr("Tiling, offset"),
                                     .group = parameter.group,
                                     .tooltip = property.name + "_ST",
                                     .type = Type::Vec4,
                                     .initial = {1, 1, 0, 0},
                                     .hidden = parameter.hidden});
}

} // namespace

bool isStoredLinear(const Parameter& parameter) {
    return parameter.meaning == Parameter::Meaning::Color && parameter.exceedsWhite && !parameter.gammaEncoded;
}

glm::dvec4 unsetTexture() {
    return {glm::dvec3(srgbToLinear(0.5)), 1};
}

void addProperties(const std::vector<Property>& properties, Effect& effect, const Sources& sources) {
    QString header;
    for (const Property& property : properties) {
        if (effect.parameterIndex(property.name) >= 0)
            sources.warning(property.line, tr("the property '%1' is declared twice").arg(property.name));
        else
            addProperty(property, header, effect, sources);
    }
}

void addKeywordSwitches(const Hlsl& hlsl, Effect& effect) {
    for (QStringList set : hlsl.keywordSets) {
        const bool optional = set.removeAll("_") > 0;
        if (set.size() < (optional ? 1 : 2) || effect.parameterIndex(set[0]) >= 0 ||
            std::ranges::any_of(effect.keywords, [&](const Keyword& keyword) { return set.contains(keyword.name); }))
            continue;
        for (int at = 0; at < set.size(); ++at)
            effect.keywords.push_back({set[at], int(effect.parameters.size()), at + int(optional)});
        Parameter parameter{
            .name = set[0], .label = set[0], .group = tr("Keywords"), .type = set.size() == 1 ? Type::Bool : Type::Int};
        if (set.size() > 1)
            parameter.choices = optional ? QStringList("none") + set : set;
        else
            parameter.storedNumbers = {0, 1};
        effect.parameters.push_back(parameter);
    }
}

} // namespace limn::unity
