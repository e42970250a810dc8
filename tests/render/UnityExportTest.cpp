#include "core/dialects/EffectParser.h"
#include "core/export/Export.h"
#include "core/formats/gltf/Bake.h"
#include "core/formats/unity/MaterialFile.h"
#include "tests/render/Studio.h"
#include "tests/support/Checks.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"
#include "tests/support/UnityText.h"

#include <QJsonDocument>
#include <QtEndian>

#include <future>

using namespace limn;
using namespace limn::test;

Q_DECLARE_METATYPE(ExportTarget)

namespace {

QJsonObject jsonIn(const QByteArray& glb) {
    return QJsonDocument::fromJson(glb.mid(20, qFromLittleEndian<quint32>(glb.constData() + 12))).object();
}

void addColumns() {
    QTest::addColumn<ExportTarget>("target");
    QTest::addColumn<QString>("effect");
    QTest::addColumn<QByteArray>("values");
}

void addRows(const char* name, const QString& effect, const QByteArray& values) {
    QTest::addRow("%s, built-in", name) << ExportTarget::Unity << effect << values;
    QTest::addRow("%s, URP", name) << ExportTarget::UnityUrp << effect << values;
}

} // namespace

/// Generated shaders are opened again, and must draw what their sources do.
class UnityExportTest : public QObject {
    Q_OBJECT

    /// Returns the folder of the project's own files.
    QString exported(ExportTarget target, const QString& name = {}) {
        const QString own = name.isEmpty() ? QString("look%1").arg(++m_exports) : name;
        m_said = {};
        writeExport(prepareExport({m_studio.project, m_studio.restage(), own}, target, m_said), target,
                    m_studio.folder.path("out"), m_said, {.untitledId = own, .replacesOthers = true});
        return "out/Looks/" + own + '/';
    }
    std::optional<MaterialEntry> materialAt(const QString& path) {
        return unity::readMaterial(m_studio.folder.path(path), m_said);
    }
    SceneObject& addCubeBehindAWall() {
        m_studio.add("Wall", "sheet", "#0000ff", {0.6, 0, 2});
        SceneObject& cube = m_studio.add("Cube", "cube", "#ff0000", {}, glm::dvec3(1.5));
        cube.rotation = {20, 35, 0};
        return cube;
    }

    Studio m_studio;
    Diagnostics m_said;
    int m_exports = 0;

private slots:
    void init() {
        m_studio.reset();
        m_studio.usePerspective();
    }

    void effectsComeBack_data() {
        addColumns();
        addRows("hull", "hull", "{'width': 7, 'color': '#00ff0080', 'innerLines': false}");
        addRows("hull in the world", "hull", "{'width': 0.2, 'units': 'world', 'color': '#00ff00'}");
        addRows("wireframe", "wireframe", "{'width': 3, 'color': '#00ff00', 'hiddenColor': '#00ffff80'}");
        addRows("see-through", "see-through", "{'power': 0.5, 'color': '#00ff00'}");
    }
    void effectsComeBack() {
        QFETCH(ExportTarget, target);
        QFETCH(QString, effect);
        QFETCH(QByteArray, values);
        addCubeBehindAWall();
        EffectEntry& entry = m_studio.addEffect(effect, json(values).toObject(), {"Cube"});
        const Picture wanted = m_studio.render();
        QVERIFY(wanted.sum().g > 100);
        entry.effect = m_studio.folder.path(exported(target) + effect + ".shader");
        entry.values = {};
        VERIFY_SILENT(m_said);
        COMPARE_WITHIN(m_studio.render().differences(wanted), 0, 8);
    }

