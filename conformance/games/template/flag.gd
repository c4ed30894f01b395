extends Area2D


func _on_body_entered(body: Node2D) -> void:
	if body is CharacterBody2D:
		get_tree().change_scene_to_file.call_deferred("res://victory.tscn")
