#include "core/frame/ShaderSource.h"

#include "core/base/Library.h"
#include "core/base/Limits.h"
#include "core/dialects/common/SourceText.h"
#include "core/dialects/limn/UniformParser.h"
#include "core/dialects/shaderlab/Glue.h"

#include <QRegularExpression>

namespace limn {
namespace {

/// Numbers the lines that follow as those of no user's file.
QString engineLines() {
    return QString("\n#line %1\n").arg((limits::shaderFiles + 1) * linesPerFile + 1);
}

QString engineFile(const QString& name) {
    Diagnostics none;
    return engineLines() + readShaderText(enginePath(name), none).value_or(QString());
}

QString preamble(const char* stage, Features features, const ShaderTuning& tuning = {}) {
    static const QStringList macros{"SCREEN",   "TILES",   "SKINNED",      "MORPHED",    "COLORS",       "TANGENTS",
                                    "IDS",      "NORMALS", "SHADOWS",      "PANORAMA",   "MULTISAMPLE",  "EACH_SAMPLE",
                                    "SEPARATE", "OPAQUE",  "SAMPLES_8",    "SAMPLES_16", "TONE_MAPPING", "KEEP_ALPHA",
                                    "OTHERS",   "STORED",  "PREMULTIPLIED"};
    QString text = "#version 330 core\n";
    if (tuning.carry)
        text += features.testFlag(Feature::Screen) ? "#define LIMN_CARRY_VIEW\n#define LIMN_CARRY_LIGHT\n"
                                                   : "#define LIMN_CARRY_LIGHT\n";
    if (tuning.sampleShading && features.testFlag(Feature::EachSample))
        text += "#extension GL_ARB_sample_shading : require\n#define LIMN_SAMPLE_SHADING\n";
    for (int bit = 0; bit < macros.size(); ++bit)
        if (features.testFlag(Feature(1U << bit)))
            text += "#define LIMN_" + macros[bit] + '\n';
    return text + "#define LIMN_" + stage + '\n' + engineFile("values.glsl") + engineFile("frame.glsl");
}

QString prefixOf(size_t layer) {
    return QString("L%1x").arg(layer);
}

/// The parameters of a program's first layers, as flat inputs of its fragments.
struct CarriedParameters {
    CarriedParameters() = default;
    explicit CarriedParameters(const ProgramKey& key) {
        constexpr int mostNumbers = 40; // with the engine's own, within the 128 inputs of a software driver
        int numbers = 0;
        for (; layers < key.layers.size(); ++layers) {
            const std::vector<Parameter>& parameters = key.layers[layers].effect->parameters;
            for (const Parameter& parameter : parameters)
                numbers += parameter.type == Parameter::Type::Texture ? 0 : parameter.components();
            if (numbers > mostNumbers)
                break;
            for (const Parameter& parameter : parameters)
                if (parameter.type != Parameter::Type::Texture)
                    add(parameterTypeNames()[int(parameter.type)], prefixOf(layers) + parameter.name);
        }
    }

    void add(const QString& type, const QString& name) {
        const QString carrier = type == "bool" ? "int" : type;
        inVertex += QString("uniform %1 %2; flat out %3 v%2;\n").arg(type, name, carrier);
        copies += QString("v%1 = %2(%1); ").arg(name, carrier);
        inFragment += QString("flat in %3 v%2; %1 %2 = %1(v%2);\n").arg(type, name, carrier);
    }

