extends RefCounted
## Draws with the RenderingDevice, on the rendering thread.

const Geometry := preload("geometry.gd")
const State := preload("state.gd")
const Store := preload("store.gd")
## What a sampler reads that the frame has nothing for.
const BLANKS: Dictionary[String, Dictionary] = {
	"float": {"storage": "no floats", "format": "rgba16F"},
	"whole": {"storage": "no whole numbers", "format": "r32U"},
	"shadow": {"storage": "no shadow", "format": "shadowDepth"},
}


## A program with all that it reads.
class Binding:
	var program: int
	var state: Dictionary
	var buffer: RID
	## For each sampler; null where the device supplies it.
	var textures: Array[Store.Bound] = []


class Draw:
	var binding: Binding
	## Null for the screen.
	var geometry: Geometry
	var first: int = 0
	var count: int = 3
	var instances: int = 1
	var mirrored: bool = false
	## Its first instance among the items, its morphs, its vertices, and flags.
	var at: PackedInt32Array = [0, 0, 0, 0]


## The draws into one part of one canvas.
class Batch:
	var color: Store.Bound
	var depth: Store.Bound
	var clears: int = 0
	var depth_source: Store.Bound
	var viewport: Rect2 = Rect2()
	var scissors: Rect2 = Rect2()
	var draws: Array[Draw] = []


var store: Store = Store.new()
var _rd: RenderingDevice = RenderingServer.get_rendering_device()
var _programs: Array
var _sources: Array
var _shaders: Dictionary[int, RID] = {}
var _pipelines: Dictionary[Array, RID] = {}
var _buffers_in_use: int = 0


func _init(programs: Array, sources: Array) -> void:
	_programs = programs
	_sources = sources


## [param value_of] takes a layer and a key.
func uniforms_for(program: int, value_of: Callable) -> RID:
	var bytes: PackedByteArray = []
	bytes.resize(_programs[program].bytes)
	for uniform: Dictionary in _programs[program].uniforms:
		var numbers: PackedFloat32Array = value_of.call(uniform.layer, uniform.key)
		var width: int = uniform.width
		for index: int in mini(uniform.count, numbers.size()):
			@warning_ignore("integer_division")
			var offset: int = uniform.offset + 16 * (index / width) + 4 * (index % width)
			if uniform.whole:
				bytes.encode_s32(offset, int(numbers[index]))
			else:
				bytes.encode_float(offset, numbers[index])
	_buffers_in_use += 1
	return store.uniforms(_buffers_in_use, bytes) if bytes else RID()


func run(batches: Array[Batch], numbers: PackedFloat32Array) -> void:
	var items: Store.Bound = store.items(numbers)
	for batch: Batch in batches:
		if batch.clears or batch.draws:
			_run(batch, items)
		if batch.depth_source:
			var size: Vector3 = Vector3(batch.depth.size.x, batch.depth.size.y, 1)
			var from: RID = batch.depth_source.texture
			_rd.texture_copy(from, batch.depth.texture, Vector3.ZERO, Vector3.ZERO, size, 0, 0, 0, 0)
	_buffers_in_use = 0
	store.age()


func dispose() -> void:
	store.dispose()
	for shader: RID in _shaders.values():
		if shader.is_valid():
			_rd.free_rid(shader)
	_shaders.clear()
	_pipelines.clear()


func _run(batch: Batch, items: Store.Bound) -> void:
	var attachments: Array[RID] = []
	for canvas: Store.Bound in [batch.color, batch.depth]:
		if canvas:
			attachments.append(canvas.levels[0].texture if canvas.levels else canvas.texture)
	var framebuffer: RID = FramebufferCacheRD.get_cache_multipass(attachments, [], 1)
	var format: int = _rd.framebuffer_get_format(framebuffer)
	# Nothing can be uploaded while a list is open.
	var calls: Array[Callable] = []
	for draw: Draw in batch.draws:
		if _shader(draw.binding.program).is_valid():
			var mesh: Store.Triangles = store.mesh(draw.geometry) if draw.geometry else null
			var pipeline: RID = _pipeline(draw, mesh, format, batch.color != null)
			var indices: RID = _indices(draw, mesh) if mesh else RID()
			var uniforms: RID = _uniform_set(draw, mesh, items)
			calls.append(_record.bind(draw, pipeline, uniforms, mesh, indices))
	var fills: PackedColorArray = [Color(0, 0, 0, 0)]
	var list: int = _rd.draw_list_begin(framebuffer, batch.clears, fills, 1, 0, batch.viewport)
	if batch.scissors.has_area():
		_rd.draw_list_enable_scissor(list, batch.scissors)
	for record: Callable in calls:
		record.call(list)
	_rd.draw_list_end()


