extends CharacterBody2D %if !3d
extends CharacterBody3D %if 3d
## Moves as PlayerMotion says. Its origin is at its feet, and it makes its own collision box.
## It plays in the x-y plane, with y upward. %if 3d

## After each tick's move.
signal ticked
## A moving body has pushed the player into a wall, a floor or a ceiling. %if !3d
signal crushed %if !3d

## Change these to your own input actions.
const ACTIONS := {
	PlayerMotion.LEFT: "ui_left",
	PlayerMotion.RIGHT: "ui_right",
	PlayerMotion.UP: "ui_up",
	PlayerMotion.DOWN: "ui_down",
	PlayerMotion.JUMP: "ui_accept",
	PlayerMotion.RUN: "run", %if runSpeed
	PlayerMotion.DASH: "dash", %if dashes
}
%if runSpeed | dashes
## The key and the gamepad button for each of those actions, which is added if the project lacks it.
const DEFAULT_BINDINGS := {
	"run": [KEY_SHIFT, JOY_BUTTON_X], %if runSpeed
	"dash": [KEY_X, JOY_BUTTON_B], %if dashes
}
%end
## In scene units. The collider is this much smaller than the body on each side, so that it touches nothing at rest.
## The engine finds what is in the way, and `_cast` then measures the exact distance to it.
const INSET := 0.04 %if !3d
const INSET := 0.002 %if 3d
## In scene units. A smaller overlap is a rounding error.
const TOLERANCE := INSET / 10.0
## Rise over run. A steeper face is not ground.
const MAX_SLOPE := 1.02
## A slide down a steep face goes in steps of this many tiles, so that it does not pass the face's end.
const SLIDE_STEP := 0.03
const MAX_SLIDES := 64

@export var tuning: PlayerTuning = preload("player_tuning.tres")
%if 3d
## Optional, at the world's origin. Items named "water", "ladder" and "spring" act as such.
@export var tiles: GridMap
%else
## Optional, at the world's origin. Its tiles' custom data "kind" marks water, ladders and springs.
## Left empty, it is the first node in the group "collision".
@export var tiles: TileMapLayer
%end
## The size of a tile in the scene, where there are no tiles to ask. %if 3d | !inPixels
@export var scene_tile_size := {{sceneTile}} %if 3d | !inPixels
## Where to record positions for Foothold to compare, such as user://trace.csv.
@export var record_to := ""

var motion: PlayerMotion
## The player skips this many ticks.
var frozen_ticks := 0
%if hasHurtbox
## What your hazards should detect, with `area_entered`. It is in the group "hurtbox".
var hurtbox := Area2D.new() %if !3d
var hurtbox := Area3D.new() %if 3d
%end
%if 3d
var _collider := CollisionShape3D.new()
var _hurtbox_collider := CollisionShape3D.new() %if hasHurtbox
%else
var _collider := CollisionShape2D.new()
var _hurtbox_collider := CollisionShape2D.new() %if hasHurtbox
%end
## Scene units for each of the tuning's.
var _zoom := 1.0
## The position of the feet, in the tuning's units. It has double precision, which `global_position` lacks.
var _x := 0.0
var _y := 0.0
## The last value that was given to `global_position`. Any other was set by the game.
var _assigned_position := Vector2.INF %if !3d
var _assigned_position := Vector3.INF %if 3d
## The body's corners, relative to the feet.
var _outline := PackedVector2Array()
var _ticks_owed := 0.0
var _tick := 0
var _trace: FileAccess
%if !3d
## The moving body that the player stands on, and where it was after the last tick.
var _platform: AnimatableBody2D
var _platform_position := Vector2.ZERO
%end


## What stops a move.
class Hit:
	## How far the body can move, in the tuning's units.
	var distance: float
	## With y downward.
	var normal: Vector2
	var collider: Object


func _ready() -> void:
%if 3d
	_zoom = (tiles.cell_size.x if tiles else scene_tile_size) / tuning.tile_size
%else
	if not tiles:
		tiles = get_tree().get_first_node_in_group("collision") as TileMapLayer
%if inPixels
	if tiles:
		tuning.tile_size = tiles.tile_set.tile_size.x
%else
	_zoom = (float(tiles.tile_set.tile_size.x) if tiles else scene_tile_size) / tuning.tile_size
