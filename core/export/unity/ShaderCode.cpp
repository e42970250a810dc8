#include "core/export/unity/ShaderCode.h"

#include "core/base/Library.h"
#include "core/codegen/LayerSource.h"
#include "core/shader/Lexer.h"
#include "core/export/ExportFiles.h"
#include "core/export/Spirv.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

using Type = Parameter::Type;
using Properties = std::vector<ShaderProperty>;

/// The rest of the engine's file is about how Limn's own renderer fills it.
QString valuesStruct() {
    const QString text = builtInText(enginePath("values.glsl"));
    const std::vector<Token> tokens = tokenize(text);
    const auto name = std::ranges::find(tokens, "LimnValues", &Token::text);
    const auto close = std::ranges::find(name, tokens.end(), "}", &Token::text);
    return close == tokens.end() ? QString() : "struct " + text.mid(name->offset, close->end() - name->offset) + ";\n";
}

bool differsByStage(const Effect& effect) {
    return effect.code.contains(wholeWord("LIMN_VERTEX")) || effect.code.contains(wholeWord("LIMN_FRAGMENT"));
}

/// An effect's code as `stage` sees it. Its parameters and buffers keep the names of the part, whatever `prefix` is.
QString stageCode(QString code, const Effect& effect, size_t part, const QString& prefix, const QString& stage) {
    static const QRegularExpression uniforms(R"(\buniform\b[^;]*;)");
    code.remove(uniforms);
    for (const QString& name : effect.parameterNames() + effect.bufferNames())
        code.replace(QRegularExpression(Effect::nameMark + name + "\\b"), prefixOf(part) + name);
    return "#define " + stage + '\n' + code.replace(Effect::nameMark, prefix) + "\n#undef " + stage + '\n';
}

/// Numbers are plain globals, which `limnLoad` fills.
QString declarationOf(const ShaderProperty& property) {
    const Parameter& parameter = *property.parameter;
    const QString& name = property.global;
    if (!property.isTexture()) {
        const QString type = parameterTypeNames()[int(parameter.type)];
        return property.fixed
                   ? glslConstant(type, name, shaderValue(parameter, *property.value, 1), parameter.components())
                   : type + ' ' + name + ";\n";
    }
    const UvMapping mapping = property.value->mapping.value_or(UvMapping());
    const bool isSet = property.value->texture.image != nullptr;
    return "uniform sampler2D " + name + ";\n" +
           (isSet || property.fixed ? glslConstant("bool", name + "_isSet", glm::dvec4(isSet), 1)
                                    : "bool " + name + "_isSet;\n") +
           glslConstant("bool", name + "_limnMapped", glm::dvec4(isSet && property.value->mapping), 1) +
           glslConstant("vec4", name + "_limnTurn", mapping.columns(), 4) +
           glslConstant("vec3", name + "_limnShift", {mapping.offset, mapping.set, 0}, 3);
}

QString testOf(const Condition& condition, const Look& look) {
    const Parameter& parameter = look.effect->parameters[condition.parameter];
    const QString name = prefixOf(0) + parameter.name;
    if (condition.translucent)
        return holds(condition, look) ? "true" : "false";
    QStringList options;
    for (const QString& option : condition.options)
        options << name + " == " + QString::number(parameter.choices.indexOf(option));
    const bool hasAlpha = parameter.meaning == Parameter::Meaning::Color && parameter.type == Type::Vec4;
    const QString test = !options.isEmpty()                ? options.join(" || ")
                         : parameter.type == Type::Texture ? name + "_isSet"
                         : hasAlpha                        ? name + ".a > 0.0"
                                    : name + " != " + parameterTypeNames()[int(parameter.type)] + "(0)";
    return (condition.negated ? "!(" : "(") + test + ')';
}

QString functionsOf(const ShaderPlan& plan, size_t index) {
    using Role = Layer::Role;
    static const std::map<Role, QString> uses{{Role::Paint, "color = limnSane(%1); "},
                                              {Role::Over, "color = limnOver(color, limnSane(%1)); "},
                                              {Role::Add, "color = limnAdd(color, limnSane(%1)); "},
                                              {Role::Multiply, "color.rgb *= %1.rgb; "}};
    const ShaderPlan::Draw& draw = plan.draws[index];
    QStringList tests{"true"};
    for (const Condition& condition : draw.conditions)
        tests << testOf(condition, *plan.parts[0].look);
    QString copies;
    QString moves;
    QString shades;
    for (const auto& [part, pass, role] : draw.calls) {
        if (!pass->vertexFunction.isEmpty()) {
            const Effect& effect = *plan.parts[part].look->effect;
            QString prefix = prefixOf(part);
            if (differsByStage(effect)) { // the vertex function then gets a copy of the code to itself
                prefix = QString("V%1x%2x").arg(index).arg(pass - effect.passes.data()) + prefix;
                copies += stageCode(pass->vertexCode, effect, part, prefix, "LIMN_VERTEX");
            }
            moves += prefix + pass->vertexFunction + "(v); ";
        }
        shades += (uses.contains(role) ? uses.at(role) : "%1; ").arg(prefixOf(part) + pass->function + "(f)");
        if (role == Role::Paint && draw.opaque)
            shades += "color.a = 1.0; ";
    }
    return copies + QString("bool limnRuns%1() { return %2; }\nvoid limnMove%1(inout Vertex v) { %3}\n"
                            "vec4 limnShade%1(Fragment f) { vec4 color = vec4(0.0); %4return color; }\n")
                        .arg(QString::number(index), tests.join(" && "), moves, shades);
}

