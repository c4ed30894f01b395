# A body among square tiles, with Foothold's collision, for the exported motion in Godot and, translated, in mono.
const _NO_CELL: int = 1000000000

## The box's top-left corner.
var x: float = 0.0
var y: float = 0.0
## In tiles. A box this close to a cell's edge is flush with it, not inside.
var skin: float = 0.000001


## Stands the box on the bottom of a cell.
func place(column: int, row: int) -> void:
	x = (column + 0.5) * tuning.tile_size - tuning.body_width / 2.0
	y = (row + 1) * tuning.tile_size - tuning.body_height


func box_left() -> float:
	return x


func box_top() -> float:
	return y


func move_x(dx: float) -> bool:
	var column: int = _wall_column(dx)
	if column == _NO_CELL:
		x += dx
		return false
	x = column * tuning.tile_size - tuning.body_width if dx > 0.0 else (column + 1) * tuning.tile_size
	return true


func move_y(dy: float, climbing: bool) -> bool:
	var row: int = _stopping_row(x, dy, climbing)
	if row == _NO_CELL:
		y += dy
		return false
	y = row * tuning.tile_size - tuning.body_height if dy > 0.0 else (row + 1) * tuning.tile_size
	return true


func can_move(dx: float, dy: float) -> bool:
	return _wall_column(dx) == _NO_CELL and _stopping_row(x + dx, dy, false) == _NO_CELL


func get_corner_shift(side: int, dy: float, _reach: float) -> float:
	var row: int = _stopping_row(x, dy, false)
	var column: int = _last_cell(x + tuning.body_width) if side > 0 else _first_cell(x)
	while not _is_solid(column, row):
		column -= side
	return (column + 1) * tuning.tile_size - x if side > 0 else column * tuning.tile_size - tuning.body_width - x


func near_wall(side: int, reach: float) -> bool:
	var column: int = _wall_column(side * maxf(reach, _sliver()))
	return column != _NO_CELL and cell_kind(column, _first_cell(y)) != "edge"


func is_supported() -> bool:
	return not can_move(0.0, _sliver())


func snap_to_floor(_from_top: float, _run: float) -> bool:
	return false


func get_spring_speed() -> float:
	return 0.0


func is_on_shape(_kind: String) -> bool:
	return false


func overlaps_shape(_kind: String, _left: float, _top: float, _width: float, _height: float) -> bool:
	return false


func sink() -> void:
	y += _sliver()


## Enough to be inside a cell, and too little to see.
func _sliver() -> float:
	return 0.0001 * tuning.tile_size


## Tests every column that the box newly enters, so that nothing tunnels at any speed.
func _wall_column(dx: float) -> int:
	var direction: int = 1 if dx > 0.0 else -1
	var column: int = _last_cell(x + tuning.body_width) if dx > 0.0 else _first_cell(x)
	var last: int = _last_cell(x + tuning.body_width + dx) if dx > 0.0 else _first_cell(x + dx)
	while column != last:
		column += direction
		for row in range(_first_cell(y), _last_cell(y + tuning.body_height) + 1):
			if _is_solid(column, row):
				return column
	return _NO_CELL


func _stopping_row(left: float, dy: float, climbing: bool) -> int:
	var direction: int = 1 if dy > 0.0 else -1
	var row: int = _last_cell(y + tuning.body_height) if dy > 0.0 else _first_cell(y)
	var last: int = _last_cell(y + tuning.body_height + dy) if dy > 0.0 else _first_cell(y + dy)
	while row != last:
		row += direction
		for column in range(_first_cell(left), _last_cell(left + tuning.body_width) + 1):
			if _is_solid(column, row) or (dy > 0.0 and _is_one_way(column, row, climbing)):
				return row
	return _NO_CELL


func _is_solid(column: int, row: int) -> bool:
	var kind: String = cell_kind(column, row)
	return kind == "solid" or kind == "edge" or kind == "ice" or kind == "conveyorLeft" or kind == "conveyorRight"


## The top of a ladder is a floor, unless it is being climbed.
func _is_one_way(column: int, row: int, climbing: bool) -> bool:
	var kind: String = cell_kind(column, row)
	if kind != "ladder":
		return kind == "oneWay"
	return not climbing and cell_kind(column, row - 1) != "ladder" and not _is_solid(column, row - 1)


## The first column or row overlapped by a box that starts at `edge`.
func _first_cell(edge: float) -> int:
	return floori(edge / tuning.tile_size + skin)


## The last column or row overlapped by a box that ends at `edge`.
func _last_cell(edge: float) -> int:
	return ceili(edge / tuning.tile_size - skin) - 1