%end
%end
	motion = PlayerMotion.new(tuning, self)
	motion.skin = TOLERANCE / _zoom / tuning.tile_size
	_adopt_position()
	add_child(_collider)
%if hasHurtbox
	hurtbox.name = "Hurtbox"
	hurtbox.add_to_group("hurtbox")
	hurtbox.add_child(_hurtbox_collider)
	add_child(hurtbox)
%end
	_resize()
	_add_missing_actions() %if runSpeed | dashes
	if Engine.physics_ticks_per_second != tuning.tick_rate:
		push_warning("Set Physics Ticks per Second to %d, or the player will stutter." % tuning.tick_rate)
	if record_to:
		_trace = FileAccess.open(record_to, FileAccess.WRITE)
		_trace.store_line("tick,time,x,y,buttons")
%if !3d
	# A TileMapLayer makes its collision in a deferred call, and a platform's move takes effect a physics frame later.
	set_physics_process(false)
	await get_tree().physics_frame
	_find_platform()
	set_physics_process.call_deferred(true)
%end


## The motion calls this after an ability, often in an area's signal, where no collider may change.
func set_tuning(changed: PlayerTuning) -> void:
	tuning = changed
	_resize.call_deferred()


## Puts the player at rest with its feet at a position in the tuning's units, with y downward.
func place_feet(x: float, y: float) -> void:
	_move_to(x, y)
	motion.vx = 0.0
	motion.vy = 0.0
	motion.climbing = false
	motion.grounded = is_supported()


## Whether the body could be taller by `growth`, in the tuning's units.
func has_headroom(growth: float) -> bool:
	return growth <= 0.0 or _cast(0.0, -growth) == null


func _resize() -> void:
	var size := Vector2(tuning.body_width, tuning.body_height)
	var collider_size := size * _zoom - Vector2(2.0, 2.0) * INSET
	_outline = Transform2D(0.0, Vector2(0.0, -size.y / 2.0)) * _create_outline(size)
	_collider.shape = _create_box(collider_size) %if !hasRoundBody
	_collider.shape = _create_prism(_create_outline(collider_size), collider_size.x) %if hasRoundBody & 3d
	_collider.shape = _create_polygon(_create_outline(collider_size)) %if hasRoundBody & !3d
	_collider.position = _in_scene(0.0, -tuning.body_height / 2.0)
%if hasHurtbox
	_hurtbox_collider.shape = _create_box(Vector2(motion.get_hurtbox_width(), motion.get_hurtbox_height()) * _zoom)
	_hurtbox_collider.position = _in_scene(0.0, -motion.get_hurtbox_height() / 2.0)
%end


## The corners of a body of this size, relative to its centre.
## As in Foothold, each corner is four chords of a quarter turn. %if hasRoundBody
func _create_outline(size: Vector2) -> PackedVector2Array:
%if hasRoundBody
	var radii := Vector2.ONE * minf(size.x, size.y) / 2.0 %if bodyShape=capsule
	var radii := size / 2.0 %if bodyShape=circle
	var points := PackedVector2Array()
	for corner in 4:
		var centre := (size / 2.0 - radii) * Vector2.from_angle((corner + 0.5) * PI / 2.0).sign()
		for index in 5:
			var point := centre + radii * Vector2.from_angle((4 * corner + index) * PI / 8.0)
			if points.is_empty() or not (point.is_equal_approx(points[0]) or point.is_equal_approx(points[-1])):
				points.append(point)
	return points
%else
	return PackedVector2Array([-size / 2.0, Vector2(size.x, -size.y) / 2.0, size / 2.0, Vector2(-size.x, size.y) / 2.0])
%end


%if hasRoundBody & 3d
func _create_prism(outline: PackedVector2Array, depth: float) -> ConvexPolygonShape3D:
	var points := PackedVector3Array()
	for point in outline:
		points.append_array([Vector3(point.x, -point.y, depth / 2.0), Vector3(point.x, -point.y, -depth / 2.0)])
	var shape := ConvexPolygonShape3D.new()
	shape.points = points
	return shape


%end
%if hasRoundBody & !3d
func _create_polygon(outline: PackedVector2Array) -> ConvexPolygonShape2D:
	var shape := ConvexPolygonShape2D.new()
	shape.set_point_cloud(outline)
	return shape


