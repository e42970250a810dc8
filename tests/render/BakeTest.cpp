#include "core/export/Export.h"
#include "core/export/bake/Layout.h"
#include "core/scene/Shapes.h"
#include "renderer/Baking.h"
#include "tests/render/Studio.h"
#include "tests/support/Checks.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

#include <QJsonDocument>
#include <QRandomGenerator>
#include <QtEndian>

using namespace limn;
using namespace limn::test;

namespace {

/// Reads every way in which a map can lie wrongly on a mesh, and leaves its normals to the handedness of derivatives.
const char* const worldly = "s.color = 0.5 + 0.4 * sin(3.0 * f.world); s.roughness = 0.6 + 0.2 * f.normal.y;"
                            "vec3 face = normalize(cross(dFdx(f.world), dFdy(f.world)));"
                            "s.normal = f.normal * sign(dot(face, f.normal)) + 0.4 * sin(4.0 * f.world.yzx);";

/// A square of side 1 that faces the camera, as two triangles with these UVs.
Gltf square(const std::vector<float>& uvs, const QByteArray& moreAttributes = {}) {
    Gltf gltf;
    gltf.floats({-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0}, "VEC3");
    if (!uvs.empty())
        gltf.floats(uvs, "VEC2");
    gltf.primitive("{'attributes': {'POSITION': 1" + QByteArray(uvs.empty() ? "" : ", 'TEXCOORD_0': 2") +
                   moreAttributes + "}}");
    return gltf;
}

std::vector<float> uvsBetween(float left, float right, float bottom = 1, float top = 0) {
    return {left, bottom, right, bottom, right, top, left, bottom, right, top, left, top};
}

} // namespace

/// Surfaces baked into maps: what comes back from the file must look as they do.
class BakeTest : public QObject {
    Q_OBJECT

    Studio studio;
    BakeOptions options;
    Diagnostics said;
    QJsonObject written; ///< The last glTF.
    int files = 0;

    MaterialEntry surface(const QByteArray& body, const QByteArray& keys = {}, const QByteArray& above = {}) {
        return {.effect = studio.writeEffect(above + "\n#pragma surface paint " + keys +
                                             "\nvoid paint(Fragment f, inout Surface s) {" + body + "}\n")};
    }

    SceneObject& add(const QString& shape, const MaterialEntry& material, double scale = 2) {
        SceneObject& object = studio.add(QString("Thing%1").arg(++files), shape, {}, {}, glm::dvec3(scale));
        object.material = material;
        return object;
    }

    SceneObject& add(const Gltf& model, const MaterialEntry& material) {
        SceneObject& object = add(QString(), material);
        object.model = studio.folder.write(object.name + ".glb", model.glb());
        return object;
    }

    ExportFiles exported(ExportTarget target) {
        said = {};
        return prepareExport({studio.project, studio.restage(), "scene", options}, target, said);
    }

    QString exportGlb(bool mipmaps = true) {
        const ExportFiles all = exported(ExportTarget::Gltf);
        QByteArray glb = all.empty() ? QByteArray(20, 0) : all[0].bytes;
        if (!mipmaps)
            glb.replace("\"minFilter\":9987", "\"minFilter\":9729");
        written = QJsonDocument::fromJson(glb.mid(20, qFromLittleEndian<quint32>(glb.constData() + 12))).object();
        return studio.folder.write(QString("baked%1.glb").arg(++files), glb);
    }

    /// How many of the 19,200 pixels change by more than 10 of 255. The project is then the exported one.
    int changedByExport(bool mipmaps = true) {
        const Picture wanted = studio.render();
        if (wanted.differences({wanted.image.copy(0, 0, 1, 1).scaled(wanted.image.size())}) < 1000)
            QTest::qFail("there is next to nothing to see", __FILE__, __LINE__);
        studio.project.objects = {{.model = exportGlb(mipmaps)}};
        return studio.render().differences(wanted, 10);
    }

    qsizetype countOf(const char* list) const { return written[list].toArray().size(); }

