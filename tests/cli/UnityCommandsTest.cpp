#include "tests/cli/Run.h"
#include "tests/support/Gltf.h"
#include "tests/support/UnityText.h"

#include <QImage>
#include <QJsonDocument>
#include <QtEndian>

using namespace limn;
using namespace limn::test;

namespace {

/// The numbers of an attribute of a GLB's first primitive. Empty if it has no such attribute.
QList<float> attributeOf(const QByteArray& glb, const QString& name) {
    constexpr int jsonStart = 20, chunkHeader = 8;
    const int jsonBytes = qFromLittleEndian<qint32>(glb.constData() + jsonStart - chunkHeader);
    const QJsonDocument root = QJsonDocument::fromJson(glb.mid(jsonStart, jsonBytes));
    const int accessor = root["meshes"][0]["primitives"][0]["attributes"][name].toInt(-1);
    const QJsonValue view = root["bufferViews"][root["accessors"][accessor]["bufferView"].toInt(-1)];
    QList<float> numbers(view["byteLength"].toInt() / qsizetype(sizeof(float)));
    for (qsizetype at = 0; at < numbers.size(); ++at)
        numbers[at] = qFromLittleEndian<float>(glb.constData() + jsonStart + jsonBytes + chunkHeader +
                                               view["byteOffset"].toInt() + at * sizeof(float));
    return numbers;
}

} // namespace

/// `bake`, and the other commands on Unity's files.
class UnityCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void bakeSmoothsNormalsAcrossAHardEdge() {
        const Folder folder;
        folder.write("fold.obj",
                     "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvn 0 0 1\nvn 0 1 0\nf 1//1 2//1 3//1\nf 1//2 4//2 2//2\n");
        const Run run(folder, "bake fold.obj -o fold.glb");
        VERIFY_STATUS(run, 0);
        QCOMPARE(run.said, "");
        const QByteArray glb = folder.read("fold.glb");
        const QList<float> positions = attributeOf(glb, "POSITION"), xy = attributeOf(glb, "TEXCOORD_2"),
                           z = attributeOf(glb, "TEXCOORD_3");
        QCOMPARE(positions.size(), 18);
        for (qsizetype vertex = 0; vertex < 6; ++vertex) {
            const glm::vec3 expected =
                glm::normalize(glm::vec3(0, 1 - positions[3 * vertex + 1], 1 - positions[3 * vertex + 2]));
            COMPARE_NEAR(glm::vec3(xy.at(2 * vertex), xy.at(2 * vertex + 1), z.at(2 * vertex)), expected);
        }
        QCOMPARE(attributeOf(glb, "TEXCOORD_4").size(), 0);

        VERIFY_STATUS(Run(folder, "bake fold.obj -o fold.glb --edges triangles"), 0);
        QCOMPARE(attributeOf(folder.read("fold.glb"), "TEXCOORD_4").size(), 12);
    }

    void bakeNamesWhatItDrops() {
        const Folder folder;
        Gltf gltf;
        gltf.floats({0, 0, 1, 0, 0, 1}, "VEC2");
        folder.write(
            "a.glb",
            gltf.primitive("{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 1, 'TEXCOORD_2': 1}}")
                .set("cameras", "[{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}]")
                .set("nodes", "[{'mesh': 0, 'children': [1]}, {'camera': 0}]")
                .glb());
        const Run run(folder, "bake a.glb -o b.glb");
        VERIFY_STATUS(run, 0);
        VERIFY_CONTAINS(run.said, "b.glb: warning: the baked model lacks the original's cameras");
        VERIFY_CONTAINS(run.said, "lacks the original's UV sets after the second");
    }

    void aFailedBakeLeavesTheOutput() {
        const Folder folder;
        folder.write("b.glb", "old");
        VERIFY_STATUS(Run(folder, "bake absent.obj -o b.glb"), 1);
        VERIFY_STATUS(Run(folder, "bake absent.obj -o b.glb --edges round"), 2);
        VERIFY_STATUS(Run(folder, "bake absent.obj -o b.fbx"), 2);
        QCOMPARE(folder.read("b.glb"), "old");
    }

    void checkCountsTheShadersOfAFolder() {
        const Folder folder;
        folder.write("Assets/Good/a.Shader", unityShader({}, unityPaint("1")));
        folder.write("Assets/Bad/b.shader", unityShader({}, unityPaint("nothing")));
        folder.write("Assets/Empty/notes.txt", {});
        const Run all(folder, "check Assets");
        VERIFY_STATUS(all, 1);
        QCOMPARE(all.out, "1 of 2 shaders pass\n");
        VERIFY_CONTAINS(all.said, "b.shader:11: error: there is no variable 'nothing'");
        VERIFY_STATUS(Run(folder, "check Assets/Good"), 0);
        VERIFY_CONTAINS(Run(folder, "check Assets/Empty").said, "error: this folder holds no Unity shader");
    }

    void materialsAreCheckedAndDrawn() {
        const Folder folder;
        folder.write("Assets/a.shader",
                     unityShader("_Tint ('', Color) = (1, 0, 0, 1)", unityPaint("_Tint", "float4 _Tint;")));
        folder.write("Assets/a.shader.meta", "guid: aa11\n");
        folder.write("Assets/Green.mat", unityMaterial("aa11", "    - _Tint: {r: 0, g: 1, b: 0, a: 1}\n"));
        folder.write("Assets/Lost.mat", unityMaterial("bb22", {}));
        VERIFY_STATUS(Run(folder, "check Assets/Green.mat"), 0);
        VERIFY_STATUS(Run(folder, "render Assets/Green.mat -o a.png --size 32x32"), 0);
        QCOMPARE(QImage(folder.path("a.png")).pixelColor(16, 16), QColor(Qt::green));
        const Run lost(folder, "check Assets/Lost.mat");
        VERIFY_STATUS(lost, 1);
        VERIFY_CONTAINS(lost.said, "Lost.mat:3: error: no shader");
    }
};

LIMN_TEST(UnityCommandsTest)
#include "UnityCommandsTest.moc"