%end
%if 3d
func _create_box(size: Vector2) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = Vector3(size.x, size.y, size.x)
%else
func _create_box(size: Vector2) -> RectangleShape2D:
	var shape := RectangleShape2D.new()
	shape.size = size
%end
	return shape


%if runSpeed | dashes
func _add_missing_actions() -> void:
	for action in DEFAULT_BINDINGS:
		if InputMap.has_action(action):
			continue
		var key := InputEventKey.new()
		key.physical_keycode = DEFAULT_BINDINGS[action][0]
		var button := InputEventJoypadButton.new()
		button.button_index = DEFAULT_BINDINGS[action][1]
		InputMap.add_action(action)
		InputMap.action_add_event(action, key)
		InputMap.action_add_event(action, button)


%end
func _physics_process(delta: float) -> void:
	_adopt_position()
	_ride_platform() %if !3d & !inheritsPlatformVelocity
	_ride_platform(delta) %if !3d & inheritsPlatformVelocity
	_resolve_overlaps()
	if _tick == 0:
		motion.grounded = is_supported()
	_ticks_owed += delta * tuning.tick_rate
	while _ticks_owed >= 0.5:
		_ticks_owed -= 1.0
		_tick += 1
		var buttons := _read_buttons()
		if frozen_ticks > 0:
			frozen_ticks -= 1
		else:
			motion.step(buttons)
		ticked.emit()
		if _trace:
			var time := _tick / tuning.tick_rate
			_trace.store_line("%d,%f,%f,%f,%s" % [_tick, time, box_left(), box_top(), motion.letters()])
			_trace.flush()
%if !3d
	_find_platform()


func _find_platform() -> void:
	var hit := _find_floor(_get_gap()) if motion.grounded or _tick == 0 else null
	_platform = hit.collider as AnimatableBody2D if hit else null
	if not _platform:
		return
	_platform_position = _get_platform_position()
	if _platform.has_method("notify_stood_on"):
		_platform.notify_stood_on()


## Where the platform collides, which may be ahead of its node.
func _get_platform_position() -> Vector2:
	return PhysicsServer2D.body_get_state(_platform.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM).origin


func _ride_platform() -> void: %if !inheritsPlatformVelocity
func _ride_platform(delta: float) -> void: %if inheritsPlatformVelocity
	var has_platform := is_instance_valid(_platform)
	var shift := (_get_platform_position() - _platform_position) / _zoom if has_platform else Vector2.ZERO
%if inheritsPlatformVelocity
	motion.is_carried = has_platform
	motion.platform_vx = shift.x / delta
	motion.platform_vy = shift.y / delta
%end
	if not has_platform:
		return
	add_collision_exception_with(_platform)
	move_x(shift.x)
	if shift.y != 0.0:
		_sweep(0.0, shift.y)
	remove_collision_exception_with(_platform)
%end


## Follows a move that the game has made, as to a checkpoint.
func _adopt_position() -> void:
	if global_position == _assigned_position:
		return
	_assigned_position = global_position
	_x = global_position.x / _zoom
	_y = global_position.y / _zoom %if !3d
	_y = -global_position.y / _zoom %if 3d


func _move_to(x: float, y: float) -> void:
	_x = x
	_y = y
	global_position = _in_scene(x, y) %if !3d
	global_position = _in_scene(x, y) + Vector3(0.0, 0.0, global_position.z) %if 3d
	_assigned_position = global_position


## Moves the body out of what has moved into it, or what it was placed in.
func _resolve_overlaps() -> void:
	var handled_bodies: Array[RID] = []
	var contact := _test_motion(Vector2.ZERO, Vector2.ZERO, handled_bodies)
	while contact:
		_leave_overlap(contact)
		handled_bodies.append(contact.get_collider_rid())
		contact = _test_motion(Vector2.ZERO, Vector2.ZERO, handled_bodies)


func _leave_overlap(contact: PhysicsTestMotionResult2D) -> void: %if !3d
func _leave_overlap(contact: PhysicsTestMotionResult3D) -> void: %if 3d
	var normal := _get_normal(contact)
	var depth := -_get_clearance(contact, Vector2.ZERO)
	var is_vertical := absf(normal.x) <= absf(normal.y) * MAX_SLOPE
	var push := Vector2(0.0, depth / normal.y) if is_vertical else Vector2(depth / normal.x, 0.0)
	if depth <= TOLERANCE / _zoom:
		return
