extends SceneTree
# Loads the scene that input.json names, and prints how the engine draws the first tile of each art layer.

var input: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
var level: Node
var frame_count := 0


func _initialize() -> void:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(1152, 648)
	root.add_child(viewport)
	level = load(input.scene).instantiate()
	var camera := Camera2D.new()
	camera.position = Vector2(input.viewCentre.x, input.viewCentre.y)
	level.add_child(camera)
	viewport.add_child(level)


func _process(_delta: float) -> bool:
	frame_count += 1
	if frame_count < 3:
		return false
	var layers := level.find_children("*", "TileMapLayer").filter(func(layer): return layer.has_meta("role"))
	print("layers ", JSON.stringify(layers.map(describe_layer)))
	return true


func describe_layer(layer: TileMapLayer) -> Dictionary:
	var source: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(Vector2i.ZERO))
	var coordinates := layer.get_cell_atlas_coords(Vector2i.ZERO)
	var frames := []
	for frame in source.get_tile_animation_frames_count(coordinates):
		var corner := source.get_tile_texture_region(coordinates, frame).position
		frames.append([corner.x, corner.y, roundi(1000 * source.get_tile_animation_frame_duration(coordinates, frame))])
	return {"x": layer.global_position.x, "y": layer.global_position.y, "tint": layer.modulate.to_html(false), "frames": frames}