func _record(
	list: int, draw: Draw, pipeline: RID, uniforms: RID, mesh: Store.Triangles, indices: RID
) -> void:
	_rd.draw_list_bind_render_pipeline(list, pipeline)
	if uniforms.is_valid():
		_rd.draw_list_bind_uniform_set(list, uniforms, 0)
	if _programs[draw.binding.program].pushes:
		_rd.draw_list_set_push_constant(list, draw.at.to_byte_array(), 16)
	if mesh:
		_rd.draw_list_bind_vertex_array(list, mesh.vertices)
		_rd.draw_list_bind_index_array(list, indices)
	_rd.draw_list_draw(list, mesh != null, draw.instances, 0 if mesh else draw.count)


func _indices(draw: Draw, mesh: Store.Triangles) -> RID:
	var key: Vector2i = Vector2i(draw.first, draw.count)
	if not mesh.ranges.has(key):
		mesh.ranges[key] = _rd.index_array_create(mesh.indices, draw.first, draw.count)
	return mesh.ranges[key]


func _shader(program: int) -> RID:
	if not _shaders.has(program):
		var source: RDShaderSource = RDShaderSource.new()
		source.source_vertex = _sources[2 * program]
		source.source_fragment = _sources[2 * program + 1]
		var spirv: RDShaderSPIRV = _rd.shader_compile_spirv_from_source(source)
		var errors: String = spirv.compile_error_vertex + spirv.compile_error_fragment
		if errors:
			push_error("Limn: '%s' does not compile here. %s" % [_programs[program].name, errors])
		_shaders[program] = RID() if errors else _rd.shader_create_from_spirv(spirv)
	return _shaders[program]


func _pipeline(draw: Draw, mesh: Store.Triangles, format: int, has_color: bool) -> RID:
	var state: Dictionary = draw.binding.state
	var vertices: int = mesh.format if mesh else RenderingDevice.INVALID_FORMAT_ID
	var key: Array = [draw.binding.program, format, vertices, draw.mirrored, state]
	if not _pipelines.has(key):
		var blending: RDPipelineColorBlendState = RDPipelineColorBlendState.new()
		if has_color:
			blending.attachments = [State.blending(state)]
		_pipelines[key] = _rd.render_pipeline_create(
			_shader(draw.binding.program),
			format,
			vertices,
			RenderingDevice.RENDER_PRIMITIVE_TRIANGLES,
			State.rasterization(state, draw.mirrored),
			RDPipelineMultisampleState.new(),
			State.depth_stencil(state),
			blending
		)
	return _pipelines[key]


static func _uniform(kind: RenderingDevice.UniformType, place: int, ids: Array[RID]) -> RDUniform:
	var uniform: RDUniform = RDUniform.new()
	uniform.uniform_type = kind
	uniform.binding = place
	for id: RID in ids:
		uniform.add_id(id)
	return uniform


func _uniform_set(draw: Draw, mesh: Store.Triangles, items: Store.Bound) -> RID:
	var binding: Binding = draw.binding
	var uniforms: Array[RDUniform] = []
	if binding.buffer.is_valid():
		uniforms.append(_uniform(RenderingDevice.UNIFORM_TYPE_UNIFORM_BUFFER, 0, [binding.buffer]))
	for index: int in binding.textures.size():
		var sampler: Dictionary = _programs[binding.program].samplers[index]
		var bound: Store.Bound = binding.textures[index]
		if sampler.key == "limnDeformation":
			bound = items
		elif sampler.key == "limnMorphs":
			bound = mesh.morphs
		if not bound:
			bound = store.canvas(BLANKS[sampler.kind], Vector2i.ONE)
		var ids: Array[RID] = [bound.sampler, bound.texture]
		uniforms.append(_uniform(RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE, index + 1, ids))
	return UniformSetCacheRD.get_cache(_shader(binding.program), 0, uniforms) if uniforms else RID()
