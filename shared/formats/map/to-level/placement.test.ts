import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Cell } from '../../../level/cells'
import { containsRegion, getCellRegion, translateShape } from '../../../level/geometry'
import { containsPoint, type Region } from '../../../level/level'
import { getReport } from '../../testing/map-verdicts'
import { formatObjectLayer, readFiles, formatRows, formatTmx } from '../../testing/sample-maps'
import type { MapRules } from '../rules'

const TILE_SIZE = 32
const formatObject = (type: string, x: number, y: number, width = TILE_SIZE, height = TILE_SIZE) =>
  `type="${type}" x="${x}" y="${y}" width="${width}" height="${height}"`

/** A room of 16 × 10 tiles with a floor at y = 288 and the start at its left end. */
const ROOM = [formatObject('solid', 0, 288, 512), formatObject('start', 0, 256)]
/** With ROOM, a corridor one tile high that ends in a goal. */
const CORRIDOR = [...ROOM, formatObject('solid', 0, 224, 512), formatObject('goal', 480, 256)]

async function readObjects(objects: string[], rules?: MapRules) {
  return (await readFiles({ 'a.tmx': formatTmx(16, 10, formatObjectLayer('Objects', ...objects)) }, { rules })).level
}

const getGoalStatus = async (...objects: string[]) => getReport(await readObjects(objects)).goal!.status

describe('a hazard', () => {
  test.each([1, 2, 5])('that is %i px thick neither blocks a corridor nor vanishes', async (height) => {
    expect(await getGoalStatus(...CORRIDOR, formatObject('spikes', 128, 256, 64, height / 4))).toBe('reachable')
    expect(await getGoalStatus(...CORRIDOR, formatObject('spikes', 64, 288 - height, 384, height))).toBe('unreachable')
  })

  test('that fills its cells blocks a corridor', async () => {
    expect(await getGoalStatus(...CORRIDOR, formatObject('spikes', 128, 256))).toBe('unreachable')
  })

  test('that is a line on a floor is not lost in that floor', async () => {
    const line = 'type="spikes" x="64" y="288"><polyline points="0,0 384,0"/>'
    expect(await getGoalStatus(...CORRIDOR, line)).not.toBe('reachable')
  })

  test('that is off the grid can be jumped over', async () => {
    const goal = formatObject('goal', 480, 256)
    expect(await getGoalStatus(...ROOM, goal, formatObject('spikes', 133, 283, 20, 5))).toBe('reachable')
  })

  test('does not replace the ladder or platform in its cell', async () => {
    const level = await readObjects([...ROOM, formatObject('ladder', 64, 256), formatObject('spikes', 64, 285, 32, 3)])
    expect([level.cells[8 * 16 + 2], level.shapes[0].role]).toEqual([Cell.ladder, 'hazard'])
    const covered = await readObjects([...ROOM, formatObject('oneway', 64, 256), formatObject('lava', 64, 256)])
    expect([covered.cells[8 * 16 + 2], covered.shapes[0].role]).toEqual([Cell.hazard, 'oneWay'])
  })

  test('that moves may kill, and neither blocks nor carries', async () => {
    const saw = `${formatObject('saw', 128, 256)}><properties><property name="speed" type="int" value="2"/></properties>`
    expect(await getGoalStatus(...ROOM, saw, formatObject('goal', 480, 0))).toBe('unreachable')
    expect(await getGoalStatus(...CORRIDOR, saw)).toBe('unknown')
    expect(await getGoalStatus(...CORRIDOR, formatObject('MovingSaw', 128, 256))).toBe('unknown')
  })
})

describe('a platform', () => {
  const highGoal = formatObject('goal', 128, 64)

  test('is needed to reach the goal of these tests', async () => {
    expect(await getGoalStatus(...ROOM, highGoal)).toBe('unreachable')
    expect(await getGoalStatus(...ROOM, highGoal, formatObject('oneway', 96, 192, 96))).toBe('reachable')
  })

  test.each([195, 203])('that is one-way with its top at y = %i does not vanish', async (y) => {
    const objects = [...ROOM, highGoal, formatObject('oneway', 96, y, 96, 8)]
    expect(await getGoalStatus(...objects)).toBe('reachable')
  })

  test('that is solid and thin can be stood on', async () => {
    expect(await getGoalStatus(...ROOM, highGoal, formatObject('solid', 96, 192, 96, 5))).toBe('reachable')
  })

  test('that is one-way and sloped has no floors inside it', async () => {
    const level = await readObjects([...ROOM, 'type="oneway" x="96" y="256"><polygon points="0,0 128,-128 128,0"/>'])
    expect(level.cells).not.toContain(Cell.oneWay)
  })
})

