#include "core/base/Files.h"
#include "core/formats/gltf/Bake.h"
#include "core/formats/gltf/MaterialExtensions.h"
#include "core/scene/Tangents.h"
#include "tests/core/ModelCase.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

class GltfMaterialTest : public QObject {
    Q_OBJECT

    Folder m_folder;

    /// With one red texture.
    static Gltf dressed(const QByteArray& materials, const QByteArray& more = {}) {
        Gltf gltf;
        gltf.set("images", "[{'uri': 'data:image/png;base64," + png({Qt::red}).toBase64() + "'}]");
        gltf.set("textures", "[{'source': 0}]").set("materials", '[' + materials + ']');
        gltf.floats({0, 0, 1, 0, 0, 1}, "VEC2");
        return gltf.primitive("{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 1}, 'material': 0" + more +
                              '}');
    }
    ModelCase baked(const ModelCase& loaded) const {
        Diagnostics problems;
        const QString path = m_folder.write("baked.glb", {});
        gltf::bakeModel(loaded.model(), EdgeKind::None, path, problems);
        return {m_folder, "again.glb", readFile(path, 1 << 20, problems).value_or(QByteArray())};
    }
    static QString effectOf(const ModelCase& loaded) {
        return QFileInfo(loaded.stage.materials.at(0).look.effect->files[0]).baseName();
    }

private slots:
    void everyPropertyArrivesAndIsWrittenBack() {
        using Kind = gltf::ExtensionProperty::Kind;
        for (const gltf::ExtensionProperty& property : gltf::extensionProperties()) {
            const bool isMap = property.kind >= Kind::Map;
            const QByteArray name = QByteArray("KHR_materials_") + property.extension;
            const QByteArray value = isMap ? "{'index': 0}" : property.kind == Kind::Color ? "[0.25, 0, 0]" : "0.25";
            Gltf gltf = dressed("{'extensions': {'" + name + "': {'" + property.name + "': " + value + "}}}");
            const ModelCase loaded(m_folder, "m.glb", gltf.set("extensionsUsed", "['" + name + "']").glb());
            const double wanted = property.kind == Kind::Color     ? Color::fromLinear(glm::dvec4(0.25)).srgb.r
                                  : property.kind == Kind::Radians ? glm::degrees(0.25)
                                                                   : 0.25;
            for (const ModelCase& each : {loaded, baked(loaded)}) {
                VERIFY_SILENT(each.said);
                QVERIFY2(isMap ? each.firstTexel(property.parameter) == Qt::red
                               : std::abs(each.value(property.parameter).numbers.x - wanted) < 1e-5,
                         property.name);
            }
        }
    }

    void onlyAMapThatDiffersHasItsOwnMapping() {
        const Gltf gltf = dressed("{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}, 'normalTexture': "
                                  "{'index': 0}, 'emissiveTexture': {'index': 0, 'texCoord': 1, 'extensions': "
                                  "{'KHR_texture_transform': {'scale': [2, 1]}}}}");
        const ModelCase loaded(m_folder, "m.glb", gltf.glb());
        for (const ModelCase& each : {loaded, baked(loaded)}) {
            VERIFY_SILENT(each.said);
            QVERIFY(!each.value("normalMap").mapping);
            QVERIFY(each.value("emissiveMap").mapping == (UvMapping{.set = 1, .tiling = {2, 1}}));
        }
    }

    void anObjectChoosesAVariant() {
        Gltf gltf =
            dressed("{'alphaCutoff': 0.1}, {'alphaCutoff': 0.2}",
                    ", 'extensions': {'KHR_materials_variants': {'mappings': [{'material': 1, 'variants': [1]}]}}");
        gltf.set("extensions", "{'KHR_materials_variants': {'variants': [{'name': 'Spring'}, {'name': 'Autumn'}]}}");
        const QString path = m_folder.write("v.glb", gltf.glb());
        Assets assets;
        const auto staged = [&](const QString& variant) {
            return stageProject({.objects = {{.name = "M", .model = path, .variant = variant}}}, assets);
        };
        for (const auto& [variant, cutoff] : {std::pair("", 0.1), {"Spring", 0.1}, {"Autumn", 0.2}}) {
            const Stage stage = staged(variant);
            VERIFY_SILENT(stage.diagnostics);
            const Look& look = stage.materials.at(0).look;
            QCOMPARE(look.values[look.effect->parameterIndex("alphaCutoff")].numbers.x, cutoff);
        }
        VERIFY_SAYS(staged("Autum").diagnostics, "no variant 'Autum'");
        const ModelCase again = baked({m_folder, "v.glb", gltf.glb()});
        QCOMPARE(again.model().variants.at(1).materials, std::vector{1});
        gltf.set("extensions", "{'KHR_materials_variants': {'variants': [{'name': 'Spring'}]}}");
        VERIFY_SAYS(ModelCase(m_folder, "w.glb", gltf.glb()).said, "variants/1, which the file lacks");
    }

