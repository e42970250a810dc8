// What differs where a game's engine runs a program. WebGL 2 has no rectangles, buffer textures or multisampled ones,
// so a pixel's samples are a square of texels, and a list is a texture of 1024 items a row.
#define sampler2DRect sampler2D
#define usampler2DRect usampler2D
#define limnAt(source, texel) texelFetch(source, ivec2(texel), 0)
#define limnItem(source, at) texelFetch(source, ivec2((at) & 1023, (at) >> 10), 0)

// The first texel of its instances, its morphs, its vertices, and flags.
layout(push_constant) uniform LimnDraw { ivec4 at; } limnDraw;
#define limnIsSkinned ((limnDraw.at.w & 1) != 0)
#define limnHasMadeTangents ((limnDraw.at.w & 2) != 0)

uniform sampler2D limnDeformation;    // also holds the instances and the groups
uniform int limnGrid, limnCanvasGrid; // texels along a pixel's side: in a buffer with samples, and in this canvas
uniform int limnIdleLayers;           // a bit for each coat that this surface does not have

#ifdef LIMN_TOP_DOWN
#define limnUpright(pixel) ivec2((pixel).x, int(limn.size.y) - 1 - (pixel).y)
#else
#define limnUpright(pixel) (pixel)
#endif

#ifdef LIMN_FRAGMENT
int limnSampleHere() {
    ivec2 inPixel = ivec2(gl_FragCoord.xy) & (limnCanvasGrid - 1);
    return inPixel.x + 2 * inPixel.y;
}

// An author's code counts in pixels.
vec4 limnTexture(sampler2D map, vec2 uv, float bias) { return texture(map, uv, bias + float(limnCanvasGrid - 1)); }
vec4 limnTexture(sampler2D map, vec2 uv) { return limnTexture(map, uv, 0.0); }
vec4 limnFragCoord() { return vec4(gl_FragCoord.xy / float(limnCanvasGrid), gl_FragCoord.zw); }
#define limnOf(type, name, slope) type name(type value) { return slope(value) * float(limnCanvasGrid); }
#define limnOfAll(name, slope) limnOf(float, name, slope) limnOf(vec2, name, slope) limnOf(vec3, name, slope) limnOf(vec4, name, slope)
limnOfAll(limnAcross, dFdx)
limnOfAll(limnUp, dFdy)
limnOfAll(limnBothWays, fwidth)
// None names itself, since glslang would expand that again inside another macro.
#define texture limnTexture
#define gl_FragCoord limnFragCoord()
#define dFdx limnAcross
#define dFdy limnUp
#define fwidth limnBothWays
#endif
