// The parameters of `standard`, under the names that models are imported with, and the surface that they describe.

#include "cuts.glsl"
#include "maps.glsl"
#include "parallax.glsl"

uniform float metallic = 0.0;   // @range(0, 1) 1 is bare metal
uniform sampler2D metallicMap;  // @data @map(metallic) @channel(b) @multiplies(metallic) Its blue channel multiplies metallic
uniform float roughness = 0.55; // @range(0, 1) 0 is a mirror
uniform sampler2D roughnessMap; // @data @map(roughness) @channel(g) @multiplies(roughness) Its green channel multiplies roughness
uniform bool lit = true;        // @fold Off shows the base color as it is

uniform sampler2D normalMap;           // @group(Detail) @data @empty(normal) @tangents @map(normal) @multiplies(normalScale) In tangent space, green up
uniform float normalScale = 1.0;       // @group(Detail) @when(normalMap) @fold(normalMap) @range(0, 2) Strength of the normal map
uniform sampler2D heightMap;           // @group(Detail) @data @tangents @map(height) @channel(r) Its red channel gives parallax, and normals if they have no map
uniform float heightScale = 0.03;      // @group(Detail) @when(heightMap) @fold(heightMap) @range(0, 0.2) Depth of black below white, in repeats of the map
uniform sampler2D occlusionMap;        // @group(Detail) @data @map(occlusion) @channel(r) @multiplies(occlusionStrength) Its red channel darkens the ambient light
uniform float occlusionStrength = 1.0; // @group(Detail) @when(occlusionMap) @fold(occlusionMap) @range(0, 1) Strength of the occlusion map
uniform bool occlusionUv2 = false;     // @group(Detail) @when(occlusionMap) @fold @label(Occlusion on UV 2) Map occlusion with the second UV set

uniform vec3 emissive = vec3(0.0);    // @group(Emission) @color Light that the surface gives off
uniform sampler2D emissiveMap;        // @group(Emission) @map(emissive) @multiplies(emissive) Multiplies the emissive color
uniform float emissiveStrength = 1.0; // @group(Emission) @range(0, 20) Above 1 it can bloom

uniform float ior = 1.5;                // @group(Reflection) @fold @label(IOR) @range(1, 3) Index of refraction: water 1.33, glass 1.5, diamond 2.42
uniform float specular = 1.0;           // @group(Reflection) @fold @range(0, 1) Scales a non-metal's reflection
uniform sampler2D specularMap;          // @group(Reflection) @data @map(specular) @channel(a) @multiplies(specular) Its alpha multiplies specular
uniform vec3 specularColor = vec3(1.0); // @group(Reflection) @fold @color Tints a non-metal's reflection, most where it is seen head on
uniform sampler2D specularColorMap;     // @group(Reflection) @label(Color map) @multiplies(specularColor) Multiplies the specular color
uniform sampler2D glossMap;             // @group(Reflection) @data @channel(a) @multiplies(roughness, 0) Its alpha multiplies one minus roughness

uniform float anisotropy = 0.0;         // @group(Anisotropy) @fold @tangents @range(0, 1) Stretches highlights, as on brushed metal
uniform float anisotropyRotation = 0.0; // @group(Anisotropy) @when(anisotropy) @fold(anisotropy) @label(Rotation) @range(-180, 180) Degrees from the direction of u
uniform sampler2D anisotropyMap;        // @group(Anisotropy) @label(Map) @data @multiplies(anisotropy) A direction in red and green; blue multiplies anisotropy

uniform float clearcoat = 0.0;            // @group(Clearcoat) @fold @range(0, 1) A layer of varnish
uniform sampler2D clearcoatMap;           // @group(Clearcoat) @label(Map) @data @map(clearcoat) @channel(r) @multiplies(clearcoat) Its red channel multiplies clearcoat
uniform float clearcoatRoughness = 0.0;   // @group(Clearcoat) @when(clearcoat) @fold(clearcoat) @label(Roughness) @range(0, 1) Of the varnish
uniform sampler2D clearcoatRoughnessMap;  // @group(Clearcoat) @label(Roughness map) @data @map(clearcoatRoughness) @channel(g) @multiplies(clearcoatRoughness) Its green channel multiplies that
uniform sampler2D clearcoatNormalMap;     // @group(Clearcoat) @label(Normal map) @data @empty(normal) @tangents @map(clearcoatNormal) @multiplies(clearcoatNormalScale) Without one the varnish is smooth
uniform float clearcoatNormalScale = 1.0; // @group(Clearcoat) @when(clearcoatNormalMap) @fold(clearcoatNormalMap) @label(Normal scale) @range(0, 2) Strength of that map

