// The exact nearest seed of one pixel in each square of limnCoarse, however far it is.
uniform usampler2DRect limnTiles;
out uint seed;

void main() {
    ivec2 point = ivec2(limnCanvas);
    Search search = startSearch(coarsePixel(point), limnFarReach);
    bool isWanted = (limnAt(limnTiles, search.from >> limnTileShift).x & limnTileLine) != 0u;
    searchOutward(search, point.x, isWanted ? min(limnFarReach, 2040) : 0);
    seed = search.seed;
}
