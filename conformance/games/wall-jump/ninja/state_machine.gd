class_name StateMachine
extends Node

@onready var current: State = $Ground


func _physics_process(delta: float) -> void:
	current.update(delta)


func change_state(state_name: String) -> void:
	current = get_node(state_name)
	current.enter()
