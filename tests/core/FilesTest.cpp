#include "core/base/Files.h"
#include "core/base/Image.h"
#include "core/base/Json.h"
#include "core/base/Limits.h"
#include "core/project/ProjectFile.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"
#include "tests/support/WriteFaults.h"

using namespace limn;

class FilesTest : public QObject {
    Q_OBJECT

private slots:
#ifndef Q_OS_WIN
    void aResolverListsAFolderOnce() {
        const test::Folder folder;
        const QString first = folder.write("Art/First.png", {});
        PathResolver paths;
        QCOMPARE(paths.resolve(folder.path(), "art/first.PNG"), first);
        const QString later = folder.write("Art/Later.png", {});
        QCOMPARE(paths.resolve(folder.path(), "art/later.PNG"), folder.path("art/later.PNG"));
        QCOMPARE(PathResolver().resolve(folder.path(), "art/later.PNG"), later);
    }
#endif

#ifndef Q_OS_WIN
    void aFullDiskLeavesTheOldFile_data() {
        QTest::addColumn<int>("size");
        QTest::newRow("fails when flushed") << 200;
        QTest::newRow("fails when written") << 1'000'000;
    }

    void aFullDiskLeavesTheOldFile() {
        QFETCH(int, size);
        const test::Folder folder;
        const QString path = folder.write("work.txt", "precious");
        Diagnostics diagnostics;
        const bool written = (test::FullDisk(100), writeFile(path, QByteArray(size, 'x'), diagnostics));
        QVERIFY(!written);
        VERIFY_SAYS(diagnostics, "work.txt: error: cannot write the file: File too large");
        QCOMPARE(folder.read("work.txt"), "precious");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"work.txt"});
    }

    void aReadOnlyFolderLeavesTheOldFile() {
        const test::Folder folder;
        const QString path = folder.write("work.txt", "precious");
        Diagnostics diagnostics;
        const bool written = (test::ReadOnlyFolder(folder.path()), writeFile(path, "new", diagnostics));
        QVERIFY(!written);
        VERIFY_SAYS(diagnostics, "work.txt: error: cannot write the file: Permission denied");
        QCOMPARE(folder.read("work.txt"), "precious");
    }
