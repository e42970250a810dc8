#include "tests/cli/Run.h"
#include "tests/support/Gltf.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QtEndian>

using namespace limn;
using namespace limn::test;

namespace {

/// With `"` for each `'`.
QByteArray quotes(QByteArray text) {
    return text.replace('\'', '"');
}

QByteArray projectWith(const QByteArray& effects) {
    return R"({"limn": 1, "objects": [{"name": "Box", "shape": "cube"}], "effects": [)" + effects + "]}";
}

QByteArray inView(const QByteArray& fields) {
    const QByteArray view = R"("camera": {"position": [1, 2, 6]}, "light": {"sunIntensity": 0.3, "shadows": true})";
    return R"({"limn": 1, )" + view + ", " + fields + '}';
}

#ifndef Q_MOC_RUN // which does not know raw strings
const char* const movingScene = R"("timeline": {"duration": 2}, "hidden": ["Gone"], "objects": [
    {"name": "Arm", "shape": "cube", "scale": [-1, 0.5, 1],
     "rotation": {"keys": [{"time": 0, "value": [0, 0, 0], "ease": "smooth"}, {"time": 2, "value": [0, 400, 0]}]},
     "material": {"effect": "standard", "values": {"colorMap": "map.png", "tiling": [2, 3], "rotation": 20}},
     "children": [{"name": "Hand", "shape": "sphere", "position": [1.5, 1, 0],
                   "material": {"effect": "unlit", "values": {"color": "#ff800080"}}}]},
    {"name": "Coat", "shape": "torus", "position": [0, -1.2, 0],
     "material": {"effect": "standard", "values": {"clearcoat": 1, "metallic": 1, "emissive": [0, 0, 1.2]}}},
    {"name": "Gone", "shape": "cone", "position": [0, 1.5, 0]},
    {"name": "Bulb", "position": [0, 1, 2], "light": {"type": "point", "color": "#ffe0a0", "intensity": 3}}],
    "parts": [{"node": "Coat", "rotation": [30, 0, 0]}])";
#endif

/// How many pixels differ by more than 8 of 255.
int differences(const QImage& first, const QImage& second) {
    int count = first.isNull() || first.size() != second.size() ? INT_MAX / 2 : 0;
    for (int y = 0; y < std::min(first.height(), second.height()); ++y) {
        for (int x = 0; x < std::min(first.width(), second.width()); ++x) {
            const QRgb a = first.pixel(x, y), b = second.pixel(x, y);
            count += std::max({qAbs(qRed(a) - qRed(b)), qAbs(qGreen(a) - qGreen(b)), qAbs(qBlue(a) - qBlue(b))}) > 8;
        }
    }
    return count;
}

} // namespace

