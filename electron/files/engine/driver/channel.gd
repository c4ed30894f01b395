extends RefCounted
## JSON messages from standard input, and to standard error, where they stay in order with the engine's own errors.

const FootholdWatchdog = preload("watchdog.gd")

## Some platforms truncate a long line.
const CHUNK_LENGTH := 3000

var _watchdog := FootholdWatchdog.new()


## Blocks until a request arrives.
func read_request() -> Dictionary:
	return JSON.parse_string(_watchdog.take_line())


## Tells Foothold that the game has quit, and ends the process.
func close() -> void:
	Engine.print_error_messages = true
	printerr("\u0001foothold-quit")
	FootholdWatchdog.kill_processes()


func send_reply(reply: Dictionary) -> void:
	Engine.print_error_messages = true
	var text := JSON.stringify(reply, "", false, true)
	for offset in range(0, text.length(), CHUNK_LENGTH):
		var is_last := offset + CHUNK_LENGTH >= text.length()
		printerr("\u0001foothold", "." if is_last else "+", text.substr(offset, CHUNK_LENGTH))
