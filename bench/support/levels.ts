import { generateRandomLevel } from '@shared/analysis/testing/random-levels'
import { Cell } from '@shared/level/cells'
import { createLevel, type Level } from '@shared/level/level'
import { moveShape, type Shape } from '@shared/level/shapes'
import { SeededRandom } from '@shared/testing/seeded-random'

export const STOREY_HEIGHT = 14
/** The radius, in cells, within which verdicts are awaited after an edit. */
export const EDIT_RADIUS = 12

/**
 * Creates storeys of ground with gaps, steps, shelves and coins. The start is top left, and the goal is bottom right.
 */
export function createCourseLevel(width: number, height: number, seed = 1): Level {
  const level = createLevel(width, height, { profile: 'classic' })
  const random = new SeededRandom(seed)
  const fillRow = (x: number, y: number, length: number, value: number) =>
    level.cells.fill(value, y * width + x, y * width + x + length)
  let groundY = 0
  for (let y = STOREY_HEIGHT - 1; y < height; y += STOREY_HEIGHT) {
    groundY = y
    fillRow(0, y, width, Cell.solid)
    for (let x = 8; x < width - 14; x += 9 + random.nextInteger(5)) {
      const feature = random.pickItem('gap', 'step', 'shelf')
      if (feature === 'gap') fillRow(x, y, 2 + random.nextInteger(3), Cell.empty)
      if (feature === 'step')
        for (let stepHeight = 1 + random.nextInteger(3); stepHeight > 0; stepHeight--)
          fillRow(x, y - stepHeight, 2, Cell.solid)
      if (feature === 'shelf') {
        fillRow(x, y - 4, 3 + random.nextInteger(3), Cell.solid)
        level.entities.push({ kind: 'coin', x: x + 1, y: y - 6 })
      }
    }
  }
  level.entities.push({ kind: 'start', x: 1, y: STOREY_HEIGHT - 2 }, { kind: 'goal', x: width - 2, y: groundY - 1 })
  return level
}

/**
 * A course of 10 × 14 cells for each of `count` ferries, lifts and saws, each with its own period. Without `hasPaths`
 * they stand still, halfway along their paths.
 */
export function createPlatformLevel(count: number, { seed = 1, hasPaths = true } = {}): Level {
  const [width, groundY] = [10 * count, 13]
  const level = createLevel(width, groundY + 1)
  const random = new SeededRandom(seed)
  level.cells.fill(Cell.solid, groundY * width)
  function addShape(shape: Shape, travel: { x: number; y: number }): void {
    const seconds = 1.2 + random.nextInteger(90) / 60
    const path = [
      { x: 0, y: 0, seconds },
      { ...travel, seconds },
    ]
    level.shapes.push(hasPaths ? { ...shape, path } : moveShape(shape, travel.x / 2, travel.y / 2))
  }
  for (let x = 0; x < width; x += 10) {
    const feature = ['ferry', 'lift', 'saw'][(x / 10) % 3]
    if (feature === 'ferry') {
      level.cells.fill(Cell.empty, groundY * width + x + 3, groundY * width + x + 9)
      addShape({ role: 'oneWay', x: x + 3, y: groundY - 0.5, width: 2, height: 0.25 }, { x: 4, y: 0 })
    } else if (feature === 'lift') {
      level.cells.fill(Cell.solid, (groundY - 4) * width + x + 6, (groundY - 4) * width + x + 9)
      level.entities.push({ kind: 'coin', x: x + 7, y: groundY - 6 })
      addShape({ role: 'solid', x: x + 3, y: groundY - 0.5, width: 2, height: 0.5 }, { x: 0, y: -3.5 })
    } else addShape({ role: 'hazard', x: x + 4, y: groundY - 1, width: 1, height: 1 }, { x: 1, y: -3 })
  }
  level.entities.push({ kind: 'start', x: 1, y: groundY - 1 }, { kind: 'goal', x: width - 1, y: groundY - 1 })
  return level
}

function createFloorLevel(width: number, height: number, goal: { x: number; y: number }): Level {
  const level = createLevel(width, height)
  level.cells.fill(Cell.solid, (height - 1) * width)
  level.entities.push({ kind: 'start', x: 1, y: height - 2 }, { kind: 'goal', ...goal })
  return level
}

