#include "core/dialects/shaderlab/Glue.h"

#include "core/dialects/shaderlab/Shader.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

struct Varying {
    QString declaration, qualifiers, type, semantic, extent;
};

std::vector<Varying> varyingsOf(const QString& code, const QString& direction) {
    static const QRegularExpression form(R"(^((?:\w+ )*)(in|out) (\w+) limn(?:In|Out)(\w+)((?:\[\d*\])*);$)",
                                         QRegularExpression::MultilineOption);
    std::vector<Varying> found;
    for (const auto& match : form.globalMatch(code))
        if (match.captured(2) == direction)
            found.push_back(
                {match.captured(), match.captured(1), match.captured(3), match.captured(4), match.captured(5)});
    return found;
}

/// Makes each input a plain global, and returns the statements that fill them. Stages meet by semantic, and need not
/// agree on a vector's size.
QString receive(QString& code, const QString& producer, const QString& prefix, bool perCorner) {
    const std::vector<Varying> sent = varyingsOf(producer, "out");
    QString statements;
    for (const Varying& input : varyingsOf(code, "in")) {
        const QString name = "limnIn" + input.semantic;
        const QString extent = perCorner ? "[3]" : input.extent;
        QString declaration = input.type + ' ' + name + extent + ';';
        const auto source = std::ranges::find(sent, input.semantic, &Varying::semantic);
        if (input.semantic == "LIMNPIXEL0") {
            statements += name + " = " + input.type + "(limnUnityPixel); ";
        } else if (source != sent.end()) {
            const bool whole = source->type.contains(QRegularExpression("^(u?int|[iu]vec)"));
            const QString qualifiers = perCorner ? source->qualifiers : whole ? "flat " : source->qualifiers;
            declaration += qualifiers + "in " + source->type + ' ' + prefix + input.semantic +
                           (perCorner ? "[]" : source->extent) + ';';
            const QString at = perCorner ? "[corner]" : "";
            const QString value = prefix + input.semantic + at;
            statements += name + at + " = " +
                          (source->type == input.type ? value : input.type + "(limnWiden(" + value + "))") + "; ";
        } else if (input.semantic == "VFACE0") {
            statements += name + " = " + input.type + "(gl_FrontFacing ? 1 : -1); ";
        } else if (extent.isEmpty()) {
            statements += name + " = " + input.type + "(0); ";
        }
        code.replace(input.declaration, declaration);
    }
    return statements;
}

QString send(QString code, const QString& prefix) {
    static const QRegularExpression whole(R"(^out (u?int|[iu]vec\d) )", QRegularExpression::MultilineOption);
    return code.replace(whole, R"(flat out \1 )").replace("limnOut", prefix);
}

QString receiveAttributes(QString& code) {
    static const QRegularExpression known("^(SV_POSITION0|NORMAL0|TANGENT0|COLOR0|TEXCOORD[0-5])$");
    QString statements;
    for (const Varying& input : varyingsOf(code, "in")) {
        code.replace(input.declaration, input.type + " limnIn" + input.semantic + ';');
        statements +=
            QString("limnIn%1 = %2(%3); ")
                .arg(input.semantic, input.type, input.semantic.contains(known) ? "LIMN_" + input.semantic : "0");
    }
    return statements;
}

QString takeColor(QString& code) {
    QString color = "vec4(0.0)";
    for (const Varying& output : varyingsOf(code, "out")) {
        code.replace(output.declaration, output.type + " limnOut" + output.semantic + output.extent + ';');
        if (output.semantic == "SV_TARGET0" || output.semantic == "COLOR0")
            color = "limnWiden(limnOut" + output.semantic + ')';
    }
    return color;
}

/// Some samplers stand for functions of the engine.
void redirectTextures(QString& code, const Shader& shader) {
    const auto redirect = [&](const QString& texture, const char* function) {
        const QString name = "limnT" + QRegularExpression::escape(texture);
        code.replace(QRegularExpression(R"(\btexture(Lod|Grad)?\()" + name + ", "), QString(function) + '(');
    };
    redirect("limnSunShadow", "limnUnityShadow");
    redirect("limnSurroundings", "limnUnitySurroundings");
    redirect("_CameraDepthTexture", "limnUnityDepth");
    redirect("_CameraDepthNormalsTexture", "limnUnityDepthNormals");
    for (const QString& texture : shader.pictureTextures)
        redirect(texture, "limnUnityPicture");
    // Every texture is a flat image.
    static const QRegularExpression solid(R"(uniform sampler(Cube|3D|2DArray) (limnT(?!limn)\w+);)");
    for (auto match = solid.match(code); match.hasMatch(); match = solid.match(code)) {
        const QString name = match.captured(2);
        const QString function = match.captured(1) == "Cube" ? "limnUnityPanorama(" : "limnUnityFlat(";
        code.replace(match.capturedStart(), match.capturedLength(), "uniform sampler2D " + name + ';');
        code.replace(QRegularExpression(R"(\btexture(Lod)?\()" + name + ','), function + name + ',');
        code.replace("texelFetch(" + name + ',', "limnUnityTexel(" + name + ',');
    }
}

QString glueFile(const QString& name) {
    Diagnostics none;
    return readShaderText(":/shaders/unity/" + name, none).value_or(QString());
}

} // namespace

Stages gluedStages(const Layer& layer) {
    const Shader& shader = *layer.effect->unity;
    const ShaderPass& pass = shader.passes[layer.passIndex];
    const QStringList defines = definesOf(shader, pass.hlsl, layer.keywords);
    Translation code = pass.variants.contains(defines) ? pass.variants.at(defines) : translate(pass.hlsl, defines);
    if (!code.error.isEmpty())
        return {.fragment = QString("\n#line %1\n#error %2\n").arg(code.errorLine).arg(code.error)};

    const bool hasGeometry = !code.geometry.isEmpty();
    const QString shared = QString(layer.pass().drawsScreen() ? "\n#define LIMN_BLIT" : "") +
                           (pass.hlsl.text.contains("LIMN_POST_PROCESSING") ? "\n#define LIMN_CLIP_SPACE_BLIT" : "") +
                           (hasGeometry ? "\n#define LIMN_HAS_GEOMETRY" : "") +
                           (layer.role == Layer::Role::Shape ? "\n#define LIMN_SHAPE\n" : "\n") + glueFile("glue.glsl");
    const auto stage = [&](QString text, const QString& receiving, const char* main) {
        redirectTextures(text, shader);
        return shared + text + "\n#define LIMN_RECEIVE " + receiving + '\n' + glueFile(main);
    };
    Stages stages;
    const QString color = takeColor(code.fragment);
    const QString intoFragment = receive(code.fragment, hasGeometry ? code.geometry : code.vertex,
                                         hasGeometry ? "limnEmitted" : "limnSent", false);
    stages.fragment = "\n#define LIMN_COLOR " + color +
                      stage(code.fragment.replace("gl_FragCoord", "limnUnityPixel"), intoFragment, "main.frag");
    if (hasGeometry) {
        const QString intoGeometry = receive(code.geometry, code.vertex, "limnSent", true);
        // As in Unity, a program for points or lines gets the first corners of each triangle.
        code.geometry.replace(QRegularExpression(R"(layout\((points|lines)\) in;)"), "layout(triangles) in;")
            .replace("EmitVertex()", "limnUnityEmit()");
        stages.geometry = stage(send(code.geometry, "limnEmitted"), intoGeometry, "main.geom");
    }
    const QString attributes = receiveAttributes(code.vertex);
    stages.vertex = stage(send(code.vertex, "limnSent"), attributes, "main.vert");
    return stages;
}

} // namespace limn::unity
