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
        if (QString(QTest::currentDataTag()).contains("link"))
            MAKE_LINK("wall.png", folder.path("link.png"));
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

#ifndef Q_OS_WIN
    void aFullStandardOutputIsAnError() {
        const Folder folder;
        const Run run(folder, "nodes outline", [](QProcess& process) { process.setStandardOutputFile("/dev/full"); });
        VERIFY_STATUS(run, 1);
        VERIFY_CONTAINS(run.said, "cannot write to standard output");
    }
#endif

    void noExportHasANameThatWindowsForbids() {
        const Folder folder;
        folder.write("p.limn",
                     QByteArray("{'limn': 1, 'effects': [{'effect': 'hull', 'name': 'NUL'}], 'objects': ["
                                "{'name': 'aux', 'shape': 'cube', 'material': {'name': 'con', 'effect': 'toon'}},"
                                "{'name': 'v1.', 'shape': 'cube', 'material': {'name': 'com1', 'effect': 'unlit'}}]}")
                         .replace('\'', '"'));
        static const QRegularExpression forbidden(R"((^|/)(con|aux|nul|com1)([./]|$)|[. ](/|$))",
                                                  QRegularExpression::CaseInsensitiveOption);
        for (const QString target : {"godot", "unity", "threejs"}) {
            VERIFY_STATUS(Run(folder, "export p.limn --to " + target + " -o " + target), 0);
            QDirIterator walk(folder.path(target), QDir::Files, QDirIterator::Subdirectories);
            QVERIFY(walk.hasNext());
            while (walk.hasNext())
                QVERIFY2(!walk.next().contains(forbidden), qPrintable(walk.filePath()));
        }
    }

    void pathsWorkInAnyScript() {
        const Folder folder;
        folder.write("\u6a21\u578b/\u041a\u0443\u0431\U0001F9CA.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        const QString model = QDir::toNativeSeparators("\u6a21\u578b/\u041a\u0443\u0431\U0001F9CA.obj");
        VERIFY_STATUS(Run(folder, "render " + model + " --size 8x8 -o \u0635\u0648\u0631\u0629.png"), 0);
        QCOMPARE(QImage(folder.path("\u0635\u0648\u0631\u0629.png")).size(), QSize(8, 8));
        const Run info(folder, "info " + model);
        VERIFY_CONTAINS(info.out, "\u041a\u0443\u0431\U0001F9CA");
        QVERIFY(!info.out.contains('\r'));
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

#ifndef Q_OS_WIN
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
#endif
};

LIMN_TEST(OutputsTest)
#include "OutputsTest.moc"
