// Reads the shadow maps. Every point is an offset from the eye, and every result is 1 in the open and 0 in shadow.

// The mean of a square of four by four texels. Glass is drawn into a map as a pattern of that size, which this undoes.
float limnBoxOfShadow(sampler2DShadow map, vec3 at) {
    vec2 size = vec2(textureSize(map, 0));
    vec2 cell = floor(at.xy * size), part = at.xy * size - cell;
    mat3x2 weights = mat3x2(2.0 - part, vec2(1.0), 1.0 + part);
    mat3x2 places = mat3x2(cell - 1.5 + 1.0 / weights[0], cell + 0.5, cell + 1.5 + part / weights[2]);
    float sum = 0.0;
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x)
            sum += weights[x].x * weights[y].y * textureLod(map, vec3(vec2(places[x].x, places[y].y) / size, at.z), 0.0);
    return sum / 16.0;
}

// Four filtered taps, placed and weighted to make a tent three texels wide.
float limnTentOfShadow(sampler2DShadow map, vec3 at) {
    vec2 size = vec2(textureSize(map, 0));
    vec2 cell = floor(at.xy * size + 0.5);
    vec2 part = at.xy * size + 0.5 - cell;
    vec2 lowWeight = 3.0 - 2.0 * part, highWeight = 1.0 + 2.0 * part;
    vec2 low = (cell - 1.5 + (2.0 - part) / lowWeight) / size, high = (cell + 0.5 + part / highWeight) / size;
    return (lowWeight.x * lowWeight.y * textureLod(map, vec3(low, at.z), 0.0) +
            highWeight.x * lowWeight.y * textureLod(map, vec3(high.x, low.y, at.z), 0.0) +
            lowWeight.x * highWeight.y * textureLod(map, vec3(low.x, high.y, at.z), 0.0) +
            highWeight.x * highWeight.y * textureLod(map, vec3(high, at.z), 0.0)) / 16.0;
}

#ifdef LIMN_SHADOWS
uniform sampler2DShadow limnShadow;

float limnSunMapAt(vec3 at) {
    at.z = min(at.z, 0.99999); // the floor may lie beyond the casters
#ifdef LIMN_TRANSPARENT_SHADOWS
    return limnBoxOfShadow(limnShadow, at);
#else
    return limnTentOfShadow(limnShadow, at);
#endif
}

#ifdef LIMN_CASCADES
// A cell's size and their count. Then for each, from the finest on: the shift and the scale from the finest's clip space.
uniform vec4 limnCascades[7];

float limnInCascade(int index, vec3 at, vec3 lift) {
    vec4 cascade = limnCascades[1 + index];
    vec2 inView = clamp(at.xy * cascade.z + cascade.xy + lift.xy, -0.993, 0.993);
    int across = int(1.0 / limnCascades[0].x + 0.5);
    return limnSunMapAt(vec3((vec2(index % across, index / across) + 0.5 + 0.5 * inView) * limnCascades[0].xy,
                             0.5 + 0.5 * (at.z + lift.z / cascade.z)));
}

// The finest cascade that holds the point. Toward its edge it gives way to the next.
float limnSunShadowAt(vec3 point, vec3 normal) {
    vec3 at = (limnEyeToShadow * vec4(point, 1.0)).xyz, lift = mat3(limnEyeToShadow) * normal * (2.5 * limn.shadowTexel);
    int chosen = int(limnCascades[0].z) - 1;
    float share = 1.0;
    for (int index = 4; index >= 0; --index) {
        vec2 inView = abs(at.xy * limnCascades[1 + index].z + limnCascades[1 + index].xy);
        float inside = (0.98 - max(inView.x, inView.y)) * 12.0;
        bool holds = inside > 0.0 && index < chosen;
        share = holds ? min(inside, 1.0) : share;
        chosen = holds ? index : chosen;
    }
    float sum = 0.0, left = 1.0;
    do {
        sum += left * share * limnInCascade(chosen++, at, lift);
        left *= 1.0 - share;
        share = 1.0;
    } while (left > 0.0);
    return sum;
}
#else
float limnSunShadowAt(vec3 point, vec3 normal) {
    return limnSunMapAt((limnEyeToShadow * vec4(point + normal * 2.5 * limn.shadowTexel, 1.0)).xyz * 0.5 + 0.5);
}
#endif
#endif

#if defined(LIMN_LAMPS) || defined(LIMN_LAMP_SHADOWS)
// As core/frame/Lamps.cpp packs them: a header, four texels for each lamp, then the matrices of the shadow map's views.
// The header has the count of lamps, the cells across the map, and a cell's side in texels.
layout(std140) uniform LimnLamps { vec4 limnLamps[1 + 12 * limnMostSources]; };
#endif

#ifdef LIMN_LAMP_SHADOWS
uniform sampler2DShadow limnLampShadow;

mat4 limnLampMatrix(int index) {
    int at = 1 + 4 * (limnMostSources + index);
    return mat4(limnLamps[at], limnLamps[at + 1], limnLamps[at + 2], limnLamps[at + 3]);
}

bool limnIsInView(vec4 clip, float edge) { return max(abs(clip.x), abs(clip.y)) < edge * clip.w; }

// Turns a way from the lamp so that its face of the cube looks along -z. The faces are +x, +y, +z, then the opposite ones.
int limnOntoFace(inout vec3 way) {
    vec3 size = abs(way);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    way = axis == 0 ? way.yzx : axis == 1 ? way.zxy : way;
    bool opposite = way.z < 0.0;
    way.yz *= opposite ? 1.0 : -1.0;
    return opposite ? axis + 3 : axis;
}

// `range` is the distance from the lamp, or 1 from a directional one.
float limnLampShadowAt(int lamp, vec3 point, vec3 normal, float range) {
    vec4 views = limnLamps[4 + 4 * lamp]; // first cell, first matrix, matrices (and a half if the last is a cube's), share of a cell in use
    if (views.z == 0.0) return 1.0;
    int chosen = 0, last = int(views.z) - 1;
    while (chosen < last && !limnIsInView(limnLampMatrix(int(views.y) + chosen) * vec4(point, 1.0), 0.95)) ++chosen;
    mat4 matrix = limnLampMatrix(int(views.y) + chosen);
    float texel = 2.0 * range / (length(vec3(matrix[0].x, matrix[1].x, matrix[2].x)) * views.w * limnLamps[0].z);
    point += normal * (3.0 * texel);
    int cell = int(views.x) + chosen, across = int(limnLamps[0].y);
    if (float(chosen) + 1.5 == views.z) {
        point -= limnLamps[1 + 4 * lamp].xyz;
        cell += limnOntoFace(point);
    }
    vec4 clip = matrix * vec4(point, 1.0);
    vec3 inView = clip.xyz / clip.w * 0.5 + 0.5;
    vec2 place = (vec2(cell % across, cell / across) + 0.5 + (inView.xy - 0.5) * views.w) / float(across);
    float lit = limnBoxOfShadow(limnLampShadow, vec3(place, min(inView.z, 0.99999)));
    return limnIsInView(clip, 1.0) ? lit : 1.0;
}
#endif
