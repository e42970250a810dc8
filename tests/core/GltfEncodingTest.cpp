#include "tests/core/ModelCase.h"
#include "tests/support/Mutation.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

using namespace limn;
using test::bytesOf;
using test::Gltf;
using test::ModelCase;

namespace {

/// The triangle (0 0 0) (2 0 0) (0 3 0), with UVs as normalized bytes.
Gltf withDraco() {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int uvs = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_UINT8);
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}};
    const std::array<glm::u8vec2, 3> texels{{{0, 0}, {255, 51}, {0, 255}}};
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
    builder.SetAttributeValuesForFace(uvs, draco::FaceIndex(0), texels.data(), &texels[1], &texels[2]);
    draco::EncoderBuffer packed;
    draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed);
    Gltf gltf;
    gltf.view({packed.data(), qsizetype(packed.size())});
    return gltf.set("extensionsUsed", "['KHR_draco_mesh_compression']")
        .set("accessors", "[{'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
                          "{'componentType': 5121, 'normalized': true, 'count': 3, 'type': 'VEC2'},"
                          "{'componentType': 5123, 'count': 3, 'type': 'SCALAR'}]")
        .primitive("{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'indices': 2, 'extensions': {"
                   "'KHR_draco_mesh_compression': {'bufferView': 1, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}}}");
}

/// Adds an accessor of three elements, whose view lies in a second buffer that the file does not hold.
void addPacked(Gltf& gltf, const QByteArray& packed, const QByteArray& meshopt, const QByteArray& accessor) {
    QJsonObject extension = test::json("{'buffer': 0, 'count': 3, " + meshopt + '}').toObject();
    extension["byteOffset"] = gltf.buffer.size();
    extension["byteLength"] = packed.size();
    gltf.view(packed);
    QJsonObject json = test::json("{'count': 3, " + accessor + '}').toObject();
    json["bufferView"] = gltf.append(
        "bufferViews", {{"buffer", 1},
                        {"byteLength", 3 * extension["byteStride"].toInt()},
                        {"byteStride", extension["mode"] == "ATTRIBUTES" ? extension["byteStride"].toInt() : 0},
                        {"extensions", QJsonObject{{"EXT_meshopt_compression", extension}}}});
    gltf.append("accessors", json);
}

QByteArray packedVertices(const void* values, size_t stride) {
    std::vector<unsigned char> bytes(meshopt_encodeVertexBufferBound(3, stride));
    bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), values, 3, stride));
    return bytesOf(bytes);
}

/// The same triangle, with normals along x.
Gltf withMeshopt(bool asSequence) {
    const std::array<float, 9> corners{0, 0, 0, 2, 0, 0, 0, 3, 0};
    const std::array<float, 12> normals{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    const std::array<unsigned, 3> indices{0, 1, 2};
    std::array<quint32, 9> filtered{};
    Gltf gltf;
#if MESHOPTIMIZER_VERSION >= 200
    meshopt_encodeFilterExp(filtered.data(), 3, 12, 16, corners.data(), meshopt_EncodeExpSharedVector);
#else
    meshopt_encodeFilterExp(filtered.data(), 3, 12, 16, corners.data());
#endif
    addPacked(gltf, packedVertices(filtered.data(), 12),
              "'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL', 'byteStride': 12",
              "'componentType': 5126, 'type': 'VEC3'");
    meshopt_encodeFilterOct(filtered.data(), 3, 4, 8, normals.data());
    addPacked(gltf, packedVertices(filtered.data(), 4), "'mode': 'ATTRIBUTES', 'filter': 'OCTAHEDRAL', 'byteStride': 4",
              "'componentType': 5120, 'normalized': true, 'type': 'VEC3'");
    std::vector<unsigned char> bytes(256);
    bytes.resize(asSequence ? meshopt_encodeIndexSequence(bytes.data(), bytes.size(), indices.data(), 3)
                            : meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices.data(), 3));
    addPacked(gltf, bytesOf(bytes),
              asSequence ? "'mode': 'INDICES', 'byteStride': 2" : "'mode': 'TRIANGLES', 'byteStride': 2",
              "'componentType': 5123, 'type': 'SCALAR'");
    return gltf.set("extensionsUsed", "['EXT_meshopt_compression', 'KHR_mesh_quantization']")
        .primitive("{'attributes': {'POSITION': 1, 'NORMAL': 2}, 'indices': 3}");
}

