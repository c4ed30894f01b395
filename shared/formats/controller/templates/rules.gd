extends Node
## Plays the rules of a level that Foothold exported: hazards, goals, coins, keys, doors, switches, abilities,
## power-ups, teleporters, stomps, and shapes that crumble or break. Add it as a child of the body that has player_2d.gd.
## The player stops on `won` and `died`. Connect them to go on, as by reloading the scene.

signal won
signal died
## A coin, a key or an ability was taken. Its marker is then hidden.
signal collected(marker: Node2D)

const BIG_HEIGHT := {{bigHeight}}
const HIT_POINTS := {{hitPoints}}
const TRANSFORM_TICKS := {{transformTicks}}
const INVINCIBLE_TICKS := {{invincibleTicks}}
const MAX_POWER := 2
const DEFAULT_COLOR := "{{defaultColor}}"
## In tiles. A door opens, and a block breaks, from this far.
const REMOVAL_REACH := {{removalReach}}
const MARKER_KINDS := ["coin", "key", "ability", "switch", "goal", "teleporter"]
const SHAPE_ROLES := {{shapeRoles}}

## "playing", "won" or "dead".
var outcome := "playing"
var coin_count := 0
## By colour.
var key_counts := {}
## By colour: whether the switch is on.
var switch_states := {}
## 0 is Small, 1 is Big and 2 is Fire.
var power := 0

var _level: Node
var _total_coin_count := 0
var _markers_by_cell := {}
var _previous_cells: Array[Vector2i] = []
var _previous_feet_y := INF
var _shapes: Array[Node] = []
## By the name of a property: the shapes that have it.
var _shapes_by_property := {}
var _removed_shapes := {}
## By shape: the tick on which it was landed on.
var _crumble_ticks := {}
var _tick := 0
var _is_frozen := false
var _small_height := 0.0
var _pending_growth := 0
var _hit_count := 0
var _invincible_ticks := 0

@onready var _player := get_parent()


func _ready() -> void:
	if not _player.is_node_ready():
		await _player.ready
	if not _player.tiles:
		push_error("The rules need a level that Foothold exported: no node is in the group \"collision\".")
		return
	_level = _player.tiles.get_parent()
	for kind in MARKER_KINDS:
		for marker in _list_nodes(kind):
			_markers_by_cell.get_or_add(_player.tiles.local_to_map(marker.position), []).append(marker)
	_total_coin_count = _list_nodes("coin").size()
	for role in SHAPE_ROLES:
		_shapes.append_array(_list_nodes(role))
	for shape in _shapes:
		for property: String in shape.get_meta("properties", {}):
			_shapes_by_property.get_or_add(property, []).append(shape)
	_previous_cells = _list_overlapped_cells()
	_update_shapes()
	_player.ticked.connect(_on_ticked)
	_player.crushed.connect(_end_game.bind("dead"))


func _on_ticked() -> void:
	if not _is_frozen and outcome == "playing":
		_apply_rules()
	var was_frozen := _is_frozen
	_is_frozen = _player.frozen_ticks > 0
	if _is_frozen != was_frozen:
		for shape in _shapes:
			shape.set_physics_process(not _is_frozen)


## In Foothold's order: a hazard beats a goal.
func _apply_rules() -> void:
	_tick += 1
	_invincible_ticks = maxi(0, _invincible_ticks - 1)
	_start_crumbling()
	_stomp_enemy()
	_break_blocks()
	var cells := _list_overlapped_cells()
	_take_power_ups(cells)
	if _player.motion.hurtbox_touches("hurt"):
		_take_hit()
	if _player.motion.hurtbox_touches("hazard") or _has_fallen_out() or cells.any(_is_beyond_edge.bind("deadly")):
		_end_game("dead")
	if outcome != "playing":
		return
	var entered_cells := cells.filter(func(cell): return cell not in _previous_cells)
	_previous_cells = cells
	_collect_items(cells)
	_toggle_switches(entered_cells)
	_open_doors()
	if _list_markers("goal", cells).any(_is_goal_open) or cells.any(_is_beyond_edge.bind("exit")):
		_end_game("won")
		return
	_teleport_player(entered_cells)
	_apply_growth()
	_update_shapes()
	_previous_feet_y = _get_feet_y()


func _end_game(new_outcome: String) -> void:
	if outcome != "playing":
		return
	outcome = new_outcome
	_player.set_physics_process(false)
	(won if outcome == "won" else died).emit()


func _has_fallen_out() -> bool:
	var bottom: float = _level.get_meta("height", INF) * _player.tuning.tile_size
	return _player.box_top() >= bottom and _level.get_meta("edgeBottom", "") != "exit"


