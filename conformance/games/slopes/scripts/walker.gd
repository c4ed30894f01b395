extends CharacterBody2D

@export var speed := 220.0
@export var acceleration := 1600.0
@export var jump_strength := 520.0

var gravity: float = ProjectSettings.get_setting("physics/2d/default_gravity")


func _physics_process(delta: float) -> void:
	var direction := Input.get_action_strength("walk_east") - Input.get_action_strength("walk_west")
	velocity.x = move_toward(velocity.x, direction * speed, acceleration * delta)
	if not is_on_floor():
		velocity.y += gravity * delta
	elif Input.is_action_just_pressed("leap"):
		velocity.y = -jump_strength
	move_and_slide()
