extends State


func enter() -> void:
	ninja.velocity = Vector2.ZERO
	await get_tree().create_timer(0.5).timeout
	get_tree().reload_current_scene()
