const INACTIVE: int = 0
const ASCENDING: int = 1
const ASCENT_ENDED: int = 2
const DESCENT_BEGINNING: int = 3
const DESCENDING: int = 4
const FLOOR_CONTACT: int = 5
const ON_GROUND: int = 6
var vertical_state: int = INACTIVE
## Each direction has an accumulator of its own.
var left_speed: int = 0
var right_speed: int = 0
## Updates for which each direction has been held or, if negative, released.
var _left_clock: int = 0
var _right_clock: int = 0
var _was_wet: bool = false
%section
## Updates the velocity, and sets this update's move.
func _drive(wet: bool) -> void:
	_left_clock = _advance(_left_clock, _horizontal() < 0)
	_right_clock = _advance(_right_clock, _horizontal() > 0)
	left_speed = _accumulate(left_speed, _left_clock, tuning.left_decay_every)
	right_speed = _accumulate(right_speed, _right_clock, tuning.right_decay_every)
	vx = right_speed - left_speed

	if wet and not _was_wet and vy > 0.0:
		vy /= tuning.water_entry_divisor
	_was_wet = wet
	if _was_pressed(JUMP) and grounded:
		vy = -tuning.jump_impulse
		_sustain_ticks = tuning.sustain_updates
	elif _sustains():
		vy = -tuning.fast_sustain_speed if absf(vx) > tuning.fast_threshold else -tuning.sustain_speed
	else:
		vy += tuning.water_gravity if wet else tuning.gravity
	_dx = vx
	_dy = vy


func _advance(clock: int, holding: bool) -> int:
	return maxi(clock, 0) + 1 if holding else mini(clock, 0) - 1


func _accumulate(speed: int, clock: int, decay_every: int) -> int:
	if clock > 0:
		return mini(tuning.top_speed, speed + 1) if clock % tuning.gain_every == 0 else speed
	var since_first_loss: int = -clock - tuning.decay_delay
	return maxi(0, speed - 1) if since_first_loss >= 0 and since_first_loss % decay_every == 0 else speed


func _stop_running() -> void:
	left_speed = 0
	right_speed = 0


func _moved(hit_ceiling: bool) -> void:
	if hit_ceiling:
		vy = 0.0
		_sustain_ticks = 0
	var before: int = vertical_state
	if grounded:
		vertical_state = ON_GROUND if before == INACTIVE or before >= FLOOR_CONTACT else FLOOR_CONTACT
	elif vy < 0.0:
		vertical_state = ASCENDING
	elif hit_ceiling or before == ASCENDING:
		vertical_state = ASCENT_ENDED
	else:
		vertical_state = DESCENDING if before == DESCENT_BEGINNING or before == DESCENDING else DESCENT_BEGINNING


## A ladder or a spring has taken over.
func _interrupt() -> void:
	_sustain_ticks = 0
	vertical_state = ASCENDING if vy < 0.0 and not climbing else INACTIVE
	if climbing:
		_stop_running()


func _climb_stride() -> float:
	return tuning.ladder_speed
