const LEFT: int = 1
const RIGHT: int = 2
const JUMP: int = 4
const RUN: int = 8
const UP: int = 16
const DOWN: int = 32
const DASH: int = 64
const _NO_LADDER: int = 1000000

var vx: float = 0.0
var vy: float = 0.0
var grounded: bool = false
var climbing: bool = false
## In tiles. A box this close to a cell's edge is flush with it, not inside.
var skin: float = 0.000001
## In tiles a second.
var conveyor_speed: float = {{conveyorSpeed}}
## The share of each change of speed that takes effect on ice.
var ice_traction: float = {{iceTraction}}
%if inheritsPlatformVelocity
## Set these before `step`: whether a platform has carried the player on this tick, and its velocity.
var is_carried: bool = false
var platform_vx: float = 0.0
var platform_vy: float = 0.0
%end
%insert wallDashState
%insert state
var _has_started: bool = false %if airJumps | hasDash
## On the tick of leaving a ladder, the player may be grounded with no floor.
var _has_left_ladder: bool = false
var _held: int = 0
var _pressed: int = 0
## This tick's move.
var _dx: float = 0.0
var _dy: float = 0.0
var _coyote_ticks: int = 0
var _buffer_ticks: int = 0
var _sustain_ticks: int = 0


## Plays one tick. `buttons` is the sum of those that are held, such as RIGHT + JUMP.
func step(buttons: int) -> void:
%if airJumps | hasDash
	if not _has_started:
		_has_started = true
		_interrupt()
%end
	_pressed = buttons & ~_held
	_held = buttons
	var was_climbing: bool = climbing %if !hasRoundBody
	if _climb():
		return
	_has_left_ladder = was_climbing %if !hasRoundBody
	var top: float = body.box_top()
	_drop_through() %when dropThrough
	var is_wet: bool = _is_wet() %if senseWater
	_ride_conveyor()
	var is_slipping: bool = grounded and stands_on("ice") %if !hasDash
	var is_slipping: bool = grounded and dash_ticks == 0 and not _is_dash_pressed() and stands_on("ice") %if hasDash
	var vx_before: float = vx
	_drive(is_wet) %if senseWater
	_drive() %if !senseWater
	if is_slipping:
		_apply_traction(vx_before)
%if uphillSpeed=projected | uphillSpeed=constant
	if grounded and _dy >= 0.0 and _dx != 0.0:
		_scale_for_slope()
%end
	_move()
%if inheritsPlatformVelocity
	if is_carried and _is_in_free_flight and not grounded: %when inheritsPlatformVelocity
		_leave_platform()
%end
	if body.box_top() > top and _overlaps("spring", body.box_left(), body.box_top(), tuning.body_width, tuning.body_height):
		bounce(body.get_spring_speed())


%insert rules


%insert wallDashRules
## Throws the player upward, as a spring or a stomp does. A speed of 0 stands for the tuning's spring speed.
func bounce(tiles_per_second: float) -> void:
	var speed: float = tiles_per_second * tuning.tile_size
	speed /= 60.0 %if model=classic
	speed /= tuning.tick_rate %if model=recovered
	vy = -speed if speed > 0.0 else -tuning.spring_speed
	grounded = false
	_interrupt()


## A conveyor carries the player without changing `vx`. Opposite ones cancel.
func _ride_conveyor() -> void:
	if grounded and stands_on("conveyorLeft") != stands_on("conveyorRight"):
		var direction: int = 1 if stands_on("conveyorRight") else -1
		var carry: float = conveyor_speed / tuning.tick_rate * tuning.tile_size
		body.move_x(direction * carry)
		body.snap_to_floor(body.box_top(), minf(carry, tuning.tile_size / 2.0))


## Scales this tick's change of speed. Braking that would be instant ends below 0.001 tiles a tick.
func _apply_traction(vx_before: float) -> void:
	var vx_per_step: float = tuning.tick_rate %if model=kinematic | model=climber
	var vx_per_step: float = tuning.speed_unit / _frames() %if model=classic
	var vx_per_step: float = 1.0 %if model=recovered
	var speed: float = vx_before + (vx - vx_before) * ice_traction
	vx = 0.0 if vx == 0.0 and absf(speed) < 0.001 * tuning.tile_size * vx_per_step else speed
	_dx = vx / vx_per_step


func _scale_for_slope() -> void:
	var direction: int = 1 if _dx > 0.0 else -1
	var slope: float = body.get_floor_slope(direction)
	var rise: float = maxf(slope, 0.0) %if uphillSpeed=projected
	_dx /= 1.0 + rise * rise %when uphillSpeed=projected
	_dx /= sqrt(1.0 + slope * slope) %when uphillSpeed=constant


func _move() -> void:
	if body.move_x(_dx):
		vx = 0.0
		_stop_running() %if model=recovered
%if cornerCorrection
	if _dy < 0.0 and not body.can_move(0.0, _dy):
		_correct_corner()
