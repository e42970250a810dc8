// How Limn lights a Surface: glTF's metallic-roughness model with its layers, on the lobes of limn/lobes.glsl.
// A member that an effect never assigns is replaced here by its default, so each layer tests the Surface itself.

// What all lights share at one point.
struct Shading {
    vec3 n, v;
    float nv, roughness, metallic;
    vec3 f0;              // the reflectance head on, of metal and dielectric mixed
    float f90;
    float dielectricF0;   // in its strongest channel
    float dielectricF90;
    vec3 diffuse;         // of the light that gets in: the share that is scattered toward it,
    vec3 diffuseBehind;   // away from it,
    float transmission;   // and let through
    float pathLength;     // through the volume, in meters
    mat3 anisotropyAxes;
    vec3 filmReflectance; // of the base under its film
    float dielectricFilmReflectance;
};

float saturate(float x) { return clamp(x, 0.0, 1.0); }

Shading shadingOf(Fragment f, Surface s) {
    Shading p;
    p.n = s.normal;
    p.v = f.toEye;
    p.nv = clamp(abs(dot(p.n, p.v)), 0.05, 1.0);
    p.roughness = saturate(s.roughness);
    p.metallic = saturate(s.metallic);

    p.dielectricF90 = saturate(s.specular);
    vec3 dielectricF0 = min(reflectanceOf(s.ior) * s.specularColor, 1.0) * p.dielectricF90;
    p.dielectricF0 = largest(dielectricF0);
    p.f0 = mix(dielectricF0, s.color, p.metallic);
    p.f90 = mix(p.dielectricF90, 1.0, p.metallic);

    float scattered = (1.0 - p.metallic) * (1.0 - saturate(s.transmission));
    p.transmission = (1.0 - p.metallic) * saturate(s.transmission);
    p.diffuse = s.color * scattered * (1.0 - saturate(s.translucency));
    p.diffuseBehind = s.translucencyColor * scattered * saturate(s.translucency);
    p.pathLength = max(s.thickness, 0.0) * f.scale;

    if (s.anisotropy > 0.0) {
        float angle = radians(s.anisotropyRotation);
        vec3 across = unit(cross(p.n, cos(angle) * s.tangent + sin(angle) * cross(p.n, s.tangent)));
        p.anisotropyAxes = mat3(cross(across, p.n), across, p.n);
    }
    if (s.iridescence > 0.0) {
        vec3 overDielectric = filmReflectance(dielectricF0, s.iridescenceIor, s.iridescenceThickness, p.nv);
        p.filmReflectance = mix(overDielectric, filmReflectance(s.color, s.iridescenceIor, s.iridescenceThickness, p.nv), p.metallic);
        p.dielectricFilmReflectance = largest(overDielectric);
    }
    return p;
}

// Beer's law.
vec3 volumeTransmittance(Surface s, Shading p) {
    return s.attenuationDistance > 0.0 ? pow(max(s.attenuationColor, 1e-6), vec3(p.pathLength / s.attenuationDistance)) : vec3(1.0);
}

// A medium that bends nothing blurs nothing.
float transmissionRoughness(Surface s, Shading p) { return p.roughness * sqrt(s.ior == 0.0 ? 1.0 : saturate(2.0 * s.ior - 2.0)); }

// The fraction of the light from all around that the dielectric lets in.
float dielectricTransmittance(Surface s, Shading p) {
    float reflected = mirrored(vec3(p.dielectricF0), p.dielectricF90, p.roughness, p.nv).x;
    return 1.0 - (s.iridescence > 0.0 ? mix(reflected, p.dielectricFilmReflectance, saturate(s.iridescence)) : reflected);
}

float clearcoatReflectance(Surface s, Shading p) {
    return saturate(s.clearcoat) * mirrored(vec3(0.04), 1.0, saturate(s.clearcoatRoughness), saturate(abs(dot(s.clearcoatNormal, p.v)))).x;
}

