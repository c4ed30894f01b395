extends SceneTree
# Plays input.json on the keyboard, with a player script in the engine's own physics. The script records its trace.
# In 2D the player starts at the start marker of an exported level. In 3D the level is built of `input.blocks`.

## By the bit of each button: left, right, jump, run, up, down and dash.
const KEYS := [KEY_LEFT, KEY_RIGHT, KEY_SPACE, KEY_SHIFT, KEY_UP, KEY_DOWN, KEY_X]

var input: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
var player
var tick_count := 0
var held_buttons := 0


func _initialize() -> void:
	Engine.physics_ticks_per_second = int(input.tickRate)
	player = load(input.script).new()
	player.record_to = "res://trace.csv"
	if input.in3d:
		for block in input.blocks:
			add_block(Vector3(block.x + 0.5, -block.y - 0.5, 0.0))
		player.position = Vector3(input.start.x + 0.5, -input.start.y - 1.0, 0.0)
		root.add_child(player)
	else:
		var level: Node = load(input.scene).instantiate()
		player.position = level.get_node("Markers/Start").position
		level.add_child(player)
		root.add_child(level)
	player.ready.connect(send_keys)


func add_block(centre: Vector3) -> void:
	var box := CollisionShape3D.new()
	box.shape = BoxShape3D.new()
	var block := StaticBody3D.new()
	block.position = centre
	block.add_child(box)
	root.add_child(block)


func _physics_process(_delta: float) -> bool:
	if player.is_physics_processing():
		tick_count += 1
		for hazard in get_nodes_in_group("hazard"):
			var origin := PhysicsServer2D.area_get_transform(hazard.get_rid()).origin
			print("hazard ", JSON.stringify([origin.x, origin.y]))
	return false


func _process(_delta: float) -> bool:
	collect_abilities()
	if tick_count < input.buttons.size():
		send_keys()
		return false
	for hurtbox in get_nodes_in_group("hurtbox"):
		var box: Node = hurtbox.get_child(0)
		print("hurtbox ", JSON.stringify([box.position.x, box.position.y, box.shape.size.x, box.shape.size.y]))
	return true


## Does what a game would do with an ability's marker. The cells are 16 pixels.
func collect_abilities() -> void:
	for marker in get_nodes_in_group("ability"):
		var size := Vector2(player.tuning.body_width, player.tuning.body_height)
		var box := Rect2(Vector2(player.box_left(), player.box_top()), size).grow(-0.01)
		if box.intersects(Rect2(marker.position / 16.0 - Vector2(0.5, 0.5), Vector2.ONE)):
			player.motion.gain_ability(marker.get_meta("properties"))
			marker.free()


## Presses and releases keys for the next tick.
func send_keys() -> void:
	var buttons := int(input.buttons[tick_count])
	for bit in KEYS.size():
		if (buttons ^ held_buttons) & (1 << bit):
			var event := InputEventKey.new()
			event.keycode = KEYS[bit]
			event.physical_keycode = KEYS[bit]
			event.pressed = (buttons & (1 << bit)) != 0
			Input.parse_input_event(event)
	Input.flush_buffered_events()
	held_buttons = buttons
