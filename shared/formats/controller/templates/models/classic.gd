%section
## Updates the velocity, and sets this tick's move. `vx` is in the game's own speed unit, and `vy` in pixels a tick.
func _drive(wet: bool) -> void:
	var direction: int = _horizontal()
	var cap: float = tuning.run_speed if _is_held(RUN) and not wet else tuning.walk_speed
	if direction != 0:
		var change: float = tuning.friction if vx * direction > cap else tuning.acceleration
		vx = move_toward(vx, direction * cap, change * _frames())
	elif grounded or not wet:
		vx = move_toward(vx, 0.0, tuning.friction * _frames())

	if _was_pressed(JUMP) and wet:
		vy = -tuning.swim_stroke
	elif _was_pressed(JUMP) and grounded:
		vy = -tuning.jump_speed - absf(vx) / tuning.jump_bonus_divisor
	if wet and grounded:
		vx = maxf(-tuning.wade_speed, minf(tuning.wade_speed, vx))
	if wet:
		vy = minf(tuning.sink_speed, vy + tuning.water_gravity * _frames())
	else:
		vy = minf(tuning.terminal_velocity, vy + tuning.gravity * _frames())

	_dx = vx / tuning.speed_unit * _frames()
	_dy = vy * _frames()


## The constants are written for 60 ticks a second. This scales whatever is added on each tick.
func _frames() -> float:
	return 60.0 / tuning.tick_rate


func _moved(hit_ceiling: bool) -> void:
	if hit_ceiling:
		vy = 0.0


func _interrupt() -> void:


func _climb_stride() -> float:
	return tuning.ladder_speed * _frames()