    void bothVersionsOfVrmGiveTheSameValues() {
        const Gltf current = dressed(
            "{'alphaMode': 'BLEND', 'extensions': {'KHR_materials_unlit': {}, 'VRMC_materials_mtoon': {"
            "'shadeColorFactor': [0.214041, 0, 1], 'shadeMultiplyTexture': {'index': 0}, 'shadingShiftFactor': -0.25,"
            "'shadingToonyFactor': 0.75, 'outlineWidthMode': 'worldCoordinates', 'outlineWidthFactor': 0.002,"
            "'uvAnimationScrollYSpeedFactor': -3, 'transparentWithZWrite': true, 'renderQueueOffsetNumber': 2}}}");
        Gltf older = dressed("{}");
        older.set("extensions",
                  "{'VRM': {'materialProperties': [{'shader': 'VRM/MToon', 'renderQueue': 2503, 'floatProperties': {"
                  "'_ShadeShift': 0, '_ShadeToony': 0.5, '_OutlineWidthMode': 1, '_OutlineWidth': 0.2, '_BlendMode': 3,"
                  "'_UvAnimScrollY': 3}, 'vectorProperties': {'_ShadeColor': [0.5, 0, 1, 1]},"
                  "'textureProperties': {'_ShadeTexture': 0}}]}}");
        for (const auto& [bytes, side] : {std::pair(current.glb(), 1), {older.glb(), -1}}) {
            const ModelCase loaded(m_folder, "figure.vrm", bytes);
            VERIFY_SILENT(loaded.said);
            QCOMPARE(effectOf(loaded), "mtoon");
            COMPARE_NEAR(loaded.value("shadeColor").numbers, glm::vec4(0.5, 0, 1, 1));
            QCOMPARE(loaded.firstTexel("shadeMap"), QColor(Qt::red));
            for (const auto& [name, number] : {std::pair("shadingShift", -0.25),
                                               {"shadingToony", 0.75},
                                               {"outlineWidth", 0.002},
                                               {"writeDepth", 1},
                                               {"alphaMode", 3}})
                QCOMPARE(loaded.value(name).numbers.x, number);
            QCOMPARE(loaded.value("scrollSpeed").numbers.y, 3);
            QCOMPARE(loaded.stage.materials.at(0).queue, 2503);
            COMPARE_NEAR(loaded.placed({1, 1, 1}), glm::vec3(side, 1, side));
        }
    }

    void tangentsAreWeightedByAngleAndSplitAtMirrors() {
        // Round the origin: a right angle in which u grows along x, and half of one in which it grows along y.
        Mesh fan{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {-5, 0, 0}, {-5, -5, 0}},
                 .normals = std::vector(6, glm::vec3(0, 0, 1)),
                 .uv = {{0, 0}, {1, 0}, {0, 1}, {0, 0}, {0, 1}, {-1, 1}},
                 .triangles = {{0, 1, 2}, {3, 4, 5}}};
        addTangents(fan);
        for (const int vertex : {0, 3})
            COMPARE_NEAR(fan.tangents[vertex], glm::vec4(glm::normalize(glm::vec3(2, 1, 0)), 1));

        Mesh mirrored{.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}},
                      .normals = std::vector(4, glm::vec3(0, 0, 1)),
                      .uv = {{0, 0}, {0, 1}, {1, 0}, {1, 0}},
                      .triangles = {{0, 2, 1}, {0, 1, 3}}};
        addTangents(mirrored);
        QCOMPARE(mirrored.positions.size(), 6);
        for (int corner = 0; corner < 3; ++corner) {
            COMPARE_NEAR(mirrored.tangents[mirrored.triangles[0][corner]], glm::vec4(1, 0, 0, 1));
            COMPARE_NEAR(mirrored.tangents[mirrored.triangles[1][corner]], glm::vec4(-1, 0, 0, -1));
        }
    }
};

LIMN_TEST(GltfMaterialTest)
#include "GltfMaterialTest.moc"
