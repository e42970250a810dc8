#pragma effect 1
// An even line around the targets' silhouette, with round corners.

uniform float width = 4.0;                            // @range(0, 256) @power(3) @pixels Width of the line
uniform vec4 color = vec4(1.0, 0.533, 0.0, 1.0);      // @color Color of the line
uniform vec4 hiddenColor = vec4(1.0, 0.533, 0.0, 0.3); // @alphaOnly(matchHidden) @color Where the target is behind another object
uniform bool matchHidden = false;                     // @label(Same color when hidden) @added(true) Hidden parts take the line's color, with an opacity of their own
uniform vec4 fill = vec4(1.0, 0.533, 0.0, 0.0);       // @color Tints the inside of the silhouette
uniform float softness = 0.0;                         // @range(0, 1) The fraction of the width over which the line fades out
uniform bool separate = false;                        // Also draw where one target stands in front of another

#pragma silhouette width(width) separate(separate)

#pragma pass inside draw(screen) samples(edges) when(fill)
vec4 inside(Fragment f) { return hasTarget(f.pixel) ? fill : vec4(0.0); }

#pragma pass line draw(silhouette) samples(edges) when(width)
vec4 line(Fragment f) {
    Silhouette s = silhouette(f.pixel);
    float fade = softness > 0.0 ? clamp((width - s.distance) / (width * min(softness, 1.0)), 0.0, 1.0) : 1.0;
    vec4 ink = s.hidden ? (matchHidden ? color * vec4(1.0, 1.0, 1.0, hiddenColor.a) : hiddenColor) : color;
    return vec4(ink.rgb, ink.a * coverage(s, width) * fade * fade);
}
