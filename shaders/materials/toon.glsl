#pragma effect 1
// Flat bands of light, with a rim and a hard highlight.

#include "limn/surface.glsl"

uniform int bands = 2;                                   // @range(1, 8) Steps from shade to full light
uniform vec3 shadeColor = vec3(0.6, 0.56, 0.74);         // @color Multiplies the colour on the dark side
uniform float threshold = 0.1;                           // @range(-1, 1) Where the shade begins; 0 is the sun's horizon
uniform float softness = 0.0;                            // @range(0, 1) Blurs the steps
uniform vec4 rimColor = vec4(1.0, 1.0, 1.0, 0.25);       // @group(Rim) @color Light on the sunlit edge
uniform float rimWidth = 0.25;                           // @group(Rim) @range(0, 1) How far in the rim reaches
uniform vec4 highlightColor = vec4(1.0, 1.0, 1.0, 0.45); // @group(Highlight) @color The sun's reflection
uniform float highlightSize = 0.15;                      // @group(Highlight) @range(0, 1) 0 is none

// A step at 0, one pixel wide or softer.
float rise(float x) { return clamp(0.5 + x / max(fwidth(x) + softness, 1e-5), 0.0, 1.0); }

#pragma pass shade draw(surface) twoSided(twoSided) when(alphaMode, opaque)
#pragma pass shade draw(surface) twoSided(twoSided) when(alphaMode, auto) opacity(color)
vec4 shade(Fragment f) {
    vec4 base = baseColor(f);
    float steps = float(max(bands - 1, 1));
    float level = (dot(f.normal, limn.sunDirection) - threshold) / max(1.0 - threshold, 1e-3) * steps;
    float nearest = clamp(round(level), 0.0, steps - 1.0);
    float stepped = nearest + clamp(0.5 + (level - nearest) / max(fwidth(level) + softness, 1e-5), 0.0, 1.0);
    float inSun = rise(sunShadow(f) - 0.5);
    float light = bands > 1 ? stepped / steps * inSun : 1.0;
    float sunlit = min(stepped, 1.0) * inSun;

    vec3 rgb = base.rgb * mix(shadeColor, limn.sunColor + 0.4 * ambientLight(vec3(0.0, 1.0, 0.0)), light);
    // Flat faces get neither: a floor seen at a slant would be all rim.
    float curved = step(1e-5, length(fwidth(f.normal))) * sunlit;
    float rim = rimWidth > 0.0 ? rise(rimWidth - dot(f.normal, f.toEye)) : 0.0;
    float spot = highlightSize > 0.0 ? rise(highlightSize - distance(f.normal, unit(limn.sunDirection + f.toEye))) : 0.0;
    rgb = mix(rgb, rimColor.rgb, rimColor.a * rim * curved);
    return vec4(mix(rgb, highlightColor.rgb, highlightColor.a * spot * curved), base.a);
}

#pragma pass masked draw(surface) twoSided(twoSided) when(alphaMode, mask)
vec4 masked(Fragment f) { return cutOut(shade(f), alphaCutoff); }

#pragma pass blended draw(surface) twoSided(twoSided) when(alphaMode, blend) blend(alpha)
vec4 blended(Fragment f) { return cutOut(shade(f), 0.002); }
