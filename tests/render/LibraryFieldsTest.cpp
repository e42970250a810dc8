#include "tests/render/LibraryStudio.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

namespace {

constexpr float pixels = LibraryStudio::side * LibraryStudio::side;

struct Statistics {
    float mean = 0;
    float deviation = 0;
    float largestStep = 0; ///< From a pixel to the next.
    int grays = 0;         ///< Pixels that are neither 0 nor 1.
    bool isInRange = true;
};

Statistics statisticsOf(const Picture& picture) {
    Statistics found{.mean = picture.sum().r / pixels};
    picture.forEachPixel([&](const glm::vec2& pixel) {
        const glm::vec3 here = picture.at(pixel);
        found.deviation += (here.r - found.mean) * (here.r - found.mean) / pixels;
        found.grays += int(here.r > 0.02F && here.r < 0.98F);
        found.isInRange = found.isInRange && here.g == 1;
        for (const glm::vec2 before : {pixel - glm::vec2(1, 0), pixel - glm::vec2(0, 1)})
            found.largestStep = std::max(found.largestStep, std::abs(picture.at(glm::max(before, 0.5F)).r - here.r));
    });
    found.deviation = std::sqrt(found.deviation);
    return found;
}

struct Case {
    QString expression;
    double expected = 0;
};

QStringList expressionsOf(const std::vector<Case>& cases) {
    QStringList expressions;
    for (const Case& each : cases)
        expressions << each.expression;
    return expressions;
}

QByteArray about(const Case& each, const Statistics& found) {
    return QString("%1: mean %2, deviation %3, largest step %4, %5 grays")
        .arg(each.expression)
        .arg(found.mean)
        .arg(found.deviation)
        .arg(found.largestStep)
        .arg(found.grays)
        .toUtf8();
}

} // namespace

/// The library's noises, shapes and patterns, by the properties of their pictures.
class LibraryFieldsTest : public QObject {
    Q_OBJECT

    LibraryStudio m_studio;

    /// Each has about one feature in a unit, and `expected` as its mean.
    void verifyNoises(const QString& include, const std::vector<Case>& cases) {
        m_studio.useFields({include}, expressionsOf(cases));
        for (int index = 0; index < int(cases.size()); ++index) {
            const Statistics far = statisticsOf(m_studio.field(index, 97.3, -40));
            QVERIFY2(far.isInRange && std::abs(far.mean - cases[index].expected) < 0.015 && far.deviation > 0.07,
                     about(cases[index], far));
            // It crosses the borders of cells, of repeats, and between negative and positive.
            const Statistics near = statisticsOf(m_studio.field(index, 2.2, -1.1));
            QVERIFY2(near.largestStep < 0.1 && near.deviation > 0.03, about(cases[index], near));
        }
    }

private slots:
    void smoothNoisesAreEvenAndContinuous() {
        verifyNoises("procedural", {{"valueNoise(f.uv, 1.0)", 0.5},
                                    {"valueNoise(f.uv.xyx * vec3(1, 1, 0.37), 1.0)", 0.5},
                                    {"gradientNoise(f.uv, 1.0)", 0.5},
                                    {"gradientNoise(f.uv.xyx * vec3(1, 1, 0.37), 1.0)", 0.5},
                                    {"simplexNoise(f.uv, 1.0)", 0.5},
                                    {"simplexNoise(f.uv.xyx, 1.0)", 0.5},
                                    {"simplexNoise(f.uv.xyx * vec3(1, 1, -0.37), 1.0)", 0.5},
                                    {"fractalNoise(f.uv, 1.0, 3, 0.5)", 0.5},
                                    {"fractalNoise(f.world, 1.0, 3, 0.5)", 0.5},
                                    {"colorNoise(f.uv.xyx * vec3(1, 1, 0.37), 1.0).b", 0.5}});
    }

    void ridgesFollowTheFractal() {
        m_studio.useFields({"procedural"}, {"ridgedNoise(f.world, 4.0, 2, 0.5)", "fractalNoise(f.world, 4.0, 2, 0.5)"});
        const Picture fractal = m_studio.field(1);
        COMPARE_PICTURE(m_studio.field(0), [&](const glm::vec2& pixel) {
            return glm::vec3(std::max(1 - 4 * std::abs(fractal.at(pixel).r - 0.5F), 0.0F), 1, 0);
        });
    }

    /// A distance changes no faster than the position does.
    void voronoiGivesDistances() {
        const std::vector<Case> cases{{"0.5 * voronoi(f.uv, 1.0, 1.0).nearest", 0.5},
                                      {"0.5 * voronoi(f.uv.xyx * vec3(0.8, 1, 0.6), 1.0, 1.0).nearest", 0.5},
                                      {"voronoiEdge(f.uv, 1.0, 1.0)", 1},
                                      {"voronoiEdge(f.uv.xyx * vec3(0.8, 1, 0.6), 1.0, 1.0)", 1}};
        m_studio.useFields({"voronoi"}, expressionsOf(cases));
        for (int index = 0; index < int(cases.size()); ++index) {
            const Statistics found = statisticsOf(m_studio.field(index, 8, -4));
            const double steepest = cases[index].expected * 8 / LibraryStudio::side;
            QVERIFY2(found.isInRange && std::abs(found.largestStep - steepest) < 0.008, about(cases[index], found));
        }
    }

