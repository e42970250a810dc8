#include "core/project/ProjectFile.h"
#include "core/stage/Stage.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QRandomGenerator>

using namespace limn;
using namespace limn::test;

class TextureValueTest : public QObject {
    Q_OBJECT

    const Parameter gradient{.type = Parameter::Type::Texture, .meaning = Parameter::Meaning::Gradient};
    const Parameter curve{.type = Parameter::Type::Texture, .meaning = Parameter::Meaning::Curve};

    static QByteArray effectWith(const QByteArray& uniforms) {
        return "#pragma effect 1\n" + uniforms + "\n#pragma pass paint\nvec4 paint(Fragment f) { return vec4(1); }\n";
    }

    static Project projectWith(const Folder& folder, const QByteArray& uniforms, const QByteArray& values) {
        folder.write("e.glsl", effectWith(uniforms));
        Diagnostics none;
        return parseProject(R"({"limn": 1, "effects": [{"effect": "e.glsl", "values": {)" + values + "}}]}",
                            folder.path("p.limn"), none)
            .value_or(Project());
    }

    static glm::vec4 texelAt(const Texture& texture, double x) {
        const QImage& pixels = texture.image->pixels;
        return reinterpret_cast<const glm::vec4*>(pixels.constBits())[qRound(x * (pixels.width() - 1))];
    }

private slots:
    void stopsMixInLinearLightAndHoldAtTheEnds() {
        Ramp ramp;
        QCOMPARE(decodeRamp(gradient, stopsFromText("0.75 #0000ff00, 0.25 #ff0000"), ramp), QString());
        COMPARE_NEAR(ramp.at(0), glm::dvec4(1, 0, 0, 1));
        COMPARE_NEAR(ramp.at(0.375), glm::dvec4(0.75, 0, 0.25, 0.75));
        COMPARE_NEAR(ramp.at(2), glm::dvec4(0, 0, 1, 0));
        QVERIFY(bakeRamp(ramp).image->hasAlpha);

        QCOMPARE(decodeRamp(curve, stopsFromText("-2 smooth, 6 step, 1"), ramp), QString());
        QCOMPARE(ramp.at(0.125).x, -2 + 8 * (3 / 16.0 - 2 / 64.0));
        QCOMPARE(ramp.at(0.99).x, 6.0);
        QCOMPARE(texelAt(bakeRamp(ramp), 0).x, -2.0F);
        QCOMPARE(texelAt(bakeRamp(ramp), 1).x, 1.0F);
    }

    void stopsSurviveAnEditWhole() {
        QRandomGenerator random(15);
        for (int round = 0; round < 50; ++round) {
            QJsonArray list;
            for (int stop = 0, count = random.bounded(6); stop < count; ++stop) {
                QJsonObject json{{"at", stop + random.bounded(1.0)}, {"note", stop}};
                json["value"] = QJsonArray{random.bounded(2.0), random.bounded(1.0), 0.5};
                if (random.bounded(2) == 0)
                    json["ease"] = QJsonArray{0.1, random.bounded(2.0), 0.9, 1};
                list << json;
            }
            Ramp ramp;
            QCOMPARE(decodeRamp(gradient, list, ramp), QString());
            QCOMPARE(encodeRamp(gradient, ramp), QJsonValue(list));
        }
    }

    void aHintGivesTheDefaultAndAValueReplacesIt() {
        const Folder folder;
        const Project project = projectWith(folder,
                                            "uniform sampler2D a; // @gradient(#000000, #ff0000) Heat\n"
                                            "uniform sampler2D b; // @curve\n"
                                            "uniform sampler2D c; // @curve(1, 0)\n"
                                            "uniform sampler2D d; // @curve(1, 0)",
                                            R"("c": [{"at": 0, "value": 3}], "d": [])");
        Assets assets;
        const Stage stage = stageProject(project, assets);
        VERIFY_SILENT(stage.diagnostics);
        const Look& look = stage.effects[0].look;
        QCOMPARE(look.effect->parameters[0].tooltip, "Heat");
        COMPARE_NEAR(texelAt(look.values[0].texture, 1), glm::vec4(1, 0, 0, 1));
        QVERIFY(!look.values[1].texture.image);
        COMPARE_NEAR(texelAt(look.values[2].texture, 0.5), glm::vec4(3, 3, 3, 1));
        QVERIFY(!look.values[3].texture.image);
        QCOMPARE(stageProject(project, assets).effects[0].look.values[2].texture.image, look.values[2].texture.image);
    }