/// Its positions have no buffer view, and two of them are replaced.
Gltf withSparsePositions() {
    Gltf gltf;
    gltf.view(bytesOf<quint8>({1, 2}));
    gltf.view(bytesOf<float>({2, 0, 0, 0, 3, 0}));
    return gltf.set("accessors", "[{'componentType': 5126, 'count': 3, 'type': 'VEC3', 'sparse': {'count': 2,"
                                 "'indices': {'bufferView': 1, 'componentType': 5121}, 'values': {'bufferView': 2}}}]");
}

} // namespace

/// The ways in which a glTF can store its numbers.
class GltfEncodingTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;

    ModelCase load(const Gltf& gltf) const { return {m_folder, "a.glb", gltf.glb()}; }

private slots:
    void everyEncodingGivesTheSameTriangle() {
        Gltf quantized;
        quantized.stored(bytesOf<qint16>({7, 7, 0, 0, 0, 7, 7, 7, 2, 0, 0, 7, 7, 7, 0, 3, 0, 7}),
                         "'componentType': 5122, 'count': 3, 'type': 'VEC3', 'byteOffset': 4", 12);
        quantized.primitive("{'attributes': {'POSITION': 1}}");
        for (const Gltf& gltf :
             {quantized, withSparsePositions(), withDraco(), withMeshopt(false), withMeshopt(true)}) {
            const ModelCase loaded = load(gltf);
            VERIFY_SILENT(loaded.said);
            COMPARE_NEAR(loaded.bounds().low, glm::vec3(0));
            COMPARE_NEAR(loaded.bounds().high, glm::vec3(2, 3, 0));
            COMPARE_NEAR(loaded.mesh().faceNormal(loaded.mesh().triangles.at(0)), glm::vec3(0, 0, 6));
        }
    }

    void compressedAttributesKeepTheirValues() {
        const ModelCase draco = load(withDraco());
        COMPARE_NEAR(draco.mesh().uv.at(draco.vertexAt({2, 0, 0})), glm::vec2(1, 0.8));
        COMPARE_NEAR(load(withMeshopt(false)).mesh().normals.at(0), glm::vec3(1, 0, 0));
    }

    void integersAreScaledOnlyIfNormalized_data() {
        QTest::addColumn<QByteArray>("hex");
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<QPointF>("uv");
        const auto row = [](const char* name, const QByteArray& hex, const QByteArray& keys, QPointF uv) {
            QTest::newRow(name) << hex << keys << uv;
        };
        row("bytes", "807f0000", "5120, 'normalized': true", {-1, 0});
        row("unsigned bytes", "33ff0000", "5121, 'normalized': true", {0.2, 0});
        row("shorts", "00c00000", "5122, 'normalized': true", {-0.5, 1});
        row("unsigned shorts", "ffff0040", "5123, 'normalized': true", {1, 0.75});
        row("plain shorts", "feff0300", "5122", {-2, -2});
    }

    void integersAreScaledOnlyIfNormalized() {
        QFETCH(QByteArray, hex);
        QFETCH(QByteArray, keys);
        QFETCH(QPointF, uv);
        Gltf gltf;
        gltf.stored(QByteArray::fromHex(hex).repeated(3), "'count': 3, 'type': 'VEC2', 'componentType': " + keys, 4);
        const ModelCase loaded = load(gltf.primitive("{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}}"));
        COMPARE_NEAR(loaded.mesh().uv.at(0), glm::vec2(uv.x(), uv.y()));
    }

    void stripsAndFansKeepTheirFront() {
        Gltf gltf;
        gltf.floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, "VEC3");
        gltf.shorts({0, 1, 3, 2}, "SCALAR");
        const ModelCase loaded = load(gltf.primitive(
            "{'attributes': {'POSITION': 1}, 'mode': 5}, {'attributes': {'POSITION': 1}, 'indices': 2, 'mode': 6}"));
        QCOMPARE(loaded.mesh().triangles.size(), 4);
        for (const glm::uvec3& triangle : loaded.mesh().triangles)
            COMPARE_NEAR(loaded.mesh().faceNormal(triangle), glm::vec3(0, 0, 1));
    }

    void aPartWithoutNormalsLeavesTheOthersTheirs() {
        Gltf gltf;
        gltf.floats({1, 0, 0, 1, 0, 0, 1, 0, 0}, "VEC3");
        const ModelCase loaded =
            load(gltf.primitive("{'attributes': {'POSITION': 0, 'NORMAL': 1}}, {'attributes': {'POSITION': 0}}"));
        COMPARE_NEAR(loaded.mesh().normals.front(), glm::vec3(1, 0, 0));
        COMPARE_NEAR(loaded.mesh().normals.back(), glm::vec3(0, 0, 1));
    }

    void aBufferMayBeLongerAndHaveAnyName() {
        const Gltf gltf;
        m_folder.write("a+b c.bin", gltf.buffer + "padding");
        VERIFY_SILENT(ModelCase(m_folder, "a.gltf", gltf.text("a+b%20c.bin")).said);
        VERIFY_SILENT(ModelCase(m_folder, "a.gltf", gltf.text("data:;base64," + gltf.buffer.toBase64())).said);
    }

    void aFaultNamesItsPlace_data() {
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* from, const char* to, const char* message) {
            QTest::newRow(to) << QByteArray(from) << QByteArray(to) << message;
        };
        row(R"("mesh": 0)", R"("mesh": "0")", R"(error: nodes/0/mesh: it must be a whole number, not "0")");
        row(R"("mesh": 0)", R"("scale": [1, 2])", "error: nodes/0/scale: it must be a list of 3 numbers");
        row(R"("mesh": 0)", R"("mesh": 4)", "error: nodes/0: it refers to meshes/4, which the file lacks");
        row(R"("count": 3)", R"("count": 6)", "error: accessors/0: it reaches past the end of its buffer view");
        row(R"("byteOffset": 0)", R"("byteOffset": 4)", "error: bufferViews/0: it reaches past the end of its buffer");
        row("VEC3", "VEC2", "error: accessors/0: its elements have 2 components, where 3 are needed");
        row(R"("mesh": 0)", R"("mesh" 0)", "error: this is not valid JSON");
    }

    void aFaultNamesItsPlace() {
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QString, message);
        const QByteArray text = Gltf().text();
        const ModelCase loaded(m_folder, "a.gltf", QByteArray(text).replace(from, to));
        VERIFY_SAYS(loaded.said, message);
        const qsizetype line = text.left(text.indexOf(from)).count('\n') + 1;
        const int reported = loaded.said.items().at(0).line; // the value's, or that of the object around it
        QVERIFY2(reported <= line && reported > line - 5, qPrintable(loaded.said.toString()));
    }

    void damageNeverCrashesTheImporter() {
        QRandomGenerator random(13);
        for (const Gltf& original : {withSparsePositions(), withDraco(), withMeshopt(false)}) {
            for (int round = 0; round < 25; ++round) {
                Gltf gltf = original;
                gltf.root = test::mutatedJson(gltf.root, random).toObject();
                const ModelCase loaded = load(gltf);
                QVERIFY2(!loaded.said.toString().contains("crashed"), gltf.text().constData());
                QVERIFY2(loaded.said.hasErrors() || !loaded.bounds().empty(), gltf.text().constData());
            }
        }
    }
};

LIMN_TEST(GltfEncodingTest)
#include "GltfEncodingTest.moc"
