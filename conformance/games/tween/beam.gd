extends StaticBody2D

@export var length_tiles := 1


func _ready() -> void:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(length_tiles * 16, 8)
	$CollisionShape2D.shape = shape
	$Polygon2D.scale.x = length_tiles
