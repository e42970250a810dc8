extends RefCounted
## Answers the graph's tests for one frame, and finds the passes that the frame needs.

const Part := preload("part.gd")
const State := preload("state.gd")
const Tuning := preload("tuning.gd")
const TILE: int = 16  # pixels
const WIDEST_EXACT: int = 13
const WIDEST_FIELD: int = 2047


## What holds of one effect in this frame.
class OfEffect:
	var tuning: Tuning
	var enabled: bool
	var everything: bool
	var targets: Array = []
	var others: Array = []
	var glass_targets: Array = []
	var shades_glass: bool = false
	var separate: bool = false
	## Of its distance field, in pixels.
	var reach: int = 0
	var field_reach: int = 0
	var margin: int = 0

	func is_active(index: int) -> bool:
		return enabled and tuning.holds(tuning.file.passes[index].conditions)

	func state_of(index: int) -> Dictionary:
		return State.from_rules(tuning.file.passes[index].state, tuning)

	func has_active(kind: String) -> bool:
		for index: int in tuning.file.passes.size():
			if tuning.file.passes[index][kind] and is_active(index):
				return true
		return false

	## A pass that only tests stencil goes where the marks before it went.
	func goes_through(index: int) -> bool:
		var own: Dictionary = state_of(index)
		if own.through or own.depthTest != State.ALWAYS or own.depthWrite:
			return bool(own.through)
		for earlier: int in index:
			var state: Dictionary = state_of(earlier)
			if state.through and State.uses_depth_buffer(state) and is_active(earlier):
				return true
		return false


## A pass with its tests decided. A resource is -1 where it has none.
class Step:
	var of: Dictionary
	var color: int = -1
	var depth: int = -1
	var reads: Dictionary[String, int] = {}


var data: Dictionary
var effects: Array[OfEffect]
var parts: Array[Part]
## Those that the look draws itself.
var own_parts: Array = []
var _glass_parts: Array = []


## Also gives each part its coats, and the surface that they make.
func _init(look: Dictionary, stack: Array[OfEffect], all: Array[Part], pixel_scale: float) -> void:
	data = look
	effects = stack
	parts = all
	for coat: int in data.coats.size():
		_put_on(coat, data.coats[coat].effect, data.coats[coat]["pass"])
	# A coat works inside the surface's own draw, so the game cannot draw a mesh that has one.
	var taken: Dictionary[Node, bool] = {}
	for part: Part in parts:
		if part.coats or not part.native:
			taken[part.node] = true
	for part: Part in parts:
		part.native = not taken.has(part.node)
		part.surface = data.surfaces[part.surface].coated if part.coats else part.surface
		if not part.native:
			own_parts.append(part)
	_glass_parts = _with(own_parts, "glass", true)
	for index: int in effects.size():
		_complete(effects[index], index, pixel_scale)


func holds(when: Array) -> bool:
	for test: Dictionary in when:
		if _is_true(test) == test.has("not"):
			return false
	return true


func parts_of(own: Dictionary) -> Array:
	var found: Array = parts
	match own.draws:
		"surfaces":
			found = _with(own_parts, "queue", own.get("queue", 0))
		"solids":
			found = _with(parts, "solid", true)
		"gameSolids":
			found = parts.filter(func(part: Part) -> bool: return part.native)
		"glass":
			found = _glass_parts
		"casters", "lampCasters":
			found = _with(parts, "casts", true)
		"targets", "others", "glassTargets":
			found = effects[own.effect].get(own.draws.to_snake_case())
	return found


## The passes whose tests hold and whose output is read.
func schedule() -> Array[Step]:
	var wanted: Dictionary[int, bool] = {data.image: true}
	var steps: Array[Step] = []
	for index: int in range(data.passes.size() - 1, -1, -1):
		var step: Step = Step.new()
		step.of = data.passes[index]
		if not holds(step.of.get("when", [])):
			continue
		for kind: String in step.of.writes:
			if holds(step.of.writes[kind].get("when", [])):
				step.set(kind, _meant(step.of.writes[kind].resource))
		if not (wanted.get(step.color) or (wanted.get(step.depth) and not step.of.onlyColor)):
			continue
		for kind: String in step.of.writes:
			wanted[step.get(kind)] = step.get(kind) >= 0 and step.of.writes[kind]["load"] == "keep"
		for read: Dictionary in step.of.reads:
			if holds(read.get("when", [])):
				step.reads[read.sampler] = _meant(read.resource)
				wanted[step.reads[read.sampler]] = true
		steps.push_front(step)
	return steps


## Those whose surface has that value.
func _with(some: Array, field: String, value: Variant) -> Array:
	return some.filter(func(part: Part) -> bool: return data.surfaces[part.surface][field] == value)


func _put_on(coat: int, effect: int, index: int) -> void:
	if not effects[effect].is_active(index):
		return
	var only_glass: bool = effects[effect].tuning.file.passes[index].glass
	for part: Part in parts:
		var surface: Dictionary = data.surfaces[part.surface]
		var takes_it: bool = not only_glass or (surface.glass and not part.native)
		if part.groups[effect] and surface.has("coated") and takes_it:
			part.coats |= 1 << coat


func _complete(effect: OfEffect, index: int, pixel_scale: float) -> void:
	if not effect.enabled:
		return
	for part: Part in parts:
		(effect.targets if part.groups[index] else effect.others).append(part)
	effect.glass_targets = _with(effect.targets, "solid", false)
	effect.shades_glass = not _glass_parts.is_empty() and effect.has_active("glass")
	if effect.has_active("silhouette"):
		var width: float = effect.tuning.number(effect.tuning.file.width) * pixel_scale
		effect.reach = clampi(ceili(width) + 1, 1, WIDEST_FIELD)
		effect.field_reach = effect.reach + (4 if effect.reach > WIDEST_EXACT else 0)
		effect.margin = ceili(float(effect.reach) / TILE) * TILE
		effect.separate = effect.tuning.number(effect.tuning.file.separate) != 0


func _surfaces_need(queue: int, needs: Array) -> bool:
	for part: Part in _with(own_parts, "queue", queue):
		if needs.is_empty() or needs.any(data.surfaces[part.surface].needs.has):
			return true
	return false


func _is_true(test: Dictionary) -> bool:
	if not test.has("effect"):
		return _surfaces_need(test.get("queue", 0), test.get("needs", []))
	var effect: OfEffect = effects[test.effect]
	var answer: bool = false
	match test.fact:
		"enabled", "separate", "shadesGlass":
			answer = effect.get(test.fact.to_snake_case())
		"hasTargets":
			answer = not effect.targets.is_empty()
		"hasOthers":
			answer = not effect.others.is_empty()
		"hasGlassTargets", "mayTargetGlass":
			answer = not effect.glass_targets.is_empty()
		"wide":
			answer = effect.reach > WIDEST_EXACT
		"active":
			answer = effect.is_active(test["pass"])
		"usesDepth":
			answer = State.uses_depth_buffer(effect.state_of(test["pass"]))
		"through":
			answer = effect.goes_through(test["pass"])
		_:
			push_error("Limn: the runtime knows no fact '%s'" % test.fact)
	return answer


func _meant(resource: int) -> int:
	var stand_in: Dictionary = data.resources[resource].get("standIn", {})
	return stand_in.resource if stand_in and holds(stand_in.get("when", [])) else resource