    void screenEffectsComeBack_data() {
        addColumns();
        QTest::newRow("fog") << ExportTarget::UnityUrp << "height-fog"
                             << QByteArray("{'color': '#00ff00', 'start': -1}");
        QTest::newRow("scan") << ExportTarget::UnityUrp << "scan"
                              << QByteArray("{'color': '#00ff00', 'center': [1, 0, 0], 'startTime': -0.6}");
    }
    void screenEffectsComeBack() {
        QFETCH(ExportTarget, target);
        QFETCH(QString, effect);
        QFETCH(QByteArray, values);
        m_studio.still.samples = 1;
        addCubeBehindAWall();
        EffectEntry& entry = m_studio.addEffect(effect, json(values).toObject());
        const Picture wanted = m_studio.render();
        QVERIFY(wanted.sum().g > 100);
        entry.effect = m_studio.folder.path(exported(target) + effect + ".shader");
        entry.values = {};
        m_studio.stage = stageProject(m_studio.project, m_studio.assets);
        QVERIFY2(!m_studio.stage.diagnostics.hasErrors(), qPrintable(m_studio.stage.diagnostics.toString()));
        COMPARE_WITHIN(m_studio.draw().differences(wanted), 0, 8);
    }

    void materialsComeBack_data() {
        addColumns();
        addRows("unlit", "unlit", "{'color': '#20ff8080', 'colorMap': 'map', 'tiling': [2, 1]}");
        QTest::newRow("standard, built-in")
            << ExportTarget::Unity << "standard"
            << QByteArray("{'colorMap': 'map', 'normalMap': 'map', 'roughness': 0.3, 'emissive': [0, 0, 1.1]}");
        addRows("toon", "toon", "{'color': '#ff8040', 'bands': 3}");
        addRows("mtoon", "mtoon", "{'color': '#ff8040', 'outlineWidth': 0.05, 'outlineColor': '#00ff00'}");
        addRows("hologram", "hologram", "{'rim': 3}");
    }
    void materialsComeBack() {
        QFETCH(ExportTarget, target);
        QFETCH(QString, effect);
        QFETCH(QByteArray, values);
        m_studio.project.light.shadows = false;
        m_studio.still.samples = 1; // Limn reads its own textures at the centroid, which Unity does not
        const QString map = m_studio.folder.write("map.png", png({QColor(200, 128, 255), QColor(60, 160, 255)}));
        SceneObject& ball = m_studio.add("Ball", "sphere", {}, {0.4, 0, 0}, {-2, 2.5, 2});
        ball.material = MaterialEntry{.effect = effect,
                                      .values = json(values.replace("'map'", '\'' + map.toUtf8() + '\'')).toObject()};
        const Picture wanted = m_studio.render();
        ball.material = materialAt(exported(target) + effect + ".mat");
        VERIFY_SILENT(m_said);
        COMPARE_WITHIN(m_studio.render().differences(wanted), 0, 8);
    }

    void urpLightsAPlainSurfaceItself() {
        m_studio.project.light.shadows = false;
        SceneObject& ball = m_studio.add("Ball", "sphere", {}, {}, glm::dvec3(2));
        ball.material =
            MaterialEntry{.effect = ":/shaders/unity/stand-ins/urp-lit.shader",
                          .values = json("{'_BaseColor': '#ff8040', '_Smoothness': 0.7, '_Metallic': 0.4}").toObject()};
        const Picture wanted = m_studio.render();
        QVERIFY(wanted.sum().g > 100);
        ball.material = MaterialEntry{
            .effect = "standard", .values = json("{'color': '#ff8040', 'roughness': 0.3, 'metallic': 0.4}").toObject()};
        ball.material = materialAt(exported(ExportTarget::UnityUrp) + "standard.mat");
        VERIFY_SILENT(m_said);
        COMPARE_WITHIN(m_studio.render().differences(wanted), 0, 8);
    }

