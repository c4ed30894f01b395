extends AnimatableBody2D

@export var travel := Vector2(144, 0)
@export var duration := 2.0


func _ready() -> void:
	var tween := create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.set_trans(Tween.TRANS_SINE)
	tween.tween_property(self, "position", position + travel, duration)
	tween.tween_property(self, "position", position, duration)
