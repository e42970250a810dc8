#pragma effect 1
// glTF's metallic-roughness material, with all its layers. One that is off costs nothing.

#include "limn/lobes.glsl"
#include "limn/maps.glsl"
#include "limn/parallax.glsl"

uniform float metallic = 0.0;   // @range(0, 1) 1 is bare metal
uniform sampler2D metallicMap;  // @data @map(metallic) @channel(b) @multiplies(metallic) Its blue channel multiplies metallic
uniform float roughness = 0.55; // @range(0, 1) 0 is a mirror
uniform sampler2D roughnessMap; // @data @map(roughness) @channel(g) @multiplies(roughness) Its green channel multiplies roughness
uniform bool lit = true;        // @fold Off shows the base colour as it is

uniform sampler2D normalMap;           // @group(Detail) @data @empty(normal) @tangents @map(normal) @multiplies(normalScale) In tangent space, green up
uniform float normalScale = 1.0;       // @group(Detail) @fold(normalMap) @range(0, 2) Strength of the normal map
uniform sampler2D heightMap;           // @group(Detail) @data @tangents @map(height) @channel(r) Its red channel gives parallax, and normals if they have no map
uniform float heightScale = 0.03;      // @group(Detail) @fold(heightMap) @range(0, 0.2) Depth of black below white, in repeats of the map
uniform sampler2D occlusionMap;        // @group(Detail) @data @map(occlusion) @channel(r) @multiplies(occlusionStrength) Its red channel darkens the ambient light
uniform float occlusionStrength = 1.0; // @group(Detail) @fold(occlusionMap) @range(0, 1) Strength of the occlusion map
uniform bool occlusionUv2 = false;     // @group(Detail) @fold @label(Occlusion on UV 2) Map occlusion with the second UV set

uniform vec3 emissive = vec3(0.0);    // @group(Emission) @color Light that the surface gives off
uniform sampler2D emissiveMap;        // @group(Emission) @map(emissive) @multiplies(emissive) Multiplies the emissive colour
uniform float emissiveStrength = 1.0; // @group(Emission) @range(0, 20) Above 1 it can bloom

uniform float ior = 1.5;                // @group(Reflection) @fold @label(IOR) @range(1, 3) Index of refraction: water 1.33, glass 1.5, diamond 2.42
uniform float specular = 1.0;           // @group(Reflection) @fold @range(0, 1) Scales a non-metal's reflection
uniform sampler2D specularMap;          // @group(Reflection) @data @map(specular) @channel(a) @multiplies(specular) Its alpha multiplies specular
uniform vec3 specularColor = vec3(1.0); // @group(Reflection) @fold @color Tints a non-metal's reflection, most where it is seen head on
uniform sampler2D specularColorMap;     // @group(Reflection) @label(Color map) @multiplies(specularColor) Multiplies the specular colour
uniform sampler2D glossMap;             // @group(Reflection) @data @channel(a) @multiplies(roughness, 0) Its alpha multiplies one minus roughness

uniform float anisotropy = 0.0;         // @group(Anisotropy) @fold @tangents @range(0, 1) Stretches highlights, as on brushed metal
uniform float anisotropyRotation = 0.0; // @group(Anisotropy) @fold(anisotropy) @label(Rotation) @range(-180, 180) Degrees from the direction of u
uniform sampler2D anisotropyMap;        // @group(Anisotropy) @label(Map) @data @multiplies(anisotropy) A direction in red and green; blue multiplies anisotropy

uniform float clearcoat = 0.0;            // @group(Clearcoat) @fold @range(0, 1) A layer of varnish
uniform sampler2D clearcoatMap;           // @group(Clearcoat) @label(Map) @data @map(clearcoat) @channel(r) @multiplies(clearcoat) Its red channel multiplies clearcoat
uniform float clearcoatRoughness = 0.0;   // @group(Clearcoat) @fold(clearcoat) @label(Roughness) @range(0, 1) Of the varnish
uniform sampler2D clearcoatRoughnessMap;  // @group(Clearcoat) @label(Roughness map) @data @map(clearcoatRoughness) @channel(g) @multiplies(clearcoatRoughness) Its green channel multiplies that
uniform sampler2D clearcoatNormalMap;     // @group(Clearcoat) @label(Normal map) @data @empty(normal) @tangents @map(clearcoatNormal) @multiplies(clearcoatNormalScale) Without one the varnish is smooth
uniform float clearcoatNormalScale = 1.0; // @group(Clearcoat) @fold(clearcoatNormalMap) @label(Normal scale) @range(0, 2) Strength of that map

