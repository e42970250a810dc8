// Gives each sample of a grid the color that a pass has worked out once for its pixel.

uniform sampler2DRect limnPixels; // alpha is -1 where the pass discarded
out vec4 limnOut;

void main() {
    limnOut = texture(limnPixels, limnCanvas);
    if (limnOut.a < 0.0) discard;
}
