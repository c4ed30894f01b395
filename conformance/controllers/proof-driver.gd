extends SceneTree
# Plays each of `input.runs` in a new instance of an exported level, with the exported player and its rules.
# It prints the feet in pixels and the coin count after every tick of a run, and then the outcome.

## By the bit of each button.
const ACTIONS := ["ui_left", "ui_right", "ui_accept", "run", "ui_up", "ui_down", "dash"]

var input: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
var samples := []


func _initialize() -> void:
	Engine.physics_ticks_per_second = int(input.tickRate)
	var scene: PackedScene = load(input.scene)
	for run: Array in input.runs:
		await play_run(scene.instantiate(), run)
	quit()


func play_run(level: Node, run: Array) -> void:
	hold_buttons(0)
	await process_frame
	var player = load("res://player_2d.gd").new()
	var rules = load("res://player_rules_2d.gd").new()
	player.position = level.get_node("Markers/Start").position
	player.add_child(rules)
	level.add_child(player)
	root.add_child(level)
	samples = []
	player.ticked.connect(func(): samples.append([player.position.x, player.position.y, rules.coin_count]))
	while samples.size() < run.size() and rules.outcome == "playing":
		hold_buttons(int(run[samples.size()]))
		await process_frame
	print("run ", JSON.stringify({"samples": samples, "outcome": rules.outcome}))
	level.free()


func hold_buttons(buttons: int) -> void:
	for bit in ACTIONS.size():
		var is_held := (buttons & (1 << bit)) != 0
		if InputMap.has_action(ACTIONS[bit]) and is_held != Input.is_action_pressed(ACTIONS[bit]):
			if is_held:
				Input.action_press(ACTIONS[bit])
			else:
				Input.action_release(ACTIONS[bit])
