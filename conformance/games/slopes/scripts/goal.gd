extends Area2D

@export_file("*.tscn") var next_scene := "res://scenes/victory.tscn"


func _on_body_entered(body: Node2D) -> void:
	if body.is_in_group("player"):
		get_tree().change_scene_to_file.call_deferred(next_scene)
