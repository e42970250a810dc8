#include "core/base/Limits.h"
#include "tests/core/ModelCase.h"
#include "tests/support/Mutation.h"

using namespace limn;
using test::Gltf;
using test::ModelCase;

namespace {

const QByteArray corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

Gltf chain(int depth) {
    QByteArray nodes;
    for (int node = 1; node < depth; ++node)
        nodes += "{'children': [" + QByteArray::number(node) + "]},";
    return Gltf().set("nodes", '[' + nodes + "{'mesh': 0}]");
}

} // namespace

class ImportFaultTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

private slots:
    void aCanceledLoadSaysSo() {
        WorkControl control{.canceled = true};
        const LoadedModel loaded = loadModel(m_folder.write("a.obj", corners + "f 1 2 3\n"), control);
        QVERIFY(!loaded.model);
        VERIFY_SAYS(loaded.diagnostics, "a.obj: error: loading was canceled");
    }

    void refusalsNameTheCause_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& bytes, const char* cause) {
            QTest::newRow(name) << bytes << cause;
        };
        const QByteArray ply =
            "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
            "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";
        Gltf infinite;
        infinite.floats({0, 0, 0, 1, 0, 0, 0, INFINITY, 0}, "VEC3");
        Gltf huge;
        huge.set("accessors", "[{'bufferView': 0, 'componentType': 5126, 'count': 90000003, 'type': 'VEC3'}]");
        row("notes.obj", "Remember the milk, and the bread.\n", "has no triangles");
        row("points.obj", corners, "has no triangles");
        row("index.obj", corners + "f 1 2 4\n", "index out of range");
        row("index.ply", QByteArray(ply).replace("0 1 2", "0 1 3"),
            "refers to a vertex, mesh or material that it lacks");
        row("notes.txt", "Remember the milk, and the bread.\n", "no format that Limn reads");
        row("infinite.glb", infinite.primitive("{'attributes': {'POSITION': 1}}").glb(),
            "positions that are not finite");
        row("no buffer.gltf", Gltf().text("gone.bin"), "gone.bin");
        row("cycle.glb", Gltf().set("nodes", "[{'children': [0]}]").glb(), "the nodes contain themselves");
        row("triangles.glb", huge.glb(), "more triangles than the limit of 30000000");
        row("triangles.ply", QByteArray(ply).replace("face 1", "face 30000001"), "more triangles than the limit");
        row("deep.glb", chain(50'000).glb(), "nest deeper than the limit of 256");
        row("nodes.glb", Gltf().set("nodes", '[' + QByteArray("{},").repeated(limits::nodes) + "{}]").glb(),
            "more nodes than the limit");
    }

    void refusalsNameTheCause() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const ModelCase loaded(m_folder, QTest::currentDataTag(), bytes);
        QVERIFY(loaded.said.hasErrors());
        VERIFY_CONTAINS(loaded.said.items().back().text, cause);
    }

    void theDepthLimitIsExact() {
        VERIFY_SILENT(ModelCase(m_folder, "a.glb", chain(limits::hierarchyDepth).glb()).said);
        VERIFY_SAYS(ModelCase(m_folder, "a.glb", chain(limits::hierarchyDepth + 1).glb()).said, "nest deeper");
    }

    void anOversizedFileIsRefusedUnread() {
        QVERIFY(QFile::resize(m_folder.write("sparse.stl", ""), limits::modelBytes + 1));
        WorkControl control;
        VERIFY_SAYS(loadModel(m_folder.path("sparse.stl"), control).diagnostics, "larger than the limit of 2000 MiB");
        const quint32 count = limits::triangles + 1;
        const QByteArray header = QByteArray(80, ' ').append(reinterpret_cast<const char*>(&count), sizeof(count));
        QVERIFY(QFile::resize(m_folder.write("sparse.stl", header), header.size() + 50LL * count));
        VERIFY_SAYS(loadModel(m_folder.path("sparse.stl"), control).diagnostics, "more triangles than the limit");
    }

    void mutatedModelsLoadOrAreRefused() {
        QFile file(LIMN_SOURCE_DIR "/tests/samples/format-1/art/tank.gltf");
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QJsonObject original = QJsonDocument::fromJson(file.readAll()).object();
        QRandomGenerator random(4);
        for (int round = 0; round < 60; ++round) {
            const QByteArray text = QJsonDocument(test::mutatedJson(original, random).toObject()).toJson();
            const ModelCase loaded(m_folder, "mutated.gltf", text, "Drive");
            QVERIFY2(loaded.said.hasErrors() || !loaded.bounds(1).empty(), text.constData());
        }
    }
};

LIMN_TEST(ImportFaultTest)
#include "ImportFaultTest.moc"