%end
	var was_grounded: bool = grounded and not _has_left_ladder
	var from_top: float = body.box_top()
	var stopped: bool = body.move_y(_dy, false)
	grounded = (grounded and body.is_supported()) if _dy == 0.0 else (stopped and _dy > 0.0)
	if was_grounded and not grounded and _dy >= 0.0:
		grounded = body.snap_to_floor(from_top, minf(absf(_dx), tuning.tile_size / 2.0))
	if grounded:
		vy = 0.0
%if inheritsPlatformVelocity
	if stopped:
		_is_in_free_flight = false
%end
	_moved(stopped and _dy < 0.0) %when ceilingEndsRise


## A head that only clips a corner slides past it, though never against the run.
func _correct_corner() -> void:
	if vx <= 0.0 and _slip(-1):
		return
	if vx >= 0.0:
		_slip(1)


func _slip(side: int) -> bool:
	var shift: float = body.get_corner_shift(side, _dy, tuning.corner_correction)
	if absf(shift) > tuning.corner_correction or not body.can_move(shift, _dy):
		return false
	body.move_x(shift)
	return true


## Down and jump together drop through a one-way floor.
func _drop_through() -> void:
	if not (grounded and _is_held(DOWN) and _was_pressed(JUMP)):
		return
	if _is_over("solid") or _is_over("ice") or _is_over("conveyorLeft") or _is_over("conveyorRight"):
		return
	if _is_over("oneWay") or (_is_over("ladder") and not _touches("ladder", _bottom_row(), _bottom_row())):
		body.sink()
		grounded = false
		_pressed -= JUMP
		_interrupt()


func _is_over(kind: String) -> bool:
	return stands_on(kind) or (_has_left_ladder and _touches(kind, _bottom_row() + 1, _bottom_row() + 1))


## Plays the tick if the player is on a ladder, and says whether it did.
func _climb() -> bool:
	if not climbing and not _grabs():
		return false
	var column: int = _ladder_column()
	if column == _NO_LADDER or _was_pressed(JUMP):
		if climbing:
			_let_go()
			# A ladder is ground to jump from.
			grounded = grounded or _was_pressed(JUMP)
		return false

	climbing = true
	_interrupt()
	var stride: float = _climb_stride()
	_dx = _horizontal() * stride
	_dy = _vertical() * stride
	if _horizontal() == 0 and _vertical() != 0:
		var middle: float = (column + 0.5) * tuning.tile_size - tuning.body_width / 2.0
		_dx = move_toward(body.box_left(), middle, stride) - body.box_left()
	vx = 0.0 if body.move_x(_dx) else _dx / stride * tuning.ladder_speed
	vx *= tuning.speed_unit %if speedUnit
	var stopped: bool = body.move_y(_dy, true)
	vy = 0.0 if stopped else _vertical() * tuning.ladder_speed
	grounded = stopped and _dy > 0.0
	if (grounded and not stands_on("ladder")) or _ladder_column() == _NO_LADDER:
		_let_go()
	return true


func _grabs() -> bool:
	if _vertical() == 0 or _was_pressed(JUMP):
		return false
	# Up is often still held from the climb, and must not undo the jump that left it.
	if vy < 0.0 and not _was_pressed(UP + DOWN):
		return false
	return _vertical() < 0 or not grounded or stands_on("ladder")


func _let_go() -> void:
	climbing = false
	vx = 0.0
	vy = 0.0


## The nearest ladder that the box overlaps or, when going down, stands on.
func _ladder_column() -> int:
	var bottom: int = _first_cell(body.box_top() + tuning.body_height) if _vertical() > 0 else _bottom_row()
	var middle: float = (body.box_left() + tuning.body_width / 2.0) / tuning.tile_size - 0.5
	var nearest: int = _NO_LADDER
	for column in range(_first_cell(body.box_left()), _right_column() + 1):
		for row in range(_top_row(), bottom + 1):
			if body.cell_kind(column, row) == "ladder" and absf(column - middle) < absf(nearest - middle):
				nearest = column
	return nearest


## Counts down the coyote time, and says whether a jump from the ground is allowed on this tick.
func _has_footing(coyote: int) -> bool:
	var allowed: bool = grounded or _coyote_ticks > 0
	_coyote_ticks = coyote if grounded else maxi(0, _coyote_ticks - 1)
	return allowed


## Counts down the jump buffer, and says whether a jump is wanted on this tick.
func _wants_jump(buffer: int) -> bool:
	var wanted: bool = _was_pressed(JUMP) or _buffer_ticks > 0
	_buffer_ticks = buffer if _was_pressed(JUMP) else maxi(0, _buffer_ticks - 1)
	return wanted


## Counts down the sustain, which a release ends, and says whether it holds on this tick.
func _sustains() -> bool:
	var holds: bool = _is_held(JUMP) and _sustain_ticks > 0
	_sustain_ticks = _sustain_ticks - 1 if holds else 0
	return holds


