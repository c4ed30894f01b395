extends State


func update(_delta: float) -> void:
	ninja.velocity.x = ninja.get_direction() * ninja.RUN_SPEED
	if Input.is_action_just_pressed("hop"):
		ninja.velocity.y = -ninja.JUMP_SPEED
	ninja.move_and_slide()
	if not ninja.is_on_floor():
		machine.change_state("Air")
