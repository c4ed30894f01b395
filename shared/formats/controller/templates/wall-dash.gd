%if hasFacing
var facing: int = 1
%end
%if hasWallSlide
var sliding: bool = false
%end
%if hasDash
## Ticks that are left of a dash.
var dash_ticks: int = 0
var dashes_used: int = 0
## The tuning's `dashes` at the last refill.
var _dash_limit: int = 0
var _dash_x: float = 0.0
var _dash_y: float = 0.0
%end
%if hasWallJump
## Ticks for which a wall jump steers, in the direction faced.
var _forced_ticks: int = 0
%end
%section
## Updates `facing`, and returns this tick's direction: -1, 0 or 1.
func _update_steering() -> int:
%if hasWallJump
	var direction: int = facing if _forced_ticks > 0 else _horizontal()
	_forced_ticks = maxi(0, _forced_ticks - 1)
%else
	var direction: int = _horizontal()
%end
	if direction != 0:
		facing = direction
	return direction


func _is_pressing_wall(direction: int) -> bool:
	return not grounded and direction != 0 and body.near_wall(direction, 0.0)


## The side of a wall within `reach`, or 0 if there is none. Between two walls it is the side that is faced.
func _find_wall_side(reach: float) -> int:
	if body.near_wall(facing, reach):
		return facing
	return -facing if body.near_wall(-facing, reach) else 0


func _push_off_wall(side: int, speed: float, lock_ticks: int) -> void:
	facing = -side
	vx = -side * speed
	_forced_ticks = lock_ticks


func _can_dash() -> bool:
	return _was_pressed(DASH) and dashes_used < _dash_limit and dash_ticks == 0


func _is_dash_pressed() -> bool:
	return _was_pressed(DASH) and tuning.dashes > 0


func _refill_dashes() -> void:
	dashes_used = 0
	_dash_limit = tuning.dashes


func _start_dash(ticks: int) -> void:
%if !hasVerticalDash
	if _horizontal() != 0:
		facing = _horizontal()
	_dash_x = facing
%else
	var down: int = 0
	down = _vertical() %when hasVerticalDash
	var across: int = facing if _horizontal() == 0 and down == 0 else _horizontal()
	var length: float = sqrt(0.5) if across != 0 and down != 0 else 1.0
	_dash_x = across * length
	_dash_y = down * length
	if across != 0:
		facing = across
%end
	dashes_used += 1
	dash_ticks = ticks
	_end_jump()


## The last tick still moves at the dash's speed, and leaves `end_speed` behind.
func _advance_dash(end_speed: float) -> void:
	_dx = _dash_x * tuning.dash_speed / tuning.tick_rate
	_dy = _dash_y * tuning.dash_speed / tuning.tick_rate
	dash_ticks -= 1
	var speed: float = tuning.dash_speed if dash_ticks > 0 else end_speed
	vx = _dash_x * speed
	vy = _dash_y * speed


## Ends any dash, and gives the dashes back.
func _reset_dashes(end_speed: float) -> void:
	if dash_ticks > 0:
		vx = maxf(-end_speed, minf(end_speed, vx))
	dash_ticks = 0
	_refill_dashes()


