extends Node3D
## Builds the project's scene from Node3Ds, and plays its clips and keys. The look draws it.

const Geometry := preload("geometry.gd")
const Look := preload("look.gd")
const Part := preload("part.gd")
const Tuning := preload("tuning.gd")
const Values := preload("values.gd")

@export var file: JSON
## Its parent is the camera.
@export var look: Look

var data: Dictionary
## The project's nodes, then one for each part.
var _nodes: Array[Node3D] = []
## What neither keys nor a clip move stays where the game puts it.
var _moving: Array[int] = []
var _geometries: Array[Geometry] = []
var _binds: Array[Array] = []
var _rest_bounds: Dictionary[Vector2i, AABB] = {}
var _tunings: Array[Tuning] = []
var _camera: Camera3D
var _distance: float = 1


func _ready() -> void:
	_camera = look.get_parent()
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	look.player = self
	look.reloaded.connect(_rebuild)
	_build()


func _process(_delta: float) -> void:
	if look.playing and look.data.duration > 0:
		look.time = fposmod(look.time, look.data.duration)


func last_id() -> int:
	return data.get("lastId", data.nodes.size())


## Moves the scene to that time, and returns what it shows.
func seek(seconds: float) -> Array[Part]:
	var played: Dictionary[int, Dictionary] = _track_values(seconds)
	for index: int in _moving:
		_place(index, played.get(index, {}), seconds)
	if data.camera.values().any(Values.has_keys):
		_place_camera(seconds)
	_camera.environment.background_color = Values.color_of(Values.at(data.background, seconds))
	var parts: Array[Part] = []
	for index: int in data.parts.size():
		var own: Dictionary = data.parts[index]
		var node: Node3D = _nodes[data.nodes.size() + index]
		var is_gone: bool = own.get("blinks", false) and not _nodes[own.node].basis.get_scale()
		if node.is_visible_in_tree() and own.count and not is_gone:
			var weights: Variant = played.get(own.morphsOf, {}).get("morphWeights", own.weights)
			parts.append(_part_of(own, node, PackedFloat32Array(weights), seconds))
	return parts


func lamps_at(seconds: float) -> Array[Dictionary]:
	var lamps: Array[Dictionary] = []
	for lamp: Dictionary in data.lamps:
		lamps.append(Values.all_at(lamp["values"], seconds))
		lamps[-1].placed = _nodes[lamp.node].global_transform
	return lamps


## The near and the far one, with room for what effects push out.
func planes_round(bounds: AABB) -> Vector2:
	var middle: float = (_camera.global_position - bounds.get_center()).dot(_camera.global_basis.z)
	var radius: float = maxf(bounds.size.length() / 2, 1e-3 * _distance)
	var spare: float = 3 * radius + _distance
	var near: float = clampf((middle - radius) / 2, _distance / 200, _distance / 10)
	if _camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		near = minf(middle, _distance) - spare
	return Vector2(near, maxf(middle, _distance) + spare)


static func _transform_of(numbers: PackedFloat32Array) -> Transform3D:
	var columns: PackedVector4Array = numbers.to_byte_array().to_vector4_array()
	return Transform3D(Projection(columns[0], columns[1], columns[2], columns[3]))


static func _rotation_of(numbers: PackedFloat32Array) -> Quaternion:
	return Quaternion(numbers[0], numbers[1], numbers[2], numbers[3]).normalized()


func _rebuild() -> void:
	for node: Node3D in _nodes:
		if node.get_parent() == self:
			node.queue_free()
	file = ResourceLoader.load(file.resource_path, "", ResourceLoader.CACHE_MODE_REPLACE)
	for list: Variant in [_nodes, _moving, _geometries, _binds, _rest_bounds, _tunings]:
		list.clear()
	_build()


func _build() -> void:
	data = Values.with_whole_numbers(file.data)
	look.textures.table.merge(data.textures)
	for material: Dictionary in data.materials:
		_tunings.append(Tuning.new(look.data.files, material, look.textures))
	for geometry: Dictionary in data.geometries:
		_add_geometry(geometry)
	for clip: Dictionary in data.clips:
		for track: Dictionary in clip.tracks:
			track.seconds = Values.floats_in(track.seconds)
			track.numbers = Values.floats_in(track["values"])
	var played: Dictionary[int, Dictionary] = _track_values(0)
	for index: int in data.nodes.size():
		var own: Dictionary = data.nodes[index]
		_add_node(own.name, own.parent)
		_place(index, {}, 0)
		if played.has(index) or own.get("placement", {}).values().any(Values.has_keys):
			_moving.append(index)
	for part: Dictionary in data.parts:
		_add_node("Part", part.node)
	for index: int in data.targets.size():
		var groups: Variant = data.targets[index]
		look.stack[index].targets = null if groups == null else groups.map(_nodes_at)
	_place_camera(0)


func _nodes_at(places: Array) -> Array:
	return places.map(func(place: int) -> Node3D: return _nodes[place])


func _add_node(wanted_name: String, parent: int) -> void:
	var node: Node3D = Node3D.new()
	if wanted_name:
		node.name = wanted_name
	(self if parent < 0 else _nodes[parent]).add_child(node)
	_nodes.append(node)


