#include "tests/cli/Run.h"
#include "tests/support/Gltf.h"

using namespace limn;
using namespace limn::test;

/// What the commands' outputs must not replace.
class OutputsTest : public QObject {
    Q_OBJECT

private slots:
    void noOutputReplacesAnInput_data() {
        QTest::addColumn<QString>("input");
        QTest::newRow("render a.limn -o wall.png") << "wall.png";
        QTest::newRow("render a.limn -o wall.png --set hull.widthMap=f-0002.png") << "wall.png";
        QTest::newRow("render a.limn -o link.png") << "wall.png";
        QTest::newRow("render a.limn -o f.png --frames 0-3") << "f-0002.png";
        QTest::newRow("render a.limn -o aside.gif") << "aside.gif";
        QTest::newRow("render m.obj -o skin.png") << "skin.png";
        QTest::newRow("bench a.limn -o ./wall.png") << "wall.png";
    }

    void noOutputReplacesAnInput() {
        QFETCH(const QString, input);
        const Folder folder;
        const QByteArray image = png({Qt::red});
        for (const char* name : {"wall.png", "f-0002.png", "aside.gif", "skin.png"})
            folder.write(name, image);
        QVERIFY(QFile::link("wall.png", folder.path("link.png")));
        folder.write("m.mtl", "newmtl m\nmap_Kd skin.png\n");
        folder.write("m.obj", "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        folder.write("a.limn",
                     QByteArray("{'limn': 1, 'effects': [{'effect': 'hull', 'values': {'widthMap': 'wall.png'}}],"
                                "'materials': [{'name': 'M', 'setAside': {'map': 'aside.gif'}}],"
                                "'snapshots': [{'name': 'S', 'light': {'panorama': 'f-0002.png'}}]}")
                         .replace('\'', '"'));
        const Run run(folder, QString(QTest::currentDataTag()) + " --size 8x8");
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "made from this file");
        QCOMPARE(folder.read(input), image);
        QVERIFY(!QFile::exists(folder.path("f-0000.png")));
    }

    void projectsOfLikeNamesDoNotReplaceEachOther() {
        const Folder folder;
        for (const char* name : {"v1.2.limn", "v1_2.limn"})
            folder.write(name, QByteArray("{'limn': 1, 'objects': [{'shape': 'cube'}]}").replace('\'', '"'));
        VERIFY_STATUS(Run(folder, "export v1.2.limn --to unity -o out"), 0);
        const Run second(folder, "export v1_2.limn --to unity -o out");
        VERIFY_STATUS(second, 1);
        VERIFY_CONTAINS(second.said, "another project exported this file");
        VERIFY_STATUS(Run(folder, "export v1_2.limn --to unity -o out --replace"), 0);
    }

    void anMp4IsH264OrNothing() {
        const Folder folder;
        // The real ffmpeg, with no encoder under the name that it is asked for.
        const QString script =
            folder.write("bin/ffmpeg", "#!/bin/bash\nexec " + QStandardPaths::findExecutable("ffmpeg").toUtf8() +
                                           " \"${@/libx264/absent}\"\n");
        QVERIFY(QFile::setPermissions(script, QFile::ReadOwner | QFile::ExeOwner));
        folder.write("a.limn", "{\"limn\": 1}");
        folder.write("old.mp4", "precious");
        const Run run(folder, "render a.limn --size 16x16 --duration 0.1 -o old.mp4",
                      Run::withVariable("PATH", folder.path("bin")));
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "an MP4 needs libx264");
        QCOMPARE(folder.read("old.mp4"), "precious");
    }
};

LIMN_TEST(OutputsTest)
#include "OutputsTest.moc"
