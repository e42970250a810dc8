// Shader Graph's nodes, where GLSL and Limn's library have nothing that means the same.

// Unity's world and objects are Limn's with x mirrored.
vec3 mirrored(vec3 vector) { return vec3(-vector.x, vector.yz); }

mat4 mirroredMatrix(mat4 matrix) {
    const vec4 mirror = vec4(-1.0, 1.0, 1.0, 1.0);
    return mat4(-matrix[0] * mirror, matrix[1] * mirror, matrix[2] * mirror, matrix[3] * mirror);
}

mat4 objectToWorldMatrix(Vertex v) { return mirroredMatrix(v.toWorld); }
mat4 objectToWorldMatrix(Fragment f) { return mirroredMatrix(objectMatrix()); }
mat4 worldToViewMatrix() { return mat4(-limn.view[0], limn.view[1], limn.view[2], limn.view[3]); }
vec3 worldToView(vec3 direction) { return directionInView(mirrored(direction)); }
vec3 transformPoint(mat4 matrix, vec3 point) { return (matrix * vec4(point, 1.0)).xyz; }
vec3 scaleOf(mat4 matrix) { return vec3(length(matrix[0].xyz), length(matrix[1].xyz), length(matrix[2].xyz)); }
vec3 normalInLimn(Vertex v, vec3 normal) { return unit(mirrored(normal) * inverse(mat3(v.toWorld))); }
vec3 worldNormal(Vertex v) { return mirrored(v.normal); }
vec3 worldNormal(Fragment f) { return mirrored(f.front ? f.normal : -f.normal); }
vec3 objectNormal(Vertex v) { return mirrored(v.localNormal); }
vec3 objectNormal(Fragment f) { return unit(worldNormal(f) * mat3(objectToWorldMatrix(f))); }
vec3 viewDirection(Vertex v) { return mirrored(towardEye(v.world)); }
vec3 viewDirection(Fragment f) { return mirrored(f.toEye); }
vec2 screenPosition(Vertex v) { return toPixel(v.world) / limn.size; }
vec2 screenPosition(Fragment f) { return f.screen; }
vec3 worldPosition(Point at) { return mirrored(at.world); }
vec3 objectPosition(Point at) { return mirrored(at.local); }
vec3 worldTangent(Point at) { return mirrored(unit(at.tangent.xyz)); }
vec3 worldBitangent(Point at) { return cross(worldTangent(at), worldNormal(at)) * at.tangent.w; }
mat3 tangentMatrix(Point at) { return mat3(worldTangent(at), worldBitangent(at), worldNormal(at)); }
vec3 viewVector(Point at) { return mirrored(limn.orthographic ? -limn.forward * viewDepth(at.world) : limn.eye - at.world); }
vec3 worldToObjectPoint(Point at, vec3 point) { return transformPoint(inverse(objectToWorldMatrix(at)), point); }
vec3 worldToObjectDirection(Point at, vec3 direction) { return inverse(mat3(objectToWorldMatrix(at))) * direction; }
vec4 rawScreenPosition(Point at) { return vec4(screenPosition(at), reversedDepth(viewDepth(at.world)), 1.0) * (limn.orthographic ? 1.0 : viewDepth(at.world)); }

// A negative base has a power only with a whole exponent.
T power(T base, T exponent) {
    T ofNegative = (1.0 - sign(fract(exponent))) * (1.0 - 2.0 * mod(exponent, 2.0));
    return pow(max(abs(base), 1e-30), exponent) * mix(ofNegative, T(1.0), step(0.0, base));
}

// It has the sign of the first value.
T remainder(T a, T b) { return a - b * trunc(a / b); }

T remapRange(T value, vec2 from, vec2 to) { return to.x + (value - from.x) * ((to.y - to.x) / (from.y - from.x)); }
float sineHash(vec2 seed) { return fract(43758.5453 * sin(mod(dot(seed, vec2(12.9898, 78.233)), 6.2831853))); }
T noiseSineWave(T x, vec2 range) { return sin(x) + mix(T(range.x), T(range.y), fract(43758.5453 * sin(91.2228 * (sin(x) - sin(x + 1.0))))); }
float fresnelEffect(vec3 normal, vec3 toEye, float exponent) { return power(1.0 - saturate(dot(unit(normal), unit(toEye))), exponent); }

