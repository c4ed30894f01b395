extends RefCounted
## Presses the game's actions. Events are buffered until the next frame begins, like those of a real keyboard, so the
## next tick sees them in `Input` and in the input callbacks alike.

## Action names or key constants, by button mask.
var _actions := {}
## The event that pressed each held button, by button mask.
var _held_events := {}


func set_actions(actions: Dictionary) -> void:
	hold_buttons(0)
	_actions.clear()
	for mask in actions:
		_actions[int(mask)] = actions[mask]


func hold_buttons(buttons: int) -> void:
	Input.use_accumulated_input = true
	for mask in _actions:
		if buttons & mask and not _held_events.has(mask):
			var event := _create_event(_actions[mask])
			if event:
				_held_events[mask] = event
				_send_event(event, true)
		elif not buttons & mask and _held_events.has(mask):
			_send_event(_held_events[mask], false)
			_held_events.erase(mask)


func _send_event(template: InputEvent, is_pressed: bool) -> void:
	var event := template.duplicate()
	event.pressed = is_pressed
	Input.parse_input_event(event)


func _create_key_event(keycode: int) -> InputEventKey:
	var event := InputEventKey.new()
	event.keycode = keycode as Key
	event.physical_keycode = keycode as Key
	event.key_label = keycode as Key
	return event


## Prefers a key that is bound to `action`, since a script may test for a key event.
func _create_event(action: String) -> InputEvent:
	if not InputMap.has_action(action):
		var keycode := OS.find_keycode_from_string(action.trim_prefix("KEY_").replace("_", " "))
		return _create_key_event(keycode) if action.begins_with("KEY_") and keycode else null
	for binding in InputMap.action_get_events(action):
		if binding is InputEventKey:
			var key_event := _create_key_event(binding.physical_keycode if binding.physical_keycode else binding.keycode)
			key_event.location = binding.location
			if _list_triggered_actions(key_event).all(func(other): return other == action) and key_event.is_action(action):
				return key_event
	var event := InputEventAction.new()
	event.action = action
	return event


func _list_triggered_actions(event: InputEvent) -> Array:
	return InputMap.get_actions().filter(
		func(action): return event.is_action(action) and (String(action) in _actions.values() or not action.begins_with("ui_"))
	)
