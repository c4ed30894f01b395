## Replaces parameter values from the next tick, as in gain_ability({"airJumps": 1}). It also takes the metadata
## "properties" of an exported ability's marker. New air jumps and dashes arrive at the next refill.
func gain_ability(values: Dictionary) -> void:
	# The resource is shared, and outlives the player.
	tuning = tuning.duplicate()
	for key: String in values:
		var parameter := key.trim_prefix("values.")
		var property: String = _TUNING_NAMES.get(parameter, parameter.to_snake_case())
		if property in tuning:
			tuning.set(property, values[key])
%if model=kinematic
		elif parameter in {{convertedParameters}}:
			convert_jump_parameter(parameter, values[key])
%end
		else:
			push_error(parameter + "{{unknownParameterMessage}}")
	body.set_tuning(tuning)