float clearcoatTransmittance(Surface s, Shading p) { return s.clearcoat > 0.0 ? 1.0 - clearcoatReflectance(s, p) : 1.0; }

float sheenTransmittance(Surface s, Shading p) {
    return s.sheenColor != vec3(0.0) ? 1.0 - saturate(largest(s.sheenColor)) * sheenAlbedo(saturate(s.sheenRoughness), p.nv) : 1.0;
}

// What a light of 1 in the direction `l` sends to the eye.
vec3 directLight(Surface s, Shading p, vec3 l) {
    vec3 h = unit(l + p.v);
    float nl = max(dot(p.n, l), 0.0), nh = max(dot(p.n, h), 0.0), vh = dot(h, p.v);
    vec3 reflected = fresnel(p.f0, p.f90, vh);
    vec3 entering = 1.0 - fresnel(mix(vec3(p.dielectricF0), s.color, p.metallic), p.f90, vh);
    if (s.iridescence > 0.0) {
        reflected = mix(reflected, p.filmReflectance, saturate(s.iridescence));
        entering = mix(entering, vec3(1.0 - p.dielectricFilmReflectance), saturate(s.iridescence));
    }
    float roughness = max(p.roughness, limnLeastRoughness());
    float specular = s.anisotropy > 0.0
        ? brushedLobe(roughness, saturate(s.anisotropy), h * p.anisotropyAxes, l * p.anisotropyAxes, p.v * p.anisotropyAxes)
        : glossLobe(roughness, nh, nl, p.nv);
    vec3 sum = (p.diffuse * entering + reflected * specular) * nl;

    float fromBehind = max(-dot(p.n, l), 0.0);
    if (s.translucency > 0.0) sum += p.diffuseBehind * volumeTransmittance(s, p) * dielectricTransmittance(s, p) * fromBehind;
    if (s.transmission > 0.0) {
        float lobe = glossLobe(max(transmissionRoughness(s, p), limnLeastRoughness()), max(dot(p.n, unit(reflect(l, p.n) + p.v)), 0.0), fromBehind, p.nv);
        sum += s.color * volumeTransmittance(s, p) * (p.transmission * dielectricTransmittance(s, p) * lobe * fromBehind);
    }
    if (s.sheenColor != vec3(0.0)) sum = sum * sheenTransmittance(s, p) + s.sheenColor * sheenLobe(saturate(s.sheenRoughness), nh, nl, p.nv) * nl;
    if (s.clearcoat > 0.0) {
        vec3 cosines = max(s.clearcoatNormal * mat3(h, l, p.v), vec3(0.0, 0.0, 0.05));
        float lobe = glossLobe(clamp(s.clearcoatRoughness, limnLeastRoughness(), 1.0), cosines.x, cosines.y, cosines.z);
        sum = sum * clearcoatTransmittance(s, p) + saturate(s.clearcoat) * fresnel(vec3(0.04), 1.0, vh) * lobe * cosines.y;
    }
    return sum;
}

// The sun and the lamps.
vec3 allDirectLight(Fragment f, Surface s, Shading p) {
    Fragment sunward = f; // light from behind is looked up on the side that it falls on
    if (s.translucency > 0.0 && dot(f.normal, limn.sunDirection) < 0.0) sunward.normal = -f.normal;
    vec3 sum = directLight(s, p, limn.sunDirection) * sunLight(sunward);
    for (int index = 0; index < lampCount(); ++index) {
        Lamp lamp = lampAt(index, f);
        sum += directLight(s, p, lamp.direction) * lamp.color;
    }
    return sum;
}

