#include "core/export/unity/DrawCode.h"

#include "core/shader/Build.h"
#include "core/shader/hlsl/Printer.h"

namespace limn::unity {
namespace {

using namespace shader;

Expression uniform(const QString& name, const Type& type) {
    return build::use(build::global(name, type, Variable::Storage::Uniform));
}

Expression isSet(const ShaderProperty& property) {
    constexpr double largestDefault = 16; // of Unity's textures, in texels
    if (property.value->texture.image)
        return build::boolean(true);
    return build::binary(">", build::swizzle(uniform(property.name + "_TexelSize", types::vector(4)), "z"),
                         build::literal(largestDefault));
}

/// Unity keeps every number as a float or a float4.
Expression valueOf(const ShaderProperty& property, const Type& type) {
    if (property.isTexture())
        return type == types::boolean ? isSet(property) : uniform(property.name, type);
    Expression stored = uniform(property.name, property.hasFourNumbers() ? types::vector(4) : types::real);
    if (type == types::boolean)
        return build::binary("!=", std::move(stored), build::literal(0));
    if (type.isInteger())
        return build::convert(callNamed("round", types::real, build::list(std::move(stored))), type);
    if (type.rows == 2 || type.rows == 3)
        stored = build::swizzle(std::move(stored), QString("xyz").left(type.rows));
    if (property.parameter->meaning == Parameter::Meaning::Point)
        return build::binary("*", std::move(stored), build::constant(type, std::array{-1.0, 1.0, 1.0}));
    return stored;
}

const ShaderProperty& propertyOf(const std::vector<ShaderProperty>& properties, const Value& value) {
    return *std::ranges::find(properties, &value, &ShaderProperty::value);
}

void bind(Program& program, const UnityShader& shader, const native::Linked& code,
          const std::vector<ShaderProperty>& properties) {
    const std::vector<Buffer> buffers = shader.effect ? shader.effect->buffers : std::vector<Buffer>();
    for (const Statement& item : code.program.items) {
        if (!item.variable || item.variable->storage != Variable::Storage::Uniform)
            continue;
        if (const native::Input* input = code.inputOf(item.variable))
            replaceVariable(program, item.variable,
                            valueOf(propertyOf(properties, input->value()), item.variable->type));
        else if (const auto buffer = std::ranges::find(buffers, item.variable->name, &Buffer::name);
                 buffer != buffers.end())
            replaceVariable(program, item.variable,
                            uniform(QString("_LimnBuffer%1").arg(buffer - buffers.begin()), item.variable->type));
    }
}

QString testOf(const Condition& condition, const ShaderProperty& property) {
    const Parameter& parameter = *property.parameter;
    QStringList chosen;
    for (const QString& option : condition.options)
        chosen << QString("round(%1) == %2").arg(property.name).arg(parameter.choices.indexOf(option));
    if (!chosen.isEmpty())
        return chosen.join(" || ");
    if (property.isTexture())
        return glsl::print(isSet(property));
    if (parameter.meaning == Parameter::Meaning::Color && parameter.type == Parameter::Type::Vec4)
        return property.name + ".a > 0";
    return property.hasFourNumbers() ? "any(" + property.name + '.' + QString("xyzw").left(parameter.components()) + ')'
                                     : property.name + " != 0";
}

} // namespace

QString codeOf(const UnityShader& shader, const UnityShader::Draw& draw,
               const std::vector<ShaderProperty>& properties) {
    const native::Linked& code = draw.code;
    Program program = code.program;
    bind(program, shader, code, properties);
    removeSamplerParameters(program, code.entries);
    QString varyings;
    int place = 3; // after the host's own
    const auto declare = [&](const VariableRef& variable, const QString& name) -> QString {
        if (variable->storage == Variable::Storage::Uniform)
            return {};
        const QString type = glsl::plainTypeName(variable->type, true);
        varyings += QString(" \\\n    EACH(%1%2, %3, TEXCOORD%4)")
                        .arg(variable->qualifiers.contains("flat") ? "nointerpolation " : "", type, name)
                        .arg(place);
        place += variable->type.isMatrix() ? 4 : 1;
        return "static " + type + ' ' + name + ";\n";
    };
    const QString text = hlsl::list(std::move(program), code.entry("limnVertex"), code.entries,
                                    {.declare = declare, .keptFields = code.keptFields()})
                             .text();
    return '\n' + text +
           (shader.kind == UnityShader::Kind::Screen ? "\n" : "\n#define LIMN_VARYINGS(EACH)" + varyings + '\n');
}

QString testOf(const UnityShader& shader, const UnityShader::Draw& draw,
               const std::vector<ShaderProperty>& properties) {
    QStringList tests;
    for (const Condition& condition : draw.conditions) {
        const Look& look = shader.effect->staged->look;
        const QString test = testOf(condition, propertyOf(properties, look.values[condition.parameter]));
        tests << (condition.translucent ? (holds(condition, look) ? "true" : "false")
                                        : (condition.negated ? "!(" : "(") + test + ')');
    }
    return tests.isEmpty() ? "true" : tests.join(" && ");
}

} // namespace limn::unity
