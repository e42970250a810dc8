#version 330 core
// The code of both stages is translated as a fragment shader, which needs a vertex shader to link with.
void main() {}
