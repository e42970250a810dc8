extends SceneTree
## What the tests do in Godot. The command line names a function, and gives its argument.


func _initialize():
	_run.call_deferred()


func _run():
	var words = OS.get_cmdline_user_args()
	var result = await call(words[0], words[1] if words.size() > 1 else "")
	print("result ", JSON.stringify(result))
	for child in root.get_children():
		child.free()
	await process_frame
	quit()


func _snap():
	for frame in 2:
		await RenderingServer.frame_post_draw
	print("picture ", Marshalls.raw_to_base64(root.get_texture().get_image().save_png_to_buffer()))


func play(seconds):
	var main = load("res://main.tscn").instantiate()
	root.add_child(main)
	main.look.playing = false
	main.look.time = float(seconds)
	await _snap()
