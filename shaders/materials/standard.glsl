#pragma effect 1
// glTF's metallic-roughness material.

#include "limn/surface.glsl"

uniform float metallic = 0.0;          // @range(0, 1) 1 is bare metal
uniform sampler2D metallicMap;         // @data @map(metallic) @channel(b) @multiplies(metallic) Its blue channel multiplies metallic
uniform float roughness = 0.55;        // @range(0, 1) 0 is a mirror
uniform sampler2D roughnessMap;        // @data @map(roughness) @channel(g) @multiplies(roughness) Its green channel multiplies roughness
uniform bool lit = true;               // Off shows the base colour as it is
uniform sampler2D normalMap;           // @group(Detail) @data @empty(normal) @map(normal) @multiplies(normalScale) In tangent space, green up
uniform float normalScale = 1.0;       // @group(Detail) @range(0, 2) Strength of the normal map
uniform sampler2D occlusionMap;        // @group(Detail) @data @map(occlusion) @channel(r) @multiplies(occlusionStrength) Its red channel darkens the ambient light
uniform float occlusionStrength = 1.0; // @group(Detail) @range(0, 1) Strength of the occlusion map
uniform bool occlusionUv2 = false;     // @group(Detail) @label(Occlusion on UV 2) Map occlusion with the second UV set
uniform vec3 emissive = vec3(0.0);     // @group(Emission) @color Light that the surface gives off
uniform sampler2D emissiveMap;         // @group(Emission) @map(emissive) @multiplies(emissive) Multiplies the emissive colour
uniform float emissiveStrength = 1.0;  // @group(Emission) @range(0, 20) Above 1 it can bloom

vec3 bumpedNormal(Fragment f, vec2 uv) {
    vec3 bump = (texture(normalMap, uv).xyz * 2.0 - 1.0) * vec3(normalScale, normalScale, 1.0);
    float side = f.front ? 1.0 : -1.0;
    vec3 tangent = f.tangent.xyz * side;
    vec3 bitangent = cross(f.normal, f.tangent.xyz) * f.tangent.w;
    if (f.tangent.w == 0.0) { // the mesh has no tangents, so they come from how the UVs run over it
        vec2 du = dFdx(uv), dv = dFdy(uv);
        float winding = sign(du.x * dv.y - du.y * dv.x) * side;
        tangent = (dFdx(f.world) * dv.y - dFdy(f.world) * du.y) * winding;
        bitangent = (dFdy(f.world) * du.x - dFdx(f.world) * dv.x) * winding;
    }
    return unit(unit(tangent) * bump.x + unit(bitangent) * bump.y + f.normal * bump.z);
}

float fifthPower(float x) { return x * x * x * x * x; }

// GGX with Smith's visibility term.
float highlight(float rough, float nh, float nl, float nv) {
    float a = max(rough * rough, 0.004);
    float lobe = nh * nh * (a * a - 1.0) + 1.0;
    return a * a * 0.5 / max(lobe * lobe * mix(2.0 * nl * nv, nl + nv, a), 1e-12);
}

#pragma pass shade draw(surface) twoSided(twoSided) when(alphaMode, opaque)
#pragma pass shade draw(surface) twoSided(twoSided) when(alphaMode, auto) opacity(color)
vec4 shade(Fragment f) {
    vec2 uv = mappedUv(f);
    vec4 base = baseColor(f);
    float metal = clamp(metallic * (hasTexture(metallicMap) ? texture(metallicMap, uv).b : 1.0), 0.0, 1.0);
    float rough = clamp(roughness * (hasTexture(roughnessMap) ? texture(roughnessMap, uv).g : 1.0), 0.0, 1.0);
    float open = hasTexture(occlusionMap) ? mix(1.0, texture(occlusionMap, occlusionUv2 ? f.uv2 : uv).r, occlusionStrength) : 1.0;
    vec3 glow = emissive * emissiveStrength * (hasTexture(emissiveMap) ? texture(emissiveMap, uv).rgb : vec3(1.0));
    vec3 n = hasTexture(normalMap) ? bumpedNormal(f, uv) : f.normal;

    vec3 h = unit(limn.sunDirection + f.toEye);
    float nl = max(dot(n, limn.sunDirection), 0.0), nv = clamp(abs(dot(n, f.toEye)), 0.05, 1.0);
    vec3 diffuse = base.rgb * (1.0 - metal);
    vec3 headOn = mix(vec3(0.04), base.rgb, metal);
    vec3 sunFresnel = mix(headOn, vec3(1.0), fifthPower(1.0 - dot(h, f.toEye)));
    vec3 skyFresnel = mix(headOn, max(vec3(1.0 - rough), headOn), fifthPower(1.0 - nv) * (1.0 - rough));

    vec3 sun = (diffuse * (1.0 - sunFresnel) + sunFresnel * highlight(rough, max(dot(n, h), 0.0), nl, nv)) * sunLight(f) * nl;
    vec3 around = diffuse * ambientLight(n) + skyFresnel * reflectedLight(reflect(-f.toEye, n), rough);
    return vec4(lit ? sun + around * open + glow : base.rgb, base.a);
}

#pragma pass masked draw(surface) twoSided(twoSided) when(alphaMode, mask)
vec4 masked(Fragment f) { return cutOut(shade(f), alphaCutoff); }

#pragma pass blended draw(surface) twoSided(twoSided) when(alphaMode, blend) blend(alpha)
vec4 blended(Fragment f) { return cutOut(shade(f), 0.002); }