uniform vec3 sheenColor = vec3(0.0); // @group(Sheen) @fold @color The glow of fibers, as on velvet; black is none
uniform sampler2D sheenColorMap;     // @group(Sheen) @label(Color map) @map(sheenColor) @multiplies(sheenColor) Multiplies the sheen color
uniform float sheenRoughness = 0.0;  // @group(Sheen) @when(sheenColor) @fold(sheenColor) @label(Roughness) @range(0, 1) Spreads the sheen in from the edges
uniform sampler2D sheenRoughnessMap; // @group(Sheen) @label(Roughness map) @data @channel(a) @multiplies(sheenRoughness) Its alpha multiplies that

uniform float iridescence = 0.0;            // @group(Iridescence) @fold @range(0, 1) A thin film, as on soap or oil
uniform sampler2D iridescenceMap;           // @group(Iridescence) @label(Map) @data @channel(r) @multiplies(iridescence) Its red channel multiplies iridescence
uniform float iridescenceIor = 1.3;         // @group(Iridescence) @when(iridescence) @fold(iridescence) @label(IOR) @range(1, 3) The film's index of refraction
uniform float iridescenceThickness = 400.0; // @group(Iridescence) @when(iridescence) @fold(iridescence) @label(Thickness) @range(0, 1200) In nanometers; it decides the colors
uniform sampler2D iridescenceThicknessMap;  // @group(Iridescence) @label(Thickness map) @data @channel(g) Its green channel runs from the thinnest to that
uniform float iridescenceThinnest = 100.0;  // @group(Iridescence) @when(iridescenceThicknessMap) @fold(iridescenceThicknessMap) @label(Thinnest) @range(0, 1200) Where that map is black

uniform float transmission = 0.0;          // @group(Glass) @fold @range(0, 1) 1 is glass, tinted by the base color and frosted by roughness
uniform sampler2D transmissionMap;         // @group(Glass) @data @map(transmission) @channel(r) @multiplies(transmission) Its red channel multiplies transmission
uniform float thickness = 0.0;             // @group(Glass) @fold(transmission) @range(0, 2) In the mesh's units; 0 is a thin wall, which bends nothing
uniform sampler2D thicknessMap;            // @group(Glass) @data @channel(g) Its green channel multiplies thickness
uniform vec3 attenuationColor = vec3(1.0); // @group(Glass) @fold(transmission) @color What is left of white after the attenuation distance
uniform float attenuationDistance = 0.0;   // @group(Glass) @fold(transmission) @range(0, 2) In meters; 0 absorbs nothing
uniform float dispersion = 0.0;            // @group(Glass) @when(transmission) @fold @range(0, 5) Splits colors; 20 over the Abbe number

uniform float translucency = 0.0;           // @group(Translucency) @fold @range(0, 1) The fraction of matte light that comes from behind, as through a leaf
uniform sampler2D translucencyMap;          // @group(Translucency) @label(Map) @data @channel(a) @multiplies(translucency) Its alpha multiplies translucency
uniform vec3 translucencyColor = vec3(1.0); // @group(Translucency) @when(translucency) @fold(translucency) @label(Color) @color Tints that light
uniform sampler2D translucencyColorMap;     // @group(Translucency) @label(Color map) @multiplies(translucencyColor) Multiplies that color

// The fragment with its UVs moved to where the sight line meets the height map.
Fragment onRelief(Fragment f) {
    if (hasTexture(heightMap)) followRelief(f, heightMap, uvOf(heightMap, f), heightScale);
    return f;
}

