extends RefCounted
## Reads standard input on a thread, and kills the process once Foothold closes it, even if a script never returns.

const MAX_REQUEST_BYTES := 4194304
## Equals `MARKER_DESCRIPTOR` in kill-process-tree.ts.
const MARKER_DESCRIPTOR := 3

var _thread := Thread.new()
var _mutex := Mutex.new()
var _semaphore := Semaphore.new()
var _lines: Array[String] = []


func _init() -> void:
	_thread.start(_read_lines)


## Blocks until a line arrives.
func take_line() -> String:
	_semaphore.wait()
	_mutex.lock()
	var line: String = _lines.pop_front()
	_mutex.unlock()
	return line


## Kills this process, and on Linux its descendants. A normal exit would wait for the thread's blocking read.
static func kill_processes() -> void:
	var marker_path := OS.get_environment("FOOTHOLD_MARKER_PATH")
	var directory := DirAccess.open("/proc") if marker_path else null
	if directory:
		for name in directory.get_directories():
			var is_other_process := name.is_valid_int() and int(name) != OS.get_process_id()
			if is_other_process and directory.read_link("%s/fd/%d" % [name, MARKER_DESCRIPTOR]) == marker_path:
				OS.kill(int(name))
	OS.kill(OS.get_process_id())


func _read_lines() -> void:
	while true:
		var line: String = OS.read_string_from_stdin(MAX_REQUEST_BYTES)
		if line.is_empty():
			break
		_mutex.lock()
		_lines.append(line)
		_mutex.unlock()
		_semaphore.post()
	kill_processes()
