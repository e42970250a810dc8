#include "core/stage/Assets.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

using namespace limn;

namespace {

const QByteArray effectText =
    "#pragma effect 1\n#include \"part.glsl\"\n#pragma pass paint\nvec4 paint(Fragment f) { return vec4(1.0); }\n";
const QByteArray oneTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

} // namespace

class AssetsTest : public QObject {
    Q_OBJECT

private slots:
    void anEffectKeepsItsLastGoodVersion() {
        const test::Folder folder;
        const QString path = folder.write("main.glsl", effectText);
        Assets assets;
        QVERIFY(!assets.effect(path).effect);
        const auto saveInclude = [&](const QByteArray& text) {
            assets.reload({folder.write("part.glsl", text)});
            return assets.effect(path).effect->parameterNames().join(' ');
        };
        QCOMPARE(saveInclude("uniform float first;"), "first");
        QCOMPARE(saveInclude("uniform float broken"), "first");
        QVERIFY(assets.effect(path).diagnostics.hasErrors());
        QCOMPARE(saveInclude("uniform float second;"), "second");
        VERIFY_SILENT(assets.effect(path).diagnostics);

        assets.setEffectCheck([](const auto&) {
            Diagnostics diagnostics;
            diagnostics.error("part.glsl", 1, "the driver objects");
            return diagnostics;
        });
        QCOMPARE(saveInclude("uniform float third;"), "second");
        VERIFY_SAYS(assets.effect(path).diagnostics, "the driver objects");
    }

    void unsavedTextStandsInForTheFile() {
        const test::Folder folder;
        const QString path = folder.write("main.glsl", effectText);
        const QString part = folder.write("part.glsl", "uniform float saved;");
        Assets assets;
        assets.setUnsavedText(part, "uniform float typed;");
        QCOMPARE(assets.effect(path).effect->parameters[0].name, "typed");
        assets.setUnsavedText(part, std::nullopt);
        QCOMPARE(assets.effect(path).effect->parameters[0].name, "saved");
    }

    void anImageKeepsItsLastGoodVersion() {
        const test::Folder folder;
        const QString path = folder.write("a.png", test::png({Qt::red}));
        Assets assets;
        const auto red = assets.image(path).image;
        assets.reload({folder.write("a.png", "")});
        QVERIFY(assets.image(path).image == red);
        VERIFY_SAYS(assets.image(path).diagnostics, "damaged");
        assets.reload({folder.write("a.png", test::png({Qt::blue}))});
        QCOMPARE(assets.image(path).image->pixels.pixelColor(0, 0), QColor(Qt::blue));
        VERIFY_SILENT(assets.image(path).diagnostics);
    }

    void aModelKeepsItsLastGoodVersionAndFollowsItsFiles() {
        const test::Folder folder;
        const QString path = folder.write("a.obj", "mtllib a.mtl\nusemtl paint\n" + oneTriangle);
        Assets assets;
        VERIFY_SAYS(assets.model(path).diagnostics, "a.mtl");
        assets.reload({folder.write("a.mtl", "newmtl paint\nKd 1 0 0\n")});
        VERIFY_SILENT(assets.model(path).diagnostics);
        const auto good = assets.model(path).model;
        assets.reload({folder.write("a.obj", "")});
        VERIFY_SAYS(assets.model(path).diagnostics, "the file is empty");
        QVERIFY(assets.model(path).model == good);
    }

    void aBackgroundLoadAnnouncesItself() {
        const test::Folder folder;
        const QString path = folder.write("a.obj", oneTriangle);
        Assets assets;
        assets.setInBackground(true);
        QSignalSpy changes(&assets, &Assets::changed);
        QVERIFY(!assets.model(path).model);
        VERIFY_SILENT(assets.model(path).diagnostics);
        QCOMPARE(assets.loading().at(0).path, path);
        QVERIFY(changes.wait(60'000));
        QVERIFY(assets.loading().empty());
        QCOMPARE(assets.model(path).model->meshes[0]->triangles.size(), 1);
    }

    void unusedAssetsAreLetGo() {
        const test::Folder folder;
        Assets assets;
        const std::weak_ptr<const Image> kept = assets.image(folder.write("a.png", test::png({Qt::red}))).image;
        const std::weak_ptr<const Image> dropped = assets.image(folder.write("b.png", test::png({Qt::red}))).image;
        assets.keepOnly({folder.path("a.png")});
        QVERIFY(!kept.expired() && dropped.expired());
    }
};

LIMN_TEST(AssetsTest)
#include "AssetsTest.moc"
