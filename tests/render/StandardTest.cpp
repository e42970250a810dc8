#include "renderer/Gl.h"
#include "tests/render/LitStudio.h"
#include "tests/support/Suite.h"

#include <QTest>

#include <complex>

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray blackMirror = "'color': '#000000', 'roughness': 0";
const QByteArray clearGlass = "'color': '#ffffff', 'roughness': 0, 'transmission': 1";

/// Fresnel's equations, for light that is not polarized.
double reflectance(double index, double radians) {
    const double outside = std::cos(radians);
    const double inside = std::sqrt(1 - std::pow(std::sin(radians) / index, 2));
    return (std::pow((outside - index * inside) / (outside + index * inside), 2) +
            std::pow((inside - index * outside) / (inside + index * outside), 2)) /
           2;
}

/// Where a row that goes from black to light is halfway, in units from the middle.
double edgeOf(const Picture& picture, int channel = 1) {
    double lit = 0;
    for (int x = 50; x < 110; ++x)
        lit += picture.at({x, 60})[channel] / picture.at({110, 60})[channel];
    return (30 - lit) / Studio::pixelsPerUnit;
}

} // namespace

/// The layers of `standard`, against closed forms.
class StandardTest : public QObject {
    Q_OBJECT

    LitStudio studio;

    /// Black on the left, and white on the right.
    void addWall() { studio.add("Wall", "sheet", "#ffffff", {2, 0, -2}, {4, 4, 1}); }

private slots:
    void init() { studio.start("sheet", "standard"); }

    void aMirrorFollowsFresnel() {
        studio.useEvenSky(1);
        for (const double index : {1.33, 1.5, 2.42}) {
            for (const double degrees : {0.0, 45.0, 75.0}) {
                studio.subject().rotation.y = degrees;
                // Schlick's curve is exact head on, and within 0.05 at a slant.
                COMPARE_WITHIN(studio.with(blackMirror, {{"ior", index}}).at(middle).g,
                               reflectance(index, glm::radians(degrees)), degrees == 0 ? 0.003 : 0.05);
            }
        }
    }

    void specularAndCoatScaleTheReflection() {
        studio.useEvenSky(1);
        COMPARE_COLOR(studio.with(blackMirror + ", 'ior': 3, 'specular': 0.5, 'specularColor': '#ff00ff'").at(middle),
                      {0.125, 0, 0.125}, 0.003F);
        COMPARE_COLOR(studio.with(blackMirror + ", 'clearcoat': 1").at(middle), white * (0.04F + 0.96F * 0.04F),
                      0.003F);
    }

    void whiteVanishesInAFurnace_data() {
        QTest::addColumn<QByteArray>("values");
        for (const char* values :
             {"'roughness': 0", "'roughness': 0.6", "'metallic': 1, 'roughness': 0.1", "'metallic': 1, 'roughness': 1",
              "'ior': 2.4, 'specular': 0.7", "'clearcoat': 1", "'sheenColor': '#ffffff', 'sheenRoughness': 0.5",
              "'anisotropy': 1, 'metallic': 1", "'translucency': 0.5", "'transmission': 1, 'roughness': 0.3"})
            QTest::newRow(values) << QByteArray(values);
    }

    void whiteVanishesInAFurnace() {
        QFETCH(const QByteArray, values);
        studio.start("sphere", "standard");
        studio.useEvenSky(0.5);
        studio.project.background = Color::fromLinear({0.5, 0.5, 0.5, 1});
        COMPARE_PICTURE(
            studio.with(values, {{"color", "#ffffff"}}), [](glm::vec2) { return white / 2.0F; }, 0.012F);
    }

    void directLightIsNeverAmplified_data() { whiteVanishesInAFurnace_data(); }

    /// A ball shows each normal in proportion to its cosine. So over all the sun's places, its mean is its albedo.
    void directLightIsNeverAmplified() {
        QFETCH(const QByteArray, values);
        studio.start("sphere", "standard");
        constexpr int places = 12;
        constexpr double dim = 0.2; // so that no highlight clips
        double albedo = 0;
        for (int place = 0; place < places; ++place) {
            studio.shineFrom(glm::degrees(std::acos(1 - 2 * (place + 0.5) / places)), dim);
            const QByteArray rough = ", 'roughness': 0.6, 'clearcoatRoughness': 0.6";
            const Picture picture =
                studio.with(values.contains("'roughness'") ? "'clearcoatRoughness': 0.6, " + values : values + rough,
                            {{"color", "#ffffff"}});
            albedo += 4 * picture.sum().g / (M_PI * 40 * 40) / dim / places;
        }
        const double least = values.contains("'roughness': 0.1") ? 0.03 : 0.2; // so sharp a highlight clips anyway
        QVERIFY2(albedo < 1.03 && albedo > least, qPrintable(QString::number(albedo)));
    }

