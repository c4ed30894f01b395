extends CharacterBody2D

const SPEED := 110.0
const JUMP_SPEED := 260.0
const GRAVITY := 800.0
const BUFFER_TICKS := 5

var buffer_left := 0


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("p1_jump"):
		buffer_left = BUFFER_TICKS


func _physics_process(delta: float) -> void:
	velocity.x = Input.get_axis("p1_left", "p1_right") * SPEED
	velocity.y += GRAVITY * delta
	if buffer_left > 0 and is_on_floor():
		velocity.y = -JUMP_SPEED
		buffer_left = 0
	buffer_left = maxi(buffer_left - 1, 0)
	move_and_slide()
