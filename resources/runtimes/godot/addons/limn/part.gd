extends RefCounted
## One material's triangles of one mesh, in one frame.

const Geometry := preload("geometry.gd")
const Tuning := preload("tuning.gd")

var node: Node3D
var geometry: Geometry
## Among the geometry's indices.
var first: int = 0
var count: int
var tuning: Tuning
var surface: int
## The game draws it itself.
var native: bool = false
var id: float
## Its group in an effect that takes everything.
var group: int
var transforms: Array[Transform3D] = []
## A texel for each morph, then three for each joint.
var deformation: PackedFloat32Array
var bounds: AABB
## For each effect, its group, or 0 if it is no target.
var groups: PackedInt32Array
## A bit for each coat that it has.
var coats: int = 0


static func rows_of(transform: Transform3D) -> PackedFloat32Array:
	var rows: PackedFloat32Array = []
	for row: int in 3:
		var axes: Basis = transform.basis
		rows.append_array([axes.x[row], axes.y[row], axes.z[row], transform.origin[row]])
	return rows


static func bounds_of(parts: Array) -> AABB:
	var all: AABB = parts[0].bounds if parts else AABB()
	for part: RefCounted in parts:
		all = all.merge(part.bounds)
	return all


## [param rest] and [param joints] are in the space that the transforms place.
func pose(rest: AABB, weights: PackedFloat32Array, joints: Array[Transform3D]) -> void:
	var reach: float = geometry.reach_of(weights)
	var boxes: Array[AABB] = []
	for morph: int in geometry.morph_count():
		deformation.append_array([weights[morph], 0, 0, 0])
	for joint: int in joints.size() if geometry.attributes.has("weights") else 0:
		deformation.append_array(rows_of(joints[joint]))
		if geometry.joint_boxes().has(joint):
			boxes.append(joints[joint] * geometry.joint_boxes()[joint].grow(reach))
	var local: AABB = boxes[0] if boxes else rest.grow(reach)
	for box: AABB in boxes:
		local = local.merge(box)
	bounds = transforms[0] * local
	for transform: Transform3D in transforms:
		bounds = bounds.merge(transform * local)
