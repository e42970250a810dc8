// What the files of this folder use without defining it. They are linked with an effect's code into a game's shader, and
// what that shader does not reach is left out. No driver sees this.

// core/export/native/Linker.cpp puts constants in place of these,
uniform bool isSurface, isLit, hasLight, hasAmbient, lightsItself, isOpaque, refractsScene;
uniform bool isCoat, writesColor, adds, multiplies, drawsNormals, intoBuffer, mayGoThrough, onTargets, onSky, readsTangents;
uniform vec3 projectSunDirection, projectSunColor, projectSky, projectGround;

// the effect's functions in place of these,
void ownMove(inout Vertex v);
void ownShapes(Fragment f);
void ownSurface(Fragment f, inout Surface s);
void ownCut(Fragment f, Surface s);
void ownCoats(Fragment f, inout Surface s);
vec4 ownShade(Fragment f);
vec3 ownLight(Fragment f, Surface s, Light l);
vec3 ownAmbient(Fragment f, Surface s);

// and statements in place of these: for the effect's varyings, and from Godot's fragment() to its light().
void sendVaryings();
void receiveVaryings();
void sendToLight(Fragment f, Surface s);
void receiveInLight(inout Fragment f, inout Surface s);

// Whether the effect gives that member a value of its own.
bool varies(float member);
bool varies(vec2 member);
bool varies(vec3 member);
bool varies(vec4 member);

// Each engine defines those that follow, here or in its own language. `hostX` also stands for `limn.x`.

// A vertex after morphing and skinning. Its directions are in the object's space, and v runs up.
struct HostVertex {
    vec3 world, rest, normal, smoothNormal;
    vec4 tangent, uvs, color, edges;
    mat4 toWorld;
};

mat4 hostCamera(); // From the eye to the world
vec2 hostPlanes(); // Near and far
vec2 hostSize();
float hostPixelSpan();
float hostPixelScale();
float hostTime();
bool hostOrthographic();

vec3 hostSunDirection();
vec3 hostSunColor();
float hostSunShadow();
int hostLampCount();
vec4 hostLampDirection(int index); // With 1 for a directional one
vec4 hostLampLight(int index);     // With its shadow
vec3 hostAmbient(vec3 normal);
vec3 hostReflection(vec3 direction, float roughness);

// At places from 0 to 1, with v up. Depths are along the view, and 1e30 where there is nothing.
float hostSceneDepth(vec2 uv);
vec4 hostSceneColor(vec2 uv, float level);
float hostTargetDepth(vec2 uv);
bool hostIsCovered(vec2 uv); // Any part of the pixel, at the cost of one read
vec3 hostTargetNormal(vec2 uv);
// What the targets' buffers hold: 0 nothing, since all is a target; 1 the targets; 2 what is excluded.
// Then pixels from a pixel's center to its samples, the silhouette's reach, and whether the pass goes through walls.
vec4 hostAim();
