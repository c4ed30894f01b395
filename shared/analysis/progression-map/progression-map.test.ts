import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { parseLevelFile } from '../../formats/foothold/level-file'
import { parseTextLevel } from '../../formats/text/text-level'
import type { Entity } from '../../level/entities'
import type { Level } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { findPreset } from '../../physics/presets'
import { runToCompletion } from '../../slices'
import { UNREACHED_AREA } from './area-grid'
import { analyseWithoutItems, createProgressionMap } from './progression-map'

function mapLevel(level: Level) {
  const input = { level, profile: findPreset(level.profile ?? 'asymmetric')!, smallestWindowTicks: 1, effort: 1 }
  const map = runToCompletion(createProgressionMap(input, runToCompletion(analyseWithoutItems(input, []))))
  const formatItems = (indices: number[]) => indices.map((index) => map.items[index].label).join(' + ')
  function getNeedAt(x: number, y: number): string {
    const value = map.grid[y * map.width + x]
    if (value === UNREACHED_AREA) return 'unreached'
    const { kind, itemIndices } = map.areas[value - 1]
    return kind === 'items' ? formatItems(itemIndices) : kind
  }
  const itemNeeds = map.items.map(({ label, status, itemIndices }) => [
    label,
    status === 'reachable' ? formatItems(itemIndices) : status,
  ])
  return { map, getNeedAt, itemNeeds: Object.fromEntries(itemNeeds), goalNeed: formatItems(map.goal!.itemIndices) }
}

const createKey = (color: string, x: number): Entity => ({ kind: 'key', color, x, y: 4 })
const createDoor = (color: string, x: number, y: number, height: number): Shape => ({
  ...{ role: 'solid', x, y, width: 1, height },
  lock: { color },
})

function createCorridor(keys: Entity[], shapes: Shape[]): Level {
  const wall = '#'.repeat(16)
  const level = parseTextLevel([wall, ...Array(3).fill('.'.repeat(16)), `P${'.'.repeat(14)}G`, wall].join('\n'))
  return { ...level, entities: [...level.entities, ...keys], shapes }
}

test('each area and item of the sample needs only the last items on the way to it', { timeout: 60_000 }, () => {
  const { map, getNeedAt, itemNeeds, goalNeed } = mapLevel(
    parseLevelFile(readFileSync('levels/13-lock-and-key.level.json', 'utf8')),
  )
  expect(itemNeeds).toEqual({
    'Red key': '',
    'Double jump': 'Red key',
    'Purple switch': 'Red key',
    'Blue key': 'Purple switch',
    'Yellow key': 'Double jump + Blue key',
  })
  expect(goalNeed).toBe('Yellow key')
  expect([6, 20, 30].map((x) => getNeedAt(x, 14))).toEqual(['nothing', 'Red key', 'Purple switch'])
  expect([5, 20, 33].map((x) => getNeedAt(x, 4))).toEqual(['Double jump', 'Double jump + Blue key', 'Yellow key'])
  map.areas.forEach(({ labelPosition }, index) =>
    expect(map.grid[Math.floor(labelPosition!.y) * map.width + Math.floor(labelPosition!.x)]).toBe(index + 1),
  )
})

test('an area that either of two keys opens needs neither, and is not free', () => {
  const doors = [createDoor('red', 8, 1, 2), createDoor('blue', 8, 3, 2)]
  const { getNeedAt, goalNeed } = mapLevel(createCorridor([createKey('red', 2), createKey('blue', 3)], doors))
  expect([getNeedAt(4, 4), getNeedAt(12, 4), goalNeed]).toEqual(['nothing', 'alternatives', ''])
})

test('a key behind its own door opens nothing', () => {
  const { map, getNeedAt, itemNeeds } = mapLevel(createCorridor([createKey('red', 12)], [createDoor('red', 8, 1, 4)]))
  expect([itemNeeds['Red key'], getNeedAt(12, 2), map.goal?.status]).toEqual([
    'unreachable',
    'unreached',
    'unreachable',
  ])
})

test('the column of a teleporter belongs to the area around it', () => {
  const teleporter: Entity = { kind: 'teleporter', x: 5, y: 4, to: { x: 1, y: 4 } }
  const { getNeedAt } = mapLevel(createCorridor([teleporter, createKey('red', 2)], [createDoor('red', 12, 1, 4)]))
  expect([getNeedAt(5, 4), getNeedAt(5, 1)]).toEqual(['nothing', 'nothing'])
})
