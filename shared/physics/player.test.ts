import { expect, test } from 'vitest'
import { declareState, hashStateFields, Player } from './player'

const [countField, flagField, timerField, scaledField] = declareState({
  testCount: { initial: 3, searchKey: 'value' },
  testFlag: { initial: true },
  testTimer: { initial: 0, searchKey: 'isPositive' },
  testScaled: { initial: 0, searchKey: (player, values) => player.testScaled * Number(values.scale) },
})

declare module './player' {
  interface Player {
    testCount: number
    testFlag: boolean
    testTimer: number
    testScaled: number
  }
}

/** A non-initial value for each field. */
const CHANGED_FIELDS: Partial<Player> = {
  x: 1,
  y: 2,
  height: 3,
  vx: 4,
  vy: 5,
  grounded: true,
  heldButtons: 6,
  outcome: 'won',
  frozenTicks: 7,
  collectedCells: { x: 8, y: 9, previous: null },
  tables: { entries: [[1, 2]], searchKey: 0 },
  testCount: 0.1,
  testFlag: false,
  testTimer: 10,
  testScaled: 11,
}

const createPlayer = (fields: Partial<Player>) => Object.assign(new Player(), fields)

test('declared fields have consecutive slots, their initial values and their types', () => {
  const firstSlot = countField.slot
  expect([flagField, timerField, scaledField].map(({ slot }) => slot - firstSlot)).toEqual([1, 2, 3])
  expect(new Player().slots.slice(firstSlot)).toEqual([3, 1, 0, 0])
  expect([new Player().testCount, new Player().testFlag]).toEqual([3, true])
  expect(createPlayer(CHANGED_FIELDS).slots.slice(firstSlot)).toEqual([0.1, 0, 10, 11])
})

test('CHANGED_FIELDS covers every field of the class', () => {
  expect(Object.keys(new Player()).filter((name) => !(name in CHANGED_FIELDS))).toEqual(['slots'])
})

test.each(Object.entries(CHANGED_FIELDS))('equals compares %s, and clone copies it', (name, value) => {
  const player = createPlayer({ [name]: value })
  expect([player.equals(new Player()), new Player().equals(player)]).toEqual([false, false])
  expect(player.clone()[name as keyof Player]).toBe(value)
  expect(player.clone().equals(player)).toBe(true)
})

test('a clone does not share its slots', () => {
  const player = new Player()
  player.clone().testCount = 4
  expect([player.testCount, new Player().testCount]).toEqual([3, 3])
})

test('collected cells are compared by value, over the whole list', () => {
  const createCollector = (firstX: number) =>
    createPlayer({ collectedCells: { x: 5, y: 6, previous: { x: firstX, y: 2, previous: null } } })
  const player = createCollector(1)
  expect([player.equals(createCollector(1)), player.equals(createCollector(3))]).toEqual([true, false])
  expect([player.hasCollected(1, 2), player.hasCollected(5, 6), player.hasCollected(1, 6)]).toEqual([true, true, false])
})

test('hashStateFields combines each field’s search key in base 31', () => {
  const getHash = (fields: Partial<Player>) =>
    hashStateFields(createPlayer(fields), [countField, timerField, scaledField], { scale: 2 })
  expect(getHash({ testCount: 0 })).toBe(0)
  expect(getHash({ testCount: 2, testTimer: 9, testScaled: 3 })).toBe(2 * 31 * 31 + 1 * 31 + 6)
  expect(getHash({ testTimer: 1 })).toBe(getHash({ testTimer: 9 }))
})
