#pragma effect 1
// A wave of light that spreads from a point over the surfaces.

uniform vec4 color = vec4(0.1, 0.85, 1.0, 1.0); // @color Colour of the wave's front
uniform vec3 center = vec3(0.0);                // @point @fit(0) Where the wave starts. Ctrl-click a surface to put it there
uniform float startTime = 0.0;                  // @range(0, 10) @moment @added(-0.5) When the wave starts, in seconds
uniform float speed = 3.0;                      // @range(0, 20) @fit(1.2) World units a second
uniform float width = 1.0;                      // @range(0, 10) @fit(0.4) Length of the trail behind the front
uniform float repeat = 0.0;                     // @range(0, 10) @added(2.5) Seconds between waves; 0 sends one
uniform bool throughWalls = false;              // Objects that are not targets do not hide the wave
uniform bool paints = false;                    // @added(true) The wave covers a surface in place of adding light, and so shows on white

float trail(float behind) { return width > 0.0 ? clamp(1.0 - behind / width, 0.0, 1.0) : 0.0; }

float strengthAt(vec3 world) {
    float behind = speed * (limn.time - startTime) - distance(world, center);
    float spacing = speed * repeat;
    float nearestFront = spacing > 0.0 ? spacing * max(round(behind / spacing), 0.0) : 0.0;
    float ofWaveAhead = nearestFront > 0.0 ? trail(behind - nearestFront + spacing) : 0.0;
    return mix(ofWaveAhead, trail(behind - nearestFront), shareAbove(behind, nearestFront));
}

float strengthOf(Fragment f) {
    bool onTarget = isSolidTarget(f.pixel);
    float strength = strengthAt(f.world) * float(onTarget);
    // The nearest target is another surface than the scene's where it is glass, or behind a wall.
    bool isGlass = hasTarget(f.pixel) && (!onTarget || targetDepth(f.pixel) < f.depth - 4.0 * pixelSize(f.world));
    return strength + strengthAt(targetPosition(f.pixel)) * float(targetHidden(f.pixel) ? throughWalls : isGlass);
}

#pragma pass wave draw(screen) blend(add) samples(edges) unless(paints)
vec4 wave(Fragment f) {
    float strength = strengthOf(f);
    return vec4(color.rgb * strength, strength > 0.0 ? color.a : 0.0);
}

#pragma pass paint draw(screen) samples(edges) when(paints)
vec4 paint(Fragment f) { return vec4(color.rgb, color.a * min(strengthOf(f), 1.0)); }
