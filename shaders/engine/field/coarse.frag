// The exact nearest seed of one pixel in each square of limnCoarse, however far it is.
uniform usampler2D limnTiles;
out uint seed;

void main() {
    ivec2 point = ivec2(gl_FragCoord.xy);
    Search search = startSearch(coarsePixel(point));
    bool isWanted = (texelFetch(limnTiles, search.from >> 4, 0).x & limnTileLine) != 0u;
    searchOutward(search, point.x, isWanted ? min(limnReach, 2040) : 0);
    seed = search.seed;
}
