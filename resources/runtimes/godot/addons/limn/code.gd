extends RefCounted
## Makes whole shaders of a step's code: over the screen, or inside the shader of a game's material.

const SHARED: String = '#include "res://addons/limn/limn.gdshaderinc"\n'
const QUAD: String = """shader_type spatial;
render_mode unshaded, cull_disabled, depth_test_disabled, depth_draw_never, fog_disabled, %s;
%s%s
void vertex() { POSITION = vec4(VERTEX.xy, 1.0, 1.0); }
void fragment() {
%s
}"""
## Puts the depth's digits where something solid is drawn.
const PACK_DEPTH: String = """float stored = texture(depths, SCREEN_UV).r;
if (stored <= LIMN_SKY) discard;
vec2 planes = limnPlanes(INV_PROJECTION_MATRIX);
float depth = PROJECTION_MATRIX[3].w > 0.5 ? mix(planes.y, planes.x, stored) : planes.x * planes.y / mix(planes.x, planes.y, stored);
ALBEDO = limnToEngine(limnDecode(limnPackDepth(depth)));
ALPHA = 1.0;"""
const BLENDS: Dictionary = {"add": "blend_add", "max": "blend_add", "multiply": "blend_mul"}
const STENCILS: Dictionary = {
	"mark": "write, compare_always",
	"inside": "read, compare_equal",
	"outside": "read, compare_not_equal",
	"once": "read, write, compare_not_equal",
}
## What would make a blending pass a solid one.
const CUTTERS: Dictionary = {
	"ALPHA_SCISSOR_THRESHOLD": "float limn_least = 0.004;",
	"ALPHA_HASH_SCALE": "float limn_hash;",
	"ALPHA_ANTIALIASING_EDGE": "float limn_edge;",
	"ALPHA_TEXTURE_COORDINATE": "vec2 limn_place;",
}


static func blackening() -> String:
	return QUAD % ["blend_mul", "", "", "ALBEDO = vec3(0.0);\nALPHA = 1.0;"]


static func depth_packing() -> String:
	return QUAD % ["blend_mix", SHARED, "uniform sampler2D depths : hint_depth_texture, filter_nearest;", PACK_DEPTH]


## For a quad in the game's world, which Godot itself gives the scene.
static func in_world(code: String, step: Dictionary) -> String:
	var own: String = code.replace("LIMN_DEPTH_HINT", "hint_depth_texture,").replace("LIMN_COLOR_HINT", "hint_screen_texture,")
	var alpha: String = "painted.a" if step.state.blend in ["alpha", "add"] else "1.0"
	var body: String = "%sALBEDO = limnToEngine(painted.rgb);\nALPHA = %s;" % [_painting(step), alpha]
	return QUAD % [BLENDS.get(step.state.blend, "blend_mix"), SHARED, own.replace("LIMN_PACKED_DEPTH", "false"), body]


## For a canvas: a buffer's, or one over the finished picture. [param encodes] is for one that holds sRGB.
static func on_canvas(code: String, step: Dictionary, depth_is_packed: bool, encodes: bool) -> String:
	var own: String = code.replace("LIMN_DEPTH_HINT", "").replace("LIMN_COLOR_HINT", "").replace("LIMN_PACKED_DEPTH", str(depth_is_packed))
	var blend: String = BLENDS.get(step.state.blend, "blend_disabled" if step.state.blend == "replace" else "blend_mix")
	var color: String = "vec4(limnEncode(painted.rgb), painted.a)" if encodes else "painted"
	return "shader_type canvas_item;\nrender_mode unshaded, %s;\n%s%s\nvoid fragment() {\n%sCOLOR = %s;\n}" % [blend, SHARED, own, _painting(step), color]


