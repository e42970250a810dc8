// Smooth noises, from 0 to 1.

#include "hash.glsl"

// Its slope and its curvature are zero at both ends, so that normals show no grid.
vec3 noiseFade(vec3 t) { return t * t * t * (t * (6.0 * t - 15.0) + 10.0); }

// The corners' values are in the order (0, 0), (1, 0), (0, 1), (1, 1).
float mixCorners(vec4 corners, vec2 t) { return mix(mix(corners.x, corners.y, t.x), mix(corners.z, corners.w, t.x), t.y); }

vec4 cornerValues(ivec2 low, ivec2 high, int z) {
    return vec4(hashNumber(ivec3(low, z)), hashNumber(ivec3(high.x, low.y, z)),
                hashNumber(ivec3(low.x, high.y, z)), hashNumber(ivec3(high, z)));
}

// The height of a random slope through a corner, at an offset from it.
float cornerSlope(ivec3 corner, vec3 away) { return dot(2.0 * hashVector(corner) - 1.0, away); }

vec4 cornerSlopes(ivec2 low, ivec2 high, int z, vec3 away) {
    return vec4(cornerSlope(ivec3(low, z), away), cornerSlope(ivec3(high.x, low.y, z), away - vec3(1.0, 0.0, 0.0)),
                cornerSlope(ivec3(low.x, high.y, z), away - vec3(0.0, 1.0, 0.0)), cornerSlope(ivec3(high, z), away - vec3(1.0, 1.0, 0.0)));
}

float valueInSquare(ivec2 low, ivec2 high, vec2 inside) { return mixCorners(cornerValues(low, high, 0), noiseFade(vec3(inside, 0.0)).xy); }

float gradientInSquare(ivec2 low, ivec2 high, vec2 inside) {
    vec3 away = vec3(inside, 0.0);
    return clamp(0.5 + 0.8 * mixCorners(cornerSlopes(low, high, 0, away), noiseFade(away).xy), 0.0, 1.0);
}

// @group(Noise) @alias(Simple Noise) Random values on a grid, joined smoothly.
//   at = f.uv; Where to read it
//   scale = 8.0; @range(1, 64) Blobs in a unit
float valueNoise(vec2 at, float scale) {
    vec2 p = inCells(at, scale);
    return valueInSquare(ivec2(floor(p)), ivec2(floor(p)) + 1, fract(p));
}

// @group(Noise) @alias(Simple Noise) Random values on a grid in space, joined smoothly.
//   at = f.world; Where to read it
//   scale = 4.0; @range(1, 64) Blobs in a unit
float valueNoise(vec3 at, float scale) {
    vec3 p = inCells(at, scale);
    ivec3 cell = ivec3(floor(p));
    vec3 t = noiseFade(fract(p));
    return mixCorners(mix(cornerValues(cell.xy, cell.xy + 1, cell.z), cornerValues(cell.xy, cell.xy + 1, cell.z + 1), t.z), t.xy);
}

// @group(Noise) @alias(Perlin) Rolling hills, rounder than value noise.
//   at = f.uv; Where to read it
//   scale = 8.0; @range(1, 64) Hills in a unit
float gradientNoise(vec2 at, float scale) {
    vec2 p = inCells(at, scale);
    return gradientInSquare(ivec2(floor(p)), ivec2(floor(p)) + 1, fract(p));
}

// @group(Noise) @alias(Perlin) Rolling hills in space, rounder than value noise.
//   at = f.world; Where to read it
//   scale = 4.0; @range(1, 64) Hills in a unit
float gradientNoise(vec3 at, float scale) {
    vec3 p = inCells(at, scale);
    ivec3 cell = ivec3(floor(p));
    vec3 t = noiseFade(fract(p));
    vec4 below = cornerSlopes(cell.xy, cell.xy + 1, cell.z, fract(p));
    vec4 above = cornerSlopes(cell.xy, cell.xy + 1, cell.z + 1, fract(p) - vec3(0.0, 0.0, 1.0));
    return clamp(0.5 + 0.75 * mixCorners(mix(below, above, t.z), t.xy), 0.0, 1.0);
}

