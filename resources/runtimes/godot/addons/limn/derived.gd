extends RefCounted
## What effects need beyond a game's meshes. Smoothed normals take the tangents' place, since those
## follow a skin, and coordinates for the edges go into CUSTOM1.

const OF_TRIANGLE: Array[Vector4] = [Vector4(1, 0, 0, 1), Vector4(0, 1, 0, 1), Vector4(0, 0, 1, 1)]
const OF_HALF_QUAD: Array[Vector4] = [Vector4(1, 0, 0, 1), Vector4(0, 1, 1, 0), Vector4(0, 1, 0, 1)]
## With more vertices, a mesh is worked on beside the game.
const QUICK: int = 5000

## Whether a frame waits even for those.
var waits: bool = false
var _made: Dictionary[Array, Dictionary] = {}


## Null while it is being made.
func variant_of(mesh: Mesh, smooth: bool, edges: String) -> Mesh:
	edges = "none" if edges == "polygons" and mesh.has_meta("limn_edges") else edges
	if not smooth and edges == "none":
		return mesh
	var key: Array = [mesh.get_instance_id(), smooth, edges]
	if not _made.has(key):
		_begin(key, mesh)
	var made: Dictionary = _made[key]
	if made.has("task") and (waits or made.vertices <= QUICK or WorkerThreadPool.is_task_completed(made.task)):
		WorkerThreadPool.wait_for_task_completion(made.task)
		_made[key] = {"mesh": _assembled(mesh, made.surfaces)}
	return _made[key].get("mesh")


## Of one mesh, or of all.
func forget(id: int = 0) -> void:
	for key: Array in _made.keys():
		if id == 0 or key[0] == id or not is_instance_id_valid(key[0]):
			if _made[key].has("task"):
				WorkerThreadPool.wait_for_task_completion(_made[key].task)
			_made.erase(key)


func _begin(key: Array, mesh: Mesh) -> void:
	var made: Dictionary = {"surfaces": [], "vertices": 0}
	for surface: int in mesh.get_surface_count():
		made.surfaces.append([mesh.surface_get_arrays(surface)] + mesh.surface_get_blend_shape_arrays(surface))
		made.vertices += made.surfaces[-1][0][Mesh.ARRAY_VERTEX].size()
	made.task = WorkerThreadPool.add_task(_derive.bind(made.surfaces, key[1], key[2]))
	forget(-1)
	_made[key] = made
	if not mesh.changed.is_connected(forget.bind(key[0])):
		mesh.changed.connect(forget.bind(key[0]))


static func _assembled(source: Mesh, surfaces: Array) -> Mesh:
	var mesh: ArrayMesh = ArrayMesh.new()
	for shape: int in source.get_blend_shape_count() if source is ArrayMesh else 0:
		mesh.blend_shape_mode = source.blend_shape_mode
		mesh.add_blend_shape(source.get_blend_shape_name(shape))
	for surface: int in surfaces.size():
		var arrays: Array = surfaces[surface][0]
		var format: int = source.surface_get_format(surface) if source is ArrayMesh else 0
		var flags: int = format & (Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS | 0xfff << Mesh.ARRAY_FORMAT_CUSTOM_BASE)
		if arrays[Mesh.ARRAY_CUSTOM1] and not arrays[Mesh.ARRAY_INDEX]:
			flags |= Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT
		var kind: Mesh.PrimitiveType = source.surface_get_primitive_type(surface) if source is ArrayMesh else Mesh.PRIMITIVE_TRIANGLES
		mesh.add_surface_from_arrays(kind, arrays, surfaces[surface].slice(1), {}, flags)
		mesh.surface_set_material(surface, source.surface_get_material(surface))
	return mesh


## Each surface is its arrays, and then those of its blend shapes.
static func _derive(surfaces: Array, smooth: bool, edges: String) -> void:
	var positions: PackedVector3Array = []
	var indices: Array[PackedInt32Array] = []
	for surface: Array in surfaces:
		var own: PackedVector3Array = surface[0][Mesh.ARRAY_VERTEX]
		var index: PackedInt32Array = surface[0][Mesh.ARRAY_INDEX] if surface[0][Mesh.ARRAY_INDEX] else range(own.size())
		indices.append(index.slice(0, index.size() - index.size() % 3))
		positions.append_array(own)
	var points: PackedInt32Array = _shared_points(positions)
	var sums: PackedVector3Array = []
	sums.resize(positions.size())
	var own_points: Array[PackedInt32Array] = []
	for place: int in surfaces.size():
		own_points.append(points.slice(0, surfaces[place][0][Mesh.ARRAY_VERTEX].size()))
		points = points.slice(own_points[-1].size())
		if smooth:
			_add_faces(sums, surfaces[place][0][Mesh.ARRAY_VERTEX], own_points[place], indices[place])
	for place: int in surfaces.size():
		if smooth:
			_set_normals(surfaces[place], sums, own_points[place])
		if edges != "none":
			_add_edges(surfaces[place], own_points[place], indices[place], edges)


static func _next(corner: int) -> int:
	return corner - 2 if corner % 3 == 2 else corner + 1


