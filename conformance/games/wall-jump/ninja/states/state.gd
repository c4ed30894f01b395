class_name State
extends Node

@onready var ninja: Ninja = owner
@onready var machine: StateMachine = get_parent()


func enter() -> void:
	pass


func update(_delta: float) -> void:
	pass
