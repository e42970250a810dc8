// Helpers of converted shaders. A converted file gets a copy of each one that it uses, with the comment straight above it.
// One that mentions T stands for one of each width; Point for a Vertex and a Fragment; SceneTexture for the three below.

// They stand for a texture of the scene, so that overloads can tell how to read it.
struct ScreenTexture { bool unused; };
struct DepthTexture { bool unused; };
struct NormalTexture { bool unused; };

flat varying vec4 objectRowX;
flat varying vec4 objectRowY;
flat varying vec4 objectRowZ;

// Only vertices know the object's matrix.
void sendObjectMatrix(Vertex v) {
    mat4 rows = transpose(v.toWorld);
    objectRowX = rows[0];
    objectRowY = rows[1];
    objectRowZ = rows[2];
}

mat4 objectMatrix() { return transpose(mat4(objectRowX, objectRowY, objectRowZ, vec4(0.0, 0.0, 0.0, 1.0))); }
mat4 cameraMatrix() { return mat4(vec4(limn.right, 0.0), vec4(limn.up, 0.0), vec4(-limn.forward, 0.0), vec4(limn.eye, 1.0)); }

// What a depth buffer holds for that distance along the view: 1 at the near plane, and 0 at the far one.
float reversedDepth(float depth) {
    float share = (limn.farPlane - depth) / (limn.farPlane - limn.nearPlane);
    return limn.orthographic ? share : share * limn.nearPlane / depth;
}

vec2 panoramaUv(vec3 direction) { return vec2(atan(direction.x, -direction.z) / 6.2831853 + 0.5, acos(-unit(direction).y) / 3.1415927); }
