@tool
extends RefCounted
## The images of an export, and those that values stand for.

const Values := preload("values.gd")
const RAMP_WIDTH: int = 1024


## Texels, bottom row first, and how they are sampled.
class Picture:
	var bytes: PackedByteArray
	var size: Vector2i
	var levels: int = 1
	var format: RenderingDevice.DataFormat = RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT
	var sampling: Dictionary = {"wrap": ["clamp", "clamp"]}
	var has_alpha: bool = false

	func _init(image: Image, is_data: bool = true) -> void:
		has_alpha = image.detect_alpha() != Image.ALPHA_NONE
		if image.get_format() >= Image.FORMAT_RF and image.get_format() <= Image.FORMAT_RGBE9995:
			image.convert(Image.FORMAT_RGBAH)
		else:
			image.convert(Image.FORMAT_RGBA8)
			format = RenderingDevice.DATA_FORMAT_R8G8B8A8_SRGB
			if is_data:
				format = RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM
		image.generate_mipmaps()
		bytes = image.get_data()
		size = image.get_size()
		levels = image.get_mipmap_count() + 1


## The export's, by their names.
var table: Dictionary = {}
var _made: Dictionary = {}


func named(name: String) -> Picture:
	if not table.has(name):
		push_error("Limn: the export holds no image '%s'; pass a Texture2D instead" % name)
		return null
	if not _made.has(name):
		_made[name] = _decoded(table[name])
	return _made[name]


## Null if the value has no image. A Texture2D is read once, and again when it says it changed.
func find(value: Variant, meaning: String) -> Picture:
	if value is String:
		return named(value) if value else null
	if value is Texture2D:
		return _of_texture(value, meaning == "data")
	if value is not Array or value.is_empty():
		return null
	var key: String = str(meaning, value)
	if not _made.has(key):
		_made[key] = _ramp(value, meaning == "gradient")
	return _made[key]


## One texel of a colour.
func plain(color: Array) -> Picture:
	if not _made.has(color):
		var image: Image = Image.create_empty(1, 1, false, Image.FORMAT_RGBAH)
		image.fill(Values.color_of(color))
		_made[color] = Picture.new(image)
	return _made[color]


func _of_texture(texture: Texture2D, is_data: bool) -> Picture:
	if _made.has([texture, is_data]):
		return _made[[texture, is_data]]
	var stored: Image = texture.get_image()
	if not stored:
		return null
	var image: Image = stored.duplicate()
	image.decompress()
	image.clear_mipmaps()
	image.flip_y()
	var picture: Picture = Picture.new(image, is_data)
	picture.sampling = {"wrap": ["repeat", "repeat"]}
	_made[[texture, is_data]] = picture
	if not texture.changed.is_connected(_forget.bind(texture)):
		texture.changed.connect(_forget.bind(texture))
	return picture


func _forget(texture: Texture2D) -> void:
	_made.erase([texture, false])
	_made.erase([texture, true])


static func _decoded(data: Dictionary) -> Picture:
	var levels: Array = data.get("levels", []).map(Marshalls.base64_to_raw)
	var image: Image = Image.new()
	if levels:
		image.set_data(data.size[0], data.size[1], false, Image.FORMAT_RGBAH, levels[0])
	else:
		image.load_png_from_buffer(Marshalls.base64_to_raw(data.png))
	var picture: Picture = Picture.new(image, data.isData)
	if levels.size() > 1:
		picture.levels = levels.size()
		picture.bytes.clear()
		for level: PackedByteArray in levels:
			picture.bytes.append_array(level)
	picture.sampling = data.duplicate()
	for key: String in ["png", "levels", "size"]:
		picture.sampling.erase(key)
	return picture


static func _ramp(stops: Array, is_gradient: bool) -> Picture:
	var keys: Array[Dictionary] = []
	for stop: Dictionary in stops:
		keys.append(stop.merged({"time": stop.at}))
	keys.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.time < b.time)
	var image: Image = Image.create_empty(RAMP_WIDTH, 1, false, Image.FORMAT_RGBAH)
	for x: int in RAMP_WIDTH:
		var along: float = signf(x) if x % (RAMP_WIDTH - 1) == 0 else (x + 0.5) / RAMP_WIDTH
		var value: Variant = Values.at({"keys": keys}, along, "color" if is_gradient else "numbers")
		var color: Color = Values.color_of(value).srgb_to_linear()
		image.set_pixel(x, 0, color if is_gradient else Color(value, value, value))
	return Picture.new(image)
