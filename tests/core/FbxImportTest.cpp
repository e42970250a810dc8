#include "core/formats/Importer.h"
#include "tests/core/ModelCase.h"
#include "tests/support/Fbx.h"
#include "tests/support/Mutation.h"

#include <glm/gtx/transform.hpp>

using namespace limn;
using test::Fbx;
using test::ModelCase;

namespace {

glm::dmat4 turn(const glm::dvec3& degrees) {
    const glm::dvec3 angles = glm::radians(degrees);
    return glm::rotate(angles.z, glm::dvec3(0, 0, 1)) * glm::rotate(angles.y, glm::dvec3(0, 1, 0)) *
           glm::rotate(angles.x, glm::dvec3(1, 0, 0));
}

/// As the format defines it.
glm::dmat4 matrixOf(const Fbx::Vectors& node) {
    const auto move = [&](const char* name) { return glm::translate(node.at(name)); };
    return move("Lcl Translation") * move("RotationOffset") * move("RotationPivot") * turn(node.at("PreRotation")) *
           turn(node.at("Lcl Rotation")) * glm::inverse(turn(node.at("PostRotation"))) *
           glm::inverse(move("RotationPivot")) * move("ScalingOffset") * move("ScalingPivot") *
           glm::scale(node.at("Lcl Scaling")) * glm::inverse(move("ScalingPivot"));
}

glm::dmat4 geometryOf(const Fbx::Vectors& node) {
    return glm::translate(node.at("GeometricTranslation")) * turn(node.at("GeometricRotation")) *
           glm::scale(node.at("GeometricScaling"));
}

Fbx::Vectors randomNode(QRandomGenerator& random) {
    const auto vector = [&] {
        return glm::dvec3{random.bounded(-80, 80), random.bounded(-80, 80), random.bounded(-80, 80)};
    };
    Fbx::Vectors node;
    for (const char* name :
         {"Lcl Translation", "Lcl Rotation", "RotationOffset", "RotationPivot", "PreRotation", "PostRotation",
          "ScalingOffset", "ScalingPivot", "GeometricTranslation", "GeometricRotation"})
        node[name] = vector();
    for (const char* name : {"Lcl Scaling", "GeometricScaling"}) {
        const glm::dvec3 signs = glm::sign(vector() + 30.5);
        node[name] = (vector() / 200.0 + 1.0) * signs;
    }
    return node;
}

/// In meters, from where `matrix` puts the triangle. Also large if the part shows the triangle's other side.
double errorOf(const ModelCase& loaded, int part, double seconds, const glm::dmat4& matrix) {
    const Part& shown = loaded.stage.scene->parts.at(part);
    const glm::dvec3 front = glm::transpose(glm::inverse(glm::dmat3(matrix))) * glm::dvec3(0, 0, 1);
    const glm::dmat3 toWorld(loaded.stage.poseAt(seconds)->meshToWorld[shown.node]);
    const glm::dvec3 face = shown.mesh->faceNormal(shown.mesh->triangles.at(0));
    double error = glm::dot(glm::transpose(glm::inverse(toWorld)) * face, front) > 0 ? 0 : 100;
    for (const glm::dvec4& corner : {glm::dvec4(0, 0, 0, 1), {100, 0, 0, 1}, {0, 200, 0, 1}}) {
        double nearest = 100;
        for (const glm::vec3& position : shown.mesh->positions)
            nearest = std::min(nearest, glm::distance(glm::dvec3(loaded.placed(position, seconds, part)),
                                                      glm::dvec3(matrix * corner) / 100.0));
        error = std::max(error, nearest);
    }
    return error;
}

} // namespace

class FbxImportTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    ModelCase withMaterial(const std::vector<Fbx::Record>& properties, const QMap<QByteArray, QByteArray>& maps,
                           const QByteArray& creator = "Tests") const {
        m_folder.write("gray.png", test::png({QColor(60, 60, 60)}));
        m_folder.write("normals.png", test::png({QColor(100, 128, 250)}));
        Fbx fbx;
        fbx.creator = creator;
        const qint64 material = fbx.addMaterial(fbx.addNode("Sail", {}), properties);
        for (const QByteArray& property : maps.keys())
            fbx.addTexture(material, property, maps[property]);
        return {m_folder, "a.fbx", fbx.text()};
    }

