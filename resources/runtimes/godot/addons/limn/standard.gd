extends RefCounted
## The shader of a BaseMaterial3D, written again, since Godot keeps that to itself. Its uniforms
## have Godot's own names, so their values can be taken from the material.

const CHANNELS: Array[String] = ["1, 0, 0, 0", "0, 1, 0, 0", "0, 0, 1, 0", "0, 0, 0, 1", "0.333, 0.333, 0.333, 0"]
const FILTERS: Array[String] = [
	"nearest", "linear", "nearest_mipmap", "linear_mipmap", "nearest_mipmap_anisotropic", "linear_mipmap_anisotropic"
]
const UNIFORMS: String = """uniform vec4 albedo : source_color;
uniform vec4 emission : source_color;
uniform vec4 backlight : source_color;
uniform vec4 metallic_texture_channel; uniform vec4 ao_texture_channel;
uniform vec3 uv1_scale; uniform vec3 uv1_offset;
uniform float roughness; uniform float metallic; uniform float specular; uniform float emission_energy; uniform float normal_scale; uniform float ao_light_affect; uniform float grow;
uniform float rim; uniform float rim_tint; uniform float clearcoat; uniform float clearcoat_roughness; uniform float alpha_scissor_threshold; uniform float uv1_blend_sharpness;
"""
const TRIPLANAR: String = """varying vec3 uv1_position; varying vec3 uv1_weights;
#define READ(map) (texture(map, uv1_position.xy) * uv1_weights.z + texture(map, uv1_position.xz) * uv1_weights.y + texture(map, uv1_position.zy * vec2(-1, 1)) * uv1_weights.x)
"""


static func code_of(m: BaseMaterial3D) -> String:
	var sampling: String = "filter_%s, repeat_%s" % [FILTERS[m.texture_filter], "enable" if m.texture_repeat else "disable"]
	var fragment: String = _lines(_fragment(m))
	var code: String = "shader_type spatial;\nrender_mode %s;\n%s" % [", ".join(_modes(m)), UNIFORMS]
	var hints: Dictionary = {"albedo": "source_color", "emission": "source_color, hint_default_black", "normal": "hint_roughness_normal"}
	for map: String in ["albedo", "emission", "normal", "orm", "metallic", "roughness", "ambient_occlusion"]:
		if "texture_" + map in fragment:
			code += "uniform sampler2D texture_%s : %s, %s;\n" % [map, hints.get(map, "hint_default_white"), sampling]
	code += TRIPLANAR if m.uv1_triplanar else "#define READ(map) texture(map, UV)\n"
	return code + "void vertex() {\n%s}\nvoid fragment() {\n%s}\n" % [_lines(_vertex(m)), fragment]


## Those that are wanted, of lines with whether each is.
static func _lines(all: Dictionary) -> String:
	return "".join(all.keys().map(func(line: String) -> String: return line + "\n" if all[line] else ""))


static func _modes(m: BaseMaterial3D) -> PackedStringArray:
	var switches: Dictionary = {
		"unshaded": m.shading_mode == m.SHADING_MODE_UNSHADED,
		"vertex_lighting": m.shading_mode == m.SHADING_MODE_PER_VERTEX,
		"depth_test_disabled": m.no_depth_test,
		"depth_prepass_alpha": m.transparency == m.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS,
		"shadows_disabled": m.disable_receive_shadows,
		"ambient_light_disabled": m.disable_ambient_light,
		"fog_disabled": m.disable_fog,
	}
	return _lines(switches).split("\n", false) + PackedStringArray([
		"blend_" + ["mix", "add", "sub", "mul", "premul_alpha"][m.blend_mode],
		"depth_draw_" + ["opaque", "always", "never"][m.depth_draw_mode],
		"cull_" + ["back", "front", "disabled"][m.cull_mode],
		"diffuse_" + ["burley", "lambert", "lambert_wrap", "toon"][m.diffuse_mode],
		"specular_" + ["schlick_ggx", "toon", "disabled"][m.specular_mode],
	])


