#pragma effect 1
// Draws a mesh flat, each vertex at its place in a map, while its material sees it where it stands in the world.
// Alpha is 1, so that adding the samples up also counts them.

uniform sampler2D places; // @data Two texels for each vertex, each with the bytes of one float
uniform int reading;      // @choice(member, unlit, addedColor, addedAlpha, stretch, normal, tangent)
uniform vec3 members;     // Of a Surface, by their places

float numberAt(int index) {
    int width = textureSize(places, 0).x;
    uvec4 bytes = uvec4(round(255.0 * texelFetch(places, ivec2(index % width, index / width), 0)));
    return uintBitsToFloat(bytes.r | bytes.g << 8u | bytes.b << 16u | bytes.a << 24u);
}

// The canvas's matrix takes the whole world to one point, so the shift alone places a vertex.
void flatten(inout Vertex v) { v.shift = vec2(numberAt(2 * gl_VertexID), numberAt(2 * gl_VertexID + 1)); }

// Runs before the material.
#pragma pass lookHeadOn draw(all)
vec4 lookHeadOn(inout Fragment f) {
    f.toEye = f.normal;
    return vec4(0.0);
}

#pragma pass ofSurface draw(all) vertex(flatten)
vec4 ofSurface(Fragment f) {
    vec3 first = limnSurfaceValue(int(members.x)).rgb;
    if (reading == 0) return vec4(first, 1.0);
    vec3 second = limnSurfaceValue(int(members.y)).rgb;
    float third = limnSurfaceValue(int(members.z)).x;
    if (reading == 4) // a tangent, turned about a normal by some degrees
        return vec4(unit(cos(radians(third)) * first + sin(radians(third)) * cross(second, first)), 1.0);
    if (reading == 1) return vec4(first + second, 1.0);
    // The most transparent blend that adds this light to black.
    vec3 added = max(first + second, 0.0) * clamp(third, 0.0, 1.0);
    float alpha = min(max(added.r, max(added.g, added.b)), 1.0);
    return vec4(reading == 2 ? added / max(alpha, 1e-6) : vec3(alpha), 1.0);
}

// The tangent's alpha counts only the samples that are right-handed.
#pragma pass ofMesh draw(all) vertex(flatten)
vec4 ofMesh(Fragment f) { return reading == 5 ? vec4(f.normal, 1.0) : vec4(f.tangent.xyz, f.tangent.w > 0.0); }
