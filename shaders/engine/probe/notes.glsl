// A probed fragment takes notes as it runs: three numbers and a channel that says what they are. It can give out only
// one, so core/probe/Capture.cpp draws it once for each.
uniform int limnWanted;
uniform vec2 limnShift; // from the pixel to the texel that this draw lands on
uniform vec2 limnRange; // the values that show as black and white
#define gl_FragCoord (gl_FragCoord - vec4(limnShift, 0.0, 0.0))

// As core/probe/Notes.h numbers them.
const int limnCountChannel = 1, limnSurfaceChannel = 2, limnReturnChannel = 5;

vec4 limnNoted = vec4(0.0);
int limnNotes = 0;
bool limnGone = false;         // it has discarded, and goes on only to give its notes out
bool limnQuiet = false;        // the same, or it is working out a watch
bvec2 limnWild = bvec2(false); // something was NaN, infinite

void limnDiscard() { limnGone = limnQuiet = true; }

// The functions that a watch calls take no notes, and cannot discard.
bvec2 limnHush() {
    bvec2 before = bvec2(limnGone, limnQuiet);
    limnQuiet = true;
    return before;
}
void limnResume(bvec2 before) {
    limnGone = before.x;
    limnQuiet = before.y;
}

// Without a branch, which would slow the compiler down. A quiet note is not counted, so the next one replaces it.
void limnNote(int channel, vec3 numbers) {
    limnNoted = mix(limnNoted, vec4(numbers, channel), bvec4(limnNotes == limnWanted));
    limnNotes += int(!limnQuiet);
}

// In halves, which a float holds exactly.
void limnNote(int channel, uint number) { limnNote(channel, vec3(number >> 16, number & 65535u, 0.0)); }

bool limnTest(int channel, bool holds) {
    limnNote(channel, vec3(holds));
    return holds;
}

// By the bits, since a compiler may take it that no sum is NaN.
void limnCheck(vec4 value) {
    uvec4 bits = floatBitsToUint(value) & 0x7fffffffu;
    bvec2 found = bvec2(any(greaterThan(bits, uvec4(0x7f800000u))), any(equal(bits, uvec4(0x7f800000u))));
    limnWild = limnQuiet ? limnWild : bvec2(limnWild.x || found.x, limnWild.y || found.y);
}

vec4 limnReturned(int layer, vec4 color) {
#ifndef LIMN_PROBE_MARKS
    limnNote(limnReturnChannel + 2 * layer, color.rgb);
    limnNote(limnReturnChannel + 2 * layer + 1, color.aaa);
#else
    if (limnWanted < 0) limnCheck(color);
#endif
    return color;
}

void limnShow(vec4 value) {
    if (limnNotes == limnWanted) limnCheck(value);
    if (!limnQuiet) limnNote(1, value.rgb);
}
void limnShow(vec3 value) { limnShow(vec4(value, 0.0)); }
void limnShow(vec2 value) { limnShow(vec4(value, limnRange.x, 0.0)); }
void limnShow(float value) { limnShow(vec4(value)); }

void limnNoteSurface(Fragment f) {
    limnNote(limnSurfaceChannel, f.world);
    limnNote(limnSurfaceChannel + 1, f.normal);
    limnNote(limnSurfaceChannel + 2, vec3(f.uv, f.depth));
}
