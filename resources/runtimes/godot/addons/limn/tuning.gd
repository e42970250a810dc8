@tool
extends RefCounted
## What an effect's values mean to its shaders.

const Values := preload("values.gd")
const RAMP_WIDTH: int = 1024
const TYPES: Dictionary[String, Variant.Type] = {
	"float": TYPE_FLOAT,
	"vec2": TYPE_VECTOR2,
	"vec3": TYPE_VECTOR3,
	"vec4": TYPE_VECTOR4,
	"int": TYPE_INT,
	"bool": TYPE_BOOL,
	"texture": TYPE_OBJECT,
}

var values: Dictionary
var parameters: Dictionary[String, Dictionary] = {}
var seconds: float = 0
var _folder: String
## Of the values that have no keys, and of all textures.
var _known: Dictionary[Variant, Variant] = {}


func _init(data: Dictionary, folder: String) -> void:
	values = data.values.duplicate()
	_folder = folder
	for parameter: Dictionary in data.parameters:
		parameters[parameter.name] = parameter


func set_value(name: String, value: Variant) -> void:
	values[name] = value
	_known.erase(name)


## What the value should have been, or nothing if it is right.
func fault_of(name: String, value: Variant) -> String:
	var parameter: Dictionary = parameters[name]
	var plain: Variant = Values.at(value, 0, "hold")
	if parameter.type == "texture":
		var is_named: bool = plain is String and ResourceLoader.exists(_path_of(plain))
		return "" if not plain or plain is Texture2D or plain is Array or is_named else "a Texture2D"
	var found: PackedFloat32Array = _numbers_of(parameter, plain)
	if parameter.has("choices"):
		var is_one: bool = found.size() == 1 and found[0] >= 0 and found[0] < parameter.choices.size()
		return "" if is_one else "one of " + ", ".join(parameter.choices)
	if found.size() >= maxi(parameter.type.to_int(), 1):
		return ""
	return "a color" if parameter.meaning == "color" else "a " + parameter.type


## As a panel shows them; a choice is its place.
func numbers(name: String) -> PackedFloat32Array:
	return _numbers_of(parameters[name], Values.at(values[name], seconds, parameters[name].mixing))


## [param key] is a parameter's name, with "?" for whether it is set.
func uniform(key: String, pixel_scale: float) -> Variant:
	if key.ends_with("?"):
		return uniform(key.left(-1), 1) != null
	var parameter: Dictionary = parameters[key]
	if parameter.type == "texture":
		var texture: Texture2D = _texture(parameter)
		return texture.get_rid() as Variant if texture else null
	if not _known.has(key) or Values.has_keys(values[key]):
		var found: PackedFloat32Array = numbers(key)
		if parameter.meaning == "color":
			found = Values.numbers_of(Values.color_of(found).srgb_to_linear())
		_known[key] = Values.typed(found, TYPES[parameter.type])
	return _known[key] * pixel_scale if parameter.meaning == "pixels" else _known[key]


func holds(conditions: Array) -> bool:
	for condition: Dictionary in conditions:
		var parameter: Dictionary = parameters[condition.parameter]
		var value: Variant = uniform(parameter.name, 1)
		var is_met: bool = not not value
		if condition.has("oneOf"):
			is_met = parameter.choices[value] in condition.oneOf
		elif parameter.meaning == "color" and value is Vector4:
			is_met = value.w > 0
		if is_met != condition.holds:
			return false
	return true


static func _numbers_of(parameter: Dictionary, value: Variant) -> PackedFloat32Array:
	if value is String and parameter.has("choices"):
		return [parameter.choices.find(value)]
	var found: PackedFloat32Array = Values.numbers_of(value)
	if parameter.meaning == "color" and found.size() == 3:
		found.append(1)
	return found


func _path_of(image: String) -> String:
	return _folder.path_join(image + ".png")


func _texture(parameter: Dictionary) -> Texture2D:
	var value: Variant = Values.at(values[parameter.name], seconds, "hold")
	if not value or value is Texture2D:
		return value if value else null
	var known: Array = _known.get(parameter.name, [null])
	if not is_same(known[0], value):
		known = [value, load(_path_of(value)) if value is String else _ramp(value, parameter)]
		_known[parameter.name] = known
	return known[1]


static func _ramp(stops: Array, parameter: Dictionary) -> Texture2D:
	var keys: Array = stops.map(func(stop: Dictionary) -> Dictionary: return stop.merged({time = stop.at}))
	keys.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.time < b.time)
	var is_gradient: bool = parameter.meaning == "gradient"
	var image: Image = Image.create(RAMP_WIDTH, 1, false, Image.FORMAT_RGBAH)
	for x: int in RAMP_WIDTH:
		var at: float = x / (RAMP_WIDTH - 1.0)
		var value: Variant = Values.at({"keys": keys}, at, "color" if is_gradient else "numbers")
		var color: Color = Values.color_of(value if is_gradient else [value, value, value])
		image.set_pixel(x, 0, color.srgb_to_linear() if is_gradient else color)
	return ImageTexture.create_from_image(image)