uniform vec3 sheenColor = vec3(0.0); // @group(Sheen) @fold @color The glow of fibres, as on velvet; black is none
uniform sampler2D sheenColorMap;     // @group(Sheen) @label(Color map) @map(sheenColor) @multiplies(sheenColor) Multiplies the sheen colour
uniform float sheenRoughness = 0.0;  // @group(Sheen) @fold(sheenColor) @label(Roughness) @range(0, 1) Spreads the sheen in from the edges
uniform sampler2D sheenRoughnessMap; // @group(Sheen) @label(Roughness map) @data @channel(a) @multiplies(sheenRoughness) Its alpha multiplies that

uniform float iridescence = 0.0;            // @group(Iridescence) @fold @range(0, 1) A thin film, as on soap or oil
uniform sampler2D iridescenceMap;           // @group(Iridescence) @label(Map) @data @channel(r) @multiplies(iridescence) Its red channel multiplies iridescence
uniform float iridescenceIor = 1.3;         // @group(Iridescence) @fold(iridescence) @label(IOR) @range(1, 3) The film's index of refraction
uniform float iridescenceThickness = 400.0; // @group(Iridescence) @fold(iridescence) @label(Thickness) @range(0, 1200) In nanometres; it decides the colours
uniform sampler2D iridescenceThicknessMap;  // @group(Iridescence) @label(Thickness map) @data @channel(g) Its green channel runs from the thinnest to that
uniform float iridescenceThinnest = 100.0;  // @group(Iridescence) @fold(iridescenceThicknessMap) @label(Thinnest) @range(0, 1200) Where that map is black

uniform float transmission = 0.0;          // @group(Glass) @fold @range(0, 1) 1 is glass, tinted by the base colour and frosted by roughness
uniform sampler2D transmissionMap;         // @group(Glass) @data @map(transmission) @channel(r) @multiplies(transmission) Its red channel multiplies transmission
uniform float thickness = 0.0;             // @group(Glass) @fold(transmission) @range(0, 2) In the mesh's units; 0 is a thin wall, which bends nothing
uniform sampler2D thicknessMap;            // @group(Glass) @data @channel(g) Its green channel multiplies thickness
uniform vec3 attenuationColor = vec3(1.0); // @group(Glass) @fold(transmission) @color What is left of white after the attenuation distance
uniform float attenuationDistance = 0.0;   // @group(Glass) @fold(transmission) @range(0, 2) In metres; 0 absorbs nothing
uniform float dispersion = 0.0;            // @group(Glass) @fold @range(0, 5) Splits colours; 20 over the Abbe number

uniform float translucency = 0.0;           // @group(Translucency) @fold @range(0, 1) The share of matt light that comes from behind, as through a leaf
uniform sampler2D translucencyMap;          // @group(Translucency) @label(Map) @data @channel(a) @multiplies(translucency) Its alpha multiplies translucency
uniform vec3 translucencyColor = vec3(1.0); // @group(Translucency) @fold(translucency) @label(Color) @color Tints that light
uniform sampler2D translucencyColorMap;     // @group(Translucency) @label(Color map) @multiplies(translucencyColor) Multiplies that colour

// One point of the surface, with its maps read.
struct Point {
    vec4 base;
    vec3 n, v;
    float nv, metal, rough, open;
    vec3 headOn;      // reflectance, metal and non-metal mixed
    float grazing;
    vec2 plain;       // the non-metal's alone: head on in its strongest channel, and grazing
    vec3 matt, back;  // shares of the light that gets in: scattered toward it, and away from it
    float clear;      // and let through
    float path;       // through the volume, in metres
    float stretch;
    mat3 grain;       // the axes of the stretch
    float film;
    vec3 filmColor;   // the reflectance under it
    float filmPlain;
    vec3 sheen;
    float sheenRough;
    float coat, coatRough;
    vec3 coatNormal;
    vec3 glow;
};

