import { parseTextLevel } from '../formats/text/text-level'
import type { Entity } from '../level/entities'
import type { Level, Mark } from '../level/level'
import type { ShapeComponents } from '../level/shapes'
import { createWorld } from '../mechanics'
import { findPreset } from '../physics/presets'
import { updateProfileValues } from '../physics/profile'
import { Simulation } from '../physics/simulation'

/** What a character of a test level stands for: an entity without its cell, or a solid shape that fills the cell. */
export type Legend = Record<string, Omit<Entity, 'x' | 'y'> | Partial<ShapeComponents>>

export interface ItemLevelSetup {
  legend?: Legend
  marks?: Mark[]
  preset?: string
  set?: Record<string, unknown>
}

const DEFAULT_LEGEND: Legend = {
  k: { kind: 'key', color: 'red' },
  b: { kind: 'key', color: 'blue' },
  D: { lock: { color: 'red' } },
  B: { lock: { color: 'blue' } },
  C: { lock: { color: 'red', consumesKey: true } },
  t: { kind: 'switch', color: 'green' },
  '0': { switch: { color: 'green', presentWhen: 'off' } },
  '1': { switch: { color: 'green', presentWhen: 'on' } },
  J: { kind: 'ability', text: 'Double jump', values: { airJumps: 1 } },
  X: { breakable: true },
}

/** A text level whose further characters are those of `legend` and of DEFAULT_LEGEND. */
export function createItemLevel(rows: string[], { legend, marks = [] }: ItemLevelSetup = {}): Level {
  const meanings = { ...DEFAULT_LEGEND, ...legend }
  const level = parseTextLevel(rows.map((row) => row.replace(/./g, (char) => (char in meanings ? '.' : char))).join('\n'))
  rows.forEach((row, y) =>
    [...row].forEach((char, x) => {
      const meaning = meanings[char]
      if (!meaning) return
      if ('kind' in meaning) level.entities.push({ ...meaning, x, y })
      else level.shapes.push({ role: 'solid', x, y, width: 1, height: 1, ...meaning })
    }),
  )
  return { ...level, marks }
}

export function createItemSimulation(rows: string[], setup: ItemLevelSetup = {}): Simulation {
  const profile = updateProfileValues(findPreset(setup.preset ?? 'asymmetric')!, setup.set ?? {})
  return new Simulation(createWorld(createItemLevel(rows, setup)), profile)
}

/** `row` between a ceiling and a floor, so that nothing in it can be jumped over. */
export const createCorridor = (row: string): string[] => ['#'.repeat(row.length), row, '#'.repeat(row.length)]
