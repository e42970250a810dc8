// Cells round scattered points, one to each square or cube of a grid. Distances are counted in the grid's cells.

#include "hash.glsl"

struct Voronoi {
    float nearest; // The distance to the nearest point
    float second;  // The distance to the next nearest
    float id;      // A random number from 0 to 1 for each cell
    vec3 center;   // The nearest point, in the units of the position
};

vec3 voronoiPoint(vec3 cell, float randomness) { return 0.5 + clamp(randomness, 0.0, 1.0) * (hashVector(ivec3(cell)) - 0.5); }

vec2 voronoiPoint(vec2 cell, float randomness, int repeats) { return voronoiPoint(vec3(vec2(wrappedCell(cell, repeats)), 0.0), randomness).xy; }

// From a position to the point of one of the cells around it.
vec2 toVoronoiPoint(vec2 p, int neighbor, float randomness, int repeats) {
    vec2 side = vec2(float(neighbor % 3), float(neighbor / 3)) - 1.0;
    return side + voronoiPoint(floor(p) + side, randomness, repeats) - fract(p);
}

vec3 toVoronoiPoint(vec3 p, int neighbor, float randomness) {
    vec3 side = vec3(float(neighbor % 3), float(neighbor / 3 % 3), float(neighbor / 9)) - 1.0;
    return side + voronoiPoint(floor(p) + side, randomness) - fract(p);
}

// While the search runs, the distances are squared and the center is an offset.
Voronoi withVoronoiPoint(Voronoi found, vec3 to) {
    float squared = dot(to, to);
    return Voronoi(min(found.nearest, squared), clamp(squared, found.nearest, found.second), 0.0, squared < found.nearest ? to : found.center);
}

// The distance to the plane halfway between the nearest point and another.
float toVoronoiBorder(vec3 nearest, vec3 other) {
    float apart = distance(nearest, other);
    return apart < 1e-4 ? 8.0 : dot(0.5 * (nearest + other), other - nearest) / apart;
}

Voronoi searchVoronoi(vec2 p, float randomness, int repeats) {
    Voronoi found = Voronoi(64.0, 64.0, 0.0, vec3(0.0));
    for (int neighbor = 0; neighbor < 9; neighbor++)
        found = withVoronoiPoint(found, vec3(toVoronoiPoint(p, neighbor, randomness, repeats), 0.0));
    return found;
}

Voronoi searchVoronoi(vec3 p, float randomness) {
    Voronoi found = Voronoi(64.0, 64.0, 0.0, vec3(0.0));
    for (int neighbor = 0; neighbor < 27; neighbor++) found = withVoronoiPoint(found, toVoronoiPoint(p, neighbor, randomness));
    return found;
}

Voronoi repeatingVoronoi(vec2 at, float scale, float randomness, int repeats) {
    vec2 p = inCells(at, scale);
    Voronoi found = searchVoronoi(p, randomness, repeats);
    vec2 point = p + found.center.xy;
    float id = hashNumber(ivec3(wrappedCell(floor(point), repeats), 1));
    return Voronoi(sqrt(found.nearest), sqrt(found.second), id, vec3(scale == 0.0 ? at : point / scale, 0.0));
}

float repeatingVoronoiEdge(vec2 p, float randomness, int repeats) {
    vec3 nearest = searchVoronoi(p, randomness, repeats).center;
    float edge = 8.0;
    for (int neighbor = 0; neighbor < 9; neighbor++)
        edge = min(edge, toVoronoiBorder(nearest, vec3(toVoronoiPoint(p, neighbor, randomness, repeats), 0.0)));
    return max(edge, 0.0);
}

// @group(Noise) @alias(Worley, Cellular) Cells round scattered points.
//   at = f.uv; Where to read it
//   scale = 8.0; @range(1, 64) Cells in a unit
//   randomness = 1.0; @range(0, 1) 0 is a grid of squares
Voronoi voronoi(vec2 at, float scale, float randomness) { return repeatingVoronoi(at, scale, randomness, 65536); }

// @group(Noise) @alias(Worley, Cellular) Cells round points scattered in space.
//   at = f.world; Where to read it
//   scale = 4.0; @range(1, 64) Cells in a unit
//   randomness = 1.0; @range(0, 1) 0 is a grid of cubes
Voronoi voronoi(vec3 at, float scale, float randomness) {
    vec3 p = inCells(at, scale);
    Voronoi found = searchVoronoi(p, randomness);
    vec3 point = p + found.center;
    return Voronoi(sqrt(found.nearest), sqrt(found.second), hashNumber(ivec3(floor(point)) + 101), scale == 0.0 ? at : point / scale);
}

// @group(Noise) @alias(Seamless, Worley) Cells that repeat in each unit of UV.
//   uv = f.uv; Where to read it
//   cells = 8; @range(1, 64) Cells along a side
//   randomness = 1.0; @range(0, 1) 0 is a grid of squares
Voronoi tilingVoronoi(vec2 uv, int cells, float randomness) { return repeatingVoronoi(uv, float(cells), randomness, cells); }

// @group(Noise) @alias(Cracks, Distance To Edge) The distance to the border of a Voronoi cell, in cells.
//   at = f.uv; Where to read it
//   scale = 8.0; @range(1, 64) Cells in a unit
//   randomness = 1.0; @range(0, 1) 0 is a grid of squares
float voronoiEdge(vec2 at, float scale, float randomness) { return repeatingVoronoiEdge(inCells(at, scale), randomness, 65536); }

// @group(Noise) @alias(Cracks, Distance To Edge) The distance to the border of a Voronoi cell in space, in cells.
//   at = f.world; Where to read it
//   scale = 4.0; @range(1, 64) Cells in a unit
//   randomness = 1.0; @range(0, 1) 0 is a grid of cubes
float voronoiEdge(vec3 at, float scale, float randomness) {
    vec3 p = inCells(at, scale);
    vec3 nearest = searchVoronoi(p, randomness).center;
    float edge = 8.0;
    for (int neighbor = 0; neighbor < 27; neighbor++) edge = min(edge, toVoronoiBorder(nearest, toVoronoiPoint(p, neighbor, randomness)));
    return max(edge, 0.0);
}

// @group(Noise) @alias(Seamless, Cracks) The distance to the border of cells that repeat in each unit of UV.
//   uv = f.uv; Where to read it
//   cells = 8; @range(1, 64) Cells along a side
//   randomness = 1.0; @range(0, 1) 0 is a grid of squares
float tilingVoronoiEdge(vec2 uv, int cells, float randomness) { return repeatingVoronoiEdge(inCells(uv, float(cells)), randomness, cells); }
