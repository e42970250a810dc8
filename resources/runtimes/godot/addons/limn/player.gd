extends Node3D
## The project's own scene, which Godot has imported, lights and plays. It follows the look's time.

const Look := preload("look.gd")
const Values := preload("values.gd")
const SKY: String = """shader_type sky;
#include "res://addons/limn/limn.gdshaderinc"
uniform vec3 above : source_color;
uniform vec3 ground : source_color;
uniform vec3 top : source_color;
uniform vec3 bottom : source_color;
uniform sampler2D panorama : filter_linear;
uniform bool has_panorama; uniform bool shows_panorama;
uniform float intensity; uniform float turn;
void sky() {
	vec2 place = vec2(atan(EYEDIR.x, -EYEDIR.z) / TAU + 0.5 + turn, acos(EYEDIR.y) / PI);
	vec3 around = has_panorama ? textureLod(panorama, place, 0.0).rgb : mix(limnFromEngine(ground), limnFromEngine(above), clamp(0.5 + 0.75 * EYEDIR.y, 0.0, 1.0));
	vec3 behind = pow(mix(sqrt(limnFromEngine(top)), sqrt(limnFromEngine(bottom)), SCREEN_UV.y), vec3(2.0));
	COLOR = limnToEngine(AT_CUBEMAP_PASS || shows_panorama ? around * intensity : behind);
}"""

@export var look: Look
@export_storage var file: JSON

## By their names in the project. The first is current.
var cameras: Dictionary[String, Camera3D] = {}
## Those of the glTF, by their numbers there.
var _nodes: Dictionary[int, Node] = {}
var _materials: Dictionary[String, ShaderMaterial] = {}
var _sun: DirectionalLight3D = DirectionalLight3D.new()
var _world: WorldEnvironment = WorldEnvironment.new()
var _sky: ShaderMaterial = ShaderMaterial.new()
var _clips: AnimationPlayer


func _ready() -> void:
	for node: Node in $Scene.find_children("*") + [$Scene]:
		_adopt(node)
	for own: Dictionary in file.data.cameras:
		cameras[own.name] = Camera3D.new()
		add_child(cameras[own.name])
	cameras.values()[0].make_current()
	_sky.shader = Shader.new()
	_sky.shader.code = SKY
	if file.data.light.panorama:
		_sky.set_shader_parameter("panorama", load(file.resource_path.get_basename() + ".hdr"))
	_world.environment = Environment.new()
	_world.environment.background_mode = Environment.BG_SKY
	_world.environment.sky = Sky.new()
	_world.environment.sky.radiance_size = Sky.RADIANCE_SIZE_128
	_world.environment.sky.sky_material = _sky
	add_child(_world)
	add_child(_sun)
	for morphed: Dictionary in file.data.morphs:
		for node: MeshInstance3D in _nodes_of([[morphed.node]]).filter(func(each: Node) -> bool: return each is MeshInstance3D):
			for shape: int in mini(node.get_blend_shape_count(), morphed.weights.size()):
				node.set_blend_shape_value(shape, morphed.weights[shape])
	for effect: String in file.data.aims:
		var aim: Dictionary = file.data.aims[effect]
		var targets: Array = _nodes_of(aim.targets if aim.targets else [])
		look.set_targets(effect, targets as Variant if aim.targets != null else null)
		look.set_excluded(effect, _nodes_of(aim.exclude).filter(func(node: Node) -> bool: return node not in targets))
	_seek(true)


func _process(_delta: float) -> void:
	_seek(false)


func _nodes_of(parts: Array) -> Array:
	return parts.map(func(part: Array) -> Node: return _nodes.get(int(part[0]))).filter(is_instance_valid)


func _adopt(node: Node) -> void:
	var extras: Variant = node.get_meta("extras", {})
	if extras is Dictionary and extras.has("limn") and (node is VisualInstance3D or not _nodes.has(int(extras.limn))):
		_nodes[int(extras.limn)] = node
	if node is AnimationPlayer and node.has_animation("Timeline"):
		_clips = node
		_clips.assigned_animation = "Timeline"
	for surface: int in node.get_surface_override_material_count() if node is MeshInstance3D else 0:
		var named: Material = node.mesh.surface_get_material(surface)
		var path: String = "res://materials/%s.tres" % (named.resource_name if named else "")
		if ResourceLoader.exists(path):
			node.set_surface_override_material(surface, _materials.get_or_add(named.resource_name, load(path)))
		if node.mesh.surface_get_format(surface) & Mesh.ARRAY_FORMAT_CUSTOM1:
			node.mesh.set_meta("limn_edges", true)


