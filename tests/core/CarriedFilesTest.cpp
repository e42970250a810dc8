#include "core/editing/CarriedFiles.h"
#include "core/editing/Pack.h"
#include "core/editing/PresetFiles.h"
#include "core/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

using namespace limn;
using namespace limn::test;

namespace {

const QByteArray diary = "Dear diary, nobody must read this; it is long enough for a triangle.";
const QByteArray triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
const QByteArray pass = "#pragma pass p\nvec4 p(Fragment f) { return vec4(1); }\n";

QStringList namesIn(const Folder& folder) {
    QStringList names;
    for (QDirIterator walk(folder.path("files"), QDir::Files, QDirIterator::Subdirectories); walk.hasNext();)
        names << walk.next().mid(folder.path("files/").size());
    names.sort();
    return names;
}

Diagnostics pack(const Project& project, const QString& path) {
    Assets assets;
    Diagnostics said;
    packProject(project, path, assets, said);
    return said;
}

QByteArray gltfWithBuffer(const QByteArray& uri) {
    return QByteArray("{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
                      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
                      "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
                      "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri': '" +
                      uri + "'}]}")
        .replace('\'', '"');
}

} // namespace

/// Which files Pack and a preset take along.
class CarriedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aFileThatIsNotWhatItIsNamedAsStaysHome_data() {
        QTest::addColumn<QByteArray>("fields");
        QTest::addColumn<QString>("copied");
        QTest::newRow("model") << QByteArray("'objects': [{'model': '../diary'}]") << "";
        QTest::newRow("image as model") << QByteArray("'objects': [{'model': '../photo.png'}]") << "";
        QTest::newRow("mtllib") << QByteArray("'objects': [{'model': 'lib.obj'}]") << "lib/lib.obj";
        QTest::newRow("mtllib by name") << QByteArray("'objects': [{'model': 'named.obj'}]") << "named/named.obj";
        QTest::newRow("model's map") << QByteArray("'objects': [{'model': 'map.obj'}]") << "map/map.mtl map/map.obj";
        QTest::newRow("panorama") << QByteArray("'light': {'panorama': 'map.obj'}") << "";
        QTest::newRow("include") << QByteArray("'effects': [{'effect': 'a.glsl'}]") << "a/a.glsl";
        QTest::newRow("shader") << QByteArray("'effects': [{'effect': '../diary.glsl'}]") << "";
        QTest::newRow("set aside") << QByteArray("'materials': [{'name': 'M', 'setAside': {'x': '../diary.png'}}]")
                                   << "";
        QTest::newRow("snapshot") << QByteArray("'snapshots': [{'name': 'S', 'light': {'panorama': '../diary'}}]")
                                  << "";
        QTest::newRow("settings") << QByteArray("'light': {'panorama': '../photo.png'}") << "photo/photo.png";
    }

    void aFileThatIsNotWhatItIsNamedAsStaysHome() {
        QFETCH(QByteArray, fields);
        QFETCH(const QString, copied);
        const Folder home;
        const Folder packed;
        for (const char* name : {"diary", "diary.png", "diary.glsl", "got/diary.mtl", "photo.png.meta"})
            home.write(name, diary);
        home.write("photo.png", png({Qt::red}));
        home.write("got/lib.obj", "mtllib ../diary\n" + triangle);
        home.write("got/named.obj", "mtllib diary.mtl\n" + triangle);
        home.write("got/map.obj", "mtllib map.mtl\n" + triangle);
        home.write("got/map.mtl", "newmtl m\nmap_Kd ../diary\n");
        home.write("got/a.glsl", "#pragma effect 1\n#include \"../diary\"\n#pragma pass missing\n");
        Diagnostics said;
        const auto project =
            loadProject(home.write("got/p.limn", "{\"limn\": 1, " + fields.replace('\'', '"') + '}'), said);
        VERIFY_SAYS(pack(project.value_or(Project()), packed.path("p.limn")), "left out");
        QCOMPARE(namesIn(packed).join(' '), copied);
        QVERIFY(QFile::exists(packed.path("p.limn")));
    }

    void onlyIncludesThatAreReadGoAlong() {
        const Folder home;
        const Folder packed;
        home.write("diary", diary);
        home.write("got/used.glsl", "float one() { return 1.0; }\n");
        const Project project{
            .effects = {{.effect = home.write("got/a.glsl", "#pragma effect 1\n#include \"used.glsl\"\n"
                                                            "#if 0\n#include \"../diary\"\n#endif\n" +
                                                                pass)}}};
        Assets assets;
        Diagnostics said;
        QVERIFY(packProject(project, packed.path("p.limn"), assets, said));
        QCOMPARE(namesIn(packed).join(' '), "a/a.glsl a/used.glsl");

        assets.setUnsavedText(home.path("got/a.glsl"),
                              "#pragma effect 1\n#include \"used.glsl\"\n#include \"../diary\"\n");
        QVERIFY(packProject(project, packed.path("p.limn"), assets, said));
        VERIFY_SAYS(said, "diary: warning: the file is left out, since a.glsl has errors");
        QCOMPARE(namesIn(packed).join(' '), "a-2/a.glsl a-2/used.glsl a/a.glsl a/used.glsl");
    }

    void aMaterialLibraryMayLieElsewhereOrBeEmpty() {
        const Folder home;
        const Folder packed;
        home.write("shared/m.mtl", "newmtl m\nKd 1 0 0\n");
        home.write("got/none.mtl", "# Material Count: 0\r\n\r\n");
        const QString model = home.write("got/a.obj", "mtllib ../shared/m.mtl\nmtllib none.mtl\n" + triangle);
        VERIFY_SILENT(pack({.objects = {{.model = model}}}, packed.path("p.limn")));
        QCOMPARE(namesIn(packed).join(' '), "a/got/a.obj a/got/none.mtl a/shared/m.mtl");
    }

    void packFollowsNoLinkOut() {
        for (const QString link : {"files", "files/map"}) {
            const Folder home;
            const Folder packed;
            const Folder elsewhere;
            QDir().mkpath(folderOf(packed.path(link)));
            MAKE_LINK(elsewhere.path(), packed.path(link));
            const Project project{.light = {.panorama = home.write("map.png", png({Qt::red}))}};
            QCOMPARE(pack(project, packed.path("p.limn")).hasErrors(), link == "files");
            QVERIFY(QDir(elsewhere.path()).isEmpty());
        }
    }

    void aPresetRefusesAnImageThatIsNone() {
        const Folder folder;
        Assets assets;
        Diagnostics said;
        const Preset preset{
            .effects = {{.effect = "hull", .values = {{"widthMap", folder.write("diary.png", diary)}}}}};
        QVERIFY(!savePreset(preset, folder.path("a.limnpreset"), assets, said));
        VERIFY_SAYS(said, "diary.png: error: the file's content does not match its type");
    }

    void aBufferElsewhereMustBeABin() {
        const Folder home;
        for (const char* name : {"diary.txt", "shared.BIN", "got/own.dat"})
            home.write(name, diary);
        MAKE_LINK(home.path("diary.txt"), home.path("got/link.bin"));
        const auto problemsWith = [&](const QByteArray& uri, const QString& model = "got/m.gltf") {
            WorkControl control;
            const LoadedModel loaded = loadModel(home.write(model, gltfWithBuffer(uri)), control);
            return loaded.model ? QString() : loaded.diagnostics.toString();
        };
        QCOMPARE(problemsWith("own.dat") + problemsWith("../shared.BIN"), "");
        for (const QByteArray& uri :
             QByteArrayList{"../diary.txt", "..%2Fdiary.txt", "link.bin", home.path("diary.txt").toUtf8()})
            VERIFY_CONTAINS(problemsWith(uri), "diary.txt' lies outside the model's folder");
        QVERIFY(!problemsWith("../diary.txt", "got/for-assimp.model").isEmpty());
    }

    void aSecondPackCopiesOnlyWhatChanged() {
        const Folder home;
        const Folder packed;
        const QString map = home.write("a/map.png", png({Qt::red}));
        Project project{
            .effects = {{.effect = home.write("fx.glsl", "#pragma effect 1\n" + pass)},
                        {.effect = "hull", .values = {{"widthMap", map}}},
                        {.effect = "hull", .values = {{"widthMap", home.write("b/map.png", png({Qt::blue}))}}}}};
        for (int round = 0; round < 2; ++round) {
            VERIFY_SILENT(pack(project, packed.path("p.limn")));
            QCOMPARE(namesIn(packed).join(' '), "fx/fx.glsl map-2/map.png map/map.png");
        }
        packed.write("files/fx/fx.glsl", "edited in the pack");
        project.effects.push_back({.effect = home.write("a/map.glsl", "#pragma effect 1\n" + pass)});
        VERIFY_SILENT(pack(project, packed.path("p.limn")));
        QCOMPARE(namesIn(packed).join(' '), "fx-2/fx.glsl fx/fx.glsl map-2/map.png map-3/map.glsl map/map.png");
        QCOMPARE(packed.read("files/fx/fx.glsl"), "edited in the pack");
        VERIFY_SAYS(pack(project, map), "made from this file");
    }

    void aLinkDoesNotBringAFileInside() {
        const Folder home;
        const QStringList files{home.write("got/own.png", {}), home.path("got/link.png"), home.path("missing.png"),
                                ":/shaders/effects/hull.glsl", home.write("got-too/near.png", {})};
        MAKE_LINK(home.write("photo.png", {}), files[1]);
        QCOMPARE(filesOutside(files, home.path("got/p.limn")), QStringList({files[4], home.path("photo.png")}));
        QCOMPARE(filesOutside(files, {}).size(), 3);
    }

    void aChangeAmongTheUnpackedFilesDoesNotReachTheNextUse() {
        const Folder folder;
        const QByteArray shader = "#pragma effect 1\n// Unpacked twice.\n" + pass;
        const QString preset = folder.write(
            "a.limnpreset", QByteArray("{'limn-preset': 1, 'effects': [{'effect': 'a.glsl'}], 'files': {'a.glsl': '" +
                                       shader.toBase64() + "'}}")
                                .replace('\'', '"'));
        Diagnostics said;
        const auto unpacked = [&] { return loadPreset(preset, said).value_or(Preset()).effects.at(0).effect; };
        const QString first = unpacked();
        QVERIFY(writeFile(first, "edited for an old project", said));
        QCOMPARE(readFile(unpacked(), 1000, said), shader);
        QCOMPARE(readFile(first, 1000, said), "edited for an old project");
    }
};

LIMN_TEST(CarriedFilesTest)
#include "CarriedFilesTest.moc"
