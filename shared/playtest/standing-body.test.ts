import { expect, test } from 'vitest'
import { parseTextLevel } from '../formats/text/text-level'
import { createWorld } from '../mechanics'
import { findPreset } from '../physics/presets'
import { findStandingBody } from './standing-body'

const getFeetY = (rows: string) => findStandingBody(createWorld(parseTextLevel(rows)), findPreset('modern')!)?.feet.y

test('a player who starts in the air stands on the floor below', () => {
  expect(getFeetY('...\n.P.\n...\n...\n###')).toBeCloseTo(4)
})

test('a player who starts above a pit stays at the start', () => {
  expect(getFeetY('...\n.P.\n...\n...\n#.#')).toBeCloseTo(2)
})