    void faultsAreNamed_data() {
        QTest::addColumn<QByteArray>("uniform");
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* uniform, const char* value, const char* message) {
            QTest::addRow("%s %s", uniform, value) << QByteArray(uniform) << QByteArray(value) << message;
        };
        add("float a; // @curve", "1", "e.glsl:2: error: @curve does not suit a float");
        add("sampler2D a; // @gradient(red)", "[]", "e.glsl:2: error: @gradient takes stops whose 'value' is a color");
        add("sampler2D a; // @curve(1,,2)", "[]", "'value' is a number");
        add("sampler2D a; // @channel(x)", "null", "one of r, g, b, a");
        add("sampler2D a; // @map", "null", "@map needs");
        add("sampler2D a; // @multiplies(b)", "null", "e.glsl:2: error: @multiplies names 'b'");
        add("sampler2D a; // @curve", R"("a.png")", "p.limn:1: error: 'a' must be a list of stops");
        add("sampler2D a; // @curve", R"([{"value": 1}])", "a number 'at'");
        add("sampler2D a; // @curve", R"([{"at": 0, "value": 1, "ease": "bouncy"}])", "whose 'ease' is");
        add("sampler2D a;", R"({"image": 3})", "the path of an image");
        add("sampler2D a;", R"({"channel": "red"})", "'channel' is one of");
        add("sampler2D a;", R"({"invert": 1})", "true or false");
    }

    void faultsAreNamed() {
        QFETCH(const QByteArray, uniform);
        QFETCH(const QByteArray, value);
        QFETCH(const QString, message);
        const Folder folder;
        Assets assets;
        VERIFY_SAYS(stageProject(projectWith(folder, "uniform " + uniform, R"("a": )" + value), assets).diagnostics,
                    message);
    }

    void optionsChangeTheStoredNumbers_data() {
        QTest::addColumn<QByteArray>("hint");
        QTest::addColumn<QByteArray>("options");
        QTest::addColumn<QColor>("texel");
        const auto add = [](const char* hint, const char* options, const QColor& texel) {
            QTest::addRow("%s %s", hint, options) << QByteArray(hint) << QByteArray(options) << texel;
        };
        add("@data", R"("flipGreen": true)", {10, 235, 30, 40});
        add("@data", R"("channel": "b")", {30, 30, 30, 30});
        add("@data", R"("channel": "a", "invert": true)", {215, 215, 215, 215});
        add("", R"("channel": "r")", {10, 10, 10, 255});
        add("", R"("invert": true)", {245, 235, 225, 40});
    }

    void optionsChangeTheStoredNumbers() {
        QFETCH(const QByteArray, hint);
        QFETCH(const QByteArray, options);
        QFETCH(const QColor, texel);
        const Folder folder;
        QImage image(3, 2, QImage::Format_RGBA8888);
        image.fill(QColor(10, 20, 30, 40));
        QVERIFY(image.save(folder.path("a.png")));
        const Project project =
            projectWith(folder, "uniform sampler2D a; // " + hint, R"("a": {"image": "a.png", )" + options + "}");
        Assets assets;
        const Stage stage = stageProject(project, assets);
        VERIFY_SILENT(stage.diagnostics);
        const auto changed = stage.effects[0].look.values[0].texture.image;
        QCOMPARE(changed->pixels.pixelColor(2, 1), texel);
        QCOMPARE(stageProject(project, assets).effects[0].look.values[0].texture.image, changed);
        QCOMPARE(assets.image(folder.path("a.png")).image->pixels, image);
        VERIFY_CONTAINS(formatProject(project, folder.path("below")), R"("image": "../a.png")");
    }

    void aMapIsWrittenInItsShortestForm() {
        QCOMPARE(encodeMap({"a.png"}, QJsonObject{{"invert", true}}), QJsonValue("a.png"));
        QVERIFY(encodeMap({}).isUndefined());
        QCOMPARE(encodeMap({{}, {.channel = 3}}, QJsonObject{{"note", 1}}),
                 QJsonValue(QJsonObject{{"channel", "a"}, {"note", 1}}));
    }
};

LIMN_TEST(TextureValueTest)
#include "TextureValueTest.moc"
