@tool
extends Node
## A look from Limn. It applies to the Camera3D that is its parent, or else to the current one.

## The export has changed on the disk, and the look has followed it.
signal reloaded

const Effect := preload("effect.gd")
const Frame := preload("frame.gd")
const Inspector := preload("inspector.gd")
const Values := preload("values.gd")

## Whether [member time] follows the clock.
@export var playing: bool = true
## In seconds.
@export var time: float = 0
## Four samples a pixel.
@export var antialias: bool = true
@export_storage var file: JSON:
	set = _set_file

## In the order of drawing.
var stack: Array[Effect] = []
var _properties: Dictionary[String, Dictionary] = {}
## What the Inspector has changed. Only this is saved, so a new export changes the rest.
var _overrides: Dictionary[String, Variant] = {}
## The values that the game has set, by effect and name.
var _changes: Dictionary[Array, Variant] = {}
var _frame: Frame
var _stamp: int = 0
var _next_check: int = 0


func _enter_tree() -> void:
	if not Engine.is_editor_hint() and DisplayServer.get_name() != "headless":
		_frame = Frame.new()
		RenderingServer.frame_pre_draw.connect(_draw)


func _ready() -> void:
	for property: String in _overrides:
		_apply(_properties[property], _overrides[property])


func _process(delta: float) -> void:
	if playing and not Engine.is_editor_hint():
		time += delta
	if _frame and OS.has_feature("editor") and Time.get_ticks_msec() > _next_check:
		_next_check = Time.get_ticks_msec() + 1000
		_follow_export()


func _exit_tree() -> void:
	if _frame:
		RenderingServer.frame_pre_draw.disconnect(_draw)
		_frame.dispose()
		_frame = null


## Makes now what the first frame with the present targets would wait for: shaders, smoothed
## normals and edges. Without it, a large mesh gets those a moment later.
func prepare() -> void:
	_draw(true)


## [param targets] are Node3Ds, each with all below it. Null means everything.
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
		effect.tuning.set_value(parameter, value)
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
	return Inspector.exported_value(_properties[property])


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
		if effect.data.name != effect_name:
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
	stack = []
	_properties.clear()
	for own: Dictionary in json.data.effects:
		var effect: Effect = Effect.new(own, json.resource_path.get_base_dir())
		stack.append(effect)
		_properties.merge(Inspector.properties_of(effect))
		for before: Effect in old:
			if before.data.name == own.name:
				effect.follow(before)
		for key: Array in _changes:
			var is_its: bool = key[0] == own.name and key[1] in effect.tuning.parameters
			if is_its and not effect.tuning.fault_of(key[1], _changes[key]):
				effect.tuning.set_value(key[1], _changes[key])
	notify_property_list_changed()


func _follow_export() -> void:
	var path: String = file.resource_path
	var stamp: int = FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else _stamp
	var is_newer: bool = _stamp != 0 and stamp != _stamp
	_stamp = stamp
	if is_newer:
		_frame.dispose()
		_frame = Frame.new()
		file = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
		reloaded.emit()


func _draw(prepares: bool = false) -> void:
	var camera: Camera3D = get_parent() as Camera3D
	if not camera:
		camera = get_viewport().get_camera_3d()
	var active: Array[Effect] = []
	for effect: Effect in stack:
		if camera and camera.current and effect.begin(time, prepares):
			active.append(effect)
	if _frame:
		_frame.draw(camera, active, time, antialias, prepares)
