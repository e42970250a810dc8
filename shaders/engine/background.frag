out vec4 limnOut;

void main() { limnOut = limnPassValues; }
