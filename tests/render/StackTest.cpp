#include "core/base/Library.h"
#include "tests/render/Studio.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

namespace {

QJsonValue valueOfAll(const Parameter& parameter, double number) {
    if (parameter.components() > 1)
        return QJsonArray::fromVariantList(QVariantList(parameter.components(), number));
    return parameter.type == Parameter::Type::Int ? QJsonValue(int(glm::clamp(number, -1e6, 1e6))) : QJsonValue(number);
}

} // namespace

/// Effects together.
class StackTest : public QObject {
    Q_OBJECT

    Studio studio;

    /// Values with which each built-in effect shows on a ball at `x`, and stays near it.
    static QJsonObject valuesFor(const QString& effect, double x) {
        const QHash<QString, QJsonObject> values{{"bloom", {{"threshold", 0.1}, {"radius", 6}}},
                                                 {"color-grade", {{"exposure", -1}}},
                                                 {"height-fog", {{"start", -0.5}, {"end", 0.5}}},
                                                 {"hull", {{"width", 7}, {"color", "#00ff00"}, {"innerLines", false}}},
                                                 {"ink", {{"color", "#ffffff"}}},
                                                 {"scan", {{"center", QJsonArray{x, 0, 0.5}}, {"startTime", -0.2}}},
                                                 {"wireframe", {{"hiddenColor", "#ffffff80"}}}};
        return values.value(effect);
    }
    void addTwoBallsHalfBehindAWall() {
        studio.add("Left", "sphere", "#ff0000", {-1.1, 0, 0});
        studio.add("Right", "sphere", "#ff0000", {1.1, 0, 0});
        studio.add("Wall", "sheet", "#000040", {0, -1, 1}, {5, 2, 1});
    }
    Picture renderWith(const std::vector<std::pair<QString, QString>>& effectsAndTargets) {
        studio.project.effects.clear();
        for (const auto& [effect, target] : effectsAndTargets)
            studio.addEffect(effect, valuesFor(effect, target == "Left" ? -1.1 : 1.1), {target});
        return studio.render();
    }
    static Picture joined(const Picture& left, const Picture& right) {
        QImage image = left.image.copy();
        for (int y = 0; y < image.height(); ++y)
            for (int x = image.width() / 2; x < image.width(); ++x)
                image.setPixel(x, y, right.image.pixel(x, y));
        return {image};
    }

private slots:
    void init() { studio.reset(); }

    void everyPairKeepsToItsOwnTargets_data() {
        QTest::addColumn<bool>("unused");
        QTest::newRow("orthographic") << false;
        QTest::newRow("perspective, anti-aliased") << false;
    }
    void everyPairKeepsToItsOwnTargets() {
        addTwoBallsHalfBehindAWall();
        const Picture plain = studio.render();
        QHash<QString, Picture> onLeft;
        QHash<QString, Picture> onRight;
        for (const QString& effect : builtInEffects()) {
            onLeft[effect] = renderWith({{effect, "Left"}});
            onRight[effect] = renderWith({{effect, "Right"}});
            QVERIFY2(onLeft[effect].differences(plain) > 50, qPrintable(effect));
        }
        for (const QString& first : builtInEffects()) {
            for (const QString& second : builtInEffects()) {
                const int wrong = renderWith({{first, "Left"}, {second, "Right"}})
                                      .differences(joined(onLeft[first], onRight[second]));
                QVERIFY2(wrong == 0, qPrintable(QString("%1, %2: %3 pixels").arg(first, second).arg(wrong)));
            }
        }
    }

    void everyPairShowsBothOnOneTarget() {
        addTwoBallsHalfBehindAWall();
        QHash<QString, Picture> alone;
        for (const QString& effect : builtInEffects())
            alone[effect] = renderWith({{effect, "Left"}});
        for (const QString& first : builtInEffects()) {
            for (const QString& second : builtInEffects()) {
                const Picture both = renderWith({{first, "Left"}, {second, "Left"}});
                QVERIFY2(first == second || (both.differences(alone[first]) > 0 && both.differences(alone[second]) > 0),
                         qPrintable(first + ", " + second));
            }
        }
    }

