#include "core/scene/MeshReport.h"
#include "tests/core/ModelCase.h"

using namespace limn;
using test::ModelCase;

namespace {

// Each holds the triangle (0 0 0) (1 0 0) (0 2 0), in meters with y up. In those that use quotes, ' stands for ".

const QByteArray obj = "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n";
const QByteArray textStl =
    "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid\n";

QByteArray plyHeader(const QByteArray& format, const QByteArray& moreProperties = {}) {
    return "ply\nformat " + format + " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n" +
           moreProperties + "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
}

QByteArray binaryPly() {
    return plyHeader("binary_big_endian") +
           QByteArray::fromHex("00000000 00000000 00000000  3f800000 00000000 00000000  00000000 40000000 00000000"
                               "03 00000000 00000001 00000002");
}

QByteArray binaryStl(const QByteArray& title) {
    const float facet[] = {0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0};
    return title.leftJustified(80) + QByteArray::fromHex("01000000") +
           QByteArray(reinterpret_cast<const char*>(facet), sizeof(facet)) + QByteArray(2, 0);
}

/// In centimeters with z up.
const QByteArray collada =
    QByteArray(
        "<?xml version='1.0'?>\n<COLLADA version='1.4.1'>\n<asset><unit meter='0.01'/><up_axis>Z_UP</up_axis></asset>\n"
        "<library_geometries><geometry id='g'><mesh><source id='p'>\n"
        "<float_array id='a' count='9'>0 0 0 100 0 0 0 0 200</float_array>\n"
        "<technique_common><accessor source='#a' count='3' stride='3'>\n"
        "<param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/>\n"
        "</accessor></technique_common></source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>\n"
        "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles>\n"
        "</mesh></geometry></library_geometries>\n<library_visual_scenes><visual_scene id='s'>\n"
        "<node id='n' name='Rig'><node id='m' name='Sail'><translate>0 0 0</translate><instance_geometry "
        "url='#g'/></node></node>\n"
        "</visual_scene></library_visual_scenes>\n<scene><instance_visual_scene url='#s'/></scene>\n</COLLADA>\n")
        .replace('\'', '"');

/// In centimeters with z up. Its clip moves the sail 4 m along x in 2 s.
const QByteArray fbx =
    QByteArray("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
               "GlobalSettings: {\nProperties70: {\n"
               "P: 'UpAxis', 'int', 'Integer', '',2\nP: 'UpAxisSign', 'int', 'Integer', '',1\n"
               "P: 'FrontAxis', 'int', 'Integer', '',1\nP: 'FrontAxisSign', 'int', 'Integer', '',-1\n"
               "P: 'CoordAxis', 'int', 'Integer', '',0\nP: 'CoordAxisSign', 'int', 'Integer', '',1\n"
               "P: 'UnitScaleFactor', 'double', 'Number', '',1\n}\n}\nObjects: {\n"
               "Geometry: 1, 'Geometry::', 'Mesh' {\nVertices: *9 {\na: 0,0,0,100,0,0,0,0,200\n}\n"
               "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
               "Model: 2, 'Model::Sail', 'Mesh' {\nVersion: 232\n}\nModel: 3, 'Model::Rig', 'Null' {\nVersion: 232\n}\n"
               "AnimationStack: 4, 'AnimStack::Move', '' {\n}\nAnimationLayer: 5, 'AnimLayer::', '' {\n}\n"
               "AnimationCurveNode: 6, 'AnimCurveNode::T', '' {\n}\n"
               "AnimationCurve: 7, 'AnimCurve::', '' {\nKeyTime: *2 {\na: 0,92372316000\n}\nKeyValueFloat: *2 {\na: "
               "0,400\n}\n}\n"
               "}\nConnections: {\nC: 'OO',3,0\nC: 'OO',2,3\nC: 'OO',1,2\nC: 'OO',5,4\nC: 'OO',6,5\n"
               "C: 'OP',6,2, 'Lcl Translation'\nC: 'OP',7,6, 'd|X'\n}\n")
        .replace('\'', '"');

QByteArray withUvs(QByteArray model) {
    return model.replace("f 1 2 3", "vt 0 1\nf 1/1 2/1 3/1");
}

QByteArray windows(QByteArray text) {
    return "\xEF\xBB\xBF" + text.replace("\n", "\r\n");
}

QByteArray utf16(const QString& text) {
    return QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text);
}

} // namespace

