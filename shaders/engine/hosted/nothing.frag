// For a pass that only changes the stencil.
void main() {}
