extends State

var lock_ticks := 0


func update(delta: float) -> void:
	ninja.apply_gravity(delta)
	if lock_ticks > 0:
		lock_ticks -= 1
	else:
		ninja.velocity.x = ninja.get_direction() * ninja.RUN_SPEED
	ninja.move_and_slide()
	if ninja.is_on_floor():
		lock_ticks = 0
		machine.change_state("Ground")
	elif ninja.is_on_wall():
		lock_ticks = 0
		machine.change_state("Wall")
