#pragma effect 1
// A flat color or texture that ignores the light.

uniform vec4 color = vec4(1.0);  // @color With alpha under 1 the surface is transparent
uniform sampler2D colorMap;      // @map(color) @multiplies(color) Multiplies the color, alpha included
uniform vec2 tiling = vec2(1.0); // Repeats of the map
uniform vec2 offset = vec2(0.0); // Shift of the map
uniform bool twoSided = true;    // Draw back faces too

#pragma surface plain lit(false) twoSided(twoSided) opacity(color) unless(colorMap)
void plain(Fragment f, inout Surface s) {
    s.color = color.rgb;
    s.alpha = color.a;
}

#pragma surface mapped lit(false) twoSided(twoSided) opacity(color, colorMap) when(colorMap)
void mapped(Fragment f, inout Surface s) {
    vec4 texel = texture(colorMap, mapUv(colorMap, f, f.uv * tiling + offset));
    if (texel.a < 0.002) discard;
    s.color = color.rgb * texel.rgb;
    s.alpha = color.a * texel.a;
}
