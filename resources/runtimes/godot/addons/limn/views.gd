extends RefCounted
## The viewports, quads and canvases of a frame. Godot draws the viewports in the order in which
## the frame first asks for them, and then the game's.

const Code := preload("code.gd")
const Depth := preload("depth.gd")
const Store := preload("store.gd")
const Twins := preload("twins.gd")
const WHOLE: Rect2 = Rect2(-16384, -16384, 32768, 32768)

## Viewports take turns at the render layers beyond the game's twenty, so that each sees only its own.
static var _turns: Dictionary[int, int] = {}

var camera: Camera3D
var size: Vector2i
## Of what the look adds to the game's world. The next two are those of the second views.
var layer: int:
	get:
		return 1 << (20 + 3 * _turns.get_or_add(camera.get_viewport().get_instance_id(), _turns.size() % 4))
var _store: Store
var _twins: Twins
var _quad: QuadMesh = QuadMesh.new()
var _bare: Environment = Environment.new()
var _chain: Array[RID] = []
var _last_chain: Array[RID] = []


func _init(store: Store, twins: Twins) -> void:
	_store = store
	_twins = twins
	_quad.size = Vector2(2, 2)
	_bare.background_mode = Environment.BG_COLOR
	_bare.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED


## A record with its "viewport" and "texture". One of halves is linear, and any other holds sRGB.
func view(key: Array, pixels: Vector2i, of_halves: bool) -> Dictionary:
	var made: Dictionary = _store.record(key + ["view"])
	if made.is_empty():
		var viewport: RID = RenderingServer.viewport_create()
		made.merge({"viewport": viewport, "owned": [viewport], "key": key})
		RenderingServer.viewport_set_transparent_background(viewport, true)
		RenderingServer.viewport_set_use_hdr_2d(viewport, of_halves)
		RenderingServer.viewport_set_disable_3d(viewport, true)
		RenderingServer.viewport_set_update_mode(viewport, RenderingServer.VIEWPORT_UPDATE_ALWAYS)
	if made.get("size") != pixels:
		RenderingServer.viewport_set_size(made.viewport, pixels.x, pixels.y)
		made.merge({"size": pixels, "texture": RenderingServer.viewport_get_texture(made.viewport)}, true)
	if made.viewport not in _chain:
		_chain.append(made.viewport)
	return made


## Lets the view look into a scenario as the game's camera does. Returns that: a new one, if none is given.
func look_into(made: Dictionary, scenario: RID = RID(), mask: int = 1, around: Environment = _bare) -> RID:
	if not made.has("camera"):
		made.camera = RenderingServer.camera_create()
		made.scenario = scenario if scenario.is_valid() else RenderingServer.scenario_create()
		made.owned += [made.camera] if scenario.is_valid() else [made.camera, made.scenario]
		RenderingServer.viewport_set_disable_3d(made.viewport, false)
		RenderingServer.viewport_attach_camera(made.viewport, made.camera)
		RenderingServer.viewport_set_scenario(made.viewport, made.scenario)
	RenderingServer.camera_set_cull_mask(made.camera, mask)
	RenderingServer.camera_set_environment(made.camera, around.get_rid())
	RenderingServer.camera_set_transform(made.camera, eye())
	RenderingServer.camera_set_use_vertical_aspect(made.camera, camera.keep_aspect == Camera3D.KEEP_WIDTH)
	match camera.projection:
		Camera3D.PROJECTION_PERSPECTIVE:
			RenderingServer.camera_set_perspective(made.camera, camera.fov, camera.near, camera.far)
		Camera3D.PROJECTION_ORTHOGONAL:
			RenderingServer.camera_set_orthogonal(made.camera, camera.size, camera.near, camera.far)
		Camera3D.PROJECTION_FRUSTUM:
			RenderingServer.camera_set_frustum(made.camera, camera.size, camera.frustum_offset, camera.near, camera.far)
	return made.scenario


func eye() -> Transform3D:
	return camera.get_camera_transform().orthonormalized()


func environment() -> Environment:
	var own: World3D = camera.get_world_3d()
	for used: Environment in [camera.environment, own.environment, own.fallback_environment]:
		if used:
			return used
	return _bare


## A record with a "material" of the code that [param write] gives.
func material(key: Array, write: Callable) -> Dictionary:
	var made: Dictionary = _store.record(key)
	if made.is_empty():
		made.material = RenderingServer.material_create()
		made.owned = [made.material]
		RenderingServer.material_set_shader(made.material, _twins.shader_of(write.call()).get_rid())
	return made