    void whatUnitysCompilerRefusesIsNotWritten() {
        SceneObject& cube = addCubeBehindAWall();
        cube.material = MaterialEntry{
            .effect = m_studio.folder.write(
                "strict.glsl",
                "#pragma effect 1\nuniform sampler2D image;\nuniform int channel = 1;\nuniform float scaleBias = 0.1, "
                "viewMatrix = 0.5;\n"
                "varying float height;\nvoid lift(inout Vertex v) { height = v.local.y; v.world.y += scaleBias * "
                "texture(image, v.uv).r; }\n"
                "#pragma pass p draw(surface) vertex(lift)\nvec4 p(Fragment f) {\nvec4 c = vec4(height, 0, 0, 1);\n"
                "for (int k = 0; k <= channel; ++k) c[channel] += viewMatrix * texture(image, f.uv).g;\nreturn "
                "c;\n}\n")};
        const Picture wanted = m_studio.render();
        QVERIFY(wanted.sum().g > 100);
        const QString file = exported(ExportTarget::UnityUrp) + "strict.shader";
        const QByteArray text = m_studio.folder.read(file);
        for (const char* refused : {"_Image.Sample(", " c[", " _ScaleBias", " _ViewMatrix"})
            QVERIFY2(!text.contains(refused), refused);
        cube.material = MaterialEntry{.effect = m_studio.folder.path(file)};
        COMPARE_WITHIN(m_studio.render().differences(wanted), 0, 8);
    }

    void aCoatGoesIntoItsTargetsMaterial() {
        SceneObject& sheet = m_studio.add("Sheet", "sheet", "#ff0000", {}, glm::dvec3(2));
        m_studio.addEffect("dissolve", {{"amount", 0.5}, {"edgeWidth", 0}});
        const Picture wanted = m_studio.render();
        COMPARE_WITHIN(wanted.sum().r, 3200, 2000);
        sheet.material = materialAt(exported(ExportTarget::UnityUrp) + "unlit.mat");
        m_studio.project.effects.clear();
        COMPARE_WITHIN(m_studio.render().differences(wanted), 0, 8);
    }

    void theWholeStackCompiles() {
        addCubeBehindAWall();
        for (const char* effect : {"outline", "bloom", "ink"})
            m_studio.addEffect(effect, {}, {"Cube"});
        const QString folder = exported(ExportTarget::UnityUrp);
        VERIFY_SAYS(m_said, "'ink' cannot tell one object from another");
        QCOMPARE(m_said.items().size(), 1);
        for (const QString& name :
             {folder + "outline", folder + "bloom", folder + "ink", QString("out/Runtime/LimnTargets")}) {
            const ParsedEffect parsed = parseEffect(m_studio.folder.path(name + ".shader"));
            QVERIFY2(parsed.effect, qPrintable(parsed.diagnostics.toString()));
        }
        VERIFY_CONTAINS(m_studio.folder.read(folder + "Look.prefab"), "reachProperty: \"_Width\"");
        exported(ExportTarget::Unity);
        VERIFY_SAYS(m_said, "'outline' draws over the screen, so it is left out");
    }

    void theStackKeepsItsStages() {
        addCubeBehindAWall();
        for (const QByteArray stage : {"late", "main", "early"})
            m_studio.addEffect(m_studio.folder.write(
                stage + ".glsl",
                "#pragma effect 1 stage(" + stage + ")\n#pragma pass p\nvec4 p(Fragment f) { return vec4(1.0); }\n"));
        const QString folder = exported(ExportTarget::UnityUrp);
        VERIFY_CONTAINS(m_studio.folder.read(folder + "Look.prefab"),
                        QRegularExpression("(?s)\"early\".*\"main\".*\"late\""));
        VERIFY_CONTAINS(m_studio.folder.read(folder + "late.shader"), "Transparent+2");
        VERIFY_SAYS(m_said, "'early' is drawn after all surfaces");
        QCOMPARE(m_said.items().size(), 1);
    }

    void pastedGlslComesBack() {
        SceneObject& cube = addCubeBehindAWall();
        cube.material = MaterialEntry{
            .effect = m_studio.folder.write(
                "pasted.glsl",
                "#pragma effect 1\nuniform sampler2D image;\nuniform float globalMipBias = 0.5;\n"
                "struct Ray { float length, PI, half3; };\n"
                "vec4 tap(sampler2D sampler, vec2 uv) { return texture2D(sampler, uv); }\n#pragma pass p "
                "draw(surface)\n"
                "vec4 p(Fragment f) {\nRay r = Ray(0.0, globalMipBias, 0.1);\n"
                "for (int k = 0; k < 4; ++k) { r.length += r.half3; if (r.length > f.uv.x) break; }\n"
                "return tap(image, f.uv) * vec4(r.length, asinh(r.PI), atanh(f.uv.y * 0.5) + acosh(1.1), 1.0);\n}\n")};
        const Picture wanted = m_studio.render();
        QVERIFY(wanted.sum().g > 100);
        cube.material =
            MaterialEntry{.effect = m_studio.folder.path(exported(ExportTarget::UnityUrp) + "pasted.shader")};
        COMPARE_WITHIN(m_studio.render().differences(wanted), 0, 8);
    }

