extends RefCounted
## Runs the graph's passes for one view: gives each its area, its draws and its values.

const Derived := preload("derived.gd")
const Device := preload("device.gd")
const Facts := preload("facts.gd")
const Geometry := preload("geometry.gd")
const Layout := preload("layout.gd")
const Lighting := preload("lighting.gd")
const Part := preload("part.gd")
const State := preload("state.gd")
const Store := preload("store.gd")
const Textures := preload("textures.gd")
const Tuning := preload("tuning.gd")
const Values := preload("values.gd")
const View := preload("view.gd")
const LAST_OPAQUE: int = 2500
const EXACT_OF_WIDE: int = 8
const SAMPLE_OFFSETS: Array[float] = [0.25, 0.25, 0.75, 0.25, 0.25, 0.75, 0.75, 0.75]

var facts: Facts
var view: View
var layout: Layout
var lighting: Lighting
var panorama: Textures.Picture
var seconds: float
## The brightest that a sample may be.
var ceiling: float
var _device: Device
var _painted: Rect2
var _canvases: Dictionary[int, Store.Bound] = {}
var _batches: Array[Device.Batch] = []
## The style that makes a blurred copy also halves each of its levels into the next.
var _halving: Dictionary


## Paints the look onto the game's picture.
func run(device: Device, picture: RID, size: Vector2i) -> void:
	_device = device
	view.size = size
	var steps: Array[Facts.Step] = facts.schedule()
	var changes_all: bool = facts.own_parts or facts.data.mapsTones or lighting.light.exposure
	_painted = View.EVERYWHERE if changes_all else layout.painted_by(steps)
	if not _painted.intersects(view.region(0)):
		return
	_canvases[facts.data.image] = device.store.borrowed(picture, size)
	for step: Facts.Step in steps:
		_plan(step)
	device.run(_batches, layout.items)


static func _floats_of(value: Variant) -> PackedFloat32Array:
	if value is Projection:
		value = PackedVector4Array([value.x, value.y, value.z, value.w])
	if value is PackedVector4Array:
		return value.to_byte_array().to_float32_array()
	return Values.numbers_of(value)


## [param side] is that of a shadow map.
func _canvas_of(index: int, side: int = 0) -> Store.Bound:
	if index >= 0 and not _canvases.has(index):
		var resource: Dictionary = facts.data.resources[index]
		var size: Vector2i = layout.size_of(resource) * layout.grid_of(resource)
		_canvases[index] = _device.store.canvas(resource, Vector2i(side, side) if side else size)
	return _canvases.get(index)


func _add_batch(step: Facts.Step, clears: bool) -> Device.Batch:
	var batch: Device.Batch = Device.Batch.new()
	batch.color = _canvas_of(step.color)
	batch.depth = _canvas_of(step.depth)
	if clears and batch.color and step.of.writes.color["load"] == "clear":
		batch.clears |= RenderingDevice.DRAW_CLEAR_COLOR_0
	if clears and batch.depth and step.of.writes.depth["load"] == "clear":
		batch.clears |= RenderingDevice.DRAW_CLEAR_DEPTH | RenderingDevice.DRAW_CLEAR_STENCIL
	if step.reads.has("source"):  # a copy of the depth, which leaves the stencil behind
		batch.depth_source = _canvas_of(step.reads.source)
		batch.clears |= RenderingDevice.DRAW_CLEAR_DEPTH | RenderingDevice.DRAW_CLEAR_STENCIL
	_batches.append(batch)
	return batch


func _plan(step: Facts.Step) -> void:
	var own: Dictionary = step.of
	var written: Dictionary = facts.data.resources[step.color if step.color >= 0 else step.depth]
	var tuning: Tuning = facts.effects[own.origin.effect].tuning if own.has("origin") else null
	var state: Dictionary = State.from_rules(own.get("state", []), tuning, own.get("stencilBit", 0))
	var values: Dictionary = _values_of(own, written)
	if written["size"].has("side"):
		_plan_shadows(step, state, values, written["size"].side)
		return
	var batch: Device.Batch = _add_batch(step, true)
	var margin: int = layout.margin_of(written)
	var pixels: Rect2 = _painted
	if own.area["round"] == "targets":
		pixels = layout.round_targets(own, written, values)
	var shifted: Rect2 = Rect2(pixels.position + Vector2.ONE * margin, pixels.size)
	var size: Vector2 = layout.size_of(written)
	var texels: Rect2 = Layout.texels_of(shifted, layout.divisor_of(written), size)
	if not texels.has_area() or own.styles.is_empty():
		return
	if step.color == facts.data.image:  # which holds its top row first
		texels.position.y = view.size.y - texels.end.y
	if own.draws != "fieldTiles":
		batch.scissors = Transform2D().scaled(Vector2.ONE * layout.grid_of(written)) * texels
	if own.draws in ["screen", "fieldTiles"]:
		_plan_screen(step, batch, state, values)
	else:
		var parts: Array = facts.parts_of(own).duplicate()
		var ahead: Vector3 = view.eye.basis.z * (1 if own.get("queue", 0) > LAST_OPAQUE else -1)
		parts.sort_custom(
			func(a: Part, b: Part) -> bool:
				return a.bounds.get_center().dot(ahead) < b.bounds.get_center().dot(ahead)
		)
		var area: Rect2 = view.region(margin).intersection(pixels)
		batch.draws = _mesh_draws(step, parts, state, values, area)


