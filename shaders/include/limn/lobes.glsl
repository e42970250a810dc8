// How physical surfaces scatter light. Each lobe is its BRDF times pi, since a light of 1 makes matt white white.
// `nl`, `nv` and `nh` are the cosines between the normal and the light, the eye, and the vector halfway between them.

float largest(vec3 v) { return max(v.r, max(v.g, v.b)); }
float fifthPower(float x) { return x * x * x * x * x; }

// The reflectance of a clear medium in air, head on.
float reflectanceOf(float index) { return (index - 1.0) * (index - 1.0) / max((index + 1.0) * (index + 1.0), 1e-6); }

// Schlick's approximation.
vec3 fresnel(vec3 headOn, float grazing, float cosine) { return mix(headOn, vec3(grazing), fifthPower(1.0 - cosine)); }

// The share of even surroundings that a rough surface mirrors, all its bounces counted.
vec3 mirrored(vec3 headOn, float grazing, float rough, float nv) {
    return mix(headOn, max(vec3(grazing * (1.0 - rough)), headOn), fifthPower(1.0 - nv) * (1.0 - rough));
}

// GGX with Smith's visibility term.
float glossLobe(float rough, float nh, float nl, float nv) {
    float a = max(rough * rough, 0.004);
    float lobe = nh * nh * (a * a - 1.0) + 1.0;
    return a * a * 0.5 / max(lobe * lobe * mix(2.0 * nl * nv, nl + nv, a), 1e-12);
}

// The same, stretched along x. The directions are in the space of the stretch, with the normal as z.
float brushedLobe(float rough, float stretch, vec3 h, vec3 l, vec3 v) {
    float across = max(rough * rough, 0.004);
    vec3 a = vec3(mix(across, 1.0, stretch * stretch), across, 1.0);
    float lobe = dot(h / a, h / a);
    return 0.5 / max(a.x * a.y * lobe * lobe * (max(l.z, 0.0) * length(a * v) + max(v.z, 0.05) * length(a * l)), 1e-12);
}

// Estevez and Kulla's fibres, with Neubelt's visibility term held where it would make light.
float sheenLobe(float rough, float nh, float nl, float nv) {
    float sharpness = 1.0 / max(rough * rough, 0.03);
    return (2.0 + sharpness) * pow(max(1.0 - nh * nh, 1e-6), 0.5 * sharpness) / (8.0 * max(nl + nv - nl * nv, 0.4));
}

// The share of even surroundings that this lobe returns: a fit to its integral.
float sheenAlbedo(float rough, float nv) {
    rough = max(rough, 0.173);
    return clamp((1.137 - 0.756 * rough) * exp(-nv * (1.313 + 0.711 / rough)) + 0.122 * rough * rough, 0.0, 1.0);
}

// The reflectance under a clear film whose thickness is in nanometres: Airy's sum, for a band of wavelengths in each
// channel. In a thick film the waves of a band fall out of step, and the colours fade.
vec3 filmReflectance(vec3 below, float index, float nanometres, float nv) {
    const vec3 wavelengths = vec3(612.0, 549.0, 456.0);
    index = mix(1.0, max(index, 1.0), smoothstep(0.0, 5.0, nanometres));
    float inside = sqrt(1.0 - (1.0 - nv * nv) / (index * index));
    vec3 root = sqrt(min(below, 0.9999)), under = (1.0 + root) / (1.0 - root);
    vec3 contrast = (under - index) / (under + index);
    vec3 top = fresnel(vec3(reflectanceOf(index)), smoothstep(1.0, 1.02, index), nv), bottom = fresnel(contrast * contrast, 1.0, inside);
    vec3 phase = 6.2831853 * 2.0 * index * nanometres * inside / wavelengths;
    vec3 beat = 2.0 * sqrt(top * bottom) * sign(contrast) * cos(phase) * exp(-0.001 * phase * phase);
    return clamp((top + bottom + beat) / max(1.0 + top * bottom + beat, 1e-6), 0.0, 1.0);
}
