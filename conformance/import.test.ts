import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { afterAll, expect, test } from 'vitest'
import { getElementRuleName } from '@shared/formats/map/element-groups'
import { isFloorRole } from '@shared/formats/map/roles'
import { Cell, CELL_POLYGONS } from '@shared/level/cells'
import type { Level } from '@shared/level/level'
import { createArtSampler, loadPng } from './maps/sample-art'
import { getMapPath, getGameRule, MAPS, openMap } from './maps/shared-maps'

const temporaryDirectory = mkdtempSync(`${tmpdir()}/foothold-import-`)
afterAll(() => rmSync(temporaryDirectory, { recursive: true }))

function serialiseFloors({ cells, shapes }: Level): string {
  const floorCells = cells.map((cell) =>
    cell === Cell.solid || cell === Cell.oneWay || CELL_POLYGONS[cell] ? cell : 0,
  )
  return floorCells.join('') + JSON.stringify(shapes.filter(({ role }) => isFloorRole(role)))
}

test.each(MAPS)('$path opens with all its files', async ({ path }) => {
  expect((await openMap(path)).guessedMap.missingPaths).toEqual([])
})

test.each(MAPS)('$path keeps its tiles, and nothing in it is hatched for its form', async ({ path }) => {
  const { level, guessedMap } = await openMap(path)
  const mechanicNames = /moving|swing|locations|teleport|door|crate|dynamic|block|room|button/i
  expect(level.cellsPerTile).toBe(1)
  expect(level.art.pixelsPerCell).toBe(guessedMap.map.tileWidth)
  expect(level.unmodelled.filter(({ type, treatedAs }) => treatedAs === null && !mechanicNames.test(type))).toEqual([])
})

test("the guess is the game's own rule, cell for cell, on 80% of the maps, and rules correct the others", async () => {
  const levels = MAPS.filter(({ fixture }) => !fixture)
  const mismatches: string[] = []
  for (const { path } of levels) {
    const { level, guessedMap } = await openMap(path)
    const getExpectedRole = getGameRule(path)
    const misclassified = guessedMap.elements.filter(
      (element) => getExpectedRole(element) !== (isFloorRole(element.role) && element.role),
    )
    const roles = Object.fromEntries(
      misclassified.map((element) => [getElementRuleName(element).key, getExpectedRole(element) || 'ignored']),
    )
    const correctedMap = await openMap(path, { roles })
    if (serialiseFloors(level) === serialiseFloors(correctedMap.level)) continue
    mismatches.push(`${path}: ${Object.keys(roles).join(', ')}`)
    expect(Object.keys(roles).length, path).toBeLessThanOrEqual(3)
  }
  console.log(
    `${levels.length - mismatches.length} of ${levels.length} guessed exactly. Corrected:\n${mismatches.join('\n')}`,
  )
  expect(mismatches.length).toBeLessThanOrEqual(0.2 * levels.length)
})

const SAMPLE_COUNT = 6000
/** Maximum difference per channel. Tiled interpolates scaled and rotated images, and `createArtSampler` does not. */
const COLOUR_TOLERANCE = 24

test.each(MAPS.filter(({ path }) => /\.(tmx|json)$/.test(path)))(
  '$path looks as tmxrasterizer draws it',
  async ({ path }) => {
    const { level, guessedMap } = await openMap(path)
    // Tiled outlines shapes, which Foothold shows as collision and markers.
    const shapeLayers = guessedMap.map.layers.filter(
      (layer) => layer.kind === 'objects' && layer.objects.some(({ isDrawn }) => !isDrawn),
    )
    const hiddenLayerNames = shapeLayers.map(({ name }) => name)
    const file = `${temporaryDirectory}/map.png`
    execFileSync(
      'tmxrasterizer',
      ['--no-smoothing', ...hiddenLayerNames.flatMap((name) => ['--hide-layer', name]), getMapPath(path), file],
      {
        env: { ...process.env, QT_QPA_PLATFORM: 'offscreen' },
        stdio: 'ignore',
      },
    )
    const expectedImage = loadPng(file)
    const sampleArt = createArtSampler(
      { ...level.art, layers: level.art.layers.filter(({ name }) => !hiddenLayerNames.includes(name)) },
      getMapPath(path),
    )
    const { width, height } = guessedMap.map.bounds
    let [drawn, matchingCount] = [0, 0]
    for (let sample = 0; sample < SAMPLE_COUNT; sample++) {
      const [x, y] = [
        Math.floor(((sample * 0.754877666) % 1) * width),
        Math.floor(((sample * 0.569840291) % 1) * height),
      ]
      const [a, b] = [expectedImage.getPixel(x, y), sampleArt(x, y)]
      if (!a[3] && !b[3]) continue
      drawn++
      if (a.every((channel, index) => Math.abs(channel - b[index]) * (index === 3 ? 255 : 1) <= COLOUR_TOLERANCE))
        matchingCount++
    }

    expect(drawn).toBeGreaterThan(20)
    expect(matchingCount / drawn).toBeGreaterThan(0.97)
  },
)
