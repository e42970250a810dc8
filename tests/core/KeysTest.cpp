#include "core/editing/CameraEdits.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/KeyEdits.h"
#include "core/editing/Moving.h"
#include "core/editing/SceneEdits.h"
#include "core/editing/Snapshots.h"
#include "core/editing/Workspace.h"
#include "core/project/CameraKeys.h"
#include "core/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

#include <QJsonDocument>

#include <random>

using namespace limn;
using namespace limn::test;

namespace {

/// `'` stands for `"`.
Project parsed(QString text, const QString& path = "/keys.limn") {
    Diagnostics diagnostics;
    Project project = parseProject(text.replace('\'', '"'), path, diagnostics).value();
    if (!diagnostics.empty())
        QTest::qFail(qPrintable(diagnostics.toString()), __FILE__, __LINE__);
    return project;
}

Curve curveOf(const QByteArray& keys, Mixing mixing) {
    return {readKeys(test::json("{'keys': " + keys + '}')).value(), mixing};
}

double numberOf(const Look& look, const char* name) {
    return look.values.at(look.effect->parameterIndex(name)).numbers.x;
}

class RandomKeyer {
public:
    RandomKeyer(Workspace& workspace, unsigned seed) : m_workspace(workspace), m_random(seed) {}

    void edit() {
        m_workspace.document().setTime(timeOfFrame(below(20), 30));
        m_workspace.setAutoKey(below(2) == 0);
        const KeyedValues values = keyedValues(m_workspace.project(), m_workspace.assets());
        m_workspace.edit("edit", [&](Project& project, const Scene& scene) {
            values.empty() || below(2) == 0 ? editValue(project, scene) : editKeys(project, values);
        });
    }

private:
    int below(size_t count) { return int(m_random() % count); }
    glm::dvec3 vector() { return glm::dvec3(below(41), below(41), below(41)) / 10.0 + 0.1; }

    void editValue(Project& project, const Scene& scene) {
        const Keying keying = m_workspace.keying();
        EffectEntry& entry = project.effects[0];
        const std::vector<Parameter>& parameters = m_workspace.stage().effects[0].look.effect->parameters;
        const Parameter& parameter = parameters[below(parameters.size())];
        const HeldSelection held(project, scene, *m_workspace.stage().poseAt(keying.seconds));
        const std::function<void()> edits[] = {
            [&] {
                setValue(entry.values, parameter.name, encodeValue(parameter, {vector() / 5.0, 1}), keying);
            },
            [&] { commandKeys(entry.values, parameter, KeyCommand::Toggle, parameter.initial, keying.seconds); },
            [&] { setEnabled(entry, below(2) == 0, keying); },
            [&] { held.move(project, placementMatrix(vector(), vector() * 40.0, glm::dvec3(1)), keying); },
            [&] { editFields(project, keying, [&] { project.light.azimuth = below(360); }); },
            [&] {
                editFields(project, keying,
                           [&] { project.backgroundTop = Color::fromHex(below(2) ? "#123456" : "#ff0000"); });
            },
            [&] {
                setCameraFromView(project.cameras["Shot"], {.position = vector(), .orthographic = below(2) == 0},
                                  keying);
            },
            [&] { keepSnapshot(project, scene, QString::number(below(2))); },
            [&] { project.snapshots.empty() ? QString() : swapInSnapshot(project, scene, 0); },
        };
        edits[below(std::size(edits))]();
    }

    void editKeys(Project& project, const KeyedValues& values) {
        KeySelection some;
        for (const KeyedValue& value : values)
            for (const Key& key : value.curve.value().keys())
                if (below(4) == 0)
                    some.emplace(value.id, key.time);
        const double shift = below(9) / 30.0;
        const std::function<void()> edits[] = {
            [&] {
                changeKeys(project, values, some,
                           [&](Key& key, const Curve&) { key.time = shiftedTime(key.time, shift, 30); });
            },
            [&] {
                changeKeys(project, values, some, [&](Key& key, const Curve&) { key.ease = {Easing::Kind(below(3))}; });
            },
            [&] { deleteKeys(project, values, some, shift); },
            [&] { addKey(project, values[below(values.size())], shift); },
            [&] { pasteKeys(project, m_workspace.assets(), copyKeys(values, some), shift, {}); },
        };
        edits[below(std::size(edits))]();
    }

    Workspace& m_workspace;
    std::mt19937 m_random;
};

} // namespace

