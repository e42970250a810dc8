// Reading a lit material's maps: their UVs, their tangent space, and the holes that they cut.

#include "surface.glsl"

uniform sampler2D opacityMap; // @group(Mapping) @data @map(opacity) @channel(a) Its alpha multiplies the base color's

#define uvOf(map, f) mapUv(map, f, mappedUv(f))
#define texelOf(map, f) (hasTexture(map) ? texture(map, uvOf(map, f)) : vec4(1.0))
#define turnOf(map, f) mat2(uvOf(map, atUv(f, 1.0, 0.0)) - uvOf(map, atUv(f, 0.0, 0.0)), uvOf(map, atUv(f, 0.0, 1.0)) - uvOf(map, atUv(f, 0.0, 0.0)))
#define axesOf(map, f) tangentSpace(f, uvOf(map, f), turnOf(map, f))
#define normalOf(map, f, strength) (hasTexture(map) ? bumped(axesOf(map, f), texelOf(map, f).xyz, strength) : f.normal)

Fragment atUv(Fragment f, float u, float v) {
    f.uv = vec2(u, v);
    f.uv2 = vec2(0.0);
    return f;
}

// Where a map's u and v grow, and the normal. `turn` takes the first UV set to the map's, and is zero for the second.
mat3 tangentSpace(Fragment f, vec2 uv, mat2 turn) {
    float side = f.front ? 1.0 : -1.0;
    vec3 alongU = f.tangent.xyz * side;
    vec3 alongV = cross(f.normal, f.tangent.xyz) * f.tangent.w;
    mat2 onScreen = mat2(dFdx(uv), dFdy(uv));
    vec3 across = dFdx(f.world) * side;
    vec3 up = dFdy(f.world) * side;
    // A model's own tangents are taken as they are. Those made for it follow the first set, before its mapping.
    if (f.tangent.w == 0.0 || (tangentsAreMade() && determinant(turn) == 0.0)) {
        alongU = across;
        alongV = up;
        turn = onScreen;
    }
    if (f.tangent.w != 0.0 && !tangentsAreMade()) return mat3(unit(alongU), unit(alongV), f.normal);
    turn *= sign(determinant(turn));
    return mat3(unit(alongU * turn[1].y - alongV * turn[0].y), unit(alongV * turn[0].x - alongU * turn[1].x), f.normal);
}

vec3 bumped(mat3 axes, vec3 texel, float strength) { return unit(axes * ((texel * 2.0 - 1.0) * vec3(strength, strength, 1.0))); }

vec4 paintOf(Fragment f) { return baseColor(f) * vec4(1.0, 1.0, 1.0, texelOf(opacityMap, f).a); }

// Cuts by the full-size maps. Mipmaps average a thin blade's alpha to under the cutoff, and far foliage would go bald.
void cutHoles(Fragment f) {
    float alpha = color.a * (vertexColors ? f.color.a : 1.0);
    if (hasTexture(colorMap)) alpha *= textureLod(colorMap, uvOf(colorMap, f), 0.0).a;
    if (hasTexture(opacityMap)) alpha *= textureLod(opacityMap, uvOf(opacityMap, f), 0.0).a;
    if (alpha < alphaCutoff) discard;
}

// The place in a matcap, which is an image of a ball seen from the front.
vec2 matcapUv(Fragment f, vec3 normal) {
    vec3 across = unit(vec3(f.toEye.z, 0.0, -f.toEye.x) + 1e-4 * limn.right);
    return vec2(dot(across, normal), dot(cross(f.toEye, across), normal)) * 0.495 + 0.5;
}