func _plan_shadows(step: Facts.Step, state: Dictionary, values: Dictionary, side: int) -> void:
	var lay_out: Callable = lighting.sun_map if step.of.draws == "casters" else lighting.lamp_map
	var cells: Array = lay_out.call(facts.parts_of(step.of), Part.bounds_of(facts.parts), side)
	_canvas_of(step.depth, lighting.side)
	_add_batch(step, true)
	for cell: Lighting.Cell in cells:
		var batch: Device.Batch = _add_batch(step, false)
		var in_cell: Dictionary = cell.values(view.eye.origin).merged(values)
		batch.viewport = cell.viewport
		batch.draws = _mesh_draws(step, cell.parts, state, in_cell, null)


func _plan_screen(
	step: Facts.Step, batch: Device.Batch, state: Dictionary, values: Dictionary
) -> void:
	for style: Dictionary in _styles_of(step)[0]:
		var draw: Device.Draw = Device.Draw.new()
		draw.binding = _bound(step, style, state, values, null)
		draw.count = 6 if style.whole else 3
		if step.of.draws == "fieldTiles":
			draw.count = 6 * int(values.limnTileArea.z * values.limnTileArea.w)
		batch.draws.append(draw)
		if batch.color and batch.color.levels:
			_halving = _halving if _halving else style
			_plan_levels(step, batch.color.levels, values)


func _plan_levels(step: Facts.Step, levels: Array[Store.Bound], values: Dictionary) -> void:
	for level: int in range(1, levels.size()):
		var batch: Device.Batch = Device.Batch.new()
		batch.color = levels[level]
		batch.draws = [Device.Draw.new()]
		values.limnCanvasSize = Vector2(batch.color.size)
		batch.draws[0].binding = _bound(step, _halving, State.DEFAULT, values, null)
		batch.draws[0].binding.textures.fill(levels[level - 1])
		_batches.append(batch)


## For each surface.
func _styles_of(step: Facts.Step) -> Array:
	var bits: int = 0
	for bit: int in step.of.switches.size():
		bits |= int(facts.holds(step.of.switches[bit])) << bit
	return step.of.styles[bits]


func _values_of(own: Dictionary, written: Dictionary) -> Dictionary:
	var margin: int = layout.margin_of(written)
	var to_pixel: Vector2 = view.region(margin).size / layout.size_of(written)
	var values: Dictionary = view.values(margin)
	values.time = seconds
	values.samples = layout.grid * layout.grid
	values.limnGrid = layout.grid
	values.limnCanvasGrid = layout.grid_of(written)
	values.limnSampleOffsets = SAMPLE_OFFSETS if layout.grid > 1 else [0.5, 0.5] as Array[float]
	values.limnCanvasToPixel = Vector4(to_pixel.x, to_pixel.y, -margin, -margin)
	values.limnCanvasSize = layout.size_of(written)
	values.limnEverything = true
	values.limnPassValues = Vector4(1, 1, pow(2, clampf(lighting.light.exposure, -40, 40)), ceiling)
	if own.has("effect"):
		var effect: Facts.OfEffect = facts.effects[own.effect]
		var field: Vector2 = view.region(effect.margin).size
		var exact: int = EXACT_OF_WIDE if effect.reach > Facts.WIDEST_EXACT else effect.reach
		values.limnEverything = effect.everything
		values.limnFirstGroup = layout.first_group_of(own.effect)
		values.limnIdSteps = layout.id_steps
		values.limnMargin = effect.margin
		values.limnTileBits = own.get("tileBits", 0)
		values.limnPassValues = Vector4(field.x, field.y, effect.field_reach, exact)
	return values


