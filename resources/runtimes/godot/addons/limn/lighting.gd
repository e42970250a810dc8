extends RefCounted
## The look's sun and lamps as the shaders read them, and the views of their shadow maps.

const Part := preload("part.gd")
const Values := preload("values.gd")
const MOST_LAMP_VIEWS: int = 64
const LARGEST_CELL: int = 1024
const CELL_RIM: int = 4  # texels round a view, for the filter to read


## A part of a shadow map with a view of its own.
class Cell:
	var parts: Array
	var viewport: Rect2i
	var to_clip: Projection
	## The light's place, or with w = 0 the direction toward it.
	var viewpoint: Vector4
	## In the world; from a place, at distance 1.
	var half_width: float

	func values(eye: Vector3) -> Dictionary:
		return {
			"limnCanvasView": to_clip,
			"limnCanvasProjection": Projection.IDENTITY,
			"limnCanvasCrop": Projection.IDENTITY,
			"limnEyeToClip": to_clip * Projection(Transform3D(Basis(), eye)),
			"limnPixelToClip": Vector2.ZERO,
			"limnViewpoint": viewpoint,
		}


var light: Dictionary
## Each has a lamp's values, and its transform as "placed".
var lamps: Array[Dictionary]
var values: Dictionary
## Of the map that was laid out last.
var side: int
var _block: PackedVector4Array
var _slots: int


## The shaders have room for [param slots] lamps.
func _init(now: Dictionary, shining: Array[Dictionary], slots: int) -> void:
	light = now
	lamps = shining
	_slots = slots
	_block.resize(1 + 4 * slots + 4 * mini(6 * slots, MOST_LAMP_VIEWS))
	_block[0] = Vector4(lamps.size(), 1, 0, 0)
	for index: int in lamps.size():
		_pack(lamps[index], 1 + 4 * index)
	var turn: Vector3 = Vector3(-deg_to_rad(light.elevation), deg_to_rad(light.azimuth), 0)
	values = {
		"sunDirection": Basis.from_euler(turn).z,
		"sunColor": _linear(light.sunColor) * clampf(light.sunIntensity, 0, 1e4),
		"skyColor": _linear(light.skyColor),
		"groundColor": _linear(light.groundColor),
		"ambientIntensity": clampf(light.ambientIntensity, 0, 1e4),
		"occlusion": clampf(light.occlusion, 0, 16),
		"occlusionRadius": light.occlusionRadius,
		"panoramaTurn": fposmod(light.panoramaRotation / 360.0, 1),
		"limnLamps": _block,
	}


func sun_map(casters: Array, scene: AABB, largest_side: int) -> Array[Cell]:
	side = largest_side
	var spread: float = _coarseness(light.shadowSoftness)
	var cell: Cell = _parallel_view(_above_floor(casters, scene), values.sunDirection, spread)
	cell.viewport = Rect2i(0, 0, side, side)
	values.worldToShadow = cell.to_clip
	values.shadowTexel = 2 * cell.half_width / side
	return [cell]


func lamp_map(casters: Array, scene: AABB, largest_side: int) -> Array[Cell]:
	var views: Array[Array] = []
	var total: int = 0
	for lamp: Dictionary in lamps:
		var own: Array[Cell] = _views_of(lamp, casters, scene)
		views.append(own if total + own.size() <= MOST_LAMP_VIEWS else [] as Array[Cell])
		total += views[-1].size()
	var across: int = maxi(ceili(sqrt(total)), 1)
	var width: int = mini(LARGEST_CELL, floori(float(largest_side) / across) & ~1)
	var cells: Array[Cell] = []
	side = width * across
	_block[0].y = across
	for index: int in lamps.size():
		var drawn: int = floori(width / _coarseness(lamps[index].softness)) & ~1
		var used: float = drawn - 2 * CELL_RIM
		var first: int = cells.size()
		for cell: Cell in views[index]:
			var texel: float = 2 * cell.half_width / used
			_block[4 + 4 * index] = Vector4(first, views[index].size(), texel, used / width)
			for column: int in 4:
				_block[1 + 4 * (_slots + cells.size()) + column] = cell.to_clip[column]
			var shrink: Transform3D = Transform3D().scaled(Vector3(used / drawn, used / drawn, 1))
			var row: int = floori(cells.size() / float(across))
			var place: Vector2i = Vector2i(cells.size() % across, row)
			cell.to_clip = Projection(shrink) * cell.to_clip
			cell.viewport = Rect2i(place * width, Vector2i(width, width)).grow((drawn - width) >> 1)
			cells.append(cell)
	values.limnLamps = _block
	return cells