// @group(Surface) @alias(Standard, Lit, PBR) The model's own values and maps, to build on.
Surface modelSurface(Fragment f) {
    f = onRelief(f);
    Surface s = defaultSurface(f);
    vec4 base = paintOf(f);
    s.color = base.rgb;
    s.alpha = alphaMode == 1 || alphaMode == 2 ? 1.0 : base.a; // opaque, or a mask
    s.metallic = metallic * texelOf(metallicMap, f).b;
    s.roughness = roughness * texelOf(roughnessMap, f).g;
    if (hasTexture(glossMap)) s.roughness = 1.0 - (1.0 - clamp(s.roughness, 0.0, 1.0)) * texelOf(glossMap, f).a;
    s.normal = normalOf(normalMap, f, normalScale);
    if (hasTexture(heightMap) && !hasTexture(normalMap)) s.normal = unit(axesOf(heightMap, f) * reliefNormal(heightMap, uvOf(heightMap, f), heightScale));
    if (lit) s.emission = emissive * emissiveStrength * texelOf(emissiveMap, f).rgb;
    if (hasTexture(occlusionMap))
        s.occlusion = mix(1.0, texture(occlusionMap, mapUv(occlusionMap, f, occlusionUv2 ? f.uv2 : mappedUv(f))).r, occlusionStrength);

    s.ior = ior;
    s.specular = specular * texelOf(specularMap, f).a;
    s.specularColor = specularColor * texelOf(specularColorMap, f).rgb;

    // The rotation is in the map's own space, which need not be square, so it goes into the tangent.
    vec3 brush = hasTexture(anisotropyMap) ? texelOf(anisotropyMap, f).xyz * vec3(2.0, 2.0, 1.0) - vec3(1.0, 1.0, 0.0) : vec3(1.0, 0.0, 1.0);
    vec2 turn = vec2(cos(radians(anisotropyRotation)), sin(radians(anisotropyRotation)));
    s.tangent = axesOf(anisotropyMap, f) * vec3(mat2(turn, -turn.y, turn.x) * brush.xy + vec2(1e-5, 0.0), 0.0);
    s.anisotropy = anisotropy * max(brush.z, 1e-6);

    s.clearcoat = clearcoat * texelOf(clearcoatMap, f).r;
    s.clearcoatRoughness = clearcoatRoughness * texelOf(clearcoatRoughnessMap, f).g;
    s.clearcoatNormal = normalOf(clearcoatNormalMap, f, clearcoatNormalScale);
    s.sheenColor = sheenColor * texelOf(sheenColorMap, f).rgb;
    s.sheenRoughness = sheenRoughness * texelOf(sheenRoughnessMap, f).a;
    s.iridescence = iridescence * texelOf(iridescenceMap, f).r;
    s.iridescenceIor = iridescenceIor;
    s.iridescenceThickness = mix(iridescenceThinnest, iridescenceThickness, texelOf(iridescenceThicknessMap, f).g);

    s.transmission = transmission * texelOf(transmissionMap, f).r;
    s.thickness = thickness * texelOf(thicknessMap, f).g;
    s.attenuationColor = attenuationColor;
    s.attenuationDistance = attenuationDistance;
    s.dispersion = dispersion;
    s.translucency = translucency * texelOf(translucencyMap, f).a;
    s.translucencyColor = translucencyColor * texelOf(translucencyColorMap, f).rgb;
    return s;
}

void cutByMask(Fragment f, Surface s) { cutHoles(onRelief(f)); }

// Every surface of a file that includes this one blends, cuts and culls as the model's material does.
#pragma mode twoSided(twoSided) lit(lit) unless(transmission) when(alphaMode, opaque)
#pragma mode twoSided(twoSided) lit(lit) unless(transmission) when(alphaMode, auto) opacity(color, opacityMap)
#pragma mode twoSided(twoSided) lit(lit) unless(transmission) when(alphaMode, mask) cut(cutByMask)
#pragma mode twoSided(twoSided) lit(lit) unless(transmission) when(alphaMode, blend) blend(alpha) cut(cutWhereClear)
#pragma mode twoSided(twoSided) lit(lit) when(transmission) unless(alphaMode, mask) blend(refract)
#pragma mode twoSided(twoSided) lit(lit) when(transmission) when(alphaMode, mask) blend(refract) cut(cutByMask)
