#include "core/dialects/shaderlab/StandIns.h"

#include "core/base/Diagnostic.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn::unity {
namespace {

/// Unity's file names in lower case, and Limn's files for them.
using Table = std::initializer_list<std::pair<const char*, const char*>>;

QStringList lookUp(const QString& name, Table table, const QString& form) {
    QStringList files;
    for (const auto& [names, standIns] : table) {
        if (!name.contains(QRegularExpression(QString("^(%1)$").arg(names))))
            continue;
        for (const QString& standIn : QString(standIns).split(' '))
            files << form.arg(standIn);
        break;
    }
    return files;
}

QStringList builtInStandIns(const QString& name) {
    return lookUp(name,
                  {{"hlslsupport|unity(shadervariables|instancing|shaderutilities|standardconfig)", "Basics"},
                   {"unity(cg|ui)", "UnityCG"},
                   {"autolight|unityshadowlibrary", "UnityCG AutoLight"},
                   {"lighting|unity(lightingcommon|pbslighting|standardbrdf|globalillumination|imagebasedlighting|"
                    "gbuffer)",
                    "UnityCG UnityStandardUtils Lighting"},
                   {"unitystandardutils", "UnityCG UnityStandardUtils"},
                   {"unitysprites", "UnityCG UnitySprites"},
                   {"tessellation", "Tessellation"}},
                  "%1.cginc");
}

QStringList universalStandIns(const QString& name) {
    return lookUp(
        name,
        {{"common|macros|packing|random|hashes|version|texture|texturestack|unityinstancing|dots|renderinglayers|"
          "globalsamplers|foveatedrendering(keywords)?|probevolumevariants|dynamicscaling(clamping)?|"
          "debugmipmapstreamingmacros|objectmotionvectors",
          "Textures Common"},
         {"color|filtering", "Textures Common Color"},
         {"commonmaterial|commonlighting|bsdf|imagebasedlighting|entitylighting|parallaxmapping",
          "Textures Common Material"},
         {"core|input|unityinput|spacetransforms|shadervariablesfunctions|lodcrossfade|ambientocclusion",
          "Textures Common Core"},
         {"surfacedata", "Textures Common SurfaceData"},
         {"shadows", "Textures Common Core Material Shadows"},
         {"lighting|realtimelights|brdf|globalillumination|dbuffer|debugging3d|metainput",
          "Textures Common Color Core Material SurfaceData Shadows Lights Brdf Lighting"},
         {"surfaceinput", "Textures Common Core Material SurfaceData SurfaceInput"},
         {"(simplelit|lit|unlit)input", "Textures Common Core Material SurfaceData SurfaceInput MaterialInput"},
         {"(simplelit|lit|unlit)forwardpass",
          "Textures Common Color Core Material SurfaceData Shadows Lights Brdf Lighting ForwardPass"},
         {"declaredepthtexture", "Textures Common Core DepthTexture"},
         {"declareopaquetexture", "Textures Common Core OpaqueTexture"},
         {"declarenormalstexture", "Textures Common Core NormalsTexture"},
         {"blit|fullscreen", "Textures Common Color Core Blit"}},
        "urp/%1.hlsl");
}

} // namespace

bool isOfPipelinePackage(const QString& written) {
    return written.contains("com.unity.render-pipelines.");
}

QStringList standInsFor(const QString& written) {
    const QString name = QFileInfo(written).completeBaseName().toLower();
    if (written.contains("high-definition") || written.contains("ShaderGraph"))
        return {};
    if (isOfPipelinePackage(written) && written.contains("PostProcessing/Common"))
        return universalStandIns("blit");
    if (isOfPipelinePackage(written)) {
        // One file stands in for the inputs of three shaders, and learns which from a file that only defines a macro.
        QStringList files = universalStandIns(name);
        if (name == "simplelitinput" || name == "unlitinput")
            files.prepend(name == "unlitinput" ? "urp/Unlit.hlsl" : "urp/SimpleLit.hlsl");
        return files;
    }
    if (written.contains("PostProcessing/") && (name == "stdlib" || name == "colors"))
        return {"UnityCG.cginc", "PostProcessing.cginc"};
    return builtInStandIns(name);
}

QString missingInclude(const QString& written) {
    if (written.contains("render-pipelines.high-definition"))
        return tr("HDRP is not supported");
    if (written.startsWith("Packages/com.unity.") && written.contains("ShaderGraph", Qt::CaseInsensitive))
        return tr("the code that Shader Graph generates is not supported; open the graph itself");
    return (written.startsWith("Unity") || isOfPipelinePackage(written)
                ? tr("Limn has no version of the Unity include \"%1\"")
                : tr("cannot find the include \"%1\""))
        .arg(written);
}

QString pipelineChoice(const QStringList& keywords) {
    static const QStringList on{"_MAIN_LIGHT_SHADOWS", "_ADDITIONAL_LIGHTS", "_ADDITIONAL_LIGHT_SHADOWS",
                                "_SHADOWS_SOFT"};
    static const QRegularExpression ofPipeline(
        "^(_$|_MAIN_LIGHT_SHADOWS|_ADDITIONAL_LIGHT(S|_SHADOWS)(_VERTEX)?$|_SHADOWS_SOFT|_MIXED_LIGHTING_SUBTRACTIVE|"
        "_SCREEN_SPACE_(OCCLUSION|IRRADIANCE)|_DBUFFER_MRT|_REFLECTION_PROBE_|_LIGHT_(LAYERS|COOKIES)|_FORWARD_PLUS|"
        "_CLUSTER(ED_RENDERING|_LIGHT_LOOP)|_WRITE_RENDERING_LAYERS|_GBUFFER_NORMALS_OCT|_USE_DRAW_PROCEDURAL|"
        "(DYNAMIC)?LIGHTMAP_|DIRLIGHTMAP_COMBINED|USE_LEGACY_LIGHTMAPS|SHADOWS_SHADOWMASK|EVALUATE_SH_|DEBUG_DISPLAY|"
        "DOTS_INSTANCING_ON|LOD_FADE_CROSSFADE|PROBE_VOLUMES_L|FOG_(LINEAR|EXP2?)$)");
    QString chosen = "_";
    for (const QString& keyword : keywords) {
        if (!keyword.contains(ofPipeline))
            return {};
        if (on.contains(keyword))
            chosen = keyword;
    }
    return chosen;
}

} // namespace limn::unity
