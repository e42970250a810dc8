#include "core/codegen/LayerSource.h"

#include "core/base/Limits.h"

#include <QRegularExpression>

namespace limn {
namespace {

using Type = Parameter::Type;

QString typeOf(const Parameter& parameter) {
    return parameterTypeNames()[int(parameter.type)];
}

/// The numbers that stay uniforms.
std::vector<const Parameter*> variablesOf(const Layer& layer) {
    std::vector<const Parameter*> found;
    for (size_t index = 0; index < layer.effect->parameters.size(); ++index)
        if (const Parameter& parameter = layer.effect->parameters[index];
            parameter.type != Type::Texture && !layer.values.folded.has(index))
            found.push_back(&parameter);
    return found;
}

/// Keeps the lines as they are numbered.
void blank(QString& code, const QRegularExpression& statement) {
    for (const QRegularExpressionMatch& match : statement.globalMatch(QString(code)))
        for (qsizetype at = match.capturedStart(); at < match.capturedEnd(); ++at)
            code[at] = code[at] == '\n' ? '\n' : ' ';
}

QString constantsOf(const Layer& layer, const QString& prefix) {
    QString text;
    for (size_t index = 0; index < layer.effect->parameters.size(); ++index) {
        if (!layer.values.folded.has(index))
            continue;
        const Parameter& parameter = layer.effect->parameters[index];
        text += glslConstant(typeOf(parameter), prefix + parameter.name, shaderValue(parameter, {parameter.initial}, 1),
                             parameter.components());
    }
    return text;
}

/// What `hasTexture` and `mapUv` read. A game may take a texture away while it runs.
QString factsOfTextures(const Layer& layer, const QString& prefix, bool hosted) {
    QString text;
    for (size_t index = 0; index < layer.effect->parameters.size(); ++index) {
        const Parameter& parameter = layer.effect->parameters[index];
        if (parameter.type != Type::Texture)
            continue;
        const char* isSet = !layer.values.textures.has(index) ? "const bool %1_isSet = false; "
                            : hosted                          ? "uniform bool %1_isSet; "
                                                              : "const bool %1_isSet = true; ";
        text +=
            (isSet + QString("const bool %1_limnMapped = %2; uniform vec4 %1_limnTurn; uniform vec3 %1_limnShift;\n"))
                .arg(prefix + parameter.name, layer.values.mapped.has(index) ? "true" : "false");
    }
    return text;
}

/// Unset textures of one colour go by the first one's name, and so take one of the driver's units between them.
QString sharedSamplers(const Layer& layer, const QString& prefix) {
    QString text;
    std::vector<const Parameter*> standIns;
    for (size_t index = 0; index < layer.effect->parameters.size(); ++index) {
        const Parameter& parameter = layer.effect->parameters[index];
        if (parameter.type != Type::Texture)
            continue;
        if (!layer.values.textures.has(index)) {
            if (const auto first = std::ranges::find(standIns, parameter.initial, &Parameter::initial);
                first != standIns.end()) {
                text += "#define " + prefix + parameter.name + ' ' + prefix + (*first)->name + '\n';
                continue;
            }
            standIns.push_back(&parameter);
        }
        text += "uniform sampler2D " + prefix + parameter.name + ";\n";
    }
    return text;
}

} // namespace

QString glslConstant(const QString& type, const QString& name, const glm::dvec4& value, int components) {
    QStringList numbers;
    for (int component = 0; component < components; ++component)
        numbers << QString::number(value[component], 'e', 9);
    return QString("const %1 %2 = %1(%3);\n").arg(type, name, numbers.join(", "));
}

CarriedParameters::CarriedParameters(const Recipe& recipe) {
    constexpr int mostNumbers = 40; // with the engine's own, within the 128 inputs of a software driver
    int numbers = 0;
    for (; layers < recipe.layers.size(); ++layers) {
        const std::vector<const Parameter*> variables = variablesOf(recipe.layers[layers]);
        for (const Parameter* parameter : variables)
            numbers += parameter->components();
        if (numbers > mostNumbers)
            break;
        for (const Parameter* parameter : variables)
            add(typeOf(*parameter), prefixOf(layers) + parameter->name);
    }
}

void CarriedParameters::add(const QString& type, const QString& name) {
    const QString carrier = type == "bool" ? "int" : type;
    inVertex += QString("uniform %1 %2; flat out %3 v%2;\n").arg(type, name, carrier);
    copies += QString("v%1 = %2(%1); ").arg(name, carrier);
    inFragment += QString("flat in %3 v%2; %1 %2 = %1(v%2);\n").arg(type, name, carrier);
}

QString layerSource(const Recipe& recipe, size_t index, QString code, const CarriedParameters& carried) {
    static const QRegularExpression numbers(R"(\buniform\b(?![^;]*\bsampler2D\b)[^;]*;)");
    static const QRegularExpression samplers(R"(\buniform\b[^;]*\bsampler2D\b[^;]*;)");
    const Layer& layer = recipe.layers[index];
    const QString prefix = prefixOf(index);
    QString declarations =
        factsOfTextures(layer, prefix, recipe.features.testFlag(Feature::Hosted)) + constantsOf(layer, prefix);
    if (index < carried.layers || !layer.values.folded.empty())
        blank(code, numbers);
    if (index >= carried.layers && !layer.values.folded.empty())
        for (const Parameter* parameter : variablesOf(layer))
            declarations += "uniform " + typeOf(*parameter) + ' ' + prefix + parameter->name + ";\n";
    if (std::ranges::count(layer.effect->parameters, Type::Texture, &Parameter::type) > limits::textures) {
        blank(code, samplers);
        declarations += sharedSamplers(layer, prefix);
    }
    for (const Buffer& buffer : layer.effect->buffers)
        declarations += "uniform sampler2D " + prefix + buffer.name + ";\n";
    return declarations + code.replace(Effect::nameMark, prefix);
}

} // namespace limn
