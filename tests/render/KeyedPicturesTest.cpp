#include "core/frame/Rehearsal.h"
#include "tests/render/Studio.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

#include <QTest>

using namespace limn;
using namespace limn::test;

class KeyedPicturesTest : public QObject {
    Q_OBJECT

    static QJsonValue between(const QByteArray& from, const QByteArray& to) {
        return json("{'keys': [{'time': 0, 'value': " + from + "}, {'time': 2, 'value': " + to + "}]}");
    }

    Studio m_studio;

private slots:
    void init() { m_studio.reset(); }

    void aKeyedSceneIsTheSceneWithItsValuesWrittenOut() {
        m_studio.project.light.shadows = true;
        m_studio.add("Wall", "cube", "#ffffff", {0, 0, -2}, {4, 3, 0.1}).material.reset();
        m_studio.add("Ball", "sphere", "#bc00bc", {0.5, 0, 0});
        m_studio.addEffect("outline", {{"width", 6}}, {"Ball"});
        const Picture still = m_studio.render();
        SceneObject& ball = m_studio.project.objects[1];
        ball.keys["position"] = between("[-1, 0, 0]", "[2, 0, 0]");
        ball.material.value().values["color"] = between("'#ff0000'", "'#0000ff'");
        m_studio.project.effects[0].values["width"] = between("2", "10");
        m_studio.project.light.keys["azimuth"] = between("-70", "0");
        m_studio.project.camera.value().keys["height"] = between("2", "4");
        m_studio.restage();
        for (const double seconds : {2.0, 1.0, 0.0, 1.0}) {
            m_studio.still.seconds = seconds;
            const int differences = m_studio.draw().differences(still);
            QVERIFY2(seconds == 1 ? differences == 0 : differences > 500, qPrintable(QString::number(differences)));
        }
    }

    void rehearsedKeysPlayWithoutCompilingOrAllocating() {
        m_studio.add("Ball", "sphere");
        m_studio.addEffect("outline", {{"width", between("0", "20")}});
        m_studio.addEffect("dissolve", {{"amount", between("0", "0.5")}}).keys["enabled"] = between("false", "true");
        const Stage& stage = m_studio.restage();
        for (const double seconds : rehearsedMoments(stage)) {
            m_studio.still.seconds = seconds;
            m_studio.draw();
        }
        const GlCounters before = glCounters;
        for (int frame = 0; frame <= 25; ++frame) {
            m_studio.still.seconds = frame / 10.0;
            m_studio.draw();
        }
        QVERIFY(glCounters == before);
    }

    void oneMaterialOfAMeshIsATarget() {
        Gltf gltf;
        const int second = gltf.floats({-1.5, 0, 0, -0.5, 0, 0, -1.5, 1, 0}, "VEC3");
        gltf.primitive("{'attributes': {'POSITION': 0}, 'material': 0}, {'attributes': {'POSITION': " +
                       QByteArray::number(second) + "}, 'material': 1}");
        gltf.set("materials", "[{'name': 'Skin'}, {'name': 'Eyes'}]");
        m_studio.add("Head", "cube").model = m_studio.folder.write("head.glb", gltf.glb());
        const QString mask = m_studio.writeEffect("#pragma pass paint draw(screen)\nvec4 paint(Fragment f) {\n"
                                                  "return vec4(0.0, isSolidTarget(f.pixel), f.id == 2, 1.0); }\n");
        m_studio.addEffect(mask).exclude = QStringList{materialTarget("Eyes")};
        const Picture picture = m_studio.render();
        COMPARE_COLOR(picture.at(pixelOf(0.2F, 0.2F)), green + blue);
        COMPARE_COLOR(picture.at(pixelOf(-1.3F, 0.2F)), blue); // no target, and still its node's id
    }
};

LIMN_TEST(KeyedPicturesTest)
#include "KeyedPicturesTest.moc"
