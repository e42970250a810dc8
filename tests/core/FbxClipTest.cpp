#include "tests/core/ModelCase.h"
#include "tests/support/Fbx.h"

#include <bit>

using namespace limn;
using test::Fbx;
using test::ModelCase;
using Keys = std::vector<Fbx::Key>;

namespace {

constexpr int constant = 0x2, linear = 0x4, cubic = 0x408, automatic = 0x2108;

} // namespace

class FbxClipTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    ModelCase played(const Fbx& fbx) const { return {m_folder, "a.fbx", fbx.text(), "Move"}; }

    static Fbx lasting(double start, double stop) {
        Fbx fbx;
        fbx.clipProperties = {Fbx::number("LocalStart", qRound64(start * Fbx::second)),
                              Fbx::number("LocalStop", qRound64(stop * Fbx::second))};
        return fbx;
    }

private slots:
    void keysAreJoinedInTheirOwnWay_data() {
        QTest::addColumn<Keys>("keys");
        QTest::addColumn<double>("x"); // after a quarter of a second
        QTest::newRow("linear") << Keys{{0, 0, linear}, {1, 320}} << 0.8;
        QTest::newRow("constant") << Keys{{0, 0, constant}, {1, 320}} << 0.0;
        QTest::newRow("constant, on its key") << Keys{{0, 0, constant}, {0.25, 100, constant}, {1, 320}} << 1.0;
        QTest::newRow("constant next") << Keys{{0, 0, constant | 0x100}, {1, 320}} << 3.2;
        QTest::newRow("flat") << Keys{{0, 0, cubic}, {1, 320}} << 0.5;
        QTest::newRow("sloped") << Keys{{0, 0, cubic, {640, 320}}, {1, 0, cubic}} << 0.75;
        QTest::newRow("automatic") << Keys{{-1, -100, automatic}, {0, 0, automatic}, {1, 100, automatic}} << 0.25;
        // Both handles reach 0.5, so a quarter of the time lies at the Bezier's 0.20196.
        QTest::newRow("weighted") << Keys{{0, 0, cubic | 0x3000000, {0, 0, std::bit_cast<float>(5000 << 16 | 5000)}},
                                          {1, 100}}
                                  << 0.1059;
        QTest::newRow("a step among curves")
            << Keys{{0, 0, cubic}, {0.2, 100, constant}, {0.2501, 0, cubic}, {1, 99}} << 1.0;
    }

    void keysAreJoinedInTheirOwnWay() {
        QFETCH(Keys, keys);
        QFETCH(double, x);
        Fbx fbx = lasting(0, 1);
        fbx.animate(fbx.addNode("Box", {}), "Lcl Translation", 0, keys);
        for (const QByteArray& bytes : {fbx.text(), fbx.binary(7500)})
            COMPARE_NEAR(ModelCase(m_folder, "a.fbx", bytes, "Move").placed({}, 0.25), glm::vec3(x, 0, 0));
    }

    void anglesAreJoinedAndNotTurns() {
        for (const glm::dvec3& end : {glm::dvec3(0, 0, 1440), {120, 0, 120}, {-400, 170, 30}}) {
            Fbx fbx;
            const qint64 blade = fbx.addNode("Blade", {});
            for (int axis = 0; axis < 3; ++axis)
                fbx.animate(blade, "Lcl Rotation", axis, 0, end[axis]);
            const ModelCase loaded = played(fbx);
            for (int frame = 0; frame < 20; ++frame) {
                const glm::vec3 wanted = placementMatrix({}, end * (frame / 20.0), glm::dvec3(1)) * glm::dvec4(1);
                QCOMPARE_LT(glm::distance(loaded.placed(glm::vec3(1), frame / 10.0), wanted), 0.002);
            }
        }
    }

    void anglesThatFlipBetweenFramesTakeTheShortWay() {
        const auto tipOf = [&](const glm::dvec3& from, const glm::dvec3& to, double seconds, int flags, int asks = 0) {
            Fbx fbx;
            const qint64 bone = fbx.addNode("Bone", {}, 0, {Fbx::number("QuaternionInterpolate", asks)});
            for (int axis = 0; axis < 3; ++axis)
                fbx.animate(bone, "Lcl Rotation", axis, {{0, from[axis], flags}, {seconds, to[axis], flags}});
            return played(fbx).placed({1, 0, 1}, seconds / 2);
        };
        const double frame = 1.0 / 30;
        COMPARE_NEAR(tipOf({0, 0, 170}, {0, 0, -170}, frame, linear), glm::vec3(-1, 0, 1));
        COMPARE_NEAR(tipOf({0, 85, 0}, {180, 85, 180}, frame, cubic), glm::vec3(1, 0, -1));
        COMPARE_NEAR(tipOf({0, 0, 90}, {0, 0, -170}, frame, constant), glm::vec3(0, 1, 1));
        COMPARE_NEAR(tipOf({0, 0, 170}, {0, 0, -170}, 1, linear), glm::vec3(1, 0, 1));
        COMPARE_NEAR(tipOf({0, 0, 170}, {0, 0, -170}, 1, linear, 2), glm::vec3(-1, 0, 1));
    }

    void aClipMayStartBetweenKeysAndOutlastThem() {
        for (const auto& [mode, x] : {std::pair("C", 4.0), {"R", 1.0}, {"M", 3.0}, {"A", 5.0}, {"K", 5.0}}) {
            Fbx fbx = lasting(0.5, 4);
            fbx.animate(fbx.addNode("Box", {}), "Lcl Translation", 0, {{0, 0}, {2, 400}},
                        {{"Post-Extrapolation", {}, {{"Type", {mode}}, {"Repetition", {-1}}}}});
            const ModelCase loaded = played(fbx);
            QCOMPARE(loaded.model().clips.at(0).seconds, 3.5);
            COMPARE_NEAR(loaded.placed({}, 0), glm::vec3(1, 0, 0));
            COMPARE_NEAR(loaded.placed({}, 2), glm::vec3(x, 0, 0));
        }
    }

    void layersAddUpOrTakeOver_data() {
        QTest::addColumn<int>("mode");
        QTest::addColumn<int>("mute");
        QTest::addColumn<double>("x");
        QTest::addColumn<double>("degrees");
        QTest::addColumn<double>("scale");
        QTest::newRow("additive") << 0 << 0 << 3.0 << 50.0 << 8.0;
        QTest::newRow("override") << 1 << 0 << 4.0 << 60.0 << 4.0;
        QTest::newRow("pass through") << 2 << 0 << 2.5 << 40.0 << 4.0;
        QTest::newRow("mute") << 0 << 1 << 1.0 << 20.0 << 4.0;
    }

    void layersAddUpOrTakeOver() {
        QFETCH(int, mode);
        QFETCH(int, mute);
        QFETCH(double, x);
        QFETCH(double, degrees);
        QFETCH(double, scale);
        Fbx fbx;
        const qint64 box = fbx.addNode("Box", {});
        for (const glm::dvec2& values : {glm::dvec2(100, 20), {400, 60}}) {
            const bool isBase = values.x == 100;
            const qint64 layer = fbx.addLayer({Fbx::number("BlendMode", mode), Fbx::number("Mute", isBase ? 0 : mute)});
            fbx.animate(layer, "Weight", 0, 0, 100);
            fbx.animate(box, "Lcl Translation", 0, values.x, values.x);
            fbx.animate(box, "Lcl Rotation", 2, values.y, values.y);
            fbx.animate(box, "Lcl Scaling", 0, 4, 4);
        }
        const glm::vec3 wanted = placementMatrix({x, 0, 0}, {0, 0, degrees}, {scale, 1, 1}) * glm::dvec4(1);
        QCOMPARE_LT(glm::distance(played(fbx).placed(glm::vec3(1), 1), wanted), 0.005);
    }

    void aScaleMayChangeItsSign() {
        Fbx fbx;
        fbx.animate(fbx.addNode("Box", {{"Lcl Rotation", {0, 0, 90}}}), "Lcl Scaling", 1, 1, -1);
        const ModelCase loaded = played(fbx);
        COMPARE_NEAR(loaded.placed({1, 1, 1}, 0.5), glm::vec3(-0.5, 1, 1));
        COMPARE_NEAR(loaded.placed({1, 1, 1}, 1.5), glm::vec3(0.5, 1, 1));
    }

    void aClipShowsAndHidesAMesh() {
        Fbx fbx;
        const qint64 flash = fbx.addNode("Flash", {}, 0, {Fbx::number("Visibility", 0.0)});
        fbx.animate(flash, "Visibility", 0, {{0, 0, constant}, {1, 1, constant}, {2, 0, constant}, {3, 0}});
        const ModelCase loaded = played(fbx);
        VERIFY_SILENT(loaded.said);
        QCOMPARE(loaded.paths(), "M, M/Flash");
        for (const double seconds : {0.0, 0.99, 1.0, 1.99, 2.0})
            COMPARE_NEAR(loaded.placed({1, 0, 0}, seconds), glm::vec3(int(seconds) == 1, 0, 0));
    }
};

LIMN_TEST(FbxClipTest)
#include "FbxClipTest.moc"