// The environment in grooves: mirrors tilted along the stretch, at even steps through GGX's spread of slopes.
vec3 stretchedReflection(Surface s, Shading p) {
    const int taps = 12;
    float across = p.roughness * p.roughness, along = mix(across, 1.0, saturate(s.anisotropy) * saturate(s.anisotropy));
    float stretch = sqrt(max(along * along - across * across, 0.0));
    float roughness = max(p.roughness, 0.6 * sqrt(stretch)); // of a tap, so that it reaches the next
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps; ++tap) {
        float share = (2.0 * float(tap) + 1.0) / float(taps) - 1.0;
        vec3 way = reflect(-p.v, unit(p.n + p.anisotropyAxes[0] * (stretch * share * inversesqrt(1.0 - share * share))));
        sum += vec4(reflectedLight(way, roughness), 1.0) * max(dot(way, p.n), 1e-3);
    }
    return sum.rgb / sum.a;
}

// The shares add up to 1 on white, so that it neither makes light nor loses it.
vec3 environmentLight(Fragment f, Surface s, Shading p) {
    vec3 reflected = mirrored(p.f0, p.f90, p.roughness, p.nv), irradiance = ambientLight(p.n);
    if (s.iridescence > 0.0) reflected = mix(reflected, p.filmReflectance, saturate(s.iridescence));
    vec3 environment = s.anisotropy > 0.0 ? stretchedReflection(s, p) : reflectedLight(reflect(-p.v, p.n), p.roughness);
    vec3 sum = p.diffuse * dielectricTransmittance(s, p) * irradiance + reflected * environment;
    if (s.translucency > 0.0) sum += p.diffuseBehind * volumeTransmittance(s, p) * dielectricTransmittance(s, p) * ambientLight(-p.n);
    if (s.sheenColor != vec3(0.0)) sum = sum * sheenTransmittance(s, p) + s.sheenColor * sheenAlbedo(saturate(s.sheenRoughness), p.nv) * irradiance;
    if (s.clearcoat > 0.0) {
        vec3 mirror = reflectedLight(reflect(-p.v, s.clearcoatNormal), saturate(s.clearcoatRoughness));
        sum = sum * clearcoatTransmittance(s, p) + clearcoatReflectance(s, p) * mirror;
    }
    return sum * (s.occlusion * ambientOcclusion(f));
}

// The picture where the sight line leaves the volume.
vec4 refractedScene(Fragment f, Surface s, Shading p, float ior) {
    vec3 exit = f.world + refract(-p.v, p.n, ior == 0.0 ? 0.0 : 1.0 / max(ior, 1.0)) * p.pathLength;
    float roughness = transmissionRoughness(s, p);
    return blurredScene(floor(f.pixel) + 0.5 + toPixel(exit) - toPixel(f.world), limn.size.y * roughness * roughness * (0.06 + 0.5 * roughness));
}

// What shows through glass. Alpha is the fraction of the background that is covered, or in a shadow of the light.
vec4 transmittedLight(Fragment f, Surface s, Shading p) {
    vec4 seen = refractedScene(f, s, p, s.ior);
    if (s.dispersion > 0.0) {
        float spread = 0.025 * s.dispersion * max(s.ior - 1.0, 0.0);
        seen.rb = vec2(refractedScene(f, s, p, s.ior - spread).r, refractedScene(f, s, p, s.ior + spread).b);
    }
    vec3 transmittance = s.color * volumeTransmittance(s, p) *
                         (p.transmission * dielectricTransmittance(s, p) * sheenTransmittance(s, p) * clearcoatTransmittance(s, p));
    // A volume bends light away from where it would have fallen, the more so at a slant.
    if (castingShadow() && p.pathLength > 0.0 && s.ior != 1.0) transmittance *= p.nv * p.nv;
    return vec4(transmittance * seen.rgb, 1.0 - dot(transmittance, vec3(1.0 / 3.0)) * (1.0 - seen.a));
}

Light sunAt(Fragment f) { return Light(limn.sunDirection, limn.sunColor, sunShadow(f), true, true); }

Light lightAt(int index, Fragment f) {
    Lamp lamp = lampAt(index, f);
    float unshaded = largest(abs(lamp.unshaded));
    return Light(lamp.direction, lamp.unshaded, unshaded > 0.0 ? largest(abs(lamp.color)) / unshaded : 1.0, limnIsDirectional(index), false);
}
