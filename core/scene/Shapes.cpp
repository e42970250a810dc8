#include "core/scene/Shapes.h"

#include "core/scene/Chunks.h"
#include "core/scene/Normals.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

#include <functional>
#include <numeric>

namespace limn {
namespace {

constexpr int segments = 48;
constexpr float pi = glm::pi<float>();

struct Point {
    glm::vec3 position;
    glm::vec3 normal;
};

quint32 addVertex(Mesh& mesh, const Point& point, const glm::vec2& uv) {
    mesh.positions.push_back(point.position);
    mesh.normals.push_back(point.normal);
    mesh.uv.push_back(uv);
    return quint32(mesh.positions.size() - 1);
}

/// Quads over `surface(column, row)`. One that has a side of no length, as at a pole, becomes a triangle.
void addGrid(Mesh& mesh, int columns, int rows, const std::function<Point(int, int)>& surface) {
    const auto first = quint32(mesh.positions.size());
    for (int row = 0; row <= rows; ++row)
        for (int column = 0; column <= columns; ++column)
            addVertex(mesh, surface(column, row), glm::vec2(column, row) / glm::vec2(columns, rows));
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const quint32 at = first + row * (columns + 1) + column;
            std::vector<quint32> corners{at, at + 1, at + columns + 2, at + columns + 1};
            const auto samePlace = [&](quint32 a, quint32 b) {
                return glm::distance(mesh.positions[a], mesh.positions[b]) < 1e-6F;
            };
            corners.erase(std::ranges::unique(corners, samePlace).begin(), corners.end());
            addPolygon(mesh, corners);
        }
    }
}

glm::vec3 turned(const glm::vec2& radiusAndHeight, int segment) {
    const float angle = 2 * pi * float(segment % segments) / segments;
    return {radiusAndHeight.x * std::sin(angle), radiusAndHeight.y, radiusAndHeight.x * std::cos(angle)};
}

/// Turns a profile about y. Each row is (radius, height, the normal's outward part, its upward part).
void addTurned(Mesh& mesh, const std::vector<glm::vec4>& profile) {
    addGrid(mesh, segments, int(profile.size()) - 1, [&](int column, int row) {
        const glm::vec4& at = profile[row];
        return Point{turned({at.x, at.y}, column), turned({at.z, at.w}, column)};
    });
}

void addArc(std::vector<glm::vec4>& profile, glm::vec2 center, float radius, float from, float to, int steps) {
    for (int step = 0; step <= steps; ++step) {
        const float angle = glm::mix(from, to, float(step) / float(steps));
        const glm::vec2 normal(std::cos(angle), std::sin(angle));
        profile.emplace_back(center + radius * normal, normal);
    }
}

/// `side` is 1 for a top and -1 for a bottom.
void addCap(Mesh& mesh, int side) {
    std::vector<quint32> corners;
    for (int segment = 0; segment < segments; ++segment) {
        const glm::vec3 position = turned({0.5F, 0.5F * float(side)}, segments + side * segment);
        corners.push_back(addVertex(mesh, {position, {0, side, 0}}, {position.x + 0.5F, 0.5F - position.z}));
    }
    addPolygon(mesh, corners);
}

void addSquare(Mesh& mesh, const glm::vec3& normal, float offset, int cells) {
    const glm::vec3 up = normal.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -normal.y);
    addGrid(mesh, cells, cells, [&](int column, int row) {
        const glm::vec2 at = glm::vec2(column, row) / float(cells) - 0.5F;
        return Point{normal * offset + glm::cross(up, normal) * at.x + up * at.y, normal};
    });
}

void makeCube(Mesh& mesh) {
    for (int face = 0; face < 6; ++face)
        addSquare(mesh, glm::mat3(face < 3 ? 1 : -1)[face % 3], 0.5F, 1);
}

void makeSphere(Mesh& mesh) {
    std::vector<glm::vec4> profile;
    addArc(profile, {0, 0}, 0.5F, -pi / 2, pi / 2, segments / 2);
    addTurned(mesh, profile);
}

void makePlane(Mesh& mesh) {
    addSquare(mesh, {0, 1, 0}, 0, 10);
}

