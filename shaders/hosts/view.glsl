// The view, as a runtime hands it over.
uniform mat4 limnCamera;
uniform vec4 limnLens;  // a pixel's span, 1 if orthographic, near, far
uniform vec4 limnFrame; // width, height, pixel scale, seconds

mat4 hostCamera() { return limnCamera; }
float hostPixelSpan() { return limnLens.x; }
bool hostOrthographic() { return limnLens.y > 0.0; }
vec2 hostPlanes() { return limnLens.zw; }
vec2 hostSize() { return limnFrame.xy; }
float hostPixelScale() { return limnFrame.z; }
float hostTime() { return limnFrame.w; }

#ifndef LIMN_MATERIAL
uniform vec4 limnAim;
vec4 hostAim() { return limnAim; }
#endif
