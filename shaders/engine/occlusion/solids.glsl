// The opaque surfaces, drawn ahead of the picture with one sample. A texel counts from the region's corner.
uniform sampler2DRect limnSolidDepth, limnSolidNormals;
out float limnOpen; // the fraction of the ambient light that arrives

float limnStoredAt(vec2 texel) { return limnAt(limnSolidDepth, texel).x; }
vec3 limnSolidAt(vec2 texel, float stored) { return fromPixel(limn.regionOrigin + texel + 0.5, limnViewDepth(stored)); }
vec3 limnSolidNormalAt(vec2 texel) { return limnUnpackNormal(limnAt(limnSolidNormals, texel).xy); }
