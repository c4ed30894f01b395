import type { Level } from '../../level/level'
import { createCorridor, createItemLevel, type Legend } from '../../testing/item-levels'
import type { SeededRandom } from '../../testing/seeded-random'

/** The cells from one item to the next. A player can rest in the gap between them. */
const ITEM_SPACING = 4

type Item =
  | { kind: 'key'; color: string }
  | { kind: 'door'; color: string; consumesKey: boolean }
  | { kind: 'switch'; color: string; once: boolean }
  | { kind: 'block'; color: string; isPresentWhenOn: boolean }
  | { kind: 'teleporter'; gapIndex: number }
  | { kind: 'coin' }
  | { kind: 'goal'; requiredCoins: number }

/** Gap `n` lies before item `n`. */
interface CorridorState {
  gapIndex: number
  /** A bit for each item that is collected or opened. */
  usedMask: number
  onColors: readonly string[]
}

export interface CorridorCase {
  level: Level
  isWinnable: boolean
  /** For each gap: the column of its middle, and whether a player can be there and be unable to win. */
  gaps: { x: number; isTrap: boolean }[]
}

const getGapX = (gapIndex: number): number => ITEM_SPACING * gapIndex + 1

function drawItem(random: SeededRandom, itemCount: number): Item {
  const color = random.pickItem('red', 'blue', 'gold')
  return random.pickItem<Item>(
    { kind: 'key', color },
    { kind: 'key', color },
    { kind: 'key', color },
    { kind: 'door', color, consumesKey: false },
    { kind: 'door', color, consumesKey: color === 'red' },
    { kind: 'switch', color, once: random.nextInteger(3) === 0 },
    { kind: 'block', color, isPresentWhenOn: random.nextInteger(3) === 0 },
    { kind: 'teleporter', gapIndex: random.nextInteger(itemCount + 1) },
    { kind: 'coin' },
  )
}

function createLegendEntry(item: Item): Legend[string] {
  if (item.kind === 'door') return { lock: { color: item.color, consumesKey: item.consumesKey } }
  if (item.kind === 'block') return { switch: { color: item.color, presentWhen: item.isPresentWhenOn ? 'on' : 'off' } }
  return item.kind === 'teleporter' ? { kind: 'teleporter', to: { x: getGapX(item.gapIndex), y: 1 } } : item
}

function createCorridorLevel(items: readonly Item[], startGapIndex: number): Level {
  const characters = items.map((_, index) => String.fromCharCode(0x3b1 + index))
  const legend = Object.fromEntries(items.map((item, index) => [characters[index], createLegendEntry(item)]))
  const row = [...`${characters.map((character) => `...${character}`).join('')}...`].with(getGapX(startGapIndex), 'P')
  return createItemLevel(createCorridor(row.join('')), { legend })
}

/** The states after touching the item on the side `direction`, or 'won'. */
function listSuccessors(items: readonly Item[], state: CorridorState, direction: number): CorridorState[] | 'won' {
  const { gapIndex, usedMask, onColors } = state
  const index = direction < 0 ? gapIndex - 1 : gapIndex
  if (index < 0 || index >= items.length) return []
  const item = items[index]
  const usedItems = items.filter((_, other) => usedMask & (1 << other))
  const listBothSides = (changes: Partial<CorridorState> = {}) =>
    [gapIndex, gapIndex + direction].map((side) => ({ ...state, ...changes, gapIndex: side }))
  const afterUse = listBothSides({ usedMask: usedMask | (1 << index) })
  switch (item.kind) {
    case 'key':
    case 'coin':
      return afterUse
    case 'door': {
      const keys = usedItems.filter((used) => used.kind === 'key' && used.color === item.color)
      const spent = usedItems.filter((used) => used.kind === 'door' && used.color === item.color && used.consumesKey)
      return usedItems.includes(item) || keys.length > spent.length ? afterUse : []
    }
    case 'switch': {
      const otherColors = onColors.filter((color) => color !== item.color)
      const isOn = item.once || !onColors.includes(item.color)
      return listBothSides({ onColors: isOn ? [...otherColors, item.color].sort() : otherColors })
    }
    case 'block':
      return onColors.includes(item.color) === item.isPresentWhenOn ? [] : listBothSides()
    case 'teleporter':
      return [{ ...state, gapIndex: item.gapIndex }]
    case 'goal':
      return usedItems.filter(({ kind }) => kind === 'coin').length >= item.requiredCoins ? 'won' : listBothSides()
  }
}

/** A corridor of random items, with the truth about it from an exhaustive search over its discrete states. */
export function generateCorridorCase(random: SeededRandom, itemCount: number): CorridorCase {
  const items = Array.from({ length: itemCount }, () => ({ ...drawItem(random, itemCount) }))
  items[random.nextInteger(itemCount)] = { kind: 'goal', requiredCoins: random.pickItem(0, 0, 1, 2) }
  const start: CorridorState = { gapIndex: random.nextInteger(itemCount + 1), usedMask: 0, onColors: [] }

  const formatState = ({ gapIndex, usedMask, onColors }: CorridorState) => `${gapIndex} ${usedMask} ${onColors.join()}`
  const entries = new Map([[formatState(start), { state: start, predecessorKeys: [] as string[] }]])
  const winningKeys = new Set<string>()
  for (const [key, { state }] of entries)
    for (const direction of [-1, 1]) {
      const successors = listSuccessors(items, state, direction)
      if (successors === 'won') winningKeys.add(key)
      for (const next of successors === 'won' ? [] : successors) {
        if (!entries.has(formatState(next))) entries.set(formatState(next), { state: next, predecessorKeys: [] })
        entries.get(formatState(next))!.predecessorKeys.push(key)
      }
    }
  for (const key of winningKeys)
    for (const predecessor of entries.get(key)!.predecessorKeys) winningKeys.add(predecessor)

  const trappedGaps = new Set([...entries].flatMap(([key, { state }]) => (winningKeys.has(key) ? [] : state.gapIndex)))
  return {
    level: createCorridorLevel(items, start.gapIndex),
    isWinnable: winningKeys.size > 0,
    gaps: Array.from({ length: itemCount + 1 }, (_, index) => ({ x: getGapX(index), isTrap: trappedGaps.has(index) })),
  }
}
