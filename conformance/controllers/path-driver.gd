extends SceneTree
## Prints the position of the node called Probe in each scene, on each physics tick.


func _initialize() -> void:
	var input: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://input.json"))
	var tracks := []
	for scene_path: String in input.scenes:
		var scene: Node = load(scene_path).instantiate()
		root.add_child(scene)
		var probe: Node2D = scene.find_child("Probe")
		var positions := []
		for tick in int(input.tickCount):
			await physics_frame
			positions.append([probe.global_position.x, probe.global_position.y])
		tracks.append(positions)
		scene.queue_free()
	print("tracks ", JSON.stringify(tracks))
	quit()