## The same, on a quad over the whole view.
func quad(key: Array, write: Callable, scenario: RID, mask: int, priority: int) -> Dictionary:
	var made: Dictionary = material(key + [scenario, mask, priority], write)
	if made.owned.size() == 1:
		var instance: RID = RenderingServer.instance_create2(_quad.get_rid(), scenario)
		made.owned.push_front(instance)
		RenderingServer.material_set_render_priority(made.material, priority)
		RenderingServer.instance_geometry_set_material_override(instance, made.material)
		RenderingServer.instance_geometry_set_cast_shadows_setting(instance, RenderingServer.SHADOW_CASTING_SETTING_OFF)
		RenderingServer.instance_geometry_set_flag(instance, RenderingServer.INSTANCE_FLAG_IGNORE_OCCLUSION_CULLING, true)
		RenderingServer.instance_set_layer_mask(instance, mask)
	# It must lie in the view: switching its culling off would show it to every camera.
	RenderingServer.instance_set_transform(made.owned[0], eye().translated_local(Vector3.FORWARD * (camera.near + camera.far) / 2))
	return made


## The same, on a canvas below all of the viewport's own.
func sheet(key: Array, write: Callable, viewport: RID, order: int) -> Dictionary:
	var made: Dictionary = material(key + [viewport, order], write)
	if made.owned.size() == 1:
		var canvas: RID = RenderingServer.canvas_create()
		var item: RID = RenderingServer.canvas_item_create()
		made.owned = [item, canvas, made.material]
		RenderingServer.viewport_attach_canvas(viewport, canvas)
		RenderingServer.viewport_set_canvas_stacking(viewport, canvas, order - 1024, 0)
		RenderingServer.canvas_item_set_parent(item, canvas)
		RenderingServer.canvas_item_set_material(item, made.material)
		RenderingServer.canvas_item_add_rect(item, WHOLE, Color.WHITE)
	return made


## Replaces the colors that a view of this scenario sees with their depth's digits.
func pack_depth(scenario: RID, mask: int) -> void:
	quad(["black"], Code.blackening, scenario, mask, RenderingServer.MATERIAL_RENDER_PRIORITY_MAX - 1)
	quad(["digits"], Code.depth_packing, scenario, mask, RenderingServer.MATERIAL_RENDER_PRIORITY_MAX)


## The scene's color or packed depth, for which Godot draws it a second time.
func second_view(of_depth: bool) -> RID:
	var scenario: RID = camera.get_world_3d().scenario
	var made: Dictionary = view([scenario, of_depth], size, not of_depth)
	RenderingServer.viewport_set_transparent_background(made.viewport, of_depth)
	world()
	if not of_depth and made.get("of_game") != environment():
		made.merge({"of_game": environment(), "ungraded": environment().duplicate()}, true)
		for property: String in ["tonemap_mode", "tonemap_exposure", "glow_enabled", "adjustment_enabled"]:
			made.ungraded.set(property, _bare.get(property))
	look_into(made, scenario, camera.cull_mask & ~(7 * layer) | (2 if of_depth else 4) * layer, made.get("ungraded", _bare))
	if of_depth:
		pack_depth(scenario, 2 * layer)
	return made.texture


## The scene's depth, from an effect that runs after the game's own compositor effects.
func copied_depth() -> RID:
	var made: Dictionary = _store.record([camera.get_instance_id(), size, "depth"])
	if made.is_empty():
		made.merge({"depth": Depth.new(size), "owned": [RenderingServer.compositor_create()]})
		made.end = made.depth.dispose
	var of_world: Node = camera.get_tree().get_first_node_in_group("_world_compositor_%d" % camera.get_world_3d().scenario.get_id())
	var own: Compositor = camera.compositor if camera.compositor or not of_world else of_world.compositor
	var effects: Array[RID] = []
	for effect: CompositorEffect in (Array(own.compositor_effects) if own else []) + [made.depth]:
		if effect:
			effects.append(effect.get_rid())
	RenderingServer.compositor_set_compositor_effects(made.owned[0], effects)
	RenderingServer.camera_set_compositor(camera.get_camera_rid(), made.owned[0])
	_store.record([camera.get_instance_id(), "compositor"]).end = _give_back.bind(camera.get_instance_id(), "compositor")
	return made.depth.texture.get_rid()


## The game's scenario, in which its camera now also sees the look's layer.
func world() -> RID:
	RenderingServer.camera_set_cull_mask(camera.get_camera_rid(), camera.cull_mask & ~(6 * layer) | layer)
	_store.record([camera.get_instance_id(), "cull_mask"]).end = _give_back.bind(camera.get_instance_id(), "cull_mask")
	return camera.get_world_3d().scenario


func end_frame() -> void:
	if _chain:
		_chain.append(camera.get_viewport().get_viewport_rid())
	for place: int in _chain.size() - 1 if _chain != _last_chain else 0:
		RenderingServer.viewport_set_parent_viewport(_chain[place], _chain[place + 1])
		# Only this makes Godot sort them again.
		RenderingServer.viewport_set_active(_chain[place], false)
		RenderingServer.viewport_set_active(_chain[place], true)
	_last_chain = _chain
	_chain = []


static func _give_back(camera_id: int, property: String) -> void:
	var own: Camera3D = instance_from_id(camera_id)
	if own:
		own.set(property, own.get(property))
