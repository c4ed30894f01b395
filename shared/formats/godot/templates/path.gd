extends CollisionObject2D
## Moves a platform or a hazard round a loop, in step with Foothold's ticks. It was exported with the scene.
## The metadata "properties" has each leg's pathSeconds, pathEasing and pathArcDegrees, and any offsetSeconds and
## pathTrigger. Set Physics Ticks per Second to the profile's tick rate.

## Offsets from the node's position in the scene.
@export var waypoints := PackedVector2Array()

## Godot's `ease` curve for each of Foothold's easings.
const EASE_CURVES := {"linear": 1.0, "easeIn": 2.0, "easeOut": 0.5, "easeInOut": -2.0}

## The number of ticks for which it has moved.
var tick := 0
var _is_running := false
var _origin := Vector2.ZERO
var _offset_ticks := 0
var _period_ticks := 0
var _legs: Array[Dictionary] = []
var _properties := {}


func _notification(what: int) -> void:
	# Once it is in the tree, a body's moves take effect a physics step later.
	if what == NOTIFICATION_PARENTED and _legs.is_empty():
		_start_path()


func _start_path() -> void:
	_properties = get_meta("properties", {})
	for index in waypoints.size():
		var leg := {
			"ticks": maxi(1, _convert_to_ticks(float(_get_leg_value("pathSeconds", index, "1")))),
			"curve": EASE_CURVES[_get_leg_value("pathEasing", index, "linear")],
			"half_angle": deg_to_rad(float(_get_leg_value("pathArcDegrees", index, "0"))) / 2.0,
		}
		_legs.append(leg)
		_period_ticks += leg.ticks
	_offset_ticks = _convert_to_ticks(_properties.get("offsetSeconds", 0.0))
	_is_running = not _properties.has("pathTrigger")
	_origin = position
	position = _origin + get_offset(0)
	# After the player, so that a landing starts the path on the next tick.
	process_physics_priority = 1


func _physics_process(_delta: float) -> void:
	if not _is_running:
		return
	tick += 1
	position = _origin + get_offset(tick)
	if tick % _period_ticks == 0 and _properties.get("pathTrigger") == "stoodOn":
		_is_running = false


## Starts one loop of a path that waits to be stood on. The exported player calls it.
func notify_stood_on() -> void:
	if _properties.get("pathTrigger") == "stoodOn":
		_is_running = true


## Runs or pauses a path that waits for the switch of this colour.
func set_switch(color: String, is_on: bool) -> void:
	if _properties.get("pathTriggerColor") == color:
		_is_running = is_on


func get_offset(at_tick: int) -> Vector2:
	var phase := posmod(at_tick + _offset_ticks, _period_ticks)
	var index := 0
	while phase >= _legs[index].ticks:
		phase -= _legs[index].ticks
		index += 1
	var leg := _legs[index]
	var fraction := ease(float(phase) / leg.ticks, leg.curve)
	var chord := waypoints[(index + 1) % waypoints.size()] - waypoints[index]
	if is_zero_approx(leg.half_angle):
		return waypoints[index] + chord * fraction
	# The chord to a point of an arc is the leg's chord, scaled and rotated.
	var chord_scale: float = sin(fraction * leg.half_angle) / sin(leg.half_angle)
	return waypoints[index] + chord.rotated((fraction - 1.0) * leg.half_angle) * chord_scale


## The item for one leg in a comma-separated property. A short list repeats its last item.
func _get_leg_value(property: String, index: int, default_value: String) -> String:
	var items := str(_properties.get(property, default_value)).split(",")
	return items[mini(index, items.size() - 1)].strip_edges()


func _convert_to_ticks(seconds: float) -> int:
	return floori(seconds * Engine.physics_ticks_per_second + 0.5)
