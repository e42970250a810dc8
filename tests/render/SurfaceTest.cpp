#include "core/codegen/ShaderSource.h"
#include "core/dialects/EffectParser.h"
#include "core/effect/SurfaceMembers.h"
#include "tests/render/LitStudio.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

using namespace limn;
using namespace limn::test;

/// `#pragma surface`, and `varying`.
class SurfaceTest : public QObject {
    Q_OBJECT

    LitStudio studio;

    QString surface(const QByteArray& body, const QByteArray& keys = {}, const QByteArray& above = {}) {
        return studio.writeEffect(above + "\n#pragma surface paint " + keys +
                                  "\nvoid paint(Fragment f, inout Surface s) {\n" + body + "\n}\n");
    }
    Picture wearing(const QString& effect, const QJsonObject& values = {}) {
        studio.subject().material = {.effect = effect, .values = values};
        return studio.render();
    }
    void addLamp(const glm::dvec3& position, const Lamp& lamp) {
        studio.project.objects.push_back(
            {.name = QString("Lamp %1").arg(studio.project.objects.size()), .position = position, .light = lamp});
    }
    void startBallBeforeAWall() {
        studio.start("sphere", "standard");
        studio.project.light = {.shadows = true};
        studio.add("Left", "sheet", "#ff0000", {-2, 0, -2}, glm::dvec3(4));
        studio.add("Right", "sheet", "#0000ff", {2, 0, -2}, glm::dvec3(4));
        addLamp({2, 1, 2}, {.color = {{0, 1, 0, 1}}, .intensity = 3});
    }

private slots:
    void isLitAsStandardIs_data() {
        QTest::addColumn<QByteArray>("values");
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("defaults") << QByteArray("'color': '#ffffff'") << QByteArray();
        QTest::newRow("metal") << QByteArray("'color': '#ffff00', 'metallic': 1, 'roughness': 0.3")
                               << QByteArray("s.color.b = 0.0; s.metallic = 1.0; s.roughness = 0.3;");
        QTest::newRow("layers")
            << QByteArray("'color': '#ffffff', 'clearcoat': 1, 'sheenColor': '#00ffff', 'iridescence': 0.7")
            << QByteArray("s.clearcoat = 1.0; s.sheenColor = vec3(0, 1, 1); s.iridescence = 0.7;");
        QTest::newRow("brushed")
            << QByteArray("'color': '#ffffff', 'metallic': 1, 'anisotropy': 0.9, 'anisotropyRotation': 90")
            << QByteArray("s.metallic = 1.0; s.anisotropy = 0.9; s.anisotropyRotation = 90.0;");
        QTest::newRow("glass") << QByteArray("'color': '#ffffff', 'transmission': 1, 'thickness': 1, 'roughness': 0")
                               << QByteArray("s.transmission = 1.0; s.thickness = 1.0; s.roughness = 0.0;");
        QTest::newRow("transparent") << QByteArray("'color': '#ffffff66'") << QByteArray("s.alpha = 0.4;");
        QTest::newRow("a long normal") << QByteArray("'color': '#ffffff'") << QByteArray("s.normal *= 3.0;");
    }

    void isLitAsStandardIs() {
        QFETCH(const QByteArray, values);
        QFETCH(const QByteArray, body);
        startBallBeforeAWall();
        const Picture wanted = studio.with(values);
        QCOMPARE(wearing(surface(body)).differences(wanted, 1), 0);
    }

    void unlitShowsColorAndEmission() {
        studio.start("sheet", surface("s.color = vec3(0.25, 0, 0); s.emission = vec3(0.25, 0.5, 0);", "lit(on)",
                                      "uniform bool on;"));
        COMPARE_COLOR(studio.with("'on': false").at(middle), {0.5, 0.5, 0});
        COMPARE_COLOR(studio.with("'on': true").at(middle), {0.25, 0.5, 0});
    }

    void aLightFunctionRunsForTheSunAndEachLamp() {
        studio.start("sheet",
                     surface("s.emission = vec3(0, 0, 0.125);", "light(count)",
                             "vec3 count(Fragment f, Surface s, Light l) {\n"
                             "    return l.sun ? vec3(0, 0, l.color.b) : l.directional ? l.color.ggg * vec3(0, 1, 0)"
                             " : l.color * vec3(l.direction.z, 0, 0);\n}"));
        studio.shineFrom(0, 0.5);
        addLamp({0, 0, 2}, {.intensity = 1});
        addLamp({0, 0, 2}, {.intensity = 2});
        addLamp({0, 0, 2}, {.type = LampType::Directional, .intensity = 0.25});
        COMPARE_COLOR(studio.render().at(middle), {0.75, 0.25, 0.625});
    }

