#pragma effect 1 stage(background)
// The panorama as the backdrop, as bright as a mirror shows it.

uniform sampler2D image;
uniform float blur = 0.0;

// Four filtered taps that make a cubic B-spline, which hides the texels of a small level.
vec3 smoothLevel(vec2 uv, float level) {
    vec2 size = vec2(textureSize(limnPanorama, 0)) / exp2(level);
    vec2 cell = floor(uv * size - 0.5), t = uv * size - 0.5 - cell, s = 1.0 - t;
    vec2 second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t), lowWeight = s * s * s / 6.0 + second, highWeight = 1.0 - lowWeight;
    vec4 at = vec4(cell - 0.5 + second / lowWeight, cell + 1.5 + t * t * t / 6.0 / highWeight) / size.xyxy;
    return mix(mix(textureLod(limnPanorama, at.xy, level), textureLod(limnPanorama, at.zy, level), highWeight.x),
               mix(textureLod(limnPanorama, at.xw, level), textureLod(limnPanorama, at.zw, level), highWeight.x), highWeight.y).rgb;
}

// Parallel rays would all see one color, so an orthographic view shows what one of 45 degrees would.
float anglePerPixel() { return limn.orthographic ? 0.8284271 / limn.size.y : limn.pixelSpan; }

vec2 uvAt(Fragment f) {
    vec2 offset = (f.pixel - limn.size / 2.0) * anglePerPixel();
    return limnPanoramaUv(limn.orthographic ? unit(limn.forward + limn.right * offset.x + limn.up * offset.y) : -f.toEye);
}

vec3 sharp(vec2 uv) { return max(textureLod(image, uv, log2(anglePerPixel() * float(textureSize(image, 0).x) / 6.2831853)).rgb, 0.0); }

#pragma pass clear draw(screen) blend(replace) unless(blur)
vec4 clear(Fragment f) { return vec4(sharp(uvAt(f)) * limn.ambientIntensity, 1.0); }

#pragma pass blurred draw(screen) blend(replace) when(blur)
vec4 blurred(Fragment f) {
    vec2 uv = uvAt(f);
    float level = 6.0 * blur - 1.0;
    vec3 finer = level < 0.0 ? sharp(uv) : smoothLevel(uv, floor(level));
    return vec4(mix(finer, smoothLevel(uv, ceil(level)), fract(level)) * limn.ambientIntensity, 1.0);
}
