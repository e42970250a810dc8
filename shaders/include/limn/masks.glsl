// Masks from 0 to 1, by where a point is and how it lies. Lengths are in the world's units.

#include "math.glsl"

// @group(Mask) @alias(Snow, Top, Facing Up) 1 where the surface is level, and 0 where it is steep or faces down.
//   normal = f.normal; In the world
//   angle = 45.0; @range(0, 180) The steepest slope that counts, in degrees
//   softness = 15.0; @range(0, 90) The width of the fade, in degrees
float slopeMask(vec3 normal, float angle, float softness) {
    return 1.0 - softStep(degrees(acos(clamp(unit(normal).y, -1.0, 1.0))), angle, softness);
}

// @group(Mask) @alias(Altitude, World Height) 1 above a height, and 0 below it.
//   position = f.world; In the world
//   height = 0.5; Gives one half
//   softness = 0.5; @range(0, 2) The width of the fade
float heightMask(vec3 position, float height, float softness) { return softStep(position.y, height, softness); }

// @group(Mask) @alias(Fresnel Effect, Rim, Layer Weight, Facing) 0 where the surface faces the eye, and 1 where it turns away.
//   normal = f.normal; In the world
//   power = 3.0; @range(0.1, 8) Higher keeps it to the rim
float fresnelMask(Fragment f, vec3 normal, float power) {
    return safePower(1.0 - min(abs(dot(unit(normal), f.toEye)), 1.0), max(power, 0.0));
}

// @group(Mask) @alias(Distance, Proximity) 1 inside a sphere, and 0 outside it.
//   position = f.world; In the world
//   center = vec3(0.0); Its middle
//   radius = 0.7; @range(0, 4) Gives one half
//   softness = 0.3; @range(0, 2) The width of the fade
float sphereMask(vec3 position, vec3 center, float radius, float softness) {
    return 1.0 - softStep(distance(position, center), radius, softness);
}

// @group(Mask) 1 inside a box, and 0 outside it.
//   position = f.world; In the world
//   center = vec3(0.0); Its middle
//   size = vec3(0.8); Its sides
//   softness = 0.2; @range(0, 2) The width of the fade
float boxMask(vec3 position, vec3 center, vec3 size, float softness) {
    vec3 beyond = abs(position - center) - 0.5 * size;
    return 1.0 - softStep(max(beyond.x, max(beyond.y, beyond.z)), 0.0, softness);
}

// @group(Mask) @alias(Band, Compare, Histogram Select) 1 where a value lies between two others.
//   x = f.uv.x; The value
//   low = 0.3; @range(0, 1) Gives one half
//   high = 0.7; @range(0, 1) Gives one half
//   softness = 0.1; @range(0, 1) The width of each fade
float rangeMask(float x, float low, float high, float softness) {
    return max(softStep(x, low, softness) - softStep(x, high, softness), 0.0);
}

// @group(Mask) @alias(Chroma Key) 1 where a color is near another.
//   color = f.color.rgb; @color The color
//   key = vec3(1.0); @color The one to find
//   tolerance = 0.2; @range(0, 1) The distance between them that gives one half
//   softness = 0.1; @range(0, 1) The width of the fade
float colorMask(vec3 color, vec3 key, float tolerance, float softness) { return sphereMask(color, key, tolerance, softness); }

// @group(Mask) @alias(Height Lerp, Height Blend) Sharpens a blend of two layers, so that the higher one shows first.
//   amount = f.uv.x; @range(0, 1) 0 is all the first, and 1 all the second
//   firstHeight = 0.5; @range(0, 1) The first layer's height
//   secondHeight = 0.5; @range(0, 1) The second layer's height
//   softness = 0.2; @range(0, 1) The width of the fade, in heights
float blendByHeight(float amount, float firstHeight, float secondHeight, float softness) {
    float reach = 1.001 + 0.5 * max(softness, 0.0);
    return softStep(secondHeight - firstHeight + (2.0 * amount - 1.0) * reach, 0.0, softness);
}

// @group(Mask) @alias(Camera Distance, Distance Fade) 0 near the eye, and 1 far from it.
//   start = 2.0; @range(0, 20) The depth that gives 0
//   end = 10.0; @range(0, 100) The depth that gives 1
float cameraFade(Fragment f, float start, float end) { return saturate(inverseLerp(start, end, f.depth)); }

// @group(Scene) @alias(Depth Difference, Thickness, Water Depth) The length of the sight line from here to the opaque surface behind. Huge for the sky.
float distanceBehind(Fragment f) {
    float depth = sceneDepth(f.pixel);
    // At an anti-aliased edge the pixel may hold the depth of what stands in front. A neighbor then sees past it.
    if (depth < f.depth)
        depth = max(max(sceneDepth(f.pixel + vec2(1.0, 0.0)), sceneDepth(f.pixel - vec2(1.0, 0.0))),
                    max(sceneDepth(f.pixel + vec2(0.0, 1.0)), sceneDepth(f.pixel - vec2(0.0, 1.0))));
    return isSky(f.pixel) ? 1e9 : max(depth - f.depth, 0.0) / max(-dot(f.toEye, limn.forward), 1e-3);
}

// @group(Scene) @alias(Water Depth, Shore) How far the opaque surface behind lies under this one, along its normal. Huge for the sky.
float depthBelow(Fragment f) { return distanceBehind(f) * max(abs(dot(f.normal, f.toEye)), 0.05); }

// @group(Scene) @alias(Depth Fade, Soft Particles, Proximity Fade, Foam) 1 where the surface meets an opaque one, fading to 0 in front of it.
//   width = 0.2; @range(0, 2) The distance behind that gives 0
float intersectionMask(Fragment f, float width) { return 1.0 - saturate(distanceBehind(f) / clamp(width, 1e-9, 1e8)); }

// @group(Scene) @alias(Refraction, Distortion, Heat Haze, Grab Pass) The image behind, bent by a normal. What stands in front does not leak in.
//   normal = f.normal; A bumpy normal; the mesh's own bends nothing
//   strength = 0.2; @range(0, 1) The shift for a tilt of 1, in the world's units
vec3 colorBehind(Fragment f, vec3 normal, float strength) {
    vec2 bent = f.pixel + toPixel(f.world + (f.normal - unit(normal)) * strength) - toPixel(f.world);
    return sceneColor(sceneDepth(bent) < f.depth ? f.pixel : bent).rgb;
}
