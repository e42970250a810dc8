// What the game's engine has drawn.
uniform sampler2D limnSource;
out vec4 limnOut;

void main() {
#ifdef LIMN_OPAQUE
    if (limnFetch(limnSceneDepth, ivec2(limnCanvas), limnSampleHere()).x == 1.0) discard;
#endif
    limnOut = limnAt(limnSource, limnUpright(ivec2(limnCanvas)));
}
