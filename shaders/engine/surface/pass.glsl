// What a `#pragma surface` runs. Each gets its own copy of these functions, in which the names that are only declared
// here stand for the effect's own functions and for the pragma's keys.

void ownSurface(Fragment f, inout Surface s);
vec3 ownLight(Fragment f, Surface s, Light l);
vec3 ownAmbient(Fragment f, Surface s);
void ownCut(Fragment f, Surface s);
uniform bool hasOwnLight, hasOwnAmbient, hasOwnCut, assignsNormals, isLit, refracts;

Surface describeSurface(Fragment f) {
    Surface s = defaultSurface(f);
    ownSurface(f, s);
    if (assignsNormals) {
        s.normal = unit(s.normal);
        s.clearcoatNormal = unit(s.clearcoatNormal);
    }
    return s;
}

// For a pass that needs its values or its holes, and no light.
Surface cutSurface(Fragment f) {
    Surface s = describeSurface(f);
    if (hasOwnCut) ownCut(f, s);
    return s;
}

vec3 lightSurface(Fragment f, Surface s, Shading p) {
    vec3 sum = s.emission * clearcoatTransmittance(s, p);
    if (hasOwnLight) {
        if (dot(s.normal, f.normal) < 0.0) f.normal = -f.normal; // shadows are looked up on the side that is lit
        sum += ownLight(f, s, sunAt(f));
        for (int index = 0; index < lampCount(); ++index) sum += ownLight(f, s, lightAt(index, f));
    } else {
        sum += allDirectLight(f, s, p);
    }
    return sum + (hasOwnAmbient ? ownAmbient(f, s) : environmentLight(f, s, p));
}

vec4 shadeSurface(Fragment f) {
    Surface s = describeSurface(f);
    Shading p = shadingOf(f, s);
    vec4 color = vec4(isLit ? lightSurface(f, s, p) : s.color + s.emission, s.alpha);
    if (refracts) { // it gives the whole pixel, with premultiplied alpha
        vec4 behind = isLit && s.transmission > 0.0 ? transmittedLight(f, s, p) : vec4(0.0, 0.0, 0.0, 1.0);
        color = vec4(color.rgb + behind.rgb, behind.a);
        if (s.alpha < 1.0) color = mix(blurredScene(f.pixel, 0.0), color, max(s.alpha, 0.0));
    }
    if (hasOwnCut) ownCut(f, s); // last, since derivatives are undefined after a discard
    return color;
}