    void aLightKeepsItsShadowApart() {
        studio.start("sheet", surface("", "light(apart)",
                                      "vec3 apart(Fragment f, Surface s, Light l) {\n"
                                      "    return l.sun ? vec3(0) : vec3(l.shadow, l.color.g > 0.0, 0);\n}"));
        addLamp({2, 0, 2}, {.intensity = 1});
        studio.add("Block", "cube", "#000000", {1.3, 0, 1.3}, glm::dvec3(0.3));
        const Picture picture = studio.render();
        COMPARE_COLOR(picture.at(middle), green);
        COMPARE_COLOR(picture.at(pixelOf(0, 0.9F)), red + green);
    }

    void anAmbientFunctionReplacesTheEnvironment() {
        const QByteArray none = "vec3 none(Fragment f, Surface s, Light l) { return vec3(0); }\n";
        studio.start("sheet", surface("", "light(none)", none));
        studio.useEvenSky(0.5);
        COMPARE_COLOR(studio.render().at(middle), glm::vec3(0.5));
        const QByteArray own = "vec3 own(Fragment f, Surface s) { return vec3(1, 0, 0) * ambientLight(s.normal); }";
        COMPARE_COLOR(wearing(surface("", "light(none) ambient(own)", none + own)).at(middle), {0.5, 0, 0});
    }

    void varyingsReachEveryPassOfTheMaterial() {
        const QByteArray lift =
            "varying float side;\nvarying ivec2 code;\nvarying vec3 unwritten;\n"
            "void lift(inout Vertex v) { side = v.world.x; code = ivec2(3, 4); v.world.y += 0.25; }";
        studio.start("sheet", surface("if (side > 0.0) discard; s.color = vec3(code.y - code.x, 0, 0) + unwritten;",
                                      "vertex(lift) lit(false)", lift));
        studio.addEffect("outline", {{"width", 4}, {"color", "#00ff00"}});
        COMPARE_PICTURE(studio.render(), [](const glm::vec2& pixel) -> std::optional<glm::vec3> {
            const float away = distanceToBox(pixel, {-0.5, 0.25}, {1, 2});
            return away < -1 ? red : away > 5 ? black : away > 1 && away < 3 ? std::optional(green) : std::nullopt;
        });
    }

    void anEffectHasVaryingsOfItsOwn() {
        const QByteArray varying = "varying float value;\nvoid move(inout Vertex v) { value = %1; }\n";
        studio.start("sheet", surface("s.color = vec3(value, 0, 0);", "vertex(move) lit(false)",
                                      QByteArray(varying).replace("%1", "0.25")));
        studio.addEffect(studio.writeEffect(QByteArray(varying).replace("%1", "0.5") +
                                            "#pragma pass coat draw(coat) vertex(move) blend(add)\n"
                                            "vec4 coat(Fragment f) { return vec4(0, value, 0, 1); }\n"
                                            "#pragma pass still blend(add)\n"
                                            "vec4 still(Fragment f) { return vec4(0, 0, value + 0.125, 1); }"));
        COMPARE_COLOR(studio.render().at(middle), {0.25, 0.5, 0.125});
    }

    void theModelsOwnSurfaceKeepsItsHolesAndSides() {
        studio.start("sheet", "standard");
        studio.useEvenSky(1);
        studio.subject().rotation = {90, 180, 0};
        const QJsonObject values{{"colorMap", studio.imageOf({Qt::red, Qt::red, Qt::transparent, Qt::transparent})},
                                 {"color", "#ffffff"},
                                 {"alphaMode", "mask"},
                                 {"twoSided", true}};
        const Picture wanted = wearing("standard", values);
        const Picture got = wearing(
            surface("s = modelSurface(f); if (f.world.y > 0.0) s.color = vec3(1);", {}, "#include \"limn/model.glsl\""),
            values);
        COMPARE_COLOR(got.at(pixelOf(0.5, -0.5)), wanted.at(pixelOf(0.5, -0.5)));
        QVERIFY(got.at(pixelOf(0.5, -0.5)).r > 0.7);
        COMPARE_COLOR(got.at(pixelOf(0.5, 0.5)), white);
        COMPARE_COLOR(got.at(pixelOf(-0.5, 0.5)), black);
    }

    void readsWhatLiesBehindIt() {
        studio.start(
            "sheet",
            surface("s.color = vec3(sceneColor(f.pixel).b, (sceneDepth(f.pixel) - f.depth) / 4.0, 0);", "lit(false)"));
        studio.add("Wall", "sheet", "#0000ff", {0, 0, -1}, glm::dvec3(4));
        COMPARE_COLOR(studio.render().at(middle), {1, 0.25, 0});
    }