%if !3d
	var approach := contact.get_collider_velocity().dot(normal) * get_physics_process_delta_time() / _zoom
	if _is_one_way(contact) and (push.y >= 0.0 or depth > approach + _get_gap()):
		return
%end
	if _sweep(push.x, push.y, [contact.get_collider_rid()]):
		crushed.emit() %if !3d
		return
	if push.y < 0.0:
		motion.grounded = true
		motion.vy = 0.0


func _read_buttons() -> int:
	var buttons := 0
	for button in ACTIONS:
		var action: String = ACTIONS[button]
		if Input.is_action_pressed(action) or Input.is_action_just_pressed(action):
			buttons += button
	return buttons


%if 3d
func _in_scene(dx: float, dy: float) -> Vector3:
	return Vector3(dx, -dy, 0.0) * _zoom
%else
func _in_scene(dx: float, dy: float) -> Vector2:
	return Vector2(dx, dy) * _zoom
%end


# What follows is for PlayerMotion, in the tuning's units with y downward.


func box_left() -> float:
	return _x - tuning.body_width / 2.0


func box_top() -> float:
	return _y - tuning.body_height


func move_x(dx: float) -> bool:
	var start_x := _x
	var start_y := _y
	var hit := _sweep(dx, 0.0)
	if hit == null:
		return false
	if not _is_ground(hit):
		return true
	# A slope is climbed by going up, across by the whole distance, and down again.
	var blocked_x := _x
	_move_to(start_x, start_y)
	_sweep(0.0, -absf(dx) * MAX_SLOPE - _get_gap())
	if _sweep(dx, 0.0):
		_move_to(blocked_x, start_y)
		return true
	_sweep(0.0, start_y - _y)
	return false


func move_y(dy: float, climbing: bool) -> bool:
%if !3d
	if climbing and dy > 0.0:
		var floor_hit := _find_floor(dy)
		if floor_hit and _is_ladder_top(_y + floor_hit.distance):
			_move_to(_x, _y + dy)
			return false
%end
	var target_y := _y + dy
	for _slide in MAX_SLIDES:
		var hit := _sweep(0.0, target_y - _y)
		if hit == null:
			return false
		if not (_is_steep(hit) if dy > 0.0 else _is_overhang(hit) and not climbing):
			return true
		var max_slide: float = SLIDE_STEP * tuning.tile_size
		var slide := clampf((target_y - _y) * -hit.normal.y / hit.normal.x, -max_slide, max_slide)
		var start_x := _x
		var is_wedged := _sweep(slide, 0.0) != null and absf(_x - start_x) < _get_gap()
		# At the foot of a steep face, the hit may be the face where the floor also stops the body.
		if is_wedged or (dy > 0.0 and is_supported()):
			_move_to(start_x, _y)
			return true
	return false


## A rise slides along such a face. The whole underside of a moving platform is a ceiling.
func _is_overhang(hit: Hit) -> bool:
	return absf(hit.normal.x) > hit.normal.y * MAX_SLOPE and not hit.collider.is_class("AnimatableBody2D")


%if !3d
## Whether the floor under the body at the height `y` is nothing but the top of a ladder.
func _is_ladder_top(y: float) -> bool:
	var row := roundi(y / tuning.tile_size)
	var first_column := floori((box_left() + _get_gap()) / tuning.tile_size)
	var last_column := floori((box_left() + tuning.body_width - _get_gap()) / tuning.tile_size)
	var kinds := range(first_column, last_column + 1).map(cell_kind.bind(row))
	var is_passable := func(kind: String): return kind not in ["solid", "oneWay", "ice", "conveyorLeft", "conveyorRight"]
	return absf(row * tuning.tile_size - y) < _get_gap() and "ladder" in kinds and kinds.all(is_passable)


%end
func snap_to_floor(from_top: float, run: float) -> bool:
	var reach := from_top + run * MAX_SLOPE + _get_gap() - box_top()
	var hit := _find_floor(reach) if reach > 0.0 else null
	if hit:
		_move_to(_x, _y + hit.distance)
	return hit != null


%if uphillSpeed=projected | uphillSpeed=constant
func get_floor_slope(direction: int) -> float:
	var hit := _cast(direction * 4.0 * INSET / _zoom, 0.0)
	if hit == null or not _is_ground(hit):
		hit = _find_floor(_get_gap())
	return direction * hit.normal.x / hit.normal.y if hit and _is_ground(hit) else 0.0


