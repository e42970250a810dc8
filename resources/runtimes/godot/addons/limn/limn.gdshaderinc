// What Limn's shaders share. It is yours to use and change, for any purpose, with no credit due.
// Locals have a prefix, since Godot takes one for any uniform of the same name.
#ifndef LIMN_SHARED
#define LIMN_SHARED

// From sRGB to linear.
vec3 limnDecode(vec3 limn_color) {
	return mix(pow((max(limn_color, 0.0) + 0.055) / 1.055, vec3(2.4)), limn_color / 12.92, step(limn_color, vec3(0.04045)));
}
vec4 limnDecode(vec4 limn_color) { return vec4(limnDecode(limn_color.rgb), limn_color.a); }
vec3 limnEncode(vec3 limn_color) {
	return mix(1.055 * pow(max(limn_color, 0.0), vec3(1.0 / 2.4)) - 0.055, limn_color * 12.92, step(limn_color, vec3(0.0031308)));
}

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// This renderer takes colors as sRGB, and decodes them with a cubic, which Newton's method undoes.
vec3 limnFromEngine(vec3 limn_color) { return limnDecode(limn_color); }
vec3 limnToEngine(vec3 limn_color) {
	vec3 limn_x = limnEncode(max(limn_color, 0.0));
	for (int limn_round = 0; limn_round < 3; limn_round++) {
		limn_x -= (limn_x * (limn_x * (limn_x * 0.305306011 + 0.682171111) + 0.012522878) - max(limn_color, 0.0)) / (limn_x * (limn_x * 0.915918033 + 1.364342222) + 0.012522878);
	}
	return limn_x;
}
#else
vec3 limnFromEngine(vec3 limn_color) { return limn_color; }
vec3 limnToEngine(vec3 limn_color) { return limn_color; }
#endif
vec4 limnFromEngine(vec4 limn_color) { return vec4(limnFromEngine(limn_color.rgb), limn_color.a); }

// The most that the depth buffer holds where nothing is drawn.
#if CURRENT_RENDERER == RENDERER_MOBILE
#define LIMN_SKY 1e-4
#else
#define LIMN_SKY 0.0
#endif

// Limn's v runs up, and Godot's down.
vec2 limnFlip(vec2 limn_uv) { return vec2(limn_uv.x, 1.0 - limn_uv.y); }
ivec2 limnFlip(ivec2 limn_texel, ivec2 limn_size) { return ivec2(limn_texel.x, limn_size.y - 1 - limn_texel.y); }

// The near and the far one.
vec2 limnPlanes(mat4 limn_unproject) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec4 limn_far = limn_unproject * vec4(0.0, 0.0, -1.0, 1.0);
#else
	vec4 limn_far = limn_unproject * vec4(0.0, 0.0, 0.0, 1.0);
#endif
	vec4 limn_near = limn_unproject * vec4(0.0, 0.0, 1.0, 1.0);
	return -vec2(limn_near.z / limn_near.w, limn_far.z / limn_far.w);
}

// A depth from 2^-8 to 2^16 meters, as the three base-64 digits of its logarithm. They keep clear of the dark
// values, which a viewport does not hand back exactly.
vec3 limnPackDepth(float limn_depth) {
	float limn_number = floor(clamp((log2(max(limn_depth, 1e-9)) + 8.0) / 24.0, 0.0, 0.99999) * 262144.0);
	return (66.0 + 3.0 * mod(floor(limn_number / vec3(4096.0, 64.0, 1.0)), 64.0)) / 255.0;
}
float limnUnpackDepth(vec3 limn_digits) {
	return exp2((dot(round(limn_digits * 85.0 - 22.0), vec3(4096.0, 64.0, 1.0)) + 0.5) / 262144.0 * 24.0 - 8.0);
}

#endif
