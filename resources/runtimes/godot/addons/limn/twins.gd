extends RefCounted
## Has Godot draw a game's nodes again, with their own shaders, and puts steps into those shaders.

const Code := preload("code.gd")
const Derived := preload("derived.gd")
const Standard := preload("standard.gd")
const Store := preload("store.gd")
## Frames between two looks at whether a material's shader has changed.
const RECHECK: int = 30

var derived: Derived = Derived.new()
var _store: Store
var _plain: Material = StandardMaterial3D.new()
## Compiled ones outlive their use, since a game switches its effects on and off.
var _shaders: Dictionary[String, Shader] = {}


func _init(store: Store) -> void:
	_store = store


func shader_of(code: String) -> Shader:
	if not _shaders.has(code):
		_shaders[code] = Shader.new()
		_shaders[code].code = code
	return _shaders[code]


## Shows twins of the nodes in a scenario, on those render layers. Each of the [param layers] is
## a "step" with its "effect", "values", "priority" and "stencil".
func show(nodes: Array, layers: Array, scenario: RID, mask: int, camera: Camera3D) -> void:
	var names: Array = layers.map(func(layer: Dictionary) -> String: return layer.step.name)
	for node: Node3D in nodes:
		for piece: Dictionary in _pieces_of(node, camera):
			var base: RID = _base_of(piece, layers)
			if not base.is_valid():
				continue
			var twin: Dictionary = _store.record([node.get_instance_id(), base, scenario, mask, names])
			if twin.is_empty():
				twin.merge({"owned": [RenderingServer.instance_create2(base, scenario)], "piece": piece})
				RenderingServer.instance_set_layer_mask(twin.owned[0], mask)
				RenderingServer.instance_geometry_set_cast_shadows_setting(twin.owned[0], RenderingServer.SHADOW_CASTING_SETTING_OFF)
			_follow(twin, node)
			_dress(twin.owned[0], piece, layers, twin)


## Adds the layers to the nodes' own materials, without a change that a script could see.
func coat(node: Node3D, layers: Array, camera: Camera3D) -> void:
	var pieces: Array = _pieces_of(node, camera) if node is GeometryInstance3D else []
	var coated: Dictionary = _store.record([node.get_instance_id()])
	if pieces and pieces[0].materials:
		coated.end = _undress.bind(node.get_instance_id())
		_dress(node.get_instance(), pieces[0], layers, {})
	elif coated.is_empty() and (node is GridMap or pieces):
		coated.warned = true
		push_warning("Limn: Godot lets no script reach the materials of '%s', so it gets no coat" % node.name)


static func _undress(id: int) -> void:
	var node: GeometryInstance3D = instance_from_id(id)
	if not node:
		return
	RenderingServer.instance_geometry_set_material_override(node.get_instance(), _rid_of(node.material_override))
	for surface: int in node.get_surface_override_material_count() if node is MeshInstance3D else 0:
		RenderingServer.instance_set_surface_override_material(node.get_instance(), surface, _rid_of(node.get_surface_override_material(surface)))


static func _rid_of(resource: Resource) -> RID:
	return resource.get_rid() if resource else RID()


## Each has a "shape", which is a Mesh, a MultiMesh or an RID, and the "materials" that are known.
func _pieces_of(node: Node3D, camera: Camera3D) -> Array:
	if not node.is_visible_in_tree():
		return []
	if node is GridMap:
		return _grid_pieces(node)
	if node.layers & camera.cull_mask == 0 or node.cast_shadow == GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY:
		return []
	var shape: Variant = node.get_base()
	if node is MeshInstance3D or node is MultiMeshInstance3D:
		shape = node.mesh if node is MeshInstance3D else node.multimesh
	elif node is CSGShape3D:
		shape = node.get_meshes().back() if node.is_root_shape() and node.get_meshes() else null
	if not shape:
		return []
	var piece: Dictionary = _piece(shape)
	for surface: int in piece.materials.size() if node is MeshInstance3D else 0:
		piece.materials[surface] = node.get_active_material(surface)
	if node.material_override:
		piece.merge({"materials": [node.material_override], "is_whole": true}, true)
	return [piece]


static func _piece(shape: Variant) -> Dictionary:
	var mesh: Mesh = shape.mesh if shape is MultiMesh else shape if shape is Mesh else null
	var materials: Array = range(mesh.get_surface_count()).map(mesh.surface_get_material) if mesh else []
	return {"shape": shape, "mesh": mesh, "materials": materials, "is_whole": shape is not Mesh}


func _grid_pieces(grid: GridMap) -> Array:
	var known: Dictionary = _store.record([grid.get_instance_id(), "cells"])
	var cells: Array = grid.get_meshes()
	if known.get("cells") == cells:
		return known.pieces
	var places: Dictionary[Mesh, Array] = {}
	for at: int in range(0, cells.size(), 2):
		places.get_or_add(cells[at + 1], []).append(cells[at])
	known.merge({"cells": cells, "pieces": []}, true)
	for mesh: Mesh in places:
		var crowd: MultiMesh = MultiMesh.new()
		crowd.transform_format = MultiMesh.TRANSFORM_3D
		crowd.mesh = mesh
		crowd.instance_count = places[mesh].size()
		for copy: int in crowd.instance_count:
			crowd.set_instance_transform(copy, places[mesh][copy])
		known.pieces.append(_piece(crowd))
	return known.pieces


