#pragma effect 1
// The toon material of VRM characters, MToon 1.0, with its outline.

#include "limn/cuts.glsl"
#include "limn/maps.glsl"

uniform bool writeDepth = false; // While it blends, it still hides what is drawn behind it later

uniform vec3 shadeColor = vec3(0.6, 0.56, 0.74); // @group(Shade) @color The color of the dark side
uniform sampler2D shadeMap;                      // @group(Shade) @map(shade) Multiplies the shade color
uniform float shadingShift = 0.0;                // @group(Shade) @range(-1, 1) Above 0 the light reaches further round
uniform sampler2D shadingShiftMap;               // @group(Shade) @data @channel(r) @multiplies(shadingShiftScale) Its red channel adds to the shift
uniform float shadingShiftScale = 1.0;           // @group(Shade) @fold(shadingShiftMap) @range(-1, 1) Multiplies that map
uniform float shadingToony = 0.9;                // @group(Shade) @range(0, 1) 1 is a hard edge between light and shade
uniform float giEqualization = 0.9;              // @group(Shade) @label(Even ambient) @range(0, 1) 1 takes the same ambient light from all sides

uniform sampler2D normalMap;     // @group(Detail) @data @empty(normal) @tangents @map(normal) @multiplies(normalScale) In tangent space, green up
uniform float normalScale = 1.0; // @group(Detail) @fold(normalMap) @range(0, 2) Strength of the normal map

uniform vec3 emissive = vec3(0.0);    // @group(Emission) @fold @color Light that the surface gives off
uniform sampler2D emissiveMap;        // @group(Emission) @map(emissive) @multiplies(emissive) Multiplies the emissive color
uniform float emissiveStrength = 1.0; // @group(Emission) @fold(emissive) @range(0, 20) Above 1 it can bloom

uniform sampler2D matcapMap;          // @group(Rim) @map(matcap) @multiplies(matcapColor) An image of a ball, looked up by the normal and added
uniform vec3 matcapColor = vec3(1.0); // @group(Rim) @fold(matcapMap) @color Multiplies the matcap
uniform vec3 rimGlow = vec3(0.0);     // @group(Rim) @fold @color Added toward the edges
uniform float rimPower = 5.0;         // @group(Rim) @fold(rimGlow) @range(0, 20) Higher is narrower
uniform float rimLift = 0.0;          // @group(Rim) @fold(rimGlow) @range(0, 1) Brings the rim further in
uniform sampler2D rimMap;             // @group(Rim) Multiplies the rim and the matcap
uniform float rimLighting = 1.0;      // @group(Rim) @range(0, 1) How much the light multiplies them too

uniform float outlineWidth = 0.0;      // @group(Outline) @range(0, 0.02) 0 is none
uniform int outlineUnits = 0;          // @group(Outline) @fold @choice(world, screen) Meters, or shares of the image's height
uniform sampler2D outlineWidthMap;     // @group(Outline) @data @channel(g) Its green channel multiplies the width
uniform vec3 outlineColor = vec3(0.0); // @group(Outline) @color Color of the line
uniform float outlineLighting = 1.0;   // @group(Outline) @range(0, 1) How much the shaded surface multiplies that color

uniform vec2 scrollSpeed = vec2(0.0); // @group(Animation) @fold Of the UVs, in repeats a second, v up
uniform float spinSpeed = 0.0;        // @group(Animation) @fold @range(-6, 6) Of the UVs about their middle, in radians a second
uniform sampler2D animationMap;       // @group(Animation) @data @channel(b) Its blue channel multiplies both speeds

vec2 animated(vec2 uv, float seconds) {
    vec2 turn = vec2(cos(spinSpeed * seconds), sin(spinSpeed * seconds));
    return mat2(turn, -turn.y, turn.x) * (uv - 0.5) + 0.5 + scrollSpeed * seconds;
}

Fragment moved(Fragment f) {
    if (spinSpeed == 0.0 && scrollSpeed == vec2(0.0)) return f;
    float seconds = limn.time * (hasTexture(animationMap) ? textureLod(animationMap, uvOf(animationMap, f), 0.0).b : 1.0);
    f.uv = animated(f.uv, seconds);
    f.uv2 = animated(f.uv2, seconds);
    return f;
}

// From 0 in the shade to 1 in the light. An edge is never narrower than a pixel.
float litShare(float shifted) { return clamp(0.5 + shifted / max(2.0 - 2.0 * shadingToony, max(fwidth(shifted), 1e-5)), 0.0, 1.0); }

