// The figures of docs/how-it-works.md, drawn from a real analysis of one small level.
import { mock } from 'node:test'
import { runToCompletion } from '@shared/slices'
import { Bound } from '../../shared/analysis/bound/bound'
import { BoxSweeper } from '../../shared/analysis/bound/box-sweeper'
import { DARK_COLOURS } from '../../shared/analysis/presentation/colours'
import { createSettledAnalysis, listFootholds } from '../../shared/analysis/testing/analyse'
import { formatInputs } from '../../shared/physics/buttons'
import { playInputs } from '../../shared/playtest/runs'
import type { PositionBounds } from '../../shared/state-space/position-bounds'
import type { TrajectoryStep } from '../../shared/state-space/trajectory-bound'
import { createTestSimulation } from '../../shared/testing/play'

const LEVEL_ROWS = [
  '............................',
  '..........................G.',
  '........................####',
  '........................####',
  '...............o........####',
  '..............###.......####',
  '.P......###...###.......####',
  '####....###...###.......####',
  '####^^^^###^^^###^^^^^^^####',
  '############################',
]
const COIN = { x: 15, y: 4 }
const PANEL_TICKS = [4, 16, 30]
const CELL_PIXELS = 32
const CELL_COLOURS: Record<string, string> = { '#': '#4b516d', '^': '#b8434f' }
const BOX_COLOUR = DARK_COLOURS.oneWay

interface SweptBox extends PositionBounds {
  step: TrajectoryStep
}

const simulation = createTestSimulation('modern', LEVEL_ROWS)
const bodyWidth = simulation.traits.width / simulation.tile

/** Lengths in the markup are in cells. */
function createFigure(...layers: string[]): Buffer {
  const [width, height] = [LEVEL_ROWS[0].length, LEVEL_ROWS.length]
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}"
    width="${width * CELL_PIXELS}" height="${height * CELL_PIXELS}">
    <rect width="${width}" height="${height}" fill="#1b2038"/>${layers.join('')}</svg>`)
}

/** Text is scaled down from pixels, because font sizes below one unit are hinted incorrectly. */
function formatText(text: string, x: number, y: number, colour = DARK_COLOURS.path): string {
  const transform = `translate(${x} ${y}) scale(${1 / CELL_PIXELS})`
  return `<text transform="${transform}" font-family="sans-serif" font-size="14" fill="${colour}">${text}</text>`
}

function formatCell(symbol: string, x: number, y: number): string {
  const fill = `fill="${CELL_COLOURS[symbol]}"`
  if (symbol === '#') return `<rect x="${x}" y="${y}" width="1" height="1" ${fill} shape-rendering="crispEdges"/>`
  if (symbol === '^') return `<path d="M${x} ${y + 1}l.25-1 .25 1 .25-1 .25 1z" ${fill}/>`
  if (symbol === 'o') return `<circle cx="${x + 0.5}" cy="${y + 0.5}" r=".25" fill="${DARK_COLOURS.unknown}"/>`
  if (symbol === 'G') return `<path d="M${x + 0.2} ${y + 1}v-1l.7 .25-.6 .25v.5z" fill="${DARK_COLOURS.path}"/>`
  return ''
}

const formatTerrain = () =>
  LEVEL_ROWS.flatMap((row, y) => [...row].map((symbol, x) => formatCell(symbol, x, y))).join('')

/** A box bounds the body's left side and its feet. This draws the range of the point between the feet. */
function formatBox({ x0, x1, y0, y1 }: PositionBounds, padding = 0): string {
  const size = `width="${x1 - x0 + 2 * padding}" height="${y1 - y0 + 2 * padding}"`
  return `<rect x="${x0 + bodyWidth / 2 - padding}" y="${y0 - padding}" ${size}/>`
}

/** Returns each box that the bound sweeps during `expandNodes`. */
function recordSweptBoxes(expandNodes: () => unknown): SweptBox[] {
  const boxes: SweptBox[] = []
  const { sweep } = BoxSweeper.prototype
  const recordSweep: typeof sweep = function (this: BoxSweeper, box, step) {
    boxes.push({ x0: box.x0, x1: box.x1, y0: box.y0, y1: box.y1, step })
    sweep.call(this, box, step)
  }
  const spy = mock.method(BoxSweeper.prototype, 'sweep', recordSweep)
  expandNodes()
  spy.mock.restore()
  return boxes
}

function formatUnion(boxes: SweptBox[]): string {
  // The padding closes the gaps between the positions of consecutive ticks.
  const rectangles = boxes.map((box) => formatBox(box, 0.06))
  return `<g fill="${BOX_COLOUR}" opacity=".22">${rectangles.join('')}</g>`
}

export async function drawProofFigure(): Promise<Buffer> {
  const inputs = createSettledAnalysis(simulation).getProof({ kind: 'coin', ...COIN })!
  const dots: string[] = []
  playInputs(simulation, inputs, (player) => {
    const { x, y } = simulation.getFeetPosition(player)
    dots.push(`<circle cx="${x}" cy="${y}" r=".06" fill="${DARK_COLOURS.reachable}"/>`)
  })
  return createFigure(formatTerrain(), ...dots, formatText(formatInputs(inputs), 0.4, 0.8, DARK_COLOURS.reachable))
}

/** One panel for each of `PANEL_TICKS`, which shows the left part of the level. */
export async function drawBoxesFigure(): Promise<Buffer> {
  const bound = new Bound(simulation)
  const boxes = recordSweptBoxes(() => bound.getSuccessors(bound.getNodeAt(simulation.spawn())))
  const panelWidth = LEVEL_ROWS[0].length / PANEL_TICKS.length
  const panels = PANEL_TICKS.map((tick, index) => {
    const step = bound.trajectories.jump.getStep(tick)
    const rectangles = boxes.filter((box) => box.step === step).map((box) => formatBox(box))
    return `<svg x="${index * panelWidth}" width="${panelWidth - 0.4}" height="10" viewBox="0 0 11 10"
      preserveAspectRatio="xMinYMax">${formatTerrain()}
      <g fill="${BOX_COLOUR}" fill-opacity=".25" stroke="${BOX_COLOUR}" stroke-width=".04">${rectangles.join('')}</g>
      </svg>${formatText(`${tick} ticks after the jump`, index * panelWidth + 0.4, 2.5)}`
  })
  return createFigure(...panels)
}

export async function drawBoundFigure(): Promise<Buffer> {
  const bound = new Bound(simulation)
  const boxes = recordSweptBoxes(() => runToCompletion(bound.getClosure([bound.getNodeAt(simulation.spawn())])))
  const report = createSettledAnalysis(simulation).getReport()
  if (report.goal?.status !== 'unreachable') throw new Error(`Expected an unreachable goal, not ${report.goal?.status}`)
  const bars = listFootholds(report).map(
    ({ x, y, status }) =>
      `<rect x="${x + 0.05}" y="${y + 0.9}" width=".9" height=".14" fill="${DARK_COLOURS[status]}"/>`,
  )
  return createFigure(formatUnion(boxes), formatTerrain(), ...bars)
}