## The last tick's buttons as Foothold writes them, such as "RJ".
func letters() -> String:
	var text: String = ""
	text += "L" if _is_held(LEFT) else ""
	text += "R" if _is_held(RIGHT) else ""
	text += "U" if _is_held(UP) else ""
	text += "D" if _is_held(DOWN) else ""
	text += "J" if _is_held(JUMP) else ""
	text += "S" if _is_held(RUN) else ""
	text += "X" if _is_held(DASH) else ""
	return "-" if text == "" else text


func _is_held(button: int) -> bool:
	return (_held & button) != 0


func _was_pressed(button: int) -> bool:
	return (_pressed & button) != 0


func _horizontal() -> int:
	return _axis(LEFT, RIGHT)


func _vertical() -> int:
	return _axis(UP, DOWN)


## Opposite buttons cancel.
func _axis(negative: int, positive: int) -> int:
	if _is_held(negative) == _is_held(positive):
		return 0
	return 1 if _is_held(positive) else -1


func _is_wet() -> bool:
	var x: float = body.box_left() + tuning.body_width / 2.0
	var y: float = body.box_top() + tuning.body_height / 2.0
	if body.cell_kind(_first_cell(x), _first_cell(y)) == "water":
		return true
	var size: float = 2.0 * skin * tuning.tile_size
	return body.overlaps_shape("water", x, y, size, size)


## Whether the outline that hazards test overlaps a tile or shape of this kind, such as "hazard" or "hurt".
func hurtbox_touches(kind: String) -> bool:
	var width: float = tuning.body_width %if !hasHurtbox
	var height: float = tuning.body_height %if !hasHurtbox
	var width: float = get_hurtbox_width() %if hasHurtbox
	var height: float = get_hurtbox_height() %if hasHurtbox
	var left: float = body.box_left() + (tuning.body_width - width) / 2.0
	var top: float = body.box_top() + (tuning.body_height - height)
%if hasRoundHurtbox
	if not _overlaps(kind, left, top, width, height):
		return false
	var radius_x: float = width / 2.0
	var radius_y: float = height / 2.0
	radius_x = minf(radius_x, radius_y) %if hurtboxShape=capsule
	radius_y = radius_x %if hurtboxShape=capsule
	# Rectangles fill the outline. Their corners are on a circle just inside Foothold's, which is made of chords.
	for index in range(1, 16):
		var tangent: float = index / 16.0
		var scale: float = 0.98 / (1.0 + tangent * tangent)
		var inset_x: float = radius_x * (1.0 - scale * (1.0 - tangent * tangent))
		var inset_y: float = radius_y * (1.0 - scale * 2.0 * tangent)
		if _overlaps(kind, left + inset_x, top + inset_y, width - 2.0 * inset_x, height - 2.0 * inset_y):
			return true
	return false
%else
	return _overlaps(kind, left, top, width, height)
%end


%if hasHurtbox
## The hurtbox is centred on the body, and stands on its feet.
func get_hurtbox_width() -> float:
	return tuning.hurtbox_width if tuning.hurtbox_width > 0.0 else tuning.body_width


func get_hurtbox_height() -> float:
	return tuning.hurtbox_height if tuning.hurtbox_height > 0.0 else tuning.body_height


%end
## Whether a tile or shape of this kind is directly under the feet.
func stands_on(kind: String) -> bool:
	var feet: float = body.box_top() + tuning.body_height
	var row: int = _bottom_row() + 1
	var is_in_row: bool = _touches(kind, row, row)
%if hasRoundBody
	if kind != "ladder":
		is_in_row = body.cell_kind(_first_cell(body.box_left() + tuning.body_width / 2.0), row) == kind
%end
	if is_in_row and _first_cell(feet) == row:
		return true
	return body.is_on_shape(kind)


func _overlaps(kind: String, left: float, top: float, width: float, height: float) -> bool:
	for column in range(_first_cell(left), _last_cell(left + width) + 1):
		for row in range(_first_cell(top), _last_cell(top + height) + 1):
			if body.cell_kind(column, row) == kind:
				return true
	return body.overlaps_shape(kind, left, top, width, height)


func _touches(kind: String, top: int, bottom: int) -> bool:
	for column in range(_first_cell(body.box_left()), _right_column() + 1):
		for row in range(top, bottom + 1):
			if body.cell_kind(column, row) == kind:
				return true
	return false


func _top_row() -> int:
	return _first_cell(body.box_top())


func _bottom_row() -> int:
	return _last_cell(body.box_top() + tuning.body_height)


func _right_column() -> int:
	return _last_cell(body.box_left() + tuning.body_width)


## The first column or row overlapped by a box that starts at `edge`.
func _first_cell(edge: float) -> int:
	return floori(edge / tuning.tile_size + skin)


## The last column or row overlapped by a box that ends at `edge`.
func _last_cell(edge: float) -> int:
	return ceili(edge / tuning.tile_size - skin) - 1