/// What `export` writes, and where. tests/engines runs the results.
class ExportCommandTest : public QObject {
    Q_OBJECT

private slots:
    void refusesWrongCalls() {
        const Folder folder;
        folder.write("a.limn", projectWith({}));
        for (const char* words :
             {"a.limn -o out", "a.limn --to unreal -o out", "a.limn --to godot", "a.limn --to gltf -o a.gltf",
              "--to godot -o out", "a.limn --to textures -o out --size 9000", "a.limn --to textures -o out --size 8x",
              "a.limn --to gltf -o a.glb --time soon"})
            QCOMPARE(Run(folder, QString("export ") + words).status, 2);
        QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), {"a.limn"});
    }

    void aBrokenProjectLeavesTheLastExport() {
        const Folder folder;
        folder.write("a.limn", projectWith(R"({"effect": "outline"})"));
        VERIFY_STATUS(Run(folder, "export a.limn --to threejs -o out"), 0);
        const QByteArray before = folder.read("out/look.js");
        folder.write("mine.glsl", "#pragma effect 1\n#pragma pass p\nvec4 p(Fragment f) { return nothing; }\n");
        folder.write("a.limn", projectWith(R"({"effect": "mine.glsl"})"));
        const Run run(folder, "export a.limn --to threejs -o out");
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "mine.glsl:3: error");
        QCOMPARE(folder.read("out/look.js"), before);
    }

    void replacesOnlyItsOwnFiles() {
        const Folder folder;
        folder.write("a.limn", projectWith(R"({"effect": "outline", "values": {"width": 17}})"));
        folder.write("web/look.js", "mine");
        const Run refused(folder, "export a.limn --to threejs -o web");
        VERIFY_STATUS(refused, 1);
        QCOMPARE(folder.read("web/look.js"), "mine");
        QCOMPARE(QDir(folder.path("web")).entryList(QDir::Files | QDir::Hidden), {"look.js"});

        folder.write("game/project.godot", "mine");
        const Run first(folder, "export a.limn --to godot -o game --scene");
        VERIFY_STATUS(first, 0);
        VERIFY_CONTAINS(first.said, "project.godot: warning");
        folder.write("game/main.tscn", "changed");
        folder.write("a.limn", projectWith(R"({"effect": "outline", "values": {"width": 23}})"));
        VERIFY_STATUS(Run(folder, "export a.limn --to godot -o game --scene"), 0);
        QCOMPARE(folder.read("game/project.godot"), "mine");
        QCOMPARE(folder.read("game/main.tscn"), "changed");
        const QJsonDocument look = QJsonDocument::fromJson(folder.read("game/addons/limn/looks/a/look.json"));
        QCOMPARE(look["effects"][0]["values"]["width"], 23);
        QCOMPARE(QDir(folder.path("game")).entryList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot),
                 (QStringList{"addons", "materials", "scene"}));
    }

    void aGameGetsNoSceneUnasked() {
        const Folder folder;
        folder.write(
            "a.limn",
            quotes("{'limn': 1, 'materials': [{'name': 'skin', 'effect': 'toon'}], 'effects': [{'effect': 'outline'}],"
                   "'objects': [{'shape': 'cube'}, {'shape': 'cone', 'material': {'use': 'skin'}}]}"));
        folder.write("game/project.godot", "mine");
        QCOMPARE(Run(folder, "export a.limn --to godot -o game").said, "");
        QCOMPARE(QDir(folder.path("game")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 (QStringList{"addons", "look.tscn", "materials", "project.godot"}));
        QCOMPARE(QDir(folder.path("game/materials")).entryList({"*.tres"}), {"skin.tres"});
        for (int round = 0; round < 2; ++round) { // an export's own project is no game
            VERIFY_STATUS(Run(folder, "export a.limn --to godot -o own"), 0);
            QVERIFY(QFile::exists(folder.path("own/scene/a.glb")));
        }
    }

    void materialsExportWithoutAProject() {
        const Folder folder;
        folder.write(
            "moss.glsl",
            "#pragma effect 1\nuniform float wet = 0.5; // How much it shines @range(0, 1)\nuniform float unused;\n"
            "float never() { return unused; }\n// Rain smooths it.\nfloat smoothed() { return 1 - wet; }\n"
            "#pragma surface paint\nvoid paint(Fragment f, inout Surface s) { s.roughness = smoothed(); s.iridescence "
            "= 1; }\n");
        const Run run(folder, "export moss.glsl --to godot -o game");
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.said, "Godot has no iridescence, so 'moss' goes without");
        const QByteArray shader = folder.read("game/materials/moss.gdshader");
        for (const char* text : {"uniform float wet : hint_range(0.0, 1.0) = 0.5; // How much it shines",
                                 "// Rain smooths it.\nfloat smoothed()", "yours to use"})
            VERIFY_CONTAINS(shader, text);
        QVERIFY(!shader.contains("unused") && !shader.contains("never"));
        for (const QString name : {"rust", "toon"}) // two plain surfaces, mixed, need no layer that Godot lacks
            QCOMPARE(Run(folder, "export " + name + " --to godot -o game").said, "");
        QCOMPARE(QDir(folder.path("game/materials")).entryList({"*.tres"}),
                 (QStringList{"moss.tres", "rust.tres", "toon.tres"}));
        QCOMPARE(QDir(folder.path("game")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), {"materials"});
        VERIFY_STATUS(Run(folder, "export lava --to threejs -o web"), 0);
        QCOMPARE(QDir(folder.path("web")).entryList(QDir::Files), (QStringList{"materials.d.ts", "materials.js"}));
    }

    void tuningsShareAShaderAndCoatsJoinThem() {
        const Folder folder;
        folder.write(
            "a.limn",
            quotes("{'limn': 1, 'materials': [{'name': 'red', 'effect': 'toon', 'values': {'color': '#ff0000'}},"
                   "{'name': 'blue', 'effect': 'toon', 'values': {'color': '#0000ff'}}], 'objects': ["
                   "{'name': 'A', 'shape': 'cube', 'material': {'use': 'red'}}, {'shape': 'cone', 'material': {'use': "
                   "'blue'}}],"
                   "'effects': [{'effect': 'dissolve', 'targets': ['A']}]}"));
        VERIFY_STATUS(Run(folder, "export a.limn --to godot -o game"), 0);
        VERIFY_CONTAINS(folder.read("game/materials/red.tres"), "\"toon.gdshader\"");
        VERIFY_CONTAINS(folder.read("game/materials/blue.tres"), "\"toon.gdshader\"");
        VERIFY_CONTAINS(folder.read("game/materials/red-dissolve.tres"), "shader_parameter/dissolveAmount");
    }

    void whatAnEngineCannotExpressHasItsLine() {
        const Folder folder;
        folder.write("odd.glsl", "#pragma effect 1\n#pragma surface paint\nvoid paint(Fragment f, inout Surface s) {\n"
                                 "s.color = mat2x3(f.world, f.normal) * f.uv;\n}\n");
        const Run run(folder, "export odd.glsl --to godot -o game");
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "odd.glsl:4: error: a shader for Godot cannot have 'mat2x3'");
        QVERIFY(!QFile::exists(folder.path("game/materials")));
    }

    void keepsTheAuthorsNamesAndNoneOfTheirPaths() {
        const Folder folder;
        folder.write("my glow.glsl", "#pragma effect 1\nuniform float strength = 1;\n"
                                     "float faded(float by) { return strength / by; }\n"
                                     "#pragma pass p\nvec4 p(Fragment f) { return vec4(faded(f.depth)); }\n");
        folder.write("a.limn", projectWith(R"({"effect": "my glow.glsl"})"));
        VERIFY_STATUS(Run(folder, "export a.limn --to threejs -o out"), 0);
        const QByteArray module = folder.read("out/look.js");
        QVERIFY(module.contains("float myGlow_1_faded(float by)"));
        QVERIFY(module.contains("float myGlow_1_strength;"));
        QVERIFY(!folder.read("out/index.html").contains(folder.path().toUtf8()));
    }

    void warnsOfWhatIsLeftOut() {
        const Folder folder;
        folder.write("a.limn", R"({"limn": 1, "objects": [{"shape": "cube", "material": {"effect": "toon"}}],
            "light": {"shadows": {"keys": [{"time": 0, "value": false}, {"time": 1, "value": true}]}},
            "effects": [{"effect": "hull"}, {"effect": "hull"}]})");
        const Run engine(folder, "export a.limn --to godot -o out");
        VERIFY_CONTAINS(engine.said, "'shadows' has keys");
        VERIFY_CONTAINS(engine.said, "a game knows one as 'hull 2'");
        const Run gltf(folder, "export a.limn --to gltf -o a.glb");
        VERIFY_CONTAINS(gltf.said, "'hull' is left out");
        VERIFY_CONTAINS(gltf.said, "no 'toon' material");

        QImage map(1, 1, QImage::Format_RGB32);
        map.fill(Qt::white);
        QVERIFY(map.save(folder.path("m.png")));
        folder.write("b.limn", R"({"limn": 1, "objects": [{"light": {"type": "spot", "outerAngle": 120}},
            {"shape": "cube", "material": {"values": {"color": [3, 0.5, 0.2, 1], "metallicMap": "m.png",
                                                      "roughnessMap": {"image": "m.png", "tiling": [2, 2]}}}}],
            "effects": [{"effect": "hull", "enabled": {"keys": [{"time": 0, "value": false}, {"time": 1, "value": true}]}}]})");
        const Run losses(folder, "export b.limn --to gltf -o b.glb");
        for (const char* loss : {"'hull' is left out", "are narrowed", "is clipped", "share a tiling"})
            VERIFY_CONTAINS(losses.said, loss);
    }

    void aSceneComesBackFromGltfAndMovesAlike() {
        const Folder folder;
        QImage stripes(2, 2, QImage::Format_RGB32);
        stripes.fill(Qt::cyan);
        stripes.setPixelColor(0, 0, Qt::red);
        QVERIFY(stripes.save(folder.path("map.png")));
        folder.write("a.limn", inView(movingScene));
        folder.write("b.limn", inView(R"("objects": [{"model": "a.glb", "clip": "Timeline", "lights": true}])"));
        const Run run(folder, "export a.limn --to gltf -o a.glb");
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.said, "");
        for (const QString time : {"0", "1.3"}) {
            for (const QString name : {"a", "b"})
                VERIFY_STATUS(Run(folder, QString("render %1.limn --size 240x180 --time %2 -o %1.png").arg(name, time)),
                              0);
            QCOMPARE_LT(differences(QImage(folder.path("a.png")), QImage(folder.path("b.png"))), 10);
        }
    }

    void aMaterialBecomesTexturesThatLookLikeIt() {
        const Folder folder;
        folder.write(
            "my.stripes.glsl",
            "#pragma effect 1\n#pragma surface paint\nvoid paint(Fragment f, inout Surface s) {\n"
            "float wave = sin(6.2831853 * (f.uv.x + limn.time));\n"
            "s.color = vec3(0.5 + 0.4 * wave, 0.2, 0.1); s.normal += vec3(wave, 0, wave) * 0.4; s.metallic = 0.3; }\n");
        const Run run(folder, "export my.stripes.glsl --to textures -o set --size 64 --time 0.3");
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.said, "as it is at 0.3 s");
        QCOMPARE(QDir(folder.path("set")).entryList(QDir::Files),
                 (QStringList{"my-stripes.limnpreset", "my-stripes_color.png", "my-stripes_normal.png"}));
        QCOMPARE(QImage(folder.path("set/my-stripes_normal.png")).size(), QSize(64, 64));
        folder.write(
            "a.limn",
            inView(quotes(
                "'objects': [{'shape': 'plane', 'scale': [5, 5, 5], 'material': {'effect': 'my.stripes.glsl'}}]")));
        const QString render = "render a.limn --size 160x120 --time 0.3 -o ";
        VERIFY_STATUS(Run(folder, render + "a.png"), 0);
        VERIFY_STATUS(Run(folder, render + "b.png --preset set/my-stripes.limnpreset"), 0);
        QCOMPARE(differences(QImage(folder.path("a.png")), QImage(folder.path("b.png"))), 0);

        VERIFY_STATUS(Run(folder, "export set/my-stripes.limnpreset --to textures -o again --size 16x8"), 0);
        QCOMPARE(QImage(folder.path("again/my-stripes_color.png")).size(), QSize(16, 8));
        const Run effect(folder, "export shadow-catcher --to textures -o none");
        VERIFY_STATUS(effect, 1);
        VERIFY_CONTAINS(effect.said, "no surface to bake");
    }

    void neverReplacesWhatItReads() {
        const Folder folder;
        const QByteArray model = Gltf().glb();
        folder.write("a.glb", model);
        folder.write("a.limn", quotes("{'limn': 1, 'objects': [{'model': 'a.glb'}]}"));
        MAKE_LINK(folder.path(), folder.path("link"));
        for (const char* words :
             {"export a.limn --to gltf -o a.glb", "export a.glb --to gltf -o link/a.glb", "bake a.glb -o ./a.glb"}) {
            const Run run(folder, words);
            VERIFY_STATUS(run, 1);
            VERIFY_CONTAINS(run.said, "made from this file");
        }
        QCOMPARE(folder.read("a.glb"), model);
        VERIFY_STATUS(Run(folder, "export a.limn --to unity -o out"), 0);
        folder.write("a.limn", quotes("{'limn': 1, 'objects': [{'model': 'out/Looks/a/Scene.glb'}]}"));
        VERIFY_CONTAINS(Run(folder, "export a.limn --to unity -o out").said, "Scene.glb: error");
    }

    void aShaderIsHeldToTheLimits() {
        const Folder folder;
        QByteArray code = "#pragma effect 1\n#define M0 1.0\n";
        for (int level = 1; level <= 30; ++level)
            code += QString("#define M%1 (M%2 + M%2)\n").arg(level).arg(level - 1).toUtf8();
        folder.write("big.glsl", code + "#pragma pass p\nvec4 p(Fragment f) { return vec4(M30); }\n");
        folder.write("a.limn", projectWith(quotes("{'effect': 'big.glsl'}")));
        const Run run(folder, "export a.limn --to threejs -o out");
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "limit");
    }

    void keepsWhatWasChangedInUnity() {
        const Folder folder;
        const QString material = "out/Looks/a/hull.mat";
        folder.write("a.limn", projectWith(quotes("{'effect': 'hull'}")));
        VERIFY_STATUS(Run(folder, "export a.limn --to unity-urp -o out"), 0);
        for (const QString& name : {material, material + ".meta", QString("out/Looks/a/Look.prefab")})
            folder.write(name, "mine");
        QCOMPARE(Run(folder, "export a.limn --to unity-urp -o out").said, "");
        QCOMPARE(folder.read(material), "mine");
        folder.write("a.limn", projectWith(quotes("{'effect': 'hull', 'values': {'width': 9}}")));
        VERIFY_CONTAINS(Run(folder, "export a.limn --to unity-urp -o out").said, "is now hull.mat~");
        VERIFY_CONTAINS(folder.read(material), "_Width: 9");
        for (const QString& name : {material + '~', material + ".meta", QString("out/Looks/a/Look.prefab")})
            QCOMPARE(folder.read(name), "mine");
    }

    void gltfNamesAKeyedLens() {
        const Folder folder;
        folder.write("a.limn",
                     quotes("{'limn': 1, 'objects': [{'shape': 'cube'}],"
                            "'camera': {'fov': {'keys': [{'time': 0, 'value': 20}, {'time': 1, 'value': 50}]}}}"));
        VERIFY_CONTAINS(Run(folder, "export a.limn --to gltf -o a.glb").said, "the keyed 'fov' of 'Camera'");
    }

    void aMapKeepsItsChoiceOfMipmap() {
        const Folder folder;
        Gltf gltf;
        gltf.set("images", "[{'uri': 'data:image/png;base64," + png({Qt::red}).toBase64() + "'}]")
            .set("samplers", "[{'minFilter': 9985}]")
            .set("textures", "[{'source': 0, 'sampler': 0}]")
            .set("materials", "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]")
            .primitive("{'attributes': {'POSITION': 0}, 'material': 0}");
        folder.write("a.glb", gltf.glb());
        VERIFY_STATUS(Run(folder, "export a.glb --to threejs -o web"), 0);
        VERIFY_CONTAINS(folder.read("web/materials.js"), "\"nearestLevel\": true");
        VERIFY_STATUS(Run(folder, "export a.glb --to unity -o out"), 0);
        VERIFY_CONTAINS(folder.read("out/Looks/a/standard_ColorMap.png.meta"), "filterMode: 1");
    }

    void anHdrMapIsEncodedByItsUse() {
        const Folder folder;
        folder.write("m.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x20\x20\x20\x81"); // 0.25
        folder.write(
            "a.limn",
            quotes("{'limn': 1, 'objects': [{'shape': 'cube',"
                   "'material': {'effect': 'standard', 'values': {'colorMap': 'm.hdr', 'occlusionMap': 'm.hdr'}}}]}"));
        QCOMPARE(Run(folder, "export a.limn --to gltf -o a.glb").said, "");
        const QByteArray glb = folder.read("a.glb");
        QCOMPARE(qRed(QImage::fromData(glb.mid(glb.indexOf("\x89PNG"))).pixel(0, 0)), 137);
        QCOMPARE(qRed(QImage::fromData(glb.mid(glb.lastIndexOf("\x89PNG"))).pixel(0, 0)), 64);
    }

    void aBakeKeepsEmissionBeyondWhite() {
        const Folder folder;
        folder.write("a.mtl", "newmtl hot\nKe 4 1 0\n");
        folder.write("a.obj", "mtllib a.mtl\nusemtl hot\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        VERIFY_STATUS(Run(folder, "bake a.obj -o b.glb"), 0);
        const QByteArray glb = folder.read("b.glb");
        const QJsonValue material =
            QJsonDocument::fromJson(glb.mid(20, qFromLittleEndian<quint32>(glb.constData() + 12)))["materials"][1];
        const double strength =
            material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].toDouble();
        QCOMPARE(float(strength), 4.0F);
        QCOMPARE(float(material["emissiveFactor"][1].toDouble()), 0.25F);
    }

    void aBakeNamesWhatGltfLacks() {
        const Folder folder;
        Gltf gltf;
        gltf.set("images", "[{'uri': 'data:image/png;base64," + png({Qt::red}).toBase64() + "'}]")
            .set("textures", "[{'source': 0}]")
            .set("materials",
                 "[{'name': 'Old', 'extensions': {'KHR_materials_pbrSpecularGlossiness': "
                 "{'specularGlossinessTexture': {'index': 0}}}}, {'extensions': {'VRMC_materials_mtoon': {}}}]")
            .primitive(
                "{'attributes': {'POSITION': 0}, 'material': 0}, {'attributes': {'POSITION': 0}, 'material': 1}");
        folder.write("a.glb", gltf.glb());
        const Run run(folder, "bake a.glb -o b.glb");
        VERIFY_CONTAINS(run.said, "'glossMap' of 'Old'");
        VERIFY_CONTAINS(run.said, "'mtoon' materials");
    }
};

LIMN_TEST(ExportCommandTest)
#include "ExportCommandTest.moc"
