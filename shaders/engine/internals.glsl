// What the engine's own effects, and the code that joins and probes effects, can use besides interface.glsl. No driver sees this.

// frame.glsl and reading.glsl
vec2 limnMapped(vec4 turn, vec3 shift, vec2 uv, vec2 uv2);
vec4 limnSurfaceColor;
void limnKeepValue(int member, vec3 value);
// @mesh(SurfaceColor) One member of the object's own Surface, by its place. Alpha is 0 if its material has no such value.
vec4 limnSurfaceValue(int member);

// lighting.glsl
uniform sampler2D limnPanorama;
vec2 limnPanoramaUv(vec3 direction);
bool limnIsDirectional(int index);
// A refined frame sees one point of a light that has a size. This joins their highlights into one.
float limnLeastRoughness();

// blending.glsl
vec4 limnPaint(vec4 below, vec4 above);
vec4 limnOver(vec4 below, vec4 above);
vec4 limnAdd(vec4 below, vec4 above);
vec4 limnMultiply(vec4 below, vec4 above);
vec4 limnTint(vec4 below, vec4 above);
vec4 limnFade(vec4 below, vec4 above);

// A whole program's: see whole.glsl.
void limnWholeCut();

// probe/notes.glsl
bool limnGone;
void limnDiscard();
void limnNote(int channel, vec3 numbers);
void limnNote(int channel, uint number);
bool limnTest(int channel, bool holds);
vec4 limnReturned(int layer, vec4 color);
bvec2 limnHush();
void limnResume(bvec2 before);
void limnShow(float value);
void limnShow(vec2 value);
void limnShow(vec3 value);
void limnShow(vec4 value);
void limnNoteSurface(Fragment f);