    void aVolumeFollowsBeersLaw() {
        addWall();
        studio.subject().scale = glm::dvec3(2);
        const glm::dvec3 left(0.2, 0.5, 0.8);
        const glm::dvec4 srgb = Color::fromLinear({left, 1}).srgb;
        for (const double thickness : {0.125, 0.25, 0.5}) { // and the object's scale is 2
            const Picture picture =
                studio.with(clearGlass + ", 'attenuationDistance': 0.5",
                            {{"thickness", thickness}, {"attenuationColor", QJsonArray{srgb.r, srgb.g, srgb.b}}});
            COMPARE_COLOR(picture.at({100, 60}), 0.96 * glm::pow(left, glm::dvec3(4 * thickness)), 0.008F);
        }
    }

    void aVolumeFollowsSnellsLaw() {
        addWall();
        studio.subject().scale = glm::dvec3(2);
        studio.subject().rotation.y = 30;
        const auto shift = [](double index) { return std::sin(M_PI / 6 - std::asin(0.5 / index)); };
        COMPARE_WITHIN(edgeOf(studio.with(clearGlass)), 0, 0.01);
        COMPARE_WITHIN(edgeOf(studio.with(clearGlass + ", 'thickness': 0.5")), shift(1.5), 0.01);
        const Picture split = studio.with(clearGlass + ", 'thickness': 0.5, 'dispersion': 16");
        COMPARE_WITHIN(edgeOf(split, 0), shift(1.3), 0.01);
        COMPARE_WITHIN(edgeOf(split, 2), shift(1.7), 0.01);
    }

    void roughGlassBlursInPlace() {
        addWall();
        float leaked = 0;
        for (const double roughness : {0.4, 0.5, 0.6}) {
            const Picture picture = studio.with("'color': '#ffffff', 'transmission': 1", {{"roughness", roughness}});
            QVERIFY(picture.at({76, 60}).g > leaked + 0.01F);
            leaked = picture.at({76, 60}).g;
            COMPARE_WITHIN(edgeOf(picture), 0, 0.03);
        }
    }

    void glassHidesGlassButNoTransparentSurface() {
        addWall();
        // The larger one's middle is nearer, and so it is drawn last; its right end is further.
        SceneObject& other = studio.add("Other", "sheet", {}, {0, 0, 0.1}, {3, 3, 1});
        other.rotation.y = 30;
        other.material = {.effect = "standard",
                          .values = {{"color", "#ff0000"}, {"roughness", 0}, {"transmission", 1}}};
        COMPARE_COLOR(studio.with(clearGlass).at({110, 60}), white * 0.96F);
        studio.add("Veil", "sheet", "#00000080", {1, 0, -1.5});
        COMPARE_COLOR(studio.with(clearGlass).at({110, 60}), white * 0.48F);
    }

    void aFilmFollowsAirysSum() {
        studio.useEvenSky(4);
        for (const double nanometers : {105.0, 210.0, 300.0}) {
            const glm::vec3 shown =
                studio.with(blackMirror + ", 'iridescence': 1, 'ior': 2", {{"iridescenceThickness", nanometers}})
                    .at(middle);
            for (const auto& [channel, wavelength] : {std::pair(0, 612), {1, 549}, {2, 456}}) {
                const double top = (1 - 1.3) / (1 + 1.3);
                const auto below = (1.3 - 2) / (1.3 + 2) * std::polar(1.0, 4 * M_PI * 1.3 * nanometers / wavelength);
                COMPARE_WITHIN(shown[channel] / 4, std::norm((top + below) / (1.0 + top * below)), 0.006);
            }
        }
    }

    void anisotropyStretchesAlongItsDirection() {
        const QByteArray metal = "'color': '#ffffff', 'metallic': 1, 'roughness': 0.5, 'anisotropy': 0.8";
        studio.shineFrom(0, 0.1);
        const double along = 0.25 + 0.75 * 0.64;
        COMPARE_WITHIN(studio.with(metal).at(middle).g, 0.1 / (4 * along * 0.25), 0.003);
        studio.shineFrom(60);
        QVERIFY(studio.with(metal).at(middle).g > 5 * studio.with(metal + ", 'anisotropyRotation': 90").at(middle).g);
    }

    void sheenGathersAtTheEdge() {
        studio.start("sphere", "standard");
        studio.shineFrom(0);
        const Picture picture =
            studio.with("'color': '#000000', 'specular': 0, 'sheenColor': '#00ff00', 'sheenRoughness': 0.5");
        COMPARE_COLOR(picture.at(middle), black);
        const float sine = 30.5F / 40, cosine = std::sqrt(1 - sine * sine);
        COMPARE_COLOR(picture.at({110, 60}), green * 6.0F * std::pow(sine, 4.0F) / (8 * (2 - cosine)));
    }

    void translucencyLetsLightFromBehind() {
        studio.shineFrom(120);
        COMPARE_COLOR(studio.with("'translucency': 0.5, 'translucencyColor': '#00ff00', 'specular': 0").at(middle),
                      green / 4.0F);
    }

