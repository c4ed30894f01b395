extends Node

const TILE_SIZE := 16.0

var gem_count := 0
var death_count := 0
var max_jumps := 2


func tiles_to_pixels(tiles: float) -> float:
	return tiles * TILE_SIZE


func add_gem() -> void:
	gem_count += 1


func finish_level() -> void:
	var file := FileAccess.open("user://save.txt", FileAccess.WRITE)
	file.store_string(str(gem_count))
	get_tree().change_scene_to_file.call_deferred("res://ui/victory.tscn")
