#include "core/editing/CameraEdits.h"
#include "core/project/CameraKeys.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

namespace {

bool standsAt(const Camera& camera, double seconds, const glm::dvec3& place) {
    return glm::distance(cameraAt(camera, seconds).position, place) < 1e-9;
}

} // namespace

/// How a keyed camera gets from one key to the next.
class CameraPathTest : public QObject {
    Q_OBJECT

private slots:
    void anOrbitSwingsRoundAMovingTarget() {
        Camera camera;
        camera.keys["position"] =
            test::json("{'keys': [{'time': 0, 'value': [2, 0, -2]}, {'time': 2, 'value': [-4, 6, -4]}]}");
        camera.keys["target"] =
            test::json("{'keys': [{'time': 0, 'value': [0, 0, 0]}, {'time': 2, 'value': [0, 6, 0]}]}");
        QVERIFY(standsAt(camera, 1, {-1, 3, -3}));
        camera.path = CameraPath::Orbit;
        QVERIFY(standsAt(camera, 1, {0, 3, -3 * std::sqrt(2.0)}));
        QVERIFY(standsAt(camera, -1, {2, 0, -2}));
        QVERIFY(standsAt(camera, 2, {-4, 6, -4}));
    }

    void onlyACamerasFirstKeysMakeItOrbit() {
        const Camera front{.position = {0, 0, 5}};
        const Camera back{.position = {0, 0, -5}};
        Camera fresh;
        setCameraFromView(fresh, front, {0, true});
        setCameraFromView(fresh, back, {2, true});
        QCOMPARE(glm::length(cameraAt(fresh, 1).position), 5.0);

        Camera saved = front;
        saved.keys["position"] = test::json("{'keys': [{'time': 0, 'value': [0, 0, 5]}]}");
        setCameraFromView(saved, back, {2, true});
        QVERIFY(standsAt(saved, 1, {0, 0, 0}));
    }
};

LIMN_TEST(CameraPathTest)
#include "CameraPathTest.moc"