// Schlick's estimate of the light that a boundary lets through.
float transmittedShare(vec3 incident, vec3 normal, float ratio) {
    float f0 = power((1.0 - ratio) / (1.0 + ratio), 2.0);
    float cosine = ratio > 1.0 ? -dot(refract(incident, normal, ratio), normal) : -dot(incident, normal);
    return (1.0 - f0) * (1.0 - power(1.0 - saturate(cosine), 5.0));
}

// 1 in each channel whose bit is set.
vec4 channelsOf(float bits) { return mod(floor(bits / vec4(1.0, 2.0, 4.0, 8.0)), 2.0); }

vec4 decodedColor(vec4 srgb) { return vec4(srgbToLinear(srgb.rgb), srgb.a); }
float linearShare(float from, float to, float time) { return saturate((time - from) / max(to - from, 1e-6)); }
float fixedShare(float from, float to, float time) { return step(0.01, linearShare(from, to, time)); }
vec3 withSaturation(vec3 color, float saturation) { return mix(vec3(luminanceOf(color)), color, saturation); }
vec3 withContrast(vec3 color, float contrast) { return mix(vec3(0.21763764), color, contrast); }
float nearColor(vec3 color, vec3 key, float range, float fuzziness) { return saturate(1.0 - (distance(color, key) - range) / max(fuzziness, 1e-5)); }
vec3 replaceColor(vec3 color, vec3 from, vec3 to, float range, float fuzziness) { return mix(color, to, nearColor(color, from, range, fuzziness)); }

// Takes the white that the two values name to D65, by scaling the responses of the eye's cones.
vec3 whiteBalance(vec3 color, float temperature, float tint) {
    const mat3 xyzToCones = mat3(0.7328, -0.7036, 0.003, 0.4296, 1.6975, 0.0136, -0.1624, 0.0061, 0.9834);
    const mat3 rgbToCones = mat3(0.390405, 0.0708416, 0.0231082, 0.549941, 0.963172, 0.128021, 0.00892632, 0.00135775, 0.936245);
    float x = 0.31271 - temperature / (temperature < 0.0 ? 6.0 : 12.0);
    float y = x * (2.87 - 3.0 * x) - 0.27509507 + tint / 12.0;
    vec3 white = xyzToCones * vec3(x, y, 1.0 - x - y) / y;
    return inverse(rgbToCones) * (rgbToCones * color * vec3(0.949237, 1.03542, 1.08728) / white);
}

// The fit that Unity uses, which is not linear light.
vec3 blackbody(float kelvin) {
    float falling = pow(max(kelvin, 1.0), -1.5), rising = log(max(kelvin, 1.0));
    float green = kelvin > 6500.0 ? 3.52e7 * falling + 184.0 : 100.04 * rising - 623.6;
    return saturate(vec3(5.61e7 * falling + 148.0, green, 194.18 * rising - 1448.6) / 255.0) * min(kelvin / 1000.0, 1.0);
}

T overlaid(T base, T layer) { return mix(1.0 - 2.0 * (1.0 - base) * (1.0 - layer), 2.0 * base * layer, step(base, T(0.5))); }
T burnBlend(T base, T layer, float opacity) { return mix(base, 1.0 + (layer - 1.0) / (base + 1e-12), opacity); }
T dodgeBlend(T base, T layer, float opacity) { return mix(base, base / clamp(1.0 - layer, 1e-6, 0.999999), opacity); }
T linearLightBlend(T base, T layer, float opacity) { return mix(base, mix(max(base + 2.0 * layer - 1.0, 0.0), min(base + 2.0 * layer - 1.0, 1.0), step(0.5, layer)), opacity); }
T pinLightBlend(T base, T layer, float opacity) { return mix(base, mix(min(2.0 * base, layer), max(2.0 * base - 1.0, layer), step(0.5, layer)), opacity); }
T softLightBlend(T base, T layer, float opacity) { return base + opacity * (2.0 * layer - 1.0) * (mix(base * (2.0 - base), sqrt(max(base, 0.0)), step(0.5, layer)) - base); }
T vividLightBlend(T base, T layer, float opacity) { return mix(base, mix(1.0 + (layer - 1.0) / max(2.0 * base, 2e-6), layer / max(2.0 - 2.0 * base, 2e-6), step(0.5, base)), opacity); }

