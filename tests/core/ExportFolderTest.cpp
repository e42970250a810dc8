#include "core/base/Files.h"
#include "core/export/FolderPlan.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Suite.h"
#include "tests/support/WriteFaults.h"

using namespace limn;
using namespace limn::test;

namespace {

using Claim = ExportFile::Claim;

/// A project, and the folder `out` that it is exported into.
struct Game : Folder {
    ExportOwner owner{write("hero/look.limn", "{}")};
    Diagnostics said;

    Written put(const ExportFiles& files, const QString& target = "godot") {
        said = {};
        return writeIntoFolder(files, path("out"), target, owner, said);
    }
    /// `name=content` for each file but the record.
    QString listing() const {
        QStringList found;
        for (QDirIterator walk(path("out"), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); walk.hasNext();)
            if (const QString name = walk.next().mid(path("out/").size()); name != ExportRecord::fileName)
                found << name + '=' + read("out/" + name);
        found.sort();
        return found.join(' ');
    }
};

} // namespace

class ExportFolderTest : public QObject {
    Q_OBJECT

private slots:
    void everyEditGetsABackupOfItsOwn() {
        for (const Claim claim : {Claim::Reserved, Claim::Needed}) {
            Game game;
            game.put({{"a", "ours", claim}});
            for (const char* edit : {"first", "second", "first"}) {
                game.write("out/a", edit);
                QCOMPARE(game.put({{"a", "ours", claim}}), Written::Done);
                VERIFY_SAYS(game.said, "a: warning: this file was changed");
            }
            QCOMPARE(game.listing(), "a.2~=second a=ours a~=first");
        }
    }

    void aCopiedRuntimeIsBackedUpOnlyIfItDiffers() {
        Game game;
        game.write("out/same", "ours");
        game.write("out/edited", "mine");
        game.put({{"same", "ours", Claim::Reserved}, {"edited", "ours", Claim::Reserved}});
        QCOMPARE(game.listing(), "edited=ours edited~=mine same=ours");
    }

    void windowsLineEndsAreNoEdit() {
        Game game;
        game.put({{"page", "1\n", Claim::Offered}, {"script", "1\n"}, {"material", "1\n", Claim::Shared}});
        for (const QString name : {"page", "script", "material", ExportRecord::fileName})
            game.write("out/" + name, game.read("out/" + name).replace("\n", "\r\n"));
        game.put({{"page", "2", Claim::Offered}, {"script", "2"}, {"material", "2", Claim::Shared}});
        VERIFY_SILENT(game.said);
        QCOMPARE(game.listing(), "material=2 page=2 script=2");
    }

    void anotherProjectsExportStaysUnlessReplacingIsAskedFor() {
        Game game;
        game.put({{"look/a", "hero"}, {"look/b", "hero"}});
        game.owner = {game.write("enemy/look.limn", "{}")};
        QCOMPARE(game.put({{"look/a", "enemy"}}), Written::InOthersPlace);
        QCOMPARE(game.listing(), "look/a=hero look/b=hero");
        game.owner.replacesOthers = true;
        QCOMPARE(game.put({{"look/a", "enemy"}}), Written::Done);
        QCOMPARE(game.listing(), "look/a=enemy");
        QVERIFY(!game.read("out/.limn-export").contains("enemy"));
    }

    void projectsShareTheRuntime() {
        Game game;
        game.put({{"run", "1", Claim::Needed, true}, {"hero/a", "1"}, {"scene", "hero", Claim::Offered}});
        game.owner = {game.write("enemy.limn", "{}")};
        game.put({{"run", "2", Claim::Needed, true}, {"enemy/a", "2"}, {"scene", "enemy", Claim::Offered}});
        VERIFY_SAYS(game.said, "scene: warning: another project exported this file");
        QCOMPARE(game.listing(), "enemy/a=2 hero/a=1 run=2 scene=enemy scene~=hero");
    }

    void aProjectIsKnownAfterAMove() {
        Game game;
        game.owner = {{}, "untitled"};
        game.put({{"a", "1"}});
        game.owner.project = game.path("hero/look.limn");
        QCOMPARE(game.put({{"a", "2"}}), Written::Done);

        Game clone;
        for (const QString name : {"out/a", "out/.limn-export"})
            clone.write(name, game.read(name));
        clone.put({{"a", "3"}});
        QCOMPARE(clone.listing(), "a=3");

        QVERIFY(QDir(game.path()).rename("hero", "champion"));
        game.owner = {game.path("champion/look.limn")};
        game.put({{"a", "4"}});
        QCOMPARE(game.listing(), "a=4 a~=2");
    }

