#pragma effect 1
// A wave of light that spreads from a point over the surfaces.

uniform vec4 color = vec4(0.1, 0.85, 1.0, 1.0); // @color Color of the wave's front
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

// `other` is another surface of a target than the scene's, if its w is 1.
float strengthWith(Fragment f, vec4 other) {
    float strength = isSolidTarget(f.pixel) ? strengthAt(f.world) : 0.0;
    return other.w > 0.0 ? strength + strengthAt(other.xyz) : strength;
}

float strengthSeen(Fragment f) { return strengthWith(f, transparentTarget(f.pixel)); }

float strengthThroughWalls(Fragment f) {
    if (!hasTarget(f.pixel)) return 0.0;
    return strengthWith(f, targetHidden(f.pixel) ? vec4(targetPosition(f.pixel), 1.0) : transparentTarget(f.pixel));
}

vec4 light(float strength) { return vec4(color.rgb * strength, strength > 0.0 ? color.a : 0.0); }
vec4 cover(float strength) { return vec4(color.rgb, color.a * min(strength, 1.0)); }

// Seeing through walls draws the targets once more, so it has passes of its own.
#pragma pass wave draw(screen) blend(add) samples(edges) unless(paints) unless(throughWalls)
vec4 wave(Fragment f) { return light(strengthSeen(f)); }

#pragma pass paint draw(screen) samples(edges) when(paints) unless(throughWalls)
vec4 paint(Fragment f) { return cover(strengthSeen(f)); }

#pragma pass waveThroughWalls draw(screen) blend(add) samples(edges) unless(paints) when(throughWalls)
vec4 waveThroughWalls(Fragment f) { return light(strengthThroughWalls(f)); }

#pragma pass paintThroughWalls draw(screen) samples(edges) when(paints) when(throughWalls)
vec4 paintThroughWalls(Fragment f) { return cover(strengthThroughWalls(f)); }
