import { formatLevelFile, parseLevelFile } from '@shared/formats/foothold/level-file'
import { LEVEL_FORMATS, writeLevel } from '@shared/formats/write'
import { createLevel, type Level } from '@shared/level/level'
import { measureMedianTime, type Benchmark } from './support'
import { SeededRandom } from '@shared/testing/seeded-random'

/** Creates a level with random cells and tiles, so that run-length encoding cannot shorten the file. */
function createLevelWithArt(levelSize: number): Level {
  const random = new SeededRandom(1)
  const level = createLevel(levelSize, levelSize, { entities: [{ kind: 'start', x: 0, y: 0 }] })
  level.cells = level.cells.map(() => random.nextInteger(2))
  const size = { tileWidth: 16, tileHeight: 16 }
  const sheet = { image: 'art.png', margin: 0, spacing: 0, columns: 16, tileCount: 256 }
  const view = { visible: true, locked: false, opacity: 1, front: false }
  const grid = { offsetX: 0, offsetY: 0, columns: levelSize, rows: levelSize }
  const tiles = new Uint32Array(levelSize * levelSize).map(() => random.nextInteger(257))
  level.art.tilesets.push({ kind: 'sheet', name: 'art', firstTile: 1, ...size, ...sheet })
  level.art.layers.push({ kind: 'tiles', name: 'Art', ...view, ...size, ...grid, tiles })
  return level
}

export default (async (report) => {
  const level = createLevelWithArt(1000)
  const text = formatLevelFile(level)
  const note = '1000 × 1000 with art'
  report({
    name: 'Parse a .level.json',
    value: await measureMedianTime(() => parseLevelFile(text)),
    maxValue: 300,
    note,
  })
  report({
    name: 'Format a .level.json',
    value: await measureMedianTime(() => formatLevelFile(level)),
    maxValue: 300,
    note,
  })
  for (const { extension } of LEVEL_FORMATS)
    report({
      name: `Convert to ${extension}`,
      value: await measureMedianTime(() => writeLevel(level, `a${extension}`), 3),
      note,
    })
}) satisfies Benchmark