func _add_geometry(own: Dictionary) -> void:
	var geometry: Geometry = Geometry.new()
	for key: String in own.attributes:
		geometry.attributes[key] = Values.floats_in(own.attributes[key])
	geometry.index = Marshalls.base64_to_raw(own.index).to_int32_array()
	geometry.made_tangents = own.madeTangents
	for both: Array in own.morphs:
		geometry.morphs.append_array(both.map(Values.floats_in))
	var extras: Array = own.get("morphExtras", [])
	for morph: int in extras.size():
		if extras[morph]:
			geometry.morph_extras[morph] = Values.floats_in(extras[morph])
	var numbers: PackedFloat32Array = Values.floats_in(own.binds)
	_geometries.append(geometry)
	_binds.append([])
	for at: int in range(0, numbers.size(), 16):
		_binds[-1].append(_transform_of(numbers.slice(at, at + 16)))


func _part_of(own: Dictionary, node: Node3D, weights: PackedFloat32Array, seconds: float) -> Part:
	var part: Part = Part.new()
	part.node = node
	part.geometry = _geometries[own.geometry]
	part.first = own.first
	part.count = own.count
	part.id = own.id
	part.group = own.object + 1
	part.tuning = _tunings[own.material]
	part.tuning.seconds = seconds
	var changes: Array = data.materials[own.material].surfaces
	part.surface = changes[0].surface
	for change: Dictionary in changes:
		if seconds > change.from or (seconds == change.from and not change.after):
			part.surface = change.surface
	# A skin is posed in its object's space.
	var placed: Transform3D = (_nodes[own.object] if own.joints else node).global_transform
	var joints: Array[Transform3D] = []
	for joint: int in own.joints.size() if placed.basis.determinant() else 0:
		var bone: Transform3D = _nodes[own.joints[joint]].global_transform
		joints.append(placed.affine_inverse() * bone * _binds[own.geometry][joint])
	var key: Vector2i = Vector2i(own.geometry, own.first)
	if not _rest_bounds.has(key):
		_rest_bounds[key] = part.geometry.bounds_of(own.first, own.count)
	part.transforms = [placed]
	part.pose(_rest_bounds[key], weights, joints)
	return part


func _place(index: int, played: Dictionary, seconds: float) -> void:
	var own: Dictionary = data.nodes[index]
	var placed: Transform3D = Transform3D()
	if own.has("placement"):
		var now: Dictionary = Values.all_at(own.placement, seconds)
		var angles: Vector3 = Values.vector_of(now.rotation) * PI / 180
		var turn: Basis = Basis.from_euler(angles, EULER_ORDER_ZYX)
		placed.basis = turn * Basis.from_scale(Values.vector_of(now.scale))
		placed.origin = Values.vector_of(now.position)
	else:
		placed = _transform_of(own.rest)
	if played.has("rotation") or played.has("scale"):
		# A flat basis has no rotation to ask for, but then the clip holds one.
		var turn: Variant = played.get("rotation")
		if turn == null:
			turn = placed.basis.get_rotation_quaternion()
		var sizes: Vector3 = Values.vector_of(played.get("scale", placed.basis.get_scale()))
		placed.basis = Basis(_rotation_of(Values.numbers_of(turn))) * Basis.from_scale(sizes)
	placed.origin = Values.vector_of(played.get("position", placed.origin))
	_nodes[index].transform = placed


func _place_camera(seconds: float) -> void:
	var now: Dictionary = Values.all_at(data.camera, seconds)
	var ahead: Vector3 = Values.vector_of(now.target) - Values.vector_of(now.position)
	var is_upright: bool = Vector2(ahead.x, ahead.z).length() > 1e-6 * absf(ahead.y)
	_distance = maxf(ahead.length(), 1e-6)
	_camera.position = Values.vector_of(now.position)
	if ahead:
		var up: Vector3 = Vector3.UP if is_upright else Vector3.RIGHT.cross(ahead)
		_camera.basis = Basis.looking_at(ahead, up)
	_camera.fov = clampf(now.fov, 1, 179)
	_camera.size = maxf(now.height, 1e-4)
	_camera.set("projection", int(now.projection == "orthographic"))


## For each node that a clip moves, the numbers of its properties.
func _track_values(seconds: float) -> Dictionary[int, Dictionary]:
	var nodes: Dictionary[int, Dictionary] = {}
	for clip: Dictionary in data.clips:
		var own: float = clip.offset + clip.speed * seconds
		var at: float = fposmod(own, clip.seconds) if clip.loops and clip.seconds > 0 else own
		for track: Dictionary in clip.tracks:
			nodes.get_or_add(track.node, {})[track.property] = _sampled(track, at)
	return nodes


static func _sampled(track: Dictionary, at: float) -> PackedFloat32Array:
	var times: PackedFloat32Array = track.seconds
	var next: int = times.bsearch(at, false)
	var from: int = maxi(next - 1, 0)
	var to: int = mini(next, times.size() - 1)
	var span: float = times[to] - times[from]
	var t: float = (at - times[from]) / span if span > 0 and track.interpolation != "step" else 0.0
	var width: int = track.numbers.size() / times.size()
	var a: PackedFloat32Array = track.numbers.slice(from * width, (from + 1) * width)
	var b: PackedFloat32Array = track.numbers.slice(to * width, (to + 1) * width)
	if track.interpolation == "spline":  # a key holds its incoming slope, value and outgoing slope
		var third: int = roundi(width / 3.0)
		for i: int in third:
			var leaving: float = a[third + i] + a[2 * third + i] * span / 3
			var arriving: float = b[third + i] - b[i] * span / 3
			a[i] = bezier_interpolate(a[third + i], leaving, arriving, b[third + i], t)
		return a.slice(0, third)
	if track.property == "rotation":
		return Values.numbers_of(_rotation_of(a).slerp(_rotation_of(b), t))
	for i: int in width:
		a[i] = lerpf(a[i], b[i], t)
	return a
