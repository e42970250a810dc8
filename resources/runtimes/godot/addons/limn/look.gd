@tool
extends Node
## A look from Limn. It applies to the Camera3D that is its parent.

## The export has changed on the disk, and the look has followed it.
signal reloaded

const Device := preload("device.gd")
const Effect := preload("effect.gd")
const Facts := preload("facts.gd")
const Frame := preload("frame.gd")
const Host := preload("host.gd")
const Inspector := preload("inspector.gd")
const Layout := preload("layout.gd")
const Lighting := preload("lighting.gd")
const Painter := preload("painter.gd")
const Part := preload("part.gd")
const Textures := preload("textures.gd")
const Values := preload("values.gd")
const View := preload("view.gd")
const BRIGHTEST_HALF: float = 6e4

## Whether [member time] follows the clock.
@export var playing: bool = true
## In seconds.
@export var time: float = 0
## Four samples a pixel.
@export var antialias: bool = true
@export_storage var file: JSON:
	set = _set_file
@export_storage var shaders: GDScript

var data: Dictionary = {}
var textures: Textures = Textures.new()
## In the order of drawing.
var stack: Array[Effect] = []
## Plays the project's own scene, if that is shown.
var player: Node3D
var _properties: Dictionary[String, Dictionary] = {}
## What the Inspector has changed. Only this is saved, so a new export changes the rest.
var _overrides: Dictionary[String, Variant] = {}
## The values that the game has set, by effect and name.
var _changes: Dictionary[Array, Variant] = {}
var _camera: Camera3D
var _host: Host
var _painter: Painter
## The game's meshes that the look draws in its place.
var _taken: Array[GeometryInstance3D] = []
var _stamps: String
var _next_check: int = 0


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		return
	_camera = get_parent() as Camera3D
	if not _camera:
		push_error("Limn: a look must be the child of a Camera3D")
	elif RenderingServer.get_current_rendering_method() != "forward_plus":
		push_error("Limn: a look needs the Forward+ renderer")
	elif RenderingServer.get_rendering_device():  # a server has none
		_start()


func _ready() -> void:
	for property: String in _overrides:
		_apply(_properties[property], _overrides[property])


func _process(delta: float) -> void:
	if playing and not Engine.is_editor_hint():
		time += delta
	if _painter and Time.get_ticks_msec() > _next_check:
		_next_check = Time.get_ticks_msec() + 1000
		_host.prune()
		if OS.has_feature("editor"):
			_follow_export()


func _exit_tree() -> void:
	if _painter:
		_stop()


## [param targets] are Node3Ds, each with all below it. An inner list counts as one target, and
## null means everything.
func set_targets(effect_name: String, targets: Variant) -> void:
	var effect: Effect = _find(effect_name)
	if effect:
		effect.targets = targets


func set_excluded(effect_name: String, nodes: Array) -> void:
	var effect: Effect = _find(effect_name)
	if effect:
		effect.excluded = nodes


func set_enabled(effect_name: String, enabled: bool) -> void:
	var effect: Effect = _find(effect_name)
	if effect:
		effect.enabled = enabled


## A value takes the forms that it has in a project file, or is a Color, a vector or a Texture2D.
func set_value(effect_name: String, parameter: String, value: Variant) -> void:
	var effect: Effect = _find(effect_name, parameter)
	if not effect:
		return
	var fault: String = effect.tuning.fault_of(parameter, value)
	if fault:
		push_error("Limn: '%s' must be %s, not %s" % [parameter, fault, value])
	else:
		effect.tuning.values[parameter] = value
		_changes[[effect_name, parameter]] = value


## At the present [member time].
func get_value(effect_name: String, parameter: String) -> Variant:
	var effect: Effect = _find(effect_name, parameter)
	if not effect:
		return null
	var mixing: String = effect.tuning.parameters[parameter].mixing
	return Values.at(effect.tuning.values[parameter], time, mixing)


func _get_property_list() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	for property: String in _properties:
		var usage: int = PROPERTY_USAGE_DEFAULT if property in _overrides else PROPERTY_USAGE_EDITOR
		list.append(_properties[property].merged({"usage": usage}))
	return list


func _get(property: StringName) -> Variant:
	return _overrides.get(property, _property_get_revert(property))


func _set(property: StringName, value: Variant) -> bool:
	if property not in _properties:
		return false
	_overrides[property] = value
	if value == _property_get_revert(property):
		_overrides.erase(property)
	if is_node_ready():
		_apply(_properties[property], value)
	return true


func _property_can_revert(property: StringName) -> bool:
	return property in _overrides


func _property_get_revert(property: StringName) -> Variant:
	if property not in _properties:
		return null
	return Inspector.exported_value(_properties[property], data.files)


func _apply(property: Dictionary, value: Variant) -> void:
	var effect_name: String = property.effect.data.name
	if property.has("parameter"):
		set_value(effect_name, property.parameter, value)
	elif property.type == TYPE_BOOL:
		set_enabled(effect_name, value)
	else:
		set_targets(effect_name, Array(value).map(get_node_or_null))