vec3 rimOf(Fragment f, vec3 normal) {
    vec3 rim = rimGlow * pow(clamp(1.0 - dot(normal, f.toEye) + rimLift, 1e-6, 1.0), max(rimPower, 1e-5));
    if (hasTexture(matcapMap)) rim += matcapColor * texture(matcapMap, matcapUv(f, normal)).rgb;
    return rim * texelOf(rimMap, f).rgb;
}

void cutByMask(Fragment f, Surface s) { cutHoles(moved(f)); }

#pragma surface shade light(twoTone) ambient(evenAmbient) twoSided(twoSided) when(alphaMode, opaque) blend(replace)
#pragma surface shade light(twoTone) ambient(evenAmbient) twoSided(twoSided) when(alphaMode, auto) opacity(color, opacityMap)
#pragma surface shade light(twoTone) ambient(evenAmbient) twoSided(twoSided) when(alphaMode, mask) blend(replace) cut(cutByMask)
#pragma surface shade light(twoTone) ambient(evenAmbient) twoSided(twoSided) when(alphaMode, blend) blend(alpha) cut(cutWhereClear) unless(writeDepth)
#pragma surface shade light(twoTone) ambient(evenAmbient) twoSided(twoSided) when(alphaMode, blend) blend(alpha) cut(cutWhereClear) when(writeDepth) write(color, depth)
void shade(Fragment still, inout Surface s) {
    Fragment f = moved(still);
    vec4 base = paintOf(f);
    s.color = base.rgb;
    s.alpha = base.a;
    s.normal = normalOf(normalMap, f, normalScale);
    s.emission = emissive * emissiveStrength * texelOf(emissiveMap, f).rgb + rimOf(f, s.normal) * (1.0 - rimLighting);
}

// The sun's cast shadow shows the shade color, as the dark side does.
vec3 twoTone(Fragment still, Surface s, Light l) {
    Fragment f = moved(still);
    float shift = shadingShift + (hasTexture(shadingShiftMap) ? texelOf(shadingShiftMap, f).r * shadingShiftScale : 0.0);
    float lit = litShare(dot(s.normal, l.direction) + shift) * (l.sun ? l.shadow : 1.0);
    vec3 tone = mix(shadeColor * texelOf(shadeMap, f).rgb, s.color, lit);
    return (tone + rimOf(f, s.normal) * rimLighting) * l.color * (l.sun ? 1.0 : l.shadow);
}

vec3 evenAmbient(Fragment f, Surface s) {
    vec3 even = 0.5 * (ambientLight(vec3(0.0, 1.0, 0.0)) + ambientLight(vec3(0.0, -1.0, 0.0)));
    return (s.color + rimOf(moved(f), s.normal) * rimLighting) * mix(ambientLight(s.normal), even, giEqualization) * ambientOcclusion(f);
}

void push(inout Vertex v) {
    Fragment f;
    f.uv = v.uv;
    f.uv2 = v.uv2;
    f = moved(f);
    float width = outlineWidth * (hasTexture(outlineWidthMap) ? textureLod(outlineWidthMap, uvOf(outlineWidthMap, f), 0.0).g : 1.0);
    v.world += v.normal * width * (outlineUnits == 1 ? limn.size.y * pixelSize(v.world) : 1.0);
}

// The bias keeps a line of no width from showing on a two-sided sheet.
#pragma surface line light(lineLight) ambient(lineAmbient) vertex(push) cull(front) bias(-1) when(outlineWidth) when(alphaMode, auto, opaque) blend(replace)
#pragma surface line light(lineLight) ambient(lineAmbient) vertex(push) cull(front) bias(-1) when(outlineWidth) when(alphaMode, mask) blend(replace) cut(cutByMask)
#pragma surface line light(lineLight) ambient(lineAmbient) vertex(push) cull(front) bias(-1) when(outlineWidth) when(alphaMode, blend) blend(alpha) cut(cutWhereClear)
void line(Fragment f, inout Surface s) {
    f.normal = -f.normal; // these are back faces, lit as the surface beside them
    shade(f, s);
    s.emission = outlineColor * mix(vec3(1.0), s.emission, outlineLighting);
}

vec3 lineLight(Fragment f, Surface s, Light l) { return outlineColor * outlineLighting * twoTone(f, s, l); }
vec3 lineAmbient(Fragment f, Surface s) { return outlineColor * outlineLighting * evenAmbient(f, s); }
