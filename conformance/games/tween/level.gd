extends Node2D


func _ready() -> void:
	var entrance: Node2D = get_tree().get_nodes_in_group("entrances").front()
	$Robot.global_position = entrance.global_position + Vector2(0, 8)
