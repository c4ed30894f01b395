import { deflateSync } from 'node:zlib'
import { readLevel } from '@shared/formats/read'
import { createMemorySource } from '@shared/formats/testing/memory-source'
import { formatObjectLayer, formatTileLayer, formatTileset, formatTmx } from '@shared/formats/testing/sample-maps'
import { getPercentile, measureMedianTime, runWithEditor, type Benchmark } from './support'

const MAP_SIZE = 1000
const SAVE_COUNT = 7

/** About half of the cells are non-empty, and every tile id occurs. */
const gids = Uint32Array.from({ length: MAP_SIZE * MAP_SIZE }, (_, index) => {
  const hash = Math.imul(index >> 2, 0x9e3779b1) >>> 16
  return hash % 2 && index > 4 * MAP_SIZE ? 1 + (hash % 9) : 0
})

const ENCODINGS = {
  CSV: () => `<data encoding="csv">${gids.join()}</data>`,
  zlib: () => `<data encoding="base64" compression="zlib">${deflateSync(gids).toString('base64')}</data>`,
  XML: () => `<data>${Array.from(gids, (gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('\n')}</data>`,
}

const START_LAYER = formatObjectLayer('Things', 'type="player" x="0" y="0" width="32" height="32"')
const createLargeMap = (data: string) =>
  formatTmx(
    MAP_SIZE,
    MAP_SIZE,
    formatTileset(),
    `<layer name="Ground" width="${MAP_SIZE}" height="${MAP_SIZE}">${data}</layer>`,
    START_LAYER,
  )

/** Creates a map whose goal is on a pillar of `height` tiles. */
function createPillarMap(height: number): string {
  const rows = Array.from(
    { length: 14 },
    (_, y) => (y === 13 ? '1' : '.').repeat(190) + (y > 12 - height ? '1' : '.').repeat(10),
  )
  return formatTmx(
    200,
    14,
    formatTileLayer('Ground', rows),
    formatObjectLayer('Things', 'type="player" x="32" y="416"', `type="goal" x="6250" y="${400 - 32 * height}"`),
  )
}

export default (async (report) => {
  for (const [name, data] of Object.entries(ENCODINGS)) {
    const source = createMemorySource({ 'a.tmx': new TextEncoder().encode(createLargeMap(data())) })
    report({
      name: `read a ${MAP_SIZE} × ${MAP_SIZE} .tmx, ${name}`,
      value: await measureMedianTime(() => readLevel('a.tmx', source), 3),
      maxValue: 1000,
    })
  }
  await runWithEditor(
    { files: { 'linked.tmx': createPillarMap(1), 'large.xml': createLargeMap(ENCODINGS.CSV()) }, open: 'linked.tmx' },
    async (editor) => {
      const waitForVerdict = (pattern: RegExp) =>
        editor.page.waitForFunction(
          (source) => new RegExp(source).test(document.querySelector('[role=status]')?.textContent ?? ''),
          pattern.source,
        )
      await waitForVerdict(/\breachable/)
      const times: number[] = []
      for (let saveIndex = 0; saveIndex < SAVE_COUNT; saveIndex++) {
        const startTime = performance.now()
        editor.writeFile('linked.tmx', createPillarMap(saveIndex % 2 ? 1 : 9))
        await waitForVerdict(saveIndex % 2 ? /\breachable/ : /unreachable/)
        times.push(performance.now() - startTime)
      }
      report({
        name: 'save a linked 200 × 14 map, to the new verdict',
        value: getPercentile(times, 0.5),
        maxValue: 500,
      })

      // The status bar shows the level's size only while the pointer is off the canvas.
      await editor.page.mouse.move(0, 0)
      await editor.answerDialog('large.xml')
      const openLargeMap = async () => {
        await editor.runMenuCommand('file.open')
        await editor.page.getByText(`${MAP_SIZE} × ${MAP_SIZE} tiles`).waitFor()
      }
      report({
        name: `open a ${MAP_SIZE} × ${MAP_SIZE} Tiled map in the window`,
        value: await measureMedianTime(openLargeMap, 1),
        maxValue: 1000,
      })
    },
  )
}) satisfies Benchmark
