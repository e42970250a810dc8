@tool
extends RefCounted
## One effect of the stack, with what the game has set.

const Textures := preload("textures.gd")
const Tuning := preload("tuning.gd")

var data: Dictionary
var tuning: Tuning
## A bool, or keys.
var enabled: Variant
## Nodes, each with all below it. An inner list counts as one target, and null means everything.
var targets: Variant
var excluded: Array = []


func _init(files: Array, own: Dictionary, textures: Textures) -> void:
	data = own
	tuning = Tuning.new(files, own, textures)
	enabled = own.enabled
	if own.listed:
		targets = []


func takes_everything() -> bool:
	return targets == null and excluded.is_empty()


## Gives each part its group in this effect: that of the nearest listed node above it.
func aim(parts: Array) -> void:
	var listed: Dictionary = {}
	for index: int in targets.size() if targets else 0:
		for node: Variant in targets[index] if targets[index] is Array else [targets[index]]:
			listed[node] = index + 1
	for node: Variant in excluded:
		listed[node] = 0
	for part: RefCounted in parts:
		var node: Node = part.node if listed else null
		while node and not listed.has(node):
			node = node.get_parent()
		part.groups.append(listed[node] if node else part.group if targets == null else 0)


## Takes over what the game has set on an earlier export of this effect.
func follow(before: RefCounted) -> void:
	if before.targets or before.data.listed == data.listed:
		targets = before.targets
	excluded = before.excluded
	if not is_same(before.enabled, before.data.enabled):
		enabled = before.enabled
