extends RefCounted
## Reads the game's meshes as the parts that a frame draws.

const Derived := preload("derived.gd")
const Geometry := preload("geometry.gd")
const Part := preload("part.gd")
const Textures := preload("textures.gd")
const Tuning := preload("tuning.gd")
const V_UP: Transform2D = Transform2D(Vector2(1, 0), Vector2(0, -1), Vector2(0, 1))

var _data: Dictionary
var _textures: Textures
## Each node's id, counted from 1.
var _nodes: Dictionary[Node, int] = {}
var _free_ids: Array[int] = []
## By the instance ids of meshes and materials, which these must not keep alive.
var _geometries: Dictionary[int, Array] = {}
var _stand_ins: Dictionary[int, Tuning] = {}


func _init(data: Dictionary, textures: Textures, tree: SceneTree) -> void:
	_data = data
	_textures = textures
	tree.node_added.connect(_add)
	tree.node_removed.connect(_remove)
	for node: Node in tree.root.find_children("*", "GeometryInstance3D", true, false):
		_add(node)


## Without their groups and coats. Their ids follow [param last_id].
func parts_for(camera: Camera3D, last_id: int) -> Array[Part]:
	var parts: Array[Part] = []
	var read: Dictionary[Material, Dictionary] = {}
	for node: GeometryInstance3D in _nodes:
		var shown: Array = _shown_by(node) if _is_seen(node, camera) else []
		if shown.is_empty() or not shown[0] or not shown[1]:
			continue
		var mesh: Mesh = shown[0]
		var joints: Array[Transform3D] = _joints_of(node)
		var geometries: Array = _geometries_of(mesh)
		for slot: int in geometries.size():
			if not geometries[slot]:
				continue
			var material: Material = _material_of(node, mesh, slot)
			if not read.has(material):
				read[material] = _stand_in_for(material)
			var part: Part = Part.new()
			part.node = node
			part.geometry = geometries[slot]
			part.count = part.geometry.index.size()
			part.tuning = read[material].tuning
			part.surface = read[material].surface
			part.native = true
			part.id = last_id + _nodes[node]
			part.group = int(part.id)
			part.transforms.assign(shown[1])
			part.pose(mesh.get_aabb(), _weights_of(node, part), joints)
			parts.append(part)
	return parts


## Lets go of what belonged to meshes and materials that are gone.
func prune() -> void:
	for known: Dictionary in [_geometries, _stand_ins]:
		for id: int in known.keys():
			if id and not is_instance_id_valid(id):
				known.erase(id)


func _add(node: Node) -> void:
	if node is MeshInstance3D or node is MultiMeshInstance3D or node is CSGShape3D:
		if not _nodes.has(node):
			_nodes[node] = _free_ids.pop_back() if _free_ids else _nodes.size() + 1


func _remove(node: Node) -> void:
	if node is GeometryInstance3D and _nodes.has(node):
		_free_ids.append(_nodes[node])
		_nodes.erase(node)


static func _is_seen(node: GeometryInstance3D, camera: Camera3D) -> bool:
	return (
		node.is_visible_in_tree()
		and node.layers & camera.cull_mask
		and node.cast_shadow != GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
		and node.get_world_3d() == camera.get_world_3d()
		and _is_in_range(node, camera)
	)


static func _is_in_range(node: GeometryInstance3D, camera: Camera3D) -> bool:
	if node.visibility_range_begin <= 0 and node.visibility_range_end <= 0:
		return true
	var middle: Vector3 = node.global_transform * node.get_aabb().get_center()
	var distance: float = middle.distance_to(camera.global_position)
	var end: float = node.visibility_range_end
	return distance >= node.visibility_range_begin and (end <= 0 or distance <= end)


## Its mesh, and where each copy of that stands.
static func _shown_by(node: GeometryInstance3D) -> Array:
	var placed: Transform3D = node.get_global_transform_interpolated()
	if node is MeshInstance3D:
		return [(node as MeshInstance3D).mesh, [placed]]
	if node is CSGShape3D:
		var meshes: Array = (node as CSGShape3D).get_meshes()
		return [meshes[1], [placed * meshes[0]]] if meshes else []
	var crowd: MultiMesh = (node as MultiMeshInstance3D).multimesh
	if not crowd or crowd.transform_format != MultiMesh.TRANSFORM_3D:
		return []
	var copies: Array[Transform3D] = []
	var shown: int = crowd.visible_instance_count
	for copy: int in crowd.instance_count if shown < 0 else shown:
		copies.append(placed * crowd.get_instance_transform(copy))
	return [crowd.mesh, copies]


static func _material_of(node: GeometryInstance3D, mesh: Mesh, slot: int) -> Material:
	if node is MeshInstance3D:
		return (node as MeshInstance3D).get_active_material(slot)
	return node.material_override if node.material_override else mesh.surface_get_material(slot)


static func _weights_of(node: GeometryInstance3D, part: Part) -> PackedFloat32Array:
	var weights: PackedFloat32Array = []
	var instance: MeshInstance3D = node as MeshInstance3D
	for morph: int in part.geometry.morph_count():
		weights.append(instance.get_blend_shape_value(morph) if instance else 0.0)
	return weights


