// The transform bits that Godot stores in a cell's alternative tile id.
export const CELL_FLIP_H = 1 << 12
export const CELL_FLIP_V = 1 << 13
export const CELL_TRANSPOSE = 1 << 14
export const ALTERNATIVE_MASK = CELL_FLIP_H - 1
