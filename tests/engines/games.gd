extends SceneTree
## What the tests do in Godot. The command line names a function, and gives its argument.

var camera
var square
var look


func _initialize():
	_run.call_deferred()


func _run():
	var words = OS.get_cmdline_user_args()
	var result = await call(words[0], words[1] if words.size() > 1 else "")
	print("result ", JSON.stringify(result))
	for child in root.get_children():
		child.free()
	await process_frame
	quit()


func _snap():
	for frame in 2:
		await RenderingServer.frame_post_draw
	print("picture ", Marshalls.raw_to_base64(root.get_texture().get_image().save_png_to_buffer()))


func play(seconds):
	var main = load("res://main.tscn").instantiate()
	root.add_child(main)
	main.look.playing = false
	main.look.time = float(seconds)
	main.look.prepare()
	await RenderingServer.frame_post_draw  # the sky's light takes a frame
	await _snap()
	for effect in main.look.stack:
		main.look.set_enabled(effect.data.name, false)
	await _snap()


## Gives Godot the text of every material, and of every step inside a standard material.
func parse_shaders(_argument):
	var codes = []
	for file in DirAccess.get_files_at("res://materials"):
		if file.ends_with(".gdshader"):
			codes.append(load("res://materials/" + file).code.replace('"limn.', '"res://materials/limn.'))
	var Code = load("res://addons/limn/code.gd")
	var standard = Shader.new()
	standard.code = load("res://addons/limn/standard.gd").code_of(StandardMaterial3D.new())
	look = load("res://look.tscn").instantiate()
	for effect in look.stack:
		for step in effect.data.steps:
			var own = effect.code_of(step)
			if step.kind != "screen":
				codes.append(Code.inside(standard.code, own, step, 1))
			else:
				codes.append(Code.on_canvas(own, step, true, true) if step.into else Code.in_world(own, step))
	look.free()
	for code in codes:
		standard.code = code
		standard.get_shader_uniform_list()
	return codes.size()


func _flat(color):
	var material = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	return material


func _shown(node, mesh, color = Color.RED):
	node.set("mesh", mesh)
	node.material_override = _flat(color)
	root.add_child(node)
	return node


## As games.js describes it.
func _start_game(packed = load("res://look.tscn")):
	camera = Camera3D.new()
	camera.set_orthogonal(3.6, 0.1, 20)
	camera.position.z = 5
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	square = MeshInstance3D.new()
	square.name = "Square"
	_shown(square, QuadMesh.new())
	look = packed.instantiate()
	camera.add_child(look)
	root.add_child(camera)


func _snap_alone(node):
	look.set_targets("outline", [node])
	await _snap()
	node.free()


func targets_and_values(_argument):
	_start_game()
	await _snap()
	look.set_targets("outline", [square])
	await _snap()
	look.set_value("outline", "width", 30)
	look.set_value("outline", "color", Color.WHITE)
	await _snap()
	var wall = _shown(MeshInstance3D.new(), QuadMesh.new(), Color.BLACK)
	wall.position = Vector3(0.9, 0, 1)
	wall.scale.y = 3
	await _snap()
	look.set_enabled("outline", false)
	await _snap()


func out_of_range(_argument):
	_start_game()
	look.set_targets("outline", [square])
	for end in [6, 4]:
		square.visibility_range_end = end
		await _snap()


