
// What the engine gives a stage: an input of the semantic `NAME0` reads `limnVertex_NAME0`, `limnGeometry_NAME0` or
// `limnFragment_NAME0` here. Any other is zero, unless the stage before sends it.

#ifdef LIMN_VERTEX
#ifdef LIMN_BLIT
int limnCornerIndex() { return gl_VertexID % 3 + gl_VertexID / 3; } // of a quad in two triangles
vec2 limnCorner() { return vec2(limnCornerIndex() & 1, limnCornerIndex() >> 1); }
#ifdef LIMN_CLIP_SPACE_BLIT
vec4 limnVertex_POSITION0() { return vec4(limnCorner() * 2.0 - 1.0, 0.0, 1.0); }
#else
vec4 limnVertex_POSITION0() { return vec4(limnCorner(), 0.0, 1.0); }
#endif
vec4 limnVertex_NORMAL0() { return vec4(0.0, 0.0, -1.0, 0.0); }
vec4 limnVertex_TANGENT0() { return vec4(1.0, 0.0, 0.0, -1.0); }
vec4 limnVertex_COLOR0() { return vec4(1.0); }
vec2 limnVertex_TEXCOORD0() { return limnCorner(); }
vec2 limnVertex_TEXCOORD1() { return limnCorner(); }
vec2 limnVertex_TEXCOORD2() { return vec2(0.0); }
vec2 limnVertex_TEXCOORD3() { return vec2(0.0); }
vec2 limnVertex_TEXCOORD4() { return vec2(0.0); }
vec2 limnVertex_TEXCOORD5() { return vec2(0.0); }
// A program that counts its corners wants one triangle, so the second gets no area.
int limnVertex_SV_VERTEXID0() { return min(gl_VertexID, 3); }
#else
// The engine's mesh.vert leaves the skinned vertex in limnVertex.
vec4 limnVertex_POSITION0() { return vec4(limnVertex.local * limnMirror, 1.0); }
vec4 limnVertex_NORMAL0() { return vec4(limnVertex.localNormal * limnMirror, 0.0); }
vec4 limnVertex_TANGENT0() { return vec4(unit(inverse(mat3(limnVertex.toWorld)) * limnVertex.tangent.xyz) * limnMirror, -limnTangent.w); }
// Unity passes on the numbers of the file.
vec3 limnEncoded(vec3 c) { return mix(1.055 * pow(max(c, 1e-9), vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))); }
vec4 limnVertex_COLOR0() { return vec4(limnColorsWereSrgb ? limnEncoded(limnVertex.color.rgb) : limnVertex.color.rgb, limnVertex.color.a); }
vec2 limnVertex_TEXCOORD0() { return limnVertex.uv; }
vec2 limnVertex_TEXCOORD1() { return limnHasUv2 ? limnVertex.uv2 : limnVertex.uv; } // without, Unity repeats the first set
// The baked channels, as Unity's glTF importers deliver them: with 1 - y.
vec2 limnVertex_TEXCOORD2() { return vec2(limnSmoothNormal.x, 1.0 - limnSmoothNormal.y); }
vec2 limnVertex_TEXCOORD3() { return vec2(limnSmoothNormal.z, 1.0); }
vec2 limnVertex_TEXCOORD4() { return vec2(limnEdges.x, 1.0 - limnEdges.y); }
vec2 limnVertex_TEXCOORD5() { return vec2(limnEdges.z, 1.0 - limnEdges.w); }
int limnVertex_SV_VERTEXID0() { return gl_VertexID; }
#endif
vec4 limnVertex_SV_POSITION0() { return limnVertex_POSITION0(); }
#endif

#ifdef LIMN_GEOMETRY
int limnGeometry_SV_PRIMITIVEID0() { return gl_PrimitiveIDIn; }
#endif

#ifdef LIMN_FRAGMENT
vec4 limnFragment_SV_POSITION0() {
    return vec4((floor(gl_FragCoord.xy) + 0.5) * limnCanvasToPixel.xy + limnCanvasToPixel.zw, gl_FragCoord.z, 1.0 / gl_FragCoord.w);
}
vec4 limnFragment_VPOS0() { return limnFragment_SV_POSITION0(); }
vec4 limnFragment_WPOS0() { return limnFragment_SV_POSITION0(); }
float limnFragment_VFACE0() { return gl_FrontFacing ? 1.0 : -1.0; }
bool limnFragment_SV_ISFRONTFACE0() { return gl_FrontFacing; }
int limnFragment_SV_COVERAGE0() { return 1; }
int limnFragment_SV_PRIMITIVEID0() { return gl_PrimitiveID; }
#endif
