extends Node2D
## Makes a level that Foothold exported playable. Attach it to the level's root node, and run that scene (F6).
## It adds the player with its rules, a camera, and plain stand-ins for the player and the markers.

const Player := preload("player_2d.gd")
const Rules := preload("player_rules_2d.gd")
const VISIBLE_TILES_HIGH := 20.0
const PLAYER_COLOR := Color("ff9138")
const MARKER_COLORS := {{markerColors}}

var player: CharacterBody2D = Player.new()
var rules: Node = Rules.new()
var message := Label.new()

var _stand_ins := Node2D.new()

@onready var _tile_pixels: float = $Collision.tile_set.tile_size.x


func _ready() -> void:
	Engine.physics_ticks_per_second = player.tuning.tick_rate
	player.position = $Markers/Start.position
	player.add_child(rules)
	add_child(player)
	_tint_doors()
	_add_camera()
	_add_message()
	_stand_ins.draw.connect(_draw_stand_ins)
	add_child(_stand_ins)
	rules.won.connect(message.set_text.bind("Goal! Press R to play again."))
	rules.died.connect(message.set_text.bind("Press R to try again."))


func _process(_delta: float) -> void:
	_stand_ins.queue_redraw()


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo() and event.keycode == KEY_R:
		get_tree().reload_current_scene()


func _tint_doors() -> void:
	for fill: Polygon2D in find_children("Fill", "Polygon2D"):
		var properties: Dictionary = fill.get_parent().get_meta("properties", {})
		fill.color = Color.from_string(properties.get("lockColor", properties.get("switchColor", "")), fill.color)


func _add_camera() -> void:
	var camera := Camera2D.new()
	camera.zoom = Vector2.ONE * get_viewport_rect().size.y / (VISIBLE_TILES_HIGH * _tile_pixels)
	camera.limit_left = 0
	camera.limit_right = int(get_meta("width") * _tile_pixels)
	camera.limit_bottom = int(get_meta("height") * _tile_pixels)
	player.add_child(camera)


func _add_message() -> void:
	var layer := CanvasLayer.new()
	message.text = "The arrow keys move, and Space jumps."
	message.position = Vector2(16, 8)
	layer.add_child(message)
	add_child(layer)


func _draw_stand_ins() -> void:
	for kind: String in MARKER_COLORS:
		for marker: Node2D in get_tree().get_nodes_in_group(kind):
			if marker.visible:
				_draw_marker(marker, kind)
	for child in player.get_children():
		if child is CollisionShape2D:
			_stand_ins.draw_rect(player.transform * child.transform * child.shape.get_rect(), PLAYER_COLOR)


func _draw_marker(marker: Node2D, kind: String) -> void:
	var centre := marker.position
	var color_name := str(marker.get_meta("properties", {}).get("color", ""))
	var color := Color.from_string(color_name, Color(MARKER_COLORS[kind]))
	_stand_ins.draw_circle(centre, 0.35 * _tile_pixels, color)
	if kind != "coin":
		var text_width := 6.0 * _tile_pixels
		var origin := centre - Vector2(text_width / 2.0, 0.6 * _tile_pixels)
		var font_size := ceili(0.6 * _tile_pixels)
		_stand_ins.draw_string(ThemeDB.fallback_font, origin, kind, HORIZONTAL_ALIGNMENT_CENTER, text_width, font_size, color)