func kinds_of_meshes(_argument):
	_start_game()
	square.hide()
	var crowd = _shown(MultiMeshInstance3D.new(), null)
	crowd.multimesh = MultiMesh.new()
	crowd.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	crowd.multimesh.mesh = square.mesh
	crowd.multimesh.instance_count = 2
	for copy in 2:
		crowd.multimesh.set_instance_transform(copy, Transform3D(Basis(), Vector3(2 * copy - 1, 0, 0)))
	await _snap_alone(crowd)

	var arrays = square.mesh.get_mesh_arrays()
	var shape = arrays.slice(0, Mesh.ARRAY_COLOR)
	shape.resize(Mesh.ARRAY_MAX)
	shape[Mesh.ARRAY_VERTEX] = Transform3D(Basis(), Vector3.RIGHT) * arrays[Mesh.ARRAY_VERTEX]
	var mesh = ArrayMesh.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	mesh.add_blend_shape("right")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [shape])
	var morphed = _shown(MeshInstance3D.new(), mesh)
	morphed.set_blend_shape_value(0, 0.5)
	await _snap_alone(morphed)

	arrays[Mesh.ARRAY_BONES] = PackedInt32Array(range(16).map(func(_at): return 0))
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array(range(16).map(func(at): return int(at % 4 == 0)))
	var skeleton = Skeleton3D.new()
	skeleton.add_bone("root")
	root.add_child(skeleton)
	mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var skinned = _shown(MeshInstance3D.new(), mesh)
	skinned.skeleton = skeleton.get_path()
	skeleton.set_bone_pose_position(0, Vector3.LEFT)
	await _snap_alone(skinned)

	var image = Image.create_from_data(2, 1, false, Image.FORMAT_LA8, [255, 255, 255, 0])
	var leaf = _shown(MeshInstance3D.new(), square.mesh)
	leaf.material_override.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	leaf.material_override.albedo_texture = ImageTexture.create_from_image(image)
	leaf.material_override.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	await _snap_alone(leaf)


func effects_on_a_cube(_argument):
	_start_game()
	square.mesh = BoxMesh.new()
	for effect in ["hull", "wireframe", "dissolve"]:
		look.set_targets(effect, [square])
		await _snap()
		look.set_targets(effect, [])
	await _snap()


func a_grid_map_as_target(_argument):
	_start_game()
	square.hide()
	var grid = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, BoxMesh.new())
	grid.mesh_library.get_item_mesh(0).material = _flat(Color.RED)
	grid.cell_size = Vector3.ONE
	grid.cell_center_x = false
	grid.cell_center_y = false
	grid.set_cell_item(Vector3i.ZERO, 0)
	root.add_child(grid)
	await _snap_alone(grid)


func graded_and_following(_argument):
	_start_game()
	look.reparent(root)
	var last = look.stack[-1].data.name
	look.set_targets(last, [square])
	look.set_value(last, "width", 8)
	look.set_value(last, "color", Color.GREEN)
	var second = camera.duplicate()
	second.position.x = 1
	second.environment = camera.environment.duplicate()
	second.environment.tonemap_exposure = 0.0001
	second.current = false
	root.add_child(second)
	await _snap()
	second.make_current()
	await _snap()


func materials_in_a_game(_argument):
	_start_game()
	square.material_override = load("res://materials/sign.tres")
	await _snap()
	square.material_override.set_shader_parameter("shift", 1.0)
	look.set_targets("outline", [square])
	await _snap()
	look.free()
	square.mesh = SphereMesh.new()
	square.material_override = load("res://materials/sign-hull-dissolve.tres")
	await _snap()
	for material in [square.material_override, square.material_override.next_pass]:
		material.set_shader_parameter("dissolveAmount", 0.0)
	await _snap()


func resized_and_removed(_argument):
	_start_game()
	look.set_targets("outline", [square])
	await RenderingServer.frame_post_draw
	root.size = Vector2i(240, 180)
	await _snap()
	look.free()
	await _snap()


func in_the_inspector(_argument):
	var edited = load("res://look.tscn").instantiate()
	var result = {"color": edited.get("outline/values/color").to_html()}
	for property in edited.get_property_list():
		if property.name == "outline/values/width":
			result.range = property.hint_string
	edited.set("outline/values/width", 12.0)
	edited.set("outline/targets", [^"../../Square"])
	var packed = PackedScene.new()
	packed.pack(edited)
	edited.free()
	result.saved = []
	for index in packed.get_state().get_node_property_count(0):
		if "/" in packed.get_state().get_node_property_name(0, index):
			result.saved.append(packed.get_state().get_node_property_name(0, index))
	_start_game(packed)
	await _snap()
	return result


func following(newer_folder):
	_start_game()
	look.set_targets("outline", [square])
	await _snap()
	await create_timer(1.1).timeout  # a file's time counts in seconds
	for file in DirAccess.get_files_at(newer_folder):
		DirAccess.copy_absolute(newer_folder.path_join(file), "res://addons/limn/looks/look/" + file)
	await look.reloaded
	await _snap()