%end
func is_supported() -> bool:
	return _find_floor(_get_gap()) != null


%if cornerCorrection
func can_move(dx: float, dy: float) -> bool:
	return _cast(dx, 0.0) == null and _cast(0.0, dy, Vector2(dx, 0.0)) == null


%if hasRoundBody
## A round head meets a corner at an angle, so rays from the body's side find the ceiling and its end.
func get_corner_shift(side: int, dy: float, reach: float) -> float:
	if _cast(0.0, dy) == null:
		return INF
	var edge_x: float = _x - side * (tuning.body_width / 2.0 - _get_gap())
	var ceiling := _cast_ray(Vector2(edge_x, _y - tuning.body_height / 2.0), Vector2(edge_x, box_top() + dy))
	if ceiling.is_empty() or absf(ceiling.normal.x) > 0.01:
		return INF
	var y: float = ceiling.position.y / _zoom - _get_gap() %if !3d
	var y: float = -ceiling.position.y / _zoom - _get_gap() %if 3d
	var corner := _cast_ray(Vector2(edge_x + side * reach, y), Vector2(edge_x, y))
	return INF if corner.is_empty() else corner.position.x / _zoom + side * tuning.body_width / 2.0 - _x


func _cast_ray(from: Vector2, to: Vector2) -> Dictionary:
%if 3d
	var depth := Vector3(0.0, 0.0, global_position.z)
	var ray := PhysicsRayQueryParameters3D.create(_in_scene(from.x, from.y) + depth, _in_scene(to.x, to.y) + depth, collision_mask, [get_rid()])
	return get_world_3d().direct_space_state.intersect_ray(ray)
%else
	var ray := PhysicsRayQueryParameters2D.create(_in_scene(from.x, from.y), _in_scene(to.x, to.y), collision_mask, [get_rid()])
	return get_world_2d().direct_space_state.intersect_ray(ray)
%end
%else
## Finds a shift that clears the way up, and measures back from there to the corner. A sloped ceiling has no corner.
func get_corner_shift(side: int, dy: float, reach: float) -> float:
	var ceiling := _cast(0.0, dy)
	if ceiling == null or absf(ceiling.normal.x) > 0.01:
		return INF
	for fraction: float in [0.25, 0.5, 0.75, 1.0]:
		var shift := side * reach * fraction
		if _cast(0.0, dy, Vector2(shift, 0.0)) == null:
			var corner := _cast(-shift, 0.0, Vector2(shift, -ceiling.distance - 4.0 * INSET / _zoom))
			return shift - side * corner.distance if corner else shift
	return INF
%end


%end
%if hasWallJump | hasWallSlide
func near_wall(side: int, reach: float) -> bool:
	var hit := _cast(side * maxf(reach, _get_gap()), 0.0)
	if hit == null or hit.collider.is_in_group("edge"):
		return false
	return absf(hit.normal.x) > absf(hit.normal.y) * MAX_SLOPE


%end
%if !3d & dropThrough
func sink() -> void:
	var hit := _find_floor(_get_gap())
	if hit:
		_move_to(_x, _y + 2.0 * _get_one_way_depth(hit.normal))


%end
%if 3d & dropThrough
## Godot has no one-way shapes in 3D. If you build your own, let go of them here.
func sink() -> void:
	pass


%end
func is_on_shape(kind: String) -> bool:
	return overlaps_shape(kind, box_left(), box_top() + tuning.body_height, tuning.body_width, 2.0 * _get_gap())


func get_spring_speed() -> float:
	var speed := 0.0
	for spring in _list_shapes("spring", box_left(), box_top(), tuning.body_width, tuning.body_height):
		speed = maxf(speed, spring.get_meta("properties", {}).get("springSpeed", 0.0))
	return speed


func overlaps_shape(kind: String, left: float, top: float, width: float, height: float) -> bool:
	return not _list_shapes(kind, left, top, width, height).is_empty()


## The bodies and areas in the group `kind` that a rectangle overlaps.
func _list_shapes(kind: String, left: float, top: float, width: float, height: float) -> Array:
	if not get_tree().has_group(kind):
		return []
	return list_colliders(left, top, width, height).filter(func(collider): return collider.is_in_group(kind))


