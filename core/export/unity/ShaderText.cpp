#include "core/export/unity/ShaderText.h"

#include "core/export/ExportFiles.h"
#include "core/export/unity/DrawCode.h"
#include "core/formats/unity/ValueText.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

using Draw = UnityShader::Draw;
using Kind = UnityShader::Kind;

QString indented(const QString& text) {
    static const QRegularExpression lineStart("^(?=.)", QRegularExpression::MultilineOption);
    return QString(text).replace(lineStart, "    ");
}

/// `words` are in the order of the enum.
template <class Enum>
QString spelled(Enum value, const char* words) {
    return QString(words).section(' ', int(value), int(value));
}

QString blendText(const Blend& blend) {
    const auto factors = [](const BlendEquation& equation) {
        constexpr auto names = "Zero One SrcColor OneMinusSrcColor SrcAlpha OneMinusSrcAlpha DstColor OneMinusDstColor "
                               "DstAlpha OneMinusDstAlpha SrcAlphaSaturate";
        return spelled(equation.source, names) + ' ' + spelled(equation.target, names);
    };
    if (blend == Blend())
        return {};
    return "Blend " + factors(blend.color) + ", " + factors(blend.alpha) + '\n' +
           (blend.color.op == BlendOp::Add ? QString()
                                           : "BlendOp " + spelled(blend.color.op, "Add Sub RevSub Min Max") + '\n');
}

QString stateText(const RenderState& state, StencilUse use) {
    constexpr auto comparisons = "Never Less Equal LEqual Greater NotEqual GEqual Always";
    QString text = "Cull " + spelled(state.cull, "Off Back Front") + "\nZTest " +
                   spelled(state.depthTest, comparisons) + (state.depthWrite ? "\nZWrite On\n" : "\nZWrite Off\n") +
                   blendText(state.blend);
    if (state.colorMask == 0)
        text += "ColorMask 0\n";
    if (state.slopeBias != 0 || state.depthBias != 0)
        text += "Offset " + numberText(state.slopeBias) + ", " + numberText(state.depthBias) + '\n';
    if (const Stencil stencil = stencilFor(use, 1); use != StencilUse::None)
        text += "Stencil { Ref [_StencilBit] ReadMask [_StencilBit] WriteMask [_StencilBit] Comp " +
                spelled(stencil.compare, comparisons) +
                (stencil.pass == StencilOp::Replace ? " Pass Replace }\n" : " }\n");
    return text;
}

class Writer {
public:
    Writer(const UnityShader& shader, const std::vector<ShaderProperty>& properties, Pipeline pipeline)
        : m_shader(shader), m_properties(properties), m_isUrp(pipeline == Pipeline::Universal),
          m_needs(shader.needs()) {}

    QString text() const {
        const QString title = m_shader.name.left(1).toUpper() + m_shader.name.mid(1);
        return "// " + QString(native::notice) + "\n// The next export replaces this file.\nShader \"Limn/" + title +
               "\" {\n" +
               indented("Properties {\n" + indented(propertyLines()) + "}\n\n" + block("INCLUDE", sharedCode()) +
                        "\nSubShader {\n" + indented(tags() + passes()) + "}\n") +
               "}\n";
    }

private:
    QString block(const char* kind, const QString& code) const {
        const QString language = m_isUrp ? "HLSL" : "CG";
        return language + kind + '\n' + code + "END" + language + '\n';
    }

    QString propertyLines() const {
        QString lines;
        for (const ShaderProperty& property : m_properties)
            lines += property.declaration() + '\n';
        if (m_shader.stencilBit != 0)
            lines += QString("_StencilBit (\"Stencil bit\", Float) = %1\n").arg(m_shader.stencilBit);
        if (m_shader.effect)
            lines += QString("[HideInInspector] _LimnEverything (\"Targets everything\", Float) = %1\n")
                         .arg(int(m_shader.effect->staged->everything));
        return lines;
    }

    QString sharedCode() const {
        const bool isScreen = m_shader.kind == Kind::Screen;
        QString code = isScreen ? "#define LIMN_SCREEN\n" : "#define LIMN_BAKED\n";
        for (const auto& [need, macro] : {std::pair(Need::SmoothNormals, "SMOOTH_NORMALS"),
                                          {Need::Edges, "EDGES"},
                                          {Need::Tangents, "TANGENTS"},
                                          {Need::Lighting, "LIGHTING"}})
            if (m_needs.testFlag(need))
                code += QString("#define LIMN_%1\n").arg(macro);
        if (std::ranges::any_of(m_shader.draws,
                                [](const Draw& draw) { return draw.code.members.contains("clearcoat"); }))
            code += "#define _CLEARCOAT 1\n";
        code += "static const float3 limnMirror = float3(-1, 1, 1); // between Unity's world and Limn's\n\n" +
                runtimeFile(m_isUrp ? "unity/shader/urp.hlsl" : "unity/shader/built-in.hlsl") +
                "\nCBUFFER_START(UnityPerMaterial)\n";
        QString textures;
        const auto addTexture = [&](const QString& name) {
            textures += QString("Texture2D %1;\nSamplerState sampler%1;\n").arg(name);
        };
        for (const ShaderProperty& property : m_properties) {
            code += (property.isTexture() || property.hasFourNumbers() ? "float4 " : "float ") + property.name +
                    (property.isTexture() ? "_TexelSize;\n" : ";\n");
            if (property.isTexture())
                addTexture(property.name);
        }
        for (size_t index = 0; m_shader.effect && index < m_shader.effect->buffers.size(); ++index) {
            addTexture(QString("_LimnBuffer%1").arg(index));
            textures += QString("float4 _LimnBuffer%1_TexelSize;\n").arg(index);
        }
        code += m_shader.effect ? "float _LimnEverything;\nCBUFFER_END\n" : "CBUFFER_END\n#define _LimnEverything 1\n";
        return code + textures + '\n' + runtimeFile("unity/shader/view.hlsl") + '\n' +
               runtimeFile(isScreen ? "unity/shader/screen.hlsl" : "unity/shader/mesh.hlsl");
    }