// It fades to nothing before the simplex's opposite side.
float simplexCorner(vec3 corner, vec3 away) {
    float weight = max(0.5 - dot(away, away), 0.0);
    return weight * weight * weight * weight * cornerSlope(ivec3(corner), away);
}

// @group(Noise) Hills on a grid of triangles, which favor no direction.
//   at = f.uv; Where to read it
//   scale = 8.0; @range(1, 64) Hills in a unit
float simplexNoise(vec2 at, float scale) {
    const float skew = 0.36602540;
    const float unskew = 0.21132487;
    vec2 p = inCells(at, scale);
    vec2 cell = floor(p + (p.x + p.y) * skew);
    vec2 away = p - cell + (cell.x + cell.y) * unskew;
    vec2 middle = away.x > away.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    float sum = simplexCorner(vec3(cell, 0.0), vec3(away, 0.0)) +
                simplexCorner(vec3(cell + middle, 0.0), vec3(away - middle + unskew, 0.0)) +
                simplexCorner(vec3(cell + 1.0, 0.0), vec3(away - 1.0 + 2.0 * unskew, 0.0));
    return clamp(0.5 + 35.0 * sum, 0.0, 1.0);
}

// @group(Noise) Hills on a grid of tetrahedra, which favor no direction.
//   at = f.world; Where to read it
//   scale = 4.0; @range(1, 64) Hills in a unit
float simplexNoise(vec3 at, float scale) {
    vec3 p = inCells(at, scale);
    vec3 cell = floor(p + (p.x + p.y + p.z) / 3.0);
    vec3 away = p - cell + (cell.x + cell.y + cell.z) / 6.0;
    // One comparison is strict, so that equal coordinates still have an order.
    vec3 leads = vec3(step(away.y, away.x), step(away.z, away.y), 1.0 - step(away.z, away.x));
    vec3 second = min(leads, 1.0 - leads.zxy);
    vec3 third = max(leads, 1.0 - leads.zxy);
    float sum = simplexCorner(cell, away) + simplexCorner(cell + second, away - second + 1.0 / 6.0) +
                simplexCorner(cell + third, away - third + 1.0 / 3.0) + simplexCorner(cell + 1.0, away - 0.5);
    return clamp(0.5 + 38.0 * sum, 0.0, 1.0);
}

// Adds one octave to (the sum, the sum of the weights' squares, the next weight).
vec3 addOctave(vec3 total, float value, float roughness) {
    return vec3(total.x + total.z * (value - 0.5), total.y + total.z * total.z, total.z * clamp(roughness, 0.0, 1.0));
}

// The contrast stays that of one octave, however many there are.
float sumOfOctaves(vec3 total) { return clamp(0.5 + total.x * inversesqrt(total.y), 0.0, 1.0); }

// @group(Noise) @alias(FBM, Clouds, Noise Texture, Musgrave) Gradient noise with ever finer detail on top.
//   at = f.uv; Where to read it
//   scale = 6.0; @range(1, 64) The largest hills in a unit
//   octaves = 4; @range(1, 8) Layers, each twice as fine
//   roughness = 0.5; @range(0, 1) Each layer's strength against the one before
float fractalNoise(vec2 at, float scale, int octaves, float roughness) {
    vec3 total = vec3(0.0, 0.0, 1.0);
    for (int octave = 0; octave < clamp(octaves, 1, 8); octave++)
        total = addOctave(total, gradientNoise(at * scale * float(1 << octave) + 7.31 * float(octave), 1.0), roughness);
    return sumOfOctaves(total);
}

