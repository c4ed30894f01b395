extends RefCounted
## Triggers each VisibleOnScreenNotifier2D from its viewport's camera. Godot does so only when it draws, and so never
## with `--headless`.

## Equals `ON_SCREEN_META` in patch-scripts.ts.
const ON_SCREEN_META := &"foothold_is_on_screen"
const PROCESS_MODES := {
	VisibleOnScreenEnabler2D.ENABLE_MODE_INHERIT: Node.PROCESS_MODE_INHERIT,
	VisibleOnScreenEnabler2D.ENABLE_MODE_ALWAYS: Node.PROCESS_MODE_ALWAYS,
	VisibleOnScreenEnabler2D.ENABLE_MODE_WHEN_PAUSED: Node.PROCESS_MODE_WHEN_PAUSED,
}

## Whether the whole level counts as on screen.
var is_unbounded := false
var _is_headless := DisplayServer.get_name() == "headless"
var _notifiers := []


## Gives a headless `window` the size that it has in play.
func resize_window(window: Window) -> void:
	if _is_headless:
		var prefix := "display/window/size/viewport_"
		window.size = Vector2i(ProjectSettings.get_setting(prefix + "width"), ProjectSettings.get_setting(prefix + "height"))


func watch_node(node: Node) -> void:
	if not node is VisibleOnScreenNotifier2D:
		return
	_set_flag(node, false)
	if node in _notifiers:
		return
	_notifiers.append(node)
	if not _is_headless:
		node.screen_entered.connect(_set_flag.bind(node, true))
		node.screen_exited.connect(_set_flag.bind(node, false))


func update_notifiers() -> void:
	_notifiers = _notifiers.filter(func(node): return is_instance_valid(node))
	for node in _notifiers.duplicate() if _is_headless else []:
		# A handler of an earlier notifier may have freed it.
		if is_instance_valid(node) and node.is_inside_tree():
			_update_notifier(node)


func _set_flag(notifier: Node, is_on_screen: bool) -> void:
	notifier.set_meta(ON_SCREEN_META, true if is_on_screen else null)


func _update_notifier(notifier: VisibleOnScreenNotifier2D) -> void:
	var box := notifier.get_global_transform_with_canvas() * notifier.rect
	var is_on_screen := notifier.is_visible_in_tree() and (is_unbounded or notifier.get_viewport_rect().intersects(box, true))
	if is_on_screen == notifier.has_meta(ON_SCREEN_META):
		return
	_set_flag(notifier, is_on_screen)
	if notifier is VisibleOnScreenEnabler2D:
		var target := notifier.get_node_or_null(notifier.enable_node_path)
		if target:
			target.process_mode = PROCESS_MODES[notifier.enable_mode] if is_on_screen else Node.PROCESS_MODE_DISABLED
	notifier.emit_signal("screen_entered" if is_on_screen else "screen_exited")
