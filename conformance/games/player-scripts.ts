/** Files that replace the player of the `template` game with one whose top speed is known only at run time. */
export const DATA_DRIVEN_PLAYER_FILES = {
  'tuning.json': '{ "speed": 300 }\n',
  'player.gd': `extends CharacterBody2D

const JUMP_VELOCITY = -400.0

var speed: float = JSON.parse_string(FileAccess.get_file_as_string("res://tuning.json")).speed


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if Input.is_action_just_pressed("ui_accept") and is_on_floor():
		velocity.y = JUMP_VELOCITY
	velocity.x = Input.get_axis("ui_left", "ui_right") * speed
	move_and_slide()
`,
}

/** For the `template` game: a glide while jump is held, a teleport, and a wall jump that is locked at the start. */
export const UNMODELLED_MOVES_SCRIPT = `extends CharacterBody2D

var has_wall_jump := false
var speed: float = JSON.parse_string("200")


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if Input.is_action_just_pressed("ui_accept") and (is_on_floor() or (has_wall_jump and is_on_wall())):
		velocity.y = -400.0
	if Input.is_action_pressed("ui_accept"):
		velocity.y = minf(velocity.y, 60.0)
	if Input.is_action_just_pressed("ui_focus_next"):
		position.x += 96
	velocity.x = Input.get_axis("ui_left", "ui_right") * speed
	move_and_slide()
`

/** For the `template` game: steering by lerp, more gravity once jump is released, and a launch one tick after its press. */
export const LERP_SCRIPT = `extends CharacterBody2D

var is_launching := false


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta * (1.0 if Input.is_action_pressed("ui_accept") else 2.0)
	if is_launching:
		velocity.y = -410.0
	is_launching = Input.is_action_just_pressed("ui_accept") and is_on_floor()
	var direction := Input.get_axis("ui_left", "ui_right")
	if direction:
		velocity.x = lerp(velocity.x, direction * 300.0, 0.2 if is_on_floor() else 6.0 * delta)
	else:
		velocity.x *= 0.75 if is_on_floor() else 0.95
	move_and_slide()
`

/** For the `template` game: a coyote time of 110 ms, which is 6 whole ticks. */
export const WALL_CLOCK_SCRIPT = `extends CharacterBody2D

var floor_milliseconds := 0


func _physics_process(delta: float) -> void:
	if is_on_floor():
		floor_milliseconds = Time.get_ticks_msec()
	else:
		velocity += get_gravity() * delta
	if Input.is_action_just_pressed("ui_accept") and Time.get_ticks_msec() - floor_milliseconds < 110:
		velocity.y = -400
		floor_milliseconds = 0
	velocity.x = Input.get_axis("ui_left", "ui_right") * 300
	move_and_slide()
`
