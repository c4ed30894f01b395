import { expect, test } from 'vitest'
import { MODELS, type ModelId } from '../../physics/models'
import { BoundSoundnessChecker } from '../testing/bound-soundness-checker'
import { findItemBoundCounterexample, findItemVerdictCounterexample } from '../testing/item-soundness'
import { generateItemCase } from '../testing/random-items'

const MODEL_IDS = Object.keys(MODELS) as ModelId[]

/** Runs `findCounterexample` on the valid cases among `seedCount` seeds from `firstSeed`. */
function listCounterexamples(
  model: ModelId,
  [firstSeed, seedCount]: [number, number],
  findCounterexample: (itemCase: NonNullable<ReturnType<typeof generateItemCase>>) => string | null,
): string[] {
  const seeds = Array.from({ length: seedCount }, (_, index) => firstSeed + index)
  const cases = seeds.flatMap((seed) => generateItemCase(seed, model) ?? [])
  expect(cases.length).toBeGreaterThan(0)
  return cases.flatMap((itemCase) => findCounterexample(itemCase) ?? [])
}

test.each(MODEL_IDS)('%s: each tick of random play among random items is inside the bound', (model) => {
  expect(
    listCounterexamples(model, [1, 12], ({ simulation, random }) =>
      new BoundSoundnessChecker(simulation).findCounterexample(random, 60),
    ),
  ).toEqual([])
})

test.each(MODEL_IDS)('%s: the bounds over item states contain all that random play reaches', (model) => {
  expect(
    listCounterexamples(model, [100, 4], ({ simulation, random }) =>
      findItemBoundCounterexample(simulation, random, { roundCount: 150 }),
    ),
  ).toEqual([])
})

test('proofs replay, and random play wins from no soft-lock', () => {
  expect(
    listCounterexamples('kinematic', [203, 2], ({ simulation, random }) =>
      findItemVerdictCounterexample(simulation, random, 100),
    ),
  ).toEqual([])
})
