extends RefCounted
## Keeps what frames ask of the GPU, and frees what they have stopped asking for.

const Geometry := preload("geometry.gd")
const Textures := preload("textures.gd")
const FORMATS: Dictionary[String, RenderingDevice.DataFormat] = {
	"rgba16F": RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT,
	"rg16": RenderingDevice.DATA_FORMAT_R16G16_SFLOAT,
	"r16F": RenderingDevice.DATA_FORMAT_R16_SFLOAT,
	"r32F": RenderingDevice.DATA_FORMAT_R32_SFLOAT,
	"r32U": RenderingDevice.DATA_FORMAT_R32_UINT,
	"rgba32U": RenderingDevice.DATA_FORMAT_R32G32B32A32_UINT,
}
const FLOATS: Dictionary[int, RenderingDevice.DataFormat] = {
	2: RenderingDevice.DATA_FORMAT_R32G32_SFLOAT,
	3: RenderingDevice.DATA_FORMAT_R32G32B32_SFLOAT,
	4: RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT,
}
const WRAPS: Dictionary[String, RenderingDevice.SamplerRepeatMode] = {
	"repeat": RenderingDevice.SAMPLER_REPEAT_MODE_REPEAT,
	"clamp": RenderingDevice.SAMPLER_REPEAT_MODE_CLAMP_TO_EDGE,
	"mirror": RenderingDevice.SAMPLER_REPEAT_MODE_MIRRORED_REPEAT,
}
const ITEMS_IN_A_ROW: int = 1024
const FRAMES_KEPT: int = 300


class Held:
	## Freeing these also frees all that was made from them.
	var owned: Array[RID] = []
	var idle: int = 0


class Bound:
	extends Held
	var texture: RID
	var sampler: RID
	var size: Vector2i
	## Each level as a canvas of its own, if it has several.
	var levels: Array[Bound] = []


class Triangles:
	extends Held
	var format: int
	var vertices: RID
	var indices: RID
	var ranges: Dictionary[Vector2i, RID] = {}
	var morphs: Bound


var _rd: RenderingDevice = RenderingServer.get_rendering_device()
## Of Held.
var _held: Dictionary = {}
var _samplers: Dictionary[Dictionary, RID] = {}


## Frees what has been idle for that many frames.
func age(frames: int = FRAMES_KEPT) -> void:
	for key: Variant in _held.keys():
		_held[key].idle += 1
		if _held[key].idle > frames:
			_drop(key)


func dispose() -> void:
	age(0)
	for sampler: RID in _samplers.values():
		_rd.free_rid(sampler)
	_samplers.clear()


## A texture that is not the look's own.
func borrowed(texture: RID, size: Vector2i) -> Bound:
	var bound: Bound = Bound.new()
	bound.texture = texture
	bound.size = size
	bound.sampler = _sampler({"wrap": ["clamp", "clamp"]})
	return bound


func canvas(resource: Dictionary, size: Vector2i) -> Bound:
	var key: Array = [resource.storage, size]
	if not _held.has(key):
		# A resized window must not pile up its old buffers.
		for old: Variant in _held.keys():
			if old is Array and old[0] == resource.storage and _held[old].idle > 1:
				_drop(old)
		_held[key] = _new_canvas(resource, size)
	return _used(key)


func picture(source: Textures.Picture) -> Bound:
	if not _held.has(source):
		var made: Bound = _new_texture(source.format, source.size, source.levels, 0, [source.bytes])
		made.sampler = _sampler(source.sampling)
		_held[source] = made
	return _used(source)


## The frame's list of texels, which have four numbers each.
func items(numbers: PackedFloat32Array) -> Bound:
	var size: Vector2i = _size_for(numbers)
	if not _held.has(size):
		_held[size] = _new_items(numbers)
	else:
		_rd.texture_update((_held[size] as Bound).texture, 0, _padded(numbers))
	return _used(size)


## The frame's buffer of that number.
func uniforms(number: int, bytes: PackedByteArray) -> RID:
	var key: Vector3i = Vector3i(number, bytes.size(), 0)
	if not _held.has(key):
		_held[key] = Held.new()
		_held[key].owned.append(_rd.uniform_buffer_create(bytes.size()))
	_rd.buffer_update(_held[key].owned[0], 0, bytes.size(), bytes)
	return _used(key).owned[0]


func mesh(geometry: Geometry) -> Triangles:
	if not _held.has(geometry):
		_held[geometry] = _new_mesh(geometry)
	return _used(geometry)


func _used(key: Variant) -> Held:
	_held[key].idle = 0
	return _held[key]


func _drop(key: Variant) -> void:
	for rid: RID in _held[key].owned:
		_rd.free_rid(rid)
	_held.erase(key)


func _sampler(sampling: Dictionary) -> RID:
	if not _samplers.has(sampling):
		var state: RDSamplerState = RDSamplerState.new()
		state.set("mag_filter", int(not sampling.get("nearest")))
		state.set("min_filter", int(not sampling.get("nearestMinified")))
		state.set("mip_filter", int(not sampling.get("nearestLevel")))
		state.max_lod = 1e20 if sampling.get("mipmaps", true) else 0.25
		state.repeat_u = WRAPS[sampling.wrap[0]]
		state.repeat_v = WRAPS[sampling.wrap[1]]
		state.enable_compare = sampling.get("compares", false)
		state.compare_op = RenderingDevice.COMPARE_OP_LESS_OR_EQUAL
		_samplers[sampling] = _rd.sampler_create(state)
	return _samplers[sampling]


