#pragma effect 1
// Two lines with a gap between them.

uniform float width = 12.0;     // @range(0, 64) @pixels
uniform vec3 color = vec3(1.0); // @color

#pragma silhouette width(width)

#pragma pass lines draw(silhouette)
vec4 lines(Fragment f) {
    Silhouette s = silhouette(f.pixel);
    return vec4(color, coverage(s, width) - coverage(s, 0.7 * width) + coverage(s, 0.3 * width));
}
