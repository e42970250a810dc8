// What a pass reads of the scene and the targets, in terms of what every engine gives.

const float limnNothing = 1e29;

vec2 limnCenter(vec2 pixel) { return clamp(floor(pixel), vec2(0.0), hostSize() - 1.0) + 0.5; }
float shareAbove(float x, float level) { return float(x > level); }
vec4 bufferColor(sampler2D source, vec2 pixel) { return textureLod(source, pixel / hostSize(), 0.0); }
vec4 sceneColor(vec2 pixel) { return hostSceneColor(pixel / hostSize(), 0.0); }
vec4 blurredScene(vec2 pixel, float width) { return hostSceneColor(pixel / hostSize(), max(log2(max(width, 1.0)) - 1.0, 0.0)); }

bool isSky(vec2 pixel) { return hostSceneDepth(limnCenter(pixel) / hostSize()) > limnNothing; }
float sceneDepth(vec2 pixel) { return min(hostSceneDepth(limnCenter(pixel) / hostSize()), hostFarPlane()); }
vec3 scenePosition(vec2 pixel) { return fromPixel(limnCenter(pixel), sceneDepth(pixel)); }
int sceneId(vec2 pixel) { return isSky(pixel) ? 0 : 1; }

// Along the surface, on the side where it runs on more evenly.
vec3 limnSlope(vec2 pixel, vec2 way) {
    float here = sceneDepth(pixel);
    float before = abs(2.0 * sceneDepth(pixel - way) - sceneDepth(pixel - 2.0 * way) - here);
    float after = abs(2.0 * sceneDepth(pixel + way) - sceneDepth(pixel + 2.0 * way) - here);
    float side = before < after ? -1.0 : 1.0;
    return (fromPixel(limnCenter(pixel) + side * way, sceneDepth(pixel + side * way)) - scenePosition(pixel)) * side;
}

vec3 sceneNormal(vec2 pixel) {
    return isSky(pixel) ? vec3(0.0) : unit(cross(limnSlope(pixel, vec2(1.0, 0.0)), limnSlope(pixel, vec2(0.0, 1.0))));
}

#ifdef LIMN_MATERIAL
vec4 hostAim() { return vec4(0.0); }
float hostTargetDepth(vec2 uv) { return 1e30; }
vec3 hostTargetNormal(vec2 uv) { return vec3(0.0); }
bool hostIsCovered(vec2 uv) { return false; }
#endif

vec2 limnCorner(vec2 pixel, int corner, float spread) {
    return (limnCenter(pixel) + spread * vec2(float(corner % 2 * 2 - 1), float(corner / 2 * 2 - 1))) / hostSize();
}

// Of four samples around the pixel's center: the nearest and farthest depth in the targets' buffer, and the share that have one.
vec3 limnTargetSamples(vec2 pixel, float spread) {
    vec3 found = vec3(1e30, -1e30, 0.0);
    for (int corner = 0; corner < 4; ++corner) {
        float depth = hostTargetDepth(limnCorner(pixel, corner, spread));
        if (depth < limnNothing) found = vec3(min(found.x, depth), max(found.y, depth), found.z + 0.25);
    }
    return found;
}

// The depths between which the scene's surface is the one in the targets' buffer. The two are not sampled alike.
vec2 limnTargetSpan(vec2 pixel) {
    vec3 own = limnTargetSamples(pixel, hostAim().y), around = limnTargetSamples(pixel, 1.0 + hostAim().y);
    float slack = 2.0 * hostPixelSpan() * (hostOrthographic() ? 1.0 : own.x);
    return vec2(min(own.x, around.x) - slack, max(own.y, around.y) + slack);
}

bool limnShowsInScene(vec2 pixel) {
    if (!hostIsCovered(limnCenter(pixel) / hostSize())) return false;
    vec2 span = limnTargetSpan(pixel);
    float depth = sceneDepth(pixel);
    return depth >= span.x && depth <= span.y;
}

bool targetsEverything() { return hostAim().x == 0.0; }
bool limnListsTargets() { return hostAim().x == 1.0; }

bool isSolidTarget(vec2 pixel) {
    if (isSky(pixel)) return false;
    return targetsEverything() || limnShowsInScene(pixel) == limnListsTargets();
}

bool hasTarget(vec2 pixel) {
    if (limnListsTargets()) return hostIsCovered(limnCenter(pixel) / hostSize());
    return isSolidTarget(pixel);
}

float targetDepth(vec2 pixel) {
    if (limnListsTargets()) return min(limnTargetSamples(pixel, hostAim().y).x, hostFarPlane());
    return sceneDepth(pixel);
}

vec3 targetPosition(vec2 pixel) { return fromPixel(limnCenter(pixel), targetDepth(pixel)); }
vec3 targetNormal(vec2 pixel) { return hasTarget(pixel) ? hostTargetNormal(limnCenter(pixel) / hostSize()) : vec3(0.0); }

bool targetHidden(vec2 pixel) {
    if (!limnListsTargets() || !hasTarget(pixel)) return false;
    float nearest = limnTargetSpan(pixel).x;
    // Where a target stands on a floor, the floor may be nearer in the very pixel of the edge.
    for (int corner = 0; corner < 4; ++corner) {
        vec2 uv = limnCorner(pixel, corner, 1.0);
        if (hostIsCovered(uv) && hostSceneDepth(uv) >= nearest) return false;
    }
    return sceneDepth(pixel) < nearest;
}

bool isTarget(vec2 pixel) { return hasTarget(pixel) && !targetHidden(pixel); }

// Whether a pass that goes through walls is behind its own targets here.
bool limnIsBehindTargets(Fragment f) { return hostAim().w > 0.0 && hasTarget(f.pixel) && f.depth > limnTargetSpan(f.pixel).y; }

