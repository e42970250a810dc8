extends RefCounted
## Render state, by the names and numbers of Limn's pass graph.

const Tuning := preload("tuning.gd")
const ALWAYS: int = RenderingDevice.COMPARE_OP_ALWAYS
const DEFAULT: Dictionary = {
	"cull": 0,
	"cullsLikeMaterial": 0,
	"through": 0,
	"edges": 0,
	"depthTest": ALWAYS,
	"depthWrite": 0,
	"slopeBias": 0,
	"depthBias": 0,
	"colorMask": 15,
	"colorSource": 1,
	"colorTarget": 0,
	"colorOp": 0,
	"alphaSource": 1,
	"alphaTarget": 0,
	"alphaOp": 0,
	"stencilUse": 0,
	"stencilCompare": ALWAYS,
	"stencilReference": 0,
	"stencilReadMask": 255,
	"stencilWriteMask": 255,
	"stencilPass": 0,
	"stencilFail": 0,
	"stencilDepthFail": 0,
}
## For each of Limn's blend factors, Godot's. Its other enums are in the same order.
const FACTORS: Array[int] = [0, 1, 2, 3, 6, 7, 4, 5, 8, 9, 14]
const CULLS: Array[int] = [0, RenderingDevice.POLYGON_CULL_BACK, RenderingDevice.POLYGON_CULL_FRONT]


## Only the rules of an effect's pass need a tuning.
static func from_rules(rules: Array, tuning: Tuning, stencil_bit: int = 0) -> Dictionary:
	var state: Dictionary = DEFAULT.duplicate()
	for rule: Dictionary in rules:
		if tuning and not tuning.holds(rule.get("when", [])):
			continue
		var number: float = tuning.number(rule.to) if tuning else float(rule.to)
		var table: Array = rule.get("table", [])
		state[rule["set"]] = table[clampi(int(number), 0, table.size() - 1)] if table else number
	if state.colorSource == 4 and state.colorTarget == 5 and not state.colorOp:
		state.merge({"alphaSource": 1, "alphaTarget": 5, "alphaOp": 0}, true)  # alpha is coverage
	var use: int = state.stencilUse  # none, mark, inside, outside or once
	if use:
		state.stencilCompare = [ALWAYS, ALWAYS, 2, 5, 5][use]
		state.stencilPass = RenderingDevice.STENCIL_OP_REPLACE if use in [1, 4] else 0
		for field: String in ["stencilReference", "stencilReadMask", "stencilWriteMask"]:
			state[field] = stencil_bit
	return state


static func uses_stencil(state: Dictionary) -> bool:
	return (
		state.stencilCompare != ALWAYS
		or state.stencilPass
		or state.stencilFail
		or state.stencilDepthFail
	)


static func uses_depth_buffer(state: Dictionary) -> bool:
	return state.depthTest != ALWAYS or state.depthWrite or uses_stencil(state)


## A canvas holds its bottom row first, so a front face goes round it clockwise.
static func rasterization(state: Dictionary, mirrored: bool) -> RDPipelineRasterizationState:
	var made: RDPipelineRasterizationState = RDPipelineRasterizationState.new()
	made.cull_mode = CULLS[int(state.cull)] as RenderingDevice.PolygonCullMode
	if mirrored:
		made.front_face = RenderingDevice.POLYGON_FRONT_FACE_COUNTER_CLOCKWISE
	made.depth_bias_enabled = state.slopeBias or state.depthBias
	made.depth_bias_slope_factor = state.slopeBias
	made.depth_bias_constant_factor = state.depthBias
	return made


static func depth_stencil(state: Dictionary) -> RDPipelineDepthStencilState:
	var made: RDPipelineDepthStencilState = RDPipelineDepthStencilState.new()
	made.enable_depth_test = state.depthTest != ALWAYS or state.depthWrite
	made.enable_depth_write = bool(state.depthWrite)
	made.set("depth_compare_operator", int(state.depthTest))
	made.enable_stencil = uses_stencil(state)
	for side: String in ["front_op_", "back_op_"]:
		made.set(side + "compare", int(state.stencilCompare))
		made.set(side + "reference", int(state.stencilReference))
		made.set(side + "compare_mask", int(state.stencilReadMask))
		made.set(side + "write_mask", int(state.stencilWriteMask))
		made.set(side + "pass", int(state.stencilPass))
		made.set(side + "fail", int(state.stencilFail))
		made.set(side + "depth_fail", int(state.stencilDepthFail))
	return made


static func blending(state: Dictionary) -> RDPipelineColorBlendStateAttachment:
	var made: RDPipelineColorBlendStateAttachment = RDPipelineColorBlendStateAttachment.new()
	for part: String in ["color", "alpha"]:
		var equation: Array[int] = []
		equation.assign([state[part + "Source"], state[part + "Target"], state[part + "Op"]])
		made.enable_blend = made.enable_blend or equation != [1, 0, 0]
		made.set("src_%s_blend_factor" % part, FACTORS[equation[0]])
		made.set("dst_%s_blend_factor" % part, FACTORS[equation[1]])
		made.set(part + "_blend_op", equation[2])
	for channel: int in 4:
		made.set("write_" + "rgba"[channel], int(state.colorMask) >> channel & 1 == 1)
	return made
