extends "proof-driver.gd"
# Plays each of `input.runs` in an exported level that has play_level_2d.gd, and prints the message on the screen.


func play_run(level: Node, run: Array) -> void:
	await process_frame
	level.set_script(load("res://play_level_2d.gd"))
	root.add_child(level)
	samples = []
	level.player.ticked.connect(func(): samples.append(level.player.position))
	while samples.size() < run.size() and level.rules.outcome == "playing":
		hold_buttons(int(run[samples.size()]))
		await process_frame
	print("message ", level.message.text)
	level.free()
