// The exact nearest seed of each pixel near the silhouette.
#define limnOverCoarse (int(limnNearReach) < limnFarReach) // the pixels beyond the reach have their seeds already
flat in uint vNeeds;
out uint seed;

void main() {
    Search search = startSearch(ivec2(limnCanvas), int(limnNearReach));
    searchNear(search, vNeeds);
    if (search.seed == 0u && limnOverCoarse)
        discard;
    seed = search.seed;
}
