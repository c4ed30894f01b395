import type { Level } from '@shared/level/level'
import { getPercentile, type Benchmark } from './support'
import { createPlatformLevel } from './support/levels'
import { measureAnalysis } from './support/measure-analysis'

export default ((report) => {
  const getMedianMs = (key: 'usefulMs' | 'settledMs', profile: string, createLevel: (seed: number) => Level) =>
    getPercentile(
      [1, 2, 3, 4, 5].map(
        (seed) => measureAnalysis(createLevel(seed), profile, { tracksProgress: key === 'usefulMs' })[key],
      ),
      0.5,
    )
  for (const profile of ['classic', 'modern', 'climber']) {
    const [movingMs, stillMs] = [true, false].map((hasPaths) =>
      getMedianMs('usefulMs', profile, (seed) => createPlatformLevel(20, { seed, hasPaths })),
    )
    const note = `${movingMs.toFixed(0)} ms and ${stillMs.toFixed(0)} ms`
    report({
      name: `twenty moving things against still ones, ${profile}, first useful`,
      value: movingMs / stillMs,
      unit: '×',
      maxValue: 3,
      note,
    })
  }
  const [fewMs, manyMs] = [20, 200].map((count) =>
    getMedianMs('settledMs', 'classic', (seed) => createPlatformLevel(count, { seed })),
  )
  report({ name: 'ten times the platforms, time', value: manyMs / fewMs, unit: '×', maxValue: 12 })
}) satisfies Benchmark