static func _joints_of(node: GeometryInstance3D) -> Array[Transform3D]:
	var joints: Array[Transform3D] = []
	var instance: MeshInstance3D = node as MeshInstance3D
	if not instance or not instance.get_skin_reference():
		return joints
	# The server has the pose as it is drawn, with what modifiers did to it.
	var skeleton: RID = instance.get_skin_reference().get_skeleton()
	for joint: int in RenderingServer.skeleton_get_bone_count(skeleton):
		joints.append(RenderingServer.skeleton_bone_get_transform(skeleton, joint))
	return joints


## One for each surface, or null where it has no triangles.
func _geometries_of(mesh: Mesh) -> Array:
	var id: int = mesh.get_instance_id()
	if not _geometries.has(id):
		var made: Array = []
		for slot: int in mesh.get_surface_count():
			var kind: int = Mesh.PRIMITIVE_TRIANGLES
			if mesh is ArrayMesh:
				kind = (mesh as ArrayMesh).surface_get_primitive_type(slot)
			made.append(_read(mesh, slot) if kind == Mesh.PRIMITIVE_TRIANGLES else null)
		_geometries[id] = made
		if not mesh.changed.is_connected(_forget.bind(id)):
			mesh.changed.connect(_forget.bind(id))
	return _geometries[id]


func _forget(id: int) -> void:
	_geometries.erase(id)


static func _floats_of(array: Variant) -> PackedFloat32Array:
	return array.to_byte_array().to_float32_array()


static func _read(mesh: Mesh, slot: int) -> Geometry:
	var arrays: Array = mesh.surface_get_arrays(slot)
	if arrays[Mesh.ARRAY_VERTEX] is not PackedVector3Array or arrays[Mesh.ARRAY_VERTEX].size() < 3:
		return null
	var geometry: Geometry = Geometry.new()
	var names: Array[String] = ["position", "normal", "tangent", "color", "uv", "uv2"]
	for kind: int in names.size():
		if arrays[kind]:
			var values: Variant = V_UP * arrays[kind] if kind >= Mesh.ARRAY_TEX_UV else arrays[kind]
			geometry.attributes[names[kind]] = _floats_of(values)
	if arrays[Mesh.ARRAY_INDEX]:
		geometry.index = arrays[Mesh.ARRAY_INDEX]
	else:
		geometry.index = range(geometry.vertex_count())
	geometry.index.reverse()  # Godot's front faces go round clockwise
	if not geometry.attributes.has("normal"):
		geometry.attributes.normal = Derived.smooth_normals(geometry)
	if arrays[Mesh.ARRAY_BONES] and arrays[Mesh.ARRAY_WEIGHTS]:
		_read_skin(geometry, arrays[Mesh.ARRAY_BONES], arrays[Mesh.ARRAY_WEIGHTS])
	if mesh is ArrayMesh:
		_read_morphs(geometry, mesh, slot, arrays)
	return geometry


## Of eight joints a vertex, the first four count.
static func _read_skin(
	geometry: Geometry, bones: PackedInt32Array, weights: PackedFloat32Array
) -> void:
	var joints: PackedVector4Array = []
	var shares: PackedVector4Array = []
	for at: int in range(0, bones.size(), 8 if bones.size() > 4 * geometry.vertex_count() else 4):
		var own: Vector4 = Vector4(weights[at], weights[at + 1], weights[at + 2], weights[at + 3])
		joints.append(Vector4(bones[at], bones[at + 1], bones[at + 2], bones[at + 3]))
		shares.append(own / maxf(own.dot(Vector4.ONE), 1e-6))
	geometry.attributes.joints = _floats_of(joints)
	geometry.attributes.weights = _floats_of(shares)


static func _read_morphs(geometry: Geometry, mesh: ArrayMesh, slot: int, rest: Array) -> void:
	var is_absolute: bool = mesh.blend_shape_mode == Mesh.BLEND_SHAPE_MODE_NORMALIZED
	for shape: Array in mesh.surface_get_blend_shape_arrays(slot):
		for kind: int in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL]:
			var offsets: PackedVector3Array = shape[kind] if shape[kind] else PackedVector3Array()
			for vertex: int in offsets.size() if is_absolute else 0:
				offsets[vertex] -= rest[kind][vertex]
			offsets.resize(geometry.vertex_count())
			geometry.morphs.append(_floats_of(offsets))


## Limn's default material with the values of one of the game's, for its holes and its colour.
func _stand_in_for(material: Material) -> Dictionary:
	var id: int = material.get_instance_id() if material else 0
	if not _stand_ins.has(id):
		_stand_ins[id] = Tuning.new(_data.files, _data.standIn, _textures)
	var tuning: Tuning = _stand_ins[id]
	var own: BaseMaterial3D = material as BaseMaterial3D
	if not own:
		return {"tuning": tuning, "surface": _data.standIn.surfaces.opaque[0]}
	var mode: String = ["opaque", "blend", "mask", "mask", "blend"][own.transparency]
	var values: Dictionary = {
		"color": own.albedo_color,
		"colorMap": own.albedo_texture,
		"vertexColors": own.vertex_color_use_as_albedo,
		"alphaMode": mode,
		"alphaCutoff": own.alpha_scissor_threshold,
		"tiling": [own.uv1_scale.x, own.uv1_scale.y],
		"offset": [own.uv1_offset.x, 1 - own.uv1_scale.y - own.uv1_offset.y],
		"metallic": own.metallic,
		"roughness": own.roughness,
	}
	tuning.values.merge(values, true)
	var sides: int = int(own.cull_mode != BaseMaterial3D.CULL_BACK)
	return {"tuning": tuning, "surface": _data.standIn.surfaces[mode][sides]}