// Bayer's pattern of four by four.
float ditherThreshold(vec2 screen) {
    ivec2 cell = ivec2(screen * limn.size);
    ivec2 ranks = (2 * (ivec2(cell.x ^ cell.y) >> ivec2(0, 1) & 1)) + (ivec2(cell.x) >> ivec2(0, 1) & 1);
    return float(4 * ranks.x + ranks.y + 1) / 17.0;
}

vec3 summedNormal(vec3 a, vec3 b) { return unit(vec3(a.xy + b.xy, a.z * b.z)); }
vec3 reconstructedNormal(vec2 tilt) { return unit(vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)))); }
vec4 unpackedNormal(vec4 texel) { return vec4(reconstructedNormal(2.0 * texel.xy - 1.0), texel.a); }
vec3 normalStrength(vec3 normal, float strength) { return vec3(normal.xy * strength, mix(1.0, normal.z, saturate(strength))); }

// The detail, turned as +z must be to become the base.
vec3 reorientedNormal(vec3 base, vec3 detail) {
    vec3 halfway = base + vec3(0.0, 0.0, 1.0), flipped = vec3(-detail.xy, detail.z);
    return halfway * (dot(halfway, flipped) / halfway.z) - flipped;
}

vec3 raisedNormal(Fragment f, float height, float strength) { return mirrored(normalFromHeight(f, f.normal, height, strength)); }

vec3 normalFromTexture(sampler2D map, vec2 uv, float offset, float strength) {
    vec2 away = vec2(0.1 * offset * offset * offset, 0.0);
    vec2 falls = texture(map, uv).r - vec2(texture(map, uv + away).r, texture(map, uv + away.yx).r);
    return unit(vec3(falls * strength, 1.0));
}

// A probe has the roughness r at the level 6 r (1.7 - 0.7 r).
vec3 reflectionProbe(vec3 direction, float level) { return reflectedLight(mirrored(unit(direction)), (1.7 - sqrt(2.89 - 2.8 * saturate(level / 6.0))) / 1.4); }

vec4 texelSizeOf(sampler2D map) { return vec4(1.0 / vec2(textureSize(map, 0)), textureSize(map, 0)); }
vec4 texelSizeOf(ScreenTexture screen) { return vec4(1.0 / limn.size, limn.size); }
vec4 texelSizeOf(DepthTexture depths) { return vec4(1.0 / limn.size, limn.size); }
vec4 texelSizeOf(NormalTexture normals) { return vec4(1.0 / limn.size, limn.size); }
float levelOfDetail(sampler2D map, vec2 uv) { return log2(max(length(dFdx(uv) * texelSizeOf(map).zw), length(dFdy(uv) * texelSizeOf(map).zw))); }

// The four texels that filtering mixes, counterclockwise from the upper left.
vec4 gatheredReds(sampler2D map, vec2 uv, vec2 offset) {
    vec4 texel = texelSizeOf(map);
    vec4 box = ((floor(uv * texel.zw - 0.5) + offset).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) * texel.xyxy;
    return vec4(textureLod(map, box.xw, 0.0).r, textureLod(map, box.zw, 0.0).r, textureLod(map, box.zy, 0.0).r, textureLod(map, box.xy, 0.0).r);
}

vec3 triplanarShares(vec3 normal, float sharpness) { return power(abs(normal), vec3(sharpness)) / dot(power(abs(normal), vec3(sharpness)), vec3(1.0)); }
vec4 triplanarColor(sampler2D map, vec3 at, vec3 normal, float sharpness) { return mat4(texture(map, at.zy), texture(map, at.xz), texture(map, at.xy), vec4(0.0)) * vec4(triplanarShares(normal, sharpness), 0.0); }
vec3 summedTilt(vec4 texel, vec3 normal) { return vec3(unpackedNormal(texel).xy + normal.xy, unpackedNormal(texel).z * normal.z); }

