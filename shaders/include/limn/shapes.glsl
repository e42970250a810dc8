// Anti-aliased shapes, in the middle of the unit square of UV. Each is 1 inside and 0 outside.
// Their signed distances are below 0 inside; join them with min and max, and then fill them.

// How much a value changes over a pixel.
float pixelChange(float x) { return max(length(vec2(dFdx(x), dFdy(x))), 1e-12); }

// @group(Shape) @alias(Anti-aliased Step, SDF Fill) Fills a signed distance, with an edge one pixel wide.
//   signedDistance = length(f.uv - 0.5) - 0.3; Below 0 inside
float fillShape(float signedDistance) { return clamp(0.5 - signedDistance / pixelChange(signedDistance), 0.0, 1.0); }

// @group(Shape) @alias(Outline, SDF Stroke, Contour) A line along the edge of a signed distance.
//   signedDistance = length(f.uv - 0.5) - 0.3; 0 in the middle of the line
//   width = 0.05; @range(0, 0.5) Across the whole line
float strokeShape(float signedDistance, float width) {
    return max(fillShape(signedDistance - 0.5 * width) - fillShape(signedDistance + 0.5 * width), 0.0);
}

// @group(Shape) @alias(SDF) The signed distance to a circle.
//   uv = f.uv; The coordinates
//   radius = 0.4; @range(0, 0.5) Its radius
float circleDistance(vec2 uv, float radius) { return length(uv - 0.5) - radius; }

// @group(Shape) @alias(SDF) The signed distance to a box with round corners.
//   uv = f.uv; The coordinates
//   size = vec2(0.7, 0.5); Its width and height
//   rounding = 0.1; @range(0, 0.5) The corners' radius
float boxDistance(vec2 uv, vec2 size, float rounding) {
    float corner = max(min(rounding, 0.5 * min(size.x, size.y)), 0.0);
    vec2 beyond = abs(uv - 0.5) - 0.5 * size + corner;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner;
}

// @group(Shape) @alias(SDF) The distance to a straight line between two points.
//   uv = f.uv; The coordinates
//   start = vec2(0.2); One end
//   end = vec2(0.8); The other
float lineDistance(vec2 uv, vec2 start, vec2 end) {
    vec2 along = end - start;
    return distance(uv, start + along * clamp(dot(uv - start, along) / max(dot(along, along), 1e-20), 0.0, 1.0));
}

// @group(Shape) @alias(SDF) The signed distance to a star with a point at the top.
//   uv = f.uv; The coordinates
//   points = 5; @range(3, 12) Their number
//   radius = 0.45; @range(0, 0.5) To the points
//   innerRadius = 0.2; @range(0, 0.5) To the corners between them
float starDistance(vec2 uv, int points, float radius, float innerRadius) {
    float wedge = 3.14159265 / float(max(points, 2));
    float away = length(uv - 0.5);
    float angle = away > 0.0 ? abs(mod(atan(uv.x - 0.5, uv.y - 0.5) + wedge, 2.0 * wedge) - wedge) : 0.0;
    vec2 folded = away * vec2(cos(angle), sin(angle));
    vec2 tip = vec2(radius, 0.0);
    vec2 corner = innerRadius * vec2(cos(wedge), sin(wedge));
    return lineDistance(folded, tip, corner) * sign(dot(folded - tip, vec2(corner.y, tip.x - corner.x)));
}

// @group(Shape) @alias(SDF) The signed distance to a regular polygon with a corner at the top.
//   uv = f.uv; The coordinates
//   sides = 6; @range(3, 12) Their number
//   radius = 0.4; @range(0, 0.5) To the corners
float polygonDistance(vec2 uv, int sides, float radius) {
    return starDistance(uv, max(sides, 3), radius, radius * cos(3.14159265 / float(max(sides, 3))));
}

// @group(Shape) @alias(Ellipse, Disc) A filled circle.
//   uv = f.uv; The coordinates
//   radius = 0.4; @range(0, 0.5) Its radius
float circleShape(vec2 uv, float radius) { return fillShape(circleDistance(uv, radius)); }

// @group(Shape) @alias(Annulus) A ring.
//   uv = f.uv; The coordinates
//   radius = 0.35; @range(0, 0.5) To the middle of its line
//   width = 0.1; @range(0, 0.5) Of its line
float ringShape(vec2 uv, float radius, float width) { return strokeShape(circleDistance(uv, radius), width); }

// @group(Shape) @alias(Rectangle, Rounded Rectangle, Square) A filled box with round corners.
//   uv = f.uv; The coordinates
//   size = vec2(0.7, 0.5); Its width and height
//   rounding = 0.1; @range(0, 0.5) The corners' radius
float boxShape(vec2 uv, vec2 size, float rounding) { return fillShape(boxDistance(uv, size, rounding)); }

// @group(Shape) @alias(Triangle, Hexagon) A filled regular polygon with a corner at the top.
//   uv = f.uv; The coordinates
//   sides = 6; @range(3, 12) Their number
//   radius = 0.4; @range(0, 0.5) To the corners
float polygonShape(vec2 uv, int sides, float radius) { return fillShape(polygonDistance(uv, sides, radius)); }

// @group(Shape) A filled star with a point at the top.
//   uv = f.uv; The coordinates
//   points = 5; @range(3, 12) Their number
//   radius = 0.45; @range(0, 0.5) To the points
//   innerRadius = 0.2; @range(0, 0.5) To the corners between them
float starShape(vec2 uv, int points, float radius, float innerRadius) { return fillShape(starDistance(uv, points, radius, innerRadius)); }

// @group(Shape) @alias(Segment, Capsule) A straight line with round ends.
//   uv = f.uv; The coordinates
//   start = vec2(0.2); One end
//   end = vec2(0.8); The other
//   width = 0.1; @range(0, 0.5) Across the whole line
float lineShape(vec2 uv, vec2 start, vec2 end, float width) { return fillShape(lineDistance(uv, start, end) - 0.5 * width); }
