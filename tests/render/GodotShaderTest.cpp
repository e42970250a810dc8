#include "tests/render/Converted.h"
#include "tests/render/LitStudio.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

/// Converted Godot shaders draw what the Forward+ renderer does.
class GodotShaderTest : public QObject {
    Q_OBJECT

    LitStudio m_studio;

    QString converted(const QString& source) const { return convertedInto(m_studio.folder, source); }

    void start(const QByteArray& code) {
        m_studio.start("sheet", converted(m_studio.folder.write("a.gdshader", "shader_type spatial;\n" + code)));
    }

private slots:
    void builtInsHaveGodotsValues_data() {
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<QVector3D>("wanted");
        const auto row = [](const char* name, const QByteArray& color, const QVector3D& wanted,
                            const QByteArray& before = {}) {
            QTest::newRow(name) << before + "\nvoid fragment() { ALBEDO = " + color + "; }" << wanted;
        };
        // The pixel is at (0.5, 0.5) on a sheet that is 2 wide, and a box stands 2 behind it.
        row("uv", "vec3(UV, SCREEN_UV.y)", {0.75, 0.25, 0.333F});
        row("view", "vec3(-VERTEX.z / 12.0, NORMAL.z, FRAGCOORD.y / VIEWPORT_SIZE.y)", {0.5, 1, 0.333F});
        row("tangents", "vec3(TANGENT.x, BINORMAL.y, -dFdy(VERTEX.y) * 20.0)", {1, 1, 0.5});
        row("model", "vec3(MODEL_MATRIX[0].x / 4.0, m[0].x / 8.0, TAU / PI / 2.0)", {0.5, 0.25, 1},
            "varying mat3 m; void vertex() { m = mat3(MODEL_MATRIX); }");
        row("depth", "vec3(away(depths, SCREEN_UV, INV_PROJECTION_MATRIX) / 16.0, texture(screen, SCREEN_UV).rg)",
            {0.5, 1, 0},
            "uniform sampler2D depths : hint_depth_texture; uniform sampler2D screen : hint_screen_texture;\n"
            "float away(sampler2D map, vec2 uv, mat4 back) { vec4 p = back * vec4(2.0 * uv - 1.0, texture(map, uv).r, "
            "1.0); return -p.z / p.w; }");
        row("clip space", "vec3(UV, 0.0)", {0.75, 0.5, 0},
            "void vertex() { POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0); POSITION.y -= "
            "POSITION.w / 3.0; }");
        row("names", "vec3(f, unit(limnTwo[1]), input)", {0.25, 0.5, 1},
            "const float f = 0.25; const highp float limnTwo[2] = {0.0, 1.0}; uniform float input = 4.0 * f;\n"
            "#if CURRENT_RENDERER == RENDERER_COMPATIBILITY\nuniform float input;\n#else\n#define HALF(x) x / "
            "2.0\n#endif\n"
            "float unit(float s) { return HALF(s); }");
        row("several constants", "vec3(tint, 1.0)", {0.25, 0.5, 1},
            "const float A = 0.25, B = max(A, 0.5); uniform vec2 tint = vec2(A, B);");
    }

    void builtInsHaveGodotsValues() {
        QFETCH(const QByteArray, code);
        QFETCH(const QVector3D, wanted);
        start("render_mode unshaded;\n" + code);
        m_studio.add("Box", "cube", "#ff0000", {0.5, 0.5, -2.5});
        COMPARE_COLOR(m_studio.render().at(pixelOf(0.5, 0.5)), {wanted.x(), wanted.y(), wanted.z()});
    }

    void anArraysLengthMayBeAnExpression() {
        const QString source = m_studio.folder.write(
            "a.gdshader", "shader_type spatial;\nconst int N = 3;\nconst int M = 2;\nuniform float weights[N * M];\n"
                          "void fragment() { ALBEDO = vec3(weights[5]); }");
        Diagnostics problems;
        QVERIFY(convertFile(source, m_studio.folder.path("array.glsl"), problems));
        QCOMPARE(m_studio.folder.read("array.glsl").count("float(0)"), 6);
    }