## For each vertex, the first one at its place.
static func _shared_points(positions: PackedVector3Array) -> PackedInt32Array:
	var box: AABB = AABB(positions[0], Vector3.ZERO)
	for position: Vector3 in positions:
		box = box.expand(position)
	var step: float = maxf(box.size.length() * 1e-6, 1e-12)
	var firsts: Dictionary[Vector3i, int] = {}
	var points: PackedInt32Array = []
	for position: Vector3 in positions:
		points.append(firsts.get_or_add(Vector3i(((position - box.position) / step).round()), points.size()))
	return points


## Each face counts by its angle at the corner. Godot's run clockwise.
static func _add_faces(sums: PackedVector3Array, positions: PackedVector3Array, points: PackedInt32Array, index: PackedInt32Array) -> void:
	for corner: int in index.size():
		var next: Vector3 = positions[index[_next(corner)]] - positions[index[corner]]
		var last: Vector3 = positions[index[_next(_next(corner))]] - positions[index[corner]]
		sums[points[index[corner]]] += last.cross(next).normalized() * next.angle_to(last)


static func _set_normals(surface: Array, sums: PackedVector3Array, points: PackedInt32Array) -> void:
	var own: Variant = surface[0][Mesh.ARRAY_NORMAL]
	var normals: PackedVector3Array = []
	var tangents: PackedVector4Array = []
	for vertex: int in points.size():
		var sum: Vector3 = sums[points[vertex]]
		normals.append(sum.normalized() if sum.length() > 1e-4 else own[vertex] if own else Vector3.UP)
		tangents.append(Vector4(normals[-1].x, normals[-1].y, normals[-1].z, 1))
	for arrays: Array in surface:
		arrays[Mesh.ARRAY_TANGENT] = tangents.to_byte_array().to_float32_array()
		if not own:
			arrays[Mesh.ARRAY_NORMAL] = normals


## 0 for a flat rectangle, and infinite for what is no quad. The diagonal joins corners 0 and 2.
static func _quad_cost(corners: PackedVector3Array) -> float:
	var turns: PackedVector3Array = []
	var cost: float = 0
	for at: int in 4:
		var before: Vector3 = corners[at - 1].direction_to(corners[at])
		var after: Vector3 = corners[at].direction_to(corners[(at + 1) % 4])
		turns.append(before.cross(after))
		cost += absf(before.dot(after)) if absf(before.dot(after)) <= 0.97 else INF
	var first: Vector3 = turns[1].normalized()
	var second: Vector3 = turns[3].normalized()
	for turn: Vector3 in turns:
		cost += 0.0 if turn.dot(first + second) > 0 else INF
	return cost + first.distance_to(second) if first.dot(second) > 0.5 else INF


## For each triangle, the corner at which its diagonal starts, or -1. The squarest and flattest
## quads are paired first.
static func _diagonals(arrays: Array, points: PackedInt32Array, index: PackedInt32Array) -> PackedInt32Array:
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var uv: Variant = arrays[Mesh.ARRAY_TEX_UV]
	var sides: Dictionary[Vector2i, int] = {}
	var twins: PackedInt32Array = []
	var ranks: PackedInt64Array = []  # a cost above a side's number
	for side: int in index.size():
		var end: int = _next(side)
		var twin: int = sides.get(Vector2i(points[index[end]], points[index[side]]), -1)
		sides[Vector2i(points[index[side]], points[index[end]])] = side
		twins.append(twin)
		if twin < 0 or (uv and (uv[index[twin]] != uv[index[end]] or uv[index[_next(twin)]] != uv[index[side]])):
			continue
		var cost: float = _quad_cost([positions[index[end]], positions[index[_next(end)]], positions[index[side]], positions[index[_next(_next(twin))]]])
		if cost < INF:
			ranks.append(roundi(cost * 1e5) << 32 | side)
	ranks.sort()
	var starts: PackedInt32Array = []  # at each triangle's first corner
	starts.resize(index.size())
	starts.fill(-1)
	for rank: int in ranks:
		var side: int = rank & 0xffffffff
		var twin: int = twins[side]
		if starts[side - side % 3] < 0 and starts[twin - twin % 3] < 0:
			starts[side - side % 3] = side % 3
			starts[twin - twin % 3] = twin % 3
	return starts


## Gives each corner a vertex of its own, with four coordinates that are each 0 along one edge.
static func _add_edges(surface: Array, points: PackedInt32Array, index: PackedInt32Array, kind: String) -> void:
	var starts: PackedInt32Array = _diagonals(surface[0], points, index) if kind == "polygons" else PackedInt32Array()
	var edges: PackedVector4Array = []
	for corner: int in index.size():
		var start: int = starts[corner - corner % 3] if starts else -1
		edges.append(OF_TRIANGLE[corner % 3] if start < 0 else OF_HALF_QUAD[(corner + 3 - start) % 3])
	for arrays: Array in surface:
		arrays[Mesh.ARRAY_INDEX] = null
		for place: int in Mesh.ARRAY_INDEX:
			if arrays[place]:
				arrays[place] = _gathered(arrays[place], roundi(1.0 * arrays[place].size() / points.size()), index)
	surface[0][Mesh.ARRAY_CUSTOM1] = edges.to_byte_array().to_float32_array()


static func _gathered(values: Variant, width: int, index: PackedInt32Array) -> Variant:
	var gathered: Variant = values.slice(0, 0)
	for vertex: int in index:
		gathered.append_array(values.slice(width * vertex, width * (vertex + 1)))
	return gathered
