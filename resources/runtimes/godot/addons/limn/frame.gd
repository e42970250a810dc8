extends RefCounted
## Sets up what Godot is to draw for the stack in one frame. What no frame asks for again is freed.

const Code := preload("code.gd")
const Effect := preload("effect.gd")
const Store := preload("store.gd")
const Twins := preload("twins.gd")
const Views := preload("views.gd")
## Render priorities: before the game's transparent objects, and after them.
const EARLY: int = -100
const LATE: int = 64
## Beyond the values that a game is likely to use.
const FIRST_STENCIL: int = 200
## What every device can draw, in pixels.
const LARGEST_SIDE: int = 8192

var _store: Store = Store.new()
var _twins: Twins = Twins.new(_store)
var _views: Views = Views.new(_store, _twins)
var _inputs: Dictionary = {}
## For each node, the layers in its own material.
var _coats: Dictionary[Node3D, Array] = {}
var _order: int
## Whether a second view sees what is now added to the world: only until a step has read that view.
var _is_seen_again: bool
var _pixel_scale: float


func draw(camera: Camera3D, effects: Array[Effect], seconds: float, antialias: bool, waits: bool) -> void:
	_twins.derived.waits = waits
	if effects:
		_begin(camera, seconds)
	for effect: Effect in effects if _views.size.x * _views.size.y > 0 else []:
		for step: Dictionary in effect.steps:
			for node: Node3D in effect.nodes("targets", camera) if step.kind == "coat" else []:
				_coats.get_or_add(node, []).append(_layer_of(effect, step, 0))
	for node: Node3D in _coats:
		_twins.coat(node, _coats[node], camera)
	for place: int in effects.size() if _views.size.x * _views.size.y > 0 else 0:
		_draw_targets(effects[place], 2 if antialias and 2 * maxi(_views.size.x, _views.size.y) <= LARGEST_SIDE else 1)
		for step: Dictionary in effects[place].steps:
			if step.kind in ["objects", "screen"]:
				_draw_step(effects[place], step, place)
	_coats = {}
	_views.end_frame()
	_store.end_frame()


func dispose() -> void:
	_store.end_frame()
	_twins.derived.forget()


## The uniforms are those of shaders/hosts/view.glsl.
func _begin(camera: Camera3D, seconds: float) -> void:
	var viewport: Viewport = camera.get_viewport()
	var stretch: Vector2 = viewport.get_stretch_transform().get_scale()
	var size: Vector2 = (viewport.get_visible_rect().size * stretch).round()
	var projection: Projection = camera.get_camera_projection()
	_views.camera = camera
	_views.size = Vector2i(size)
	_pixel_scale = stretch.y
	_order = 0
	_is_seen_again = true
	_inputs = {
		"limnCamera": Projection(_views.eye()),
		"limnLens": Vector4(2 / (projection.y.y * size.y), projection.w.w, camera.near, camera.far),
		"limnFrame": Vector4(size.x, size.y, _pixel_scale, seconds),
	}


func _values_of(effect: Effect, step: Dictionary) -> Dictionary:
	var values: Dictionary = {}
	for name: String in step.uniforms:
		var key: String = step.uniforms[name]
		values[name] = effect.tuning.uniform(key, _pixel_scale) if key.trim_suffix("?") in effect.tuning.parameters else _inputs.get(key)
	return values


func _layer_of(effect: Effect, step: Dictionary, place: int) -> Dictionary:
	return {"effect": effect, "step": step, "values": _values_of(effect, step), "priority": _priority_of(effect), "stencil": FIRST_STENCIL + place % 50}


func _priority_of(effect: Effect) -> int:
	return mini((EARLY if effect.data.stage == "early" else LATE) + _order, RenderingServer.MATERIAL_RENDER_PRIORITY_MAX - 2)


func _world_mask() -> int:
	return _views.layer * (5 if _is_seen_again else 1)


## Each with its coats, so that twins have the holes of their originals.
func _show(nodes: Array, layers: Array, scenario: RID, mask: int) -> void:
	for node: Node3D in nodes:
		_twins.show([node], _coats.get(node, []) + layers, scenario, mask, _views.camera)


