var _cooldown_ticks: int = 0
## Ticks spent sliding since the last landing or jump.
var _slide_ticks: int = 0
%section
## Updates the velocity, and sets this tick's move.
func _drive() -> void:
	var wanted: bool = _wants_jump(_ticks(tuning.buffer_time))
	_cooldown_ticks = maxi(0, _cooldown_ticks - 1)
	if grounded and dash_ticks == 0:
		_refill_dashes()
		_slide_ticks = 0
	if _cooldown_ticks == 0 and _can_dash():
		_start_dash(maxi(1, _ticks(tuning.dash_time)))
		_cooldown_ticks = _ticks(tuning.dash_cooldown)
	if dash_ticks > 0:
		_advance_dash(tuning.dash_end_speed)
		return

	var direction: int = _update_steering()
	_run(direction)
	_fall(direction)
	var footing: bool = _has_footing(_ticks(tuning.coyote_time))
	if wanted and footing:
		_jump(direction)
	elif wanted:
		_try_wall_jump()
	_dx = vx / tuning.tick_rate
	_dy = vy / tuning.tick_rate


func _run(direction: int) -> void:
	var rate: float = tuning.overspeed_stopping if vx * direction > tuning.top_speed else tuning.acceleration
	if not grounded:
		rate *= tuning.air_control
	vx = move_toward(vx, direction * tuning.top_speed, rate / tuning.tick_rate)


func _fall(direction: int) -> void:
	sliding = vy >= 0.0 and not _is_held(DOWN) and _is_pressing_wall(direction)
	var limit: float = tuning.fast_fall_speed if _is_held(DOWN) else tuning.terminal_velocity
	if sliding:
		var longest: int = maxi(1, _ticks(tuning.wall_slide_time))
		limit = tuning.wall_slide_speed + (limit - tuning.wall_slide_speed) * _slide_ticks / longest
		_slide_ticks = mini(longest, _slide_ticks + 1)
	if _sustains():
		vy = -tuning.jump_speed
	else:
		var hang: float = 0.5 if _is_held(JUMP) and absf(vy) < tuning.apex_speed else 1.0
		vy = move_toward(vy, limit, tuning.gravity * hang / tuning.tick_rate)


func _jump(direction: int) -> void:
	if direction != 0:
		# Capped, or hopping under a low roof would gain speed without end.
		var along: float = vx * direction
		vx = direction * maxf(along, minf(along, tuning.top_speed) + tuning.jump_boost)
	vy = -tuning.jump_speed
	sliding = false
	_coyote_ticks = 0
	_buffer_ticks = 0
	_slide_ticks = 0
	_sustain_ticks = maxi(0, _ticks(tuning.sustain_time) - 1)


func _try_wall_jump() -> void:
	var side: int = _find_wall_side(tuning.wall_reach)
	if side != 0:
		_jump(0)
		_push_off_wall(side, tuning.wall_jump_speed, _ticks(tuning.wall_jump_force_time))


func _end_jump() -> void:
	sliding = false
	_coyote_ticks = 0
	_sustain_ticks = 0
	_forced_ticks = 0


func _ticks(seconds: float) -> int:
	return floori(seconds * tuning.tick_rate + 0.5)


func _moved(hit_ceiling: bool) -> void:
	if hit_ceiling:
		vy = 0.0
		_sustain_ticks = 0


## A ladder or a spring has taken over: ends any jump or dash, and gives the dashes back.
func _interrupt() -> void:
	_reset_dashes(tuning.dash_end_speed)
	_end_jump()
	_buffer_ticks = 0
	_slide_ticks = 0


func _climb_stride() -> float:
	return tuning.ladder_speed / tuning.tick_rate
