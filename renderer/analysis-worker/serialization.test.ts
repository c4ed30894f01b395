import { expect, test } from 'vitest'
import { analyseLevel } from '@shared/analysis/diagnosis/level-check'
import { createSimulation, createWallLevel, TENTH_PIXEL } from '@shared/analysis/testing/margin-levels'
import { runToCompletion } from '@shared/slices'
import { deserializeViewModel, serializeViewModel } from './serialization'
import { createViewModel } from './view-model'

test("each coin's whole verdict survives the transfer from the worker", () => {
  const level = createWallLevel(TENTH_PIXEL, { entities: [{ kind: 'coin', x: 3, y: 8 }] })
  const input = { level, profile: createSimulation(level).profile, smallestWindowTicks: 1, effort: 1 }
  const viewModel = createViewModel(runToCompletion(analyseLevel(input)), null, false)
  expect(deserializeViewModel(serializeViewModel(viewModel)).report.coins).toEqual([
    { x: 10, y: 3, status: 'reachable', withinMargin: true },
    { x: 3, y: 8, status: 'reachable' },
  ])
})
