#include "core/export/godot/ShaderText.h"

#include "core/export/native/StackData.h"
#include "core/shader/Build.h"
#include "core/shader/godot/Printer.h"

#include <QRegularExpression>
#include <glm/gtc/type_ptr.hpp>

namespace limn::godot {
namespace {

using namespace shader;
using native::Input;
using native::Linked;

/// Godot's textures start with their top row. `decoder` names what makes a texture's texels linear, or is empty.
void adaptReads(Program& program, const Linked& code, const std::function<QString(const Input&)>& decoder) {
    forEachExpression(program, [&](Expression& each) {
        const QString name = builtInCalledBy(each);
        if (!name.startsWith("tex") || name == "textureSize")
            return;
        const Input* input = code.inputOf(each.operands[0].variable);
        Expression& at = each.operands[1];
        if (name == "texelFetch")
            at = callNamed("limnFlip", at.type,
                           {at, callNamed("textureSize", at.type, {each.operands[0], each.operands[2]})});
        else if (!input || !input->parameter().isRamp())
            at = callNamed("limnFlip", at.type, {at});
        if (const QString decode = input ? decoder(*input) : QString(); !decode.isEmpty())
            each = callNamed(decode, each.type, {each});
    });
}

QString samplingHints(const Input& input) {
    const Texture::Sampling& sampling = input.value().texture.sampling;
    const glm::dvec4& empty = input.parameter().initial;
    const bool isRamp = input.parameter().isRamp();
    QString hints = QString(sampling.nearest ? "filter_nearest" : "filter_linear") +
                    (sampling.mipmaps && !isRamp ? "_mipmap" : "") +
                    (sampling.u == Texture::Wrap::Clamp || isRamp ? ", repeat_disable" : ", repeat_enable");
    if (!input.value().texture.image && empty.r < 1)
        hints += empty.b > 0 ? ", hint_normal" : empty.a > 0 ? ", hint_default_black" : ", hint_default_transparent";
    return hints;
}

QString numberHints(const Parameter& parameter) {
    static const QRegularExpression unfit(R"(["\\,:])");
    if (parameter.meaning == Parameter::Meaning::Color)
        return "source_color";
    if (!parameter.choices.isEmpty())
        return "hint_enum(\"" + QStringList(parameter.choices).replaceInStrings(unfit, " ").join("\", \"") + "\")";
    if (!parameter.range || parameter.components() > 1 || parameter.type == Parameter::Type::Bool)
        return {};
    const auto text = [&](double number) {
        return parameter.type == Parameter::Type::Int ? QString::number(qint64(number)) : numberText(number);
    };
    return "hint_range(" + text(parameter.range->low) + ", " + text(parameter.range->high) +
           (parameter.step > 0 ? ", " + text(parameter.step) : QString()) + ')';
}

/// With a capital, so that it is no keyword.
QString groupName(const QString& group) {
    const QString name = native::identifierOf(group.toLower());
    return name[0].toUpper() + name.mid(1);
}

/// Those that are no parameter's.
QString declareOwn(const Variable& variable, const QString& name, bool isScreen) {
    if (variable.storage != Variable::Storage::Uniform)
        return "varying " + QString(variable.qualifiers.contains("flat") ? "flat " : "") + variable.type.name() + ' ' +
               name + ";\n";
    const QString start = "uniform " + variable.type.name() + ' ' + name;
    if (variable.name == "limnSeconds")
        return start + " = -1.0; // Below 0 it follows the clock\n";
    if (variable.type.kind != Type::Kind::Opaque)
        return start + ";\n";
    // Over the screen, the runtime knows where the scene comes from.
    const QHash<QString, QString> hints{
        {"limnSceneDepth", isScreen ? "LIMN_DEPTH_HINT filter_nearest" : "hint_depth_texture, filter_nearest"},
        {"limnSceneColor",
         isScreen ? "LIMN_COLOR_HINT filter_linear_mipmap" : "hint_screen_texture, filter_linear_mipmap"},
        {"limnTargetDepth", "filter_nearest, hint_default_transparent"}};
    return start + " : " + hints.value(variable.name, "filter_linear, hint_default_transparent") +
           ", repeat_disable;\n";
}

QString declareInput(const Input& input, const QString& name, bool isColor) {
    const Parameter& parameter = input.parameter();
    const Type& type = input.variable->type;
    const QString hints =
        input.isTexture() ? (isColor ? "source_color, " : "") + samplingHints(input) : numberHints(parameter);
    const QString initial =
        input.isTexture() ? QString()
                          : " = " + glsl::print(build::constant(type, std::span(glm::value_ptr(parameter.initial), 4)));
    return "uniform " + type.name() + ' ' + name + (hints.isEmpty() ? hints : " : " + hints) + initial + ';' +
           (parameter.tooltip.isEmpty() ? QString() : " // " + QString(parameter.tooltip).remove('\\')) + '\n';
}

QString renderModes(const native::MaterialDraw& draw) {
    static const QHash<QString, QString> words{{"add", "blend_add"},
                                               {"max", "blend_add"},
                                               {"multiply", "blend_mul"},
                                               {"none", "cull_disabled"},
                                               {"front", "cull_front"},
                                               {"always", "depth_test_disabled"},
                                               {"hidden", "depth_test_inverted"}};
    const QJsonObject state = native::stateData(draw.state);
    const QSet<QString>& flags = draw.code.flags;
    QStringList modes{flags.contains("isLit") || flags.contains("lightsItself") ? "diffuse_lambert" : "unshaded"};
    for (const char* key : {"blend", "cull", "depth"})
        modes << words.value(state[key].toString());
    if (draw.state.depthWrite != flags.contains("isOpaque"))
        modes << (draw.state.depthWrite ? "depth_draw_always" : "depth_draw_never");
    modes.removeAll({});
    return modes.join(", ");
}

/// Without a processor function that has nothing to do.
std::vector<Symbol> busyEntries(const Linked& code) {
    std::vector<Symbol> entries = code.entries;
    std::erase_if(entries, [&](const Symbol& entry) {
        return code.program.definitionOf(std::get<FunctionRef>(entry))->statements[0].statements.empty();
    });
    return entries;
}

} // namespace

