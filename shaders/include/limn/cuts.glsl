// Functions for a surface's `cut` key.

// For a surface that blends, so that outlines and shadows follow its holes.
void cutWhereClear(Fragment f, Surface s) {
    if (s.alpha < 0.002) discard;
}
