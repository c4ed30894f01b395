extends Node
## Serves Foothold's requests between frames. The game does not run while it waits for one.

signal frame_ended

const FootholdButtons = preload("buttons.gd")
const FootholdChannel = preload("channel.gd")
const FootholdEvents = preload("events.gd")
const FootholdGeometry = preload("geometry.gd")
const FootholdObservation = preload("observation.gd")
const FootholdPlayer = preload("player.gd")
const FootholdScreen = preload("screen.gd")
const FootholdTerrain = preload("terrain.gd")

const LAST_PRIORITY := 2147483647
## A move is a teleport if it exceeds twice the expected distance by this many pixels.
const MIN_TELEPORT_PIXELS := 16.0

var _buttons := FootholdButtons.new()
var _channel := FootholdChannel.new()
var _events := FootholdEvents.new()
var _screen := FootholdScreen.new()
var _first_request: Dictionary
var _scene: Node
var _scene_path: String
var _player_script_path: String
var _player: CharacterBody2D
## Whether `_player` was present in the last tick.
var _is_following_player := false
var _last_sample: Dictionary
var _last_position: Vector2
var _last_distance := 0.0
var _was_paused := false
var _last_physics_frame := 0
var _last_frame_microseconds := 0
## The samples of the `step` request in progress, or null.
var _samples: Variant = null
## The `observe` request in progress, or null.
var _observation: FootholdObservation


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = LAST_PRIORITY


func load_first_scene(tree: SceneTree) -> void:
	tree.node_added.connect(_events.watch_node)
	tree.node_added.connect(_screen.watch_node)
	# A window takes its size from the display as it enters the tree.
	tree.root.tree_entered.connect(_screen.resize_window.bind(tree.root))
	_first_request = _channel.read_request()
	_load_scene(tree, _first_request)


func _ready() -> void:
	var request := _first_request
	while true:
		var reply: Dictionary = await call("_handle_" + request.command, request)
		_channel.send_reply(reply)
		request = _channel.read_request()
		if request.get("command") == "open":
			await _unload_scene()
			_load_scene(get_tree(), request)


func _process(_delta: float) -> void:
	if Engine.get_physics_frames() == _last_physics_frame:
		return
	_last_physics_frame = Engine.get_physics_frames()
	if DisplayServer.get_name() != "headless":
		_wait_for_clock()
	_screen.update_notifiers()
	frame_ended.emit()


## The game called `quit`, or its window was closed.
func _exit_tree() -> void:
	if _observation:
		_channel.send_reply(_observation.get_reply())
	if _samples != null:
		_samples.append(_last_sample.merged({"events": [{"kind": "sceneChanged", "scenePath": ""}]}))
		_channel.send_reply({"samples": _samples})
	_channel.close()


## With `--fixed-fps`, the engine does not keep to real time.
func _wait_for_clock() -> void:
	var due_microseconds := _last_frame_microseconds + int(1e6 / Engine.physics_ticks_per_second)
	_last_frame_microseconds = maxi(due_microseconds, Time.get_ticks_usec())
	OS.delay_usec(maxi(0, due_microseconds - Time.get_ticks_usec()))


func _unload_scene() -> void:
	_buttons.hold_buttons(0)
	if get_tree().current_scene:
		get_tree().current_scene.queue_free()
	await frame_ended
	get_tree().paused = false
	Engine.time_scale = 1


func _load_scene(tree: SceneTree, request: Dictionary) -> void:
	_scene_path = request.scenePath
	_player_script_path = request.playerScriptPath
	var resource := load(_scene_path) as PackedScene
	_scene = resource.instantiate() if resource else null
	if _scene is CharacterBody2D:
		var body := _scene
		_scene = Node2D.new()
		_scene.add_child(body)
	if _scene:
		tree.root.add_child(_scene)
		tree.current_scene = _scene
	_events.scene = _scene


func _has_player() -> bool:
	return is_instance_valid(_player) and _player.is_inside_tree()


func _find_player() -> void:
	_player = FootholdPlayer.find_body(get_tree().root, _player_script_path)
	_events.player = _player
	_is_following_player = _player != null
	if _player:
		_reset_player_sample()


func _reset_player_sample() -> void:
	_last_sample = FootholdPlayer.sample_body(_player)
	_last_position = _player.global_position
	_last_distance = 0


func _handle_open(_request: Dictionary) -> Dictionary:
	return {"isLoaded": _scene != null, "tickRate": Engine.physics_ticks_per_second}


