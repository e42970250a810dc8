// Calls all that Unity's side uses, so that the translation keeps it. These two are cut out afterwards, and only the
// initialisers of the globals are left in `main`.
void limnKeep() {
    Vertex v;
    Fragment f;
    f.world = fromPixel(limn.size, 1.0);
    f.toEye = towardEye(f.world);
    limnKeepDraws(v, f);
}
void main() { limnKeep(); }
