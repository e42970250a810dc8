// Anti-aliased patterns. Where one is finer than the pixels it fades to its mean.

#include "hash.glsl"
#include "shapes.glsl"

struct Tile {
    float mask; // 1 on a tile and 0 in the gap
    float edge; // The distance from the gap, in rows; below 0 in it
    float id;   // A random number from 0 to 1 for each tile
    vec2 uv;    // From 0 to 1 across each tile and its fraction of the gap
};

// The fraction of a pixel that lies in stripes which are centered on the whole numbers.
float stripeShare(float x, float width, float pixel) {
    float filled = clamp(width, 0.0, 1.0);
    float span = clamp(pixel, 1e-3, 1e3);
    vec2 ends = fract(x + 0.5 * filled) + vec2(-0.5, 0.5) * span;
    vec2 sums = floor(ends) * filled + min(fract(ends), filled);
    return clamp((sums.y - sums.x) / span, 0.0, 1.0);
}

// @group(Pattern) @alias(Bands, Lines, Wave Texture, Rings) Stripes across any value: a coordinate, a distance or a noise.
//   x = f.uv.x; A stripe is centered on 0
//   scale = 8.0; @range(1, 64) Stripes in a unit
//   width = 0.5; @range(0, 1) The share that is 1
float stripePattern(float x, float scale, float width) { return stripeShare(x * scale, width, pixelChange(x * scale)); }

// 1 from 0 to 1, and -1 from 1 to 2.
float checkerSide(float x) { return 2.0 * stripePattern(x - 0.5, 0.5, 0.5) - 1.0; }

// @group(Pattern) @alias(Checkerboard) Squares of 0 and 1.
//   uv = f.uv; The coordinates
//   scale = 8.0; @range(1, 64) Squares in a unit
float checkerPattern(vec2 uv, float scale) { return 0.5 - 0.5 * checkerSide(uv.x * scale) * checkerSide(uv.y * scale); }

// @group(Pattern) @alias(Checkerboard) Cubes of 0 and 1.
//   at = f.world; Where to read it
//   scale = 4.0; @range(1, 64) Cubes in a unit
float checkerPattern(vec3 at, float scale) {
    vec3 p = at * scale + 0.002; // so that a floor at 0 lies inside one layer
    return 0.5 - 0.5 * checkerSide(p.x) * checkerSide(p.y) * checkerSide(p.z);
}

// @group(Pattern) Lines across and up.
//   uv = f.uv; The coordinates
//   scale = 8.0; @range(1, 64) Squares in a unit
//   width = 0.1; @range(0, 1) Of a line, as a fraction of a square
float gridPattern(vec2 uv, float scale, float width) {
    return 1.0 - (1.0 - stripePattern(uv.x, scale, width)) * (1.0 - stripePattern(uv.y, scale, width));
}

// Fills the tiles of a grid whose coordinates are `p`, where `edge` is above 0. They cover `mean` of it.
float fillTiles(vec2 p, float edge, float mean) {
    float pixel = max(pixelChange(p.x), pixelChange(p.y));
    return mix(clamp(0.5 + edge / pixel, 0.0, 1.0), mean, smoothstep(0.15, 0.6, pixel));
}

// @group(Pattern) @alias(Polka Dots, Halftone) Round dots on a grid.
//   uv = f.uv; The coordinates
//   scale = 8.0; @range(1, 64) Dots in a unit
//   size = 0.6; @range(0, 1) At 1 they touch
float dotPattern(vec2 uv, float scale, float size) {
    vec2 away = fract(uv * scale) - 0.5;
    float edge = (0.25 * size * size - dot(away, away)) / max(size, 1e-6); // by squares, so that a small dot keeps its area
    return fillTiles(uv * scale, edge, min(0.78539816 * size * size, 1.0));
}

