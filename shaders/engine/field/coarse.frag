// The exact nearest seed of one pixel in each square of limnCoarse, however far it is.
out uint seed;

void main() {
    ivec2 point = ivec2(gl_FragCoord.xy);
    Search search = startSearch(inField(point * limnCoarse + limnCoarse / 2));
    searchRows(search, point.x, min(limnReach, 2047));
    seed = search.seed;
}