class KeysTest : public QObject {
    Q_OBJECT

private slots:
    void aBezierMeetsItsOwnPoints() {
        std::mt19937 random(1);
        const auto share = [&] { return double(random() % 1001) / 1000; };
        for (int round = 0; round < 2000; ++round) {
            const Easing ease{Easing::Kind::Bezier, {share(), 3 * share() - 1, share(), 3 * share() - 1}};
            const double t = share();
            const auto at = [t](double a, double b) {
                return 3 * (1 - t) * (1 - t) * t * a + 3 * (1 - t) * t * t * b + t * t * t;
            };
            QVERIFY(std::abs(ease(at(ease.handles[0], ease.handles[2])) - at(ease.handles[1], ease.handles[3])) < 1e-3);
            QVERIFY(Easing::fromJson(ease.toJson()) == ease);
        }
    }

    void aCurvePassesThroughItsKeysAndStaysBetweenThem() {
        std::mt19937 random(2);
        for (int round = 0; round < 300; ++round) {
            Keys keys;
            for (int count = int(random() % 8); count >= 0; --count)
                insertKey(keys,
                          {double(random() % 50) / 10, double(random() % 200) - 100, {Easing::Kind(random() % 3)}});
            Keys shuffled = keys;
            std::shuffle(shuffled.begin(), shuffled.end(), random);
            const Curve curve(readKeys(withKeys({}, shuffled)).value(), Mixing::Numbers);
            QCOMPARE(curve.valueAt(-1), keys.front().value);
            QCOMPARE(curve.valueAt(99), keys.back().value);
            for (size_t index = 0; index + 1 < keys.size(); ++index) {
                const Key& from = keys[index];
                const Key& to = keys[index + 1];
                const double shares[] = {0.25, 0, 0.15625}; // of the way, a quarter of the time in
                QCOMPARE(curve.valueAt(from.time), from.value);
                QVERIFY(std::abs(curve.numbersAt(glm::mix(from.time, to.time, 0.25)).x -
                                 glm::mix(from.value.toDouble(), to.value.toDouble(), shares[int(from.ease.kind)])) <
                        1e-9);
            }
        }
    }

    void eachKindMixesInItsOwnWay() {
        const auto midway = [](const QByteArray& from, const QByteArray& to, Mixing mixing) {
            return curveOf("[{'time': 0, 'value': " + from + "}, {'time': 2, 'value': " + to + "}]", mixing).valueAt(1);
        };
        QCOMPARE(midway("'#ff0000'", "'#0000ff00'", Mixing::Color), QJsonValue("#bc00bc80"));
        QCOMPARE(midway("[0, 0, 0]", "[0, 1080, 2]", Mixing::Numbers), test::json("[0, 540, 1]"));
        QCOMPARE(midway("2", "5", Mixing::WholeNumbers), QJsonValue(4));
        QCOMPARE(midway("'world'", "'pixels'", Mixing::Hold), QJsonValue("world"));
    }