// @group(Pattern) @alias(Brick Texture, Tiles, Planks) Rows of bricks.
//   uv = f.uv; The coordinates
//   scale = 8.0; @range(1, 64) Rows in a unit
//   aspect = 2.0; @range(1, 8) A brick's length, in rows
//   gap = 0.1; @range(0, 0.5) The mortar's width, in rows
//   stagger = 0.5; @range(0, 1) Each row's shift, in bricks
Tile brickPattern(vec2 uv, float scale, float aspect, float gap, float stagger) {
    vec2 size = vec2(max(aspect, 1e-3), 1.0);
    vec2 p = inCells(uv, scale) / size;
    vec2 shifted = vec2(p.x + fract(floor(p.y) * stagger), p.y);
    vec2 toBorder = (0.5 - abs(fract(shifted) - 0.5)) * size;
    float mask = (1.0 - stripeShare(shifted.x, gap / size.x, pixelChange(p.x))) * (1.0 - stripeShare(p.y, gap, pixelChange(p.y)));
    return Tile(mask, min(toBorder.x, toBorder.y) - 0.5 * gap, hashNumber(ivec3(ivec2(floor(shifted)), 0)), fract(shifted));
}

// @group(Pattern) @alias(Honeycomb, Hex Grid) Rows of hexagons with a corner at the top.
//   uv = f.uv; The coordinates
//   scale = 8.0; @range(1, 64) Hexagons across a unit
//   gap = 0.1; @range(0, 0.5) As a fraction of a hexagon's width, in which the edge is measured too
Tile hexagonPattern(vec2 uv, float scale, float gap) {
    const vec2 period = vec2(1.0, 1.7320508);
    vec2 p = inCells(uv, scale);
    vec2 even = floor(p / period + 0.5);
    vec2 odd = floor(p / period) + 0.5;
    vec2 cell = distance(p, even * period) < distance(p, odd * period) ? even : odd;
    vec2 away = p - cell * period;
    float filled = 1.0 - clamp(gap, 0.0, 1.0);
    float reach = max(abs(away.x), dot(abs(away), 0.5 * period));
    // By squares, so that a small tile keeps its area. A gap that is thinner than a pixel has a tile on its other side too.
    vec2 edges = (0.25 * filled * filled - vec2(reach * reach, 0.5 - reach * reach)) / max(filled, 1e-6);
    float mask = min(fillTiles(p, edges.x, filled * filled) + fillTiles(p, edges.y, 0.0), 1.0);
    return Tile(mask, 0.5 * filled - reach, hashNumber(ivec3(ivec2(2.0 * cell), 0)), away * vec2(1.0, 0.8660254) + 0.5);
}

// @group(Pattern) @alias(Bayer, Screen Door, Stipple) Turns a gray into pixels of 0 and 1, in Bayer's pattern of eight by eight.
//   x = f.uv.x; @range(0, 1) The fraction of the pixels that is 1
//   pixel = f.pixel; Divide it for larger dots
float ditherPattern(float x, vec2 pixel) {
    ivec2 cell = ivec2(mod(floor(pixel) + 0.5, 8.0));
    int across = cell.x ^ cell.y;
    int rank = ((across & 1) << 5) | ((cell.y & 1) << 4) | ((across & 2) << 2) | ((cell.y & 2) << 1) | ((across & 4) >> 1) | (cell.y >> 2);
    return step((float(rank) + 0.5) / 64.0, x);
}

// @group(Pattern) @alias(Gradient Texture, Ramp) Rises from 0 to 1 across the unit square.
//   uv = f.uv; The coordinates
//   angle = 90.0; @range(-180, 180) In degrees; 0 rises to the right
float linearGradient(vec2 uv, float angle) {
    return clamp(0.5 + dot(uv - 0.5, vec2(cos(radians(angle)), sin(radians(angle)))), 0.0, 1.0);
}

// @group(Pattern) @alias(Gradient Texture, Vignette) Falls from 1 in the middle of the unit square to 0.
//   uv = f.uv; The coordinates
//   radius = 0.5; @range(0, 1) Where it reaches 0
float radialGradient(vec2 uv, float radius) { return max(1.0 - length(uv - 0.5) / max(radius, 1e-9), 0.0); }
