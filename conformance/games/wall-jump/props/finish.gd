extends Area2D


func _on_body_entered(_body: Node2D) -> void:
	await get_tree().create_timer(1.0).timeout
	get_tree().change_scene_to_file("res://victory.tscn")