    void whatIsNoLongerExportedGoes() {
        Game game;
        game.put({{"look/other", "1"}}, "threejs");
        game.put(
            {{"look/kept", "1"}, {"look/gone", "1"}, {"look/edited", "1"}, {"look/used", "1"}, {"maps/gone", "1"}});
        game.write("out/look/edited", "mine");
        game.write("out/look/notes", "mine");
        game.put({{.name = "look/kept", .bytes = "1", .sources = {game.path("out/look/used")}}});
        QCOMPARE(game.listing(), "look/edited~=mine look/kept=1 look/notes=mine look/other=1 look/used=1");
        QVERIFY(!QFileInfo::exists(game.path("out/maps")));
    }

    void aRuntimeLosesTheFilesOfAnEarlierOne() {
        Game game;
        game.put({{"run/old", "1", Claim::Reserved, true}, {"run/new", "1", Claim::Reserved, true}});
        game.write("out/run/mine", "2");
        game.put({{"run/new", "3", Claim::Reserved, true}});
        QCOMPARE(game.listing(), "run/mine=2 run/new=3");
    }

    void anOlderRecordStillCounts() {
        Game game;
        QJsonObject record;
        for (const QString name : {"look/kept", "look/gone", "other/kept", "look/../../outside"})
            record[name] = QString(fileDigest(game.write("out/" + name, "1")).toHex());
        game.write("out/.limn-export", QJsonDocument(record).toJson());
        game.put({{"look/kept", "2"}});
        VERIFY_SILENT(game.said);
        QCOMPARE(game.listing(), "look/kept=2 other/kept=1");
        QCOMPARE(game.read("outside"), "1");
    }

    void noLinkIsFollowedOut() {
        for (const QString link : {"sub/a", "sub", ".limn-export"}) {
            Game game;
            game.write("private/a", "{}");
            QDir().mkpath(folderOf(game.path("out/" + link)));
            MAKE_LINK(game.path(link == "sub" ? "private" : "private/a"), game.path("out/" + link));
            QCOMPARE(game.put({{"sub/a", "ours", Claim::Reserved}}), Written::Failed);
            VERIFY_SAYS(game.said, "a link leads from here out of the folder");
            QCOMPARE(game.read("private/a"), "{}");
        }
    }

    void noLinkLeadsABackupOrACleaningOut() {
        Game game;
        game.write("private/a", "secret");
        game.write("out/a", "mine");
        MAKE_LINK(game.path("private/new"), game.path("out/a~"));
        MAKE_LINK(game.path("private"), game.path("out/.limn-staging-abcdef"));
        QCOMPARE(game.put({{"a", "ours", Claim::Reserved}}), Written::Done);
        QCOMPARE(game.read("out/a.2~"), "mine");
        QCOMPARE(QDir(game.path("private")).entryList(QDir::Files), {"a"});
    }

    void anExportMendsOneThatWasKilledAtAnyStep() {
        const auto version = [](const char* text) {
            return ExportFiles{{"a", text}, {"b", text, Claim::Shared}, {"page", text, Claim::Offered}};
        };
        for (size_t done = 0; done <= 3; ++done) {
            Game game;
            game.put(version("1"));
            const FolderPlan plan = planFolder(version("2"), game.path("out"), "godot", game.owner, game.said);
            game.write("out/.limn-staging-abcdef/0", "half");
            game.write("out/.limn-export", plan.during.bytes());
            for (size_t step = 0; step < done; ++step)
                game.write("out/" + plan.changes.at(step).name, "2");
            game.put(version("3"));
            VERIFY_SILENT(game.said);
            QCOMPARE(game.listing(), "a=3 b=3 page=3");
        }
    }

#ifndef Q_OS_WIN
    void aFullDiskChangesNothing() {
        Game game;
        game.put({{"a", "1"}, {"b", "1"}});
        game.write("out/a", "mine");
        {
            const FullDisk disk(2000);
            QCOMPARE(game.put({{"a", "2"}, {"b", QByteArray(3000, '2')}}), Written::Failed);
        }
        QCOMPARE(game.listing(), "a=mine b=1");
    }
#endif
};

LIMN_TEST(ExportFolderTest)
#include "ExportFolderTest.moc"
