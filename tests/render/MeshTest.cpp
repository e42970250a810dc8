#include "core/frame/Culling.h"
#include "core/scene/Chunks.h"
#include "core/scene/MeshVariants.h"
#include "core/scene/Normals.h"
#include "core/scene/QuadRecovery.h"
#include "core/scene/Shapes.h"
#include "tests/support/Suite.h"

#include <QTest>
#include <glm/gtc/matrix_transform.hpp>

#include <bit>
#include <numeric>
#include <random>

using namespace limn;

/// Needs no GL.
class MeshTest : public QObject {
    Q_OBJECT

    static Mesh shape(const QString& name) { return *shapeModel(name)->meshes[0]; }

private slots:
    void quadsOfALargeMeshAreAllRecovered() {
        constexpr quint32 side = 520; // more triangles than two threads take
        Mesh grid;
        for (quint32 y = 0; y <= side; ++y)
            for (quint32 x = 0; x <= side; ++x)
                grid.positions.emplace_back(x, y, 0);
        for (quint32 at = 0; at < side * (side + 1); ++at)
            if (at % (side + 1) < side)
                addPolygon(grid, std::array{at, at + 1, at + side + 2, at + side + 1});
        grid.sections = {{.triangles = {0, quint32(grid.triangles.size())}}};
        QVERIFY(recoverQuads(grid) == grid.polygonSides);
    }

    void quadsAreRecoveredFromShuffledTriangles() {
        std::mt19937 random(1);
        // On steep slopes a square of the terrain is a diamond, and some wrong pairs are squarer.
        for (const auto& [name, share] : {std::pair("cube", 1.0), {"plane", 1}, {"torus", 1}, {"terrain", 0.94}}) {
            const Mesh quads = shape(name);
            std::vector<size_t> order(quads.triangles.size());
            std::iota(order.begin(), order.end(), 0);
            std::ranges::shuffle(order, random);
            Mesh shuffled = quads;
            for (size_t index = 0; index < order.size(); ++index) {
                const glm::uvec3 triangle = quads.triangles[order[index]];
                const int turn = int(index % 3);
                const int sides = quads.polygonSides[order[index]];
                shuffled.triangles[index] = {triangle[turn], triangle[(turn + 1) % 3], triangle[(turn + 2) % 3]};
                shuffled.polygonSides[index] = quint8((sides >> turn | sides << (3 - turn)) & allSides);
            }
            const std::vector<quint8> wanted = std::exchange(shuffled.polygonSides, {});
            const std::vector<quint8> found = recoverQuads(shuffled);
            const int right =
                std::inner_product(found.begin(), found.end(), wanted.begin(), 0, std::plus(), std::equal_to());
            QVERIFY2(right >= share * double(found.size()),
                     qPrintable(QString("%1: %2 of %3").arg(name).arg(right).arg(found.size())));
        }
    }

    void smoothedNormalsCrossSeamsAndWeighByAngle() {
        const Mesh cube = shape("cube");
        const std::vector<glm::vec3> normals = withDerivedAttributes(cube, {true}).smoothNormals;
        QCOMPARE(normals.size(), 24U);
        for (size_t vertex = 0; vertex < normals.size(); ++vertex)
            QVERIFY(glm::distance(normals[vertex], glm::normalize(cube.positions[vertex])) < 1e-5F);
    }

    void derivedAttributesLeaveTheShadingNormalsAlone() {
        const Mesh cone = shape("cone");
        const Mesh derived = withDerivedAttributes(cone, {true, EdgeKind::Polygons});
        for (size_t index = 0; index < cone.triangles.size(); ++index)
            for (int corner = 0; corner < 3; ++corner)
                QVERIFY(derived.normals[derived.triangles[index][corner]] ==
                        cone.normals[cone.triangles[index][corner]]);
    }

    void anEdgeChannelIsZeroAlongExactlyThePolygonsSides() {
        for (const QString& name : shapeNames()) {
            const Mesh mesh = withDerivedAttributes(shape(name), {.edges = EdgeKind::Polygons});
            for (size_t index = 0; index < mesh.triangles.size(); ++index) {
                for (int side = 0; side < 3; ++side) {
                    const glm::u8vec4 along =
                        mesh.edges[mesh.triangles[index][side]] | mesh.edges[mesh.triangles[index][(side + 1) % 3]];
                    QCOMPARE(along != glm::u8vec4(1), (mesh.polygonSides[index] >> side & 1) != 0);
                }
            }
        }
    }

    void aConcavePolygonIsCutInsideItself() {
        Mesh comb;
        comb.positions = {{0, 0, 0}, {5, 0, 0}, {5, 3, 0}, {4, 3, 0}, {4, 1, 0}, {3, 1, 0},
                          {3, 3, 0}, {2, 3, 0}, {2, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}};
        std::vector<quint32> corners(comb.positions.size());
        std::iota(corners.begin(), corners.end(), 0);
        for (size_t start = 0; start < corners.size(); ++start) {
            Mesh mesh = comb;
            std::ranges::rotate(corners, corners.begin() + 1);
            addPolygon(mesh, corners);
            float area = 0;
            int sides = 0;
            for (size_t index = 0; index < mesh.triangles.size(); ++index) {
                area += glm::length(mesh.faceNormal(mesh.triangles[index])) / 2;
                sides += std::popcount(mesh.polygonSides[index]);
            }
            QCOMPARE(area, 11.0F);
            QCOMPARE(sides, 12);
        }
    }

    void chunkCullingDropsBackFacesAndOnlyThose() {
        const Mesh ball = shape("sphere");
        Mesh mesh = ball;
        mesh.polygonSides.clear();
        for (int copy = 1; copy < 8; ++copy)
            mesh.triangles.insert(mesh.triangles.end(), ball.triangles.begin(), ball.triangles.end());
        mesh.sections = {{.triangles = {0, quint32(mesh.triangles.size())}}};
        groupByFacing(mesh, mesh.sections[0]);
        measureMesh(mesh);
        for (const glm::vec3& eye : {glm::vec3(0, 0, 3), {1, 2, -1}, {-0.9, 0.1, 0}}) {
            const Frustum frustum(glm::perspective(2.5F, 1.0F, 0.1F, 9.0F) * glm::lookAt(eye, {}, {0, 1, 0}), {eye, 1});
            std::vector<bool> kept(mesh.triangles.size());
            for (const TriangleRange& range : frustum.visible(mesh, mesh.sections[0], Cull::Back))
                std::fill_n(kept.begin() + range.first, range.count, true);
            for (size_t index = 0; index < kept.size(); ++index)
                QVERIFY(kept[index] || glm::dot(mesh.faceNormal(mesh.triangles[index]),
                                                eye - mesh.positions[mesh.triangles[index].x]) <= 0);
            QVERIFY(std::ranges::count(kept, true) < qsizetype(kept.size()) * 2 / 3);
        }
    }
};

LIMN_TEST(MeshTest)
#include "MeshTest.moc"