    void whiteNoiseIsUniform() {
        const std::vector<Case> cases{{"cellNoise(f.uv, 1.0)"},
                                      {"cellColor(f.uv.xyy, 1.0).g"},
                                      {"randomRange(f.uv.x / 128.0 + f.uv.y, 0.0, 1.0)"}};
        m_studio.useFields({"hash"}, expressionsOf(cases));
        for (int index = 0; index < int(cases.size()); ++index) {
            const Statistics found = statisticsOf(m_studio.field(index, LibraryStudio::side, -64));
            QVERIFY2(found.isInRange && std::abs(found.mean - 0.5) < 0.01 &&
                         std::abs(found.deviation - std::sqrt(1.0 / 12)) < 0.005,
                     about(cases[index], found));
        }
    }

    void tilingNoisesRepeatWithoutASeam() {
        const std::vector<Case> cases{{"tilingValueNoise(f.uv, 3)"},
                                      {"tilingGradientNoise(f.uv, 3)"},
                                      {"tilingFractalNoise(f.uv, 3, 3, 0.5)"},
                                      {"0.5 * tilingVoronoi(f.uv, 3, 1.0).nearest"},
                                      {"tilingVoronoiEdge(f.uv, 3, 1.0)"}};
        m_studio.useFields({"procedural", "voronoi"}, expressionsOf(cases));
        for (int index = 0; index < int(cases.size()); ++index) {
            const Picture acrossTheSeams = m_studio.field(index, 1, -0.5);
            const Statistics found = statisticsOf(acrossTheSeams);
            QVERIFY2(found.isInRange && found.largestStep < 0.07 && found.deviation > 0.05, about(cases[index], found));
            QCOMPARE(m_studio.field(index, 1, 6.5).differences(acrossTheSeams, 1), 0);
        }
    }

    void shapesCoverTheirAreaWithSoftEdges() {
        const std::vector<Case> cases{{"circleShape(f.uv, 0.3)", M_PI * 0.09},
                                      {"ringShape(f.uv, 0.3, 0.1)", 2 * M_PI * 0.03},
                                      {"ringShape(f.uv, 0.3, 0.004)", 2 * M_PI * 0.3 * 0.004},
                                      {"boxShape(f.uv, vec2(0.7, 0.4), 0.1)", 0.28 - (4 - M_PI) * 0.01},
                                      {"polygonShape(f.uv, 5, 0.4)", 2.5 * 0.16 * std::sin(2 * M_PI / 5)},
                                      {"starShape(f.uv, 6, 0.45, 0.2)", 6 * 0.45 * 0.2 * std::sin(M_PI / 6)},
                                      {"lineShape(f.uv, vec2(0.2), vec2(0.5, 0.6), 0.1)", 0.05 + M_PI * 0.0025},
                                      {"fillShape(1000.0 * (f.uv.x + 0.2 * f.uv.y - 0.4))", 0.3},
                                      {"strokeShape(f.uv.x + 0.2 * f.uv.y - 0.4, 0.1)", 0.1}};
        m_studio.useFields({"shapes"}, expressionsOf(cases));
        for (int index = 0; index < int(cases.size()); ++index) {
            const Statistics found = statisticsOf(m_studio.field(index));
            QVERIFY2(found.isInRange && std::abs(found.mean / cases[index].expected - 1) < 0.01 && found.grays > 100 &&
                         found.grays < 600,
                     about(cases[index], found));
        }
    }

    void patternsKeepTheirMeanAtAnyDistance() {
        const std::vector<Case> cases{{"stripePattern(f.uv.x, 5.0, 0.3)", 0.3},
                                      {"checkerPattern(f.uv, 6.0)", 0.5},
                                      {"checkerPattern(f.world, 6.0)", 0.5},
                                      {"gridPattern(f.uv, 5.0, 0.2)", 0.36},
                                      {"dotPattern(f.uv, 5.0, 0.6)", M_PI * 0.09},
                                      {"brickPattern(f.uv, 6.0, 2.0, 0.2, 0.5).mask", 0.8 * 0.9},
                                      {"hexagonPattern(f.uv * vec2(1, 1.03923), 5.0, 0.2).mask", 0.64}};
        m_studio.useFields({"patterns"}, expressionsOf(cases));
        for (int index = 0; index < int(cases.size()); ++index) {
            const Statistics near = statisticsOf(m_studio.field(index, 1, -0.3));
            QVERIFY2(near.isInRange && std::abs(near.mean - cases[index].expected) < 0.005 && near.deviation > 0.4 &&
                         near.grays > 500,
                     about(cases[index], near));
            for (const double span : {7.0, 411.0}) {
                const Statistics far = statisticsOf(m_studio.field(index, span, -0.3));
                QVERIFY2(far.isInRange && std::abs(far.mean - cases[index].expected) < 0.01 &&
                             (span < 10 || far.deviation < 0.03),
                         about(cases[index], far));
            }
        }
    }

    void ditherHasEveryLevel() {
        m_studio.useFields({"patterns"}, {"ditherPattern(start, f.pixel)"});
        for (const int level : {0, 1, 7, 21, 32, 63, 64}) {
            const Statistics found = statisticsOf(m_studio.field(0, 1, level / 64.0));
            QCOMPARE(found.grays, 0);
            QCOMPARE(found.mean * 64, float(level));
        }
        COMPARE_PICTURE(m_studio.field(0, 1, 0.5),
                        [](const glm::vec2& pixel) { return glm::vec3((int(pixel.x) + int(pixel.y) + 1) % 2, 1, 0); });
    }
};

LIMN_TEST(LibraryFieldsTest)
#include "LibraryFieldsTest.moc"
