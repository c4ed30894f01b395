extends RefCounted
## Serves one `observe` request: it runs the observer, and holds or places the player.

const FootholdGeometry = preload("geometry.gd")
const FootholdObserver = preload("observer.gd")
const FootholdPlayer = preload("player.gd")

var _request: Dictionary
var _player_script_path: String
var _scene: Node
var _player: CharacterBody2D
var _player_mode := Node.PROCESS_MODE_INHERIT
## Whether a CharacterBody2D was added since the last search for the player.
var _has_new_body := true
var _reply := {"tickCount": 0, "tracks": [], "nodes": [], "playerStates": [], "lastVisitIndex": -1}


func _init(request: Dictionary, player_script_path: String) -> void:
	_request = request
	_player_script_path = player_script_path
	_reply.standingTickCounts = request.visits.map(func(_path): return 0)


## The observation so far.
func get_reply() -> Dictionary:
	return _reply


func observe_scene(scene: Node, frame_ended: Signal) -> void:
	_scene = scene
	var tree := _scene.get_tree()
	var observer := FootholdObserver.new(_scene)
	_reply.tracks = observer.tracks
	tree.node_added.connect(_note_added_node)
	for tick in int(_request.tickCount) + 1:
		if tick > 0:
			await frame_ended
		if not is_instance_valid(_scene) or tree.current_scene != _scene or tree.paused:
			return
		_update_player(tick)
		observer.sample_tick(tick, int(_request.settleTick), _player if is_instance_valid(_player) else null)
		if tick == int(_request.settleTick):
			_reply.nodes = observer.describe_nodes()
		elif tick > int(_request.settleTick) and tick == _reply.get("playerTick"):
			_add_player_nodes(observer)
		_reply.tickCount = tick


## Adds a player that appeared after `settleTick`, and its new ancestors, to the reply's nodes.
func _add_player_nodes(observer: FootholdObserver) -> void:
	var known_paths: Array = _reply.nodes.map(func(node): return node.path)
	for node in observer.describe_nodes():
		if (_reply.playerPath + "/").begins_with(node.path + "/") and node.path not in known_paths:
			_reply.nodes.append(node)


func _note_added_node(node: Node) -> void:
	_has_new_body = _has_new_body or node is CharacterBody2D


func _find_player() -> void:
	_has_new_body = false
	_player = FootholdPlayer.find_body(_scene.get_tree().root, _player_script_path)
	if _player:
		_player_mode = _player.process_mode


func _update_player(tick: int) -> void:
	var start_tick_count := int(_request.startTickCount)
	if tick <= start_tick_count and _has_new_body and not is_instance_valid(_player):
		_find_player()
	if tick == start_tick_count and not _player and _request.visits and _request.playerScenePath:
		_scene.add_child(load(_request.playerScenePath).instantiate())
		_find_player()
	if not is_instance_valid(_player) or not _player.is_inside_tree():
		return
	if tick < start_tick_count:
		_reply.playerTick = _reply.get("playerTick", tick)
		_reply.playerPath = FootholdGeometry.get_node_path(_scene, _player)
		_reply.playerStates.append({
			"position": FootholdGeometry.format_vector(_player.global_position),
			"velocity": FootholdGeometry.format_vector(_player.velocity),
		})
	var visit_tick := tick - start_tick_count
	var visit_index := floori(visit_tick / float(_request.visitTickCount))
	var is_visiting: bool = visit_tick >= 0 and visit_index < _request.visits.size()
	var is_active: bool = is_visiting or (visit_tick < 0 and _request.isPlayerActive)
	# A disabled node is removed from the physics, so nothing detects or hurts it.
	_player.process_mode = _player_mode if is_active else Node.PROCESS_MODE_DISABLED
	if is_visiting:
		_visit_node(visit_index, visit_tick % int(_request.visitTickCount) == 0)


func _visit_node(index: int, is_first_tick: bool) -> void:
	_reply.lastVisitIndex = index
	var node := _scene.get_node_or_null(_request.visits[index])
	if not node:
		return
	var body := node.get_parent()
	var box := FootholdGeometry.get_points_box(FootholdGeometry.get_outline(node))
	if is_first_tick:
		FootholdPlayer.place_body(_player, Vector2(box.get_center().x, box.position.y - 1), Vector2.ZERO)
		return
	var collision := KinematicCollision2D.new()
	if _player.test_move(_player.global_transform, Vector2(0, 4), collision) and collision.get_collider() == body:
		_reply.standingTickCounts[index] += 1
