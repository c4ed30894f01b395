import { Cell, isSolidCell } from '@shared/level/cells'
import type { CellRenderer } from './cell-renderer'
import { fillBox, fillEllipse, strokePath } from './primitives'

const LEFT_END = 1
const RIGHT_END = 2
const OPEN_ABOVE = 4
const OPEN_BELOW = 8
const HAS_HIGHLIGHT = 16

/** A belt with a chevron that points in `direction`: -1 is left and 1 is right. */
function createConveyorRenderer(value: number, direction: number): CellRenderer {
  return {
    getVariant(getNeighbour) {
      const isEnd = (dx: number) => getNeighbour(dx, 0) !== value
      const openBelow = isSolidCell(getNeighbour(0, 1)) ? 0 : OPEN_BELOW
      return (isEnd(-1) ? LEFT_END : 0) | (isEnd(1) ? RIGHT_END : 0) | openBelow
    },
    draw(context, variant, colours) {
      const [left, right] = [variant & LEFT_END ? 1 : 0, variant & RIGHT_END ? 1 : 0]
      const getRadii = (radius: number) => [left, right, right, left].map((isEnd) => isEnd * radius)
      if (!(variant & OPEN_BELOW)) fillBox(context, colours.groundBorder, [0, 0.5, 1, 0.5])
      fillBox(context, colours.belt, [0, 0, 1, 1], getRadii(0.22))
      fillBox(context, colours.beltFrame, [left * 0.14, 0.19, 1 - (left + right) * 0.14, 0.62], getRadii(0.14))
      for (const x of [0.25, 0.75]) for (const y of [0.09, 0.91]) fillEllipse(context, colours.metal, x, y, 0.1, 0.03)
      const [tailX, tipX] = [0.5 - direction * 0.11, 0.5 + direction * 0.12]
      strokePath(context, colours.beltArrow, 0.13, `M${tailX} .32L${tipX} .5L${tailX} .68`)
    },
  }
}

export const conveyorLeftRenderer = createConveyorRenderer(Cell.conveyorLeft, -1)
export const conveyorRightRenderer = createConveyorRenderer(Cell.conveyorRight, 1)

export const iceRenderer: CellRenderer = {
  getVariant(getNeighbour, noise) {
    const getOpenFlag = (dx: number, dy: number, flag: number) => (isSolidCell(getNeighbour(dx, dy)) ? 0 : flag)
    const openSides =
      getOpenFlag(-1, 0, LEFT_END) |
      getOpenFlag(1, 0, RIGHT_END) |
      getOpenFlag(0, -1, OPEN_ABOVE) |
      getOpenFlag(0, 1, OPEN_BELOW)
    return openSides | (noise > 0.45 ? HAS_HIGHLIGHT : 0)
  },
  draw(context, variant, colours) {
    const [left, right, top, bottom] = [LEFT_END, RIGHT_END, OPEN_ABOVE, OPEN_BELOW].map((flag) =>
      variant & flag ? 1 : 0,
    )
    const getRadii = (radius: number) =>
      [top * left, top * right, bottom * right, bottom * left].map((isCorner) => isCorner * radius)
    fillBox(context, colours.iceShade, [0, 0, 1, 1], getRadii(0.18))
    context.globalCompositeOperation = 'source-atop'
    fillBox(context, colours.ice, [left * 0.07, 0, 1 - (left + right) * 0.07, 1 - bottom * 0.12], getRadii(0.12))
    if (top) fillBox(context, colours.iceLight, [left * 0.07, 0.04, 1 - (left + right) * 0.07, 0.15], 0.02)
    if (top) fillBox(context, colours.iceShade, [0, 0, 1, 0.04])
    if (variant & HAS_HIGHLIGHT) strokePath(context, colours.iceLight, 0.06, 'M.26 .68L.54 .38M.52 .72L.68 .55')
  },
}