float share(float x) { return clamp(x, 0.0, 1.0); }
bool hasSheen() { return sheenColor != vec3(0.0); }

void readLayers(inout Point p, Fragment f, vec3 plain) {
    vec3 brush = hasTexture(anisotropyMap) ? texelOf(anisotropyMap, f).xyz * vec3(2.0, 2.0, 1.0) - vec3(1.0, 1.0, 0.0) : vec3(1.0, 0.0, 1.0);
    vec2 turn = vec2(cos(radians(anisotropyRotation)), sin(radians(anisotropyRotation)));
    vec3 across = unit(cross(p.n, axesOf(anisotropyMap, f) * vec3(mat2(turn, -turn.y, turn.x) * brush.xy + vec2(1e-5, 0.0), 0.0)));
    p.grain = mat3(cross(across, p.n), across, p.n);
    p.stretch = share(anisotropy * brush.z);

    float nanometres = mix(iridescenceThinnest, iridescenceThickness, texelOf(iridescenceThicknessMap, f).g);
    vec3 overPlain = filmReflectance(plain, iridescenceIor, nanometres, p.nv);
    p.film = share(iridescence * texelOf(iridescenceMap, f).r);
    p.filmColor = mix(overPlain, filmReflectance(p.base.rgb, iridescenceIor, nanometres, p.nv), p.metal);
    p.filmPlain = largest(overPlain);

    p.sheen = sheenColor * texelOf(sheenColorMap, f).rgb;
    p.sheenRough = share(sheenRoughness * texelOf(sheenRoughnessMap, f).a);
    p.coat = share(clearcoat * texelOf(clearcoatMap, f).r);
    p.coatRough = share(clearcoatRoughness * texelOf(clearcoatRoughnessMap, f).g);
    p.coatNormal = normalOf(clearcoatNormalMap, f, clearcoatNormalScale);
}

Point pointOf(Fragment f) {
    if (hasTexture(heightMap)) followRelief(f, heightMap, uvOf(heightMap, f), heightScale);
    Point p;
    p.base = paintOf(f);
    p.n = normalOf(normalMap, f, normalScale);
    if (hasTexture(heightMap) && !hasTexture(normalMap)) p.n = unit(axesOf(heightMap, f) * reliefNormal(heightMap, uvOf(heightMap, f), heightScale));
    p.v = f.toEye;
    p.nv = clamp(abs(dot(p.n, p.v)), 0.05, 1.0);
    p.metal = share(metallic * texelOf(metallicMap, f).b);
    p.rough = share(roughness * texelOf(roughnessMap, f).g);
    if (hasTexture(glossMap)) p.rough = 1.0 - (1.0 - p.rough) * texelOf(glossMap, f).a;
    p.open = ambientOcclusion(f);
    if (hasTexture(occlusionMap))
        p.open *= mix(1.0, texture(occlusionMap, mapUv(occlusionMap, f, occlusionUv2 ? f.uv2 : mappedUv(f))).r, occlusionStrength);
    p.glow = emissive * emissiveStrength * texelOf(emissiveMap, f).rgb;

    float weight = share(specular * texelOf(specularMap, f).a);
    vec3 plain = min(reflectanceOf(ior) * specularColor * texelOf(specularColorMap, f).rgb, 1.0) * weight;
    p.plain = vec2(largest(plain), weight);
    p.headOn = mix(plain, p.base.rgb, p.metal);
    p.grazing = mix(weight, 1.0, p.metal);

    float through = share(transmission * texelOf(transmissionMap, f).r), behind = share(translucency * texelOf(translucencyMap, f).a);
    p.clear = (1.0 - p.metal) * through;
    p.matt = p.base.rgb * (1.0 - p.metal) * (1.0 - through) * (1.0 - behind);
    p.back = translucencyColor * texelOf(translucencyColorMap, f).rgb * (1.0 - p.metal) * (1.0 - through) * behind;
    p.path = max(thickness, 0.0) * texelOf(thicknessMap, f).g * f.scale;
    readLayers(p, f, plain);
    return p;
}

