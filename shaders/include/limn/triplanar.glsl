// Patterns and textures on a mesh without UVs, projected along the three axes. None is mirrored, and on walls v runs up.

#include "normals.glsl"

struct Triplanar {
    vec2 x;       // The coordinates as seen along x
    vec2 y;       // As seen along y
    vec2 z;       // As seen along z
    vec3 weights; // Each one's share; they add up to 1
};

// 1 or -1 for each axis.
vec3 sidesOf(vec3 normal) { return 2.0 * step(0.0, normal) - 1.0; }

// @group(UV) @alias(Box Mapping, World Aligned) Coordinates along each of the three axes, and how to mix what is read there.
//   position = f.world; A unit of it is a unit of UV
//   normal = f.normal; In the same space
//   sharpness = 4.0; @range(1, 32) Narrows the blends
Triplanar triplanarUv(vec3 position, vec3 normal, float sharpness) {
    vec3 side = sidesOf(normal);
    vec3 facing = abs(normal) + 1e-9;
    vec3 weights = pow(facing / max(facing.x, max(facing.y, facing.z)), vec3(clamp(sharpness, 0.0, 256.0)));
    return Triplanar(vec2(-side.x * position.z, position.y), vec2(side.y * position.x, -position.z),
                     vec2(side.z * position.x, position.y), weights / (weights.x + weights.y + weights.z));
}

// @group(UV) @alias(Box Mapping, Cube Projection, Planar) Coordinates along the axis that the surface faces most, with hard seams.
//   position = f.world; A unit of it is a unit of UV
//   normal = f.normal; In the same space
vec2 boxUv(vec3 position, vec3 normal) {
    Triplanar sides = triplanarUv(position, normal, 1.0);
    vec3 facing = abs(normal);
    // The margins keep a face at 45 degrees from flickering between two sides.
    return facing.y > 1.001 * max(facing.x, facing.z) ? sides.y : facing.x > 1.001 * facing.z ? sides.x : sides.z;
}

// @group(Texture) @alias(Box Mapping, World Aligned Texture) A texture projected along the three axes.
//   map = ; The texture
//   position = f.world; It repeats in each unit of this
//   normal = f.normal; In the same space
//   sharpness = 4.0; @range(1, 32) Narrows the blends
vec4 triplanarTexture(sampler2D map, vec3 position, vec3 normal, float sharpness) {
    Triplanar sides = triplanarUv(position, normal, sharpness);
    return texture(map, sides.x) * sides.weights.x + texture(map, sides.y) * sides.weights.y + texture(map, sides.z) * sides.weights.z;
}

// @group(Normal) @alias(World Aligned Normal) The normal from a normal map that is projected along the three axes.
//   map = ; @data @empty(normal) In tangent space, green up
//   position = f.world; It repeats in each unit of this
//   normal = f.normal; What a flat map gives
//   sharpness = 4.0; @range(1, 32) Narrows the blends
//   strength = 1.0; @range(0, 2) 0 ignores the map
vec3 triplanarNormal(sampler2D map, vec3 position, vec3 normal, float sharpness, float strength) {
    Triplanar sides = triplanarUv(position, normal, sharpness);
    vec3 side = sidesOf(normal);
    vec2 x = tiltOfTexel(texture(map, sides.x).rgb) * sides.weights.x;
    vec2 y = tiltOfTexel(texture(map, sides.y).rgb) * sides.weights.y;
    vec2 z = tiltOfTexel(texture(map, sides.z).rgb) * sides.weights.z;
    return tiltNormal(normal, vec3(side.y * y.x + side.z * z.x, x.y + z.y, -side.x * x.x - y.y), strength);
}