    void eachStageKeepsItsOwnCode() {
        addCubeBehindAWall();
        EffectEntry& entry = m_studio.addEffect(
            m_studio.folder.write(
                "stages.glsl",
                "#pragma effect 1\nuniform float by = 0.2;\nfloat amount() {\n#ifdef LIMN_VERTEX\nreturn by;\n#endif\n"
                "#ifdef LIMN_FRAGMENT\nreturn 1.0;\n#endif\nreturn 0.0;\n}\n"
                "void grow(inout Vertex v) { v.world += v.normal * amount(); }\n#pragma pass p vertex(grow) "
                "cull(back)\n"
                "vec4 p(Fragment f) { return vec4(0.0, amount(), 0.0, 1.0); }\n"),
            {}, {"Cube"});
        const Picture wanted = m_studio.render();
        QVERIFY(wanted.sum().g > 100);
        entry.effect = m_studio.folder.path(exported(ExportTarget::Unity) + "stages.shader");
        VERIFY_SILENT(m_said);
        COMPARE_WITHIN(m_studio.render().differences(wanted), 0, 8);
    }

    void onlyLostKeysAreNamed() {
        const auto keys = [](const QByteArray& value) {
            return json("{'keys': [{'time': 0, 'value': " + value + "}]}");
        };
        addCubeBehindAWall().keys["position"] = keys("[0, 0, 0]");
        EffectEntry& entry = m_studio.addEffect("hull");
        exported(ExportTarget::UnityUrp);
        VERIFY_SILENT(m_said);
        entry.keys["enabled"] = keys("true");
        exported(ExportTarget::UnityUrp);
        VERIFY_SAYS(m_said, "written as they start");
    }

    void frostedGlassIsNamed() {
        m_studio.add("Ball", "sphere", {}).material =
            MaterialEntry{.effect = "standard", .values = {{"transmission", 1}, {"roughness", 0.5}}};
        exported(ExportTarget::UnityUrp);
        VERIFY_SAYS(m_said, "what shows through 'standard' is not blurred");
    }

    void aCoatThatIsOffIsNamed() {
        addCubeBehindAWall();
        m_studio.addEffect("dissolve").enabled = false;
        exported(ExportTarget::UnityUrp);
        VERIFY_SAYS(m_said, "'dissolve' starts switched off");
    }

    void aUnityShaderStaysOutOfOtherEngines() {
        addCubeBehindAWall();
        m_studio.addEffect(m_studio.folder.write("own.shader", unityShader({}, unityPaint("1")))).screen = true;
        exported(ExportTarget::Threejs);
        VERIFY_SAYS(m_said, "own.shader is a Unity shader, and so is left out");
    }

    void twoThreadsShareAProgram() {
        const auto effect =
            parseEffect(m_studio.folder.write(
                            "shared.shader",
                            unityShader({}, unityPaint("1", "#pragma multi_compile _ A\n#pragma multi_compile _ B\n"))))
                .effect;
        QVERIFY(effect);
        const auto both = [&] { return effect->passes[0].program->stages({true, true}).fragment; };
        std::future<QString> other = std::async(std::launch::async, both);
        const QString own = both();
        QCOMPARE(other.get(), own);
    }

