#include "core/formats/gltf/Bake.h"
#include "tests/core/ModelCase.h"

using namespace limn;
using test::Gltf;
using test::ModelCase;

class GltfImportTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    ModelCase load(const Gltf& gltf, const QString& clip = {}) const { return {m_folder, "a.glb", gltf.glb(), clip}; }

    /// Gives the file one clip, "Move", with keys at 0 and 2 seconds.
    static void animate(Gltf& gltf, int node, const QString& path, const std::vector<float>& values,
                        const QString& interpolation = "LINEAR") {
        const int times = gltf.floats({0, 2}, "SCALAR");
        const int keys = gltf.floats(values, path == "weights" ? "SCALAR" : path == "rotation" ? "VEC4" : "VEC3");
        gltf.set("animations",
                 QString("[{'name': 'Move', 'channels': [{'sampler': 0, 'target': {'node': %1, 'path': '%2'}}],"
                         "'samplers': [{'input': %3, 'output': %4, 'interpolation': '%5'}]}]")
                     .arg(node)
                     .arg(path)
                     .arg(times)
                     .arg(keys)
                     .arg(interpolation)
                     .toUtf8());
    }

    /// `map` holds further keys of the base color's texture reference.
    static Gltf textured(const QByteArray& image, const QByteArray& map = {}) {
        Gltf gltf;
        gltf.floats({0, 0, 1, 0, 0.25, 0.5}, "VEC2");
        gltf.view(test::png({Qt::red}));
        return gltf.primitive("{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0}")
            .set("images", '[' + image + ']')
            .set("samplers", "[{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}]")
            .set("textures", "[{'source': 0, 'sampler': 0}]")
            .set("materials", "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0" + map + "}}}]");
    }

    /// Its mesh follows joint 0 alone.
    static Gltf rigid() {
        Gltf gltf;
        gltf.shorts(std::vector<quint16>(12), "VEC4");
        gltf.floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
        return gltf.primitive("{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}");
    }

