#pragma effect 1
// A dashed line round the targets.

uniform vec4 color = vec4(1.0, 0.8, 0.1, 1.0); // @color Colour of the line
uniform float width = 5.0;                     // @range(0, 32) @pixels Width of the line
uniform float spacing = 16.0;                  // @range(4, 64) @pixels From one dash to the next

#pragma silhouette width(width)

// 1 on a dash and 0 in a gap, with one pixel between them.
float dash(float along) {
    float fromMiddle = abs(mod(along, spacing) - spacing / 2.0);
    return clamp(0.3 * spacing - fromMiddle + 0.5, 0.0, 1.0);
}

#pragma pass line draw(silhouette)
vec4 line(Fragment f) {
    Silhouette s = silhouette(f.pixel);
    float along = dot(f.pixel, vec2(0.8, 0.6));
    return vec4(color.rgb, color.a * coverage(s, width) * dash(along) * (s.hidden ? 0.3 : 1.0));
}
