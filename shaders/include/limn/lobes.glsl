// How physical surfaces scatter light. Each lobe is its BRDF times pi, since a light of 1 makes matte white white.
// `nl`, `nv` and `nh` are the cosines between the normal and the light, the eye, and the vector halfway between them.

float largest(vec3 v) { return max(v.r, max(v.g, v.b)); }
float fifthPower(float x) { return x * x * x * x * x; }

// The reflectance of a clear medium in air, head on.
float reflectanceOf(float ior) { return (ior - 1.0) * (ior - 1.0) / max((ior + 1.0) * (ior + 1.0), 1e-6); }

// Schlick's approximation.
vec3 fresnel(vec3 f0, float f90, float cosine) { return mix(f0, vec3(f90), fifthPower(1.0 - cosine)); }

// The fraction of an even environment that a rough surface mirrors, all its bounces counted.
vec3 mirrored(vec3 f0, float f90, float roughness, float nv) {
    return mix(f0, max(vec3(f90 * (1.0 - roughness)), f0), fifthPower(1.0 - nv) * (1.0 - roughness));
}

// GGX with Smith's visibility term.
float glossLobe(float roughness, float nh, float nl, float nv) {
    float a = max(roughness * roughness, 0.004);
    float lobe = nh * nh * (a * a - 1.0) + 1.0;
    return a * a * 0.5 / max(lobe * lobe * mix(2.0 * nl * nv, nl + nv, a), 1e-12);
}

// The same, stretched along x. The directions are in the space of the stretch, with the normal as z.
float brushedLobe(float roughness, float anisotropy, vec3 h, vec3 l, vec3 v) {
    float across = max(roughness * roughness, 0.004);
    vec3 a = vec3(mix(across, 1.0, anisotropy * anisotropy), across, 1.0);
    float lobe = dot(h / a, h / a);
    return 0.5 / max(a.x * a.y * lobe * lobe * (max(l.z, 0.0) * length(a * v) + max(v.z, 0.05) * length(a * l)), 1e-12);
}

// Estevez and Kulla's fibers, with Neubelt's visibility term held where it would make light.
float sheenLobe(float roughness, float nh, float nl, float nv) {
    float sharpness = 1.0 / max(roughness * roughness, 0.03);
    return (2.0 + sharpness) * pow(max(1.0 - nh * nh, 1e-6), 0.5 * sharpness) / (8.0 * max(nl + nv - nl * nv, 0.4));
}

// The fraction of an even environment that this lobe returns: a fit to its integral.
float sheenAlbedo(float roughness, float nv) {
    roughness = max(roughness, 0.173);
    return clamp((1.137 - 0.756 * roughness) * exp(-nv * (1.313 + 0.711 / roughness)) + 0.122 * roughness * roughness, 0.0, 1.0);
}

// The reflectance under a clear film whose thickness is in nanometers: Airy's sum, for a band of wavelengths in each
// channel. In a thick film the waves of a band fall out of step, and the colors fade.
vec3 filmReflectance(vec3 below, float ior, float nanometers, float nv) {
    const vec3 wavelengths = vec3(612.0, 549.0, 456.0);
    ior = mix(1.0, max(ior, 1.0), smoothstep(0.0, 5.0, nanometers));
    float inside = sqrt(1.0 - (1.0 - nv * nv) / (ior * ior));
    vec3 root = sqrt(min(below, 0.9999)), under = (1.0 + root) / (1.0 - root);
    vec3 contrast = (under - ior) / (under + ior);
    vec3 top = fresnel(vec3(reflectanceOf(ior)), smoothstep(1.0, 1.02, ior), nv), bottom = fresnel(contrast * contrast, 1.0, inside);
    vec3 phase = 6.2831853 * 2.0 * ior * nanometers * inside / wavelengths;
    vec3 beat = 2.0 * sqrt(top * bottom) * sign(contrast) * cos(phase) * exp(-0.001 * phase * phase);
    return clamp((top + bottom + beat) / max(1.0 + top * bottom + beat, 1e-6), 0.0, 1.0);
}