private slots:
    void everyContainerGivesTheSameModel() {
        const Gltf gltf;
        m_folder.write("My Data.BIN", gltf.buffer);
        for (const ModelCase& loaded : {load(gltf), ModelCase(m_folder, "a.gltf", gltf.text()),
                                        ModelCase(m_folder, "a.GLTF", "\xEF\xBB\xBF" + gltf.text("my%20data.bin"))}) {
            VERIFY_SILENT(loaded.said);
            QCOMPARE(loaded.paths(), "M, M/Plate");
            COMPARE_NEAR(loaded.bounds().high, glm::vec3(1, 1, 0));
            COMPARE_NEAR(loaded.mesh().normals.at(0), glm::vec3(0, 0, 1));
            QVERIFY(loaded.mesh().uv.empty());
        }
    }

    void hierarchyKeepsTransformsAndSharesMeshes() {
        const ModelCase loaded = load(Gltf().set("nodes", "[{'name': 'Tank', 'scale': [2, 2, 2], 'children': [1, 2]},"
                                                          "{'name': 'Left', 'mesh': 0, 'translation': [-3, 0, 0]},"
                                                          "{'name': 'Right', 'mesh': 0, 'translation': [0, 0, 1]}]"));
        QCOMPARE(loaded.paths(), "M, M/Tank, M/Tank/Left, M/Tank/Right");
        COMPARE_NEAR(loaded.bounds().low, glm::vec3(-6, 0, 0));
        COMPARE_NEAR(loaded.bounds().high, glm::vec3(2, 2, 2));
        QCOMPARE(loaded.model().meshes.size(), 1);
    }

    void repeatedAndEmptyNamesStayApart() {
        Gltf gltf;
        gltf.set("scenes", "[{'nodes': [0, 1, 2, 3, 4]}]")
            .set("nodes", "[{'name': 'Wheel'}, {'name': 'Wheel', 'mesh': 0}, {}, {'name': ''}, {'name': 'a/b'}]");
        animate(gltf, 1, "translation", {0, 0, 0, 0, 0, 4});
        const ModelCase loaded = load(gltf, "Move");
        QCOMPARE(loaded.paths(), "M, M/Wheel, M/Wheel 2, M/Node, M/Node 2, M/a_b");
        COMPARE_NEAR(loaded.bounds(1).low, glm::vec3(0, 0, 2));
    }

    void materialsKeepTheirValuesInAnyOrder() {
        const ModelCase loaded = load(
            Gltf()
                .primitive(
                    "{'attributes': {'POSITION': 0}, 'material': 1}, {'attributes': {'POSITION': 0}, 'material': 0}")
                .set("materials",
                     "[{'name': 'A', 'doubleSided': true, 'pbrMetallicRoughness': {'metallicFactor': 0.25}},"
                     "{'name': 'A', 'alphaMode': 'MASK', 'alphaCutoff': 0.75,"
                     "'pbrMetallicRoughness': {'baseColorFactor': [0.214, 0, 1, 0.5]}}]"));
        COMPARE_NEAR(loaded.value("color").numbers, glm::vec4(0.5, 0, 1, 0.5));
        QCOMPARE(loaded.value("alphaCutoff").numbers.x, 0.75);
        QCOMPARE(loaded.model().materials[loaded.mesh().sections[0].material].values["alphaMode"], "mask");
        QCOMPARE(loaded.value("twoSided", 0).numbers.x, 0);
        QCOMPARE(loaded.value("twoSided", 1).numbers.x, 1);
        QCOMPARE(loaded.value("metallic", 1).numbers.x, 0.25);
    }

    void vertexColorsStayLinearAndOtherSectionsWhite() {
        Gltf gltf;
        gltf.floats({0.5, 0, 0, 0.5, 0, 0, 0.5, 0, 0}, "VEC3");
        gltf.floats({0, 0, 5, 1, 0, 5, 0, 1, 5}, "VEC3");
        const ModelCase loaded =
            load(gltf.primitive("{'attributes': {'POSITION': 0, 'COLOR_0': 1}}, {'attributes': {'POSITION': 2}}"));
        COMPARE_NEAR(loaded.mesh().colors.at(loaded.vertexAt({0, 0, 0})), glm::vec4(0.5, 0, 0, 1));
        COMPARE_NEAR(loaded.mesh().colors.at(loaded.vertexAt({0, 0, 5})), glm::vec4(1));
    }

    void texturesComeFromAnywhere() {
        m_folder.write("my paint.png", test::png({Qt::red}));
        for (const QByteArray& image :
             QByteArrayList{"{'bufferView': 2, 'mimeType': 'image/png'}", "{'uri': 'my%20paint.png'}",
                            "{'uri': 'data:image/png;base64," + test::png({Qt::red}).toBase64() + "'}"}) {
            const ModelCase loaded = load(textured(image));
            VERIFY_SILENT(loaded.said);
            QCOMPARE(loaded.firstTexel(), QColor(Qt::red));
            const Texture::Sampling sampling = loaded.value("colorMap").texture.sampling;
            QVERIFY(sampling.u == Texture::Wrap::Clamp && sampling.v == Texture::Wrap::Mirror && sampling.nearest);
            COMPARE_NEAR(loaded.mesh().uv.at(loaded.vertexAt({0, 0, 0})), glm::vec2(0, 1));
        }
    }

    void aTextureTransformReachesTheSameTexel() {
        Gltf gltf = textured(
            "{'bufferView': 2, 'mimeType': 'image/png'}",
            ", 'extensions': {'KHR_texture_transform': {'offset': [0.1, 0.2], 'rotation': 0.5, 'scale': [2, 3]}}");
        const ModelCase loaded = load(gltf.set("extensionsUsed", "['KHR_texture_transform']"));
        VERIFY_SILENT(loaded.said);
        const auto turned = [](glm::dvec2 uv, double angle) {
            return glm::dmat2(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)) * uv;
        };
        const glm::dvec2 inGltf = turned(glm::dvec2(0.25 * 2, 0.5 * 3), -0.5) + glm::dvec2(0.1, 0.2);
        const glm::dvec2 uv = loaded.mesh().uv.at(loaded.vertexAt({0, 1, 0}));
        const glm::dvec2 mapped =
            turned(uv * glm::dvec2(loaded.value("tiling").numbers), glm::radians(loaded.value("rotation").numbers.x));
        COMPARE_NEAR(mapped + glm::dvec2(loaded.value("offset").numbers), glm::dvec2(inGltf.x, 1 - inGltf.y));
    }

    void whatCannotBeDrawnIsNamed() {
        Gltf gltf;
        gltf.shorts({0, 1, 2, 0, 1, 9}, "SCALAR");
        gltf.primitive("{'attributes': {'POSITION': 0}, 'indices': 1}, {'attributes': {'POSITION': 0}, 'mode': 0},"
                       "{'attributes': {'POSITION': 0}, 'mode': 3}");
        const ModelCase loaded = load(gltf.set("extensionsUsed", "['ACME_materials_fur']"));
        QCOMPARE(loaded.mesh().triangles.size(), 1);
        VERIFY_SAYS(loaded.said, "warning: the points of mesh 'Sheet");
        VERIFY_SAYS(loaded.said, "warning: the lines of mesh 'Sheet");
        VERIFY_SAYS(loaded.said, "warning: the extension ACME_materials_fur is not supported");
        VERIFY_SAYS(loaded.said, "warning: faces that refer to missing vertices");
    }

    void nodeClipsLoopAndInterpolate() {
        Gltf gltf;
        animate(gltf, 0, "translation", {0, 0, 0, 4, 0, 0});
        const ModelCase loaded = load(gltf, "Move");
        QCOMPARE(loaded.model().clips.at(0).seconds, 2);
        COMPARE_NEAR(loaded.bounds(2.5).low, glm::vec3(1, 0, 0));
        COMPARE_NEAR(load(gltf).bounds(1).low, glm::vec3(0));
        animate(gltf, 0, "translation", {0, 0, 1, 4, 0, 0}, "STEP");
        COMPARE_NEAR(load(gltf, "Move").bounds(1.9).low, glm::vec3(0, 0, 1));
        animate(gltf, 0, "rotation", {0, 0, 0, 1, 0, 0.8660254F, 0, 0.5});
        COMPARE_NEAR(load(gltf, "Move").bounds(1.5).low, glm::vec3(0, 0, -1));
    }

    void splineKeysFollowTheirSlopes() {
        Gltf gltf;
        animate(gltf, 0, "translation", {9, 9, 9, 0, 0, 0, 0, 4, 0, 0, 0, 8, 32, 0, 0, 9, 9, 9}, "CUBICSPLINE");
        const ModelCase loaded = load(gltf, "Move");
        VERIFY_SILENT(loaded.said);
        COMPARE_NEAR(loaded.bounds(0.5).low, glm::vec3(5, 1.125, -0.75));
        const std::vector<float> halfTurn{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0};
        animate(gltf, 0, "rotation", halfTurn, "CUBICSPLINE");
        COMPARE_NEAR(load(gltf, "Move").placed({1, 0, 0}, 1), glm::vec3(0, 1, 0));
    }

    void rotationKeysMayBeIntegers() {
        Gltf gltf;
        gltf.floats({0, 2}, "SCALAR");
        gltf.stored(test::bytesOf<qint16>({0, 0, 0, 32767, 0, 0, -23170, 23170}),
                    "'componentType': 5122, 'normalized': true, 'count': 2, 'type': 'VEC4'");
        gltf.set("animations", "[{'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'rotation'}}],"
                               "'samplers': [{'input': 1, 'output': 2}]}]");
        COMPARE_NEAR(load(gltf, "Clip").placed({1, 0, 0}, 1), glm::vec3(0.707, -0.707, 0));
    }

    void aMirroredNodeKeepsItsAxisInAClip() {
        Gltf gltf;
        gltf.set("nodes", "[{'mesh': 0, 'scale': [1, -1, 1]}]");
        animate(gltf, 0, "rotation", {0, 0, 0, 1, 0, 0, 0, 1});
        COMPARE_NEAR(load(gltf, "Move").placed({1, 2, 3}, 1), glm::vec3(1, -2, 3));
    }

    void aLoneRootNamedRootIsTheObjectItself() {
        const ModelCase loaded = load(
            Gltf().set("nodes", "[{'name': 'ROOT', 'scale': [2, 2, 2], 'children': [1]}, {'name': 'A', 'mesh': 0}]"));
        QCOMPARE(loaded.paths(), "M, M/A");
        COMPARE_NEAR(loaded.bounds().high, glm::vec3(2, 2, 0));
    }

    void instancesShareTheirNodesPathAndMesh() {
        Gltf gltf;
        gltf.floats({0, 0, 0, 5, 0, 0}, "VEC3");
        gltf.floats({0, 0, 0, 1, 0, 0, 1, 0}, "VEC4");
        gltf.floats({1, 1, 1, 2, 2, 2}, "VEC3");
        gltf.set("nodes", "[{'name': 'Trees', 'mesh': 0, 'scale': [1, 3, 1], 'children': [1], 'extensions': {"
                          "'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1, 'ROTATION': 2, 'SCALE': 3}}}},"
                          "{'name': 'Sign'}]");
        const ModelCase loaded = load(gltf.set("extensionsUsed", "['EXT_mesh_gpu_instancing']"));
        VERIFY_SILENT(loaded.said);
        const Scene& scene = *loaded.stage.scene;
        QCOMPARE(loaded.paths(), "M, M/Trees, M/Trees/Sign");
        QCOMPARE(scene.parts.size(), 2);
        QCOMPARE(loaded.model().meshes.size(), 1);
        QCOMPARE(scene.slotsOf(scene.find("M/Trees")).size(), 1);
        QCOMPARE(scene.nodes[scene.parts[1].node].path, "M/Trees");
        COMPARE_NEAR(loaded.placed({1, 1, 0}, 0, 1), glm::vec3(3, -6, 0));
    }

    void samplersKeepTheirMinificationFilter() {
        for (const auto& [code, wanted] : std::map<int, std::array<bool, 3>>{{9728, {true, false, false}},
                                                                             {9729, {false, false, false}},
                                                                             {9984, {true, true, true}},
                                                                             {9985, {false, true, true}},
                                                                             {9986, {true, true, false}},
                                                                             {9987, {false, true, false}}}) {
            const ModelCase loaded = load(
                textured("{'bufferView': 2}").set("samplers", "[{'minFilter': " + QByteArray::number(code) + "}]"));
            const Texture::Sampling found = loaded.value("colorMap").texture.sampling;
            QVERIFY((wanted == std::array{found.nearestMinified, found.mipmaps, found.nearestLevel}));
        }
    }

    void oneMeshTakesEachNodesSkin() {
        const ModelCase loaded = load(rigid()
                                          .set("scenes", "[{'nodes': [0, 1, 2, 3]}]")
                                          .set("nodes", "[{'mesh': 0, 'skin': 0}, {'mesh': 0, 'skin': 1},"
                                                        "{'translation': [-4, 0, 0]}, {'translation': [4, 0, 0]}]")
                                          .set("skins", "[{'joints': [2]}, {'joints': [3]}]"));
        COMPARE_NEAR(loaded.bounds().low, glm::vec3(-4, 0, 0));
        COMPARE_NEAR(loaded.bounds().high, glm::vec3(5, 1, 0));
    }

    void aMirroredSkeletonMirrorsItsDraw() {
        const ModelCase loaded = load(
            rigid()
                .set("nodes",
                     "[{'scale': [1, -1, 1], 'children': [1, 2]}, {'mesh': 0, 'skin': 0}, {'translation': [2, 0, 0]}]")
                .set("skins", "[{'joints': [2]}]"));
        QVERIFY(isMirrored(loaded.stage.poseAt(0)->meshToWorld[loaded.stage.scene->parts.at(0).node]));
        COMPARE_NEAR(loaded.bounds().low, glm::vec3(2, -1, 0));
        COMPARE_NEAR(loaded.bounds().high, glm::vec3(3, 0, 0));
    }

    void theStrongestJointsOfAllSetsCount() {
        Gltf gltf;
        for (const char* row : {"00010203", "04000000"})
            gltf.stored(QByteArray::fromHex(row).repeated(3), "'componentType': 5121, 'count': 3, 'type': 'VEC4'");
        for (const char* row : {"0a141e37", "8c000000"})
            gltf.stored(QByteArray::fromHex(row).repeated(3),
                        "'componentType': 5121, 'normalized': true, 'count': 3, 'type': 'VEC4'");
        gltf.primitive("{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'JOINTS_1': 2, 'WEIGHTS_0': 3, 'WEIGHTS_1': 4}}")
            .set("nodes", "[{'mesh': 0, 'skin': 0, 'children': [1, 2, 3, 4, 5]}, {}, {}, {}, {}, {}]")
            .set("skins", "[{'joints': [1, 2, 3, 4, 5]}]");
        const ModelCase loaded = load(gltf);
        COMPARE_NEAR(loaded.mesh().jointIndices.at(0), glm::vec4(4, 1, 2, 3));
        COMPARE_NEAR(loaded.mesh().jointWeights.at(0), glm::vec4(140, 20, 30, 55) / 245.0F);
    }

    void aBakedModelReadsBackTheSame() {
        Gltf gltf = textured("{'bufferView': 2}", ", 'extensions': {'KHR_texture_transform': {'rotation': 0.5}}");
        gltf.set("samplers", "[{'minFilter': 9985, 'wrapT': 33648}]")
            .primitive("{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0, 'targets': [{'POSITION': 0}]}")
            .set("nodes", "[{'name': 'Plate', 'mesh': 0, 'weights': [0.5]}]");
        animate(gltf, 0, "translation", {9, 9, 9, 0, 0, 0, 0, 4, 0, 0, 0, 8, 32, 0, 0, 9, 9, 9}, "CUBICSPLINE");
        ModelCase original = load(gltf, "Move");
        QVERIFY(gltf::bakeModel(original.model(), EdgeKind::None, m_folder.path("b.glb"), original.said));
        const ModelCase baked(m_folder, "b.glb", m_folder.read("b.glb"), "Move");
        VERIFY_SILENT(baked.said);
        QCOMPARE(baked.paths(), original.paths());
        COMPARE_NEAR(baked.bounds(0.5).high, original.bounds(0.5).high);
        QCOMPARE(baked.stage.poseAt(0)->deformation.at(0).x, 0.5F);
        QCOMPARE(baked.firstTexel(), QColor(Qt::red));
        QVERIFY(baked.value("colorMap").texture.sampling == original.value("colorMap").texture.sampling);
        for (const char* name : {"rotation", "offset", "color"})
            COMPARE_NEAR(baked.value(name).numbers, original.value(name).numbers);
    }

    void aSkinFollowsJointsOfOneName() {
        Gltf gltf;
        gltf.shorts({0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}, "VEC4");
        gltf.floats({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0, 0, 0}, "VEC4");
        gltf.floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
                    "MAT4");
        gltf.primitive("{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}")
            .set("scenes", "[{'nodes': [0, 1]}]")
            .set("nodes", "[{'mesh': 0, 'skin': 0}, {'name': 'Bone', 'children': [2]}, {'name': 'Bone', 'translation': "
                          "[0, 1, 0]}]")
            .set("skins", "[{'joints': [1, 2], 'inverseBindMatrices': 3}]");
        animate(gltf, 2, "translation", {0, 1, 0, 0, 5, 0});
        const ModelCase loaded = load(gltf, "Move");
        VERIFY_SILENT(loaded.said);
        COMPARE_NEAR(loaded.mesh().jointWeights.at(loaded.vertexAt({0, 1, 0})), glm::vec4(1, 0, 0, 0));
        COMPARE_NEAR(loaded.bounds(1).low, glm::vec3(0));
        COMPARE_NEAR(loaded.bounds(1).high, glm::vec3(1, 3, 0));
    }

    void aSkinNeedsNoBindMatrices() {
        const Gltf gltf = rigid()
                              .set("scenes", "[{'nodes': [0, 1]}]")
                              .set("nodes", "[{'mesh': 0, 'skin': 0}, {'translation': [0, 0, 2]}]")
                              .set("skins", "[{'joints': [1]}]");
        const ModelCase loaded = load(gltf);
        VERIFY_SILENT(loaded.said);
        COMPARE_NEAR(loaded.bounds().high, glm::vec3(1, 1, 2));
    }

    void morphsKeepOffsetsAndWeights() {
        Gltf gltf;
        gltf.floats({0, 0, 0, 0, 0, 0, 0, 0, 2}, "VEC3");
        gltf.set(
            "meshes",
            "[{'weights': [0.25], 'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]}]}]");
        animate(gltf, 0, "weights", {0, 1});
        const ModelCase loaded = load(gltf, "Move");
        const Morph& morph = loaded.mesh().morphs.at(0);
        COMPARE_NEAR(morph.positions.at(loaded.vertexAt({0, 1, 0})), glm::vec3(0, 0, 2));
        QCOMPARE(morph.restWeight, 0.25F);
        QCOMPARE(loaded.stage.poseAt(1.5)->deformation.at(0).x, 0.75F);
        gltf.set("scenes", "[{'nodes': [0, 1]}]").set("nodes", "[{'mesh': 0}, {'mesh': 0, 'weights': [1]}]");
        const auto pose = load(gltf).stage.poseAt(0);
        QCOMPARE(pose->deformation.at(0).x, 0.25F);
        QCOMPARE(pose->deformation.at(1).x, 1.0F);
    }
};

LIMN_TEST(GltfImportTest)
#include "GltfImportTest.moc"
