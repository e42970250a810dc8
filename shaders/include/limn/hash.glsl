// Random numbers from integer arithmetic, which every driver works out alike.

uint hashBits(ivec3 cell) {
    uvec3 spread = uvec3(cell) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    uint bits = spread.x + spread.y + spread.z + 0x27d4eb2fu;
    bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// Three numbers from 0 to 1.
vec3 hashVector(ivec3 cell) {
    uint bits = hashBits(cell);
    return (vec3(ivec3(uvec3(bits, bits >> 10u, bits >> 20u) & uvec3(1023u))) + 0.5) / 1024.0;
}

// One number from 0 to 1.
float hashNumber(ivec3 cell) { return (float(int(hashBits(cell) >> 10u)) + 0.5) / 4194304.0; }

// A position in cells, kept to where an int can count them.
vec3 inCells(vec3 at, float scale) { return clamp(at * scale, -1e6, 1e6); }
vec2 inCells(vec2 at, float scale) { return clamp(at * scale, -1e6, 1e6); }

// A cell's number on a grid that repeats. The half keeps the division's rounding away from whole numbers.
ivec2 wrappedCell(vec2 cell, int repeats) { return ivec2(mod(cell + 0.5, float(max(repeats, 1)))); }

// @group(Noise) @alias(White Noise, Random, Hash) One random number from 0 to 1 for each square.
//   at = f.uv; Where to read it
//   scale = 16.0; @range(1, 64) Squares in a unit
float cellNoise(vec2 at, float scale) { return hashNumber(ivec3(ivec2(floor(inCells(at, scale))), 0)); }

// @group(Noise) @alias(White Noise, Random, Hash) One random number from 0 to 1 for each cube.
//   at = f.world; Where to read it
//   scale = 8.0; @range(1, 64) Cubes in a unit
float cellNoise(vec3 at, float scale) { return hashNumber(ivec3(floor(inCells(at, scale)))); }

// @group(Noise) @alias(White Noise, Random Color, Flakes) Three random numbers from 0 to 1 for each cube.
//   at = f.world; Where to read it
//   scale = 8.0; @range(1, 64) Cubes in a unit
vec3 cellColor(vec3 at, float scale) { return hashVector(ivec3(floor(inCells(at, scale)))); }

// @group(Noise) @alias(Random, Hash) A random number for each seed, such as a tile's id. Seeds count in steps of 1/4096.
//   seed = float(f.id); The same seed gives the same number
//   low = 0.0; The least
//   high = 1.0; The most
float randomRange(float seed, float low, float high) { return mix(low, high, cellNoise(vec2(fract(seed) * 4096.0, seed), 1.0)); }