static func _vertex(m: BaseMaterial3D) -> Dictionary:
	var placed: String = "(MODEL_MATRIX * vec4(%s)).xyz" if m.uv1_world_triplanar else "vec4(%s).xyz"
	var up: String = "vec3(0, 1, 0)" if m.billboard_mode == m.BILLBOARD_FIXED_Y else "MAIN_CAM_INV_VIEW_MATRIX[1].xyz"
	return {
		"if (!OUTPUT_IS_SRGB) COLOR.rgb = mix(pow((COLOR.rgb + 0.055) / 1.055, vec3(2.4)), COLOR.rgb / 12.92, step(COLOR.rgb, vec3(0.04045)));":
		m.vertex_color_is_srgb,
		"UV = UV * uv1_scale.xy + uv1_offset.xy;": not m.uv1_triplanar,
		"uv1_weights = pow(abs(normalize(%s)), vec3(uv1_blend_sharpness));" % (placed % "NORMAL, 0"): m.uv1_triplanar,
		"uv1_weights /= dot(uv1_weights, vec3(1));": m.uv1_triplanar,
		"uv1_position = (%s * uv1_scale + uv1_offset) * vec3(1, -1, 1);" % (placed % "VERTEX, 1"): m.uv1_triplanar,
		"vec3 up = %s, right = normalize(cross(up, MAIN_CAM_INV_VIEW_MATRIX[2].xyz));" % up: m.billboard_mode,
		"MODELVIEW_MATRIX = VIEW_MATRIX * mat4(vec4(right, 0), vec4(up, 0), vec4(cross(right, up), 0), MODEL_MATRIX[3]);": m.billboard_mode,
		"MODELVIEW_NORMAL_MATRIX = mat3(MODELVIEW_MATRIX);": m.billboard_mode,
		"for (int axis = 0; axis < 3; axis++) MODELVIEW_MATRIX[axis] *= length(MODEL_MATRIX[axis].xyz);": m.billboard_mode and m.billboard_keep_scale,
		"VERTEX += NORMAL * grow;": m.grow,
	}


static func _fragment(m: BaseMaterial3D) -> Dictionary:
	var is_orm: bool = m is ORMMaterial3D
	var emits: String = "*" if m.emission_operator == m.EMISSION_OP_MULTIPLY else "+"
	return {
		"vec4 paint = albedo * READ(texture_albedo);": true,
		"paint *= COLOR;": m.vertex_color_use_as_albedo,
		"ALBEDO = paint.rgb;\nSPECULAR = specular;": true,
		"ALPHA = paint.a;": m.transparency,
		"ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;": m.transparency == m.TRANSPARENCY_ALPHA_SCISSOR,
		"ALPHA_HASH_SCALE = 1.0;": m.transparency == m.TRANSPARENCY_ALPHA_HASH,
		"METALLIC = metallic * dot(READ(texture_metallic), metallic_texture_channel);": not is_orm,
		"ROUGHNESS = roughness * dot(READ(texture_roughness), vec4(%s));" % CHANNELS[m.roughness_texture_channel]: not is_orm,
		"vec4 orm = READ(texture_orm);\nROUGHNESS = orm.g;\nMETALLIC = orm.b;": is_orm,
		"AO = orm.r;": is_orm and m.ao_enabled,
		"AO = dot(READ(texture_ambient_occlusion), ao_texture_channel);": m.ao_enabled and not is_orm and not m.ao_on_uv2,
		"AO = dot(texture(texture_ambient_occlusion, UV2), ao_texture_channel);": m.ao_enabled and not is_orm and m.ao_on_uv2,
		"AO_LIGHT_AFFECT = ao_light_affect;": m.ao_enabled,
		"NORMAL_MAP = READ(texture_normal).rgb;\nNORMAL_MAP_DEPTH = normal_scale;": m.normal_enabled,
		"EMISSION = (emission.rgb %s READ(texture_emission).rgb) * emission_energy;" % emits: m.emission_enabled,
		"RIM = rim;\nRIM_TINT = rim_tint;": m.rim_enabled,
		"CLEARCOAT = clearcoat;\nCLEARCOAT_ROUGHNESS = clearcoat_roughness;": m.clearcoat_enabled,
		"BACKLIGHT = backlight.rgb;": m.backlight_enabled,
	}