## The game's shader, with the step's vertex() and fragment() after its own.
static func inside(game: String, code: String, step: Dictionary, stencil_value: int) -> String:
	var is_coat: bool = step.kind == "coat"
	var modes: RegExMatch = RegEx.create_from_string(r"\brender_mode\b([^;]*);").search(game)
	var own_modes: String = modes.get_string(1) if modes else ""
	var to_world: String = "(INV_VIEW_MATRIX * MODELVIEW_MATRIX)" if "MODELVIEW_MATRIX" in game else "MODEL_MATRIX"
	var names: Dictionary = {
		"LIMN_TO_WORLD": "mat4(1.0)" if "world_vertex" in own_modes else "INV_VIEW_MATRIX" if "skip_vertex" in own_modes else to_world,
		"LIMN_ALPHA": "1.0" if is_coat else "ALPHA",
		"LIMN_UNSHADED": str("unshaded" in own_modes),
		"LIMN_BIAS": "(%f)" % (2 * step.state.bias + 0.5),
		"LIMN_PACKED_DEPTH": "false",
	}
	for name: String in names:
		code = code.replace(name, names[name])
	var head: String = code.left(code.find("\nvoid vertex()"))
	var bodies: Dictionary = {"vertex": _body(code, "vertex"), "fragment": _body(code, "fragment")}
	if not is_coat:
		game = RegEx.create_from_string(r"\b(render|stencil)_mode\b[^;]*;").sub(game, "", true)
		game = game.insert(game.find(";") + 1, _modes_of(step, own_modes, stencil_value))
	if step.kind == "objects":
		for name: String in CUTTERS:
			game = game.replace(name, CUTTERS[name].get_slice(" ", 1).rstrip(";"))
		bodies.fragment = "if (ALPHA < limn_least) discard;\n" + bodies.fragment
	for name: String in bodies:
		game += "" if _opening(game, name) else "\nvoid %s() {}" % name
		var own: String = _body(game, name)
		var before: String = "".join(CUTTERS.values()) if name == "fragment" and step.kind == "objects" else ""
		var start: int = _opening(game, name).get_end()
		game = "%s%s\n{%s}\n{%s}\n%s" % [game.left(start), before, own, bodies[name], game.substr(start + own.length())]
	# An exported material has the shared functions already, but its macros are gone.
	if "limnUnpackDepth(vec3" not in game.replace(" ", ""):
		head = SHARED + head
	else:
		head = head.replace("LIMN_SKY", "1e-4" if RenderingServer.get_current_rendering_method() == "mobile" else "0.0")
	return game.insert(mini(_opening(game, "vertex").get_start(), _opening(game, "fragment").get_start()), "\n%s\n" % head)


## Those that a material gives its values to.
static func uniforms_in(code: String) -> PackedStringArray:
	var names: PackedStringArray = []
	for found: RegExMatch in RegEx.create_from_string(r"(?<!global |instance )\buniform\s+(?:\w+p\s+)?\w+\s+(\w+)").search_all(code):
		names.append(found.get_string(1))
	return names


static func _painting(step: Dictionary) -> String:
	var skip: String = "if (painted.a == 0.0) discard;\n" if step.state.blend in ["alpha", "add"] else ""
	return "vec4 painted = %slimnScreen(limnFlip(SCREEN_UV));\n%s" % [step.prefix, skip]


static func _modes_of(step: Dictionary, own_modes: String, stencil_value: int) -> String:
	var state: Dictionary = step.state
	var modes: PackedStringArray = ["unshaded"]
	for mode: String in own_modes.remove_chars(" \t\n").split(","):
		if mode in ["skip_vertex_transform", "world_vertex_coords", "particle_trails", "fog_disabled"] or (mode.begins_with("cull_") and state.cull == "material"):
			modes.append(mode)
	if state.cull != "material":
		modes.append("cull_" + state.cull.replace("none", "disabled"))
	if step.kind == "shape":
		return "\nrender_mode depth_draw_always, %s;" % ", ".join(modes)
	modes.append_array([BLENDS.get(state.blend, "blend_mix"), "depth_draw_always" if state.writesDepth else "depth_draw_never"])
	if state.through or state.depth != "visible" or step.into:
		modes.append("depth_test_inverted" if state.depth == "hidden" and not state.through else "depth_test_disabled")
	var stencil: String = "\nstencil_mode %s, %d;" % [STENCILS[state.stencil], stencil_value] if state.stencil in STENCILS else ""
	return "\nrender_mode %s;%s" % [", ".join(modes), stencil]


static func _opening(code: String, function: String) -> RegExMatch:
	return RegEx.create_from_string(r"\bvoid\s+%s\s*\(\s*\)\s*\{" % function).search(code)


static func _body(code: String, function: String) -> String:
	var start: int = _opening(code, function).get_end()
	var end: int = code.find("}", start)
	while code.count("{", start, end) > code.count("}", start, end) and end > start:
		end = code.find("}", end + 1)
	return code.substr(start, end - start)
