#pragma effect 1
// Pen lines wherever depth, normals or objects change.

uniform float width = 2.0;                       // @range(0, 8) @pixels Width of the lines
uniform vec4 color = vec4(0.05, 0.04, 0.08, 1.0); // @color Color of the lines
uniform float depthStep = 6.0;                   // @range(1, 50) The least step in depth that gets a line, in pixels' worth
uniform float creaseAngle = 35.0;                // @range(1, 180) The least fold that gets a line, in degrees
uniform bool objectEdges = true;                 // Draw where two objects meet

// Depth as something that runs straight across a flat surface on the screen.
float level(vec2 pixel) { return limn.orthographic ? -sceneDepth(pixel) : 1.0 / sceneDepth(pixel); }

// Whether an edge lies between two pixels on either side of this one.
bool crosses(Fragment f, vec2 before, vec2 after) {
    vec2 a = f.pixel - before, b = f.pixel + after;
    if (isSky(a) && isSky(b)) return false;
    float levelA = level(a), levelB = level(b), change = levelB - levelA;
    float least = depthStep * limn.pixelSpan * limn.pixelScale * (limn.orthographic ? 1.0 : max(levelA, levelB));
    bool edge = isSky(a) != isSky(b) || (objectEdges && sceneId(a) != sceneId(b)) ||
                dot(sceneNormal(a), sceneNormal(b)) < cos(radians(clamp(creaseAngle, 1.0, 180.0)));
    // Against the slope beyond each end, so that a floor seen at a slant stays clean.
    if (!edge && abs(change) > least)
        edge = min(abs(change - (levelA - level(2.0 * a - b))), abs(change - (level(2.0 * b - a) - levelB))) > least;
    return edge && isSolidTarget(levelA > levelB ? a : b);
}

#pragma pass lines draw(screen) samples(edges) reach(width * 2) when(width)
vec4 lines(Fragment f) {
    float span = max(round(width), 1.0);
    float before = floor(span / 2.0), after = span - before;
    bool edge = crosses(f, vec2(before, 0.0), vec2(after, 0.0)) || crosses(f, vec2(0.0, before), vec2(0.0, after));
    return vec4(color.rgb, edge ? color.a * clamp(width, 0.0, 1.0) : 0.0);
}
