// Making and moving texture coordinates. v runs up, and angles are in degrees, counterclockwise.

#include "parallax.glsl"

// @group(UV) @alias(Tiling And Offset, Mapping, Scale UV) Repeats and shifts a pattern.
//   uv = f.uv; The coordinates
//   tiling = vec2(2.0); Repeats in a unit
//   offset = vec2(0.0); Added afterwards
vec2 tileUv(vec2 uv, vec2 tiling, vec2 offset) { return uv * tiling + offset; }

// @group(UV) @alias(Rotator) Turns a pattern counterclockwise.
//   uv = f.uv; The coordinates
//   angle = 30.0; @range(-180, 180) In degrees
//   center = vec2(0.5); What stays in place
vec2 rotateUv(vec2 uv, float angle, vec2 center) {
    vec2 away = uv - center;
    return center + away * cos(radians(angle)) + vec2(away.y, -away.x) * sin(radians(angle));
}

// @group(UV) @alias(Panner, Pan) Moves a pattern along with time.
//   uv = f.uv; The coordinates
//   velocity = vec2(0.1, 0.0); The pattern's move in a second
//   time = limn.time; In seconds
vec2 scrollUv(vec2 uv, vec2 velocity, float time) { return uv - velocity * time; }

// @group(UV) @alias(Polar Coordinates, Radial) Twice the distance from a center, and the angle around it from 0 to 1.
//   uv = f.uv; The coordinates
//   center = vec2(0.5); The pole
vec2 polarUv(vec2 uv, vec2 center) {
    vec2 away = uv - center;
    float radius = length(away);
    return vec2(2.0 * radius, radius > 0.0 ? fract(atan(away.y, away.x) / 6.2831853) : 0.0);
}

// @group(UV) @alias(Swirl, Spiral) Winds a pattern around a center.
//   uv = f.uv; The coordinates
//   angle = 360.0; @range(-1080, 1080) Degrees of turn, one unit from the center
//   center = vec2(0.5); What stays in place
vec2 twirlUv(vec2 uv, float angle, vec2 center) { return rotateUv(uv, angle * distance(uv, center), center); }

// @group(UV) @alias(Spherize, Fisheye, Lens) Bulges a pattern about a center.
//   uv = f.uv; The coordinates
//   strength = 2.0; @range(-1, 8) Below 0 it pinches
//   center = vec2(0.5); What stays in place
vec2 bulgeUv(vec2 uv, float strength, vec2 center) { return uv + (uv - center) * strength * dot(uv - center, uv - center); }

// @group(UV) @alias(Mirrored Repeat) Folds coordinates into 0 to 1, so that every other repeat is mirrored.
//   uv = 2.0 * f.uv; The coordinates
vec2 mirrorUv(vec2 uv) { return 1.0 - abs(2.0 * fract(0.5 * uv) - 1.0); }

// @group(UV) @alias(Mosaic) The middle of the nearest of some large pixels.
//   uv = f.uv; The coordinates
//   pixels = vec2(16.0); Across and up, in a unit
vec2 pixelateUv(vec2 uv, vec2 pixels) { return (floor(uv * pixels) + 0.5) / max(pixels, 1e-6); }

// @group(UV) @alias(Sprite Sheet, Atlas) One frame of a sheet, counted in rows from the top left. It loops.
//   uv = f.uv; From 0 to 1
//   columns = 4; @range(1, 16) Frames across
//   rows = 4; @range(1, 16) Frames down
//   frame = 12.0 * limn.time; From 0
vec2 flipbookUv(vec2 uv, int columns, int rows, float frame) {
    vec2 frames = max(vec2(float(columns), float(rows)), 1.0);
    float middle = mod(floor(frame) + 0.5, frames.x * frames.y);
    return (uv + vec2(floor(mod(middle, frames.x)), frames.y - 1.0 - floor(middle / frames.x))) / frames;
}

struct Flow {
    vec2 first;  // Where to read the pattern once
    vec2 second; // Where to read it again
    float blend; // From the first reading, at 0, to the second
};

// @group(UV) @alias(Flow Map) Two sets of coordinates that take turns to drift, so that a pattern flows and never smears.
//   uv = f.uv; The coordinates
//   velocity = vec2(0.2, 0.0); The move in one cycle. From a flow map: 2 * rg - 1, times a strength
//   time = limn.time; In cycles
Flow flowUv(vec2 uv, vec2 velocity, float time) {
    return Flow(uv - velocity * (fract(time) - 0.5), uv - velocity * (fract(time + 0.5) - 0.5), abs(2.0 * fract(time) - 1.0));
}

// @group(UV) @alias(Flow Map) A texture that flows.
//   map = ; The texture
//   uv = f.uv; The coordinates
//   velocity = vec2(0.2, 0.0); The move in one cycle. From a flow map: 2 * rg - 1, times a strength
//   time = limn.time; In cycles
vec4 flowTexture(sampler2D map, vec2 uv, vec2 velocity, float time) {
    Flow flow = flowUv(uv, velocity, time);
    return mix(texture(map, flow.first), texture(map, flow.second), flow.blend);
}

// @group(UV) @alias(Parallax Mapping, Bump Offset) The coordinates of what lies some way under the surface, along the sight line.
//   uv = f.uv; The coordinates
//   depth = 0.05; @range(0, 0.5) In the world's units
vec2 parallaxUv(Fragment f, vec2 uv, float depth) {
    vec3 sideways = (f.normal * dot(f.normal, f.toEye) - f.toEye) * depth / max(dot(f.normal, f.toEye), 0.15);
    vec3 across = cross(dFdy(f.world), f.normal);
    vec3 up = cross(f.normal, dFdx(f.world));
    float area = dot(dFdx(f.world), across);
    vec2 move = dFdx(uv) * dot(sideways, across) + dFdy(uv) * dot(sideways, up);
    return area == 0.0 ? uv : uv + move / area;
}

// @group(UV) @alias(Parallax Occlusion Mapping, POM) The coordinates where the sight line meets a height map's relief.
//   heights = ; @data Its red channel; white is the surface
//   uv = f.uv; The coordinates
//   depth = 0.05; @range(0, 0.2) Of black below white, in repeats of the map
vec2 reliefUv(Fragment f, sampler2D heights, vec2 uv, float depth) {
    Fragment moved = f;
    moved.uv = uv;
    followRelief(moved, heights, uv, depth);
    return moved.uv;
}

// @group(UV) @alias(Equirectangular, Lat Long, Spherical) A direction's longitude and latitude, from 0 to 1. The middle faces +z.
//   direction = f.normal; Of any length
vec2 sphereUv(vec3 direction) {
    float level = length(direction.xz);
    return 0.5 + vec2(level > 0.0 ? atan(direction.x, direction.z) / 6.2831853 : 0.0, atan(direction.y, max(level, 1e-20)) / 3.14159265);
}

// @group(UV) @alias(Screen Position, Window) The place in the image, with v from 0 to 1 and u to the same scale.
vec2 screenUv(Fragment f) { return (f.pixel - 0.5 * limn.size) / limn.size.y + 0.5; }
