extends RefCounted
## Detects a game that declares a win without leaving the scene: by a script's signal, or in its user interface.

signal win_announced

const PHRASE := "(level|stage|game|goal|exit|flag) (complete|clear|finish|reached)"

var _name_pattern := RegEx.create_from_string("\\b(win|won|victory)\\b|" + PHRASE)
var _text_pattern := RegEx.create_from_string("^\\W*(you (win|won)|victory|congratulations|%s)" % PHRASE)


func watch_node(node: Node) -> void:
	if node is Control:
		var callback := _check_control.bind(node)
		if not node.is_connected("draw", callback):
			node.connect("draw", callback)
	var script: Script = node.get_script()
	for description in script.get_script_signal_list() if script else []:
		if _is_win_name(description.name):
			var callback := _announce_win.unbind(description.args.size()) if description.args else _announce_win
			if not node.is_connected(description.name, callback):
				node.connect(description.name, callback)


func _announce_win() -> void:
	win_announced.emit()


func _is_win_name(name: String) -> bool:
	return _name_pattern.search(name.capitalize().to_lower()) != null


## A Control is drawn when it is shown, and when its text changes.
func _check_control(control: Control) -> void:
	if control is Label and _text_pattern.search(control.text.to_lower()):
		_announce_win()
	var node: Node = control
	while node is Control or node is CanvasLayer:
		if _is_win_name(node.name):
			_announce_win()
		node = node.get_parent()