QString numberText(double number) {
    return glsl::print(build::literal(number));
}

ShaderText materialShader(const native::MaterialDraw& draw, const QSet<QString>& rawTextures) {
    const Linked& code = draw.code;
    const std::vector<Symbol> entries = busyEntries(code);
    const auto isColor = [&](const Input& input) {
        return input.isTexture() ? !input.holdsNumbers() && !rawTextures.contains(input.name) : input.isColor();
    };
    Program program = code.program;
    removeSamplerParameters(program, entries);
    adaptReads(program, code, [&](const Input& input) { return isColor(input) ? "limnFromEngine" : ""; });
    for (const Input& input : code.inputs)
        if (input.isColor())
            replaceVariable(program, input.variable,
                            callNamed("limnFromEngine", input.variable->type, {build::use(input.variable)}));
    QString group;
    const auto declare = [&](const VariableRef& variable, const QString& name) {
        const Input* input = code.inputOf(variable);
        const QString wanted =
            !input || input->parameter().group.isEmpty() ? QString() : ' ' + groupName(input->parameter().group);
        const QString heading = std::exchange(group, wanted) != wanted ? "group_uniforms" + wanted + ";\n" : QString();
        return heading + (input ? declareInput(*input, name, isColor(*input)) : declareOwn(*variable, name, false));
    };
    glsl::Listing listing = shader::godot::list(program, entries, {.declare = declare});
    const QString description = draw.job.parts.back().look->effect->description.simplified().remove('\\');
    const QString head = (description.isEmpty() ? QString() : "// " + description + '\n') + "// " + native::notice +
                         "\nshader_type spatial;\nrender_mode " + renderModes(draw) +
                         ";\n#include \"limn.gdshaderinc\"\n\n";
    return {head + listing.text(), std::move(listing)};
}

ShaderText stepShader(const Linked& code, const QString& prefix) {
    Program program = code.program;
    removeSamplerParameters(program, code.entries);
    adaptReads(program, code, [](const Input& input) {
        return input.holdsNumbers() || input.parameter().isRamp() ? "" : "limnDecode";
    });
    const bool isScreen = code.entry("limnScreen") != nullptr;
    const auto declare = [&](const VariableRef& variable, const QString& name) {
        const Input* input = code.inputOf(variable);
        return input && input->isTexture() ? "uniform sampler2D " + name + " : " + samplingHints(*input) + ";\n"
                                           : declareOwn(*variable, name, isScreen);
    };
    // Inside a game's shader, even a local must differ from all of that shader's names.
    glsl::Listing listing = shader::godot::list(
        program, code.entries,
        {.names = {.globalPrefix = prefix, .localPrefix = isScreen ? "" : "limn_"}, .declare = declare});
    return {QString("// %1\n").arg(native::notice) + listing.text(), std::move(listing)};
}

} // namespace limn::godot