vec3 triplanarBumps(sampler2D map, vec3 at, vec3 normal, float sharpness) {
    vec3 alongX = summedTilt(texture(map, at.zy), normal.zyx).zyx;
    vec3 alongY = summedTilt(texture(map, at.xz), normal.xzy).xzy;
    return unit(mat3(alongX, alongY, summedTilt(texture(map, at.xy), normal)) * triplanarShares(normal, sharpness));
}

// The integer hash behind Unity's deterministic noises: two numbers from 0 to 1.
vec2 cellHash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(round(cell))) ^ uvec2(0u, 1103515245u);
    uint mixed = (bits.x + bits.y) * bits.y;
    mixed = (mixed ^ mixed >> 5u) * 0x27d4eb2du;
    return vec2(uvec2(mixed, bits.y ^ mixed << 3u) >> 8u) / 16777215.0;
}

// Three layers of value noise, the finest of them the faintest.
float simpleNoise(vec2 uv, float scale, bool legacy) {
    float sum = 0.0;
    for (int layer = 0; layer < 3; ++layer) {
        vec2 at = uv * scale / exp2(float(layer)), share = smoothstep(0.0, 1.0, fract(at));
        vec4 corners;
        for (int corner = 0; corner < 4; ++corner) {
            vec2 cell = floor(at) + vec2(corner % 2, corner / 2);
            corners[corner] = legacy ? sineHash(cell) : cellHash(cell).x;
        }
        vec2 rows = mix(corners.xz, corners.yw, share.x);
        sum += mix(rows.x, rows.y, share.y) * exp2(float(layer - 3));
    }
    return sum;
}

float permuted(float x) { return remainder((34.0 * x + 1.0) * x, 289.0); }

float gradientNoise2D(vec2 uv, float scale, bool legacy) {
    vec2 at = uv * scale, within = fract(at);
    vec4 corners;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 side = vec2(corner % 2, corner / 2), cell = floor(at) + side, wrapped = remainder(cell, vec2(289.0));
        float x = legacy ? 2.0 * fract(permuted(permuted(wrapped.x) + wrapped.y) / 41.0) - 1.0 : cellHash(cell).x;
        corners[corner] = dot(normalize(vec2(x - floor(x + 0.5), abs(x) - 0.5)), within - side);
    }
    vec2 share = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
    vec2 rows = mix(corners.xz, corners.yw, share.x);
    return mix(rows.x, rows.y, share.y) + 0.5;
}

// The distance to the nearest point, and a number for that point's cell.
vec2 voronoiCells(vec2 uv, float angleOffset, float density, bool legacy) {
    vec2 at = uv * density, nearest = vec2(8.0, 0.0);
    for (int neighbor = 0; neighbor < 9; ++neighbor) {
        vec2 cell = floor(at) + vec2(neighbor % 3 - 1, neighbor / 3 - 1);
        vec2 angles = angleOffset * (legacy ? fract(sin(mat2(15.27, 47.63, 99.41, 89.98) * cell)) : cellHash(cell));
        vec2 point = 0.5 + 0.5 * vec2(sin(angles.y), cos(angles.x));
        float away = distance(cell + point, at);
        nearest = away < nearest.x ? vec2(away, point.x) : nearest;
    }
    return nearest;
}

// It fades to the mean where the squares are smaller than pixels.
vec3 checkerboard(vec2 uv, vec3 first, vec3 second, vec2 frequency) {
    vec2 at = (uv + 0.5) * frequency, aPixel = max(sqrt(dFdx(at) * dFdx(at) + dFdy(at) * dFdy(at)), 1e-9);
    vec2 sides = clamp(0.35 * (abs(4.0 * fract(at + 0.25) - 2.0) - 1.0) / aPixel, -1.0, 1.0);
    return mix(first, second, 0.5 + 0.5 * sides.x * sides.y * sqrt(saturate(1.1 - max(aPixel.x, aPixel.y))));
}

// 1 where the value is below 1, with an edge of one pixel.
float filledBelowOne(float value) { return saturate((1.0 - value) / max(fwidth(value), 1e-9)); }

float ellipse(vec2 uv, float width, float height) { return filledBelowOne(length((2.0 * uv - 1.0) / vec2(width, height))); }

float rectangle(vec2 uv, float width, float height) {
    vec2 beyond = abs(2.0 * uv - 1.0) - vec2(width, height), pixels = beyond / max(fwidth(beyond), 1e-9);
    return saturate(1.0 - max(pixels.x, pixels.y));
}