/// OBJ, PLY, STL, Collada and FBX.
class FormatImportTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

private slots:
    void everyFormatGivesTheSameTriangle_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray ply = plyHeader("ascii") + "0 0 0\n1 0 0\n0 2 0\n3 0 1 2\n";
        const QMap<QString, QByteArray> texts{
            {"obj", obj}, {"ply", ply}, {"stl", textStl}, {"dae", collada}, {"fbx", fbx}};
        for (const QString& suffix : texts.keys()) {
            QTest::newRow(qPrintable("plain." + suffix)) << texts[suffix];
            QTest::newRow(qUtf8Printable("Windows 描边." + suffix.toUpper())) << windows(texts[suffix]);
            QTest::newRow(qPrintable("wide." + suffix)) << utf16(texts[suffix]);
            QTest::newRow(qPrintable("no last newline." + suffix)) << texts[suffix].chopped(1);
            QTest::newRow(qPrintable("CR." + suffix)) << QByteArray(texts[suffix]).replace('\n', '\r');
        }
        QTest::newRow("binary.ply") << binaryPly();
        QTest::newRow("binary, CR.ply") << binaryPly().replace('\n', '\r');
        QTest::newRow("capitals.stl") << textStl.toUpper();
        QTest::newRow("binary.stl") << binaryStl("any");
        QTest::newRow("binary, first byte 10.ply") << binaryPly().replace(QByteArray("header\n\0", 8), "header\n\n");
        QTest::newRow("binary, with a line break.stl") << QByteArray(binaryStl("any") + "\r\n");
        QTest::newRow("binary, titled solid.stl") << binaryStl("solid facet");
        QTest::newRow("with an empty solid.stl") << QByteArray(textStl + "solid b\nendsolid\n");
        QTest::newRow("spaced.dae") << QByteArray(collada).replace(">0", ">\n  0");
        QTest::newRow("relative indices.obj") << QByteArray(obj).replace("1 2 3", "-3 -2 -1");
        QTest::newRow("indented.obj") << QByteArray("  " + QByteArray(obj).replace("\n", "\n\t"));
        QTest::newRow("continued.obj") << QByteArray(obj).replace("2 3", "2\\\n 3");
        QTest::newRow("back\\slash 100%25.obj") << obj;
    }

    void everyFormatGivesTheSameTriangle() {
        QFETCH(QByteArray, bytes);
        const ModelCase loaded(m_folder, QTest::currentDataTag(), bytes);
        VERIFY_SILENT(loaded.said);
        QCOMPARE(loaded.mesh().triangles.size(), 1);
        COMPARE_NEAR(loaded.bounds().low, glm::vec3(0));
        COMPARE_NEAR(loaded.bounds().high, glm::vec3(1, 2, 0));
        const glm::mat3 toWorld = loaded.stage.poseAt(0)->meshToWorld[loaded.stage.scene->parts[0].node];
        COMPARE_NEAR(glm::normalize(toWorld * loaded.mesh().normals.at(0)), glm::vec3(0, 0, 1));
    }

    void hierarchiesAndClipsKeepTheirNames() {
        QCOMPARE(ModelCase(m_folder, "a.dae", collada).paths(), "M, M/Rig, M/Rig/Sail");
        QCOMPARE(ModelCase(m_folder, "a.obj", "o Top sail\n" + obj + "g Mast\n" + obj + "o Top sail\n" + obj).paths(),
                 "M, M/Top sail, M/Mast, M/Top sail 2");
        const ModelCase loaded(m_folder, "a.fbx", fbx, "Move");
        VERIFY_SILENT(loaded.said);
        QCOMPARE(loaded.paths(), "M, M/Rig, M/Rig/Sail");
        COMPARE_NEAR(loaded.bounds(0.5).low, glm::vec3(1, 0, 0));
    }

    void polygonsKeepTheirSides() {
        const ModelCase loaded(m_folder, "a.obj", "v 0 0 0\nv 2 1 0\nv 0 2 0\nv 1 1 0\nf 1 2 3 4\n");
        QCOMPARE(loaded.mesh().polygonSides.size(), 2);
        for (size_t triangle = 0; triangle < 2; ++triangle) {
            QCOMPARE(std::popcount(loaded.mesh().polygonSides[triangle]), 2);
            COMPARE_NEAR(loaded.mesh().faceNormal(loaded.mesh().triangles[triangle]), glm::vec3(0, 0, 1));
        }
    }

    void vertexColorsAreSrgb() {
        const QByteArray ply = plyHeader("ascii", "property uchar red\nproperty uchar green\nproperty uchar blue\n") +
                               "0 0 0 255 128 0\n1 0 0 0 0 0\n0 2 0 0 0 0\n3 0 1 2\n";
        for (const ModelCase& loaded :
             {ModelCase(m_folder, "a.ply", ply),
              ModelCase(m_folder, "a.obj", "v 0 0 0 1 0.502 0\nv 1 0 0 0 0 0\nv 0 2 0 0 0 0\nf 1 2 3\n")}) {
            COMPARE_NEAR(loaded.mesh().colors.at(loaded.vertexAt({0, 0, 0})), glm::vec4(1, 0.216, 0, 1));
            COMPARE_NEAR(loaded.value("color").numbers, glm::vec4(1));
        }
    }

    void anStlKeepsItsColorsAndNames() {
        const auto colorOf = [&](const QByteArray& title, quint16 word) {
            const ModelCase loaded(m_folder, "a.stl", binaryStl(title).chopped(2) + test::bytesOf<quint16>({word}));
            return loaded.mesh().colors.at(0) * glm::vec4(loaded.value("color").numbers);
        };
        const QByteArray magics = "COLOR=" + QByteArray::fromHex("00ff00ff");
        COMPARE_NEAR(colorOf("VisCAM", 0x801f), glm::vec4(0, 0, 1, 1));
        COMPARE_NEAR(colorOf(magics, 0x001f), glm::vec4(1, 0, 0, 1));
        COMPARE_NEAR(colorOf(magics, 0x801f), glm::vec4(0, 1, 0, 1));
        COMPARE_NEAR(colorOf(magics, 0), glm::vec4(0, 1, 0, 1));
        QCOMPARE(ModelCase(m_folder, "a.stl", textStl.toUpper().replace("SOLID A", "SOLID Hull")).paths(), "M, M/Hull");
    }

    void colladaKeysAreJoinedInTheirOwnWay_data() {
        QTest::addColumn<double>("x");
        QTest::newRow("LINEAR") << 1.0;
        QTest::newRow("STEP") << 0.0;
        QTest::newRow("BEZIER") << 0.625;
    }

    void colladaKeysAreJoinedInTheirOwnWay() {
        QFETCH(double, x);
        QString sources, inputs;
        const auto add = [&](const QString& semantic, const QString& words, const QStringList& parameters) {
            const bool isName = semantic == "INTERPOLATION";
            sources += QString("<source id='%1'><%2_array id='%1s' count='%3'>%4</%2_array><technique_common>"
                               "<accessor source='#%1s' count='2' stride='%5'>")
                           .arg(semantic, isName ? "Name" : "float", QString::number(2 * parameters.size()), words,
                                QString::number(parameters.size()));
            for (const QString& parameter : parameters)
                sources += QString("<param name='%1' type='%2'/>").arg(parameter, isName ? "name" : "float");
            sources += "</accessor></technique_common></source>";
            inputs += QString("<input semantic='%1' source='#%1'/>").arg(semantic);
        };
        add("INPUT", "0 3", {"TIME"});
        add("OUTPUT", "0 400", {"X"});
        add("INTERPOLATION", QString("%1 %1").arg(QTest::currentDataTag()), {"INTERPOLATION"});
        add("IN_TANGENT", "-1 0 2 400", {"X", "Y"});
        add("OUT_TANGENT", "1 0 4 400", {"X", "Y"});
        const QString clip = "<library_animations><animation id='Move' name='Move'>" + sources + "<sampler id='k'>" +
                             inputs +
                             "</sampler><channel source='#k' target='m/at.X'/></animation></library_animations>";
        const ModelCase loaded(m_folder, "a.dae",
                               QByteArray(collada)
                                   .replace("<translate>", "<translate sid='at'>")
                                   .replace("<library_visual", clip.toUtf8().append("<library_visual")),
                               "Move");
        VERIFY_SILENT(loaded.said);
        COMPARE_NEAR(loaded.bounds(0.75).low, glm::vec3(x, 0, 0));
    }

    void aTextureWithoutUvsIsNamed() {
        m_folder.write("red.png", test::png({Qt::red}));
        m_folder.write("a.mtl", "newmtl paint\nmap_Kd red.png\n");
        const QByteArray model = "mtllib a.mtl\nusemtl paint\n" + obj;
        VERIFY_SAYS(ModelCase(m_folder, "a.obj", model).said, "has no UVs, so its texture 'colorMap'");
        VERIFY_SILENT(ModelCase(m_folder, "a.obj", withUvs(model)).said);
    }

    void vertexColorsMayCountTo255() {
        const ModelCase loaded(m_folder, "a.obj", "v 0 0 0 128 0 0\nv 1 0 0 128 0 0\nv 0 1 0 128 0 0\nf 1 2 3\n");
        COMPARE_NEAR(loaded.mesh().colors.at(0), glm::vec4(0.21586, 0, 0, 1));
    }

    void facesOfAPlyKeepTheirOwnUvsAndColors_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto header = [](const char* format) -> QByteArray {
            return "ply\nformat " + QByteArray(format) +
                   " 1.0\nelement vertex 4\nproperty uchar x\nproperty uchar y\n"
                   "property uchar z\nelement face 2\nproperty list uchar uchar vertex_indices\nproperty list uchar "
                   "float "
                   "texcoord\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n";
        };
        QTest::newRow("text") << QByteArray(header("ascii") +
                                            "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
                                            "3 0 1 2 6 0 0 0 0 0 0 255 0 0\r\n3 0 2 3 6 1 1 1 1 1 1 0 255 0");
        QTest::newRow("binary") << QByteArray(
            header("binary_little_endian") +
            QByteArray::fromHex("000000 010000 010100 000100 03000102 06" + QByteArray("00000000").repeated(6) +
                                "ff0000 03000203 06" + QByteArray("0000803f").repeated(6) + "00ff00"));
    }

    void facesOfAPlyKeepTheirOwnUvsAndColors() {
        QFETCH(QByteArray, bytes);
        const ModelCase loaded(m_folder, "a.ply", bytes);
        VERIFY_SILENT(loaded.said);
        const Mesh& mesh = loaded.mesh();
        QCOMPARE(mesh.triangles.size(), 2);
        for (const int face : {0, 1}) {
            for (const int corner : {0, 1, 2}) {
                COMPARE_NEAR(mesh.uv.at(mesh.triangles[face][corner]), glm::vec2(float(face)));
                COMPARE_NEAR(mesh.colors.at(mesh.triangles[face][corner]), glm::vec4(1 - face, face, 0, 1));
            }
        }
        for (qsizetype size = 0; size < bytes.size() - 2; size += 23)
            QVERIFY(ModelCase(m_folder, "cut.ply", bytes.left(size)).said.hasErrors());
    }

    void texturesAreFoundWhereverTheArtistHadThem_data() {
        QTest::addColumn<QString>("onDisk");
        QTest::newRow("maps\\paint.png") << "model/maps/paint.png";
        QTest::newRow("C:\\Users\\Ana\\My Maps\\paint.png") << "model/paint.png";
        QTest::newRow("/nowhere/ana/paint.png") << "model/Textures/paint.png";
        QTest::newRow("MAPS/Paint.PNG") << "model/maps/paint.png";
        QTest::newRow("..\\..\\paint.png") << "textures/paint.png";
        QTest::newRow("tex_of_Ana\\paint.png") << "model/Texture/paint.png";
        QTest::newRow("D:/export/paint.png") << "model/a.fbm/paint.png";
    }

    void texturesAreFoundWhereverTheArtistHadThem() {
        QFETCH(QString, onDisk);
        const test::Folder folder;
        folder.write("scene/model/a.mtl",
                     windows(QByteArray("newmtl paint\nmap_Kd ") + QTest::currentDataTag() + '\n'));
        const QByteArray model = withUvs("mtllib A.MTL\nusemtl paint\n" + obj);
        const ModelCase without(folder, "scene/model/a.obj", model);
        VERIFY_SAYS(without.said, QString("a.mtl:2: warning: the texture '%1'").arg(QTest::currentDataTag()));
        QCOMPARE(without.firstTexel(), QColor());
        const QString texture = folder.write("scene/" + onDisk, test::png({Qt::red}));
        const ModelCase with(folder, "scene/model/a.obj", model);
        VERIFY_SILENT(with.said);
        QCOMPARE(with.firstTexel(), QColor(Qt::red));
        QVERIFY(with.stage.files.contains(texture));
    }

    void cutOffFilesAreRefused_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("text.ply") << QByteArray(plyHeader("ascii") + "0 0 0\n1 0 0\n0 2 0\n3 0 1 2");
        QTest::newRow("binary.ply") << binaryPly();
        QTest::newRow("text.stl") << textStl.chopped(1);
        QTest::newRow("binary.stl") << binaryStl("solid");
        QTest::newRow("a.glb") << test::Gltf().glb();
        QTest::newRow("a.gltf") << test::Gltf().text().trimmed();
        QTest::newRow("a.dae") << collada.chopped(1);
        QTest::newRow("a.fbx") << fbx.chopped(20);
    }

    void cutOffFilesAreRefused() {
        QFETCH(QByteArray, bytes);
        const QString name = QTest::currentDataTag();
        for (const qsizetype length : {qsizetype(0), qsizetype(10), bytes.size() / 2, bytes.size() - 1}) {
            const ModelCase loaded(m_folder, name, bytes.left(length));
            VERIFY_SAYS(loaded.said, name + ':');
            VERIFY_SAYS(loaded.said, ": error: ");
            QVERIFY(loaded.stage.scene->parts.empty());
        }
    }

    void theReportNamesWhatSpoilsALine() {
        const QByteArray corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvn 0 1 0\n";
        const auto report = [&](const QByteArray& faces, const glm::dvec3& scale = glm::dvec3(1)) {
            const QString path = m_folder.write("a.obj", corners + faces);
            Assets assets;
            const Stage stage = stageProject({.objects = {{.model = path, .scale = scale}}}, assets);
            QStringList problems;
            for (const Finding& finding : meshReport(*stage.scene, *stage.poseAt(0)))
                problems << finding.problem;
            return problems.join("; ");
        };
        const auto smooth = [](const QString& faces) {
            return QString(faces).replace(QRegularExpression("(\\d)"), "\\1//1").toUtf8();
        };
        const QByteArray open = "f 1 3 2\nf 1 2 4\nf 1 4 3\n";
        const QByteArray closed = open + "f 2 3 4\n";
        QCOMPARE(report(smooth(closed)), "");
        QCOMPARE(report(closed), "Split normals at 4 points");
        QCOMPARE(report(smooth(open)), "3 open edges");
        QCOMPARE(report(smooth(open + "f 4 3 2\n")), "Flipped faces along 3 edges");
        QCOMPARE(report(smooth("f 2 3 1\nf 4 2 1\nf 3 4 1\nf 4 3 2\n")), "Flipped faces: the mesh is inside out");
        QCOMPARE(report(smooth(closed), {-1, 1, 1}), "Mirrored scale");
        QCOMPARE(report(smooth(closed), {1, 2, 1}), "Uneven scale");
    }
};

LIMN_TEST(FormatImportTest)
#include "FormatImportTest.moc"
