#include "core/dialects/shaderlab/Glue.h"

#include "core/base/Library.h"
#include "core/effect/LayerName.h"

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
void redirectTextures(QString& code, const GlueContext& context) {
    const auto redirect = [&](const QString& texture, const char* function) {
        const QString name = "limnT" + QRegularExpression::escape(texture);
        code.replace(QRegularExpression(R"(\b(texture(Lod|Grad)?|texelFetch)\()" + name + ", "),
                     QString(function) + '(');
    };
    redirect("limnSunShadow", "limnUnityShadow");
    redirect("limnSurroundings", "limnUnitySurroundings");
    redirect("limnLampWay", "limnUnityLampWay");
    redirect("limnLampLight", "limnUnityLampLight");
    redirect("_CameraNormalsTexture", "limnUnityNormals");
    redirect("_LightTexture0", "limnUnityFalloff");
    redirect("_CameraDepthTexture", "limnUnityDepth");
    redirect("_CameraDepthNormalsTexture", "limnUnityDepthNormals");
    for (const QString& texture : context.pictureTextures)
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
    return builtInText(":/shaders/unity/" + name);
}

QString valueMacro(const QString& name) {
    return (name.startsWith('_') ? "limnValue" : "limnValue_") + name;
}

bool hasValueMacro(const QString& name) {
    static const QString macros = glueFile("values.glsl");
    return macros.contains("#define " + valueMacro(name) + ' ');
}

/// Makes a stage's globals read the effect's parameters and the frame's values. The rest stay zero.
class Globals {
public:
    explicit Globals(const GlueContext& context) : m_context(context) {}

    QString bound(QString code) {
        static const QRegularExpression block(R"(struct LimnGlobals(\w)\s*\{([^}]*)\})");
        static const QRegularExpression member(R"((\w+) (\w+);)");
        static const QRegularExpression sampler(R"(uniform sampler2D limnT(\w+);)");
        for (const auto& match : sampler.globalMatch(QString(code)))
            if (const QString name = match.captured(1); parameter(name))
                code.remove(match.captured()).replace(wholeWord("limnT" + name), uniform("sampler2D", name));
        const auto globals = block.match(QString(code));
        for (const auto& match : member.globalMatch(globals.captured(2))) {
            const QRegularExpression use = wholeWord("limn" + globals.captured(1) + '.' + match.captured(2));
            if (!code.contains(use))
                continue;
            if (const QString value = valueOf(match.captured(1), match.captured(2)); !value.isEmpty())
                code.replace(use, value);
        }
        return m_declarations.join('\n') + '\n' + code;
    }

private:
    const Parameter* parameter(const QString& name) const {
        const auto found = std::ranges::find(m_context.parameters, name, &Parameter::name);
        return found == m_context.parameters.end() ? nullptr : &*found;
    }

    QString uniform(const QString& type, const QString& name) {
        const QString declaration = "uniform " + type + ' ' + prefixOf(0) + name + ';';
        if (!m_declarations.contains(declaration))
            m_declarations << declaration;
        return prefixOf(0) + name;
    }

    /// Of the globals that go with a texture, such as `_MainTex_ST`.
    QString textureValue(const QString& name) {
        const QString texture = name.section('_', 0, -2);
        const bool isImage = parameter(texture) && parameter(texture)->type == Parameter::Type::Texture;
        if (name.endsWith("_ST") && isImage)
            return "vec4(1.0, 1.0, 0.0, 0.0)";
        if (!name.endsWith("_TexelSize"))
            return {};
        if (m_context.pictureTextures.contains(texture) || texture.startsWith("_Camera"))
            return "limnTexelSize(limn.size)";
        return isImage ? "limnTexelSize(vec2(textureSize(" + uniform("sampler2D", texture) + ", 0)))" : QString();
    }

    QString valueOf(const QString& type, const QString& name) {
        if (type.startsWith("mat")) // the translation multiplies in the other order
            return hasValueMacro(name) ? type + "(transpose(" + valueMacro(name) + "))" : QString();
        if (const Parameter* own = parameter(name); own && own->type != Parameter::Type::Texture)
            return uniform(type, name);
        const QString value = hasValueMacro(name) ? valueMacro(name) : textureValue(name);
        return value.isEmpty() ? value : type + '(' + value + ')';
    }

    const GlueContext& m_context;
    QStringList m_declarations;
};

} // namespace

bool isProvided(const QString& name) {
    static const QRegularExpression others(
        "^limn|_(TexelSize|ST|HDR)$|^_Camera(Depth|Normals|DepthNormals)Texture$|^_LightTexture0$");
    return hasValueMacro(name) || name.contains(others);
}

WholeProgram::Stages gluedStages(Translation code, const GlueContext& context) {
    if (!code.error.isEmpty())
        return {.fragment = QString("\n#line %1\n#error %2\n").arg(code.errorLine).arg(code.error)};
    const bool hasGeometry = !code.geometry.isEmpty();
    const QString shared =
        QString(context.drawsScreen ? "\n#define LIMN_BLIT" : "") +
        (context.postProcessing ? "\n#define LIMN_CLIP_SPACE_BLIT" : "") +
        (context.drawsScreen && !code.vertex.contains("limnIn") ? "\n#define LIMN_CAMERA_BLIT" : "") +
        (hasGeometry ? "\n#define LIMN_HAS_GEOMETRY\n" : "\n") + glueFile("values.glsl") + glueFile("glue.glsl");
    const auto stage = [&](QString text, const QString& receiving, const char* main) {
        redirectTextures(text, context);
        return shared + Globals(context).bound(text) + "\n#define LIMN_RECEIVE " + receiving + '\n' + glueFile(main);
    };
    WholeProgram::Stages stages;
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
    if (context.drawsScreen) // a program that counts its corners wants one triangle, so the second gets no area
        code.vertex.replace("gl_VertexID", "min(gl_VertexID, 3)");
    stages.vertex = stage(send(code.vertex, "limnSent"), attributes, "main.vert");
    return stages;
}

} // namespace limn::unity
