extends RefCounted
## What effects need beyond a game's meshes: smoothed normals, and coordinates for the edges.

const Geometry := preload("geometry.gd")
const TRIANGLES: int = 2  # as against 1, the artist's polygons
const OF_TRIANGLE: Array[Vector4] = [Vector4(1, 0, 0, 1), Vector4(0, 1, 0, 1), Vector4(0, 0, 1, 1)]
const OF_HALF_QUAD: Array[Vector4] = [Vector4(1, 0, 0, 1), Vector4(0, 1, 1, 0), Vector4(0, 1, 0, 1)]


## The geometry with what a draw reads. It is made once, and its triangles keep their order.
static func variant_of(geometry: Geometry, smooth: bool, edges: int) -> Geometry:
	var adds_normals: bool = smooth and not geometry.attributes.has("smoothNormal")
	var adds_edges: bool = edges == TRIANGLES or (edges and not geometry.attributes.has("edges"))
	if not adds_normals and not adds_edges:
		return geometry
	var key: Array = [adds_normals, edges if adds_edges else 0]
	if not geometry.variants.has(key):
		var source: Geometry = variant_of(geometry, smooth, 0) if adds_edges else geometry
		var made: Geometry = Geometry.new()
		made.attributes = source.attributes.duplicate()
		made.index = source.index
		made.morphs = source.morphs.duplicate()
		made.morph_extras = source.morph_extras.duplicate()
		made.made_tangents = source.made_tangents
		if adds_edges:
			_add_edges(made, edges)
		else:
			made.attributes.smoothNormal = smooth_normals(made)
		geometry.variants[key] = made
	return geometry.variants[key]


## The mean of the faces round each place, weighted by their angles there.
static func smooth_normals(geometry: Geometry) -> PackedFloat32Array:
	var positions: PackedVector3Array = geometry.positions()
	var points: PackedInt32Array = _shared_points(geometry)
	var index: PackedInt32Array = geometry.index
	var sums: PackedVector3Array = []
	sums.resize(positions.size())
	for corner: int in index.size():
		var here: Vector3 = positions[index[corner]]
		var next: Vector3 = positions[index[_next(corner)]] - here
		var last: Vector3 = positions[index[_next(_next(corner))]] - here
		sums[points[index[corner]]] += next.cross(last).normalized() * next.angle_to(last)
	var normals: PackedVector3Array = sums.duplicate()
	if geometry.attributes.has("normal"):
		normals = geometry.attributes.normal.to_byte_array().to_vector3_array()
	for vertex: int in points.size():
		if sums[points[vertex]].length() > 1e-4:
			normals[vertex] = sums[points[vertex]].normalized()
	return normals.to_byte_array().to_float32_array()


static func _next(corner: int) -> int:
	return corner - corner % 3 + (corner + 1) % 3


## For each vertex, the first one at its place.
static func _shared_points(geometry: Geometry) -> PackedInt32Array:
	var step: float = geometry.bounds_of(0, geometry.index.size()).size.length() * 1e-6
	var firsts: Dictionary[Vector3, int] = {}
	var points: PackedInt32Array = []
	for position: Vector3 in geometry.positions():
		points.append(firsts.get_or_add(position.snappedf(step) + Vector3.ZERO, points.size()))
	return points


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


## Pairs of sides that may be a quad's diagonal, the squarest and flattest first.
static func _diagonals(geometry: Geometry) -> Array[Array]:
	var positions: PackedVector3Array = geometry.positions()
	var points: PackedInt32Array = _shared_points(geometry)
	var index: PackedInt32Array = geometry.index
	var uv: PackedFloat32Array = geometry.attributes.get("uv", PackedFloat32Array())
	var sides: Dictionary[Array, int] = {}
	var pairs: Array[Array] = []
	for side: int in index.size():
		var ends: Array = []
		for vertex: int in [index[side], index[_next(side)]]:
			ends.append([points[vertex], uv.slice(2 * vertex, 2 * vertex + 2)])
		var twin: int = sides.get([ends[1], ends[0]], -1)
		sides[ends] = side
		if twin < 0:
			continue
		var corners: PackedVector3Array = []
		for corner: int in [_next(side), _next(_next(side)), side, _next(_next(twin))]:
			corners.append(positions[index[corner]])
		var cost: float = _quad_cost(corners)
		if cost < INF:
			pairs.append([cost, side, twin])
	pairs.sort()
	return pairs


## Gives each corner a vertex of its own, with four coordinates that are each 0 along one edge.
static func _add_edges(geometry: Geometry, kind: int) -> void:
	var index: PackedInt32Array = geometry.index
	var starts: Dictionary[int, int] = {}  # of the diagonals, by their triangles' first corners
	for pair: Array in [] if kind == TRIANGLES else _diagonals(geometry):
		if not starts.has(pair[1] - pair[1] % 3) and not starts.has(pair[2] - pair[2] % 3):
			for side: int in pair.slice(1):
				starts[side - side % 3] = side % 3
	var edges: PackedVector4Array = []
	for corner: int in index.size():
		var start: int = starts.get(corner - corner % 3, -1)
		edges.append(OF_TRIANGLE[corner % 3] if start < 0 else OF_HALF_QUAD[(corner - start) % 3])
	for name: String in geometry.attributes:
		var width: int = Geometry.WIDTHS[name]
		geometry.attributes[name] = _gathered(geometry.attributes[name], width, index)
	for at: int in geometry.morphs.size():
		geometry.morphs[at] = _gathered(geometry.morphs[at], 3, index)
	for morph: int in geometry.morph_extras:
		geometry.morph_extras[morph] = _gathered(geometry.morph_extras[morph], 12, index)
	geometry.attributes.edges = edges.to_byte_array().to_float32_array()
	geometry.index = range(index.size())


static func _gathered(
	values: PackedFloat32Array, width: int, index: PackedInt32Array
) -> PackedFloat32Array:
	var gathered: PackedFloat32Array = []
	for vertex: int in index:
		gathered.append_array(values.slice(width * vertex, width * (vertex + 1)))
	return gathered