    size_t layers = 0;
    QString inVertex, copies, inFragment;
};

QString layerCode(const Layer& layer, size_t index, QString code, const CarriedParameters& carried) {
    static const QRegularExpression numbers(R"(\buniform\b(?![^;]*\bsampler2D\b)[^;]*;)");
    if (index < carried.layers)
        for (const QRegularExpressionMatch& match : numbers.globalMatch(QString(code)))
            for (qsizetype at = match.capturedStart(); at < match.capturedEnd(); ++at)
                code[at] = code[at] == '\n' ? '\n' : ' ';
    const QString prefix = prefixOf(index);
    QString declarations;
    int texture = 0;
    for (const Parameter& parameter : layer.effect->parameters)
        if (parameter.type == Parameter::Type::Texture)
            declarations +=
                QString("const bool %1%2_isSet = %3;\n")
                    .arg(prefix, parameter.name, (layer.texturesSet >> texture++ & 1) != 0 ? "true" : "false");
    for (const Buffer& buffer : layer.effect->buffers)
        declarations += "uniform sampler2D " + prefix + buffer.name + ";\n";
    return engineLines() + declarations + code.replace(Effect::nameMark, prefix);
}

QString vertex(const ProgramKey& key, const ShaderTuning& tuning, const CarriedParameters& carried = {}) {
    QString text = preamble("VERTEX", key.features, {.carry = tuning.carry}) + carried.inVertex +
                   "#define LIMN_CARRY_PARAMETERS " + carried.copies + '\n';
    if (key.features.testFlag(Feature::Screen))
        return text + engineFile("screen.vert");
    QString calls;
    for (size_t index = 0; index < key.layers.size(); ++index) {
        const Pass& pass = key.layers[index].pass();
        if (pass.vertexFunction.isEmpty())
            continue;
        text += layerCode(key.layers[index], index, pass.vertexCode, carried);
        calls += prefixOf(index) + pass.vertexFunction + "(v); ";
    }
    return text + "#define LIMN_MOVE " + calls + '\n' + engineFile("mesh.vert");
}

QString fragment(const ProgramKey& key, const ShaderTuning& tuning, const CarriedParameters& carried) {
    static const QStringList uses{"%1; ", "color = limnPaint(%1); ", "color = limnOver(color, %1); ",
                                  "color = limnAdd(color, %1); ", "color = limnMultiply(color, %1); "};
    QString text = preamble("FRAGMENT", key.features, tuning) + engineFile("buffers.glsl") +
                   engineFile("reading.glsl") + engineFile("lighting.glsl") + carried.inFragment;
    if (key.features.testFlag(Feature::Stored))
        text += engineFile("stored.glsl");
    QString calls;
    for (size_t index = 0; index < key.layers.size(); ++index) {
        const Layer& layer = key.layers[index];
        if (layer.role == Layer::Role::Shape && !layer.pass().needs.testFlag(Need::Discard))
            continue;
        text += layerCode(layer, index, layer.effect->code, carried);
        calls += uses[int(layer.role)].arg(prefixOf(index) + layer.pass().function + "(f)");
    }
    return text + "#define LIMN_SHADE " + calls + '\n' + engineFile("main.frag");
}

/// A Unity pass brings whole stages, so the layers below it do not count.
ShaderSource unityShader(const ProgramKey& key, bool sampleShading) {
    const unity::Stages stages = unity::gluedStages(key.layers.back());
    const Features features = key.features & ~Features(Feature::Screen);
    const QString lighting = engineFile("lighting.glsl");
    const QString placing = "Vertex limnVertex;\n#define LIMN_MOVE limnVertex = v;\n#define main limnPlace\n" +
                            engineFile("mesh.vert") + "#undef main\n";
    return {(preamble("VERTEX", features) + lighting + (features == key.features ? placing : QString()) + stages.vertex)
                .toUtf8(),
            (preamble("FRAGMENT", features, {sampleShading}) + engineFile("buffers.glsl") + engineFile("reading.glsl") +
             lighting + stages.fragment)
                .toUtf8(),
            stages.geometry.isEmpty() ? QByteArray()
                                      : (preamble("GEOMETRY", features) + lighting + stages.geometry).toUtf8()};
}

} // namespace

ShaderSource composeShader(const ProgramKey& key, const ShaderTuning& tuning) {
    if (!key.layers.empty() && key.layers.back().effect->unity)
        return unityShader(key, tuning.sampleShading);
    const CarriedParameters carried = tuning.carry ? CarriedParameters(key) : CarriedParameters();
    return {vertex(key, tuning, carried).toUtf8(), fragment(key, tuning, carried).toUtf8()};
}

ShaderSource engineShader(const QString& fragmentFile, Features features, const ShaderTuning& tuning) {
    features |= Feature::Screen;
    const QString shared = fragmentFile.startsWith("field/") ? engineFile("field/seeds.glsl") : QString();
    return {vertex({{}, features}, tuning).toUtf8(),
            (preamble("FRAGMENT", features, tuning) + engineFile("buffers.glsl") + shared + engineFile(fragmentFile))
                .toUtf8()};
}

QByteArray layerName(size_t layer, const QString& name) {
    return (prefixOf(layer) + name).toUtf8();
}

} // namespace limn
