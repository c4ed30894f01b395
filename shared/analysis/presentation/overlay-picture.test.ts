import { expect, test } from 'vitest'
import { analyseTestLevel, createTestLevel } from '../diagnosis/testing'
import { DARK_COLOURS } from './colours'
import { renderOverlayPicture } from './overlay-picture'

test('each goal, a coin that costs the win and a trapped checkpoint are outlined in the colour of their verdict', () => {
  const shaftRows = ['###.####', '###.####', '###.####', '###.##G#', '###o####', '###.####']
  const level = createTestLevel('Po.....G', ...shaftRows)
  level.entities.push({ kind: 'checkpoint', x: 3, y: 11 })
  const picture = renderOverlayPicture(level, analyseTestLevel(level))
  const scale = picture.width / level.width
  const getCornerColour = (x: number, y: number) => {
    const offset = 4 * (y * scale * picture.width + x * scale)
    return `#${Buffer.from(picture.data.subarray(offset, offset + 3)).toString('hex')}`
  }

  const { reachable, unreachable, trap } = DARK_COLOURS
  expect([getCornerColour(7, 5), getCornerColour(6, 9)]).toEqual([reachable, unreachable])
  expect([getCornerColour(1, 5), getCornerColour(3, 10), getCornerColour(3, 11)]).toEqual([reachable, trap, trap])
})
