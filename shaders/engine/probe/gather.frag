// Takes a buffer's samples to one value: their mean, or else the first that holds a note.
uniform LimnBuffer limnPicture;
uniform ivec2 limnOffset;
uniform bool limnTakesMean;
out vec4 limnOut;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) + limnOffset;
    vec4 sum = vec4(0.0), first = vec4(0.0);
    for (int which = 0; which < limnSamples; ++which) {
        vec4 value = limnFetch(limnPicture, texel, which);
        sum += value;
        first = first.a == 0.0 ? value : first;
    }
    limnOut = limnTakesMean ? sum / float(limnSamples) : first;
}
