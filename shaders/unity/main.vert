// Follows the engine's mesh.vert, whose main is limnPlace here and leaves the skinned vertex in limnVertex.
bool limnSamePlace(vec4 a, vec4 b) { return all(lessThan(abs(a - b), 1e-5 * (abs(b) + abs(b.w)))); }

#ifdef LIMN_UNDER_LAYERS
bool limnWasMoved;
vec4 limnMovedClip;
vec3 limnMovedWorld;

// The program gives only a clip position, so the place in the world is worked back from that. In perspective z is left
// out of it, being the least exact.
void limnWholeMove(inout Vertex v) {
    limnVertex = v;
    limnUnityMain();
    vec4 seen = inverse(limnCanvasProjection) * gl_Position;
    seen.xyz /= limnCanvasProjection[2].w == 0.0 ? seen.w : 1.0;
    limnMovedClip = limnCanvasCrop * gl_Position;
    limnWasMoved = !limnSamePlace(limnMovedClip, limnEyeToClip * vec4(v.local * mat3(limnRows) + limnFromEye, 1.0));
    if (limnWasMoved) v.world = (inverse(limnCanvasView) * vec4(seen.xyz, 1.0)).xyz;
    limnMovedWorld = v.world;
}

void main() {
    limnPlace();
    // A pass that moves it no further must land on the very depth of the surface.
    if (limnWasMoved && limnVertex.world == limnMovedWorld && limnVertex.shift == vec2(0.0)) gl_Position = limnMovedClip;
}
#else
void main() {
#ifndef LIMN_BLIT
    limnPlace();
    vec4 placed = gl_Position;
#endif
    limnUnityMain();
#ifndef LIMN_STRIP_CORNERS
    gl_Position = limnCanvasCrop * gl_Position;
#ifndef LIMN_BLIT
    // A vertex that was not moved must land on the very depth that Limn's own passes give it.
    if (limnSamePlace(gl_Position, placed)) gl_Position = placed;
    else limnClipAtMirror();
#endif
#endif
}
#endif