float roundedRectangle(vec2 uv, float width, float height, float radius) {
    float corner = max(min(2.0 * abs(radius), min(abs(width), abs(height))), 1e-5);
    return filledBelowOne(length(max(abs(2.0 * uv - 1.0) - vec2(width, height) + corner, 0.0)) / corner);
}

// The point, turned and mirrored into the half of a side that stands across +x. The first side is at the bottom.
vec2 foldedToSide(vec2 point, float sides) {
    float wedge = 6.2831853 / sides;
    float angle = abs(mod(atan(point.x, -point.y) + 0.5 * wedge, wedge) - 0.5 * wedge);
    return length(point) * vec2(cos(angle), sin(angle));
}

float polygon(vec2 uv, float sides, float width, float height) { return filledBelowOne(foldedToSide((2.0 * uv - 1.0) / vec2(width, height), sides).x / cos(3.1415927 / sides)); }

float roundedPolygon(vec2 uv, float width, float height, float sides, float roundness) {
    float toCorner = 3.1415927 / floor(abs(sides));
    vec2 point = foldedToSide((2.0 * uv - 1.0) / vec2(width, height), floor(abs(sides))) / cos(toCorner);
    float straight = tan(toCorner * (1.0 - clamp(roundness, 1e-6, 1.0)));
    vec2 center = vec2(straight / tan(toCorner), straight);
    return filledBelowOne(point.y < center.y ? point.x : center.x + distance(point, center));
}

// `reversed` is 1 along an axis that counts from its far end.
vec2 flipbook(vec2 uv, vec2 tiles, float frame, vec2 reversed) {
    float index = floor(remainder(frame + 1e-5, tiles.x * tiles.y)), row = floor((index + 0.5) / tiles.x);
    vec2 tile = vec2(index - row * tiles.x, row);
    return (uv + mix(tile, tiles - 1.0 - tile, reversed)) / tiles;
}

vec2 polarCoordinates(vec2 uv, vec2 center, float radialScale, float lengthScale) { return vec2(2.0 * distance(uv, center) * radialScale, atan(uv.x - center.x, uv.y - center.y) / 6.28 * lengthScale); }
vec2 radialShear(vec2 uv, vec2 center, vec2 strength, vec2 offset) { return uv + offset + strength * dot(uv - center, uv - center) * vec2(uv.y - center.y, center.x - uv.x); }
vec2 spherize(vec2 uv, vec2 center, vec2 strength, vec2 offset) { return uv + offset + strength * power(distance(uv, center), 4.0) * (uv - center); }

// Turns the coordinates clockwise, and so the pattern counterclockwise.
vec2 turnedUv(vec2 uv, vec2 center, float angle) { return center + mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * (uv - center); }

vec2 twirl(vec2 uv, vec2 center, float strength, vec2 offset) { return turnedUv(uv, center, -strength * distance(uv, center)) + offset; }

// The amplitude is in centimeters.
vec2 parallaxShifted(Point at, vec2 uv, float height, float amplitude) {
    vec3 toEye = viewDirection(at) * tangentMatrix(at);
    return uv + 0.01 * amplitude * (height - 0.5) * toEye.xy / (toEye.z + 0.42);
}

// Steps down the sight line until it is under the heights, which the weights pick from the map's channels.
vec2 parallaxOcclusion(Fragment f, sampler2D map, vec4 weights, vec2 uv, vec2 amplitude, float steps) {
    vec3 toEye = viewDirection(f) * tangentMatrix(f);
    vec2 slant = -0.01 * amplitude * toEye.xy / max(toEye.z, 0.05);
    float stride = 1.0 / clamp(floor(steps), 1.0, 256.0), depth = 0.0, above = 1.0 - dot(textureLod(map, uv, 0.0), weights);
    for (int taken = 0; taken < 256 && above > 0.0 && depth < 1.0; ++taken) {
        float next = 1.0 - depth - stride - dot(textureLod(map, uv + slant * (depth + stride), 0.0), weights);
        depth += next > 0.0 ? stride : stride * above / (above - next);
        above = next;
    }
    return uv + slant * depth;
}