// Beer's law.
vec3 unabsorbed(Point p) { return attenuationDistance > 0.0 ? pow(max(attenuationColor, 1e-6), vec3(p.path / attenuationDistance)) : vec3(1.0); }

// A medium that bends nothing blurs nothing.
float frostOf(Point p) { return p.rough * sqrt(ior == 0.0 ? 1.0 : share(2.0 * ior - 2.0)); }

// The share of the light from all round that the non-metal lets in.
float entering(Point p) {
    float reflected = mirrored(vec3(p.plain.x), p.plain.y, p.rough, p.nv).x;
    return 1.0 - (iridescence > 0.0 ? mix(reflected, p.filmPlain, p.film) : reflected);
}

float coatReflectance(Point p) { return p.coat * mirrored(vec3(0.04), 1.0, p.coatRough, share(abs(dot(p.coatNormal, p.v)))).x; }
float underSheen(Point p) { return hasSheen() ? 1.0 - share(largest(p.sheen)) * sheenAlbedo(p.sheenRough, p.nv) : 1.0; }
float underCoat(Point p) { return clearcoat > 0.0 ? 1.0 - coatReflectance(p) : 1.0; }

// What a light of 1 in the direction `l` sends to the eye.
vec3 fromLight(Point p, vec3 l) {
    vec3 h = unit(l + p.v);
    float nl = max(dot(p.n, l), 0.0), nh = max(dot(p.n, h), 0.0), vh = dot(h, p.v);
    vec3 reflected = fresnel(p.headOn, p.grazing, vh);
    vec3 kept = 1.0 - fresnel(mix(vec3(p.plain.x), p.base.rgb, p.metal), p.grazing, vh);
    if (iridescence > 0.0) {
        reflected = mix(reflected, p.filmColor, p.film);
        kept = mix(kept, vec3(1.0 - p.filmPlain), p.film);
    }
    float gloss = anisotropy > 0.0 ? brushedLobe(p.rough, p.stretch, h * p.grain, l * p.grain, p.v * p.grain) : glossLobe(p.rough, nh, nl, p.nv);
    vec3 sum = (p.matt * kept + reflected * gloss) * nl;

    float fromBehind = max(-dot(p.n, l), 0.0);
    if (translucency > 0.0) sum += p.back * unabsorbed(p) * entering(p) * fromBehind;
    if (transmission > 0.0) {
        float lobe = glossLobe(frostOf(p), max(dot(p.n, unit(reflect(l, p.n) + p.v)), 0.0), fromBehind, p.nv);
        sum += p.base.rgb * unabsorbed(p) * (p.clear * entering(p) * lobe * fromBehind);
    }
    if (hasSheen()) sum = sum * underSheen(p) + p.sheen * sheenLobe(p.sheenRough, nh, nl, p.nv) * nl;
    if (clearcoat > 0.0) {
        vec3 cosines = max(p.coatNormal * mat3(h, l, p.v), vec3(0.0, 0.0, 0.05));
        sum = sum * underCoat(p) + p.coat * fresnel(vec3(0.04), 1.0, vh) * glossLobe(p.coatRough, cosines.x, cosines.y, cosines.z) * cosines.y;
    }
    return sum;
}

// The shares add up to 1 on white, so that it neither makes light nor loses it.
vec3 fromSurroundings(Point p) {
    vec3 reflected = mirrored(p.headOn, p.grazing, p.rough, p.nv), facing = p.n, ambient = ambientLight(p.n);
    if (iridescence > 0.0) reflected = mix(reflected, p.filmColor, p.film);
    if (anisotropy > 0.0) { // a groove mirrors as a cylinder along it would
        float unbent = 1.0 - p.stretch * (1.0 - p.rough);
        facing = unit(mix(unit(cross(cross(p.grain[1], p.v), p.grain[1])), p.n, unbent * unbent));
    }
    vec3 sum = p.matt * entering(p) * ambient + reflected * reflectedLight(reflect(-p.v, facing), p.rough);
    if (translucency > 0.0) sum += p.back * unabsorbed(p) * entering(p) * ambientLight(-p.n);
    if (hasSheen()) sum = sum * underSheen(p) + p.sheen * sheenAlbedo(p.sheenRough, p.nv) * ambient;
    if (clearcoat > 0.0) sum = sum * underCoat(p) + coatReflectance(p) * reflectedLight(reflect(-p.v, p.coatNormal), p.coatRough);
    return sum * p.open;
}

