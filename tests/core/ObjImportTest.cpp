#include "core/formats/assimp/MtlFile.h"
#include "core/formats/gltf/Bake.h"
#include "tests/core/ModelCase.h"
#include "tests/support/Mutation.h"

using namespace limn;
using test::ModelCase;

namespace {

const QByteArray corners = "v 0 0 0\nv 1 0 0\nv 0 0.5 0\n";
const QByteArray triangle = corners + "f 1 2 3\n";

} // namespace

/// OBJ and MTL files as people and exporters write them.
class ObjImportTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    ModelCase painted(const QByteArray& statements) const {
        m_folder.write("paint.mtl", "newmtl paint\n" + statements + '\n');
        return {m_folder, "a.obj", "mtllib paint.mtl\nusemtl paint\n" + corners + "vt 0 1\nf 1/1 2/1 3/1\n"};
    }

private slots:
    void initTestCase() {
        m_folder.write("my gray.png", test::png({QColor(60, 60, 60)}));
        m_folder.write("normals.png", test::png({QColor(100, 128, 250)}));
    }

    void anOpacityMapCutsHolesOrBlends() {
        m_folder.write("mask.png", test::png({Qt::black, Qt::white}));
        m_folder.write("leaf.png", test::png({QColor(0, 255, 0, 0), Qt::green}));
        const auto modeOf = [](const ModelCase& loaded) { return loaded.model().materials.back().values["alphaMode"]; };
        const ModelCase cut = painted("map_Kd normals.png\nmap_d mask.png");
        VERIFY_SILENT(cut.said);
        QCOMPARE(cut.firstTexel("opacityMap").alpha(), 0);
        QCOMPARE(modeOf(cut), "mask");
        const ModelCase veil = painted("map_d my gray.png");
        QCOMPARE(veil.firstTexel("opacityMap").alpha(), 60);
        QCOMPARE(modeOf(veil), "blend");
        const ModelCase shared = painted("map_Kd leaf.png\nmap_d leaf.png");
        QCOMPARE(shared.firstTexel("opacityMap"), QColor());
        QCOMPARE(modeOf(shared), "mask");

        Diagnostics said;
        QVERIFY(gltf::bakeModel(veil.model(), EdgeKind::None, m_folder.path("veil.glb"), said, {}));
        VERIFY_SILENT(said);
        QCOMPARE(ModelCase(m_folder, "b.glb", m_folder.read("veil.glb")).firstTexel(), QColor(255, 255, 255, 60));
    }

    void everySpellingGivesTheSameTriangle_data() {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        const auto row = [](const QByteArray& from, const QByteArray& to) {
            QTest::newRow(to.toPercentEncoding(" ")) << from << to;
        };
        for (const char* number : {".5", "+.5", "5.e-1", "0,5", "5E-1", "0.50000000000000000000000001", "0.5f"})
            row("0.5", number);
        for (const char* face :
             {"f 1 2 3 # lid", "f 1 2 3#lid", "F\t+1 02 003 ", "f 1/ 2/ 3/", "f 1// 2// 3//", "f 1 2\\\n3",
              "# C:\\\nf 1 2 3", "vt 0.5\nf 1/1 2/1 3/1", "vn -1.#IND 0 nan\nf 1//1 2//1 3//1"})
            row("f 1 2 3", face);
        for (const char* vertex : {"v 1 0 0 # 1 2 3", "v 1 0 0 1 1 1 1", "v 1 -.0 1e-400", "v 1 0 0 0"})
            row("v 1 0 0", vertex);
        row("\n", "\r");
        row(triangle, "f 1 2 3\n" + corners);
    }

    void everySpellingGivesTheSameTriangle() {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        const ModelCase loaded(m_folder, "a.obj", QByteArray(triangle).replace(from, to));
        VERIFY_SILENT(loaded.said);
        QCOMPARE(loaded.mesh().triangles.size(), 1);
        COMPARE_NEAR(loaded.bounds().high, glm::vec3(1, 0.5, 0));
        COMPARE_NEAR(loaded.mesh().normals.at(0), glm::vec3(0, 0, 1));
    }

    void aFaultNamesItsLine() {
        for (const auto& [text, message] :
             std::map<QByteArray, QString>{{"v 1 2", "error: 'v' needs 3 numbers, and has 2"},
                                           {"v 1 two 3", "error: 'two' is not a finite number"},
                                           {"v 1 1e99 3", "error: '1e99' is not a finite number"},
                                           {"v 1 2cm 3", "warning: '2cm' is read as 2"},
                                           {"f 1 2 x", "error: 'x' is no corner"},
                                           {"f 1 2 0", "error: vertex index out of range: 0"},
                                           {"f 1 2 -4", "error: vertex index out of range: -4"},
                                           {"f 1 2 9", "error: vertex index out of range: 9, where the file has 3"},
                                           {"f 1/1 2/1 3/1", "warning: a face refers to a UV that the file lacks"},
                                           {"<<<<<<< HEAD", "error: the file holds a merge conflict"},
                                           {"mtllib gone.mtl", "warning: the material file 'gone.mtl' is missing"},
                                           {"usemtl rust", "warning: the material 'rust' needs a .mtl file"}})
            VERIFY_SAYS(ModelCase(m_folder, "a.obj", corners + "\r\n" + text + "\nf 1 2 3\n").said,
                        "a.obj:5: " + message);
        VERIFY_SAYS(painted("Kd spectral red.rfl").said, "paint.mtl:2: warning: cannot read the value");
        VERIFY_SAYS(painted("Kd 1 0 0\n>>>>>>> theirs").said, "paint.mtl:3: error: the file holds a merge conflict");
    }

    void librariesAndMaterialsAreFoundByAnySpelling() {
        m_folder.write("other.mtl", "newmtl Material #1\nKd 0 1 0\n");
        m_folder.write("my lib.mtl", "newmtl \"deep red\" \nKd 1 0 0\nnewmtl Material #2\nKd 1 0 0\n");
        const auto verify = [&](const QByteArray& libraries, const QByteArray& name) {
            const ModelCase loaded(m_folder, "a.obj", "mtllib " + libraries + "\nusemtl " + name + '\n' + triangle);
            VERIFY_SILENT(loaded.said);
            COMPARE_NEAR(loaded.value("color").numbers, glm::vec4(1, 0, 0, 1));
        };
        for (const char* libraries :
             {"my lib.mtl ", "\"my lib.mtl\"", "other.mtl my lib.mtl", "\"other.mtl\" \"my lib.mtl\"",
              "my lib.mtl\t.\\other.MTL # both", "./my lib.mtl ./other.mtl"})
            verify(libraries, "Material #2");
        for (const char* name : {"deep red", "\"deep red\"", "Deep Red # hull"})
            verify("my lib.mtl", name);
    }

    void aLoneMaterialNeedsNoUsemtl() {
        m_folder.write("scan.mtl", "newmtl skin\nKd 1 0 0\n");
        COMPARE_NEAR(ModelCase(m_folder, "a.obj", "mtllib scan.mtl\n" + triangle).value("color").numbers,
                     glm::vec4(1, 0, 0, 1));
    }

    void valuesAreKept() {
        const ModelCase loaded = painted("  kd .214 # gray\nNs 900\nPr 0.25\nPM 1\nd -halo 0.5");
        VERIFY_SILENT(loaded.said);
        COMPARE_NEAR(loaded.value("color").numbers, glm::vec4(0.5));
        QCOMPARE(loaded.value("roughness").numbers.x, 0.25);
        QCOMPARE(loaded.value("metallic").numbers.x, 1);
    }

    void mapsKeepTheirOptions() {
        const ModelCase loaded = painted("map_Kd -mm 0 1 -s 2 3 1 -clamp on -o .25 \"my gray.png\" # paint");
        VERIFY_SILENT(loaded.said);
        QCOMPARE(loaded.firstTexel(), QColor(60, 60, 60));
        COMPARE_NEAR(glm::vec2(loaded.value("tiling").numbers), glm::vec2(2, 3));
        COMPARE_NEAR(glm::vec2(loaded.value("offset").numbers), glm::vec2(0.25, 0));
        QVERIFY(loaded.value("colorMap").texture.sampling.v == Texture::Wrap::Clamp);
        QVERIFY(painted("map_Kd -s 2 2 my gray.png\nnorm normals.png").value("normalMap").mapping == UvMapping());
    }

    void aMapIsLookedForBesideItsLibrary() {
        m_folder.write("art/lib.mtl", "newmtl paint\nmap_Kd maps/red.png\n");
        m_folder.write("art/maps/red.png", test::png({Qt::red}));
        QCOMPARE(ModelCase(m_folder, "a.obj", "mtllib art/lib.mtl\nusemtl paint\n" + triangle).firstTexel(),
                 QColor(Qt::red));
    }

    void aBumpMapHoldsNormalsOrHeights() {
        for (const QByteArray keyword : {"norm", "map_Bump", "bump"}) {
            const ModelCase loaded = painted(keyword + " -bm 0.5 normals.png");
            QCOMPARE(loaded.firstTexel("normalMap"), QColor(100, 128, 250));
            QCOMPARE(loaded.value("normalScale").numbers.x, 0.5);
        }
        m_folder.write("slope.png", test::png({Qt::gray, Qt::white, Qt::gray, Qt::black}));
        QCOMPARE(painted("bump slope.png").firstTexel("normalMap"), QColor(122, 128, 255));
    }

    void metalnessAndRoughnessMapsSurviveABake() {
        ModelCase loaded = painted("map_Pr my gray.png\nmap_Pm -imfchan r normals.png");
        QVERIFY(gltf::bakeModel(loaded.model(), EdgeKind::None, m_folder.path("b.glb"), loaded.said));
        VERIFY_SILENT(loaded.said);
        const ModelCase baked(m_folder, "b.glb", m_folder.read("b.glb"));
        QCOMPARE(baked.firstTexel("metallicMap"), QColor(255, 60, 100));
        QCOMPARE(baked.value("metallic").numbers.x, 1);
        QCOMPARE(baked.value("roughness").numbers.x, 1);
    }

    void mutatedFilesLoadOrAreRefused() {
        const QByteArray obj = "o Lid\nusemtl paint\nvt 0 1\nvn 0 0 1\n" + triangle + "f 1/1/1 2/1/1 \\\n -1//1\n";
        const QByteArray mtl = "newmtl a\nKd 1 .5 0\nPr 0.2\nmap_Kd -s 1 2 -clamp on \"a b.png\"\nbump -bm 2 c.png\n";
        QRandomGenerator random(5);
        for (int round = 0; round < 40; ++round) {
            const QByteArray text = test::mutatedText(obj, random);
            const ModelCase loaded(m_folder, "a.obj", text);
            QVERIFY2(!loaded.said.toString().contains("the importer"), text.constData());
            QVERIFY2(loaded.said.hasErrors() || !loaded.bounds().empty(), text.constData());
        }
        for (int round = 0; round < 500; ++round) {
            Diagnostics said;
            for (const MtlMaterial& material : parseMtl(test::mutatedText(mtl, random), "a.mtl", said))
                QVERIFY(std::isfinite(glm::length(material.values.color.value_or(glm::dvec3(1))) +
                                      material.values.roughness.value_or(0)));
            QVERIFY(std::ranges::all_of(said.items(), [](const Diagnostic& each) { return each.line > 0; }));
        }
    }
};

LIMN_TEST(ObjImportTest)
#include "ObjImportTest.moc"