## Whether `cell` is beyond an edge of the level whose kind is `edge_kind`.
func _is_beyond_edge(cell: Vector2i, edge_kind: String) -> bool:
	var edge := ""
	if cell.x < 0 or cell.x >= _level.get_meta("width", INF):
		edge = "edgeLeft" if cell.x < 0 else "edgeRight"
	elif cell.y < 0 or cell.y >= _level.get_meta("height", INF):
		edge = "edgeTop" if cell.y < 0 else "edgeBottom"
	return edge != "" and _level.get_meta(edge, "") == edge_kind


func _is_goal_open(goal: Node) -> bool:
	var required_coins = _get_property(goal, "requiredCoins", 0)
	var required_key = _get_property(goal, "requiredKey")
	var has_key: bool = required_key == null or key_counts.get(required_key, 0) > 0
	return has_key and coin_count >= (_total_coin_count if required_coins is String else required_coins)


func _collect_items(cells: Array) -> void:
	for coin in _list_markers("coin", cells):
		coin_count += 1
		_remove_marker(coin)
	for key in _list_markers("key", cells):
		var color: String = _get_property(key, "color", DEFAULT_COLOR)
		key_counts[color] = key_counts.get(color, 0) + 1
		_remove_marker(key)
	for ability in _list_markers("ability", cells):
		var values := {}
		for property: String in ability.get_meta("properties", {}):
			if property.begins_with("values."):
				values[property] = _get_property(ability, property)
		_player.motion.gain_ability(values)
		_remove_marker(ability)


func _remove_marker(marker: Node2D) -> void:
	_markers_by_cell[_player.tiles.local_to_map(marker.position)].erase(marker)
	marker.hide()
	collected.emit(marker)


func _toggle_switches(entered_cells: Array) -> void:
	for marker in _list_markers("switch", entered_cells):
		var color: String = _get_property(marker, "color", DEFAULT_COLOR)
		switch_states[color] = _get_property(marker, "once", false) or not switch_states.get(color, false)
		for shape in _shapes:
			if shape.has_method("set_switch"):
				shape.set_switch(color, switch_states[color])


func _open_doors() -> void:
	if not key_counts.values().any(func(count): return count > 0):
		return
	for door in _list_touched_shapes(_get_box().grow(REMOVAL_REACH * _player.tuning.tile_size), "lockColor"):
		var color: String = _get_property(door, "lockColor")
		if key_counts.get(color, 0) > 0:
			key_counts[color] -= int(_get_property(door, "lockConsumesKey", false))
			_remove_shape(door)


func _teleport_player(entered_cells: Array) -> void:
	for teleporter in _list_markers("teleporter", entered_cells):
		if _get_property(teleporter, "toX") == null or _get_property(teleporter, "toLevel") != null:
			continue
		var cell := Vector2(_get_property(teleporter, "toX"), _get_property(teleporter, "toY"))
		var feet: Vector2 = (cell + Vector2(0.5, 1.0)) * _player.tuning.tile_size
		_player.place_feet(feet.x, feet.y)
		_previous_cells = _list_overlapped_cells()
		return


func _start_crumbling() -> void:
	if not _player.motion.grounded:
		return
	var box := _get_box()
	var sole := Rect2(box.position.x, box.end.y, box.size.x, REMOVAL_REACH * _player.tuning.tile_size)
	for shape in _list_touched_shapes(sole, "crumbleDelaySeconds"):
		if shape is PhysicsBody2D and not _is_inside(shape):
			_crumble_ticks.get_or_add(shape, _tick)


## Whether the body is passing through `shape`, and so does not stand on it.
func _is_inside(shape: Node) -> bool:
	return shape in _list_touched_shapes(_get_box(), "crumbleDelaySeconds")


## Coming down on an enemy's upper half bounces the player, and starts its crumbling.
func _stomp_enemy() -> void:
	if _get_feet_y() <= _previous_feet_y:
		return
	for enemy in _list_touched_shapes(_get_box(), "bounceSpeed"):
		var centre := PhysicsServer2D.area_get_transform(enemy.get_rid()).origin
		if _previous_feet_y > centre.y / _player.tiles.tile_set.tile_size.y * _player.tuning.tile_size:
			continue
		_player.move_y(-_measure_depth(enemy), false)
		_player.motion.bounce(_get_property(enemy, "bounceSpeed") * _level.get_meta("cellsPerTile", 1))
		if _get_property(enemy, "crumbleDelaySeconds") != null:
			_crumble_ticks.get_or_add(enemy, _tick)
		return


## Bisects for the rise that takes the body out of `enemy`.
func _measure_depth(enemy: Node) -> float:
	var overlapping_rise := 0.0
	var clear_rise: float = 2.0 * _player.tuning.tile_size
	for _step in 16:
		var box := _get_box()
		var rise := (overlapping_rise + clear_rise) / 2.0
		box.position.y -= rise
		if enemy in _list_touched_shapes(box, "bounceSpeed"):
			overlapping_rise = rise
		else:
			clear_rise = rise
	return clear_rise


