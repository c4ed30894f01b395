extends SceneTree
## Foothold's main loop. It runs instead of the game's main scene, and serves requests from standard input.

const FootholdDriver = preload("driver.gd")


func _initialize() -> void:
	var driver := FootholdDriver.new()
	# As in the game, the first scene is the current scene before any autoload is ready.
	driver.load_first_scene(self)
	root.add_child(driver)
