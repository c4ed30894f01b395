extends RefCounted
## Replaces the clock of `Time` in the game's scripts with one that follows the physics ticks. See patch-scripts.ts.

## The usual start-up time of a game. Scripts often use 0 for "long ago".
const START_MICROSECONDS := 1000000
## Beyond this many reads in one tick, a script is taken to wait for the clock in a loop, and each read advances it.
const MAX_READS_PER_TICK := 10000
const MICROSECONDS_PER_EXCESS_READ := 100
const SECONDS_PER_DAY := 86400.0

static var _last_frame := 0
static var _read_count := 0
static var _offset_microseconds := START_MICROSECONDS
## Rounded to the day, so that repeated runs are equal.
static var _start_unix_time := floorf(Time.get_unix_time_from_system() / SECONDS_PER_DAY) * SECONDS_PER_DAY


static func get_ticks_usec() -> int:
	var frame := Engine.get_physics_frames()
	_read_count = _read_count + 1 if frame == _last_frame else 1
	_last_frame = frame
	if _read_count > MAX_READS_PER_TICK:
		_offset_microseconds += MICROSECONDS_PER_EXCESS_READ
	return _offset_microseconds + frame * 1000000 / Engine.physics_ticks_per_second


static func get_ticks_msec() -> int:
	return get_ticks_usec() / 1000


static func get_unix_time_from_system() -> float:
	return _start_unix_time + get_ticks_usec() / 1e6
