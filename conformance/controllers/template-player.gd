extends CharacterBody2D
# The rules and numbers of the script that Godot offers for a new CharacterBody2D, in the same order, with a body of
# 24 × 30 px that stands on its origin, and a trace as the exported players write it.

const SIZE := Vector2(24, 30)

var record_to := ""
@onready var trace := FileAccess.open(record_to, FileAccess.WRITE)


func _ready() -> void:
	var box := CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.shape.size = SIZE
	box.position.y = -SIZE.y / 2.0
	add_child(box)
	trace.store_line("tick,time,x,y")


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif Input.is_action_just_pressed("ui_accept"):
		velocity.y = -400.0
	velocity.x = 300.0 * Input.get_axis("ui_left", "ui_right")
	move_and_slide()
	trace.store_line("0,0,%f,%f" % [position.x - SIZE.x / 2.0, position.y - SIZE.y])
	trace.flush()