    QString tags() const {
        const bool isOpaque = m_shader.queue <= queue::lastOpaque;
        const int offset = m_shader.queue - (isOpaque ? queue::opaque : queue::transparent);
        // Batching would move the vertices into the world, and leave the baked normals behind.
        return QString(R"(Tags { %1"RenderType" = "%2" "Queue" = "%3%4" "DisableBatching" = "True" })"
                       "\n")
            .arg(m_isUrp ? R"("RenderPipeline" = "UniversalPipeline" )" : "", isOpaque ? "Opaque" : "Transparent",
                 isOpaque ? "Geometry" : "Transparent", offset == 0 ? QString() : QString::asprintf("%+d", offset));
    }

    /// `stages` calls one of the macros that end mesh.hlsl and screen.hlsl.
    QString pass(const QString& tags, const Draw& draw, const QString& pragmas, const QString& stages) const {
        const QString program =
            "#pragma target 3.5\n#pragma vertex limnVertexStage\n#pragma fragment limnFragmentStage\n" + pragmas +
            codeOf(m_shader, draw, m_properties) + stages + '\n';
        return "Pass {\n" + indented(tags + stateText(draw.state, draw.stencil) + block("PROGRAM", program)) + "}\n";
    }

    QString stagesOf(const Draw& draw) const {
        if (m_shader.kind != Kind::Material)
            return "LIMN_PAINT(" + testOf(m_shader, draw, m_properties) + ')';
        const auto member = [&](const QString& name, const char* usual) {
            return draw.code.members.contains(name) ? "s." + name : usual;
        };
        const QString alpha = draw.code.flags.contains("isOpaque") ? "1" : "s.alpha";
        if (!draw.code.flags.contains("isLit"))
            return "LIMN_SURFACE(float4(s.emission, " + alpha + "))";
        const QStringList members{member("occlusion", "1"), member("clearcoat", "0"), member("clearcoatRoughness", "0"),
                                  alpha};
        return "LIMN_SURFACE(limnLit(s.color, s.metallic, s.roughness, s.normal, s.emission, " + members.join(", ") +
               "))";
    }

    /// URP draws the first pass of each mode, in this order. Only the last is also drawn by its deferred path.
    QString lightModeOf(size_t index) const {
        static const QStringList modes{"SRPDefaultUnlit", "UniversalForward", "UniversalForwardOnly"};
        if (!m_isUrp)
            return "ForwardBase";
        return index + 1 == m_shader.draws.size() || index >= 2 ? modes[2] : modes[qsizetype(index)];
    }

    QString drawPragmas() const {
        if (m_shader.kind == Kind::Screen)
            return {};
        QString fog = m_isUrp ? "#pragma multi_compile_fog\n" : "";
        if (!m_needs.testFlag(Need::Lighting))
            return fog;
        if (!m_isUrp)
            return "#pragma multi_compile_fwdbase nolightmap nodirlightmap nodynlightmap novertexlight\n";
        return fog +
               "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN\n"
               "#pragma multi_compile _ _ADDITIONAL_LIGHTS\n"
               "#pragma multi_compile _ _FORWARD_PLUS _CLUSTER_LIGHT_LOOP\n"
               "#pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS\n"
               "#pragma multi_compile_fragment _ _SHADOWS_SOFT\n"
               "#pragma multi_compile_fragment _ _REFLECTION_PROBE_BLENDING\n"
               "#pragma multi_compile_fragment _ _REFLECTION_PROBE_BOX_PROJECTION\n"
               "#pragma multi_compile_fragment _ _REFLECTION_PROBE_ATLAS\n";
    }

    /// Those that give Unity the shape of a solid material.
    QString shapePasses(const Draw& draw) const {
        const auto shape = [&](const QString& mode, const QString& pragmas, const char* stages) {
            return pass("Tags { \"LightMode\" = \"" + mode + "\" \"Limn\" = \"SameShape\" }\n", draw, pragmas, stages);
        };
        if (!m_isUrp)
            return shape("ShadowCaster", "#pragma multi_compile_shadowcaster\n", "LIMN_CAST");
        return shape("ShadowCaster", "#pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW\n", "LIMN_CAST") +
               shape("DepthOnly", {}, "LIMN_DEPTH") +
               shape("DepthNormalsOnly", "#pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT\n", "LIMN_NORMALS");
    }

    QString passes() const {
        QString text;
        for (size_t index = 0; index < m_shader.draws.size(); ++index) {
            const QString mode =
                m_shader.kind == Kind::Screen ? QString() : "Tags { \"LightMode\" = \"" + lightModeOf(index) + "\" }\n";
            text += pass(mode, m_shader.draws[index], drawPragmas(), stagesOf(m_shader.draws[index]));
        }
        return m_shader.shape ? text + shapePasses(*m_shader.shape) : text;
    }

    const UnityShader& m_shader;
    const std::vector<ShaderProperty>& m_properties;
    bool m_isUrp;
    Needs m_needs;
};

} // namespace

QString shaderText(const UnityShader& shader, const std::vector<ShaderProperty>& properties, Pipeline pipeline) {
    return Writer(shader, properties, pipeline).text();
}

} // namespace limn::unity
