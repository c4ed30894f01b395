import { UNREACHED_AREA } from '@shared/analysis/progression-map/area-grid'
import type { ProgressionArea, ProgressionMap } from '@shared/analysis/progression-map/progression-map'
import { intersectRegions } from '@shared/level/geometry'
import type { Region } from '@shared/level/level'
import { UI_FONT, withCssPixelUnits } from '@renderer/canvas/draw'
import type { PaintFrame } from '@renderer/canvas/painter'
import { drawEntityIcon } from '@renderer/canvas/sprites/entities'
import { traceAreas } from './area-paths'
import { formatAreaLabel, listAreaFills } from './area-style'

export type AreaFrame = Pick<PaintFrame, 'context' | 'visibleRegion' | 'pixelSize' | 'isDark'>
/** `lost` is an area that needs an item that is switched off, and `dimmed` any but the one pointed at. */
export type AreaEmphasis = 'normal' | 'dimmed' | 'lost'

const FILL_ALPHA = { dark: 0.3, light: 0.42 }
const DIMMED_ALPHA = 0.25
/** In CSS pixels. The outer half of a border is clipped away. */
const STRIPE_PIXELS = 12
const BORDERS = [
  { pixels: 14, alpha: 0.16 },
  { pixels: 3.5, alpha: 0.95 },
]
const LABEL = { height: 22, padding: 8, iconSize: 16, iconPitch: 18 }
const MAX_LABEL_LENGTH = 40

/** Fills `region` with diagonal stripes, one for each of `fills` in turn. */
function fillStripes({ context, pixelSize }: AreaFrame, { x, y, width, height }: Region, fills: string[]): void {
  const stripeWidth = STRIPE_PIXELS * pixelSize
  for (let index = Math.floor((x + y) / stripeWidth); index * stripeWidth < x + width + y + height; index++) {
    const [topX, bottomX] = [index * stripeWidth - y, index * stripeWidth - y - height]
    context.fillStyle = fills.at(index % fills.length)!
    context.fill(new Path2D(`M${topX} ${y}h${stripeWidth}L${bottomX + stripeWidth} ${y + height}H${bottomX}Z`))
  }
}

/** Tints each area in the colours of the items that it needs, and shades what is not reachable. */
export function drawAreas(
  frame: AreaFrame,
  map: ProgressionMap,
  getEmphasis: (area: ProgressionArea) => AreaEmphasis,
): void {
  const { context, visibleRegion, pixelSize, isDark } = frame
  const { globalAlpha } = context
  for (const [value, { interior, outline }] of traceAreas(map, visibleRegion)) {
    const area = map.areas[value - 1]
    const emphasis = value === UNREACHED_AREA ? 'lost' : getEmphasis(area)
    context.save()
    if (emphasis === 'lost') {
      context.fillStyle = isDark ? '#05060ba0' : '#3a405270'
      context.fill(interior)
    } else {
      const fills = listAreaFills(map, area)
      const alpha = globalAlpha * (emphasis === 'dimmed' ? DIMMED_ALPHA : 1)
      context.clip(interior)
      context.globalAlpha = alpha * FILL_ALPHA[isDark ? 'dark' : 'light'] * (area.kind === 'nothing' ? 0.4 : 1)
      context.fillStyle = fills[0]
      if (fills.length > 1) fillStripes(frame, visibleRegion, fills)
      else context.fill(interior)
      Object.assign(context, { strokeStyle: fills[0], lineCap: 'square' })
      for (const border of area.kind === 'nothing' ? [] : BORDERS) {
        Object.assign(context, { globalAlpha: alpha * border.alpha, lineWidth: border.pixels * pixelSize })
        context.stroke(outline)
      }
    }
    context.restore()
  }
}

function drawAreaLabel(
  { context, isDark }: AreaFrame,
  map: ProgressionMap,
  area: ProgressionArea,
  text: string,
  width: number,
): void {
  const { height, padding, iconSize, iconPitch } = LABEL
  const left = Math.round(-width / 2)
  context.beginPath()
  context.roundRect(left, -height / 2, width, height, height / 2)
  Object.assign(context, { fillStyle: isDark ? '#12151cee' : '#fffffff2', strokeStyle: listAreaFills(map, area)[0] })
  context.fill()
  context.stroke()
  context.fillStyle = isDark ? '#f2f4f8' : '#1b2030'
  context.fillText(text, left + padding + area.itemIndices.length * iconPitch, 0.5)
  context.translate(left + padding - 3, -iconSize / 2)
  context.scale(iconSize, iconSize)
  for (const index of area.itemIndices) {
    drawEntityIcon(context, map.items[index].entities[0], isDark)
    context.translate(iconPitch / iconSize, 0)
  }
}

/** Labels each of `areas` with the items that it needs. Where two labels would overlap, the larger area has its own. */
export function drawAreaLabels(frame: AreaFrame, map: ProgressionMap, areas: ProgressionArea[]): void {
  const { context, pixelSize } = frame
  const drawnBoxes: Region[] = []
  for (const area of areas.toSorted((a, b) => b.footholdCount - a.footholdCount)) {
    const { labelPosition } = area
    if (!labelPosition) continue
    const text = formatAreaLabel(map, area).slice(0, MAX_LABEL_LENGTH)
    withCssPixelUnits(frame, labelPosition, () => {
      Object.assign(context, { font: `600 11.5px ${UI_FONT}`, textBaseline: 'middle', lineWidth: 1.5 })
      const width = context.measureText(text).width + area.itemIndices.length * LABEL.iconPitch + 2 * LABEL.padding
      const box = {
        x: labelPosition.x / pixelSize - width / 2,
        y: labelPosition.y / pixelSize,
        width,
        height: LABEL.height,
      }
      if (drawnBoxes.some((other) => intersectRegions(other, box))) return
      drawnBoxes.push(box)
      drawAreaLabel(frame, map, area, text, width)
    })
  }
}