func list_colliders(left: float, top: float, width: float, height: float) -> Array:
%if 3d
	var query := PhysicsShapeQueryParameters3D.new()
	var space := get_world_3d().direct_space_state
%else
	var query := PhysicsShapeQueryParameters2D.new()
	var space := get_world_2d().direct_space_state
%end
	query.shape = _create_box((Vector2(width, height) * _zoom - Vector2(2.0, 2.0) * TOLERANCE).maxf(TOLERANCE))
	query.transform = query.transform.translated(_in_scene(left + width / 2.0, top + height / 2.0))
	query.collide_with_areas = true
	return space.intersect_shape(query).map(func(hit): return hit.collider).filter(func(collider): return collider is Node)


func cell_kind(column: int, row: int) -> String:
%if 3d
	var item := tiles.get_cell_item(Vector3i(column, -row - 1, 0)) if tiles else GridMap.INVALID_CELL_ITEM
	return "" if item == GridMap.INVALID_CELL_ITEM else tiles.mesh_library.get_item_name(item)
%else
	if not tiles or tiles.tile_set.get_custom_data_layer_by_name("kind") < 0:
		return ""
	var tile := tiles.get_cell_tile_data(Vector2i(column, row))
	return tile.get_custom_data("kind") if tile else ""
%end


# What follows measures moves with the engine's collision. Each move is along one axis.


## Moves until something is in the way, and returns that or null.
func _sweep(dx: float, dy: float, excluded_bodies: Array[RID] = []) -> Hit:
	var hit := _cast(dx, dy, Vector2.ZERO, excluded_bodies)
	if hit:
		_move_to(_x + signf(dx) * hit.distance, _y + signf(dy) * hit.distance)
	else:
		_move_to(_x + dx, _y + dy)
	return hit


## The ground that is within `reach` below, or null.
func _find_floor(reach: float) -> Hit:
	var hit := _cast(0.0, reach)
	return null if hit == null or _is_steep(hit) else hit


## What would stop a move that starts at `offset` from the body. It is null if the move would at most end flush.
func _cast(dx: float, dy: float, offset := Vector2.ZERO, excluded_bodies: Array[RID] = []) -> Hit:
	var length := absf(dx + dy)
	if length == 0.0:
		return null
	var direction := Vector2(signf(dx), signf(dy))
	var inset := INSET / _zoom
	var contact := _test_motion(offset, direction * (length + 3.0 * inset), excluded_bodies)
	if contact == null:
		return _cast_foot_rays(dy, offset, excluded_bodies) if dy > 0.0 else null %if !3d & !hasRoundBody
		return null %if 3d | hasRoundBody
	var hit := Hit.new()
	hit.collider = contact.get_collider()
	hit.normal = _get_normal(contact)
	var approach := -hit.normal.dot(direction)
	var clearance := _get_clearance(contact, offset)
%if !3d
	if (approach < 0.01 or hit.normal.y >= 0.0 or clearance < -_get_one_way_depth(hit.normal)) and _is_one_way(contact):
		var passed_bodies: Array[RID] = excluded_bodies.duplicate()
		passed_bodies.append(contact.get_collider_rid())
		return _cast(dx, dy, offset, passed_bodies)
%end
	if approach >= 0.01:
		hit.distance = maxf(clearance / approach, -2.0 * inset)
	else:
		# At the very end of a face, the engine reports the face that is around the corner.
		hit.distance = maxf(contact.get_collision_safe_fraction() * (length + 3.0 * inset) - inset, 0.0)
		hit.normal = -direction
	return hit if hit.distance < length - TOLERANCE / _zoom else null


%if !3d & !hasRoundBody
## Finds the end of a ledge that the collider misses: by its inset, or by a fast fall past a one-way shape's last pixels.
func _cast_foot_rays(dy: float, offset: Vector2, excluded_bodies: Array[RID]) -> Hit:
	for side: float in [-1.0, 1.0]:
		var x: float = _x + offset.x + side * (tuning.body_width / 2.0 - TOLERANCE / _zoom)
		var from := _in_scene(x, _y + offset.y - TOLERANCE / _zoom)
		var ray := PhysicsRayQueryParameters2D.create(from, from + _in_scene(0.0, dy), collision_mask, excluded_bodies)
		var result := get_world_2d().direct_space_state.intersect_ray(ray)
		if result and result.normal.is_equal_approx(Vector2.UP) and result.collider not in get_collision_exceptions():
			var hit := Hit.new()
			hit.collider = result.collider
			hit.normal = Vector2.UP
			hit.distance = _round_coordinate(result.position.y) / _zoom - _y - offset.y
			return hit
	return null