    void wrongKeysAreNamedAndKept_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("message");
        QTest::newRow("none") << "[]"
                              << ":1: error: the 'keys' of";
        QTest::newRow("no list") << "7"
                                 << "at least one key, not 7";
        QTest::newRow("no value") << "[{'time': 1}]"
                                  << "key 1 of";
        QTest::newRow("time") << "[{'time': 'soon', 'value': 1}]"
                              << "'time' must be";
        QTest::newRow("value") << "[{'time': 0, 'value': 1},\n\n{'time': 1, 'value': 'wide'}]"
                               << ":3: error: key 2 of";
        QTest::newRow("ease") << "[{'time': 0, 'value': 1, 'ease': 'wobbly'}]"
                              << "wobbly";
        QTest::newRow("bezier") << "[{'time': 0, 'value': 1, 'ease': [2, 0, 1, 1]}]"
                                << "'ease' must be";
        QTest::newRow("twice") << "[{'time': 1, 'value': 1}, {'time': 1, 'value': 2}]"
                               << "another key stands at 1 s";
    }

    void wrongKeysAreNamedAndKept() {
        QFETCH(QString, keys);
        QFETCH(QString, message);
        for (const QString holder : {"'effects': [{'effect': 'outline', 'values': {'width': %1}}]",
                                     "'light': {'azimuth': %1}", "'cameras': {'Close': {'fov': %1}}"}) {
            const QString text = "{'limn': 1, " + holder.arg("{'keys': " + keys + ", 'note': 1}") + '}';
            Project project = parsed(text);
            Assets assets;
            const QString said = stageProject(project, assets).diagnostics.toString();
            VERIFY_CONTAINS(said, message);
            QVERIFY2(said.contains(QRegularExpression("'(width|azimuth|fov)'")), qPrintable(said));
            editFields(project, {1, true}, [] {});
            QCOMPARE(QJsonValue(QJsonDocument::fromJson(formatProject(project, "/")).object()),
                     test::json(text.toUtf8()));
        }
    }

    void aStageDependsOnlyOnItsTime() {
        const QString ramp = "{'keys': [{'time': 1, 'value': 10}, {'time': 3, 'value': 30}]}";
        Assets assets;
        const Stage stage = stageProject(parsed(QString(R"({'limn': 1, 'light': {'azimuth': %1},
            'objects': [{'shape': 'cube', 'material': {'values': {'roughness': %1}},
                         'position': {'keys': [{'time': 1, 'value': [10, 0, 0]}, {'time': 3, 'value': [30, 0, 0]}]}}],
            'effects': [{'effect': 'hull', 'enabled': {'keys': [{'time': 0, 'value': false}, {'time': 2, 'value': true}]},
                         'values': {'width': %1, 'units': {'keys': [{'time': 0, 'value': 'pixels'}, {'time': 2, 'value': 'object'}]}}}]})")
                                                    .arg(ramp)),
                                         assets);
        VERIFY_SILENT(stage.diagnostics);
        std::mt19937 random(3);
        for (int round = 0; round < 100; ++round) {
            const double seconds = double(random() % 17) / 4;
            const double expected = std::clamp(10 * seconds, 10.0, 30.0);
            QCOMPARE(stage.poseAt(seconds)->objectToWorld[0][3].x, expected);
            const Stage& now = stage.at(seconds);
            QCOMPARE(now.light.azimuth, expected);
            QCOMPARE(numberOf(now.materials[0].look, "roughness"), expected);
            QCOMPARE(numberOf(now.effects[0].look, "width"), expected);
            QCOMPARE(numberOf(now.effects[0].look, "units"), seconds < 2 ? 0.0 : 2.0);
            QCOMPARE(now.effects[0].enabled, seconds >= 2);
        }
    }

    void keyedTexturesFollowTheProject() {
        const Folder folder;
        folder.write("art/red.png", png({Qt::red}));
        folder.write("art/blue.png", png({Qt::blue}));
        const Project project = parsed(R"({'limn': 1, 'objects': [{'shape': 'cube', 'material': {'values': {'colorMap':
            {'keys': [{'time': 0, 'value': 'art/red.png'}, {'time': 1, 'value': 'art/blue.png'}]}}}}]})",
                                       folder.path("a.limn"));
        Assets assets;
        const Stage stage = stageProject(project, assets);
        for (const auto& [seconds, color] : {std::pair(0.9, Qt::red), {1, Qt::blue}}) {
            const Look& look = stage.at(seconds).materials[0].look;
            QCOMPARE(look.values[look.effect->parameterIndex("colorMap")].texture.image->pixels.pixelColor(0, 0),
                     QColor(color));
        }
        VERIFY_CONTAINS(formatProject(project, folder.path("elsewhere")), "../art/blue.png");
    }

    void aPartMovesInItsOwnSpaceOnTopOfItsClip() {
        const Folder folder;
        Gltf gltf;
        gltf.set("nodes",
                 "[{'name': 'Body', 'mesh': 0, 'children': [1]}, {'name': 'Lid', 'mesh': 0, 'scale': [2, 2, 2]}]");
        const QByteArray input = QByteArray::number(gltf.floats({0, 2}, "SCALAR"));
        const QByteArray output = QByteArray::number(gltf.floats({0, 0, 0, 0, 2, 0}, "VEC3"));
        gltf.set("animations", "[{'name': 'Lift', 'samplers': [{'input': " + input + ", 'output': " + output +
                                   "}], 'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}]");
        folder.write("box.glb", gltf.glb());
        Project project = parsed(R"({'limn': 1, 'selection': ['Box/Body/Lid'],
            'objects': [{'name': 'Box', 'model': 'box.glb', 'clip': 'Lift', 'clipSpeed': 2, 'clipOffset': 0.5}],
            'parts': [{'node': 'Box/Body/Lid', 'position': [1, 0, 0]}]})",
                                 folder.path("a.limn"));
        Assets assets;
        const auto lidAt = [&](double seconds) {
            const Stage stage = stageProject(project, assets);
            return stage.poseAt(seconds)->meshOrigins[stage.scene->find("Box/Body/Lid")];
        };
        COMPARE_NEAR(lidAt(0.5), glm::dvec3(2, 1.5, 0));
        COMPARE_NEAR(lidAt(1), glm::dvec3(2, 0.5, 0));
        project.objects[0].clipLoop = false;
        COMPARE_NEAR(lidAt(1), glm::dvec3(2, 2, 0));

        const Stage stage = stageProject(project, assets);
        HeldSelection(project, *stage.scene, *stage.poseAt(0))
            .move(project, placementMatrix({0, 0, 3}, {}, glm::dvec3(1)), {});
        COMPARE_NEAR(project.parts[0].position, glm::dvec3(1, 0, 1.5));
        renameObject(project, *stage.scene, 0, "Chest");
        QCOMPARE(project.parts[0].node, "Chest/Body/Lid");
    }

    void aTurnPastHalfACircleGoesOn() {
        Project project = parsed(R"({'limn': 1, 'selection': ['Cube'], 'objects': [{'name': 'Cube', 'shape': 'cube',
            'position': [0.1, 0.2, 0.3], 'rotation': {'keys': [{'time': 0, 'value': [0, 170, 0]}]}}]})");
        Assets assets;
        const Stage stage = stageProject(project, assets);
        const glm::dvec3 pivot = glm::vec3(project.objects[0].position);
        const glm::dmat4 turn =
            placementMatrix(pivot, {0, 30, 0}, glm::dvec3(1)) * placementMatrix(-pivot, {}, glm::dvec3(1));
        HeldSelection(project, *stage.scene, *stage.poseAt(0)).move(project, turn, {1, true});
        QCOMPARE(QJsonValue(project.objects[0].keys),
                 test::json(
                     "{'rotation': {'keys': [{'time': 0, 'value': [0, 170, 0]}, {'time': 1, 'value': [0, 200, 0]}]}}"));
    }

    void groupingLeavesAKeyedPathWhereItWas() {
        Project project = parsed(R"({'limn': 1, 'selection': ['Cube'], 'objects': [{'name': 'Cube', 'shape': 'cube',
            'position': {'keys': [{'time': 0, 'value': [1, 2, 3]}, {'time': 2, 'value': [5, 2, 3]}]}}]})");
        Assets assets;
        const Stage stage = stageProject(project, assets);
        groupSelection(project, *stage.scene, *stage.poseAt(0));
        COMPARE_NEAR(glm::dvec3(stageProject(project, assets).poseAt(1)->objectToWorld[1][3]), glm::dvec3(3, 2, 3));
    }

    void settingAKeyedCameraLeavesItsEarlierShots() {
        Camera camera;
        Camera wide{.position = {0, 1, 9}, .target = {0, 1, 0}, .fov = 50};
        Camera close{.position = {1, 1, 2}, .target = {1, 0, 0}, .fov = 30};
        wide.path = close.path = CameraPath::Orbit;
        setCameraFromView(camera, wide, {0, true});
        setCameraFromView(camera, close, {4, false});
        QVERIFY(cameraAt(camera, 0) == wide && cameraAt(camera, 4) == close);
        QCOMPARE(cameraAt(camera, 2).fov, 40.0);
    }

    void aKeyedViewIsNeverMovedByNavigating() {
        Document document;
        const Project project = parsed("{'limn': 1, 'camera': {'fov': {'keys': [{'time': 0, 'value': 30}]}}}");
        document.reset(project, {});
        document.setCamera({});
        QVERIFY(document.project() == project);
        Assets assets;
        document.apply("edit", [&](Project& edited) { deleteAllKeys(edited, keyedValues(edited, assets)[0], 0); });
        QVERIFY(document.project().camera.value().keys.isEmpty());
        document.undoStack().undo();
        QVERIFY(document.project() == project);
    }

    void randomKeyEditsSaveAndUndo() {
        for (unsigned seed = 0; seed < 4; ++seed) {
            Workspace workspace;
            workspace.open(parsed(R"({'limn': 1, 'selection': ['Cube'], 'objects': [{'name': 'Cube', 'shape': 'cube'}],
                                      'effects': [{'effect': 'hull'}]})"),
                           {});
            QUndoStack& undo = workspace.document().undoStack();
            const auto text = [&] {
                Project project = workspace.project();
                project.timeline.time = 0;
                return formatProject(project, "/");
            };
            QByteArrayList states{text()};
            RandomKeyer keyer(workspace, seed);
            for (int step = 0; step < 80; ++step) {
                keyer.edit();
                VERIFY_SILENT(workspace.stage().diagnostics);
                states.resize(undo.index() + 1);
                states.last() = text();
                Diagnostics diagnostics;
                const QByteArray saved = formatProject(workspace.project(), "/");
                QVERIFY2(parseProject(saved, "/a.limn", diagnostics) == workspace.project(), saved);
                VERIFY_SILENT(diagnostics);
            }
            QVERIFY(states.join().count("\"keys\"") > 100);
            while (undo.canUndo()) {
                undo.undo();
                QCOMPARE(text(), states[undo.index()]);
            }
            undo.setIndex(undo.count());
            QCOMPARE(text(), states.last());
        }
    }
};

LIMN_TEST(KeysTest)
#include "KeysTest.moc"