    void namesAndGuidsHold() {
        addCubeBehindAWall();
        EffectEntry& entry = m_studio.addEffect("hull", {{"width", 5}}, {"Cube"});
        const QString thin = exported(ExportTarget::Unity, "thin");
        const QByteArray meta = m_studio.folder.read(thin + "hull.shader.meta");
        for (const char* name : {"Shader \"Limn/Hull\"", "_Width (", "_Units (", "_Color (", "_SmoothNormals (",
                                 "_InnerLines (", "_WidthMap (", "_VertexWidth ("})
            VERIFY_CONTAINS(m_studio.folder.read(thin + "hull.shader"), name);
        entry.values["width"] = 9;
        QVERIFY(m_studio.folder.read(exported(ExportTarget::Unity, "thick") + "hull.shader.meta") != meta);
        VERIFY_CONTAINS(m_studio.folder.read(thin + "hull.mat"), "- _Width: 5\n");
        exported(ExportTarget::Unity, "thin");
        VERIFY_CONTAINS(m_studio.folder.read(thin + "hull.mat"), "- _Width: 9\n");
        QCOMPARE(m_studio.folder.read(thin + "hull.shader.meta"), meta);
    }

    void aNameStaysText() {
        addCubeBehindAWall();
        m_studio.addEffect("hull").name = "../a\" {\n%1";
        const QString folder = exported(ExportTarget::UnityUrp);
        QVERIFY(materialAt(folder + "___a_ ___1.mat"));
        VERIFY_CONTAINS(m_studio.folder.read(folder + "Look.prefab"), "- name: \"../a\\u0022 {\\u000A%1\"\n");
    }

    void anEffectsModelHoldsItsTargets() {
        addCubeBehindAWall();
        m_studio.addEffect("wireframe", {}, {"Cube"});
        const QString folder = exported(ExportTarget::Unity);
        const QJsonArray meshes = jsonIn(m_studio.folder.read(folder + "wireframe.glb"))["meshes"].toArray();
        QCOMPARE(meshes.size(), 1);
        QVERIFY(meshes[0]["primitives"][0]["attributes"]["TEXCOORD_5"].isDouble());
        QCOMPARE(jsonIn(m_studio.folder.read(folder + "Scene.glb"))["meshes"].toArray().size(), 2);
    }

    void aBakeSuitsUnitysImporters() {
        Gltf gltf;
        gltf.floats({0.25F, 0, 0.5F, 0, 0.75F, 0}, "VEC2");
        gltf.shorts({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, "VEC4");
        gltf.floats({0.5F, 0.5F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
        const QByteArray primitive = "{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'JOINTS_0': 2, 'WEIGHTS_0': 3}, "
                                     "'targets': [{'POSITION': 0}]}";
        gltf.set("meshes", "[{'name': 'Face', 'extras': {'targetNames': ['Smile']}, 'primitives': [" + primitive +
                               ", " + primitive + "]}]")
            .set("nodes", "[{'mesh': 0, 'skin': 0}, {'name': 'A'}, {'name': 'B'}]")
            .set("scenes", "[{'nodes': [0, 1, 2]}]")
            .set("skins", "[{'joints': [1, 2, 2]}]");
        const auto model = m_studio.assets.model(m_studio.folder.write("face.glb", gltf.glb())).model;
        QVERIFY(model && gltf::bakeModel(*model, EdgeKind::None, m_studio.folder.path("baked.glb"), m_said));
        const QJsonObject baked = jsonIn(m_studio.folder.read("baked.glb"));
        const QJsonValue mesh = baked["meshes"][0];
        QCOMPARE(mesh["name"].toString(), "Face");
        QCOMPARE(mesh["extras"]["targetNames"][0].toString(), "Smile");
        QVERIFY(mesh["primitives"][0]["attributes"]["POSITION"] != mesh["primitives"][1]["attributes"]["POSITION"]);
        QVERIFY(mesh["primitives"][0]["attributes"]["TEXCOORD_6"].isDouble());
        QCOMPARE(baked["scenes"][0]["nodes"].toArray().size(), 1);
        QVERIFY(baked["skins"][0]["joints"][1] != baked["skins"][0]["joints"][2]);
        const Mesh& read = *m_studio.assets.model(m_studio.folder.path("baked.glb")).model->meshes.at(0);
        QVERIFY(read.uv2 == read.uv);
    }
};

LIMN_TEST(UnityExportTest)
#include "UnityExportTest.moc"
