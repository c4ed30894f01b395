extends Area2D


func _on_body_entered(body: Node2D) -> void:
	var tree := get_tree()
	body.queue_free()
	await tree.create_timer(0.4).timeout
	tree.reload_current_scene()
