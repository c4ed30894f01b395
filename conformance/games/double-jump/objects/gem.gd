extends Area2D


func _ready() -> void:
	body_entered.connect(_collect)


func _collect(_body: Node2D) -> void:
	Game.add_gem()
	queue_free()
