extends RefCounted
## Triangles with plain attributes. They go round anticlockwise, and v is up.

## In the order of their locations in the shaders.
const WIDTHS: Dictionary[String, int] = {
	"position": 3,
	"normal": 3,
	"tangent": 4,
	"uv": 2,
	"uv2": 2,
	"color": 4,
	"joints": 4,
	"weights": 4,
	"smoothNormal": 3,
	"edges": 4,
}

var attributes: Dictionary[String, PackedFloat32Array] = {}
var index: PackedInt32Array
## For each morph: offsets of the positions, then of the normals.
var morphs: Array[PackedFloat32Array] = []
## By morph, for those that change more: twelve numbers a vertex.
var morph_extras: Dictionary[int, PackedFloat32Array] = {}
var made_tangents: bool = false
## Copies with derived attributes.
var variants: Dictionary = {}
var _joint_boxes: Dictionary[int, AABB] = {}
var _reaches: PackedFloat32Array


func vertex_count() -> int:
	@warning_ignore("integer_division")
	return attributes.position.size() / 3


func morph_count() -> int:
	return morphs.size() >> 1


func positions() -> PackedVector3Array:
	return attributes.position.to_byte_array().to_vector3_array()


## Of some of the indices.
func bounds_of(first: int, count: int) -> AABB:
	var points: PackedVector3Array = positions()
	var box: AABB = AABB(points[index[first]], Vector3.ZERO)
	for vertex: int in index.slice(first, first + count):
		box = box.expand(points[vertex])
	return box


## The box of the vertices that each joint moves.
func joint_boxes() -> Dictionary[int, AABB]:
	if _joint_boxes.is_empty() and attributes.has("weights"):
		var points: PackedVector3Array = positions()
		var weights: PackedFloat32Array = attributes.weights
		var joints: PackedFloat32Array = attributes.joints
		for at: int in weights.size():
			if weights[at] > 0:
				var box: AABB = AABB(points[at >> 2], Vector3.ZERO)
				_joint_boxes[int(joints[at])] = box.merge(_joint_boxes.get(int(joints[at]), box))
	return _joint_boxes


## How far these weights of the morphs can move a vertex.
func reach_of(weights: PackedFloat32Array) -> float:
	while _reaches.size() < morph_count():
		var longest: float = 0
		for offset: Vector3 in morphs[2 * _reaches.size()].to_byte_array().to_vector3_array():
			longest = maxf(longest, offset.length())
		_reaches.append(longest)
	var reach: float = 0
	for morph: int in morph_count():
		reach += absf(weights[morph]) * _reaches[morph]
	return reach
