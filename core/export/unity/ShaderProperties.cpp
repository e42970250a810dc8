#include "core/export/unity/ShaderProperties.h"

#include "core/base/Color.h"
#include "core/formats/unity/ValueText.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

using Type = Parameter::Type;

bool isColor(const Parameter& parameter) {
    return parameter.meaning == Parameter::Meaning::Color && parameter.components() > 1;
}

bool isBeyondWhite(const glm::dvec4& color) {
    return std::max({color.r, color.g, color.b}) > 1;
}

QString capitalized(const QString& text) {
    static const QRegularExpression unfit("[^A-Za-z0-9_]|^_+");
    const QString word = QString(text).remove(unfit);
    return word.left(1).toUpper() + word.mid(1);
}

/// Whether Unity or the code around a pass has a global of this name.
bool isReserved(const QString& name) {
    static const QRegularExpression names(
        "^_(\\d*|(Sin|Cos)?Time(Parameters)?|SpecColor|(Screen|Projection|ZBuffer)Params|ScreenSize|ShadowBias|"
        "Light(Color0|Direction|Position|PositionRange|Matrix0|ShadowData|Texture0)|MainLight.*|AdditionalLights.*|"
        "WorldSpace.*|Blit.*|Camera.*Texture|GlobalMipBias|(GlossyEnvironment|SubtractiveShadow)Color|RTHandleScale|"
        "ScaledScreenParams|AmbientOcclusionParam|AlphaToMaskAvailable|Object2World|World2Object|Limn.*|StencilBit|"
        "ScaleBias(Rt)?|(Prev|NonJittered)?(Inv)?(View|Proj|ViewProj)Matrix|InvScreenSize|FrustumPlanes|"
        "LastTimeParameters|"
        "Cascade.*|Additional.*|Dithering.*|FPParams\\d|ScreenSpace.*|ScreenCoordScaleBias|ScreenSizeOverride|Debug.*|"
        "Glossy.*|RenderingLayer.*|EnableProbeVolumes|Ambient(Occlusion|Probe).*|Cookie.*)$");
    return name.contains(names);
}

/// Of Unity's default textures, the one of this color.
QString defaultTexture(const glm::dvec4& color) {
    if (color.b > 0.75)
        return color.r > 0.75 ? "white" : "bump";
    return color.r > 0.25 ? "linearGray" : "black";
}

QString enumDrawer(const QStringList& choices) {
    constexpr int mostChoices = 7; // that the drawer takes
    static const QRegularExpression word("^[A-Za-z]\\w*$");
    QStringList items;
    for (const QString& choice : choices)
        if (choice.contains(word))
            items << QString("%1, %2").arg(choice).arg(items.size());
    return items.size() == choices.size() && items.size() <= mostChoices ? "[Enum(" + items.join(", ") + ")] "
                                                                         : QString();
}

} // namespace

glm::dvec4 ShaderProperty::numbers() const {
    glm::dvec4 numbers = value->numbers;
    for (int component = parameter->components(); component < 4; ++component)
        numbers[component] = isColor(*parameter) ? 1 : 0;
    if (parameter->meaning == Parameter::Meaning::Point)
        numbers.x = 0 - numbers.x;
    return isColor(*parameter) && isBeyondWhite(numbers) ? glm::dvec4(Color{numbers}.linear()) : numbers;
}

QString ShaderProperty::declaration() const {
    static const QRegularExpression unfit(R"(["\\\p{C}])");
    const auto line = [&](const QString& drawers, const QString& type, const QString& initial) {
        const QString label = parameter->label.isEmpty() ? parameter->name : parameter->label;
        return drawers + name + " (\"" + QString(label).replace(unfit, " ") + "\", " + type + ") = " + initial;
    };
    const glm::dvec4 all = numbers();
    if (isTexture())
        return line("[NoScaleOffset] ", "2D", '"' + defaultTexture(parameter->initial) + "\" {}");
    if (hasFourNumbers())
        return line(isColor(*parameter) && isBeyondWhite(value->numbers) ? "[HDR] " : "",
                    isColor(*parameter) ? "Color" : "Vector",
                    QString("(%1, %2, %3, %4)")
                        .arg(numberText(all.x), numberText(all.y), numberText(all.z), numberText(all.w)));
    if (parameter->type == Type::Bool)
        return line("[ToggleUI] ", "Float", numberText(all.x));
    if (!parameter->choices.isEmpty())
        return line(enumDrawer(parameter->choices), "Float", numberText(all.x));
    const std::optional<Parameter::Range>& range = parameter->range;
    if (!range)
        return line({}, "Float", numberText(all.x));
    // Unity's slider holds its value within the range.
    return line(
        parameter->type == Type::Int ? "[IntRange] " : "",
        QString("Range(%1, %2)").arg(numberText(std::min(range->low, all.x)), numberText(std::max(range->high, all.x))),
        numberText(all.x));
}

std::vector<ShaderProperty> propertiesOf(const UnityShader& shader) {
    std::vector<ShaderProperty> properties;
    const auto add = [&](const QString& wanted, const Look& look, size_t index) {
        if (std::ranges::count(properties, &look.values[index], &ShaderProperty::value) > 0)
            return;
        QString name = '_' + capitalized(wanted);
        if (name.endsWith("_TexelSize") || name.endsWith("_ST") ||
            name.endsWith("_HDR")) // Unity would fill it for a texture
            name += "Own";
        while (isReserved(name) || std::ranges::count(properties, name, &ShaderProperty::name) > 0)
            name.insert(1, "Own");
        properties.push_back({name, &look.effect->parameters[index], &look.values[index]});
    };
    if (const native::LookEffect* effect = shader.effect)
        for (size_t index = 0; index < effect->staged->look.values.size(); ++index)
            add(effect->staged->look.effect->parameters[index].name, effect->staged->look, index);
    std::vector<UnityShader::Draw> draws = shader.draws;
    if (shader.shape)
        draws.push_back(*shader.shape);
    for (const UnityShader::Draw& draw : draws)
        for (const native::Input& input : draw.code.inputs)
            add(input.name, *input.look, size_t(input.index));
    return properties;
}

} // namespace limn::unity
