class_name Hero
extends CharacterBody2D

@export var run_speed_tiles := 7.5
@export var acceleration := 900.0
@export var friction := 1200.0
@export var jump_height_tiles := 2.5
@export var time_to_peak := 0.36
@export var time_to_descent := 0.3
@export var coyote_time := 0.1

var jumps_used := 0
var coyote_left := 0.0

@onready var spawn_position := global_position
@onready var run_speed: float = Game.tiles_to_pixels(run_speed_tiles)
@onready var jump_height: float = Game.tiles_to_pixels(jump_height_tiles)
@onready var jump_velocity := -2.0 * jump_height / time_to_peak
@onready var jump_gravity := 2.0 * jump_height / pow(time_to_peak, 2)
@onready var fall_gravity := 2.0 * jump_height / pow(time_to_descent, 2)


func _physics_process(delta: float) -> void:
	velocity.y += (jump_gravity if velocity.y < 0.0 else fall_gravity) * delta
	if is_on_floor():
		jumps_used = 0
		coyote_left = coyote_time
	else:
		coyote_left -= delta
		if coyote_left <= 0.0 and jumps_used == 0:
			jumps_used = 1

	if Input.is_action_just_pressed("jump") and jumps_used < Game.max_jumps:
		velocity.y = jump_velocity
		jumps_used += 1
	if Input.is_action_just_released("jump") and velocity.y < 0.0:
		velocity.y *= 0.5

	var direction := Input.get_axis("move_left", "move_right")
	if direction != 0.0:
		velocity.x = move_toward(velocity.x, direction * run_speed, acceleration * delta)
	else:
		velocity.x = move_toward(velocity.x, 0.0, friction * delta)
	move_and_slide()


func die() -> void:
	Game.death_count += 1
	global_position = spawn_position
	velocity = Vector2.ZERO
