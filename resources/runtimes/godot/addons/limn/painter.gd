extends CompositorEffect
## Hands the camera's picture to the frame that the look has planned.

const Device := preload("device.gd")
const Frame := preload("frame.gd")

var device: Device
var frame: Frame


func _init() -> void:
	effect_callback_type = EFFECT_CALLBACK_TYPE_POST_TRANSPARENT


func _render_callback(_type: int, render_data: RenderData) -> void:
	var buffers: RenderSceneBuffersRD = render_data.get_render_scene_buffers()
	var planned: Frame = frame
	frame = null
	if planned and buffers and buffers.get_internal_size().x > 0:
		planned.run(device, buffers.get_color_layer(0), buffers.get_internal_size())