func _find(effect_name: String, parameter: String = "") -> Effect:
	for effect: Effect in stack:
		if effect.data.name != effect_name or effect.data.backdrop:
			continue
		if not parameter or effect.tuning.parameters.has(parameter):
			return effect
		push_error("Limn: '%s' has no parameter '%s'" % [effect_name, parameter])
		return null
	push_error("Limn: the look has no effect '%s'" % effect_name)
	return null


## What the game has set stays, as far as the new file has a place for it.
func _set_file(json: JSON) -> void:
	var old: Array[Effect] = stack
	file = json
	data = Values.with_whole_numbers(json.data)
	textures = Textures.new()
	textures.table = data.textures.duplicate()
	stack = []
	_properties.clear()
	for own: Dictionary in data.effects:
		var effect: Effect = Effect.new(data.files, own, textures)
		stack.append(effect)
		if not own.backdrop:
			_properties.merge(Inspector.properties_of(effect))
		for before: Effect in old:
			if before.data.name == own.name:
				effect.follow(before)
		for key: Array in _changes:
			var is_its: bool = key[0] == own.name and key[1] in effect.tuning.parameters
			if is_its and not effect.tuning.fault_of(key[1], _changes[key]):
				effect.tuning.values[key[1]] = _changes[key]
	notify_property_list_changed()


func _follow_export() -> void:
	var stamps: Array[int] = []
	for name_of_file: String in ["look.json", "shaders.gd", "scene.json"]:
		var path: String = file.resource_path.get_base_dir().path_join(name_of_file)
		stamps.append(FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else 0)
	var is_newer: bool = _stamps and _stamps != str(stamps)
	_stamps = str(stamps)
	if is_newer:
		_stop()
		shaders = ResourceLoader.load(shaders.resource_path, "", ResourceLoader.CACHE_MODE_IGNORE)
		file = ResourceLoader.load(file.resource_path, "", ResourceLoader.CACHE_MODE_REPLACE)
		_start()
		reloaded.emit()


func _start() -> void:
	_host = Host.new(data, textures, get_tree())
	_painter = Painter.new()
	_painter.device = Device.new(data.programs, shaders.get_script_constant_map().SOURCES)
	if not _camera.compositor:
		_camera.compositor = Compositor.new()
	_camera.compositor.compositor_effects += [_painter] as Array[CompositorEffect]
	RenderingServer.frame_pre_draw.connect(_plan_frame)


func _stop() -> void:
	RenderingServer.frame_pre_draw.disconnect(_plan_frame)
	_take([])
	var others: Array[CompositorEffect] = _camera.compositor.compositor_effects
	others.erase(_painter)
	_camera.compositor.compositor_effects = others
	RenderingServer.call_on_render_thread(_painter.device.dispose)
	_painter = null
	_host = null


func _take(parts: Array) -> void:
	for node: Variant in _taken:
		if is_instance_valid(node):
			RenderingServer.instance_set_layer_mask(node.get_instance(), node.layers)
	_taken.clear()
	for part: Part in parts:
		if part.node is GeometryInstance3D:
			_taken.append(part.node)
			RenderingServer.instance_set_layer_mask(_taken[-1].get_instance(), 0)


## Whether Godot does something with colours beyond white.
func _keeps_brightness() -> bool:
	var world: World3D = _camera.get_world_3d()
	for used: Environment in [_camera.environment, world.environment, world.fallback_environment]:
		if used:
			return used.glow_enabled or used.tonemap_mode != Environment.TONE_MAPPER_LINEAR
	return false


func _plan_frame() -> void:
	if not _camera.current:
		_take([])
		return
	var parts: Array[Part] = []
	var lamps: Array[Dictionary] = []
	var planes: Vector2 = Vector2(_camera.near, _camera.far)
	if player:
		parts = player.seek(time)
		lamps = player.lamps_at(time)
	parts.append_array(_host.parts_for(_camera, player.last_id() if player else 0))
	if player:
		planes = player.planes_round(Part.bounds_of(parts))
	var effects: Array[Facts.OfEffect] = []
	for effect: Effect in stack:
		var now: Facts.OfEffect = Facts.OfEffect.new()
		effect.aim(parts)
		effect.tuning.seconds = time
		now.tuning = effect.tuning
		now.enabled = Values.at(effect.enabled, time) and (player or not effect.data.backdrop)
		now.everything = effect.takes_everything()
		effects.append(now)
	var viewport: Viewport = _camera.get_viewport()
	var stretch: float = viewport.get("size").y / viewport.get_visible_rect().size.y
	var pixel_scale: float = stretch * viewport.scaling_3d_scale
	var frame: Frame = Frame.new()
	frame.facts = Facts.new(data, effects, parts, pixel_scale)
	var eye: Transform3D = _camera.get_camera_transform()
	frame.view = View.new(eye, _camera.get_camera_projection(), planes, pixel_scale)
	var id_steps: int = player.data.idSteps if player else 1
	frame.layout = Layout.new(frame.facts, frame.view, 2 if antialias else 1, id_steps)
	frame.lighting = Lighting.new(Values.all_at(data.light, time), lamps, data.lampSlots)
	frame.panorama = textures.named(data.panorama) if data.has("panorama") else null
	frame.seconds = time
	frame.ceiling = BRIGHTEST_HALF if _keeps_brightness() else 1.0
	_take(frame.facts.own_parts)
	_painter.frame = frame