/** Ledges that wind upward, two rows apart. */
export function createTowerLevel(height: number): Level {
  const random = new SeededRandom(1)
  const level = createFloorLevel(20, height, { x: 10, y: 1 })
  for (let y = height - 3, x = 3; y > 1; y -= 2) {
    level.cells.fill(random.pickItem(Cell.oneWay, Cell.oneWay, Cell.solid), y * 20 + x, y * 20 + x + 3)
    // The last ledges converge on the goal's column. The others turn back at the sides.
    if (y < 12) x += Math.sign(9 - x) * 3
    else if (x < 5) x += 4
    else if (x > 12) x -= 4
    else x += random.pickItem(-4, 4)
  }
  return level
}

/** Islands scattered through open air, with the start at the top. */
export function createIslandLevel(size: number): Level {
  const random = new SeededRandom(2)
  const level = createFloorLevel(size, size, { x: size - 2, y: size - 2 })
  for (let count = (size * size) / 90; count > 0; count--) {
    const cellIndex = (6 + random.nextInteger(size - 10)) * size + random.nextInteger(size - 6)
    level.cells.fill(Cell.solid, cellIndex, cellIndex + 2 + random.nextInteger(4))
  }
  level.cells.fill(Cell.solid, 4 * size + (size >> 1) - 2, 4 * size + (size >> 1) + 3)
  level.entities[0] = { kind: 'start', x: size >> 1, y: 3 }
  return level
}

/** Rooms three cells square, joined as a tree, with one-way steps in its shafts. */
export function createMazeLevel(roomCount: number): Level {
  const random = new SeededRandom(3)
  const size = roomCount * 4 + 1
  const level = createFloorLevel(size, size, { x: size - 2, y: 3 })
  level.cells.fill(Cell.solid)
  const fillRectangle = (x: number, y: number, width: number, height: number, cell: number) => {
    for (let row = y; row < y + height; row++) level.cells.fill(cell, row * size + x, row * size + x + width)
  }
  for (let y = 1; y < size; y += 4)
    for (let x = 1; x < size; x += 4) {
      fillRectangle(x, y, 3, 3, Cell.empty)
      const opensUpward = y > 1 && (x + 4 === size || random.nextFraction() < 0.4)
      if (opensUpward) for (const row of [y - 1, y + 1]) fillRectangle(x, row, 3, 1, Cell.oneWay)
      else if (x + 4 < size) fillRectangle(x + 3, y, 1, 3, Cell.empty)
    }
  return level
}

/** Deep water with rocks in it. */
export function createLakeLevel(width: number, height: number): Level {
  const random = new SeededRandom(4)
  const level = createFloorLevel(width, height, { x: width - 2, y: height - 2 })
  level.cells.fill(Cell.water, 5 * width, (height - 1) * width)
  for (let count = (width * height) / 80; count > 0; count--) {
    const cellIndex = (7 + random.nextInteger(height - 12)) * width + random.nextInteger(width - 6)
    level.cells.fill(Cell.solid, cellIndex, cellIndex + 2 + random.nextInteger(4))
  }
  return level
}

/** Every kind of cell, at random. */
export const createClutterLevel = (width: number, height: number, seed = 5): Level =>
  generateRandomLevel(new SeededRandom(seed), width, height)

/** Puts a ramp at each step that is one cell high. */
export function addRamps(level: Level): Level {
  const { width, cells } = level
  const shapes: Shape[] = []
  for (let index = width; index + width < cells.length; index++) {
    const [x, y] = [index % width, Math.floor(index / width)]
    for (const side of [-1, 1]) {
      const isOnFloor = cells[index] === Cell.empty && cells[index + width] === Cell.solid
      if (!isOnFloor || cells[index + side] !== Cell.solid || cells[index + side - width] !== Cell.empty) continue
      const stepX = side > 0 ? x + 1 : x
      const points: [number, number][] = [
        [stepX - side * 1.4, y + 1],
        [stepX, y + 1],
        [stepX, y],
      ]
      shapes.push({ role: 'solid', points })
    }
  }
  return { ...level, shapes }
}
