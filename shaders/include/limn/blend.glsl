// The blend modes of painting programs, on linear colors.

// @group(Blend) @alias(Tint) Darkens the base by the layer.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendMultiply(vec3 base, vec3 layer, float opacity) { return mix(base, base * layer, opacity); }

// @group(Blend) Lightens the base by the layer, as two projectors would.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendScreen(vec3 base, vec3 layer, float opacity) { return mix(base, base + layer - base * layer, opacity); }

// @group(Blend) Multiplies where the base is dark, and screens where it is light.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendOverlay(vec3 base, vec3 layer, float opacity) {
    return mix(base, mix(2.0 * base * layer, 1.0 - 2.0 * (1.0 - base) * (1.0 - layer), step(0.5, base)), opacity);
}

// @group(Blend) Multiplies where the layer is dark, and screens where it is light.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendHardLight(vec3 base, vec3 layer, float opacity) {
    return mix(base, blendOverlay(layer, base, 1.0), opacity);
}

// @group(Blend) A gentle overlay. A layer of one half changes nothing.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendSoftLight(vec3 base, vec3 layer, float opacity) {
    return mix(base, base + (2.0 * layer - 1.0) * base * (1.0 - base), opacity);
}

// @group(Blend) Adds twice what the layer has above one half, or takes off twice what it lacks.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendLinearLight(vec3 base, vec3 layer, float opacity) {
    return mix(base, max(base + 2.0 * layer - 1.0, 0.0), opacity);
}

// @group(Blend) The darker of the two, in each channel.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendDarken(vec3 base, vec3 layer, float opacity) { return mix(base, min(base, layer), opacity); }

// @group(Blend) The lighter of the two, in each channel.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendLighten(vec3 base, vec3 layer, float opacity) { return mix(base, max(base, layer), opacity); }

// @group(Blend) @alias(Linear Dodge) The sum, which may go beyond white.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendAdd(vec3 base, vec3 layer, float opacity) { return mix(base, base + layer, opacity); }

// @group(Blend) The base less the layer, down to black.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendSubtract(vec3 base, vec3 layer, float opacity) { return mix(base, max(base - layer, 0.0), opacity); }

// @group(Blend) How far apart the two are.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendDifference(vec3 base, vec3 layer, float opacity) { return mix(base, abs(base - layer), opacity); }

// @group(Blend) A softer difference.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendExclusion(vec3 base, vec3 layer, float opacity) {
    return mix(base, base + layer - 2.0 * base * layer, opacity);
}

// @group(Blend) @alias(Color Dodge) Brightens the base by the layer, up to white.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendDodge(vec3 base, vec3 layer, float opacity) {
    return mix(base, min(base / max(1.0 - layer, 1e-6), 1.0), opacity);
}

// @group(Blend) @alias(Color Burn) Deepens the base where the layer is dark, down to black.
//   base = vec3(0.8, 0.3, 0.1); @color What lies below
//   layer = vec3(0.2, 0.4, 0.8); @color What is laid on it
//   opacity = 1.0; @range(0, 1) 0 leaves the base
vec3 blendBurn(vec3 base, vec3 layer, float opacity) {
    return mix(base, 1.0 - min((1.0 - base) / max(layer, 1e-6), 1.0), opacity);
}
