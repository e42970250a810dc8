#include "core/export/unity/ShaderCode.h"

#include "core/effect/LayerName.h"
#include "core/export/Spirv.h"
#include "core/export/unity/PlanCode.h"
#include "core/shader/Lexer.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

using Type = Parameter::Type;
using Properties = std::vector<ShaderProperty>;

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
        R"(\w+ (main|limnKeep|limnKeepDraws|limnHost\w+)\([^)]*\)\n\{\n(    .*\n)*\}\n\n?|struct SPIRV_Cross_\w+\n\{[^}]*\};\n\n|)"
        R"(    limnKeep\(\);\n| : register\(\w+\))");
    const SpirvStages stages = toSpirv(sourceOf(plan, properties));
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
