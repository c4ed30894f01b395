extends RefCounted
## Finds, samples and places the game's player.

const FootholdGeometry = preload("geometry.gd")


static func _get_source(node: Node) -> String:
	var source := ""
	var script: Script = node.get_script()
	while script:
		source += script.source_code
		script = script.get_base_script()
	return source


static func _reads_input(node: Node) -> bool:
	var source := _get_source(node)
	return "Input." in source or ".is_action" in source


static func _score_body(body: Node, script_path: String) -> int:
	var script: Script = body.get_script()
	var score := 4 if script and script.resource_path == script_path else 0
	if "player" in (str(body.name) + str(body.get_groups()) + body.scene_file_path.get_file()).to_lower():
		score += 2
	if _reads_input(body):
		score += 2
	if body.find_children("*", "", true, false).any(_reads_input):
		score += 1
	return score


## Returns the likeliest player under `root`, or null. `script_path` is the script that the project's files suggest.
static func find_body(root: Node, script_path: String) -> CharacterBody2D:
	var best: CharacterBody2D = null
	var best_score := 0
	for body in root.find_children("*", "CharacterBody2D", true, false):
		var score := 0 if body.is_queued_for_deletion() else _score_body(body, script_path)
		if score > best_score:
			best = body
			best_score = score
	return best


static func sample_body(body: CharacterBody2D) -> Dictionary:
	return {
		"box": FootholdGeometry.format_box(FootholdGeometry.get_box(body)),
		"velocity": FootholdGeometry.format_vector(body.velocity),
		"isOnFloor": body.is_on_floor(),
		"isOnWall": body.is_on_wall(),
		"isOnCeiling": body.is_on_ceiling(),
	}


static func place_body(body: CharacterBody2D, feet: Vector2, velocity: Vector2) -> void:
	# Tiles get their collision shapes in a deferred call.
	for type in ["TileMapLayer", "TileMap"]:
		for layer in body.get_tree().root.find_children("*", type, true, false):
			layer.update_internals()
	var box := FootholdGeometry.get_box(body)
	var target := body.global_position + feet - Vector2(box.get_center().x, box.end.y)
	# A move refreshes `is_on_floor`. The first may still be carried by the previous floor.
	for attempt in 2:
		body.global_position = target
		body.velocity = Vector2.ZERO
		body.move_and_slide()
	# A body rests `safe_margin` away from what it touches.
	if body.global_position.distance_to(target) <= 2 * body.safe_margin:
		target = body.global_position
	body.global_position = target
	if velocity.y >= 0:
		body.apply_floor_snap()
	body.global_position = target
	body.velocity = velocity
	body.reset_physics_interpolation()