func _bound(
	step: Facts.Step, style: Dictionary, state: Dictionary, values: Dictionary, part: Part
) -> Device.Binding:
	var tunings: Array[Tuning] = []
	values.limnIdleLayers = 0
	for layer: Dictionary in style.layers:
		if layer.coat >= 0 and not part.coats & 1 << layer.coat:
			values.limnIdleLayers |= 1 << tunings.size()
		tunings.append(part.tuning if layer.effect < 0 else facts.effects[layer.effect].tuning)
	var binding: Device.Binding = Device.Binding.new()
	binding.program = style.program
	binding.state = State.DEFAULT.merged(style.get("state", state), true)
	binding.state.slopeBias *= values.limnCanvasGrid
	if binding.state.cullsLikeMaterial:
		binding.state.cull = style.cull
	binding.buffer = _device.uniforms_for(
		style.program,
		func(layer: int, key: String) -> PackedFloat32Array:
			if layer >= 0:
				return _floats_of(tunings[layer].uniform(key, view.pixel_scale))
			return _floats_of(values.get(key, lighting.values.get(key, 0)))
	)
	for sampler: Dictionary in facts.data.programs[style.program].samplers:
		var tuning: Tuning = tunings[sampler.layer] if sampler.layer >= 0 else null
		var picture: Textures.Picture = panorama if sampler.key == "limnPanorama" else null
		if tuning and tuning.parameters.has(sampler.key):
			picture = tuning.texture(sampler.key)
			if not picture:
				picture = tuning.textures.plain(tuning.parameters[sampler.key].empty)
		var read: int = step.reads.get(sampler.key, -1)
		binding.textures.append(_device.store.picture(picture) if picture else _canvas_of(read))
	return binding


## Parts outside the [param area], if there is one, are left out.
func _mesh_draws(
	step: Facts.Step, parts: Array, state: Dictionary, values: Dictionary, area: Variant
) -> Array[Device.Draw]:
	var styles: Array = _styles_of(step)
	var shared: Dictionary[Array, Device.Binding] = {}
	var draws: Array[Device.Draw] = []
	for part: Part in parts:
		for index: int in styles[part.surface].size():
			var style: Dictionary = styles[part.surface][index]
			if area != null and not style.moves and not area.intersects(layout.area_of(part)):
				continue
			if style.whole:
				draws.append_array(_whole_draws(step, part, style, state, values))
				continue
			var has_material: bool = style.layers and style.layers[0].effect < 0
			var material: Tuning = part.tuning if has_material else null
			var key: Array = [part.surface, index, part.coats, material]
			if not shared.has(key):
				shared[key] = _bound(step, style, state, values, part)
			draws.append(_draw_of(part, style, state, shared[key]))
	return draws


func _draw_of(
	part: Part, style: Dictionary, state: Dictionary, binding: Device.Binding
) -> Device.Draw:
	var edges: int = (state.edges if state.edges else style.edges) if style.needsEdges else 0
	var geometry: Geometry = Derived.variant_of(part.geometry, style.smoothNormals, edges)
	var is_skinned: bool = part.deformation.size() > 4 * geometry.morph_count()
	var flags: int = int(is_skinned) | int(geometry.made_tangents) << 1
	var draw: Device.Draw = Device.Draw.new()
	draw.binding = binding
	draw.geometry = geometry
	draw.first = part.first
	draw.count = part.count
	draw.instances = part.transforms.size()
	draw.mirrored = part.transforms[0].basis.determinant() < 0
	var first_instance: int = layout.first_instance_of(part)
	draw.at = [first_instance, geometry.morph_count(), geometry.vertex_count(), flags]
	return draw


## Every stage of a whole program reads the object's matrices, so each copy is a draw; and each
## lamp, if it asks.
func _whole_draws(
	step: Facts.Step, part: Part, style: Dictionary, state: Dictionary, values: Dictionary
) -> Array[Device.Draw]:
	var draws: Array[Device.Draw] = []
	values.limnInstanceId = part.id
	values.limnHasUv2 = part.geometry.attributes.has("uv2")
	values.limnColorsWereSrgb = false
	for copy: int in part.transforms.size():
		values.limnInstanceToWorld = Projection(part.transforms[copy])
		values.limnInstanceFromWorld = Projection(part.transforms[copy]).inverse()
		for lamp: int in lighting.lamps.size() if style.eachLamp else 1:
			values.limnLampIndex = lamp
			draws.append(_draw_of(part, style, state, _bound(step, style, state, values, part)))
			draws[-1].instances = 1
			draws[-1].at[0] += 5 * copy
	return draws
