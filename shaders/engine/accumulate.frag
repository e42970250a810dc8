// Gives the mean of a pixel's samples, to be added to the sum of a refined image's frames.

uniform LimnBuffer limnPicture;
#define limnExposure limnPassValues.z
out vec4 limnOut;

float peakOf(vec4 color) { return max(max(color.r, color.g), max(color.b, 1e-9)); }

void main() {
    vec4 samples[limnSamples];
    float dimmest = 1e9;
    for (int which = 0; which < limnSamples; ++which) {
        samples[which] = limnFetch(limnPicture, ivec2(limnCanvas), which);
        dimmest = min(dimmest, peakOf(samples[which]));
    }
    // Light above white is kept, for a lens to spread. Only at its edge is it held down, or that would be jagged.
#ifdef LIMN_TONE_MAPPING
    float limit = 4.0 * max(1.0 / limnExposure, dimmest);
#else
    float limit = dimmest * limnExposure < 1.0 ? 1.0 / limnExposure : 4.0 * dimmest;
#endif
    limnOut = vec4(0.0);
    for (int which = 0; which < limnSamples; ++which)
        limnOut += vec4(min(samples[which].rgb, limit), samples[which].a) / float(limnSamples);
}
