import { expect, test } from 'vitest'
import { formatTextLevel, parseTextLevel } from '../formats/text/text-level'
import type { TileLayer } from '../level/art'
import { computeAutoTileEdits } from './auto-tile'
import { flipClip, formatClipText, parseClipText, pasteClip } from './clip'
import { LevelDocument } from './document'

test('only a horizontal flip reverses conveyors', () => {
  const clip = parseClipText('>>_\n<#.')
  expect(formatClipText(flipClip(clip, 'x'))).toBe('_<<\n.#>\n')
  expect(formatClipText(flipClip(clip, 'y'))).toBe('<#.\n>>_\n')
})

test.each(['<', '>', '_'])('the start is not painted over with %s', (char) => {
  const document = new LevelDocument(parseTextLevel('P.'))
  pasteClip(document, parseClipText(char.repeat(2)), { x: 0, y: 0 }, false)
  expect(formatTextLevel({ ...document.level, entities: [] })).toBe(`.${char}\n`)
})

test('a layer that follows solid cells joins conveyors and ice', () => {
  const level = parseTextLevel('P....\n.#>_.\n.....')
  const layer: TileLayer = {
    ...{ kind: 'tiles', name: 'Ground', front: false, visible: true, locked: false, opacity: 1 },
    ...{ tileWidth: 16, tileHeight: 16, offsetX: 0, offsetY: 0, columns: 5, rows: 3, tiles: new Uint32Array(15) },
    auto: { cell: 'solid', tiles: Array.from({ length: 16 }, (_, neighbours) => 100 + neighbours) },
  }
  level.art.layers = [layer]
  computeAutoTileEdits(level)
  expect([...layer.tiles.subarray(5, 10)]).toEqual([0, 102, 110, 108, 0])
})
