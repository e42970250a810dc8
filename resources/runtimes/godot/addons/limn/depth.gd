extends CompositorEffect
## Copies the scene's depth, which Godot gives to no shader that runs after tone mapping.

const SOURCE: String = """#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D depths;
layout(binding = 1, r32f) uniform restrict writeonly image2D copy;
void main() {
	ivec2 at = ivec2(gl_GlobalInvocationID.xy), size = imageSize(copy);
	if (all(lessThan(at, size))) imageStore(copy, at, textureLod(depths, (vec2(at) + 0.5) / vec2(size), 0.0));
}"""

var texture: Texture2DRD = Texture2DRD.new()
var _device: RenderingDevice = RenderingServer.get_rendering_device()
var _size: Vector2i
var _copy: RID
var _shader: RID
var _pipeline: RID
var _sampler: RID


func _init(size: Vector2i) -> void:
	_size = size
	effect_callback_type = EFFECT_CALLBACK_TYPE_POST_TRANSPARENT
	access_resolved_depth = true
	RenderingServer.call_on_render_thread(_start)


func dispose() -> void:
	enabled = false
	RenderingServer.call_on_render_thread(_stop.bind(self))


func _start() -> void:
	var format: RDTextureFormat = RDTextureFormat.new()
	format.format = RenderingDevice.DATA_FORMAT_R32_SFLOAT
	format.width = _size.x
	format.height = _size.y
	format.usage_bits = RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT | RenderingDevice.TEXTURE_USAGE_STORAGE_BIT
	var source: RDShaderSource = RDShaderSource.new()
	source.source_compute = SOURCE
	_copy = _device.texture_create(format, RDTextureView.new())
	_shader = _device.shader_create_from_spirv(_device.shader_compile_spirv_from_source(source))
	_pipeline = _device.compute_pipeline_create(_shader)
	_sampler = _device.sampler_create(RDSamplerState.new())
	texture.texture_rd_rid = _copy


## The argument keeps it alive until then.
func _stop(_itself: CompositorEffect) -> void:
	texture.texture_rd_rid = RID()
	for rid: RID in [_copy, _shader, _sampler]:
		_device.free_rid(rid)


func _render_callback(_type: int, data: RenderData) -> void:
	var uniforms: Array[RDUniform] = [RDUniform.new(), RDUniform.new()]
	uniforms[0].uniform_type = RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE
	uniforms[0].add_id(_sampler)
	uniforms[0].add_id(data.get_render_scene_buffers().get_depth_layer(0))
	uniforms[1].uniform_type = RenderingDevice.UNIFORM_TYPE_IMAGE
	uniforms[1].binding = 1
	uniforms[1].add_id(_copy)
	var list: int = _device.compute_list_begin()
	_device.compute_list_bind_compute_pipeline(list, _pipeline)
	_device.compute_list_bind_uniform_set(list, UniformSetCacheRD.get_cache(_shader, 0, uniforms), 0)
	_device.compute_list_dispatch(list, ceili(_size.x / 8.0), ceili(_size.y / 8.0), 1)
	_device.compute_list_end()
