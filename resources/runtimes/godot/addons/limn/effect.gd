@tool
extends RefCounted
## One effect of the stack, with what the game has set.

const Tuning := preload("tuning.gd")
const Values := preload("values.gd")

var data: Dictionary
var tuning: Tuning
## A bool, or keys.
var enabled: Variant
## Nodes, each with all below it. Null means everything.
var targets: Variant:
	set(nodes):
		targets = nodes
		_is_checked = false
var excluded: Array = []
## Those of this frame, each with its present "state".
var steps: Array[Dictionary] = []
var _folder: String
var _found: Dictionary[String, Array] = {}
var _is_checked: bool = false


func _init(own: Dictionary, folder: String) -> void:
	data = own
	tuning = Tuning.new(own, folder)
	enabled = own.enabled
	_folder = folder
	if own.listed:
		targets = []


## Finds the steps whose conditions hold, without any that fills a buffer which nothing reads.
## Returns whether there is something to draw.
func begin(seconds: float, even_if_off: bool) -> bool:
	if not (even_if_off or Values.at(enabled, seconds)) or (targets != null and targets.is_empty()):
		return false
	tuning.seconds = seconds
	steps = []
	_found = {}
	var read: Array = [""]
	for place: int in range(data.steps.size() - 1, -1, -1):
		var step: Dictionary = data.steps[place]
		if step.into not in read or not tuning.holds(step.when):
			continue
		var state: Dictionary = step.state
		for case: Dictionary in step.cases:
			state = state.merged(case["set"], true) if tuning.holds(case.when) else state
		steps.push_front(step.merged({"state": state, "name": step.prefix + str(state.hash())}, true))
		read.append_array(step.uniforms.values())
	return not steps.is_empty()


func needs(what: String) -> bool:
	return steps.any(func(step: Dictionary) -> bool: return what in step.needs)


func code_of(step: Dictionary) -> String:
	var path: String = _folder.path_join(step.code)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).code


## [param which] is "targets", "others" or "all". The nearest listed node above each decides.
## Listed targets cost nothing for the rest of the scene.
func nodes(which: String, camera: Camera3D) -> Array:
	if _found.has(which):
		return _found[which]
	var listed: Dictionary = {}
	for entry: Variant in targets if targets else []:
		for node: Variant in entry if entry is Array else [entry]:
			if is_instance_valid(node):
				listed[node] = true
	var roots: Array = listed.keys()
	for node: Variant in excluded:
		if is_instance_valid(node):
			listed[node] = false
	if which == "all" or (which == "targets") == (targets == null):
		roots = [camera.get_viewport()]
	elif which == "others":
		roots = listed.keys()
	var found: Dictionary = {}
	for root: Node in roots:
		if root.is_inside_tree():
			_visit(root, targets == null, listed, found)
	_warn_of_empty(listed)
	_found[which] = found.keys().filter(
		func(node: Node3D) -> bool: return which == "all" or found[node] == (which == "targets")
	)
	return _found[which]


## Takes over what the game has set on an earlier export of this effect.
func follow(before: RefCounted) -> void:
	if before.targets or before.data.listed == data.listed:
		targets = before.targets
	excluded = before.excluded
	if not is_same(before.enabled, before.data.enabled):
		enabled = before.enabled


static func _visit(node: Node, inherited: bool, listed: Dictionary, found: Dictionary) -> void:
	var is_target: bool = listed.get(node, inherited)
	if node is GeometryInstance3D or node is GridMap:
		found[node] = is_target
	for child: Node in node.get_children():
		if child is not Viewport:
			_visit(child, is_target, listed, found)


func _warn_of_empty(listed: Dictionary) -> void:
	for node: Node in [] if _is_checked else listed.keys():
		var below: Dictionary = {}
		_visit(node, true, {}, below)
		if listed[node] and below.is_empty():
			push_warning("Limn: the target '%s' of '%s' holds nothing to draw" % [node.name, data.name])
	_is_checked = true