func _canvas_sampler(filtered: bool, compares: bool = false) -> RID:
	var sampling: Dictionary = {"wrap": ["clamp", "clamp"], "compares": compares}
	for field: String in ["nearest", "nearestMinified", "nearestLevel"]:
		sampling[field] = not filtered
	return _sampler(sampling)


func _new_texture(
	format: int, size: Vector2i, levels: int, usage: int, content: Array[PackedByteArray] = []
) -> Bound:
	var layout: RDTextureFormat = RDTextureFormat.new()
	layout.format = format as RenderingDevice.DataFormat
	layout.width = size.x
	layout.height = size.y
	layout.mipmaps = levels
	layout.usage_bits = usage | RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
	layout.usage_bits |= RenderingDevice.TEXTURE_USAGE_CAN_UPDATE_BIT if content else 0
	var made: Bound = borrowed(_rd.texture_create(layout, RDTextureView.new(), content), size)
	made.owned = [made.texture]
	return made


func _new_canvas(resource: Dictionary, size: Vector2i) -> Bound:
	var usage: int = RenderingDevice.TEXTURE_USAGE_COLOR_ATTACHMENT_BIT
	var format: int = FORMATS.get(resource.format, RenderingDevice.DATA_FORMAT_D24_UNORM_S8_UINT)
	if not FORMATS.has(resource.format):
		usage = RenderingDevice.TEXTURE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
		if not _rd.texture_is_format_supported_for_usage(format, usage):
			format = RenderingDevice.DATA_FORMAT_D32_SFLOAT_S8_UINT
		usage |= RenderingDevice.TEXTURE_USAGE_CAN_COPY_FROM_BIT
		usage |= RenderingDevice.TEXTURE_USAGE_CAN_COPY_TO_BIT
	var levels: int = 1
	while resource.has("levels") and maxi(size.x, size.y) >> levels:
		levels += 1
	var made: Bound = _new_texture(format, size, levels, usage)
	made.sampler = _canvas_sampler("filtered" in resource, resource.format == "shadowDepth")
	for level: int in levels if levels > 1 else 0:
		var view: RDTextureView = RDTextureView.new()
		var own: RID = _rd.texture_create_shared_from_slice(view, made.texture, 0, level)
		made.levels.append(borrowed(own, Vector2i(size.x >> level, size.y >> level).maxi(1)))
	return made


static func _size_for(numbers: PackedFloat32Array) -> Vector2i:
	return Vector2i(ITEMS_IN_A_ROW, floori(numbers.size() / (4.0 * ITEMS_IN_A_ROW)) + 1)


static func _padded(numbers: PackedFloat32Array) -> PackedByteArray:
	var bytes: PackedByteArray = numbers.to_byte_array()
	bytes.resize(16 * ITEMS_IN_A_ROW * _size_for(numbers).y)
	return bytes


func _new_items(numbers: PackedFloat32Array) -> Bound:
	var made: Bound = _new_texture(FLOATS[4], _size_for(numbers), 1, 0, [_padded(numbers)])
	made.sampler = _canvas_sampler(false)
	return made


func _new_mesh(geometry: Geometry) -> Triangles:
	var made: Triangles = Triangles.new()
	var attributes: Array[RDVertexAttribute] = []
	for name: String in Geometry.WIDTHS:
		var neutral: Vector4 = Vector4.ONE if name == "color" else Vector4.ZERO
		var bytes: PackedByteArray = PackedVector4Array([neutral]).to_byte_array()
		var attribute: RDVertexAttribute = RDVertexAttribute.new()
		attribute.location = attributes.size()
		attribute.format = FLOATS[Geometry.WIDTHS[name]]
		if geometry.attributes.has(name):
			attribute.stride = 4 * Geometry.WIDTHS[name]
			bytes = geometry.attributes[name].to_byte_array()
		attributes.append(attribute)
		made.owned.append(_rd.vertex_buffer_create(bytes.size(), bytes))
	made.format = _rd.vertex_format_create(attributes)
	made.vertices = _rd.vertex_array_create(geometry.vertex_count(), made.format, made.owned)
	made.indices = _rd.index_buffer_create(
		geometry.index.size(),
		RenderingDevice.INDEX_BUFFER_FORMAT_UINT32,
		geometry.index.to_byte_array()
	)
	var offsets: PackedFloat32Array = []
	# The layout is the one that the vertex program describes.
	for morph: int in geometry.morph_count():
		var place: int = geometry.morph_extras.keys().find(morph) + 1
		for at: int in range(0, 3 * geometry.vertex_count(), 3):
			for values: PackedFloat32Array in geometry.morphs.slice(2 * morph, 2 * morph + 2):
				offsets.append_array([values[at], values[at + 1], values[at + 2], place])
	for extras: PackedFloat32Array in geometry.morph_extras.values():
		offsets.append_array(extras)
	made.owned.append(made.indices)
	if offsets:
		made.morphs = _new_items(offsets)
		made.owned.append(made.morphs.texture)
	return made
