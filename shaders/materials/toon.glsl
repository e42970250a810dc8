#pragma effect 1
// Flat bands of light, with a rim and a hard highlight.

#include "limn/cuts.glsl"
#include "limn/maps.glsl"

uniform int bands = 2;                           // @range(1, 8) Steps from shade to full light
uniform vec3 shadeColor = vec3(0.6, 0.56, 0.74); // @color Multiplies the color on the dark side
uniform sampler2D shadeMap;                      // @map(shade) Takes the color map's place on the dark side
uniform float threshold = 0.1;                   // @range(-1, 1) Where the shade begins; 0 is the sun's horizon
uniform float softness = 0.0;                    // @range(0, 1) Blurs the steps
uniform sampler2D ramp;                          // @gradient Replaces bands and shade color: from facing away from the sun to facing it
uniform sampler2D shadeMaskMap;                  // @data @map(shademask) @channel(r) The darker its red channel, the sooner the shade begins

uniform vec4 rimColor = vec4(1.0, 1.0, 1.0, 0.25); // @group(Rim) @color Light on the sunlit edge
uniform float rimWidth = 0.25;                     // @group(Rim) @range(0, 1) How far in the rim reaches
uniform sampler2D rimMaskMap;                      // @group(Rim) @data @channel(b) Its blue channel multiplies the rim

uniform vec4 highlightColor = vec4(1.0, 1.0, 1.0, 0.45); // @group(Highlight) @color The sun's reflection
uniform float highlightSize = 0.15;                      // @group(Highlight) @range(0, 1) 0 is none
uniform sampler2D highlightMaskMap;                      // @group(Highlight) @data @channel(g) Its green channel multiplies the highlight

uniform sampler2D matcapMap;          // @group(Matcap) @map(matcap) @multiplies(matcapColor) An image of a ball, looked up by the normal
uniform vec3 matcapColor = vec3(1.0); // @group(Matcap) @fold(matcapMap) @color Multiplies the matcap
uniform int matcapMode = 0;           // @group(Matcap) @fold @choice(add, multiply) How it joins the color

uniform sampler2D normalMap;        // @group(Detail) @data @empty(normal) @map(normal) @multiplies(normalStrength) In tangent space, green up
uniform float normalStrength = 0.0; // @group(Detail) @fold @tangents @range(0, 2) Of the normal map; 0 ignores it
uniform vec3 glowColor = vec3(0.0); // @group(Emission) @fold @color Light that the surface gives off
uniform sampler2D emissiveMap;      // @group(Emission) @map(emissive) @multiplies(glowColor) Multiplies the glow color

// A step at 0, one pixel wide or softer.
float rise(float x) { return clamp(0.5 + x / max(fwidth(x) + softness, 1e-5), 0.0, 1.0); }

float stepCount() { return float(max(bands - 1, 1)); }

// The band that a cosine falls in, from 0 in the shade.
float bandOf(float cosine) {
    float level = (cosine - threshold) / max(1.0 - threshold, 1e-3) * stepCount();
    float nearest = clamp(round(level), 0.0, stepCount() - 1.0);
    return nearest + clamp(0.5 + (level - nearest) / max(fwidth(level) + softness, 1e-5), 0.0, 1.0);
}

void cutByMask(Fragment f, Surface s) { cutHoles(f); }

#pragma mode when(alphaMode, opaque) blend(replace)
#pragma mode when(alphaMode, auto) opacity(color, opacityMap)
#pragma mode when(alphaMode, mask) blend(replace) cut(cutByMask)
#pragma mode when(alphaMode, blend) blend(alpha) cut(cutWhereClear)

#pragma surface shade light(banded) ambient(shadeSide) twoSided(twoSided)
void shade(Fragment f, inout Surface s) {
    vec4 base = paintOf(f);
    s.color = base.rgb;
    s.alpha = base.a;
    if (normalStrength != 0.0) s.normal = normalOf(normalMap, f, normalStrength);
    s.emission = glowColor * texelOf(emissiveMap, f).rgb;
}

// The sun leaves these for the lamps and the ambient light.
vec3 sunTint = vec3(0.0); // what its light is multiplied by
float shaded = 1.0;       // how much of the shade color shows
float uncovered = 1.0;    // how much its rim and highlight leave of all else

vec3 darkColor(Fragment f, Surface s) {
    return hasTexture(shadeMap) ? color.rgb * (vertexColors ? f.color.rgb : vec3(1.0)) * texelOf(shadeMap, f).rgb : s.color;
}

vec3 matcap(Fragment f, Surface s) { return matcapColor * texture(matcapMap, matcapUv(f, s.normal)).rgb; }
vec3 matcapTint(Fragment f, Surface s) { return hasTexture(matcapMap) && matcapMode != 0 ? matcap(f, s) : vec3(1.0); }

vec3 banded(Fragment f, Surface s, Light l) {
    float cosine = dot(s.normal, l.direction) - 2.0 * (1.0 - texelOf(shadeMaskMap, f).r), band = bandOf(cosine);
    if (!l.sun) return s.color * l.color * l.shadow * (band / stepCount() * uncovered) * matcapTint(f, s);

    float inSun = rise(l.shadow - 0.5), sunlit = min(band, 1.0) * inSun;
    float level = bands > 1 ? band / stepCount() * inSun : 1.0;
    sunTint = s.color * level;
    shaded = 1.0 - level;
    if (hasTexture(ramp)) {
        sunTint = mix(darkColor(f, s), s.color, sunlit) * textureLod(ramp, vec2((0.5 + 0.5 * cosine) * inSun, 0.5), 0.0).rgb;
        shaded = 0.0;
    }

    // Flat faces get neither rim nor highlight: a floor seen at a slant would be all rim.
    float curved = step(1e-5, length(fwidth(s.normal))) * sunlit;
    float rim = rimWidth > 0.0 ? rise(rimWidth - dot(s.normal, f.toEye)) : 0.0;
    float spot = highlightSize > 0.0 ? rise(highlightSize - distance(s.normal, unit(l.direction + f.toEye))) : 0.0;
    rim *= rimColor.a * curved * texelOf(rimMaskMap, f).b;
    spot *= highlightColor.a * curved * texelOf(highlightMaskMap, f).g;
    uncovered = (1.0 - rim) * (1.0 - spot);
    return mix(mix(sunTint * l.color * matcapTint(f, s), rimColor.rgb, rim), highlightColor.rgb, spot);
}

vec3 shadeSide(Fragment f, Surface s) {
    vec3 rgb = darkColor(f, s) * shadeColor * (ambientOcclusion(f) * shaded) + sunTint * 0.4 * ambientLight(vec3(0.0, 1.0, 0.0));
    if (hasTexture(matcapMap) && matcapMode == 0) rgb += matcap(f, s);
    return rgb * matcapTint(f, s) * uncovered;
}
