// Moving vertices. An offset is added to `v.world`, and a position takes its place. Lengths are in the world's units.

#include "space.glsl"

// @group(Vertex) @alias(Sway, Grass, Foliage) An offset that bends the object in gusts. Its origin stays rooted, and the bend grows with height.
//   wind = vec3(0.15, 0.0, 0.0); The furthest move, at that height
//   height = 1.0; @range(0.1, 10) Above the object's origin
//   time = limn.time; Scale it for quicker gusts
vec3 windOffset(Vertex v, vec3 wind, float height, float time) {
    vec3 place = v.world / max(height, 1e-6);
    float up = max(place.y - objectOrigin(v).y / max(height, 1e-6), 0.0);
    float gust = 0.5 + 0.35 * sin(1.7 * time - 0.9 * dot(place, unit(wind))) + 0.15 * sin(4.3 * time + 2.1 * (place.x + place.z));
    return wind * gust * up * up;
}

struct Wave {
    vec3 offset; // The surface's move; the offsets of several waves add up
    vec3 normal; // The normal of a level surface after that move
};

// @group(Vertex) @alias(Gerstner, Trochoid, Ocean) One wave with sharp crests, on a level surface.
//   angle = 0.0; @range(-180, 180) Where it travels, in degrees from x toward z
//   wavelength = 1.0; @range(0.1, 20) From crest to crest
//   steepness = 0.4; @range(0, 1) At 1 the crests are cusps
//   time = limn.time; In periods
Wave gerstnerWave(Vertex v, float angle, float wavelength, float steepness, float time) {
    vec3 forward = vec3(cos(radians(angle)), 0.0, sin(radians(angle)));
    float phase = 6.2831853 * fract(dot(v.world, forward) / max(wavelength, 1e-6) - time);
    vec3 up = vec3(0.0, 1.0, 0.0);
    return Wave((forward * cos(phase) + up * sin(phase)) * steepness * wavelength / 6.2831853,
                unit(up * (1.0 - steepness * sin(phase)) - forward * steepness * cos(phase)));
}

// One sine's slope along x, its height, and its slope along z, for a main wavelength of 1.
vec3 swellPart(vec2 p, vec2 crests, float time) {
    float count = length(crests);
    float phase = 6.2831853 * fract(dot(p, crests) - sqrt(count) * time); // longer waves travel faster
    return vec3(6.2831853 * crests.x * cos(phase), sin(phase), 6.2831853 * crests.y * cos(phase)) / count;
}

// @group(Wave) @alias(Ocean, Water, Sum Of Sines) Four crossing waves that only lift a level surface. They serve vertices and fragments alike.
//   position = f.world; In the world
//   wavelength = 1.0; @range(0.1, 20) Of the longest
//   height = 0.05; @range(0, 1) The most that they lift it
//   time = limn.time; In periods of the longest
Wave oceanWaves(vec3 position, float wavelength, float height, float time) {
    float size = max(wavelength, 1e-6);
    vec2 p = clamp(position.xz / size, -1e6, 1e6);
    vec3 sum = swellPart(p, vec2(0.96, 0.28), time) + swellPart(p, vec2(0.9, -1.2), time) +
               swellPart(p, vec2(0.7, 2.4), time) + swellPart(p, vec2(-3.2, -2.4), time);
    sum *= clamp(height, -1e6, 1e6) / (1.0 + 1.0 / 1.5 + 1.0 / 2.5 + 1.0 / 4.0);
    return Wave(vec3(0.0, sum.y, 0.0), unit(vec3(-sum.x, size, -sum.z)));
}

// @group(Vertex) @alias(Sprite, Face Camera) The position that turns the object's x and y to the camera's right and up.
vec3 billboardPosition(Vertex v) {
    vec3 scaled = v.local * objectScale(v);
    return objectOrigin(v) + limn.right * scaled.x + limn.up * scaled.y - limn.forward * scaled.z;
}

// @group(Vertex) @alias(Y Billboard, Tree, Impostor) The position that turns the object's z toward the camera, and keeps it upright.
vec3 uprightBillboardPosition(Vertex v) {
    vec3 scaled = v.local * objectScale(v);
    vec3 right = unit(vec3(limn.right.x, 0.0, limn.right.z));
    return objectOrigin(v) + right * scaled.x + vec3(0.0, scaled.y, 0.0) + vec3(-right.z, 0.0, right.x) * scaled.z;
}

// @group(Vertex) @alias(Displacement, Extrude, Push) An offset along the smoothed normal, which keeps hard edges closed.
//   amount = 0.05; @range(-0.5, 0.5) How far; a noise makes lumps
vec3 inflateOffset(Vertex v, float amount) { return v.smoothNormal * amount; }

// @group(Vertex) @alias(Screw) The position that winds the object around the vertical through its origin.
//   angle = 45.0; @range(-360, 360) Degrees of turn, one unit above the origin
vec3 twistPosition(Vertex v, float angle) {
    vec3 away = v.world - objectOrigin(v);
    return objectOrigin(v) + rotateAboutAxis(away, vec3(0.0, 1.0, 0.0), angle * away.y);
}