/// One fragment shader that holds the functions of both stages. Only the initialisers of its globals are left in
/// `main`.
QString glslOf(const ShaderPlan& plan, const Properties& properties) {
    QString text = "#version 330 core\n" + valuesStruct() + "LimnValues limnFrame;\n#define limn limnFrame\n" +
                   builtInText(enginePath("frame.glsl")) + runtimeFile("unity/shader/engine.glsl");
    for (const ShaderProperty& property : properties)
        text += declarationOf(property);
    for (size_t part = 0; part < plan.parts.size(); ++part) {
        const Effect& effect = *plan.parts[part].look->effect;
        for (const Buffer& buffer : effect.buffers)
            text += "uniform sampler2D " + prefixOf(part) + buffer.name + ";\n";
        text += stageCode(effect.code, effect, part, prefixOf(part), "LIMN_FRAGMENT");
    }
    QString calls;
    for (size_t index = 0; index < plan.draws.size(); ++index) {
        text += functionsOf(plan, index);
        calls += QString("limnRuns%1(); limnMove%1(v); limnShade%1(f); ").arg(index);
    }
    return text +
           "void limnKeep() { Vertex v; Fragment f; f.world = fromPixel(limn.size, 1.0); f.toEye = "
           "towardEye(f.world); " +
           calls + "}\nvoid main() { limnKeep(); }\n";
}

QString hlslOf(const std::vector<unsigned>& words) {
    // What GLSL leaves free, and HLSL, ShaderLab or the macros of Unity's includes take.
    static const QRegularExpression taken(
        R"(^((half|fixed|real|float|int|uint|bool)(\d(x\d)?)?|[A-Z][A-Z0-9_]+|(?i:end(cg|hlsl))|lerp|frac|saturate|mul|)"
        R"(clip|rsqrt|atan2|ddx|ddy|fmod|sample|triangle|string|shared|pass|texture|technique|register|unity_\w+|_[A-Z]\w*)$)");
    constexpr unsigned shaderModel = 40;
    const SpirvCross cross(words, SPVC_BACKEND_HLSL, {{SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, shaderModel}});
    cross.avoidNames(taken);
    return cross.source();
}

/// Gives a texture and its sampler the names by which Unity fills them.
void renameTexture(QString& code, const QString& global, const QString& name) {
    code.replace(wholeWord('_' + global + "_sampler"), "sampler" + name).replace(wholeWord(global), name);
}

/// The statement of `limnLoad` that fills the property's global. Empty if the code has none.
QString loadOf(const ShaderProperty& property, const QString& code) {
    const QString global = property.global + (property.isTexture() ? "_isSet" : "");
    if (!code.contains(QRegularExpression("static \\w+ " + global + ';')))
        return {};
    const Parameter& parameter = *property.parameter;
    QString value = property.name;
    if (property.isTexture()) // Unity's default textures are no larger
        value += "_TexelSize.z > 16";
    else if (parameter.type == Type::Bool)
        value += " != 0";
    else if (parameter.type == Type::Int)
        value = "int(round(" + value + "))";
    else if (parameter.meaning == Parameter::Meaning::Point)
        value += ".xyz * limnMirror";
    else if (parameter.components() > 1)
        value += '.' + QString("xyzw").left(parameter.components());
    return "    " + global + " = " + value + ";\n";
}

} // namespace

QString translatedCode(const ShaderPlan& plan, const Properties& properties) {
    // The entry point goes, with what only it needs, and so do the functions that the host has its own of.
    static const QRegularExpression scaffold(
        R"(\w+ (main|limnKeep|limnHost\w+)\([^)]*\)\n\{\n(    .*\n)*\}\n\n?|struct SPIRV_Cross_\w+\n\{[^}]*\};\n\n|)"
        R"(    limnKeep\(\);\n| : register\(\w+\))");
    const SpirvStages stages = toSpirv({"#version 330 core\nvoid main() {}\n", glslOf(plan, properties).toUtf8()});
    QString code = hlslOf(stages[1]).remove(scaffold).replace("void frag_main()", "void limnInitialise()");
    QString loads;
    for (const ShaderProperty& property : properties) {
        loads += loadOf(property, code);
        if (property.isTexture())
            renameTexture(code, property.global, property.name);
    }
    const std::vector<Buffer>& buffers = plan.parts[0].look->effect->buffers;
    for (size_t index = 0; index < buffers.size(); ++index)
        renameTexture(code, prefixOf(0) + buffers[index].name, QString("_LimnBuffer%1").arg(index));
    if (code.contains("static float4 gl_FragCoord;"))
        code += "#define LIMN_FRAG_COORD\n";
    if (code.contains("static bool gl_FrontFacing;"))
        code += "#define LIMN_FRONT_FACING\n";
    return code + "void limnLoad()\n{\n" + loads + "    limnInitialise();\n}\n";
}

} // namespace limn::unity
