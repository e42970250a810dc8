#pragma effect 1
// The mesh drawn again, pushed out along its normals: the line that games draw.

uniform float width = 3.0;                        // @range(0, 32) How far the hull stands out
uniform int units = 0;                            // @choice(pixels, world, object) What the width is measured in
uniform vec4 color = vec4(0.04, 0.04, 0.06, 1.0); // @color Color of the line
uniform bool smoothNormals = true;                // Keeps the line closed at hard edges
uniform bool innerLines = true;                   // Off draws nothing inside the silhouette
uniform bool throughWalls = false;                // Objects that are not targets do not hide the line
uniform sampler2D widthMap;                       // @data Its red channel multiplies the width
uniform bool vertexWidth = false;                 // @label(Width by vertex color) A channel of the vertex color multiplies the width
uniform int vertexChannel = 0;                    // @when(vertexWidth) @fold @choice(red, green, blue, alpha) That channel
uniform bool fromSurface = false;                 // @label(Color from surface) The surface's base color multiplies the line's

void push(inout Vertex v) {
    float amount = width * (vertexWidth ? v.color[vertexChannel] : 1.0) * (hasTexture(widthMap) ? textureLod(widthMap, mapUv(widthMap, v, v.uv), 0.0).r : 1.0);
    vec3 normal = smoothNormals ? v.smoothNormal : v.normal;
    if (units == 0) {
        // The way that the vertex would move on the screen, made exactly as long as the width.
        vec3 sight = limn.orthographic ? limn.forward : (v.world - limn.eye) / max(viewDepth(v.world), 1e-9);
        vec3 across = normal - sight * dot(normal, limn.forward);
        v.shift += unit(vec3(dot(across, limn.right), dot(across, limn.up), 0.0)).xy * amount * limn.pixelScale;
        // It also steps back, or it would cut through a slanted surface just in front of it.
        v.world += sight * (1.5 * amount * limn.pixelScale * pixelSize(v.world));
    } else if (units == 1) {
        v.world += normal * amount;
    } else {
        v.world += mat3(v.toWorld) * unit(smoothNormals ? v.localSmoothNormal : v.localNormal) * amount;
    }
}

#pragma pass silhouetteMask draw(targets) depth(always) write(none) stencil(mark) through(throughWalls) unless(innerLines)
vec4 silhouetteMask(Fragment f) { return vec4(0.0); }

// Through a hole one sees the back of the far side, where the whole hull would show.
#pragma pass holeMask draw(targets) holes(true) cull(front) write(none) stencil(mark) through(throughWalls) bias(-1) when(width)
vec4 holeMask(Fragment f) { return vec4(0.0); }

// The bias keeps the far side of a thin sheet from showing through its near one.
#pragma pass line draw(targets) vertex(push) cull(front) stencil(once) through(throughWalls) bias(-1) when(width) unless(fromSurface)
vec4 line(Fragment f) { return color; }

#pragma pass tinted draw(targets) vertex(push) cull(front) stencil(once) through(throughWalls) bias(-1) when(width) when(fromSurface)
vec4 tinted(Fragment f) { return vec4(color.rgb * surfaceColor().rgb, color.a); }