    void aLayerThatIsNeverAssignedIsNotCompiled() {
        const auto textOf = [&](const QByteArray& body) {
            return composeShader(recipeFor(studio.assets.effect(surface(body)).effect, 0), {}).fragment;
        };
        for (const auto& [member, function] :
             {std::pair("iridescence", "filmReflectance("), {"anisotropy", "brushedLobe("}}) {
            QVERIFY(!textOf("s.roughness = 0.2;").contains(function));
            QVERIFY(textOf(QByteArray("s.") + member + " = f.uv.x;").contains(function));
        }
    }

    void itsNamesMayBeTheLightings() {
        startBallBeforeAWall();
        const Picture wanted = wearing(surface(""));
        const QByteArray names =
            "#include \"limn/lobes.glsl\"\nstruct Shading { int x; };\nuniform float isLit = 0.0;\n"
            "float saturate(float x) { return 0.0; }\nint lampCount() { return 0; }";
        const QByteArray body = "s.emission = vec3(saturate(largest(f.world)) + isLit + lampCount() + Shading(0).x);";
        QCOMPARE(wearing(surface(body, {}, names)).differences(wanted, 0), 0);
    }

    void eachValueCanBeShown() {
        studio.start("sheet", surface("s.color = vec3(0.5, 0.25, 0); s.roughness = 0.75; s.normal = vec3(3, 0, 4);"));
        studio.add("Plain", "sheet", "#00ff00", {1.5, 0, 0}, glm::dvec3(0.5)).material = {
            .effect = studio.writeEffect(
                "#pragma pass own draw(surface)\nvec4 own(Fragment f) { return vec4(0, 1, 0, 1); }")};
        studio.restage();
        const auto shown = [&](const QString& member, float x = 0) {
            StagedEffect inspector = engineEffect("inspect.glsl", studio.assets);
            const Effect& file = *inspector.look.effect;
            const auto place =
                std::ranges::find(surfaceMembers(), member, &shader::Variable::name) - surfaceMembers().begin();
            inspector.look.set("shown", glm::dvec4(double(file.parameters[0].choices.indexOf("surface"))));
            inspector.look.set("member", glm::dvec4(double(place)));
            studio.draw({.inspection = Inspection{inspector}});
            return studio.renderer().probe(pixelOf(x, 0));
        };
        COMPARE_COLOR(shown("color"), {0.5, 0.25, 0});
        COMPARE_COLOR(shown("roughness"), glm::vec3(0.75));
        COMPARE_COLOR(shown("normal"), {0.6, 0, 0.8});
        COMPARE_COLOR(shown("ior"), glm::vec3(1.5));
        COMPARE_COLOR(shown("color", 1.5), green);
        QCOMPARE(shown("roughness", 1.5).a, 0.0F);
    }

    void mistakesAreNamed_data() {
        QTest::addColumn<QByteArray>("above");
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* above, const char* keys, const char* body, const char* message) {
            QTest::newRow(message) << QByteArray(above) << QByteArray(keys) << QByteArray(body) << QString(message);
        };
        row("", "light(bands)", "", ":3: error: there is no function 'bands'");
        row("vec3 bands(Light l) { return l.color; }", "light(bands)", "",
            ":2: error: a pass needs this to be 'vec3 bands(Fragment f, Surface s, Light l)'");
        row("", "draw(screen)", "", ":3: error: a surface draws the object itself");
        row("#pragma mode glow(1)", "", "", ":2: error: unknown key 'glow'");
        row("", "", "s.colour = vec3(1);", ":5: error: a Surface has no member 'colour'. Did you mean 'color'?");
        row("varying float h;", "", "h = 1.0;", ":5: error: only a vertex function can assign to the varying 'h'");
        row("varying bool h;", "", "", ":2: error: a varying is a number or a vector");
        row("varying vec4 a, b, c, d, e, g, h;", "", "", ":2: error: the varyings hold more than the limit");
        row("", "", "varying float h;", ":5: error: 'varying' cannot stand here");
        row("", "", "s = modelSurface(f);", "Add #include \"limn/model.glsl\"");
    }

    void mistakesAreNamed() {
        QFETCH(const QByteArray, above);
        QFETCH(const QByteArray, keys);
        QFETCH(const QByteArray, body);
        QFETCH(const QString, message);
        const Diagnostics& problems = studio.assets.effect(surface(body, keys, above)).diagnostics;
        VERIFY_SAYS(problems, message);
        QCOMPARE(problems.items().size(), 1U);
    }
};

LIMN_TEST(SurfaceTest)
#include "SurfaceTest.moc"
