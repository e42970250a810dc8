@tool
extends RefCounted
## An effect or material file with its values at one moment, and what they mean to shaders.

const Textures := preload("textures.gd")
const Values := preload("values.gd")
const COMPONENTS: Dictionary[String, int] = {"vec2": 2, "vec3": 3, "vec4": 4}

var file: Dictionary
var values: Dictionary
var parameters: Dictionary[String, Dictionary] = {}
var textures: Textures
var seconds: float = 0
var _uniforms: Dictionary


func _init(files: Array, data: Dictionary, images: Textures) -> void:
	file = files[data.file]
	values = data["values"].duplicate()
	textures = images
	_uniforms = data.uniforms
	for parameter: Dictionary in file.parameters:
		parameters[parameter.name] = parameter


## Says what the value should have been, or nothing if it fits.
func fault_of(name: String, value: Variant) -> String:
	var parameter: Dictionary = parameters[name]
	var plain: Variant = Values.at(value, 0, parameter.mixing)
	if parameter.type == "texture":
		var fits: bool = plain == null or plain is Texture2D or plain is Array or plain is String
		return "" if fits else "a Texture2D"
	if parameter.has("choices"):
		var fits: bool = plain in parameter.choices or plain in range(parameter.choices.size())
		return "" if fits else "one of %s" % ", ".join(parameter.choices)
	var count: int = Values.numbers_of(plain).size()
	if parameter.meaning == "color":
		return "" if count >= 3 else "a colour"
	return "" if count == COMPONENTS.get(parameter.type, 1) else "a %s" % parameter.type


## As a panel shows them. A choice is its place.
func numbers(name: String) -> PackedFloat32Array:
	var parameter: Dictionary = parameters[name]
	var value: Variant = Values.at(values[name], seconds, parameter.mixing)
	if value is String and parameter.has("choices"):
		return [parameter.choices.find(value)]
	return Values.numbers_of(Values.color_of(value) if parameter.meaning == "color" else value)


## Null if it has no image.
func texture(name: String) -> Textures.Picture:
	return textures.find(Values.at(values[name], seconds, "hold"), parameters[name].meaning)


## [param key] is a parameter, or a fact of a texture.
func uniform(key: String, pixel_scale: float) -> Variant:
	if not parameters.has(key):
		if key.ends_with("_isSet"):
			return int(texture(key.trim_suffix("_isSet")) != null)
		return _uniforms.get(key, 0)
	var parameter: Dictionary = parameters[key]
	var own: PackedFloat32Array = numbers(key)
	if parameter.has("stored"):
		own = [parameter.stored[int(own[0])]]
	if parameter.meaning == "color" or parameter.has("gammaEncoded"):
		return Values.to_linear(own)
	if parameter.meaning == "pixels":
		for index: int in own.size():
			own[index] *= pixel_scale
	return own


## A literal, or a parameter times a factor.
func number(argument: Variant) -> float:
	if argument is Dictionary:
		return numbers(argument.parameter)[0] * argument.get("factor", 1)
	return argument


func holds(conditions: Array) -> bool:
	for condition: Dictionary in conditions:
		if _meets(condition) == condition.has("not"):
			return false
	return true


func _meets(condition: Dictionary) -> bool:
	var parameter: Dictionary = parameters[condition.parameter]
	if parameter.type == "texture":
		var picture: Textures.Picture = texture(parameter.name)
		return picture != null and (picture.has_alpha or not condition.has("translucent"))
	var count: int = COMPONENTS.get(parameter.type, 1)
	var own: PackedFloat32Array = numbers(parameter.name).slice(0, count)
	if condition.has("oneOf"):
		return parameter.choices[int(own[0])] in condition.oneOf
	if condition.has("translucent"):
		return own[3 if count == 4 else 0] < 1
	return own[3] > 0 if parameter.meaning == "color" and count == 4 else own.count(0) < count
