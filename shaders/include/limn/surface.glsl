// The base color, alpha and texture mapping of a lit material, under the names that models are imported with.

uniform vec4 color = vec4(0.8, 0.8, 0.8, 1.0); // @color Base color
uniform sampler2D colorMap;                    // @map(color) @multiplies(color) Multiplies the base color
uniform bool vertexColors = true;              // Multiply by the mesh's own colors
uniform int alphaMode = 0;                     // @choice(auto, opaque, mask, blend) With auto, a base color with alpha blends
uniform float alphaCutoff = 0.5;               // @range(0, 1) In mask mode, less alpha than this is cut out
uniform bool twoSided = false;                 // Draw back faces too
uniform vec2 tiling = vec2(1.0);               // @group(Mapping) Repeats of the maps
uniform vec2 offset = vec2(0.0);               // @group(Mapping) Shift of the maps
uniform float rotation = 0.0;                  // @group(Mapping) @fold @range(-180, 180) Turn of the maps, in degrees
uniform bool useUv2 = false;                   // @group(Mapping) @fold @label(Second UV set) Map with the second UV set

vec2 mappedUv(Fragment f) {
    vec2 turn = vec2(cos(radians(rotation)), sin(radians(rotation)));
    return mat2(turn.x, turn.y, -turn.y, turn.x) * ((useUv2 ? f.uv2 : f.uv) * tiling) + offset;
}

vec4 baseColor(Fragment f) {
    vec4 base = color * (vertexColors ? f.color : vec4(1.0));
    return hasTexture(colorMap) ? base * texture(colorMap, mapUv(colorMap, f, mappedUv(f))) : base;
}

// Nothing is left where alpha is under `least`, so outlines and shadows follow the holes.
vec4 cutOut(vec4 shaded, float least) {
    if (shaded.a < least) discard;
    return shaded;
}
