extends SceneTree
# Plays input.json with the exported motion and the exact tile body, and prints the state after each tick.


func _initialize() -> void:
	quit()
	var input: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
	var tuning = load("res://player_tuning.tres")
	var body = load("res://tile_body.gd").new()
	body.tuning = tuning
	body.kinds = input.kinds
	body.place(int(input.start.x), int(input.start.y))
	var motion = load("res://player_motion.gd").new(tuning, body)
	motion.grounded = body.is_supported()
	var rows := PackedStringArray()
	for buttons in input.buttons:
		motion.step(int(buttons))
		var state := [body.x, body.y, motion.vx, motion.vy, int(motion.grounded), int(motion.hurtbox_touches("spring"))]
		rows.append("tick %.12f %.12f %.12f %.12f %d %d" % state)
	print("\n".join(rows))
