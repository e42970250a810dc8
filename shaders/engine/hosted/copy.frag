// The filter averages a source that is twice as large.
uniform sampler2D limnSource;
out vec4 limnOut;

void main() { limnOut = textureLod(limnSource, limnCanvas / limnCanvasSize, 0.0); }
