#include "core/scene/SmoothNormals.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

using namespace limn;

namespace {

using Quad = std::array<quint32, 4>;

/// Of a cube whose vertex i is at the bits of i. The first faces -z.
const std::vector<Quad> cubeFaces{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};

Mesh meshOf(std::vector<Quad> faces, size_t twins, bool sameDiagonal) {
    Mesh mesh;
    for (int corner = 0; corner < 8; ++corner)
        mesh.positions.push_back(Bounds{glm::vec3(-1), glm::vec3(1)}.corner(corner));
    mesh.normals.resize(8, {0, 1, 0});
    for (size_t twin = 0; twin < twins; ++twin) {
        const auto [a, b, c, d] = faces[twin];
        faces.push_back(sameDiagonal ? Quad{a, d, c, b} : Quad{d, c, b, a});
    }
    for (const auto& [a, b, c, d] : faces)
        mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {a, c, d}});
    addSmoothNormals(mesh);
    return mesh;
}

} // namespace

/// Smoothed normals where faces have reversed twins.
class TwinFacesTest : public QObject {
    Q_OBJECT

private slots:
    void theOutsideIsSmoothedAsIfItHadNoTwins() {
        for (const size_t twins : {0, 1, 3, 6}) {
            for (const bool sameDiagonal : {true, false}) {
                const Mesh mesh = meshOf(cubeFaces, twins, sameDiagonal);
                for (int corner = 0; corner < 36; ++corner) {
                    const quint32 vertex = mesh.triangles[corner / 3][corner % 3];
                    COMPARE_NEAR(mesh.smoothNormals.at(vertex), glm::normalize(mesh.positions.at(vertex)));
                }
            }
        }
    }

    void aLiningStaysInPlace() {
        const Mesh mesh = meshOf(cubeFaces, 6, false);
        for (int corner = 36; corner < 72; ++corner)
            COMPARE_NEAR(mesh.smoothNormals.at(mesh.triangles[corner / 3][corner % 3]), glm::vec3(0));
    }

    void eachSideOfASheetKeepsItsDirection() {
        const Mesh mesh = meshOf({cubeFaces[0]}, 1, false);
        for (int corner = 0; corner < 12; ++corner)
            COMPARE_NEAR(mesh.smoothNormals.at(mesh.triangles[corner / 3][corner % 3]),
                         glm::vec3(0, 0, corner < 6 ? -1 : 1));
    }

    void aWallBetweenTwoRoomsChangesNothing() {
        std::vector<Quad> faces = cubeFaces;
        faces.insert(faces.begin(), {0, 3, 7, 4});
        const Mesh mesh = meshOf(faces, 1, true);
        QCOMPARE(mesh.positions.size(), 8);
        for (size_t vertex = 0; vertex < 8; ++vertex)
            COMPARE_NEAR(mesh.smoothNormals[vertex], glm::normalize(mesh.positions[vertex]));
    }
};

LIMN_TEST(TwinFacesTest)
#include "TwinFacesTest.moc"
