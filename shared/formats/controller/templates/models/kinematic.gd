var _air_jumps_left: int = 0
## The ticks on the ground before a jump can start.
var _landing_ticks: int = 0
## Rising from a jump that a release can still cut.
var _cuttable: bool = false
## This tick's move is no dash or stroke, and has met no ceiling.
var _is_in_free_flight: bool = false
%section
## Updates the velocity, and sets this tick's move.
func _drive() -> void: %if !swims
func _drive(is_wet: bool) -> void: %if swims
	_is_in_free_flight = false %if inheritsPlatformVelocity
%if swims
	if is_wet: %when swims
		_swim()
		return
%end
	if grounded: %if airJumps & !dashes
	if grounded and dash_ticks == 0: %if dashes
		_air_jumps_left = tuning.air_jumps %if airJumps
		_refill_dashes() %if dashes
	var requested: bool = _wants_jump(tuning.buffer_ticks) %if bufferTicks
	var requested: bool = _was_pressed(JUMP) %if !bufferTicks
%if dashes
	if _can_dash():
		_start_dash(tuning.dash_ticks)
	if dash_ticks > 0:
		_advance_dash(minf(tuning.dash_speed, tuning.top_speed))
		return
%end

	_is_in_free_flight = true %if inheritsPlatformVelocity
	var vx_before: float = vx %if integration=moveFirst | integration=average
	var is_locked: bool = _forced_ticks > 0 %if hasWallJump
	var direction: int = _update_steering() %if hasFacing
	var direction: int = _horizontal() %if !hasFacing
	var top: float = tuning.top_speed
%if runSpeed
	if _is_held(RUN): %when runSpeed
		top = tuning.run_speed
%end
%if hasWallJump
	if not is_locked:
		_run(direction, top)
%else
	_run(direction, top)
%end
%if integration=launchAfterGravity
	if not grounded: %if variableHeight!=sustain
	if not grounded and not (_is_held(JUMP) and _sustain_ticks > 0): %if variableHeight=sustain
		_fall()
%end

	var footing: bool = _has_footing(tuning.coyote_ticks) %if coyoteTicks
	var footing: bool = grounded %if !coyoteTicks
%if landingTicks
	var is_delayed: bool = grounded and _landing_ticks > 0
	_landing_ticks = maxi(0, _landing_ticks - 1) if grounded else tuning.landing_ticks
	requested = requested and not is_delayed
%end
	var wall_side: int = _find_wall_side(0.0) if requested else 0 %if hasWallJump
	if requested and footing:
		_launch(_get_jump_speed())
%if hasWallJump
	elif wall_side != 0: %when hasWallJump
		_launch(tuning.wall_jump_speed_y)
		_push_off_wall(wall_side, tuning.wall_jump_speed_x, tuning.wall_jump_lock_ticks)
		vx_before = vx %if integration=moveFirst | integration=average
%end
%if airJumps
	elif _was_pressed(JUMP) and _air_jumps_left > 0: %if !landingTicks
	elif _was_pressed(JUMP) and _air_jumps_left > 0 and not is_delayed: %if landingTicks
		_air_jumps_left -= 1
		_launch(_get_jump_speed() * tuning.air_jump_factor)
%end
%if variableHeight=cut | variableHeight=clamp
	elif _cuttable and (not _is_held(JUMP) or vy >= 0.0):
		_cuttable = false
		if vy < 0.0:
			vy *= tuning.cut_factor %when variableHeight=cut
			vy = maxf(vy, -tuning.release_speed) %when variableHeight=clamp
%end

%if integration=moveFirst | integration=average
	var vy_before: float = vy
	vy_before = maxf(vy, -tuning.rise_limit) %when riseLimit
%end
%if integration=launchAfterGravity
	_sustains() %if variableHeight=sustain
%else
%if variableHeight=sustain
	if not _sustains():
		_fall()
%else
	_fall()
%end
%end
	vy = maxf(vy, -tuning.rise_limit) %when riseLimit
%if wallSlideSpeed
	sliding = vy >= tuning.wall_slide_speed and _is_pressing_wall(direction) %when wallSlideSpeed
	if sliding:
		vy = tuning.wall_slide_speed
		vy_before = vy %if integration=moveFirst | integration=average
%end
%if integration=accelerateFirst | integration=launchAfterGravity
	_dx = vx / tuning.tick_rate
	_dy = vy / tuning.tick_rate
%end
%if integration=moveFirst
	_dx = vx_before / tuning.tick_rate
	_dy = vy_before / tuning.tick_rate
%end
%if integration=average
	_dx = (vx_before + vx) / 2.0 / tuning.tick_rate
	_dy = (vy_before + vy) / 2.0 / tuning.tick_rate
%end


func _run(direction: int, top: float) -> void:
	vx = direction * top %when instant
%if accelerates
	var rate: float = tuning.ground_acceleration if grounded else tuning.air_acceleration
	if direction == 0:
		rate = tuning.ground_stopping if grounded else tuning.air_stopping
%if turnRate
	elif vx * direction < 0.0: %when turnRate
		rate = tuning.turn_rate
%end
%if hasLerp
	var lerp_rate: float = tuning.ground_lerp if grounded else tuning.air_lerp
	if direction == 0:
		lerp_rate = tuning.ground_stopping_lerp if grounded else tuning.air_stopping_lerp
	var difference: float = absf(direction * top - vx)
	# A lerp never arrives, so the speed takes its target once that changes the position by under 0.001 tiles.
	if difference < lerp_rate * 0.001 * tuning.tile_size:
		vx = direction * top
	rate += lerp_rate * difference
