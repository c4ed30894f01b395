extends RefCounted
## Collects the events of a tick that involve other nodes than the player.

const FootholdAnnouncements = preload("announcements.gd")
const FootholdGeometry = preload("geometry.gd")

const LAST_STATE_META := &"foothold_last_state"

var scene: Node
var player: CharacterBody2D
var _events := []
var _announcements := FootholdAnnouncements.new()


func _init() -> void:
	_announcements.win_announced.connect(_add_event.bind({"kind": "winAnnounced"}))


func watch_node(node: Node) -> void:
	_announcements.watch_node(node)
	if node is Area2D and not node.has_meta("foothold_watched"):
		node.set_meta("foothold_watched", true)
		# A script may have a function with the name of a signal.
		node.connect("body_entered", _add_contact.bind(node))
		node.connect("area_entered", _add_contact.bind(node))
		node.tree_exiting.connect(_add_removal.bind(node))


## Adds an event for each actor that the player's last move hit from the side or from below.
func add_collisions() -> void:
	for index in player.get_slide_collision_count():
		var collision := player.get_slide_collision(index)
		var body := collision.get_collider()
		var is_floor := collision.get_angle(player.up_direction) <= player.floor_max_angle
		if (body is CharacterBody2D or body is RigidBody2D) and body.is_inside_tree() and not is_floor:
			_add_event({"kind": "bodyTouched", "nodePath": FootholdGeometry.get_node_path(scene, body)})


func take_events() -> Array:
	var events := _events
	_events = []
	return events


func is_part_of_player(node: Node) -> bool:
	return is_instance_valid(player) and (node == player or player.is_ancestor_of(node))


func _add_contact(other: Node, area: Area2D) -> void:
	if is_part_of_player(other):
		_add_area_event("areaTouched", area)
	elif is_part_of_player(area) and other is Area2D:
		_add_area_event("areaTouched", other)


## The game's handler of a contact runs first, and may take the area out of the tree, as by changing the scene.
func _add_removal(area: Area2D) -> void:
	area.set_meta(LAST_STATE_META, _describe_area(area))
	_add_area_event("areaFreed", area)


func _describe_area(area: Area2D) -> Dictionary:
	var box := FootholdGeometry.format_box(FootholdGeometry.get_box(area))
	return {"nodePath": FootholdGeometry.get_node_path(scene, area), "box": box}


func _add_area_event(kind: String, area: Area2D) -> void:
	if is_part_of_player(area) or not is_instance_valid(scene):
		return
	var state: Dictionary = area.get_meta(LAST_STATE_META) if kind == "areaFreed" or not area.is_inside_tree() else _describe_area(area)
	_add_event(state.merged({"kind": kind}))


func _add_event(event: Dictionary) -> void:
	if not event in _events:
		_events.append(event)
