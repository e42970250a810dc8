// @group(Noise) @alias(Hash) A number from 0 to 1 for each cell, the same on every driver.
//   cell = ivec3(floor(8.0 * f.world)); Three whole numbers
float random(ivec3 cell) {
    uvec3 mixed = uvec3(cell) * uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    uint bits = mixed.x ^ mixed.y ^ mixed.z;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return float((bits ^ bits >> 13) & 0xffffu) / 65535.0;
}

// @group(Noise) Smooth value noise from 0 to 1, with blobs about one unit wide.
//   at = 4.0 * f.world; Where to read it
float noise(vec3 at) {
    at = clamp(at, -1e6, 1e6);
    ivec3 cell = ivec3(floor(at));
    vec3 t = smoothstep(0.0, 1.0, fract(at));
    vec4 low = vec4(random(cell), random(cell + ivec3(1, 0, 0)), random(cell + ivec3(0, 1, 0)), random(cell + ivec3(1, 1, 0)));
    vec4 high = vec4(random(cell + ivec3(0, 0, 1)), random(cell + ivec3(1, 0, 1)), random(cell + ivec3(0, 1, 1)), random(cell + 1));
    vec4 square = mix(low, high, t.z);
    vec2 line = mix(square.xy, square.zw, t.y);
    return mix(line.x, line.y, t.x);
}

// @group(Noise) @alias(Clouds) Value noise with one layer of finer detail on top.
//   at = 4.0 * f.world; Where to read it
float cloudNoise(vec3 at) { return (2.0 * noise(at) + noise(at * 2.3 + 17.0)) / 3.0; }