## What has no keys stays where the game puts it.
func _seek(everything: bool) -> void:
	var seconds: float = look.time
	var changes: Callable = func(values: Dictionary) -> bool: return everything or values.values().any(Values.has_keys)
	if _clips:
		_clips.seek(fposmod(seconds, maxf(_clips.current_animation_length, 1e-6)), true)
	for name_of_material: String in _materials:
		_tune(_materials[name_of_material], file.data.materials.get(name_of_material, {}), seconds)
	if changes.call(file.data.light):
		_set_light(Values.all_at(file.data.light, seconds))
	for lamp: Dictionary in file.data.lamps:
		if changes.call(lamp.values) and _nodes.get(int(lamp.node)) is Light3D:
			_set_lamp(_nodes[int(lamp.node)], Values.all_at(lamp.values, seconds))
	for own: Dictionary in file.data.cameras:
		if changes.call(own.values):
			_set_camera(cameras[own.name], Values.all_at(own.values, seconds))


static func _tune(material: ShaderMaterial, keyed: Dictionary, seconds: float) -> void:
	material.set_shader_parameter("limnSeconds", maxf(seconds, 0))
	for uniform: String in keyed:
		var parameter: Dictionary = keyed[uniform].parameter
		var value: Variant = Values.at(keyed[uniform].value, seconds, parameter.mixing)
		var type: Variant.Type = TYPE_COLOR if parameter.meaning == "color" else Look.Effect.Tuning.TYPES[parameter.type]
		material.set_shader_parameter(uniform, parameter.choices.find(value) if parameter.has("choices") and value is String else Values.typed(Values.numbers_of(value), type))
	if material.next_pass:
		_tune(material.next_pass, keyed, seconds)


func _set_light(light: Dictionary) -> void:
	_sun.rotation_degrees = Vector3(-light.elevation, light.azimuth, 0)
	_sun.light_color = Values.color_of(light.sunColor)
	_sun.light_energy = light.sunIntensity
	_sun.shadow_enabled = light.shadows
	var colors: Dictionary = {"above": "skyColor", "ground": "groundColor", "top": "backgroundTop", "bottom": "background"}
	for uniform: String in colors:
		_sky.set_shader_parameter(uniform, Values.color_of(light[colors[uniform]]))
	_sky.set_shader_parameter("has_panorama", light.panorama)
	_sky.set_shader_parameter("shows_panorama", light.panorama and light.showPanorama)
	_sky.set_shader_parameter("intensity", light.ambientIntensity)
	_sky.set_shader_parameter("turn", light.panoramaRotation / 360)
	_world.environment.tonemap_exposure = 2.0 ** light.exposure
	if light.toneMapping and light.toneCurve == "agx":
		_world.environment.tonemap_mode = Environment.TONE_MAPPER_AGX


func _set_lamp(lamp: Light3D, values: Dictionary) -> void:
	lamp.light_color = Values.color_of(values.color)
	lamp.light_energy = values.intensity
	lamp.shadow_enabled = values.shadows
	lamp.set_param(Light3D.PARAM_ATTENUATION, 2)
	lamp.set_param(Light3D.PARAM_RANGE, values.range if values.range > 0 else 8 * file.data.radius)


func _set_camera(camera: Camera3D, values: Dictionary) -> void:
	var from: Vector3 = Values.vector_of(values.position)
	var toward: Vector3 = from.direction_to(Values.vector_of(values.target))
	var distance: float = from.distance_to(Values.vector_of(file.data.center))
	var radius: float = file.data.radius
	camera.transform = Transform3D(Basis.looking_at(toward, Vector3.UP if absf(toward.y) < 0.99999 else Vector3.FORWARD), from)
	if values.projection == "orthographic":
		# Godot draws nothing behind a camera.
		camera.position -= toward * 2 * radius
		camera.set_orthogonal(values.height, radius / 100, 2 * distance + 6 * radius)
	else:
		camera.set_perspective(values.fov, maxf((distance - radius) / 4, minf(distance, radius) / 100), 2 * distance + 4 * radius)
	_sun.directional_shadow_max_distance = distance + 3 * radius