private slots:
    void pivotsHoldAtRestForChildrenAndInClips() {
        QRandomGenerator random(7);
        for (int round = 0; round < 12; ++round) {
            Fbx::Vectors door = randomNode(random);
            const Fbx::Vectors knob = randomNode(random);
            Fbx fbx;
            const qint64 node = fbx.addNode("Door", door);
            fbx.addNode("Knob", knob, node);
            const int axis = round / 3 % 3; // the other axes have no curve
            fbx.animate(node, "Lcl Rotation", axis, 10, 130);
            fbx.animate(node, "Lcl Translation", axis, 0, 100);
            fbx.packsArrays = round % 2 == 0;
            const QByteArray bytes = round % 3 == 0 ? fbx.text() : fbx.binary(round % 3 == 1 ? 7400 : 7500);
            for (const bool plays : {false, true}) {
                const ModelCase loaded(m_folder, "a.fbx", bytes, plays ? "Move" : "");
                VERIFY_SILENT(loaded.said);
                QCOMPARE(loaded.paths(), "M, M/Door, M/Door/Knob");
                if (plays) {
                    door["Lcl Rotation"][axis] = 52;
                    door["Lcl Translation"][axis] = 35;
                }
                QCOMPARE_LT(errorOf(loaded, 0, 0.7, matrixOf(door) * geometryOf(door)), 0.001);
                QCOMPARE_LT(errorOf(loaded, 1, 0.7, matrixOf(door) * matrixOf(knob) * geometryOf(knob)), 0.001);
            }
        }
    }

    void damagedFilesEndInAModelOrAMessage() {
        QRandomGenerator random(8);
        Fbx fbx;
        const qint64 door = fbx.addNode("Door", randomNode(random));
        fbx.addNode("Knob", {}, door, {Fbx::number("InheritType", 2)});
        fbx.animate(door, "Lcl Translation", 0, {{0, 0, 0x108}, {1, 5, 0x2}, {2, 0}});
        fbx.addTexture(fbx.addMaterial(door, {}), "DiffuseColor", "none.png");
        for (const QByteArray& original : {fbx.text(), fbx.binary(7400), fbx.binary(7500)}) {
            for (int round = 0; round < 100; ++round) {
                QByteArray bytes = round % 2 == 0 ? test::mutatedText(original, random) : original;
                if (round % 2 != 0)
                    bytes[random.bounded(int(bytes.size()))] = char(random.bounded(256));
                const Imported imported = importModel(m_folder.write("a.fbx", bytes), {[](int) {}, [](qint64) {}});
                QCOMPARE(imported.model.meshes.empty(), imported.diagnostics.hasErrors());
            }
        }
    }

    void aFileThatIsCutOffIsRefused() {
        Fbx fbx;
        fbx.animate(fbx.addNode("Sail", {}), "Lcl Translation", 0, 0, 100);
        for (const QByteArray& whole : {fbx.text().trimmed(), fbx.binary(7400), fbx.binary(7500)}) {
            for (qsizetype size = whole.size() - 1; size > 20; size -= 13) {
                const QString path = m_folder.write("a.fbx", whole.left(size));
                QVERIFY(importModel(path, {[](int) {}, [](qint64) {}}).diagnostics.hasErrors());
            }
        }
    }

    void wordsAmongNumbersAreNeverMisread() {
        Fbx fbx;
        fbx.addNode("Sail", {});
        const auto with = [&](const char* from, const char* to) {
            return ModelCase(m_folder, "a.fbx", fbx.text().replace(from, to));
        };
        VERIFY_SAYS(with("0,1,-3", "0,x1,-3").said, "error: the file is damaged: 'x1' is no number");
        QCOMPARE(with("a: 0,0,1,0,0,1", "a: 1.#QNAN,0,1,0,0,1").mesh().uv.at(0), glm::vec2(0));
        const ModelCase holed(m_folder, "a.fbx",
                              fbx.text().replace("0,200,0", "0,200,0,-1.#IND,0,0").replace("0,1,-3", "0,1,-3,0,1,-4"));
        VERIFY_SAYS(holed.said, "warning: faces of mesh 'Sail' are left out");
        QCOMPARE(holed.mesh().triangles.size(), 1);
    }

    void anEmbeddedImageMayBeCutAnywhere() {
        const QByteArray image = test::png({Qt::red});
        const QByteArray text = image.toBase64();
        for (const QVariantList& pieces : {QVariantList{text.left(7), text.mid(7)},
                                           QVariantList{image.left(7).toBase64(), image.mid(7).toBase64()}}) {
            Fbx fbx;
            fbx.addTexture(fbx.addMaterial(fbx.addNode("Sail", {}), {}), "DiffuseColor", "inside.png");
            fbx.add("Video", "Video::", "Clip", {{"RelativeFilename", {"inside.png"}}, {"Content", pieces}});
            QCOMPARE(ModelCase(m_folder, "a.fbx", fbx.text()).firstTexel(), QColor(Qt::red));
        }
    }

    void anErrorNamesItsLineOrTheVersion() {
        VERIFY_SAYS(ModelCase(m_folder, "a.fbx", "; FBX\nObjects: {\n}\n}\nEnd:").said,
                    "a.fbx:4: error: the file is damaged");
        Fbx fbx;
        fbx.addNode("Sail", {});
        VERIFY_SAYS(ModelCase(m_folder, "a.fbx", fbx.binary(6100)).said, "version 6.1");
        VERIFY_SAYS(ModelCase(m_folder, "a.fbx", fbx.binary(7400).replace(22, 1, "\1")).said, "big-endian");
    }

    void aChildTakesItsParentsScaleAsItsTypeSays_data() {
        QTest::addColumn<int>("type");
        QTest::addColumn<glm::dvec3>("tip"); // of its x axis, which is turned onto the parent's y
        QTest::newRow("along its own axes") << 0 << glm::dvec3(2, 2, 0);
        QTest::newRow("plainly") << 1 << glm::dvec3(2, 3, 0);
        QTest::newRow("not at all") << 2 << glm::dvec3(2, 1, 0);
    }

    void aChildTakesItsParentsScaleAsItsTypeSays() {
        QFETCH(int, type);
        QFETCH(glm::dvec3, tip);
        Fbx fbx;
        const qint64 arm = fbx.addNode("Arm", {{"Lcl Scaling", {2, 3, 1}}});
        fbx.addNode("Hand", {{"Lcl Translation", {100, 0, 0}}, {"Lcl Rotation", {0, 0, 90}}}, arm,
                    {Fbx::number("InheritType", type)});
        fbx.animate(arm, "Lcl Scaling", 0, {{0, 0}, {1, 2}});
        for (const char* clip : {"", "Move"}) {
            const ModelCase loaded(m_folder, "a.fbx", fbx.text(), clip);
            VERIFY_SILENT(loaded.said);
            QCOMPARE(loaded.paths(), "M, M/Arm, M/Arm/Hand");
            QCOMPARE(loaded.stage.scene->slotsOf(loaded.stage.scene->find("M/Arm")).size(), 1);
            COMPARE_NEAR(loaded.placed({1, 1, 0}, 0.99999, 0), glm::vec3(2, 3, 0));
            COMPARE_NEAR(loaded.placed({1, 0, 0}, 0.99999, 1), tip);
        }
        if (type == 2) // even where the parent is flat
            COMPARE_NEAR(ModelCase(m_folder, "a.fbx", fbx.text(), "Move").placed({0, 1, 0}, 0, 1), glm::vec3(-1, 0, 0));
    }

    void hiddenNodesHideTheirChildrenAndKeepTheirPaths() {
        Fbx fbx;
        const qint64 collider = fbx.addNode("Collider", {}, 0, {Fbx::number("Visibility", 0.0)});
        fbx.addNode("Below", {}, collider);
        fbx.addNode("Apart", {}, collider, {Fbx::number("Visibility Inheritance", 0)});
        const ModelCase loaded(m_folder, "a.fbx", fbx.text());
        VERIFY_SILENT(loaded.said);
        QCOMPARE(loaded.paths(), "M, M/Collider, M/Collider/Below, M/Collider/Apart");
        QCOMPARE(loaded.stage.partMaterials, (std::vector{Stage::notDrawn, Stage::notDrawn, 0}));
    }

    void instancesKeepTheirOwnMaterials() {
        Fbx fbx;
        const qint64 left = fbx.addNode("Left", {});
        const qint64 right = fbx.add("Model", "Model::Right", "Mesh", {});
        fbx.connect(right, 0);
        fbx.connect(left + 1, right);
        fbx.addMaterial(left, {Fbx::vector("DiffuseColor", {1, 0, 0})});
        fbx.addMaterial(right, {Fbx::vector("DiffuseColor", {0, 0, 1})});
        const ModelCase loaded(m_folder, "a.fbx", fbx.text());
        COMPARE_NEAR(loaded.value("color", 0).numbers, glm::vec4(1, 0, 0, 1));
        COMPARE_NEAR(loaded.value("color", 1).numbers, glm::vec4(0, 0, 1, 1));
    }

    void aSkinStaysBoundWhereItsMeshWas() {
        Fbx fbx;
        const qint64 sail = fbx.addNode("Sail", {{"Lcl Translation", {900, 0, 0}}}); // bound at the origin
        const qint64 bone =
            fbx.add("Model", "Model::Bone", "LimbNode",
                    {{"Properties70", {}, {Fbx::vector("Lcl Translation", {0, 300, 0})}}}); // and at 100
        const qint64 skin = fbx.add("Deformer", "Deformer::", "Skin", {});
        const qint64 cluster = fbx.add("Deformer", "SubDeformer::", "Cluster",
                                       {Fbx::array("Indexes", {0, 1, 2}), Fbx::array("Weights", {1.0, 1.0, 1.0}),
                                        Fbx::array("Transform", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -100, 0, 1})});
        for (const auto& [child, parent] : {std::pair(bone, 0LL), {skin, sail + 1}, {cluster, skin}, {bone, cluster}})
            fbx.connect(child, parent);
        fbx.animate(sail, "Visibility", 0, {{0, 1, 0x2}, {1, 0, 0x2}, {2, 0}});
        const ModelCase loaded(m_folder, "a.fbx", fbx.text(), "Move");
        VERIFY_SILENT(loaded.said);
        COMPARE_NEAR(loaded.bounds().low, glm::vec3(0, 2, 0));
        COMPARE_NEAR(loaded.bounds().high, glm::vec3(1, 4, 0));
        QCOMPARE(loaded.bounds(1.5).radius(), 0);
    }

    void blendShapesRestAtTheirWeightsAndPassThroughEachOther() {
        Fbx fbx;
        const qint64 sail = fbx.addNode("Sail", {});
        const qint64 deformer = fbx.add("Deformer", "Deformer::", "BlendShape", {});
        const qint64 channel = fbx.add("Deformer", "SubDeformer::", "BlendShapeChannel",
                                       {{"DeformPercent", {10.0}}, Fbx::array("FullWeights", {40.0, 100.0})});
        fbx.connect(deformer, sail + 1);
        fbx.connect(channel, deformer);
        for (const double z : {100.0, 300.0})
            fbx.connect(fbx.add("Geometry", "Geometry::Wind", "Shape",
                                {Fbx::array("Indexes", {2}), Fbx::array("Vertices", {0.0, 0.0, z})}),
                        channel);
        fbx.animate(channel, "DeformPercent", 0, 0, 100);
        const auto weightsOf = [](const ModelCase& loaded) {
            const std::vector<glm::vec4> texels = loaded.stage.poseAt(1.4)->deformation;
            return glm::vec2(texels.at(0).x, texels.at(1).x);
        };
        const ModelCase resting(m_folder, "a.fbx", fbx.text());
        COMPARE_NEAR(resting.mesh().morphs.at(1).positions.at(resting.vertexAt({0, 2, 0})), glm::vec3(0, 0, 3));
        COMPARE_NEAR(weightsOf(resting), glm::vec2(0.25, 0));
        COMPARE_NEAR(weightsOf(ModelCase(m_folder, "a.fbx", fbx.text(), "Move")), glm::vec2(0.5, 0.5));
    }

    void transparencyIsReadAsEachWriterStoresIt() {
        const auto alphaOf = [&](const std::vector<Fbx::Record>& properties) {
            return float(withMaterial(properties, {}).value("color").numbers.a);
        };
        const auto factor = [](double value) { return Fbx::number("TransparencyFactor", value); };
        QCOMPARE(alphaOf({factor(0.25)}), 0.75F);
        QCOMPARE(alphaOf({factor(1)}), 1.0F);
        QCOMPARE(alphaOf({factor(1), Fbx::vector("TransparentColor", glm::dvec3(0.5))}), 0.5F);
        QCOMPARE(alphaOf({factor(0.75), Fbx::vector("TransparentColor", {1, 0, 0}), Fbx::number("Opacity", 0.25)}),
                 0.25F);
        QCOMPARE(alphaOf({Fbx::vector("Maya|opacity", glm::dvec3(0.5))}), 0.5F);
        QCOMPARE(withMaterial({}, {{"TransparentColor", "gray.png"}}).firstTexel("opacityMap").alpha(), 60);
    }

    void aTextureKeepsItsTurnAndClamping() {
        m_folder.write("gray.png", test::png({Qt::gray}));
        Fbx fbx;
        fbx.addTexture(fbx.addMaterial(fbx.addNode("Sail", {}), {}), "DiffuseColor", "gray.png",
                       {Fbx::vector("Rotation", {0, 0, 90}), Fbx::vector("TextureRotationPivot", {0.5, 0.5, 0}),
                        Fbx::vector("Scaling", {2, 3, 1}), Fbx::number("WrapModeV", 1)});
        const ModelCase loaded(m_folder, "a.fbx", fbx.text());
        QCOMPARE(loaded.value("rotation").numbers.x, 90);
        COMPARE_NEAR(glm::vec2(loaded.value("tiling").numbers), glm::vec2(2, 3));
        COMPARE_NEAR(glm::vec2(loaded.value("offset").numbers), glm::vec2(1, 0));
        QCOMPARE(loaded.value("colorMap").texture.sampling.u, Texture::Wrap::Repeat);
        QCOMPARE(loaded.value("colorMap").texture.sampling.v, Texture::Wrap::Clamp);

        Fbx blenders;
        blenders.creator = "Blender (stable FBX IO)";
        blenders.addTexture(blenders.addMaterial(blenders.addNode("Sail", {}), {}), "DiffuseColor", "gray.png",
                            {Fbx::vector("Rotation", {0, 0, glm::radians(-30.0)})});
        QCOMPARE(float(ModelCase(m_folder, "a.fbx", blenders.text()).value("rotation").numbers.x), 30.0F);
    }

    void theUpAxisIsAppliedOnce() {
        Fbx fbx;
        fbx.settings = {Fbx::number("UpAxis", 2), Fbx::number("FrontAxis", 1), Fbx::number("FrontAxisSign", -1)};
        fbx.addNode("Sail", {{"Lcl Translation", {0, 0, 300}}});
        const ModelCase loaded(m_folder, "a.fbx", fbx.binary(7400));
        COMPARE_NEAR(loaded.bounds().low, glm::vec3(0, 3, -2));
        COMPARE_NEAR(loaded.bounds().high, glm::vec3(1, 3, 0));
    }

    void pbrMapsReachTheirParameters_data() {
        QTest::addColumn<QByteArray>("prefix");
        QTest::addColumn<QByteArray>("names");
        const auto row = [](const char* name, const QByteArray& prefix, const QByteArray& names) {
            QTest::newRow(name) << prefix << names;
        };
        row("Stingray", "Maya|TEX_", "metallic_map roughness_map emissive_map normal_map");
        row("Standard Surface", "Maya|", "metalness specularRoughness emissionColor normalCamera");
        row("Physical", "3dsMax|Parameters|", "metalness_map roughness_map emit_color_map bump_map");
        row("PBR", "3dsMax|main|", "metalness_map Roughness_Map emit_color_map norm_map");
        row("Blender", "", "ReflectionFactor ShininessExponent EmissiveColor NormalMap");
    }

    void pbrMapsReachTheirParameters() {
        QFETCH(QByteArray, prefix);
        QFETCH(QByteArray, names);
        QMap<QByteArray, QByteArray> maps;
        for (const QByteArray& name : names.split(' '))
            maps[prefix + name] = names.endsWith(name) ? "normals.png" : "gray.png";
        const ModelCase loaded = withMaterial({Fbx::number("Opacity", 1.0)}, maps, QTest::currentDataTag());
        VERIFY_SILENT(loaded.said);
        for (const QString name : {"metallic", "roughness", "emissive"}) {
            QCOMPARE(loaded.firstTexel(name + "Map"), QColor(60, 60, 60));
            QCOMPARE(float(loaded.value(name).numbers.x), 1.0F);
        }
        QCOMPARE(loaded.firstTexel("normalMap"), QColor(100, 128, 250));
    }

    void pbrValuesAreKept() {
        const ModelCase stingray =
            withMaterial({Fbx::number("Maya|metallic", 0.75), Fbx::number("Maya|roughness", 0.25),
                          Fbx::vector("Maya|base_color", {1, 0, 0}), Fbx::number("Maya|use_metallic_map", 0.0)},
                         {{"Maya|TEX_metallic_map", "gray.png"}});
        QCOMPARE(stingray.value("metallic").numbers.x, 0.75);
        QCOMPARE(stingray.value("roughness").numbers.x, 0.25);
        COMPARE_NEAR(stingray.value("color").numbers, glm::vec4(1, 0, 0, 1));
        const std::vector glossy{Fbx::number("3dsMax|main|useGlossiness", 1),
                                 Fbx::number("3dsMax|main|roughness", 0.25)};
        QCOMPARE(withMaterial(glossy, {}).value("roughness").numbers.x, 0.75);
        QCOMPARE(withMaterial(glossy, {{"3dsMax|main|roughness_map", "gray.png"}}).firstTexel("roughnessMap"),
                 QColor(195, 195, 195));
        QCOMPARE(withMaterial({Fbx::number("ShininessExponent", 30.0)}, {}).value("roughness").numbers.x, 0.5);
    }
};

LIMN_TEST(FbxImportTest)
#include "FbxImportTest.moc"
