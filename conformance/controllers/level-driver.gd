extends SceneTree
# Loads the scene that input.json names, and prints what the engine finds in it.

var input: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
var level: Node


func _initialize() -> void:
	level = load(input.scene).instantiate()
	root.add_child(level)


func _process(_delta: float) -> bool:
	var tiles: TileMapLayer = get_first_node_in_group("collision")
	var cell_size := float(tiles.tile_set.tile_size.x)
	var cells := []
	for cell in tiles.get_used_cells():
		var query := PhysicsPointQueryParameters2D.new()
		query.position = tiles.map_to_local(cell)
		var collides := not tiles.get_world_2d().direct_space_state.intersect_point(query).is_empty()
		var kind: String = tiles.get_cell_tile_data(cell).get_custom_data("kind")
		cells.append({"x": cell.x, "y": cell.y, "kind": kind, "collides": collides})
	var markers := []
	for marker in level.get_node("Markers").get_children():
		markers.append({"kind": marker.get_groups()[0], "x": marker.position.x / cell_size, "y": marker.position.y / cell_size})
	var art_tile_count := 0
	for layer in level.find_children("*", "TileMapLayer"):
		for cell in [] if layer == tiles else layer.get_used_cells():
			art_tile_count += 1 if layer.get_cell_tile_data(cell) else 0
	var sprites := level.find_children("*", "Sprite2D").filter(func(sprite): return sprite.texture != null)
	print("level ", JSON.stringify({"cells": cells, "markers": markers, "artCount": art_tile_count + sprites.size()}))
	var described_nodes := level.find_children("*", "CollisionObject2D").filter(func(node): return node.has_meta("properties"))
	described_nodes.append_array(level.get_node("Markers").get_children())
	print("metadata ", JSON.stringify(described_nodes.map(describe_node)))
	var property_types := {}
	var properties: Dictionary = described_nodes.back().get_meta("properties", {})
	for key in properties:
		property_types[key] = type_string(typeof(properties[key]))
	print("types ", JSON.stringify(property_types))
	return true


func describe_node(node: Node) -> Array:
	return [node.get_groups()[0], node.get_meta("text", ""), node.get_meta("properties", {})]
