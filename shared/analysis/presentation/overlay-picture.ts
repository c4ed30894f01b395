import { fillBox, renderLevelImage, getScaleToFit, type RgbaImage } from '../../formats/common/picture'
import type { Level, Point, Region } from '../../level/level'
import { getSegmentY, type Segment } from '../../physics/convex-polygon'
import { getSurfaceCentre, listSurfaces } from '../report/surface-table'
import { DARK_COLOURS as COLOURS } from './colours'
import { getWindowGrade } from './window-grades'
import { listLedges } from '../diagnosis/ledges'
import { getPointAt, getTickCount, type ReplayedRoute } from '../diagnosis/feet-paths'
import type { Findings } from '../diagnosis/problems'
import { getSiteStyle, getVerdictStyle, listBadgedSites, type VerdictStyle } from './verdict-style'

const MAX_SIDE_PIXELS = 4096
/** In cells. */
const BAR_THICKNESS = 0.15
const HATCH_COLOUR = '#f5a524'
const HATCH_PERIOD_PIXELS = 8
const HATCH_WIDTH_PIXELS = 2

/** Glyphs of five dots a side, so that verdicts differ in shape as well as colour. */
const GLYPHS = {
  unreachable: ['#...#', '.#.#.', '..#..', '.#.#.', '#...#'],
  unknown: ['.###.', '...#.', '..#..', '.....', '..#..'],
  trap: ['#####', '#####', '.###.', '.###.', '..#..'],
  withinMargin: ['..#..', '..#..', '..#..', '.....', '..#..'],
  oneWay: ['.....', '#...#', '.#.#.', '..#..', '.....'],
}

/** Diagonal stripes over `region`, which is in cells. They line up across adjacent regions. */
function drawHatching(picture: RgbaImage, region: Region, scale: number): void {
  const left = Math.max(0, Math.floor(region.x * scale))
  const right = Math.min(picture.width, Math.ceil((region.x + region.width) * scale))
  const bottom = Math.min(picture.height, Math.ceil((region.y + region.height) * scale))
  for (let y = Math.max(0, Math.floor(region.y * scale)); y < bottom; y++)
    for (let x = left; x < right; x++)
      if ((x + y) % HATCH_PERIOD_PIXELS < HATCH_WIDTH_PIXELS)
        fillBox(picture, { x, y, width: 1, height: 1 }, HATCH_COLOUR)
}

/** The map with its hatching, verdicts, marks and route. */
export function renderOverlayPicture(
  level: Level,
  { report, route, simulation, smallestWindowTicks }: Findings,
): RgbaImage {
  const scale = getScaleToFit(level, MAX_SIDE_PIXELS, MAX_SIDE_PIXELS, 20)
  const picture = renderLevelImage(level, scale)
  const fillRegion = ({ x, y, width, height }: Region, colour: string) =>
    fillBox(picture, { x: x * scale, y: y * scale, width: width * scale, height: height * scale }, colour)
  const outlineRegion = (region: Region, colour: string, lineWidth = 0.1) => {
    for (const x of [region.x, region.x + region.width - lineWidth])
      fillRegion({ ...region, x, width: lineWidth }, colour)
    for (const y of [region.y, region.y + region.height - lineWidth])
      fillRegion({ ...region, y, height: lineWidth }, colour)
  }
  const drawGlyph = (name: keyof typeof GLYPHS, { x, y }: Point) =>
    GLYPHS[name].forEach((dots, row) =>
      [...dots].forEach((dot, column) => {
        if (dot === '#')
          fillRegion({ x: x + 0.25 + column / 10, y: y + 0.2 + row / 10, width: 0.1, height: 0.1 }, COLOURS[name])
      }),
    )
  const drawBadge = ({ x, y }: Point, style: VerdictStyle) => {
    outlineRegion({ x, y, width: 1, height: 1 }, COLOURS[style])
    if (style !== 'reachable') drawGlyph(style, { x, y: y + 0.05 })
  }

  const drawBar = (surface: Segment, colour: string) => {
    const width = surface.y0 === surface.y1 ? surface.x1 - surface.x0 : 1 / scale
    // The footholds on top of the level have no row of their own to be drawn in.
    for (let x = surface.x0; x < surface.x1 - width / 2; x += width)
      fillRegion({ x, y: Math.max(0, getSegmentY(surface, x) - BAR_THICKNESS), width, height: BAR_THICKNESS }, colour)
  }

  for (const region of level.unmodelled) {
    if (region.treatedAs === null) drawHatching(picture, region, scale)
    outlineRegion(region, HATCH_COLOUR, 0.05)
  }
  for (const ledge of listLedges(report)) {
    const style = getVerdictStyle(ledge)
    for (const surface of listSurfaces(report, ledge)) drawBar(surface, COLOURS[style])
    for (let x = ledge.x; x < ledge.x + ledge.width; x++) {
      const centre = getSurfaceCentre(listSurfaces(report, { x, y: ledge.y }))
      const corner = { x: centre.x - 0.5, y: centre.y - 1 }
      if (style !== 'reachable') drawGlyph(style, corner)
      else if (ledge.noWayBack && x === ledge.x) drawGlyph('oneWay', corner)
    }
  }
  for (const mark of level.marks) outlineRegion(mark, COLOURS.mark)
  for (const coin of report.coins) drawBadge(coin, getVerdictStyle(coin))
  for (const site of listBadgedSites(report.trapSites)) drawBadge(site, getSiteStyle(site))
  for (const goal of report.goals) if (!goal.exitSide) drawBadge(goal.cell, getVerdictStyle(goal))

  const drawDots = (path: ReplayedRoute, from: number, to: number, size: number, colour: string) => {
    for (let tick = from; tick <= to; tick++) {
      const { x, y } = getPointAt(path, tick)
      fillRegion({ x: x - size / 2, y: y - 0.3 - size / 2, width: size, height: size }, colour)
    }
  }
  if (route) {
    drawDots(route, 0, getTickCount(route), 0.08, COLOURS.path)
    for (const { pressTick, endTick, windowTicks } of route.jumps) {
      const grade = getWindowGrade(windowTicks, simulation.tickRate, smallestWindowTicks)
      drawDots(route, pressTick, endTick, grade === 'easy' ? 0.12 : 0.2, COLOURS[grade])
    }
  }
  return picture
}