    void aLaterEffectDrawsOverAnEarlierOne() {
        studio.add("Cube", "cube");
        studio.addEffect("wireframe", {{"width", 200}, {"color", "#00ff00"}});
        studio.addEffect("height-fog", {{"color", "#0000ff"}, {"start", 9}, {"end", 10}});
        COMPARE_COLOR(studio.render().at({80, 60}), blue);
        std::ranges::reverse(studio.project.effects);
        COMPARE_COLOR(studio.render().at({80, 60}), green);
    }

    void moreEffectsThanStencilBitsAllShow() {
        studio.add("Ball", "sphere");
        for (int copy = 0; copy < 10; ++copy)
            studio.addEffect(
                "hull",
                {{"width", 40 - 4 * copy}, {"color", copy % 2 == 0 ? "#00ff00" : "#0000ff"}, {"innerLines", false}});
        const Picture picture = studio.render();
        for (int copy = 0; copy < 10; ++copy)
            COMPARE_COLOR(picture.at({138 - 4 * copy, 60}), copy % 2 == 0 ? green : blue);
    }

    void aFusedWireframeEqualsOneDrawnApart_data() { Studio::addViewRows(); }
    void aFusedWireframeEqualsOneDrawnApart() {
        studio.add("Ring", "torus", "#ff0000", {}, glm::dvec3(2.5)).rotation.x = 50;
        studio.addEffect("wireframe", {{"color", "#00ff00c0"}});
        const auto triangles = [&] {
            return planFrame(studio.stage, 0, studio.view(), studio.assets.meshVariants(), {}).triangles();
        };
        const Picture fused = studio.render();
        const qint64 once = triangles();
        studio.addEffect("height-fog", {{"density", 0}});
        std::ranges::reverse(studio.project.effects);
        QCOMPARE(studio.render().differences(fused), 0);
        QCOMPARE(triangles(), 2 * once);
    }

    void noValuePoisonsThePicture() {
        studio.still.size = {32, 24};
        addTwoBallsHalfBehindAWall();
        const QString judge =
            studio.writeEffect("#pragma pass judge draw(screen) blend(replace)\n"
                               "vec4 judge(Fragment f) {\n"
                               "vec4 seen = sceneColor(f.pixel);\n"
                               "return vec4(any(isnan(seen)) || any(isinf(seen)), 1.0, 0.0, 1.0);\n}\n");
        for (const QString& effect : builtInEffects() + builtInMaterials()) {
            for (const Parameter& parameter : studio.assets.effect(effectPath(effect)).effect->parameters) {
                const bool isBorrowed =
                    effect != defaultMaterial() && parameter.initializer.file.endsWith("/model.glsl");
                if (parameter.type >= Parameter::Type::Bool || !parameter.choices.isEmpty() || isBorrowed)
                    continue;
                for (const double extreme : {-1e30, -1.0, 0.0, 1e-30, 1e30}) {
                    QJsonObject values = valuesFor(effect, -1.1);
                    values[parameter.name] = valueOfAll(parameter, extreme);
                    studio.project.effects.clear();
                    if (builtInMaterials().contains(effect))
                        studio.project.objects[0].material = {.effect = effect, .values = values};
                    for (int copy = 0; copy < 2 && builtInEffects().contains(effect); ++copy)
                        studio.addEffect(effect, values, {"Left"});
                    studio.addEffect(judge);
                    QVERIFY2(studio.render().sum() == glm::vec3(0, 32 * 24, 0),
                             qPrintable(QString("%1.%2 = %3").arg(effect, parameter.name).arg(extreme)));
                }
            }
        }
    }
};

LIMN_TEST(StackTest)
#include "StackTest.moc"
