#pragma effect 1
// A material: stripes, lit by the sun and the sky.

// Each uniform gets a row in the property panel. The comment holds its hints and its tooltip.
uniform vec4 color = vec4(0.95, 0.9, 0.8, 1.0);  // @color Base colour
uniform sampler2D colorMap;                      // Multiplies the base colour
uniform vec3 stripeColor = vec3(0.9, 0.3, 0.25); // @color Colour of the stripes
uniform float stripes = 4.0;                     // @range(0, 20) Stripes in one unit of the mesh's height

// draw(surface) makes this file a material. The function returns linear colour.
#pragma pass shade draw(surface) opacity(color)
vec4 shade(Fragment f) {
    vec4 base = color * texture(colorMap, f.uv);
    float stripe = smoothstep(0.0, 0.2, sin(radians(360.0) * f.local.y * stripes));
    vec3 light = sunLight(f) * max(dot(f.normal, limn.sunDirection), 0.0) + ambientLight(f.normal);
    return vec4(mix(base.rgb, stripeColor, stripe) * light, base.a);
}
