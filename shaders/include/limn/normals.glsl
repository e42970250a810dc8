// Making and joining normals. They are in the world and of unit length, unless named otherwise.

// @group(Normal) @alias(Perturb, Jitter) Leans a normal toward a vector, such as a noise less one half.
//   normal = f.normal; The normal
//   tilt = vec3(1.0, 0.0, 0.0); Only its part along the surface counts
//   strength = 0.5; @range(0, 2) At 1, a tilt of length 1 leans it by 45 degrees
vec3 tiltNormal(vec3 normal, vec3 tilt, float strength) {
    vec3 n = unit(normal);
    return unit(n + (tilt - n * dot(n, tilt)) * clamp(strength, -1e6, 1e6));
}

// @group(Normal) @alias(Bump, Height To Normal) The normal of a surface that is raised by a height.
//   normal = f.normal; The normal before it is raised
//   height = sin(20.0 * f.world.x); Any pattern
//   depth = 0.02; @range(0, 0.2) What a height of 1 is, in the world's units
vec3 normalFromHeight(Fragment f, vec3 normal, float height, float depth) {
    vec3 across = cross(dFdy(f.world), f.normal);
    vec3 up = cross(f.normal, dFdx(f.world));
    float area = dot(dFdx(f.world), across);
    vec3 rise = dFdx(height) * across + dFdy(height) * up;
    return tiltNormal(normal, area == 0.0 ? vec3(0.0) : -rise / area, depth);
}

// How far a normal leans from the mesh's: the tangent of the angle, as a vector along the surface.
vec3 tiltOfNormal(Fragment f, vec3 normal) {
    vec3 n = unit(normal);
    return (n - f.normal * dot(n, f.normal)) / max(dot(n, f.normal), 0.01);
}

// @group(Normal) @alias(Normal Strength, Flatten Normal) Makes a normal's bumps steeper or flatter.
//   normal = f.normal; The bumpy normal
//   strength = 0.5; @range(0, 4) 0 gives the mesh's normal
vec3 scaleNormal(Fragment f, vec3 normal, float strength) { return tiltNormal(f.normal, tiltOfNormal(f, normal), strength); }

// @group(Normal) @alias(Normal Blend, Detail Normal, Combine Normals) Both normals' bumps at once: their slopes add up.
//   base = f.normal; One bumpy normal
//   detail = f.normal; The other
vec3 blendNormals(Fragment f, vec3 base, vec3 detail) { return tiltNormal(f.normal, tiltOfNormal(f, base) + tiltOfNormal(f, detail), 1.0); }

// @group(Normal) @alias(Faceted, Low Poly, True Normal) The triangle's own normal.
vec3 flatNormal(Fragment f) {
    vec3 n = unit(cross(unit(dFdx(f.world)), unit(dFdy(f.world))));
    return dot(n, f.normal) < 0.0 ? -n : n;
}

// @group(Normal) @alias(Normal Unpack) A normal map's texel as a normal in tangent space.
//   texel = vec3(0.5, 0.5, 1.0); From a texture marked as data
vec3 unpackNormal(vec3 texel) { return unit(2.0 * texel - 1.0); }

vec2 tiltOfTexel(vec3 texel) { return (2.0 * texel.xy - 1.0) / max(2.0 * texel.z - 1.0, 0.01); }

// @group(Normal) @alias(Transform, TBN) Takes a normal from tangent space, where x and y follow u and v, to the world.
//   normal = vec3(0.0, 0.0, 1.0); In tangent space
//   uv = f.uv; The coordinates that it was read at
vec3 tangentToWorld(Fragment f, vec3 normal, vec2 uv) {
    vec2 across = dFdx(uv);
    vec2 up = dFdy(uv);
    float side = sign(across.x * up.y - across.y * up.x) * (f.front ? 1.0 : -1.0);
    vec3 alongU = unit(dFdx(f.world) * up.y - dFdy(f.world) * across.y);
    vec3 alongV = unit(dFdy(f.world) * across.x - dFdx(f.world) * up.x);
    vec3 tilt = (normal.x * alongU + normal.y * alongV) * side;
    return unit(tilt + f.normal * (normal.z - dot(tilt, f.normal)));
}

// @group(Normal) @alias(Normal Map, Sample Normal) The normal from a normal map. The mesh needs no tangents.
//   map = ; @data @empty(normal) In tangent space, green up
//   uv = f.uv; Where to read it
//   strength = 1.0; @range(0, 2) 0 ignores the map
vec3 readNormalMap(Fragment f, sampler2D map, vec2 uv, float strength) {
    return tangentToWorld(f, vec3(tiltOfTexel(texture(map, uv).rgb) * strength, 1.0), uv);
}
