#include "core/export/gltf/SceneWriter.h"
#include "tests/render/Studio.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

class MorphTest : public QObject {
    Q_OBJECT

private slots:
    /// The first target moves the triangle, the second shifts it from a red texel to a white one, and the third takes
    /// red and half the green from its color.
    void morphsChangeUvsAndColorsHereInAnExportAndForUnity() {
        Gltf gltf;
        gltf.floats({0.25, 0.5, 0.25, 0.5, 0.25, 0.5}, "VEC2");
        gltf.floats(std::vector<float>(9, 1), "VEC3");
        gltf.floats({-1, 0, 0, -1, 0, 0, -1, 0, 0}, "VEC3");
        gltf.floats({1, 0, 1, 0, 1, 0}, "VEC2");
        gltf.floats({-1, -0.5, 0, -1, -0.5, 0, -1, -0.5, 0}, "VEC3");
        gltf.set("meshes", "[{'weights': [1, 0.5, 1], 'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1,"
                           "'COLOR_0': 2}, 'targets': [{'POSITION': 3}, {'TEXCOORD_0': 4}, {'COLOR_0': 5}]}]}]");
        Studio studio;
        studio.reset();
        const QJsonObject values{{"lit", false},
                                 {"color", "#ffffff"},
                                 {"colorMap", studio.folder.write("map.png", png({Qt::red, Qt::white}))}};
        studio.project.objects = {{.model = studio.folder.write("a.glb", gltf.glb()),
                                   .material = MaterialEntry{.effect = "standard", .values = values}}};
        COMPARE_COLOR(studio.render().at(pixelOf(-0.75F, 0.25F)), {0, 0.5, 1});

        Diagnostics said;
        const QByteArray glb = sceneAsGlb({studio.project, studio.stage}, said);
        studio.project.objects = {{.model = studio.folder.write("b.glb", glb)}};
        COMPARE_COLOR(studio.render().at(pixelOf(-0.75F, 0.25F)), {0, 0.5, 1});

        const QString shader = studio.folder.write("uv.shader", R"(Shader "Uv" { SubShader { Pass { CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            float4 vert(appdata_full v, out float2 uv : TEXCOORD0) : SV_POSITION {
                uv = float2(v.texcoord.x, v.texcoord1.x);
                return UnityObjectToClipPos(v.vertex);
            }
            float4 frag(float2 uv : TEXCOORD0) : SV_Target { return float4(uv, 0, 1); }
            ENDCG } } })");
        studio.project.objects[0].material = MaterialEntry{.effect = shader};
        COMPARE_COLOR(studio.render().at(pixelOf(-0.75F, 0.25F)), {0.75, 0.75, 0});
    }
};

LIMN_TEST(MorphTest)
#include "MorphTest.moc"
