#pragma effect 1
// A pulsing dashed line round the targets.

uniform vec4 color = vec4(1.0, 0.8, 0.1, 1.0); // @color Colour of the line
uniform float width = 8.0;                     // @range(0, 32) @pixels Width of the line at its widest
uniform float spacing = 16.0;                  // @range(4, 64) @pixels From one dash to the next
uniform float pulse = 0.6;                     // @group(Motion) @range(0, 1) The share of the width that comes and goes
uniform float rate = 1.0;                      // @group(Motion) @range(0, 4) Pulses a second
uniform float speed = 32.0;                    // @group(Motion) @range(-100, 100) @pixels How far the dashes move in a second

#pragma silhouette width(width)

// 1 on a dash and 0 in a gap, with one pixel between them.
float dash(float along) {
    float fromMiddle = abs(mod(along, spacing) - spacing / 2.0);
    return clamp(0.3 * spacing - fromMiddle + 0.5, 0.0, 1.0);
}

#pragma pass line draw(silhouette) when(width)
vec4 line(Fragment f) {
    Silhouette s = silhouette(f.pixel);
    float ebb = 0.5 - 0.5 * cos(radians(360.0) * rate * limn.time);
    float along = dot(f.pixel, vec2(0.8, 0.6)) - speed * limn.time;
    float covered = coverage(s, width * (1.0 - pulse * ebb));
    return vec4(color.rgb, color.a * covered * dash(along) * (s.hidden ? 0.3 : 1.0));
}