%end
	vx = move_toward(vx, direction * top, rate / tuning.tick_rate) %when accelerates
%end


func _get_jump_speed() -> float:
	var speed: float = 2.0 * tuning.jump_height / tuning.jump_rise_time %if jumpStyle=targets
	var speed: float = tuning.jump_speed %if jumpStyle=launch
	speed += tuning.speed_bonus * absf(vx) %if speedBonus
	return speed


%if jumpStyle=targets
## Sets "jumpSpeed", "gravity" or "fallMultiplier", by the height and times that give it with the other two unchanged.
func convert_jump_parameter(parameter: String, value: float) -> void:
	var rise_time: float = tuning.jump_rise_time
	var ratio: float = rise_time / tuning.jump_fall_time
	var speed: float = value if parameter == "jumpSpeed" else 2.0 * tuning.jump_height / rise_time
	var gravity: float = value if parameter == "gravity" else 2.0 * tuning.jump_height / (rise_time * rise_time)
	var multiplier: float = value if parameter == "fallMultiplier" else ratio * ratio
	tuning.jump_height = speed * speed / (2.0 * gravity)
	tuning.jump_rise_time = speed / gravity
	tuning.jump_fall_time = speed / gravity / sqrt(multiplier)
%else
## Sets "jumpHeight", "riseTime" or "fallTime", by the speed and gravity that give it with the other two unchanged.
func convert_jump_parameter(parameter: String, value: float) -> void:
	var time: float = tuning.jump_speed / tuning.gravity
	var height: float = value if parameter == "jumpHeight" else tuning.jump_speed * time / 2.0
	var rise_time: float = value if parameter == "riseTime" else time
	var fall_time: float = value if parameter == "fallTime" else time / sqrt(tuning.fall_multiplier)
	tuning.jump_speed = 2.0 * height / rise_time
	tuning.gravity = 2.0 * height / (rise_time * rise_time)
	tuning.fall_multiplier = rise_time * rise_time / (fall_time * fall_time)
%end


func _launch(speed: float) -> void:
	vy = -speed
	_coyote_ticks = 0 %if coyoteTicks
	_buffer_ticks = 0 %if bufferTicks
	_sustain_ticks = tuning.sustain_ticks %when variableHeight=sustain
	_cuttable = true %if variableHeight=cut | variableHeight=clamp


func _fall() -> void:
	# Rounding can leave a trace of speed at the very apex.
	var rising: bool = vy < -0.000000001
%if jumpStyle=targets
	var time: float = tuning.jump_rise_time if rising else tuning.jump_fall_time
	var gravity: float = 2.0 * tuning.jump_height / (time * time)
%else
	var gravity: float = tuning.gravity if rising else tuning.gravity * tuning.fall_multiplier
%end
%if hasReleaseGravity
	if not _is_held(JUMP):
		var release_factor: float = tuning.release_rise_gravity if rising else tuning.release_fall_gravity
		gravity *= release_factor
%end
%if hasFastFall
	var hurry: float = tuning.fast_fall if _is_held(DOWN) and not rising else 1.0
	gravity *= hurry
%end
%if apexSpeed
	if _is_held(JUMP) and absf(vy) < tuning.apex_speed: %if !hangsWhenReleased
	if (_is_held(JUMP) or not tuning.apex_needs_hold) and absf(vy) < tuning.apex_speed: %if hangsWhenReleased
		gravity *= tuning.apex_gravity
%end
	vy += gravity / tuning.tick_rate
%if hasFastFall
	vy = minf(vy, tuning.terminal_velocity * hurry) %when terminalVelocity
%else
	vy = minf(vy, tuning.terminal_velocity) %when terminalVelocity
%end


## A press is a stroke, and nothing rises faster than one.
func _swim() -> void:
	_interrupt()
	_run(_update_steering(), tuning.swim_speed) %if hasFacing
	_run(_horizontal(), tuning.swim_speed) %if !hasFacing
	vy = -tuning.swim_stroke if _was_pressed(JUMP) else maxf(vy, -tuning.swim_stroke)
	vy = minf(tuning.sink_speed, vy + tuning.water_gravity / tuning.tick_rate)
	_dx = vx / tuning.tick_rate
	_dy = vy / tuning.tick_rate


func _moved(hit_ceiling: bool) -> void:
	if hit_ceiling:
		vy = 0.0
		_sustain_ticks = 0 %if variableHeight=sustain


%if inheritsPlatformVelocity
## Without the limit, each hop along a platform would add its speed again.
func _leave_platform() -> void:
	var limit: float = maxf(tuning.top_speed, tuning.run_speed) %if runSpeed
	var limit: float = tuning.top_speed %if !runSpeed
	vx = maxf(-limit, minf(limit, vx)) + platform_vx
	vy += platform_vy %when platformVelocity=add
	vy += minf(platform_vy, 0.0) %when platformVelocity=addUpward


%end
func _end_jump() -> void:
	sliding = false %if wallSlideSpeed
	_coyote_ticks = 0 %if coyoteTicks
	_sustain_ticks = 0 %if variableHeight=sustain
	_cuttable = false %if variableHeight=cut | variableHeight=clamp
	_forced_ticks = 0 %if hasWallJump


## Something else has taken over: ends any jump or dash, and gives the air moves back.
func _interrupt() -> void:
	_end_jump()
	_buffer_ticks = 0 %if bufferTicks
	_air_jumps_left = tuning.air_jumps %if airJumps
	_reset_dashes(minf(tuning.dash_speed, tuning.top_speed)) %if dashes


func _climb_stride() -> float:
	return tuning.ladder_speed / tuning.tick_rate
