#pragma effect 1
// A line around the targets that changes color toward its outside.

// Each uniform gets a row in the property panel. The comment holds its hints and its tooltip.
uniform float width = 10.0;                          // @range(0, 64) @pixels Width of the line
uniform vec4 innerColor = vec4(1.0, 0.9, 0.3, 1.0);  // @color Next to the targets
uniform vec4 outerColor = vec4(1.0, 0.2, 0.45, 1.0); // @color At the full width

// Limn measures the distance to the targets' silhouette this far out.
#pragma silhouette width(width)

// draw(silhouette) runs only for the pixels near it. coverage() anti-aliases both sides of the line.
#pragma pass line draw(silhouette) samples(edges) when(width)
vec4 line(Fragment f) {
    Silhouette s = silhouette(f.pixel);
    vec4 color = mix(innerColor, outerColor, clamp(s.distance / width, 0.0, 1.0));
    return vec4(color.rgb, color.a * coverage(s, width));
}
