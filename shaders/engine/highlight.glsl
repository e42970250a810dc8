#pragma effect 1 stage(late)
// The editor's thin line around the selection.

#pragma silhouette width(2)

#pragma pass line draw(silhouette) samples(edges)
vec4 line(Fragment f) {
    Silhouette s = silhouette(f.pixel);
    return vec4(0.25, 0.6, 1.0, coverage(s, 1.5 * limn.pixelScale) * (s.hidden ? 0.4 : 1.0));
}