static func _linear(color: Variant) -> Vector3:
	return Values.vector_of(Values.to_linear(color))


static func _widened(vector: Vector3, w: float) -> Vector4:
	return Vector4(vector.x, vector.y, vector.z, w)


## A softer shadow has this many times fewer texels across.
static func _coarseness(softness: float) -> float:
	return pow(2, 3 * clampf(softness, 0, 1))


static func _outer_angle(lamp: Dictionary) -> float:
	return deg_to_rad(clampf(lamp.outerAngle, 0.1, 180))


## The three texels that say what light it gives.
func _pack(lamp: Dictionary, at: int) -> void:
	var back: Vector3 = lamp.placed.basis.z.normalized()
	var is_placed: bool = lamp.type != "directional"
	var outer: float = cos(_outer_angle(lamp))
	var inner: float = cos(deg_to_rad(clampf(lamp.innerAngle, 0, 180)))
	var fade: float = maxf(inner - outer, minf(1e-3, 1 - outer))
	var falloff: float = 1.0 / lamp.range if is_placed and lamp.range > 0 else 0.0
	_block[at] = _widened(lamp.placed.origin, 1) if is_placed else _widened(back, 0)
	_block[at + 1] = _widened(_linear(lamp.color) * maxf(lamp.intensity, 0), falloff)
	_block[at + 2] = _widened(back, -outer) / fade if lamp.type == "spot" else Vector4(0, 0, 0, 1)


## A floor shades nothing from above, and would spread a map thin.
static func _above_floor(casters: Array, scene: AABB) -> Array:
	var lowest: float = scene.position.y + 1e-5 * scene.size.length() / 2
	return casters.filter(func(part: Part) -> bool: return part.bounds.end.y > lowest)


static func _views_of(lamp: Dictionary, casters: Array, scene: AABB) -> Array[Cell]:
	var back: Vector3 = lamp.placed.basis.z.normalized()
	if not lamp.shadows or lamp.intensity <= 0:
		return []
	if lamp.type == "directional":
		return [_parallel_view(_above_floor(casters, scene), back, 1)]
	if lamp.type == "spot" and _outer_angle(lamp) <= deg_to_rad(65):
		return [_perspective_view(casters, lamp.placed.origin, back, tan(_outer_angle(lamp)))]
	var faces: Array[Cell] = []
	for face: int in 6:
		var axis: Vector3 = Basis()[face % 3] * (-1 if face < 3 else 1)
		faces.append(_perspective_view(casters, lamp.placed.origin, axis, 1.001))
	return faces


static func _looking_against(back: Vector3) -> Transform3D:
	var up: Vector3 = Vector3.BACK if absf(back.y) > 0.99 else Vector3.UP
	return Transform3D(Basis.looking_at(-back, up).transposed())


static func _parallel_view(parts: Array, to_light: Vector3, spread: float) -> Cell:
	var turn: Transform3D = _looking_against(to_light)
	var box: AABB = turn * (Part.bounds_of(parts) if parts else AABB(Vector3.ZERO, Vector3.ONE))
	var half: float = maxf(maxf(box.size.x, box.size.y) / 2, 1e-6) * 1.02 * spread
	var depth: float = box.size.z / 2 + 0.1 * half
	var fit: Projection = Projection.create_orthogonal(-half, half, -half, half, -depth, depth)
	var cell: Cell = Cell.new()
	cell.parts = parts
	cell.to_clip = fit * Projection(turn.translated(-box.get_center()))
	cell.viewpoint = _widened(to_light, 0)
	cell.half_width = half
	return cell


static func _perspective_view(parts: Array, from: Vector3, back: Vector3, tangent: float) -> Cell:
	var box: AABB = Part.bounds_of(parts)
	var far: float = 2 * from.distance_to(box.get_center()) + box.size.length() + 1e-6
	var half: float = far * 1e-4 * tangent
	var fit: Projection = Projection.create_frustum(-half, half, -half, half, far * 1e-4, far)
	var cell: Cell = Cell.new()
	cell.parts = parts
	cell.to_clip = fit * Projection(_looking_against(back).translated_local(-from))
	cell.viewpoint = _widened(from, 1)
	cell.half_width = tangent
	return cell