    void aLightFunctionGetsTheFragmentsValues() {
        start("varying float share;\nvoid fragment() { ALBEDO = vec3(1, 0, 0); share = 0.5; }\n"
              "void light() { DIFFUSE_LIGHT += share * dot(NORMAL, LIGHT) * ATTENUATION * LIGHT_COLOR / PI; "
              "SPECULAR_LIGHT.b += 1.0; }");
        m_studio.shineFrom(60);
        COMPARE_COLOR(m_studio.render().at(middle), {0.25, 0, 1});
    }

    void modesBlendAndCut() {
        start("render_mode unshaded, blend_add;\nvoid fragment() { ALBEDO = vec3(0, 1, 0); ALPHA = 0.5; }");
        m_studio.add("Box", "cube", "#ff0000", {0, 0, -2});
        COMPARE_COLOR(m_studio.render().at(middle), {1, 0.5, 0});
        start("render_mode unshaded;\nvoid fragment() { ALPHA = UV.y; ALPHA_SCISSOR_THRESHOLD = 0.75; }");
        const Picture picture = m_studio.render();
        COMPARE_WITHIN(picture.sum().r, 80 * 20, 1);
        COMPARE_COLOR(picture.at(pixelOf(0, -0.9F)), white);
    }

    void aMaterialBringsItsValuesAndImages() {
        const Folder game;
        QImage image(1, 2, QImage::Format_RGB32);
        image.setPixel(0, 0, qRgb(255, 0, 0));
        image.setPixel(0, 1, qRgb(0, 0, 0));
        QVERIFY(image.save(game.path("top.png")));
        game.write("project.godot", "");
        game.write("parts/tint.gdshaderinc", "\xef\xbb\xbfuniform vec3 tint : source_color; // Of all\r\n");
        game.write("shaders/a.gdshader",
                   "shader_type spatial;\nrender_mode unshaded;\n#include "
                   "\"res://Parts/tint.gdshaderinc\"\ngroup_uniforms maps;\n"
                   "uniform sampler2D map : filter_nearest, repeat_disable;\nuniform sampler2D ramp;\n"
                   "// A remark.\nvoid fragment() { ALBEDO = tint + texture(map, 3.0 * UV).rgb + vec3(0, 0, "
                   "texture(ramp, UV).b); }");
        m_studio.start("sheet", converted(game.write(
                                    "looks/a.tres",
                                    "[gd_resource type=\"ShaderMaterial\" format=3]\n[ext_resource type=\"Shader\" "
                                    "uid=\"uid://b\" path=\"res://shaders/a.gdshader\" id=\"1_a\"]\n"
                                    "[ext_resource type=\"Texture2D\" path=\"../top.png\" id=\"2\"]\n[sub_resource "
                                    "type=\"Gradient\" id=\"g\"]\n"
                                    "[sub_resource type=\"GradientTexture1D\" id=\"t\"]\ngradient = "
                                    "SubResource(\"g\")\n[resource]\nshader = ExtResource(\"1_a\")\n"
                                    "shader_parameter/tint = Color(0, 0.5, 0, 1)\nshader_parameter/map = "
                                    "ExtResource(\"2\")\nshader_parameter/ramp = SubResource(\"t\")\n")));
        QVERIFY(QFile::remove(game.path("top.png")));
        const Picture picture = m_studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0.5, 0.7F)), {1, 0.214, 0.75});
        COMPARE_COLOR(picture.at(pixelOf(-0.5, 0.25)), {0, 0.214, 0.25});
        const Effect& effect = *m_studio.stage.materials[0].look.effect;
        QCOMPARE(effect.parameters[0].tooltip + '/' + effect.parameters[1].group, "Of all/Maps");
        VERIFY_CONTAINS(m_studio.folder.read(QFileInfo(effect.files[0]).fileName()), "// A remark.\n");
    }
};

LIMN_TEST(GodotShaderTest)
#include "GodotShaderTest.moc"
