// Whole surfaces as values, to lay one over another.

// @group(Surface) @alias(Principled BSDF, Make Material Attributes) A surface from its most used values.
//   color = vec3(0.8); @color Base color
//   metallic = 0.0; @range(0, 1) 1 is bare metal
//   roughness = 0.55; @range(0, 1) 0 is a mirror
//   normal = f.normal; The normal that light sees
//   emission = vec3(0.0); @color Light that it gives off
Surface makeSurface(Fragment f, vec3 color, float metallic, float roughness, vec3 normal, vec3 emission) {
    Surface s = defaultSurface(f);
    s.color = color;
    s.metallic = metallic;
    s.roughness = roughness;
    s.normal = unit(normal);
    s.emission = emission;
    return s;
}

// @group(Surface) @alias(Mix Shader, Blend Materials, Layer) Blends every value of two surfaces.
//   a = defaultSurface(f); The surface at 0
//   b = defaultSurface(f); The surface at 1
//   amount = 0.5; @range(0, 1) A mask
Surface mixSurfaces(Surface a, Surface b, float amount) {
    float t = clamp(amount, 0.0, 1.0);
    Surface s;
    s.color = mix(a.color, b.color, t);
    s.alpha = mix(a.alpha, b.alpha, t);
    s.metallic = mix(a.metallic, b.metallic, t);
    s.roughness = mix(a.roughness, b.roughness, t);
    s.normal = unit(mix(unit(a.normal), unit(b.normal), t));
    s.emission = mix(a.emission, b.emission, t);
    s.occlusion = mix(a.occlusion, b.occlusion, t);
    s.ior = mix(a.ior, b.ior, t);
    s.specular = mix(a.specular, b.specular, t);
    s.specularColor = mix(a.specularColor, b.specularColor, t);
    s.anisotropy = mix(a.anisotropy, b.anisotropy, t);
    s.anisotropyRotation = mix(a.anisotropyRotation, b.anisotropyRotation, t);
    s.tangent = mix(a.tangent, b.tangent, t);
    s.clearcoat = mix(a.clearcoat, b.clearcoat, t);
    s.clearcoatRoughness = mix(a.clearcoatRoughness, b.clearcoatRoughness, t);
    s.clearcoatNormal = unit(mix(unit(a.clearcoatNormal), unit(b.clearcoatNormal), t));
    s.sheenColor = mix(a.sheenColor, b.sheenColor, t);
    s.sheenRoughness = mix(a.sheenRoughness, b.sheenRoughness, t);
    s.iridescence = mix(a.iridescence, b.iridescence, t);
    s.iridescenceIor = mix(a.iridescenceIor, b.iridescenceIor, t);
    s.iridescenceThickness = mix(a.iridescenceThickness, b.iridescenceThickness, t);
    s.transmission = mix(a.transmission, b.transmission, t);
    s.thickness = mix(a.thickness, b.thickness, t);
    s.attenuationColor = mix(a.attenuationColor, b.attenuationColor, t);
    s.attenuationDistance = mix(a.attenuationDistance, b.attenuationDistance, t);
    s.dispersion = mix(a.dispersion, b.dispersion, t);
    s.translucency = mix(a.translucency, b.translucency, t);
    s.translucencyColor = mix(a.translucencyColor, b.translucencyColor, t);
    return s;
}
