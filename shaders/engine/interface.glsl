// All that an effect can use of the engine, besides types.glsl. Effects are read against this; no driver sees it.
// Each comment is the help for what stands below it, and its hints say what the engine must prepare:
//   @needs(...)  names of core/effect/Effect.h's Need; @screen(...) and @mesh(...) count only in such passes
//   @view        it depends on the camera
//   @reads       it reads an image at the pixel that is its last argument

uniform LimnValues limn; // The frame's time, view and light

// Whether a texture parameter is set. It is a constant, so the other branch costs nothing.
bool hasTexture(sampler2D map);
// Where to read a texture parameter, if it has a mapping of its own.
vec2 mapUv(sampler2D map, Fragment at, vec2 otherwise);
// Where to read a texture parameter, if it has a mapping of its own.
vec2 mapUv(sampler2D map, Vertex at, vec2 otherwise);
// Whether the tangents are Limn's, which follow the first UV set, and not the model's.
bool tangentsAreMade();
// @group(Vector) @alias(Safe Normalize) As normalize, but zero for zero.
//   v = f.normal; The vector
vec3 unit(vec3 v);
// @group(Space) @alias(Eye Depth, Pixel Depth) @view Distance along the view.
//   world = f.world; A point
float viewDepth(vec3 world);
// @group(Space) @view A pixel's size in the world, at that point.
//   world = f.world; A point
float pixelSize(vec3 world);
// @group(Space) @alias(View Direction) @view Unit direction to the eye, in either projection.
//   world = f.world; A point
vec3 towardEye(vec3 world);
// @group(Space) @alias(World To Screen) @view Where the point is in the image.
//   world = f.world; A point
vec2 toPixel(vec3 world);
// @group(Space) @alias(Screen To World) @view The point at that pixel and depth.
//   pixel = f.pixel; In image pixels
//   depth = f.depth; Along the view
vec3 fromPixel(vec2 pixel, float depth);

// @group(Scene) @alias(Scene Color, Screen Texture, Grab Pass) @reads @needs(SceneColor) The image so far, filtered, with premultiplied alpha.
//   pixel = f.pixel; In image pixels
vec4 sceneColor(vec2 pixel);
// @group(Scene) @alias(Blur, Frosted) @reads @needs(SceneBlur) The image so far, blurred over about that many pixels.
//   pixel = f.pixel; In image pixels
//   width = 12.0; @range(0, 128) In image pixels
vec4 blurredScene(vec2 pixel, float width);
// @group(Scene) @alias(Planar Reflection, Mirror) @view @needs(Reflection) The objects that a flat ground mirrors, with premultiplied alpha; clear where it mirrors none.
//   width = 0.0; @range(0, 128) Of the blur, in image pixels
vec4 reflectedScene(Fragment f, float width);
// @mesh(SurfaceColor) The base color of the object's own material.
vec4 surfaceColor();
// @group(Scene) @alias(Background) @reads @needs(SceneDepth) Whether there is no opaque surface.
//   pixel = f.pixel; In image pixels
bool isSky(vec2 pixel);
// @group(Scene) @alias(Scene Depth, Depth Texture) @reads @needs(SceneDepth) The nearest opaque surface's distance along the view; the far plane's for the sky.
//   pixel = f.pixel; In image pixels
float sceneDepth(vec2 pixel);
// @group(Scene) @alias(World Position From Depth) @reads @needs(SceneDepth) The nearest opaque surface's position.
//   pixel = f.pixel; In image pixels
vec3 scenePosition(vec2 pixel);
// @group(Scene) @alias(Normal Texture) @reads @needs(SceneNormals, SceneDepth) The nearest opaque surface's normal; zero for the sky.
//   pixel = f.pixel; In image pixels
vec3 sceneNormal(vec2 pixel);
// @reads @needs(SceneIds, SceneDepth) The number of the nearest opaque node; 0 for the sky.
int sceneId(vec2 pixel);
// A step that stays anti-aliased under samples(edges): the fraction of this run's samples where x is above the level.
float shareAbove(float x, float level);
// @reads One of the effect's buffers, filtered.
vec4 bufferColor(sampler2D source, vec2 pixel);

// Whether the effect names no targets and excludes none.
bool targetsEverything();
// @reads @needs(TargetMask, SceneDepth) Whether the nearest opaque surface is a target.
bool isSolidTarget(vec2 pixel);
// @reads @needs(TargetMask, TransparentTargets, SceneDepth) Whether a target is seen there, opaque or transparent.
bool isTarget(vec2 pixel);
// @reads @needs(TargetMask, TransparentTargets, SceneDepth) The position of the nearest transparent target that is seen there, with 1 in w; else zero. It costs nothing while no target is transparent.
vec4 transparentTarget(vec2 pixel);
// @reads @needs(TargetDepth) Whether a target is there, seen or hidden.
bool hasTarget(vec2 pixel);
// @reads @needs(TargetDepth, TargetMask, SceneDepth) Whether a target is there, behind an object that is no target.
bool targetHidden(vec2 pixel);
// @reads @needs(TargetDepth) The nearest target's distance along the view.
float targetDepth(vec2 pixel);
// @reads @needs(TargetDepth) The nearest target's position.
vec3 targetPosition(vec2 pixel);
// @reads @needs(TargetDepth, TargetNormals) The nearest target's normal.
vec3 targetNormal(vec2 pixel);
// @reads @needs(Silhouette, TargetDepth) The distance to the targets' silhouette.
Silhouette silhouette(vec2 pixel);
// How much of the pixel a line of that width covers, from 0 to 1.
float coverage(Silhouette s, float width);

// @group(Light) @alias(Shadow Attenuation) @needs(Lighting) @screen(SceneNormals, SceneDepth) 1 in the sun and 0 in shadow; 1 while shadows are off.
float sunShadow(Fragment f);
// @group(Light) @alias(Main Light) @needs(Lighting) @screen(SceneNormals, SceneDepth) The sun's color times its shadow.
vec3 sunLight(Fragment f);
// @needs(Lighting) The number of lamps, without the sun.
int lampCount();
// @needs(Lighting) @screen(SceneNormals, SceneDepth) One lamp's light at this point, with its falloff, cone and shadow.
Lamp lampAt(int index, Fragment f);
// @group(Light) @alias(AO, SSAO) @needs(Lighting) The fraction of the ambient light that reaches an opaque material; 1 while occlusion is off.
float ambientOcclusion(Fragment f);
// @needs(Lighting) Whether a transparent material is being drawn for its shadow. It is a constant.
bool castingShadow();
// @group(Light) @alias(Ambient, Baked GI, Irradiance) @needs(Lighting) Light from the sky and the ground, or from the panorama.
//   normal = f.normal; Of length 1
vec3 ambientLight(vec3 normal);
// @group(Light) @alias(Reflection Probe, Environment, Cubemap) @needs(Lighting) The environment as a surface of that roughness reflects it.
//   direction = reflect(-f.toEye, f.normal); Of length 1
//   roughness = 0.2; @range(0, 1) 0 is a mirror
vec3 reflectedLight(vec3 direction, float roughness);
// @mesh(Edges) Pixels to each of up to four edges of the polygon, and huge for the rest. Also the polygon's extent from each.
vec4 edgeDistances(Fragment f, out vec4 across);
