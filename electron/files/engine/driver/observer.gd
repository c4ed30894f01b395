extends RefCounted
## Logs how a scene's collision shapes and tile layers move and change. See shared/engine/observation.ts.

const FootholdGeometry = preload("geometry.gd")

const MAX_STATE_COUNT := 16
const MAX_TRACK_COUNT := 20000
## Reading a layer's cells is slow, so they are compared only at this interval.
const TILE_INTERVAL_TICKS := 60
## Equals `POSITION_UNITS_PER_PIXEL`.
const POSITION_UNITS_PER_PIXEL := 1000.0
## Rotations that cancel drift apart by less, in single precision.
const BASIS_STEP := 0.02
const SHAPE_PROPERTIES := ["size", "radius", "height", "a", "b", "points", "segments", "normal", "distance"]

var tracks := []
var _scene: Node
var _added_nodes := []
## For each live node: `node`, its `track`, and its last `origin`, `signature` and `cells`.
var _entries := []


func _init(scene: Node) -> void:
	_scene = scene
	_added_nodes = scene.find_children("*", "Node2D", true, false) + [scene]
	scene.get_tree().node_added.connect(_add_node)


func _add_node(node: Node) -> void:
	_added_nodes.append(node)


static func _is_tile_node(node: Node) -> bool:
	# A TileMap keeps its layers in internal nodes.
	return node is TileMap or (node is TileMapLayer and not (node.get_parent() is TileMap and not node.owner))


static func _is_shape_node(node: Node) -> bool:
	return (node is CollisionShape2D or node is CollisionPolygon2D) and node.get_parent() is CollisionObject2D


func _is_in_scene(node: Variant) -> bool:
	return is_instance_valid(node) and (node == _scene or _scene.is_ancestor_of(node))


func sample_tick(tick: int, settle_tick: int, player: Node) -> void:
	for node in _added_nodes:
		var is_tracked: bool = _is_in_scene(node) and (_is_tile_node(node) or _is_shape_node(node))
		if is_tracked and not (player and player.is_ancestor_of(node)) and tracks.size() < MAX_TRACK_COUNT:
			var track := {"nodePath": str(_scene.get_path_to(node)), "moves": [], "states": []}
			track.bodyClass = (node if _is_tile_node(node) else node.get_parent()).get_class()
			tracks.append(track)
			_entries.append({"node": node, "track": track, "origin": Vector2.INF, "signature": [], "cells": []})
	_added_nodes.clear()
	var reads_cells := tick <= settle_tick or tick % TILE_INTERVAL_TICKS == 0
	_entries = _entries.filter(_sample_entry.bind(tick, reads_cells))


## Returns false once the node has left the scene.
func _sample_entry(entry: Dictionary, tick: int, reads_cells: bool) -> bool:
	if not is_instance_valid(entry.node) or not entry.node.is_inside_tree():
		entry.track.removalTick = tick
		return false
	var node: Node2D = entry.node
	var origin := (node.global_position * POSITION_UNITS_PER_PIXEL).round()
	if origin != entry.origin and origin.is_finite():
		entry.origin = origin
		entry.track.moves.append_array([tick, int(origin.x), int(origin.y)])
	if entry.track.states.size() >= MAX_STATE_COUNT:
		return true
	if _is_tile_node(node) and (reads_cells or entry.cells.is_empty()):
		entry.cells = _read_cells(node)
	var signature := _get_signature(node, entry.cells)
	if signature != entry.signature:
		entry.signature = signature
		entry.track.states.append(_describe_state(node, entry.cells, tick))
	return true


## The cell bytes of each layer, without the format's version.
func _read_cells(node: Node2D) -> Array:
	if node is TileMapLayer:
		return [node.tile_map_data.slice(2)]
	return range(node.get_layers_count()).map(func(index): return node.get("layer_%d/tile_data" % index).to_byte_array())


func _is_disabled(node: Node2D) -> bool:
	if _is_tile_node(node):
		return node is TileMapLayer and not (node.enabled and node.collision_enabled)
	return node.disabled or (node is CollisionShape2D and node.shape == null)


## A value that changes whenever the state does, and is cheap to compute.
func _get_signature(node: Node2D, cells: Array) -> Array:
	var transform := node.global_transform
	var basis := Vector4(transform.x.x, transform.x.y, transform.y.x, transform.y.y).snappedf(BASIS_STEP)
	if _is_tile_node(node):
		return [basis, _is_disabled(node), cells]
	var signature := [basis, _is_disabled(node), node.one_way_collision, node.get_parent().collision_layer]
	if node is CollisionPolygon2D:
		signature.append(node.polygon)
	elif node.shape:
		signature.append(node.shape.get_rect())
		# A circle is the same at every rotation.
		if node.shape is CircleShape2D:
			signature[0] = transform.get_scale().abs().snappedf(BASIS_STEP)
	return signature


static func _to_numbers(value: Variant) -> Variant:
	if value is Vector2:
		return [value.x, value.y]
	return Array(value.to_byte_array().to_float32_array()) if value is PackedVector2Array else value


func _describe_state(node: Node2D, cells: Array, tick: int) -> Dictionary:
	var state := {"tick": tick, "isDisabled": _is_disabled(node), "rotation": node.global_rotation}
	state.merge({"scale": _to_numbers(node.global_scale), "skew": node.global_skew})
	if _is_tile_node(node):
		state.cells = cells.map(func(bytes): return "" if bytes.is_empty() else Marshalls.raw_to_base64(bytes))
		return state
	state.merge({"isOneWay": node.one_way_collision, "collisionLayer": node.get_parent().collision_layer})
	if node is CollisionPolygon2D:
		var properties := {"polygon": _to_numbers(node.polygon), "build_mode": node.build_mode}
		state.geometry = {"type": "CollisionPolygon2D", "properties": properties}
	elif node.shape:
		state.geometry = {"type": node.shape.get_class(), "properties": {}}
		for property in SHAPE_PROPERTIES.filter(func(property): return property in node.shape):
			state.geometry.properties[property] = _to_numbers(node.shape.get(property))
	return state


static func _get_file_path(resource: Resource) -> String:
	return resource.resource_path if resource and not resource.is_built_in() else ""


func describe_nodes() -> Array:
	var nodes := []
	for node in _scene.find_children("*", "", true, false):
		var description := {"path": str(_scene.get_path_to(node)), "type": node.get_class()}
		description.merge({"scene": node.scene_file_path, "script": _get_file_path(node.get_script())})
		description.groups = node.get_groups().filter(func(group): return not group.begins_with("_"))
		if node is Node2D:
			description.position = _to_numbers(node.position)
		if _is_tile_node(node):
			description.tileSet = _get_file_path(node.tile_set)
			description.sceneTiles = _list_scene_tiles(node.tile_set)
		nodes.append(description)
	return nodes


func _list_scene_tiles(tile_set: TileSet) -> Array:
	var paths := []
	for source_index in tile_set.get_source_count() if tile_set else 0:
		var source := tile_set.get_source(tile_set.get_source_id(source_index))
		if source is TileSetScenesCollectionSource:
			for index in source.get_scene_tiles_count():
				paths.append(_get_file_path(source.get_scene_tile_scene(source.get_scene_tile_id(index))))
	return paths
