@tool
extends RefCounted
## Values in the forms of a project file, and their keys.


## A color comes as sRGB with its alpha. What holds no numbers gives none.
static func numbers_of(value: Variant) -> PackedFloat32Array:
	if value is String and value.begins_with("#") and Color.html_is_valid(value):
		value = Color.html(value)
	var numbers: Array = []
	match typeof(value):
		TYPE_BOOL, TYPE_INT, TYPE_FLOAT:
			numbers = [float(value)]
		TYPE_VECTOR2:
			numbers = [value.x, value.y]
		TYPE_VECTOR3:
			numbers = [value.x, value.y, value.z]
		TYPE_VECTOR4, TYPE_COLOR, TYPE_QUATERNION:
			numbers = [value[0], value[1], value[2], value[3]]
		TYPE_ARRAY, TYPE_PACKED_FLOAT32_ARRAY:
			numbers = value
	return PackedFloat32Array(numbers)


static func vector_of(value: Variant) -> Vector3:
	var numbers: PackedFloat32Array = numbers_of(value)
	return Vector3(numbers[0], numbers[1], numbers[2])


static func color_of(value: Variant) -> Color:
	var numbers: PackedFloat32Array = numbers_of(value)
	var color: Color = Color.BLACK
	for channel: int in mini(numbers.size(), 4):
		color[channel] = numbers[channel]
	return color


## As a value of one of the number types, or a Color.
static func typed(numbers: PackedFloat32Array, type: Variant.Type) -> Variant:
	if type <= TYPE_FLOAT:
		return type_convert(numbers[0], type)
	var value: Variant = type_convert(null, type)
	for index: int in mini(numbers.size(), {TYPE_VECTOR2: 2, TYPE_VECTOR3: 3}.get(type, 4)):
		value[index] = numbers[index]
	return value


static func has_keys(value: Variant) -> bool:
	return value is Dictionary and value.has("keys")


## Without a [param mixing], the form of the keys decides.
static func at(value: Variant, seconds: float, mixing: String = "") -> Variant:
	if not has_keys(value):
		return value
	var keys: Array = value["keys"]
	var next: int = keys.find_custom(func(key: Dictionary) -> bool: return key.time > seconds)
	var last: Dictionary = keys[-1 if next < 0 else maxi(next - 1, 0)]
	if not mixing:
		var holds: bool = last.value is bool or numbers_of(last.value).is_empty()
		mixing = "hold" if holds else "color" if last.value is String else "numbers"
	if next <= 0 or mixing == "hold":
		return last.value
	var share: float = inverse_lerp(last.time, keys[next].time, seconds)
	var along: float = _eased(last.get("ease", "linear"), share)
	if mixing == "color":
		var from: Color = color_of(last.value).srgb_to_linear()
		var between: Color = from.lerp(color_of(keys[next].value).srgb_to_linear(), along)
		return between.clamp(Color(0, 0, 0, 0), Color(INF, INF, INF, INF)).linear_to_srgb()
	var numbers: PackedFloat32Array = numbers_of(last.value)
	var goal: PackedFloat32Array = numbers_of(keys[next].value)
	for index: int in numbers.size():
		var mixed: float = lerpf(numbers[index], goal[index], along)
		numbers[index] = roundf(mixed) if mixing == "wholeNumbers" else mixed
	if numbers.size() == 1:
		return numbers[0]
	return numbers


static func all_at(values: Dictionary, seconds: float) -> Dictionary:
	var now: Dictionary = {}
	for name: String in values:
		now[name] = at(values[name], seconds)
	return now


static func _eased(way: Variant, share: float) -> float:
	if way is not Array:
		return 0.0 if way == "step" else smoothstep(0, 1, share) if way == "smooth" else share
	var t: float = 0.5
	for halving: int in 30:
		var step: float = 0.25 / (1 << halving)
		t += step if bezier_interpolate(0, way[0], way[2], 1, t) < share else -step
	return bezier_interpolate(0, way[1], way[3], 1, t)