    void parallaxShiftsByDepthTimesTangent() {
        studio.subject().rotation.y = 45;
        const QJsonObject maps{
            {"colorMap", studio.imageOf(QList<QColor>(64, Qt::black) + QList<QColor>(64, Qt::white))},
            {"heightMap", studio.imageOf({QColor(128, 128, 128)})}};
        const auto edge = [&](const QByteArray& scale) {
            const Picture picture = studio.with("'color': '#ffffff', 'lit': false, 'heightScale': " + scale, maps);
            double dark = 0;
            for (int x = 65; x < 95; ++x)
                dark += 1 - picture.at({x, 60}).g;
            return (dark - 15) / Studio::pixelsPerUnit;
        };
        COMPARE_WITHIN(edge("0"), 0, 0.01);
        // Half of 0.2 of the sheet's side lies below it, and is seen 45 degrees aside.
        COMPARE_WITHIN(edge("0.2"), -0.2 * std::sqrt(0.5), 0.01);
    }

    void aMapCanHaveItsOwnMapping() {
        const QString halves = studio.imageOf({Qt::red, Qt::red, Qt::blue, Qt::blue});
        const QByteArray glowing = "'emissive': '#ffffff', 'offset': [0.5, 0]";
        const auto leftWith = [&](const QByteArray& mapping) {
            QJsonObject map = json('{' + mapping + '}').toObject();
            map["image"] = halves;
            return studio.with(glowing, {{"emissiveMap", map}}).at({60, 80});
        };
        COMPARE_COLOR(leftWith(""), blue);
        COMPARE_COLOR(leftWith("'uv': 1"), red);
        COMPARE_COLOR(leftWith("'tiling': [-1, 1]"), blue);
        COMPARE_COLOR(leftWith("'rotation': -90"), blue);
        COMPARE_COLOR(leftWith("'rotation': -90, 'offset': [0.5, 0]"), red);
    }

    void aTurnedNormalMapTurnsItsNormals() {
        studio.shineFrom(60);
        const auto shown = [&](const QColor& normal, const QByteArray& mapping) {
            return studio
                .with("'color': '#ffffff', 'specular': 0, " + mapping, {{"normalMap", studio.imageOf({normal})}})
                .at(middle);
        };
        COMPARE_COLOR(shown({238, 128, 191}, "'rotation': 0"), white);
        COMPARE_COLOR(shown({128, 238, 191}, "'rotation': 90"), white);
        COMPARE_COLOR(shown({17, 128, 191}, "'tiling': [-1, 1]"), white);
    }

    void cutOutsKeepTheirCoverFarAway() {
        QImage blades(512, 512, QImage::Format_ARGB32);
        for (int y = 0; y < blades.height(); ++y)
            for (int x = 0; x < blades.width(); ++x)
                blades.setPixel(x, y, qRgba(255, 255, 255, (x + y / 3) % 10 < 3 ? 255 : 0));
        const QString map = studio.writeImage(blades);
        for (const double side : {2.5, 0.7}) {
            studio.subject().scale = glm::dvec3(side);
            const Picture picture =
                studio.with("'color': '#ffffff', 'lit': false, 'alphaMode': 'mask'", {{"colorMap", map}});
            COMPARE_WITHIN(picture.sum().g / std::pow(side * Studio::pixelsPerUnit, 2), 0.3, 0.04);
        }
    }

    void foldingChangesNoValue() {
        studio.subject().material = {
            .effect = studio.writeEffect(
                "uniform vec3 tint = vec3(0.5, 0.0, 1.0); // @fold @color\n"
                "uniform int count = 3; // @fold(tint)\nuniform bool on = true; // @fold\n"
                "#pragma pass p draw(surface)\n"
                "vec4 p(Fragment f) { return vec4(on ? tint * float(count) / 4.0 : vec3(0.0), 1.0); }\n")};
        const auto compilesFor = [&](const QByteArray& values, const glm::vec3& color) {
            const auto before = glCounters.compiles;
            return isNear(studio.with(values).at(middle), color) ? int(glCounters.compiles - before) : -1;
        };
        QVERIFY(compilesFor("", glm::vec3(0.214, 0, 1) * 0.75F) > 0);
        QCOMPARE(compilesFor("'tint': '#00ff00'", green * 0.75F), 1);
        QCOMPARE(compilesFor("'tint': '#ff0000', 'count': 1", red / 4.0F), 0);
        QCOMPARE(compilesFor("'on': false", black), 1);
    }

    void onlyTexturesThatAreSetCount() {
        QByteArray declarations, product;
        QJsonObject values;
        for (int index = 0; index < 60; ++index) {
            const QByteArray name = "map" + QByteArray::number(index);
            declarations += "uniform sampler2D " + name + ";\n";
            product += " * texture(" + name + ", f.uv)";
            if (index % 5 == 4)
                values[name] = studio.imageOf({index == 59 ? Qt::yellow : Qt::white});
        }
        studio.subject().material = {
            .effect = studio.writeEffect(declarations +
                                         "#pragma pass p draw(surface)\nvec4 p(Fragment f) { return vec4(1.0)" +
                                         product + "; }\n")};
        COMPARE_COLOR(studio.with("", values).at(middle), red + green);
    }
};

LIMN_TEST(StandardTest)
#include "StandardTest.moc"
