#pragma effect 1
// A line round the targets.

uniform vec4 color = vec4(1.0, 0.8, 0.1, 1.0); // @color Colour of the line
uniform float width = 5.0;                     // @range(0, 32) @pixels Width of the line

#pragma silhouette width(width)

#pragma pass line draw(silhouette)
vec4 line(Fragment f) {
    Silhouette s = silhouette(f.pixel);
    return vec4(color.rgb, color.a * coverage(s, width));
}