    static QImage imageIn(const ExportFiles& all, const QString& ending) {
        const auto found =
            std::ranges::find_if(all, [&](const ExportFile& file) { return file.name.endsWith(ending); });
        return found == all.end() ? QImage() : QImage::fromData(found->bytes);
    }

private slots:
    void init() {
        studio.reset();
        options = {.size = glm::ivec2(128), .draw = std::bind_front(drawTexels, std::ref(studio.renderer()))};
    }

    void eachKindOfValueComesBack_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<int>("images");
        const auto row = [](const char* name, const char* body, int images, const char* keys = "") {
            QTest::newRow(name) << QByteArray(body) << QByteArray(keys) << images;
        };
        row("factors", "s.color = vec3(0.2, 0.5, 0.1); s.emission = vec3(0.3, 0, 0); s.clearcoat = 0.5;", 0);
        row("the same everywhere", "s.color = vec3(0.3 * step(-1.0, f.uv.x)); s.normal = 2.0 * f.normal;", 0);
        row("metal",
            "s.color = vec3(f.uv, 0.5); s.metallic = f.uv.y; s.roughness = 0.3 + f.uv.x; s.occlusion = f.uv.x;", 3);
        row("bright", "s.color = vec3(0); s.emission = vec3(5.0 * pow(f.uv.x, 8.0), 0.2, 0);", 1);
        row("unlit", "s.color = vec3(f.uv.x, 0, 0); s.emission = vec3(0, 0.5, f.uv.y);", 1, "lit(false)");
        row("transparent", "s.color = vec3(1, 0.5, 0); s.alpha = f.uv.x;", 1);
        row("layers",
            "s.color = vec3(0.1); s.clearcoat = f.uv.x; s.clearcoatNormal = vec3(f.uv - 0.5, 0.6);"
            "s.clearcoatRoughness = 0.4; s.sheenColor = vec3(f.uv, 0); s.sheenRoughness = 0.5 + 0.5 * f.uv.y;"
            "s.iridescence = 1.0; s.iridescenceThickness = 300.0 + 100.0 * f.uv.x; s.specular = f.uv.y;",
            6);
        row("brushed", "s.metallic = 1.0; s.anisotropy = f.uv.y; s.anisotropyRotation = 150.0 * f.uv.x;", 1);
    }

    void eachKindOfValueComesBack() {
        QFETCH(QByteArray, body);
        QFETCH(QByteArray, keys);
        QFETCH(int, images);
        studio.usePerspective();
        add("sheet", surface(body, keys));
        QCOMPARE(changedByExport(), 0);
        QCOMPARE(countOf("images"), images);
        VERIFY_SILENT(said);
    }

    void holesBecomeAMask() {
        add("sheet",
            surface("if (f.uv.x > 0.25 && f.uv.x < 0.5) discard; s.color = vec3(0, f.uv.y, 1);", "lit(false)"));
        QCOMPARE(changedByExport(), 0);
        QCOMPARE(written["materials"].toArray()[0].toObject()["alphaMode"], "MASK");
    }

    void anyMeshLooksTheSame_data() {
        QTest::addColumn<QString>("warning");
        for (const char* name :
             {"sphere", "mirrored object", "mirrored UVs", "another repeat", "own tangents", "skinned"})
            QTest::newRow(name) << QString();
        QTest::newRow("cube") << "overlap, so it gets new ones";
        QTest::newRow("no UVs") << "has no UVs, so it gets new ones";
        QTest::newRow("a palette") << "no area, so it gets new ones";
        QTest::newRow("several repeats") << "outside 0 to 1, so they are scaled";
    }

    void anyMeshLooksTheSame() {
        QFETCH(QString, warning);
        static const MaterialEntry material = surface(worldly);
        const QString row = QTest::currentDataTag();
        const std::map<QString, std::vector<float>> uvs{{"mirrored UVs", {0, 1, 0.4F, 1, 0.4F, 0, 1, 1, 0.6F, 0, 1, 0}},
                                                        {"another repeat", uvsBetween(2, 3, 0, -1)},
                                                        {"no UVs", {}},
                                                        {"a palette", {0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0}},
                                                        {"several repeats", uvsBetween(-1, 4)}};
        Gltf model = square(uvs.contains(row) ? uvs.at(row) : uvsBetween(0, 1),
                            row == "skinned"        ? ", 'JOINTS_0': 3, 'WEIGHTS_0': 4"
                            : row == "own tangents" ? ", 'TANGENT': 3, 'NORMAL': 4"
                                                    : "");
        if (row == "own tangents") {
            model.floats({0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1}, "VEC4");
            model.floats({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, "VEC3");
        } else if (row == "skinned") {
            model.shorts({0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
            model.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
            model
                .set("nodes",
                     "[{'mesh': 0, 'skin': 0}, {'name': 'Hip'}, {'name': 'Neck', 'rotation': [0, 0.28, 0, 0.96]}]")
                .set("scenes", "[{'nodes': [0, 1, 2]}]")
                .set("skins", "[{'joints': [1, 2]}]");
        }
        const bool isShape = row == "sphere" || row == "cube" || row == "mirrored object";
        SceneObject& object = isShape ? add(row == "cube" ? "cube" : "sphere", material) : add(model, material);
        object.rotation = {20, 30, 10};
        object.scale *= glm::dvec3(row == "mirrored object" ? -0.9 : 0.9, 0.6, 0.7);
        object.position.x = 0.3;
        studio.still.samples = 1;            // or a pixel on an edge is shaded for a point beyond its face
        QCOMPARE(changedByExport(false), 0); // mipmaps blur what is seen edge on
        QCOMPARE(said.empty(), warning.isEmpty());
        VERIFY_SAYS(said, warning);
    }

    void aSeamKeepsItsColorInTheDistance() {
        const MaterialEntry halves =
            surface("s.color = f.local.y > f.local.x ? vec3(1, 0, 0) : vec3(0, 1, 0);", "lit(false)");
        add(square({0.1F, 0.3F, 0.2F, 0.3F, 0.2F, 0.1F, 0.8F, 0.9F, 0.9F, 0.7F, 0.8F, 0.7F}), halves);
        studio.project.objects = {{.model = exportGlb(), .position = {0.0125, 0.0125, 0}, .scale = glm::dvec3(0.0625)}};
        const Picture far = studio.render(); // five pixels wide
        COMPARE_COLOR(far.at({78.5, 62.5}), red);
        COMPARE_COLOR(far.at({82.5, 58.5}), green);
    }

    void edgesInAMapAreAntiAliased() {
        options.size = {8, 4};
        add("sheet", surface("s.roughness = step(2.5 / 8.0, f.uv.x);"));
        const QImage map = imageIn(exported(ExportTarget::Textures), "_roughness.png");
        QCOMPARE(map.size(), QSize(8, 4));
        QCOMPARE((QList{qRed(map.pixel(1, 1)), qRed(map.pixel(2, 1)), qRed(map.pixel(3, 1))}), (QList{0, 128, 255}));
    }

    void aLargeMapHasNoJoins() {
        options.size = {1030, 4};
        add(square(uvsBetween(1, 0)), surface("s.roughness = fract(f.uv.x * 1030.0 / 255.0);"));
        const QImage map = imageIn(exported(ExportTarget::Textures), "_roughness.png");
        for (int x = 1021; x < 1030; ++x)
            COMPARE_WITHIN(qRed(map.pixel(x, 2)), x - 1020 + 0.5, 0.5);
    }

    void copiesShareTheirMapsUnlessTheWorldShows_data() {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<int>("materials");
        QTest::newRow("UVs") << QByteArray("s.color.rg = f.uv; vec3 unused = f.world;") << 1;
        QTest::newRow("a normal map") << QByteArray("s = modelSurface(f); s.color.r = 0.0;") << 1;
        QTest::newRow("the normal") << QByteArray("s.color = abs(f.normal);") << 2;
        QTest::newRow("the place") << QByteArray("s.color = fract(f.world / 7.0);") << 3;
    }

    void copiesShareTheirMapsUnlessTheWorldShows() {
        QFETCH(QByteArray, body);
        QFETCH(int, materials);
        options.size = glm::ivec2(32);
        MaterialEntry shared = surface(body, {}, "#include \"limn/model.glsl\"");
        shared.name = "Shared";
        shared.values["normalMap"] = studio.folder.write("tilt.png", png({QColor(200, 128, 220)}));
        studio.project.materials = {shared};
        add("sphere", {.use = "Shared"});
        add("sphere", {.use = "Shared"}).position.x = 1;
        add("sphere", {.use = "Shared"}).rotation.z = 40;
        exportGlb();
        QCOMPARE(countOf("materials"), materials);
        QCOMPARE(countOf("meshes"), materials);
        VERIFY_SILENT(said);
    }

    void aCrowdIsBakedOnlySoOften() {
        options.size = glm::ivec2(4);
        studio.project.materials = {surface("s.roughness = float(f.id) / 100.0;")};
        studio.project.materials[0].name = "Shared";
        for (int copy = 0; copy < 70; ++copy)
            add("sheet", {.use = "Shared"});
        exportGlb();
        QCOMPARE(countOf("materials"), 64);
        VERIFY_SAYS(said, "some share their maps");
    }

    void aGlowWithNoSurfaceIsBakedAsUnlit() {
        add("sheet", {.effect = studio.writeEffect("#pragma pass glow draw(surface) blend(add)\n"
                                                   "vec4 glow(Fragment f) { return vec4(f.uv, 0.2, 0.5); }")});
        QCOMPARE(changedByExport(), 0);
        VERIFY_SAYS(said, "only blends by alpha");
    }

    void parametersAndTexturesStayWhereTheySayAll() {
        const QJsonObject values{{"colorMap", studio.folder.write("two.png", png({Qt::red, Qt::blue}))},
                                 {"tiling", QJsonArray{9, 9}}};
        const QString copy = surface("s = modelSurface(f);", {}, "#include \"limn/model.glsl\"").effect;
        for (const QString& effect : {QString("standard"), QString("unlit"), copy})
            add("cube", {.effect = effect, .values = values});
        QVERIFY(!bakes(studio.restage(), ExportTarget::Gltf));
        exportGlb();
        QCOMPARE(countOf("images"), 1);
        VERIFY_SILENT(said);
    }

    void oneSectionIsBakedAndTheOtherKeepsItsColors() {
        Gltf model = square(uvsBetween(0, 1));
        model.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1, 1}, "VEC3");
        model.shorts({0, 1, 2}, "SCALAR");
        model.shorts({3, 4, 5}, "SCALAR");
        const QByteArray attributes = "{'attributes': {'POSITION': 1, 'TEXCOORD_0': 2, 'COLOR_0': 3}, ";
        model.set("materials", "[{}, {}]")
            .primitive(attributes + "'indices': 4, 'material': 0}, " + attributes + "'indices': 5, 'material': 1}");
        const QString name = add(model, {.effect = "standard"}).name;
        studio.project.assignments = {
            {.node = name + "/Plate", .slot = 1, .material = surface("s.color = f.color.gbr * f.uv.y;")}};
        const Picture wanted = studio.render();
        studio.project.objects = {{.model = exportGlb()}};
        studio.project.assignments.clear();
        QCOMPARE(studio.render().differences(wanted, 10), 0);
    }

    void whatCannotBeBakedIsNamed_data() {
        QTest::addColumn<QByteArray>("above");
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* above, const char* keys, const char* body, const char* warning) {
            QTest::newRow(body) << QByteArray(above) << QByteArray(keys) << QByteArray(body) << QString(warning);
        };
        row("struct Own { float time; vec3 toEye; };", "",
            "Own own = Own(0.5, vec3(1)); s.color = own.toEye * own.time; float idle = limn.time;", "");
        row("void tick(out float t) { t = limn.time; }", "",
            "float a = 0.0, b = 0.0; for (int i = 0; i < 2; ++i) { s.roughness = b; b = a; tick(a); }", "with time");
        row("", "", "if (f.toEye.x < -2.0) return; s.metallic = 1.0;", "on the view");
        row("varying float t; void tick(inout Vertex v) { t = limn.time; }", "vertex(tick)", "if (t > 9.0) discard;",
            "with time");
        row("void push(inout Vertex v) { v.world += v.normal; }", "vertex(push)", "s.metallic = 0.5;",
            "moves vertices");
        row("vec3 dark(Fragment f, Surface s, Light l) { return vec3(0); }", "light(dark)", "s.metallic = 0.2;",
            "light function");
        row("", "", "s.color.r = float(isSky(vec2(1)));", "scene behind");
        row("", "", "s.ior = 1.0 + f.uv.x;", "no map for 'ior'");
        row("", "", "s.color.r = 3.0;", "is clipped");
    }

    void whatCannotBeBakedIsNamed() {
        QFETCH(QByteArray, above);
        QFETCH(QByteArray, keys);
        QFETCH(QByteArray, body);
        QFETCH(QString, warning);
        options.size = glm::ivec2(8);
        add("sheet", surface(body, keys, above));
        exportGlb();
        VERIFY_SAYS(said, warning);
        QVERIFY2(said.items().size() == (warning.isEmpty() ? 0 : 1), qPrintable(said.toString()));
    }

    void itIsSeenHeadOnAtTheChosenTime() {
        options.seconds = 0.25;
        MaterialEntry material =
            surface("s.color = vec3(limn.time, dot(f.normal, f.toEye), keyed);", "lit(false)", "uniform float keyed;");
        material.values["keyed"] = json("{'keys': [{'time': 0, 'value': 0}, {'time': 0.5, 'value': 1}]}");
        add("sphere", material);
        studio.project.objects = {{.model = exportGlb()}};
        COMPARE_COLOR(studio.render().at(pixelOf(0.8F, 0)), {0.25, 1, 0.5});
        VERIFY_SAYS(said, "keyed values of");
    }

    void texturesOfAMeshWithoutUvsAreItsMean() {
        add(square({}), surface("s.roughness = step(0.25, f.local.x);"));
        const ExportFiles all = exported(ExportTarget::Textures);
        QCOMPARE(all.size(), 1);
        COMPARE_WITHIN(QJsonDocument::fromJson(all[0].bytes)["material"]["values"]["roughness"].toDouble(), 0.25, 0.01);
        VERIFY_SAYS(said, "has no UVs, so it gets the mean");
    }

    void aTilingSetRepeats() {
        options.size = glm::ivec2(64);
        options.tiledMaterial = 0;
        add("cube", surface("s.roughness = 0.5 + 0.5 * sin(6.2831853 * f.uv.x);"));
        QImage map = imageIn(exported(ExportTarget::Textures), "_roughness.png");
        for (int x = 0; x < 64; ++x)
            COMPARE_WITHIN(qRed(map.pixel(x, 60)), 127.5 + 127.5 * std::sin(6.2831853 * (x + 0.5) / 64), 1);
        VERIFY_SILENT(said);

        studio.project.objects[0].material = surface("s.roughness = 0.5 + 0.3 * (f.world.x + f.world.z);");
        map = imageIn(exported(ExportTarget::Textures), "_roughness.png");
        for (int along = 0; along < 64; ++along) {
            COMPARE_WITHIN(qRed(map.pixel(0, along)), qRed(map.pixel(63, along)), 2);
            COMPARE_WITHIN(qRed(map.pixel(along, 0)), qRed(map.pixel(along, 63)), 2);
        }
        VERIFY_SAYS(said, "edges of its maps are blended");
    }

    void anAtlasGivesEachTriangleRoomOfItsOwn() {
        constexpr int side = 96;
        QRandomGenerator random(7);
        for (const QString& shape : shapeNames()) {
            const Mesh& mesh = *shapeModel(shape)->meshes[0];
            const glm::vec3 scale(0.5 + random.generateDouble(), 0.5 + random.generateDouble(), 1);
            const bake::Corners corners = bake::packAtlas(mesh, mesh.sections[0].triangles, {glm::ivec2(side), scale});
            QCOMPARE(corners.size(), 3 * mesh.triangles.size());
            double area = 0;
            for (size_t at = 0; at < corners.size(); at += 3) {
                QVERIFY(glm::clamp(corners[at], 0.0F, 1.0F) == corners[at]);
                const float own =
                    glm::determinant(glm::mat2(corners[at + 1] - corners[at], corners[at + 2] - corners[at]));
                QVERIFY2(own > 0, qPrintable(shape));
                area += own / 2;
            }
            QVERIFY2(area > 0.25 && area < 1, qPrintable(shape + ' ' + QString::number(area)));
        }
    }
};

LIMN_TEST(BakeTest)
#include "BakeTest.moc"