vec3 lightOf(Point p, Fragment f) {
    if (!lit) return p.base.rgb;
    // Light from behind is looked up on the side that it falls on.
    bool thin = translucency > 0.0 && dot(f.normal, limn.sunDirection) < 0.0;
    Fragment sunward = f;
    sunward.normal = thin ? -f.normal : f.normal;
    vec3 sum = fromLight(p, limn.sunDirection) * sunLight(sunward) + fromSurroundings(p) + p.glow * underCoat(p);
    for (int index = 0; index < lampCount(); ++index) {
        Lamp lamp = lampAt(index, f);
        sum += fromLight(p, lamp.direction) * lamp.color;
    }
    return sum;
}

#pragma pass shade draw(surface) twoSided(twoSided) unless(transmission) when(alphaMode, opaque)
#pragma pass shade draw(surface) twoSided(twoSided) unless(transmission) when(alphaMode, auto) opacity(color, opacityMap)
vec4 shade(Fragment f) {
    Point p = pointOf(f);
    return vec4(lightOf(p, f), p.base.a);
}

#pragma pass masked draw(surface) twoSided(twoSided) unless(transmission) when(alphaMode, mask)
vec4 masked(Fragment f) {
    vec4 shaded = shade(f);
    if (hasTexture(heightMap)) followRelief(f, heightMap, uvOf(heightMap, f), heightScale);
    cutHoles(f);
    return shaded;
}

#pragma pass blended draw(surface) twoSided(twoSided) unless(transmission) when(alphaMode, blend) blend(alpha)
vec4 blended(Fragment f) { return cutOut(shade(f), 0.002); }

// The picture where the sight line leaves the volume.
vec4 refracted(Point p, Fragment f, float index) {
    vec3 exit = f.world + refract(-p.v, p.n, index == 0.0 ? 0.0 : 1.0 / max(index, 1.0)) * p.path;
    float frost = frostOf(p);
    return blurredScene(f.pixel + toPixel(exit) - toPixel(f.world), limn.size.y * frost * frost * (0.06 + 0.5 * frost));
}

#pragma pass glass draw(surface) twoSided(twoSided) when(transmission) unless(alphaMode, mask) blend(refract)
vec4 glass(Fragment f) {
    Point p = pointOf(f);
    vec4 seen = refracted(p, f, ior);
    if (dispersion > 0.0) {
        float spread = 0.025 * dispersion * max(ior - 1.0, 0.0);
        seen.rb = vec2(refracted(p, f, ior - spread).r, refracted(p, f, ior + spread).b);
    }
    vec3 passing = lit ? p.base.rgb * unabsorbed(p) * (p.clear * entering(p) * underSheen(p) * underCoat(p)) : vec3(0.0);
    // A volume bends light away from where it would have fallen, the more so at a slant.
    if (castingShadow() && p.path > 0.0 && ior != 1.0) passing *= p.nv * p.nv;
    vec4 shaded = vec4(lightOf(p, f) + passing * seen.rgb, 1.0 - dot(passing, vec3(1.0 / 3.0)) * (1.0 - seen.a));
    return alphaMode == 0 || alphaMode == 3 ? mix(blurredScene(f.pixel, 0.0), shaded, share(p.base.a)) : shaded;
}

#pragma pass maskedGlass draw(surface) twoSided(twoSided) when(transmission) when(alphaMode, mask) blend(refract)
vec4 maskedGlass(Fragment f) {
    vec4 shaded = glass(f);
    cutHoles(f);
    return shaded;
}
