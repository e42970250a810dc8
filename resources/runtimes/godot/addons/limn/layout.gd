extends RefCounted
## Where things lie in one frame: its canvases' sizes, the areas of its passes, and its items.

const Facts := preload("facts.gd")
const Part := preload("part.gd")
const View := preload("view.gd")
## The field's passes run in whole tiles, and its coarse points lie beyond those.
const REST_OF_A_TILE: int = Facts.TILE + 8

## The texels of `limnDeformation`.
var items: PackedFloat32Array
## Samples along a pixel's side.
var grid: int
var id_steps: int
var _facts: Facts
var _view: View
var _areas: Dictionary[Part, Rect2] = {}
var _first_items: Dictionary = {}


func _init(facts: Facts, view: View, samples_across: int, steps: int) -> void:
	_facts = facts
	_view = view
	grid = samples_across
	id_steps = steps


## The texels of a canvas that hold these of its pixels.
static func texels_of(pixels: Rect2, divisor: Vector2, size: Vector2) -> Rect2:
	var low: Vector2 = (pixels.position / divisor).floor()
	return Rect2(low, (pixels.end / divisor).ceil() - low).intersection(Rect2(Vector2.ZERO, size))


func margin_of(resource: Dictionary) -> int:
	var rule: Dictionary = resource["size"]
	return _facts.effects[rule.marginOfEffect].margin if rule.has("marginOfEffect") else 0


func divisor_of(resource: Dictionary) -> Vector2:
	return Vector2(resource["size"].divisor[0], resource["size"].divisor[1])


## In pixels, whatever samples they have.
func size_of(resource: Dictionary) -> Vector2:
	var spare: Vector2 = Vector2.ONE * resource["size"].get("spare", 0)
	return ((_view.region(margin_of(resource)).size + spare) / divisor_of(resource)).ceil()


func grid_of(resource: Dictionary) -> int:
	return grid if resource.has("multisampled") else 1


func area_of(part: Part) -> Rect2:
	if not _areas.has(part):
		var moves: bool = _facts.data.surfaces[part.surface].moves
		_areas[part] = View.EVERYWHERE if moves else _view.area_of(part.bounds)
	return _areas[part]


func targets_area(effect: int) -> Rect2:
	var all: Rect2 = Rect2()
	for part: Part in _facts.effects[effect].targets:
		all = _joined(all, area_of(part))
	return all.intersection(_view.region(_facts.effects[effect].margin))


## Outside it these passes leave the game's picture as it is.
func painted_by(steps: Array[Facts.Step]) -> Rect2:
	var all: Rect2 = Rect2()
	for step: Facts.Step in steps:
		if not step.of.has("origin"):
			continue
		if step.of.draws != "fieldTiles" or step.of.reach is String or step.of.reach != [0, 0]:
			return View.EVERYWHERE
		var reach: int = _facts.effects[step.of.effect].reach + REST_OF_A_TILE
		var targets: Rect2 = targets_area(step.of.effect)
		all = _joined(all, targets.grow(reach) if targets.has_area() else targets)
	return all


## Narrows a pass to its targets' surroundings, and gives it the field's tiles there.
func round_targets(own: Dictionary, written: Dictionary, values: Dictionary) -> Rect2:
	var effect: Facts.OfEffect = _facts.effects[own.effect]
	var tile: Vector2 = Vector2.ONE * Facts.TILE
	var shift: Transform2D = Transform2D(0, Vector2.ONE * effect.margin)
	var counts: Vector2 = (_view.region(effect.margin).size / tile).ceil()
	var targets: Rect2 = targets_area(own.effect)
	var by: Vector2 = Vector2(own.area.reaches[0], own.area.reaches[1]) * effect.field_reach
	by += Vector2.ONE * own.area.get("pixels", 0)
	var pixels: Rect2 = targets.grow_individual(by.x, by.y, by.x, by.y)
	var held: Rect2 = texels_of(shift * targets, tile, counts)
	var tiles: Rect2 = texels_of(shift * pixels, tile, counts)
	var to_clip: Vector2 = Vector2(2, 2) / divisor_of(written) / size_of(written)
	values.limnTargetTiles = Vector4(held.position.x, held.position.y, held.end.x, held.end.y)
	values.limnTileArea = Vector4(tiles.position.x, tiles.position.y, tiles.size.x, tiles.size.y)
	values.limnTileToClip = to_clip * tile
	values.limnFirstTileInClip = to_clip * (margin_of(written) - effect.margin) - Vector2.ONE
	return pixels if targets.has_area() else Rect2()


func first_instance_of(part: Part) -> int:
	if not _first_items.has(part):
		var deformation_start: int = items.size() >> 2
		items.append_array(part.deformation)
		_first_items[part] = items.size() >> 2
		for transform: Transform3D in part.transforms:
			var from_eye: Vector3 = transform.origin - _view.eye.origin
			var handedness: int = -1 if transform.basis.determinant() < 0 else 1
			items.append_array(Part.rows_of(transform))
			items.append_array([part.id, deformation_start, handedness, 0])
			items.append_array([from_eye.x, from_eye.y, from_eye.z, 0])
	return _first_items[part]


func first_group_of(effect: int) -> int:
	if not _first_items.has(effect):
		var start: int = items.size()
		_first_items[effect] = start >> 2
		for part: Part in _facts.parts:
			var at: int = start + 4 * int((part.id - 1) * id_steps)
			items.resize(maxi(items.size(), at + 4))
			items[at] = maxf(items[at], part.groups[effect])
	return _first_items[effect]


static func _joined(first: Rect2, second: Rect2) -> Rect2:
	if first.has_area() and second.has_area():
		return first.merge(second)
	return first if first.has_area() else second