// @group(Noise) @alias(FBM, Clouds, Noise Texture, Musgrave) Gradient noise in space with ever finer detail on top.
//   at = f.world; Where to read it
//   scale = 3.0; @range(1, 64) The largest hills in a unit
//   octaves = 4; @range(1, 8) Layers, each twice as fine
//   roughness = 0.5; @range(0, 1) Each layer's strength against the one before
float fractalNoise(vec3 at, float scale, int octaves, float roughness) {
    vec3 total = vec3(0.0, 0.0, 1.0);
    for (int octave = 0; octave < clamp(octaves, 1, 8); octave++)
        total = addOctave(total, gradientNoise(at * scale * float(1 << octave) + 7.31 * float(octave), 1.0), roughness);
    return sumOfOctaves(total);
}

// @group(Noise) @alias(Veins, Turbulence, Lightning) Fractal noise folded into sharp ridges, which reach 1.
//   at = f.world; Where to read it
//   scale = 3.0; @range(1, 64) The largest hills in a unit
//   octaves = 4; @range(1, 8) Layers, each twice as fine
//   roughness = 0.5; @range(0, 1) Each layer's strength against the one before
float ridgedNoise(vec3 at, float scale, int octaves, float roughness) {
    return max(1.0 - 4.0 * abs(fractalNoise(at, scale, octaves, roughness) - 0.5), 0.0);
}

vec3 vectorInSquare(ivec3 cell, vec2 t) {
    return mix(mix(hashVector(cell), hashVector(cell + ivec3(1, 0, 0)), t.x),
               mix(hashVector(cell + ivec3(0, 1, 0)), hashVector(cell + ivec3(1, 1, 0)), t.x), t.y);
}

// @group(Noise) @alias(Color Noise, Vector Noise) Three value noises at the cost of one.
//   at = f.world; Where to read it
//   scale = 4.0; @range(1, 64) Blobs in a unit
vec3 colorNoise(vec3 at, float scale) {
    vec3 p = inCells(at, scale);
    ivec3 cell = ivec3(floor(p));
    vec3 t = noiseFade(fract(p));
    return mix(vectorInSquare(cell, t.xy), vectorInSquare(cell + ivec3(0, 0, 1), t.xy), t.z);
}

// @group(Noise) @alias(Distortion, Domain Warp) A position pushed about by noise, to bend whatever is read there.
//   at = f.world; The position
//   scale = 4.0; @range(1, 64) Bends in a unit
//   amount = 0.1; @range(0, 1) The furthest push along each axis
vec3 warpPosition(vec3 at, float scale, float amount) { return at + amount * (2.0 * colorNoise(at, scale) - 1.0); }

// @group(Noise) @alias(Seamless) Value noise that repeats in each unit of UV.
//   uv = f.uv; Where to read it
//   cells = 8; @range(1, 64) Blobs along a side
float tilingValueNoise(vec2 uv, int cells) {
    vec2 p = fract(uv) * float(cells);
    return valueInSquare(wrappedCell(floor(p), cells), wrappedCell(floor(p) + 1.0, cells), fract(p));
}

// @group(Noise) @alias(Seamless, Perlin) Gradient noise that repeats in each unit of UV.
//   uv = f.uv; Where to read it
//   cells = 8; @range(1, 64) Hills along a side
float tilingGradientNoise(vec2 uv, int cells) {
    vec2 p = fract(uv) * float(cells);
    return gradientInSquare(wrappedCell(floor(p), cells), wrappedCell(floor(p) + 1.0, cells), fract(p));
}

// @group(Noise) @alias(Seamless, FBM, Clouds) Fractal noise that repeats in each unit of UV.
//   uv = f.uv; Where to read it
//   cells = 6; @range(1, 64) The largest hills along a side
//   octaves = 4; @range(1, 8) Layers, each twice as fine
//   roughness = 0.5; @range(0, 1) Each layer's strength against the one before
float tilingFractalNoise(vec2 uv, int cells, int octaves, float roughness) {
    vec3 total = vec3(0.0, 0.0, 1.0);
    for (int octave = 0; octave < clamp(octaves, 1, 8); octave++)
        total = addOctave(total, tilingGradientNoise(uv + 0.371 * float(octave), cells << octave), roughness);
    return sumOfOctaves(total);
}
