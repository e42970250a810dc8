#pragma effect 1
// A projection of light: bright at its edges, with lines that climb it.

uniform vec4 glow = vec4(0.2, 0.75, 1.0, 1.0); // @color Added to what is behind
uniform sampler2D colorMap;                    // @map(color) Its brightness shows through the glow
uniform float fill = 0.15;                     // @range(0, 1) Brightness where the surface faces the eye
uniform float rim = 1.5;                       // @range(0, 4) Brightness where it turns away
uniform float lines = 0.5;                     // @group(Lines) @range(0, 1) How dark the gaps between lines are
uniform float spacing = 0.06;                  // @group(Lines) @range(0.005, 0.5) @power(2) From one line to the next, in meters
uniform float speed = 0.1;                     // @group(Lines) @range(-1, 1) Upward, in meters a second

#pragma pass shade draw(surface) blend(add)
vec4 shade(Fragment f) {
    float phase = (f.world.y - speed * limn.time) / max(spacing, 1e-4);
    // Lines finer than the pixels fade to their mean, so that they do not shimmer.
    float gap = 0.5 + 0.5 * cos(6.2831853 * phase) * (1.0 - smoothstep(0.25, 0.5, fwidth(phase)));
    float turned = 1.0 - clamp(dot(f.normal, f.toEye), 0.0, 1.0);
    float paint = dot(texture(colorMap, f.uv).rgb, vec3(1.0 / 3.0));
    return vec4(glow.rgb * (fill * paint + rim * turned * turned) * (1.0 - lines * gap), glow.a);
}