func _break_blocks() -> void:
	if power == 0 or _get_feet_y() >= _previous_feet_y:
		return
	var box := _get_box()
	var reach: float = REMOVAL_REACH * _player.tuning.tile_size
	for block in _list_touched_shapes(Rect2(box.position.x, box.position.y - reach, box.size.x, reach), "breakable"):
		_remove_shape(block)


## Shows and enables the shapes that are present on the next tick.
func _update_shapes() -> void:
	for shape: Node in _shapes_by_property.get("switchColor", []) + _crumble_ticks.keys():
		var color = _get_property(shape, "switchColor")
		var is_present: bool = not _is_crumbled(shape) and shape not in _removed_shapes
		if color != null:
			is_present = is_present and switch_states.get(color, false) == (_get_property(shape, "switchPresentWhen") == "on")
		if shape.get_collision_layer_value(1) != is_present:
			_set_present(shape, is_present)


func _remove_shape(shape: Node) -> void:
	_removed_shapes[shape] = true
	_set_present(shape, false)


func _set_present(shape: Node, is_present: bool) -> void:
	shape.set_collision_layer_value(1, is_present)
	shape.visible = is_present


func _is_crumbled(shape: Node) -> bool:
	if shape not in _crumble_ticks:
		return false
	var tick_rate: float = _player.tuning.tick_rate
	var absent_ticks: int = _tick + 1 - _crumble_ticks[shape] - roundi(_get_property(shape, "crumbleDelaySeconds") * tick_rate)
	var respawn_seconds = _get_property(shape, "crumbleRespawnSeconds")
	if respawn_seconds != null and absent_ticks >= roundi(respawn_seconds * tick_rate):
		_crumble_ticks.erase(shape)
		return false
	return absent_ticks >= 0


func _take_power_ups(cells: Array[Vector2i]) -> void:
	for cell in cells:
		if _player.cell_kind(cell.x, cell.y) == "powerUp":
			_player.tiles.erase_cell(cell)
			_pending_growth += 1


## A power-up waits until there is room to grow.
func _apply_growth() -> void:
	if _pending_growth == 0 or (power == 0 and not _player.has_headroom(BIG_HEIGHT - _player.tuning.body_height)):
		return
	var new_power := mini(MAX_POWER, power + _pending_growth)
	_pending_growth = 0
	if new_power != power:
		_set_power(new_power)


func _take_hit() -> void:
	if _invincible_ticks > 0:
		return
	_invincible_ticks = INVINCIBLE_TICKS
	if power > 0:
		_set_power(0)
		return
	_hit_count += 1
	if _hit_count >= HIT_POINTS:
		_end_game("dead")


## The body changes about its feet, and everything is frozen for a while.
func _set_power(new_power: int) -> void:
	var tuning: PlayerTuning = _player.tuning.duplicate()
	if power == 0:
		_small_height = tuning.body_height
	power = new_power
	var height := maxf(BIG_HEIGHT, _small_height) if power > 0 else _small_height
%if hasHurtbox
	tuning.hurtbox_height = _player.motion.get_hurtbox_height() + height - tuning.body_height
%end
	tuning.body_height = height
	_player.motion.tuning = tuning
	_player.set_tuning(tuning)
	_player.frozen_ticks = TRANSFORM_TICKS


func _get_feet_y() -> float:
	return _player.box_top() + _player.tuning.body_height


## In the tuning's units.
func _get_box() -> Rect2:
	return Rect2(_player.box_left(), _player.box_top(), _player.tuning.body_width, _player.tuning.body_height)


func _list_overlapped_cells() -> Array[Vector2i]:
	var tile_size: float = _player.tuning.tile_size
	var box := _get_box().grow(-_player.motion.skin * tile_size)
	var cells: Array[Vector2i] = []
	for y in range(floori(box.position.y / tile_size), ceili(box.end.y / tile_size)):
		for x in range(floori(box.position.x / tile_size), ceili(box.end.x / tile_size)):
			cells.append(Vector2i(x, y))
	return cells


func _list_markers(kind: String, cells: Array) -> Array:
	var markers := []
	for cell: Vector2i in cells:
		markers.append_array(_markers_by_cell.get(cell, []))
	return markers.filter(func(marker): return marker.is_in_group(kind))


## The present shapes that have `property`, and that `box` overlaps.
func _list_touched_shapes(box: Rect2, property: String) -> Array:
	if property not in _shapes_by_property:
		return []
	var colliders: Array = _player.list_colliders(box.position.x, box.position.y, box.size.x, box.size.y)
	return colliders.filter(func(collider): return collider in _shapes_by_property[property])


func _list_nodes(group: String) -> Array[Node]:
	return get_tree().get_nodes_in_group(group).filter(_level.is_ancestor_of)


func _get_property(node: Node, property: String, default_value = null):
	return node.get_meta("properties", {}).get(property, default_value)
