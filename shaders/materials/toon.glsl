#pragma effect 1
// Flat bands of light, with a rim and a hard highlight.

#include "limn/maps.glsl"

uniform int bands = 2;                           // @range(1, 8) Steps from shade to full light
uniform vec3 shadeColor = vec3(0.6, 0.56, 0.74); // @color Multiplies the colour on the dark side
uniform sampler2D shadeMap;                      // @map(shade) Takes the colour map's place on the dark side
uniform float threshold = 0.1;                   // @range(-1, 1) Where the shade begins; 0 is the sun's horizon
uniform float softness = 0.0;                    // @range(0, 1) Blurs the steps
uniform sampler2D ramp;                          // @gradient Replaces bands and shade colour: from facing away from the sun to facing it
uniform sampler2D shadeMaskMap;                  // @data @map(shademask) @channel(r) The darker its red channel, the sooner the shade begins

uniform vec4 rimColor = vec4(1.0, 1.0, 1.0, 0.25); // @group(Rim) @color Light on the sunlit edge
uniform float rimWidth = 0.25;                     // @group(Rim) @range(0, 1) How far in the rim reaches
uniform sampler2D rimMaskMap;                      // @group(Rim) @data @channel(b) Its blue channel multiplies the rim

uniform vec4 highlightColor = vec4(1.0, 1.0, 1.0, 0.45); // @group(Highlight) @color The sun's reflection
uniform float highlightSize = 0.15;                      // @group(Highlight) @range(0, 1) 0 is none
uniform sampler2D highlightMaskMap;                      // @group(Highlight) @data @channel(g) Its green channel multiplies the highlight

uniform sampler2D matcapMap;          // @group(Matcap) @map(matcap) @multiplies(matcapColor) A picture of a ball, looked up by the normal
uniform vec3 matcapColor = vec3(1.0); // @group(Matcap) @fold(matcapMap) @color Multiplies the matcap
uniform int matcapMode = 0;           // @group(Matcap) @fold @choice(add, multiply) How it joins the colour

uniform sampler2D normalMap;        // @group(Detail) @data @empty(normal) @map(normal) @multiplies(normalStrength) In tangent space, green up
uniform float normalStrength = 0.0; // @group(Detail) @fold @tangents @range(0, 2) Of the normal map; 0 ignores it
uniform vec3 glowColor = vec3(0.0); // @group(Emission) @fold @color Light that the surface gives off
uniform sampler2D emissiveMap;      // @group(Emission) @map(emissive) @multiplies(glowColor) Multiplies the glow colour

// A step at 0, one pixel wide or softer.
float rise(float x) { return clamp(0.5 + x / max(fwidth(x) + softness, 1e-5), 0.0, 1.0); }

float stepCount() { return float(max(bands - 1, 1)); }

// The band that a cosine falls in, from 0 in the shade.
float bandOf(float cosine) {
    float level = (cosine - threshold) / max(1.0 - threshold, 1e-3) * stepCount();
    float nearest = clamp(round(level), 0.0, stepCount() - 1.0);
    return nearest + clamp(0.5 + (level - nearest) / max(fwidth(level) + softness, 1e-5), 0.0, 1.0);
}

#pragma pass shade draw(surface) twoSided(twoSided) when(alphaMode, opaque)
#pragma pass shade draw(surface) twoSided(twoSided) when(alphaMode, auto) opacity(color, opacityMap)
vec4 shade(Fragment f) {
    vec4 base = paintOf(f);
    vec3 dark = hasTexture(shadeMap) ? color.rgb * (vertexColors ? f.color.rgb : vec3(1.0)) * texelOf(shadeMap, f).rgb : base.rgb;
    vec3 n = normalStrength != 0.0 ? normalOf(normalMap, f, normalStrength) : f.normal;
    float sooner = 2.0 * (1.0 - texelOf(shadeMaskMap, f).r);
    float cosine = dot(n, limn.sunDirection) - sooner, stepped = bandOf(cosine);
    float inSun = rise(sunShadow(f) - 0.5);
    float light = bands > 1 ? stepped / stepCount() * inSun : 1.0;
    float sunlit = min(stepped, 1.0) * inSun;

    vec3 daylight = limn.sunColor + 0.4 * ambientLight(vec3(0.0, 1.0, 0.0));
    vec3 rgb = mix(dark * shadeColor * ambientOcclusion(f), base.rgb * daylight, light);
    if (hasTexture(ramp)) rgb = mix(dark, base.rgb, sunlit) * daylight * textureLod(ramp, vec2((0.5 + 0.5 * cosine) * inSun, 0.5), 0.0).rgb;
    for (int index = 0; index < lampCount(); ++index) {
        Lamp lamp = lampAt(index, f);
        rgb += base.rgb * lamp.color * (bandOf(dot(n, lamp.direction) - sooner) / stepCount());
    }
    if (hasTexture(matcapMap)) {
        vec3 ball = matcapColor * texture(matcapMap, matcapUv(f, n)).rgb;
        rgb = matcapMode == 0 ? rgb + ball : rgb * ball;
    }

    // Flat faces get neither: a floor seen at a slant would be all rim.
    float curved = step(1e-5, length(fwidth(n))) * sunlit;
    float rim = rimWidth > 0.0 ? rise(rimWidth - dot(n, f.toEye)) : 0.0;
    float spot = highlightSize > 0.0 ? rise(highlightSize - distance(n, unit(limn.sunDirection + f.toEye))) : 0.0;
    rgb = mix(rgb, rimColor.rgb, rimColor.a * rim * curved * texelOf(rimMaskMap, f).b);
    rgb = mix(rgb, highlightColor.rgb, highlightColor.a * spot * curved * texelOf(highlightMaskMap, f).g);
    return vec4(rgb + glowColor * texelOf(emissiveMap, f).rgb, base.a);
}

#pragma pass masked draw(surface) twoSided(twoSided) when(alphaMode, mask)
vec4 masked(Fragment f) {
    vec4 shaded = shade(f);
    cutHoles(f);
    return shaded;
}

#pragma pass blended draw(surface) twoSided(twoSided) when(alphaMode, blend) blend(alpha)
vec4 blended(Fragment f) { return cutOut(shade(f), 0.002); }
