extends Node2D
## Replaces a scene's collision objects with test terrain. The other nodes stay, since the player may refer to them.

const FootholdGeometry = preload("geometry.gd")

var player: CharacterBody2D
var solids: Array
## Convex polygons, as arrays of points.
var polygons: Array


func _ready() -> void:
	top_level = true
	for node in get_tree().root.find_children("*", "Node2D", true, false):
		_remove_collision(node)
	var body := StaticBody2D.new()
	body.collision_layer = _select_layers()
	for solid in solids:
		body.add_child(_create_rectangle_node(Rect2(solid.x, solid.y, solid.width, solid.height)))
	for polygon in polygons:
		body.add_child(_create_polygon_node(polygon.map(FootholdGeometry.to_vector)))
	add_child(body)
	get_tree().node_added.connect(_remove_collision, CONNECT_DEFERRED)


func _create_rectangle_node(box: Rect2) -> CollisionShape2D:
	var node := CollisionShape2D.new()
	node.shape = RectangleShape2D.new()
	node.shape.size = box.size
	node.position = box.get_center()
	return node


func _create_polygon_node(points: Array) -> CollisionShape2D:
	var node := CollisionShape2D.new()
	var shape := ConvexPolygonShape2D.new()
	shape.set_point_cloud(PackedVector2Array(points))
	node.shape = shape
	return node


## The layers that block the player, except those that its areas watch for enemies. The lowest is always included.
func _select_layers() -> int:
	var layers := player.collision_mask
	for area in player.find_children("*", "Area2D", true, false):
		layers &= ~area.collision_mask
	return layers | (player.collision_mask & -player.collision_mask)


func _remove_collision(node: Variant) -> void:
	if not is_instance_valid(node) or not is_instance_valid(player):
		return
	if node == player or player.is_ancestor_of(node) or is_ancestor_of(node):
		return
	if node is TileMapLayer or node is TileMap:
		node.clear()
	elif node is CollisionObject2D:
		node.collision_layer = 0
		node.collision_mask = 0
		if not node.is_ancestor_of(player):
			node.process_mode = PROCESS_MODE_DISABLED