%end
## The engine's first contact on a move by `move` from `offset`, or null. Without a move, it finds an overlap.
%if 3d
func _test_motion(offset: Vector2, move: Vector2, excluded_bodies: Array[RID]) -> PhysicsTestMotionResult3D:
	var parameters := PhysicsTestMotionParameters3D.new()
	var result := PhysicsTestMotionResult3D.new()
%else
func _test_motion(offset: Vector2, move: Vector2, excluded_bodies: Array[RID]) -> PhysicsTestMotionResult2D:
	var parameters := PhysicsTestMotionParameters2D.new()
	var result := PhysicsTestMotionResult2D.new()
%end
	parameters.from = global_transform.translated(_in_scene(offset.x, offset.y))
	parameters.motion = _in_scene(move.x, move.y)
	parameters.margin = INSET / 4.0
	parameters.recovery_as_collision = move == Vector2.ZERO
	parameters.exclude_bodies = excluded_bodies
	return result if PhysicsServer2D.body_test_motion(get_rid(), parameters, result) else null %if !3d
	return result if PhysicsServer3D.body_test_motion(get_rid(), parameters, result) else null %if 3d


func _get_normal(contact) -> Vector2:
	var normal = contact.get_collision_normal()
	var planar_normal := Vector2(normal.x, normal.y) %if !3d
	var planar_normal := Vector2(normal.x, -normal.y) %if 3d
	return planar_normal.round() if absf(normal.x * normal.y) < 0.001 else planar_normal


## The distance from the contact's face to the body at `offset`, along the normal. It is negative in an overlap.
func _get_clearance(contact, offset: Vector2) -> float:
	var normal := _get_normal(contact)
	var point = contact.get_collision_point()
	var is_axis_aligned := normal.x * normal.y == 0.0
	var x: float = (_round_coordinate(point.x) if is_axis_aligned else point.x) / _zoom
	var y: float = (_round_coordinate(point.y) if is_axis_aligned else point.y) / _zoom
	y = -y %if 3d
	var extent := INF
	for corner in _outline:
		extent = minf(extent, corner.dot(normal))
	return extent + (_x + offset.x - x) * normal.x + (_y + offset.y - y) * normal.y


## Removes the single-precision error from a scene coordinate that is meant to be whole.
func _round_coordinate(value: float) -> float:
	return roundf(value) if absf(value - roundf(value)) < TOLERANCE / 2.0 else value


%if !3d
func _is_one_way(contact: PhysicsTestMotionResult2D) -> bool:
	var collider := contact.get_collider()
	if collider is CollisionObject2D:
		var shape_owner: int = collider.shape_find_owner(contact.get_collider_shape())
		return collider.is_shape_owner_one_way_collision_enabled(shape_owner)
	if collider is not TileMapLayer:
		return false
	# The contact may be on the boundary between two tiles.
	for angle: float in [-1.0, 1.0]:
		var inner_point := contact.get_collision_point() - contact.get_collision_normal().rotated(angle) / 2.0
		var tile: TileData = collider.get_cell_tile_data(collider.local_to_map(collider.to_local(inner_point)))
		for layer: int in collider.tile_set.get_physics_layers_count() if tile else 0:
			if tile.get_collision_polygons_count(layer) > 0 and tile.is_collision_polygon_one_way(layer, 0):
				return true
	return false


## A one-way face with this normal no longer stops a body that is deeper in it than this.
func _get_one_way_depth(normal: Vector2) -> float:
	return (TOLERANCE if normal.x == 0.0 else 2.0 * INSET) / _zoom


%end
## The least distance that is more than a rounding error.
func _get_gap() -> float:
	return 3.0 * TOLERANCE / _zoom


func _is_ground(hit: Hit) -> bool:
	return absf(hit.normal.x) <= -hit.normal.y * MAX_SLOPE


## Whether the face looks upward and is not ground.
func _is_steep(hit: Hit) -> bool:
	return hit.normal.y < 0.0 and not _is_ground(hit)