void makeCylinder(Mesh& mesh) {
    addTurned(mesh, {{0.5, -0.5, 1, 0}, {0.5, 0.5, 1, 0}});
    addCap(mesh, 1);
    addCap(mesh, -1);
}

void makeCone(Mesh& mesh) {
    // Several rings, because one fan of triangles shades in streaks.
    constexpr int rings = 6;
    std::vector<glm::vec4> profile;
    for (int ring = 0; ring <= rings; ++ring)
        profile.emplace_back(glm::mix(glm::vec2(0.5, -0.5), glm::vec2(0, 0.5), float(ring) / rings),
                             glm::normalize(glm::vec2(2, 1)));
    addTurned(mesh, profile);
    addCap(mesh, -1);
}

void makeTorus(Mesh& mesh) {
    std::vector<glm::vec4> profile;
    addArc(profile, {0.36F, 0}, 0.14F, -pi, pi, 20);
    addTurned(mesh, profile);
}

void makeCapsule(Mesh& mesh) {
    std::vector<glm::vec4> profile;
    addArc(profile, {0, -0.25F}, 0.25F, -pi / 2, 0, segments / 4);
    addArc(profile, {0, 0.25F}, 0.25F, 0, pi / 2, segments / 4);
    addTurned(mesh, profile);
}

/// Hills on both sides of a winding valley that runs along z, with its floor at y = 0.
void makeTerrain(Mesh& mesh) {
    constexpr int cells = 64;
    addGrid(mesh, cells, cells, [](int column, int row) {
        const float x = float(column) / cells - 0.5F;
        const float z = 0.5F - float(row) / cells;
        const float bank = glm::smoothstep(0.03F, 0.4F, std::abs(x - 0.08F * std::sin(z * 9)));
        const float peaks = 0.6F + 0.22F * std::sin(x * 13 + 1) * std::cos(z * 15) + 0.12F * std::sin(x * 29 + z * 17) +
                            0.06F * std::sin(z * 47 - x * 37);
        return Point{{x, 0.25F * bank * peaks, z}, {0, 1, 0}};
    });
    generateNormals(mesh, 60);
}

/// A photographer's backdrop: a floor at y = 0 that curves up into a wall at the back.
void makeSweep(Mesh& mesh) {
    constexpr float bend = 0.25F;
    std::vector<glm::vec4> profile; // z, y, and the way out of the bend
    profile.emplace_back(0.5F, 0, 0, -1);
    addArc(profile, {bend - 0.5F, bend}, bend, -pi / 2, -pi, 24);
    profile.emplace_back(-0.5F, 0.6F, -1, 0);
    addGrid(mesh, 1, int(profile.size()) - 1, [&](int column, int row) {
        const glm::vec4& at = profile[row];
        return Point{{float(column) - 0.5F, std::max(at.y, 0.0F), at.x}, {0, -at.w, -at.z}};
    });
}

const std::pair<const char*, void (*)(Mesh&)> recipes[] = {
    {"cube", makeCube},         {"sphere", makeSphere},   {"plane", makePlane},
    {"cylinder", makeCylinder}, {"cone", makeCone},       {"torus", makeTorus},
    {"capsule", makeCapsule},   {"terrain", makeTerrain}, {"sweep", makeSweep}};

} // namespace

QStringList shapeNames() {
    QStringList names;
    for (const auto& recipe : recipes)
        names << recipe.first;
    return names;
}

std::shared_ptr<const Model> shapeModel(const QString& name) {
    static const auto models = [] {
        QHash<QString, std::shared_ptr<const Model>> made;
        for (const auto& [shape, make] : recipes) {
            Mesh mesh;
            make(mesh);
            mesh.sections = {{.triangles = {0, quint32(mesh.triangles.size())}}};
            measureMesh(mesh);
            const bool isOpen = make == makePlane || make == makeTerrain;
            made[shape] = std::make_shared<const Model>(
                Model{.nodes = {{.mesh = 0}},
                      .meshes = {std::make_shared<const Mesh>(std::move(mesh))},
                      .materials = {{.values = isOpen ? QJsonObject{{"twoSided", true}} : QJsonObject()}}});
        }
        return made;
    }();
    return models.value(name);
}

} // namespace limn
