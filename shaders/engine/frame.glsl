// The functions that every stage of every program sees.

vec2 limnMapped(vec4 turn, vec3 shift, vec2 uv, vec2 uv2) { return mat2(turn.xy, turn.zw) * (shift.z > 0.0 ? uv2 : uv) + shift.xy; }

bool tangentsAreMade() {
#if defined(LIMN_MADE_TANGENTS)
    return true;
#else
    return false;
#endif
}

// One texel of a rectangle. On Mesa's software driver texelFetch is slower, since it looks up a level for each pixel.
#define limnAt(source, texel) texture(source, vec2(texel) + 0.5)

// A unit vector, folded onto a square.
vec2 limnFolded(vec2 v) { return (1.0 - abs(v.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(v, vec2(0.0))); }
vec4 limnPackNormal(vec3 normal) {
    vec2 onSquare = normal.xy / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-30);
    return (normal.z < 0.0 ? limnFolded(onSquare) : onSquare).xyxy * 0.5 + 0.5;
}
vec3 limnUnpackNormal(vec2 stored) {
    vec2 onSquare = stored * 2.0 - 1.0;
    float z = 1.0 - abs(onSquare.x) - abs(onSquare.y);
    return normalize(vec3(z < 0.0 ? limnFolded(onSquare) : onSquare, z));
}

// A pixel's rank in Bayer's pattern of four by four, from 1/32 to 31/32.
float limnBayer(ivec2 pixel) {
    ivec2 bits = ivec2(pixel.x ^ pixel.y, pixel.y);
    return (float((bits.x & 1) << 3 | (bits.y & 1) << 2 | (bits.x & 2) | (bits.y & 2) >> 1) + 0.5) / 16.0;
}

// With anti-aliasing a pixel's center may lie outside its triangle, where a texture is another's. Other programs
// keep the center, whose derivatives are smoother.
#ifdef LIMN_TEXTURED
#define limnInside centroid
#else
#define limnInside
#endif

// A refined frame is shifted, and a game's never is.
#ifndef limnAxis
#define limnAxis (limn.size / 2.0)
#endif

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }
float viewDepth(vec3 world) { return dot(world - limn.eye, limn.forward); }
float pixelSize(vec3 world) { return limn.pixelSpan * (limn.orthographic ? 1.0 : viewDepth(world)); }
vec3 towardEye(vec3 world) { return limn.orthographic ? -limn.forward : unit(limn.eye - world); }

vec2 toPixel(vec3 world) {
    vec3 offset = world - limn.eye;
    return limnAxis + vec2(dot(offset, limn.right), dot(offset, limn.up)) / pixelSize(world);
}

// From the middle of the view to a pixel, at depth 1.
vec3 limnThrough(vec2 pixel) {
    vec2 offset = (pixel - limnAxis) * limn.pixelSpan;
    return limn.right * offset.x + limn.up * offset.y;
}

vec3 fromPixel(vec2 pixel, float depth) { return limn.eye + limn.forward * depth + limnThrough(pixel) * (limn.orthographic ? 1.0 : depth); }

#ifdef LIMN_CLIPPED
// The slack keeps the background from showing in a line where a wall meets the mirror.
float limnAboveMirror(vec3 fromEye) {
    float pixel = limn.pixelSpan * (limn.orthographic ? 1.0 : dot(fromEye, limn.forward));
    return dot(limnReflectionPlane, vec4(fromEye, 1.0)) + 2.0 * pixel;
}
#endif
