// Vectors, and the way between the world, an object and the view. Angles are in degrees.

// @group(Vector) @alias(Vector Rotate) Turns a vector about an axis, counterclockwise as seen from the axis's tip.
//   vector = f.world; What is turned
//   axis = vec3(0.0, 1.0, 0.0); Of any length
//   angle = 45.0; @range(-180, 180) In degrees
vec3 rotateAboutAxis(vec3 vector, vec3 axis, float angle) {
    vec3 direction = unit(axis);
    vec3 along = direction * dot(vector, direction);
    return along + (vector - along) * cos(radians(angle)) + cross(direction, vector) * sin(radians(angle));
}

// @group(Vector) @alias(Projection) The part of a vector that lies along a direction.
//   vector = f.world; The vector
//   direction = vec3(0.0, 1.0, 0.0); Of any length
vec3 projectOnto(vec3 vector, vec3 direction) { return unit(direction) * dot(vector, unit(direction)); }

// @group(Vector) @alias(Rejection, Project On Plane) The part of a vector that stands at right angles to a direction.
//   vector = f.world; The vector
//   direction = vec3(0.0, 1.0, 0.0); Of any length
vec3 rejectFrom(vec3 vector, vec3 direction) { return vector - projectOnto(vector, direction); }

// @group(Vector) The angle between two directions, from 0 to 180 degrees.
//   a = f.normal; Of any length
//   b = vec3(0.0, 1.0, 0.0); Of any length
float angleBetween(vec3 a, vec3 b) { return degrees(2.0 * atan(length(unit(a) - unit(b)), max(length(unit(a) + unit(b)), 1e-9))); }

// @group(Space) @alias(Texture Coordinate, Object Position) Where to read a solid pattern, in units of its size.
//   size = 1.0; @range(0.01, 4) In the world
//   sticks = true; Whether the pattern moves with the object, or stays in the world
vec3 patternPosition(Fragment f, float size, bool sticks) {
    return clamp((sticks ? f.local * f.scale : f.world) / max(size, 1e-6), -1e6, 1e6);
}

// @group(Space) @alias(Transform, View Space, Camera Space) A point as the camera sees it: x right, y up, z toward the eye.
//   position = f.world; In the world
vec3 positionInView(vec3 position) {
    vec3 fromEye = position - limn.eye;
    return vec3(dot(fromEye, limn.right), dot(fromEye, limn.up), -dot(fromEye, limn.forward));
}

// @group(Space) @alias(Transform, View Space Normal) A direction as the camera sees it: x right, y up, z toward the eye.
//   direction = f.normal; In the world
vec3 directionInView(vec3 direction) {
    return vec3(dot(direction, limn.right), dot(direction, limn.up), -dot(direction, limn.forward));
}

// @group(Space) @alias(Reflection Vector) Where the sight line goes after a mirror.
//   normal = f.normal; The mirror's normal
vec3 mirrorDirection(Fragment f, vec3 normal) { return reflect(-f.toEye, unit(normal)); }

// @group(Space) @alias(Object Position, Pivot, Object Info) Where the object's origin is in the world.
vec3 objectOrigin(Vertex v) { return v.toWorld[3].xyz; }

// @group(Space) @alias(Object Info) The length in the world of a unit along each of the object's axes.
vec3 objectScale(Vertex v) { return vec3(length(v.toWorld[0].xyz), length(v.toWorld[1].xyz), length(v.toWorld[2].xyz)); }

// @group(Space) @alias(Transform) A point of the object's space in the world.
//   position = vec3(0.0, 1.0, 0.0); In the object's space
vec3 objectToWorld(Vertex v, vec3 position) { return (v.toWorld * vec4(position, 1.0)).xyz; }

// @group(Space) @alias(Transform) A point of the world in the object's space.
//   position = limn.eye; In the world
vec3 worldToObject(Vertex v, vec3 position) {
    vec3 x = v.toWorld[0].xyz;
    vec3 y = v.toWorld[1].xyz;
    vec3 z = v.toWorld[2].xyz;
    float volume = dot(x, cross(y, z));
    return volume == 0.0 ? vec3(0.0) : (position - objectOrigin(v)) * mat3(cross(y, z), cross(z, x), cross(x, y)) / volume;
}
