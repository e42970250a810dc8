@tool
extends RefCounted
## An effect's parameters as properties for the Inspector.

const Effect := preload("effect.gd")
const Tuning := preload("tuning.gd")
const Values := preload("values.gd")


## By their names. Each also has its "effect", and that of a value its "parameter".
static func properties_of(effect: Effect) -> Dictionary[String, Dictionary]:
	var section: String = effect.data.name.validate_node_name() + "/"
	var all: Dictionary[String, Dictionary] = {
		section + "enabled": {"type": TYPE_BOOL},
		section + "targets":
		{"type": TYPE_ARRAY, "hint": PROPERTY_HINT_ARRAY_TYPE, "hint_string": "NodePath"},
	}
	for parameter: Dictionary in effect.data.parameters:
		var group: String = parameter.get("group", "values").validate_node_name()
		all["%s%s/%s" % [section, group, parameter.name]] = _property_of(parameter)
	for name: String in all:
		all[name].merge({"name": name, "effect": effect})
	return all


## What the Inspector shows for the export's own value.
static func exported_value(property: Dictionary) -> Variant:
	var effect: Effect = property.effect
	if not property.has("parameter"):
		return Values.at(effect.data.enabled, 0) if property.type == TYPE_BOOL else []
	if property.type == TYPE_OBJECT:
		return null
	return Values.typed(Tuning.new(effect.data, "").numbers(property.parameter), property.type)


static func _property_of(parameter: Dictionary) -> Dictionary:
	var property: Dictionary = {"type": Tuning.TYPES[parameter.type], "parameter": parameter.name}
	if parameter.meaning == "color":
		property.type = TYPE_COLOR
		if parameter.type == "vec3":
			property.hint = PROPERTY_HINT_COLOR_NO_ALPHA
	elif parameter.type == "texture":
		property.merge({"hint": PROPERTY_HINT_RESOURCE_TYPE, "hint_string": "Texture2D"})
	elif parameter.has("choices"):
		property.type = TYPE_INT
		property.merge({"hint": PROPERTY_HINT_ENUM, "hint_string": ",".join(parameter.choices)})
	elif parameter.has("range"):
		var step: float = parameter.get("step", 1.0 if parameter.type == "int" else 0.001)
		property.hint = PROPERTY_HINT_RANGE
		property.hint_string = "%s,%s,%s,or_less,or_greater" % (parameter.range + [step])
	return property