## Fills the targets' buffers, as `hostAim` in shaders/hosts/hooks.glsl describes them.
func _draw_targets(effect: Effect, grid: int) -> void:
	var goes_through: bool = effect.steps.any(func(step: Dictionary) -> bool: return step.state.through)
	var lists: bool = goes_through or effect.needs("shapes") or (effect.targets != null and effect.needs("mask"))
	var mode: int = 1 if lists else 2 if effect.excluded and effect.needs("mask") else 0
	var reach: float = effect.data.reach * (effect.tuning.uniform(effect.data.reachBy, _pixel_scale) if effect.data.reachBy else _pixel_scale)
	for name: String in ["limnTargets", "limnTargetDepth", "limnTargetNormals"] + effect.data.buffers.keys():
		_inputs.erase(name)
	_inputs.limnAim = Vector4(mode, 0.25 * (grid - 1), reach, 0)
	if mode == 0:
		return
	var nodes: Array = effect.nodes("targets" if lists else "others", _views.camera)
	var shapes: Array = effect.steps.filter(func(step: Dictionary) -> bool: return step.kind == "shape").slice(-1)
	var layers: Array = shapes.map(func(step: Dictionary) -> Dictionary: return _layer_of(effect, step, 0).merged({"priority": 0}, true))
	var view: Dictionary = _views.view([effect.data.name, "targets"], _views.size * grid, false)
	_show(nodes, layers, _views.look_into(view), 1)
	_views.pack_depth(view.scenario, 1)
	_inputs.merge({"limnTargets": view.texture, "limnTargetDepth": view.texture, "limnGlassDepth": _nearest_depth(nodes)}, true)
	if effect.needs("normals"):
		var normals: Dictionary = _views.view([effect.data.name, "normals"], _views.size, false)
		_show(nodes, layers, _views.look_into(normals), 1)
		_inputs.limnTargetNormals = normals.texture


## It stands for the depth of targets that write none.
func _nearest_depth(nodes: Array) -> float:
	var nearest: float = _views.camera.far
	var to_view: Transform3D = _views.eye().inverse()
	for node: Node3D in nodes:
		if node is GeometryInstance3D:
			nearest = minf(nearest, -(to_view * node.global_transform * node.get_aabb()).end.z)
	return nearest


## Whether Godot changes what is drawn in 3D before it shows that.
func _grades_picture() -> bool:
	var environment: Environment = _views.environment()
	var viewport: Viewport = _views.camera.get_viewport()
	var maps_tones: bool = environment.tonemap_mode != Environment.TONE_MAPPER_LINEAR or environment.tonemap_exposure != 1
	var blurs: bool = viewport.use_taa or viewport.scaling_3d_scale != 1 or _views.camera.attributes or _views.camera.get_world_3d().camera_attributes
	return maps_tones or blurs or environment.glow_enabled or environment.adjustment_enabled


func _draw_step(effect: Effect, step: Dictionary, place: int) -> void:
	_order += 1
	_inputs.limnAim.w = float(step.state.through)
	var reads: Array = step.uniforms.values()
	var is_over: bool = step.kind == "screen" and effect.data.stage == "overlay" and _grades_picture()
	var is_copied: bool = is_over and not step.into and RenderingServer.get_rendering_device() != null
	for name: String in ["limnSceneDepth", "limnSceneColor"]:
		_inputs.erase(name)
		if name in reads and step.kind == "screen" and (step.into or is_over):
			_inputs[name] = _views.copied_depth() if is_copied and name == "limnSceneDepth" else _views.second_view(name == "limnSceneDepth")
	_is_seen_again = _is_seen_again and not _inputs.has("limnSceneColor")
	var buffer: Dictionary = {}
	if step.into:
		buffer = _views.view([effect.data.name, step.into], Vector2i((Vector2(_views.size) / effect.data.buffers[step.into]).ceil()), true)
	if step.kind == "objects":
		var nodes: Array = effect.nodes(step.objects, _views.camera)
		_show(nodes, [_layer_of(effect, step, place)], _views.look_into(buffer) if buffer else _views.world(), 1 if buffer else _world_mask())
	else:
		var made: Dictionary = _screen_of(effect, step, buffer, is_over, is_copied)
		var values: Dictionary = _values_of(effect, step)
		for name: String in values:
			Store.set_param(made, name, values[name])
	if buffer:
		_inputs[step.into] = buffer.texture


func _screen_of(effect: Effect, step: Dictionary, buffer: Dictionary, is_over: bool, is_copied: bool) -> Dictionary:
	if not buffer and not is_over:
		var in_world: Callable = func() -> String: return Code.in_world(effect.code_of(step), step)
		return _views.quad([step.name], in_world, _views.world(), _world_mask(), _priority_of(effect))
	var viewport: Viewport = _views.camera.get_viewport()
	var encodes: bool = not buffer and not (viewport.use_hdr_2d and is_copied)
	var on_canvas: Callable = func() -> String: return Code.on_canvas(effect.code_of(step), step, not is_copied, encodes)
	return _views.sheet([step.name, encodes], on_canvas, buffer.viewport if buffer else viewport.get_viewport_rid(), _order)