## Runs up to `maxTickCount` ticks, until there is a player and the tree is not paused.
func _handle_wait_for_player(request: Dictionary) -> Dictionary:
	var tick_count := 0
	_find_player()
	while not (_player and _player.can_process()) and tick_count < request.maxTickCount:
		await frame_ended
		tick_count += 1
		_find_player()
	_scene = get_tree().current_scene
	_events.scene = _scene
	_events.take_events()
	_was_paused = get_tree().paused
	var reply := {"isPaused": _was_paused, "scenePath": _scene.scene_file_path if _scene else ""}
	if _player and _player.can_process():
		var shape_nodes := FootholdGeometry.list_shape_nodes(_player).filter(func(node): return not node.disabled)
		var script: Script = _player.get_script()
		reply.isScriptBroken = script != null and not script.can_instantiate()
		reply.opened = {
			"player": _last_sample,
			"playerPath": FootholdGeometry.get_node_path(_scene, _player),
			"shapeClass": FootholdGeometry.get_shape_class(shape_nodes[0]) if shape_nodes else "",
			"elapsedTickCount": tick_count,
		}
	return reply


func _handle_add_scene(request: Dictionary) -> Dictionary:
	var resource := load(request.scenePath) as PackedScene
	if resource and is_instance_valid(_scene):
		_scene.add_child(resource.instantiate())
	return {}


func _handle_add_terrain(request: Dictionary) -> Dictionary:
	var terrain := FootholdTerrain.new()
	terrain.player = _player
	terrain.solids = request.solids
	terrain.polygons = request.polygons
	# A sibling is in the player's physics world, also under a SubViewport.
	_player.add_sibling(terrain)
	return {}


func _handle_set_actions(request: Dictionary) -> Dictionary:
	_buttons.set_actions(request.actions)
	return {"actionNames": InputMap.get_actions()}


func _handle_place_player(request: Dictionary) -> Dictionary:
	if not _has_player():
		return {}
	FootholdPlayer.place_body(_player, FootholdGeometry.to_vector(request.feet), FootholdGeometry.to_vector(request.velocity))
	_reset_player_sample()
	return {"player": _last_sample}


func _handle_sample_bodies(_request: Dictionary) -> Dictionary:
	var bodies := get_tree().root.find_children("*", "CollisionObject2D", true, false)
	var scene := get_tree().current_scene
	return {
		"bodies": bodies.filter(func(body): return not _events.is_part_of_player(body)).map(
			func(body): return FootholdGeometry.sample_body(scene, body)
		)
	}


func _handle_observe(request: Dictionary) -> Dictionary:
	for _tick in int(request.maxPausedTickCount):
		if get_tree().paused:
			await frame_ended
	if get_tree().paused:
		return {"isPaused": true}
	_screen.is_unbounded = request.get("isAllOnScreen", false)
	var observation := FootholdObservation.new(request, _player_script_path)
	_observation = observation
	if is_instance_valid(_scene) and _scene.is_inside_tree():
		await observation.observe_scene(_scene, frame_ended)
	_observation = null
	return observation.get_reply()


func _handle_step(request: Dictionary) -> Dictionary:
	var samples := []
	_samples = samples
	for buttons in request.inputs:
		var was_on_floor: bool = _last_sample.isOnFloor
		_buttons.hold_buttons(int(buttons))
		await frame_ended
		if _has_player() and is_instance_valid(_scene):
			_events.add_collisions()
		var events := _events.take_events()
		var ending: Dictionary = await _detect_ending()
		if ending:
			# A scene that is replaced frees all its areas.
			events = events.filter(func(event): return event.kind != "areaFreed" or ending.kind == "playerFreed")
			events.append(ending)
		else:
			events.append_array(_update_player())
		samples.append(_last_sample.merged({"events": events}))
		if ending or (request.stopOnLanding and _last_sample.isOnFloor and not was_on_floor):
			break
	_samples = null
	return {"samples": samples}


## Returns the event that ends a `step` request, if there is one.
func _detect_ending() -> Dictionary:
	if not is_instance_valid(_scene) or get_tree().current_scene != _scene:
		# The engine adds the next scene at the very end of the frame.
		if not get_tree().current_scene:
			await frame_ended
		_scene = get_tree().current_scene
		_events.scene = _scene
		_events.take_events()
		_is_following_player = false
		var path := _scene.scene_file_path if _scene else ""
		return {"kind": "sceneReloaded"} if path == _scene_path else {"kind": "sceneChanged", "scenePath": path.trim_prefix("res://")}
	if _has_player():
		_is_following_player = true
		return {}
	if _is_following_player:
		_is_following_player = false
		return {"kind": "playerFreed"}
	_find_player()
	return {}


func _update_player() -> Array:
	var events := []
	if get_tree().paused != _was_paused:
		events.append({"kind": "resumed" if _was_paused else "paused"})
	_was_paused = get_tree().paused
	if not _has_player():
		return events
	var speeds := [_player.velocity.length(), _player.get_real_velocity().length(), FootholdGeometry.to_vector(_last_sample.velocity).length()]
	var expected_distance := maxf(_last_distance, speeds.max() / Engine.physics_ticks_per_second)
	_last_distance = _player.global_position.distance_to(_last_position)
	if _last_distance > 2 * expected_distance + MIN_TELEPORT_PIXELS:
		events.append({"kind": "playerMoved"})
		_last_distance = 0
	_last_position = _player.global_position
	_last_sample = FootholdPlayer.sample_body(_player)
	return events
