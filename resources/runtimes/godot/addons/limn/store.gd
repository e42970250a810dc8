extends RefCounted
## Keeps the rendering server's objects for as long as each frame asks for them.

var _held: Dictionary[Array, Dictionary] = {}
var _older: Dictionary[Array, Dictionary] = {}


## The record under that key, which is empty at first. When a frame has not asked for it, its
## "end" is called if it has one, and the RIDs in its "owned" are freed.
func record(key: Array) -> Dictionary:
	if not _held.has(key):
		_held[key] = _older.get(key, {})
		_older.erase(key)
	return _held[key]


func end_frame() -> void:
	var unused: Array = _older.values()
	unused.reverse()
	for each: Dictionary in unused:
		if each.has("end"):
			each.end.call()
	for each: Dictionary in unused:
		for rid: RID in each.get("owned", []):
			RenderingServer.free_rid(rid)
	_older = _held
	_held = {}


## Sets a record's "material" only where that changes it.
static func set_param(of: Dictionary, name: StringName, value: Variant) -> void:
	var sent: Dictionary = of.get_or_add("sent", {})
	if not is_same(sent.get(name), value):
		sent[name] = value
		RenderingServer.material_set_param(of.material, name, value)