describe.each(['goal', 'coin'])('a %s', (type) => {
  const getStatus = async (...objects: string[]) => {
    const { goal, coins } = getReport(await readObjects([...ROOM, ...objects]))
    return (goal ?? coins[0]).status
  }
  const wall = formatObject('solid', 128, 0, 64, 288)

  test('that is smaller than a cell is reached', async () => {
    expect(await getStatus(formatObject(type, 203, 267, 9, 9))).toBe('reachable')
    expect(await getStatus(`${formatObject(type, 203, 235, 20, 20)}><ellipse/>`)).toBe('reachable')
  })

  test('is not ruled out if it protrudes from a wall', async () => {
    expect(await getStatus(wall, formatObject(type, 128, 256))).toBe('unreachable')
    expect(await getStatus(wall, formatObject(type, 123, 256))).not.toBe('unreachable')
  })

  test('has an inner hitbox inside its shape, and an outer hitbox around it', async () => {
    const length = fc.integer({ min: 1, max: 70 })
    const position = fc.integer({ min: 64, max: 150 })
    const toPixels = ({ x, y, width, height }: Region) => ({
      x: x * TILE_SIZE,
      y: y * TILE_SIZE,
      width: width * TILE_SIZE,
      height: height * TILE_SIZE,
    })
    const property = fc.asyncProperty(position, position, length, length, async (x, y, width, height) => {
      const { entities } = await readObjects([...ROOM, formatObject(type, x, y, width, height)])
      const boxes = entities
        .filter(({ kind }) => kind === type)
        .map((entity) => {
          const { inner = getCellRegion({ x: 0, y: 0 }), outer = inner } = entity.hitbox ?? {}
          return [inner, outer].map((box) => toPixels(translateShape(box, entity.x, entity.y)))
        })
      for (const [inner] of boxes) expect(containsRegion({ x, y, width, height }, inner)).toBe(true)
      for (const cornerX of [x, x + width - 1])
        for (const cornerY of [y, y + height - 1])
          expect(boxes.some(([, outer]) => containsPoint(outer, cornerX, cornerY))).toBe(true)
    })
    await fc.assert(property, { seed: 14, numRuns: 40 })
  })
})

describe('a start', () => {
  test('on the edge of a ledge stays on it', async () => {
    const level = await readObjects([formatObject('solid', 0, 288, 64), formatObject('start', 52, 256)])
    expect(level.entities).toMatchObject([{ kind: 'start', x: 1, y: 8 }])
  })

  test('in a low tunnel is not moved through its roof', async () => {
    const roof = formatObject('solid', 0, 256, 512, 16)
    const level = await readObjects([ROOM[0], roof, formatObject('start', 64, 272, 16, 16)])
    expect(level.entities[0]).toMatchObject({ x: 2, y: 8 })
  })

  test.each([
    ['a floor off the grid', formatObject('solid', 0, 280, 128, 40), 248, 7],
    ['a one-way platform off the grid', formatObject('oneway', 0, 280, 128, 8), 248, 7],
    ['a slope cell', 'type="solid" x="32" y="288"><polygon points="0,0 96,-96 96,0"/>', 208, 6],
  ])('on %s is in the free cell above', async (_, floor, y, expectedRow) => {
    const level = await readObjects([floor, formatObject('start', 64, y)])
    expect(level.entities[0]).toMatchObject({ x: 2, y: expectedRow })
  })
})

describe('objects outside the map', () => {
  const readSmallMap = (...objects: string[]) =>
    readFiles({ 'a.tmx': formatTmx(3, 2, formatObjectLayer('Objects', formatObject('solid', 0, 32, 96), ...objects)) })

  test('extend the level upward and downward', async () => {
    const { level } = await readSmallMap(
      formatObject('start', 0, -64),
      formatObject('solid', 0, -32),
      formatObject('coin', 64, 96),
    )
    expect(formatRows(level)).toEqual(['P..', '#..', '...', '###', '...', '..o'])
  })

  test('move a side only for a destination, and are otherwise listed', async () => {
    const ledge = formatObject('solid', 160, 32, 64)
    const without = await readSmallMap(ledge)
    expect(formatRows(without.level)).toEqual(['...', '###'])
    expect(without.notes).toContainEqual({ text: 'Left out, as outside the map: object:Objects/#2' })
    expect(formatRows((await readSmallMap(ledge, formatObject('goal', 160, 0))).level)).toEqual(['.....G.', '###..##'])
  })

  test('leave an exit beside the map at its edge', async () => {
    expect(formatRows((await readSmallMap(formatObject('goal', 96, 0))).level)).toEqual(['..G', '###'])
  })
})
