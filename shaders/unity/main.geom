void limnUnityEmit() {
    gl_Position = limnCanvasCrop * gl_Position;
    EmitVertex();
}

void main() {
    for (int corner = 0; corner < 3; ++corner) {
        LIMN_RECEIVE
    }
    limnUnityMain();
}
