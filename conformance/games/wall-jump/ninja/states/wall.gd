extends State

@onready var air := $"../Air"


func update(delta: float) -> void:
	if Input.is_action_just_pressed("hop"):
		ninja.velocity = ninja.WALL_JUMP_VELOCITY * Vector2(ninja.get_wall_normal().x, 1)
		air.lock_ticks = ninja.WALL_JUMP_LOCK_TICKS
		ninja.move_and_slide()
		machine.change_state("Air")
		return
	ninja.apply_gravity(delta)
	ninja.velocity.y = minf(ninja.velocity.y, ninja.WALL_SLIDE_SPEED)
	ninja.velocity.x = ninja.get_direction() * ninja.RUN_SPEED
	ninja.move_and_slide()
	if ninja.is_on_floor():
		machine.change_state("Ground")
	elif not ninja.is_on_wall():
		machine.change_state("Air")