// The silhouette is searched in three buffers: tiles that the targets touch, tiles within reach of those, and for each
// pixel there the nearest covered one of its row.
uniform sampler2D limnTiles, limnNearTiles, limnRows;

vec2 limnTileCount() { return ceil(hostSize() / 16.0); }
bool limnIsSet(sampler2D tiles, vec2 pixel) { return textureLod(tiles, (floor(pixel / 16.0) + 0.5) / limnTileCount(), 0.0).r > 0.5; }
vec2 limnTileCorner(Fragment f) { return floor(f.screen * limnTileCount()) * 16.0; }

vec4 limnFindTiles(Fragment f) {
    for (int texel = 0; texel < 256; ++texel)
        if (hostIsCovered(limnCenter(limnTileCorner(f) + vec2(float(texel % 16), float(texel / 16))) / hostSize())) return vec4(1.0);
    return vec4(0.0);
}

vec4 limnFindNearTiles(Fragment f) {
    int reach = int(ceil((hostAim().z + 1.0) / 16.0));
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x)
            if (limnIsSet(limnTiles, limnTileCorner(f) + 16.0 * vec2(float(x), float(y)) + 8.0)) return vec4(1.0);
    return vec4(0.0);
}

// Pixels along the row to the first that is covered, or more than `reach`.
float limnSearchRow(vec2 pixel, float way, float reach) {
    float gone = 0.0;
    float last = min(reach, way > 0.0 ? hostSize().x - pixel.x : pixel.x);
    while (gone <= last) {
        vec2 at = pixel + vec2(way * gone, 0.0);
        float edge = gone + (way > 0.0 ? 15.5 - mod(at.x, 16.0) : mod(at.x, 16.0) - 0.5);
        if (limnIsSet(limnTiles, at))
            for (float end = min(edge, last); gone <= end; gone += 1.0)
                if (hostIsCovered((pixel + vec2(way * gone, 0.0)) / hostSize())) return gone;
        gone = edge + 1.0;
    }
    return 1e6;
}

// The offset, and how much of that pixel is covered.
vec4 limnFindRows(Fragment f) {
    vec2 pixel = limnCenter(f.pixel);
    if (!limnIsSet(limnNearTiles, pixel)) return vec4(0.0);
    float right = limnSearchRow(pixel, 1.0, hostAim().z + 1.0);
    float left = right > 0.0 ? limnSearchRow(pixel, -1.0, min(right, hostAim().z + 1.0)) : 1e6;
    if (min(left, right) >= 1e6) return vec4(0.0);
    float offset = left < right ? -left : right;
    return vec4(offset, limnTargetSamples(pixel + vec2(offset, 0.0), hostAim().y).z, 0.0, 1.0);
}

Silhouette silhouette(vec2 pixel) {
    Silhouette s;
    s.distance = 1e6;
    s.nearest = limnCenter(pixel);
    s.inside = false;
    s.hidden = false;
    if (!limnIsSet(limnNearTiles, pixel)) return s;
    vec2 center = s.nearest;
    for (float rise = 0.0; rise < min(s.distance + 0.5, hostAim().z + 1.5); rise += 1.0) {
        for (int side = -1; side < 2; side += 2) {
            vec2 row = limnCenter(center + vec2(0.0, rise * float(side)));
            vec2 found = textureLod(limnRows, row / hostSize(), 0.0).rg;
            vec2 nearest = row + vec2(round(found.x), 0.0);
            float apart = distance(nearest, center) + 0.5 - found.y;
            if (found.y > 0.125 && apart < s.distance) {
                s.distance = apart;
                s.nearest = nearest;
            }
        }
    }
    s.inside = s.distance < -0.375;
    if (!s.inside && s.distance <= hostAim().z + 1.0) s.hidden = targetHidden(s.nearest);
    return s;
}

float coverage(Silhouette s, float width) {
    // The picture is resolved already, so in an edge pixel the line must also cover what shows of the background.
    float own = clamp(0.5 - s.distance, 0.0, 1.0);
    return s.inside ? 0.0 : max(clamp(width - s.distance + 0.5, 0.0, 1.0) - own * own, 0.0);
}

// Glass, for an engine that has none: what shows through becomes light that the surface gives off.
void limnRefract(Fragment f, inout Surface s) {
    vec3 normal = unit(s.normal);
    float path = max(s.thickness, 0.0) * f.scale;
    vec3 exit = f.world + refract(-f.toEye, normal, 1.0 / max(s.ior, 1.0)) * path;
    float blur = hostSize().y * s.roughness * s.roughness * (0.06 + 0.5 * s.roughness);
    vec3 seen = blurredScene(f.pixel + toPixel(exit) - toPixel(f.world), blur).rgb;
    if (s.attenuationDistance > 0.0) seen *= pow(max(s.attenuationColor, 1e-6), vec3(path / s.attenuationDistance));
    float share = clamp(s.transmission, 0.0, 1.0) * (1.0 - s.metallic);
    s.emission += seen * s.color * share * (0.96 - 0.96 * pow(1.0 - min(abs(dot(normal, f.toEye)), 1.0), 5.0));
    s.color *= 1.0 - share;
}

vec4 transparentTarget(vec2 pixel) {
    bool isSeen = hasTarget(pixel) && !targetHidden(pixel);
    vec3 position = targetPosition(pixel);
    bool isSolid = isSolidTarget(pixel) && targetDepth(pixel) >= sceneDepth(pixel) - 4.0 * pixelSize(position);
    return isSeen && !isSolid ? vec4(position, 1.0) : vec4(0.0);
}