#endif

    void writingThroughALinkKeepsTheLink() {
        const test::Folder folder;
        MAKE_LINK(folder.write("real.txt", "old"), folder.path("link.txt"));
        Diagnostics diagnostics;
        QVERIFY(writeFile(folder.path("link.txt"), "new", diagnostics));
        QCOMPARE(folder.read("real.txt"), "new");
    }

    void readingSaysWhyItCannot() {
        const test::Folder folder;
        Diagnostics diagnostics;
        QVERIFY(!readFile(folder.path("gone"), 10, diagnostics));
        QCOMPARE(diagnostics.items()[0].missingFile, folder.path("gone"));
        QVERIFY(!readFile(folder.path(), 10, diagnostics));
        VERIFY_SAYS(diagnostics, "not a regular file");
        QVERIFY(!readFile(folder.write("large", QByteArray(limits::mebibyte + 1, 0)), limits::mebibyte, diagnostics));
        VERIFY_SAYS(diagnostics, "larger than the limit of 1 MiB");
    }

    void pathsOfOtherSystemsResolve() {
        const test::Folder folder;
        const QString path = folder.write("Art/Würfel.obj", "");
        for (const char* written : {"Art\\Würfel.obj", "art/WÜRFEL.OBJ", "./x/../Art/Wu\u0308rfel.obj"})
            QCOMPARE(resolvePath(folder.path(), written), path);
#ifndef Q_OS_WIN
        const QString exact = folder.write("Art/würfel.obj", "");
        QCOMPARE(resolvePath(folder.path(), "Art/würfel.obj"), exact);
#endif
        QCOMPARE(resolvePath(folder.path(), "Art\\gone.obj"), folder.path("Art/gone.obj"));
    }

    void anAbsolutePathOfEitherSystemSurvivesASave() {
        const test::Folder folder;
        for (const QString written : {"Q:/art/a.obj", "//nas/art/a.obj"}) {
            const QJsonObject object{{"model", QString(written).replace('/', '\\')}};
            const QByteArray text = QJsonDocument(QJsonObject{{"limn", 1}, {"objects", QJsonArray{object}}}).toJson();
            Diagnostics diagnostics;
            const Project project = loadProject(folder.write("old/p.limn", text), diagnostics).value();
            QVERIFY(saveProject(project, folder.path("p.limn"), diagnostics));
            VERIFY_CONTAINS(folder.read("p.limn"), '"' + written + '"');
        }
    }

    void theFoldersAboveAFileEndAtItsRoot() {
        const QString root = QDir::rootPath();
        QCOMPARE(foldersAbove(root + "a/b/c.txt"), QStringList({root + "a/b", root + 'a', root}));
    }

    void namesThatWindowsForbidsAreMended() {
        const std::pair<const char*, const char*> cases[] = {{"aux", "aux_"},
                                                             {"CON.tar.gz", "CON_.tar.gz"},
                                                             {"com1 .txt", "com1_ .txt"},
                                                             {"lpt\u00b2", "lpt\u00b2_"},
                                                             {"v1.", "v1_"},
                                                             {"end ", "end_"},
                                                             {"a:b?\t", "a_b__"},
                                                             {"auxiliary", "auxiliary"},
                                                             {"com10", "com10"},
                                                             {".\u6f22 a.b", ".\u6f22 a.b"}};
        for (const auto& [name, wanted] : cases)
            QCOMPARE(portableName(name), wanted);
    }

    void pathsHoldByEveryWayIntoALinkedFolder() {
        const test::Folder folder;
        const QString inside = folder.write("far/away/in.obj", "");
        const QString beside = folder.write("beside.obj", "");
        const QString link = folder.path("link");
        MAKE_LINK(folderOf(inside), link);
        for (const QString& file : {inside, link + "/in.obj", beside, folder.path("far/gone.obj")})
            for (const QString& from : {link, folderOf(inside)})
                QCOMPARE(realPath(resolvePath(from, relativePath(link, file))), realPath(file));
        QCOMPARE(relativePath(link, inside), "in.obj");
        QCOMPARE(relativePath(link, resolvePath(link, "../gone.obj")), "../gone.obj");
        QCOMPARE(resolvePath(link, "../beside.obj"), beside); // as release 0.1 wrote it
    }

    void aLinkToAProjectKeepsItsPaths() {
        const test::Folder folder;
        const QString model = folder.write("far/m.obj", "");
        const QString link = folder.path("link.limn");
        MAKE_LINK(folder.write("far/p.limn", R"({"limn": 1, "objects": [{"model": "m.obj"}]})"), link);
        Diagnostics diagnostics;
        const Project project = loadProject(link, diagnostics).value();
        QCOMPARE(project.objects.at(0).model, realPath(model));
        QVERIFY(saveProject(project, link, diagnostics) && folder.read("far/p.limn").contains("\"m.obj\""));
    }

    void looseJsonIsNamed_data() {
        QTest::addColumn<QString>("said");
        QTest::newRow("{'a': 1,\n}") << "a:1: error: this is not valid JSON: remove the trailing comma before '}'";
        QTest::newRow("{'\u00e9\u00e9\u00e9': 1,\n'b': [1, 2 , \r\n]}")
            << "a:2: error: this is not valid JSON: remove the trailing comma before ']'";
        QTest::newRow("{'a': 'x,}//',\n // why\n'b': 1}")
            << "a:2: error: this is not valid JSON: it allows no comments";
        QTest::newRow("{'a': 1 /* why */}") << "no comments";
        QTest::newRow("// why\n{}") << "a:1: error: this is not valid JSON: it allows no comments";
        QTest::newRow("{}\n// why") << "a:2: error: this is not valid JSON: it allows no comments";
        QTest::newRow("{'a' 1,\n'b': 2,}") << "a:1: error: this is not valid JSON: missing name separator";
    }

    void looseJsonIsNamed() {
        QFETCH(const QString, said);
        Diagnostics diagnostics;
        QVERIFY(!parseJson(QString(QTest::currentDataTag()).replace('\'', '"'), "a", diagnostics));
        VERIFY_SAYS(diagnostics, said);
    }

    void imagesDecodeBottomRowFirst() {
        Diagnostics diagnostics;
        const QByteArray redOverBlue = QByteArray::fromHex("000002 0000000000 00000000 0100 0200 18 20  0000ff ff0000");
        const auto tga = decodeImage(redOverBlue, "a.tga", diagnostics);
        const auto hdr =
            decodeImage("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x83", "a.hdr", diagnostics);
        VERIFY_SILENT(diagnostics);
        QCOMPARE(tga->pixels.pixelColor(0, 0), QColor(Qt::blue));
        QVERIFY(!tga->hasAlpha);
        QVERIFY(decodeImage(test::png({Qt::red, Qt::transparent}), "a.png", diagnostics)->hasAlpha);
        QVERIFY(hdr->isHdr());
        QCOMPARE(*reinterpret_cast<const float*>(hdr->pixels.constBits()), 4.0F);
    }

    void badImagesOnlyWarn() {
        Diagnostics diagnostics;
        QVERIFY(!decodeImage(test::png({Qt::red}).left(40), "cut.png", diagnostics));
        QVERIFY(!decodeImage(test::png(QList<QColor>(limits::imageSide + 1, Qt::red)), "wide.png", diagnostics));
        QVERIFY(!diagnostics.hasErrors());
        VERIFY_SAYS(diagnostics, "cut.png: warning: the image is damaged");
        VERIFY_SAYS(diagnostics, "wide.png: warning: the image is larger than the limit of 16384");
    }
};

LIMN_TEST(FilesTest)
#include "FilesTest.moc"