## Not valid while what the last layer needs of the mesh is being made.
func _base_of(piece: Dictionary, layers: Array) -> RID:
	var step: Dictionary = layers[-1].step if layers else {"kind": "coat", "needs": [], "state": {"edges": "none"}}
	if not piece.mesh:
		return piece.shape if step.kind != "objects" or piece.materials else RID()
	var mesh: Mesh = derived.variant_of(piece.mesh, "smooth" in step.needs, step.state.edges)
	if not mesh or piece.shape is Mesh or mesh == piece.mesh:
		return _rid_of(piece.shape if mesh == piece.mesh else mesh)
	var copy: Dictionary = _store.record([piece.shape, mesh])
	if copy.is_empty() or copy.crowd.instance_count != piece.shape.instance_count:
		copy.crowd = piece.shape.duplicate()
		copy.crowd.mesh = mesh
	if copy.crowd.instance_count > 0:
		copy.crowd.buffer = piece.shape.buffer
	copy.crowd.visible_instance_count = piece.shape.visible_instance_count
	return copy.crowd.get_rid()


static func _follow(twin: Dictionary, node: Node3D) -> void:
	var instance: RID = twin.owned[0]
	RenderingServer.instance_set_transform(instance, node.get_global_transform_interpolated())
	if node is GridMap:
		return
	var skin: SkinReference = node.get_skin_reference() if node is MeshInstance3D else null
	var facts: Array = [skin.get_skeleton() if skin else RID(), node.visibility_range_begin, node.visibility_range_end, node.extra_cull_margin, node.lod_bias]
	if twin.get("facts") != facts:
		twin.facts = facts
		RenderingServer.instance_attach_skeleton(instance, facts[0])
		RenderingServer.instance_geometry_set_visibility_range(instance, facts[1], facts[2], 0, 0, RenderingServer.VISIBILITY_RANGE_FADE_DISABLED)
		RenderingServer.instance_set_extra_visibility_margin(instance, facts[3])
		RenderingServer.instance_geometry_set_lod_bias(instance, facts[4])
	for shape: int in node.get_blend_shape_count() if node is MeshInstance3D else 0:
		RenderingServer.instance_set_blend_shape_weight(instance, shape, node.get_blend_shape_value(shape))
	for uniform: Dictionary in RenderingServer.instance_geometry_get_shader_parameter_list(node.get_instance()):
		RenderingServer.instance_geometry_set_shader_parameter(instance, uniform.name, node.get_instance_shader_parameter(uniform.name))


## [param twin] remembers what it wears.
func _dress(instance: RID, piece: Dictionary, layers: Array, twin: Dictionary) -> void:
	var worn: Array = piece.materials.map(_heir_of.bind(layers))
	if twin.get("worn") == worn:
		return
	twin.worn = worn
	# Only a mesh can have its surfaces' materials replaced one by one.
	var is_replaced: bool = piece.is_whole and worn and (layers or worn.size() == 1)
	RenderingServer.instance_geometry_set_material_override(instance, worn[0] if is_replaced else RID())
	for surface: int in 0 if piece.is_whole else worn.size():
		RenderingServer.instance_set_surface_override_material(instance, surface, worn[surface])


## A material like this one, with the layers in its shader.
func _heir_of(given: Material, layers: Array) -> RID:
	var material: Material = given if given is BaseMaterial3D or (given is ShaderMaterial and given.shader) else _plain
	if layers.is_empty():
		return _rid_of(given)
	var heir: Dictionary = _store.record([material] + layers.map(func(layer: Dictionary) -> String: return layer.step.name))
	if heir.get("frame") == Engine.get_frames_drawn():
		return heir.material
	if heir.is_empty():
		heir.material = RenderingServer.material_create()
		heir.owned = [heir.material]
	heir.frame = Engine.get_frames_drawn()
	if not heir.has("code") or heir.frame % RECHECK == 0:
		_compile(heir, material, layers)
	for name: String in heir.uniforms:
		Store.set_param(heir, name, RenderingServer.material_get_param(material.get_rid(), name))
	for layer: Dictionary in layers:
		for name: String in layer.values:
			Store.set_param(heir, name, layer.values[name])
	var is_coat: bool = layers[-1].step.kind == "coat"
	var order: Array = [material.render_priority if is_coat else layers[-1].priority, _heir_of(material.next_pass, layers) if is_coat and material.next_pass else RID()]
	if heir.get("order") != order:
		heir.order = order
		RenderingServer.material_set_render_priority(heir.material, order[0])
		RenderingServer.material_set_next_pass(heir.material, order[1])
	return heir.material


func _compile(heir: Dictionary, material: Material, layers: Array) -> void:
	var code: String = RenderingServer.shader_get_code(material.shader.get_rid()) if material is ShaderMaterial else Standard.code_of(material)
	if heir.get("code") == code:
		return
	heir.merge({"code": code, "uniforms": Code.uniforms_in(code), "sent": {}}, true)
	for layer: Dictionary in layers:
		code = Code.inside(code, layer.effect.code_of(layer.step), layer.step, layer.stencil)
	RenderingServer.material_set_shader(heir.material, shader_of(code).get_rid())
