class_name Ninja
extends CharacterBody2D

const RUN_SPEED := 140.0
const GRAVITY := 900.0
const MAX_FALL_SPEED := 400.0
const JUMP_SPEED := 290.0
const WALL_SLIDE_SPEED := 60.0
const WALL_JUMP_VELOCITY := Vector2(140, -270)
const WALL_JUMP_LOCK_TICKS := 10

@onready var state_machine: StateMachine = $StateMachine


func get_direction() -> float:
	return Input.get_axis("left", "right")


func apply_gravity(delta: float) -> void:
	velocity.y = minf(velocity.y + GRAVITY * delta, MAX_FALL_SPEED)


func kill() -> void:
	state_machine.change_state("Dead")
