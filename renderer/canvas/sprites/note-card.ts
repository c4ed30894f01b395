import type { Entity } from '@shared/level/entities'
import { withCssPixelUnits, UI_FONT } from '../draw'
import { fillBox, fillPath, type Context2D } from './primitives'
import type { PaintFrame } from '../painter'

/** CSS pixels per cell below which only the hovered note shows its card. */
export const MIN_NOTE_SCALE = 16

// In CSS pixels.
const MAX_TEXT_WIDTH = 176
const LINE_HEIGHT = 15
const PADDING = 7
const POINTER_SIZE = 5
const MAX_LINE_COUNT = 10
const MAX_TEXT_LENGTH = 1000

const layouts = new WeakMap<Entity, { lines: string[]; width: number }>()

function wrapText(context: Context2D, text: string): { lines: string[]; width: number } {
  const measureWidth = (line: string) => context.measureText(line).width
  const lines: string[] = []
  for (const paragraph of text.slice(0, MAX_TEXT_LENGTH).split('\n')) {
    let line = ''
    for (const word of paragraph.split(' ')) {
      if (line && measureWidth(`${line} ${word}`) > MAX_TEXT_WIDTH) lines.push(line)
      else if (line) {
        line += ` ${word}`
        continue
      }
      line = word
    }
    lines.push(line)
  }
  if (lines.length > MAX_LINE_COUNT) lines.splice(MAX_LINE_COUNT - 1, Infinity, '…')
  return { lines, width: Math.min(Math.max(...lines.map(measureWidth)), MAX_TEXT_WIDTH) }
}

/** Draws the text of `note` on a card above its cell. */
export function drawNoteCard(frame: PaintFrame, note: Entity): void {
  const { context, level, scale, isDark } = frame
  const { text } = note
  if (!text) return
  withCssPixelUnits(frame, { x: note.x + 0.5, y: note.y }, () => {
    context.font = `11.5px ${UI_FONT}`
    const layout = layouts.get(note) ?? wrapText(context, text)
    layouts.set(note, layout)
    const width = layout.width + 2 * PADDING
    const height = layout.lines.length * LINE_HEIGHT + 2 * PADDING - 3
    // Centre the card on the note, clamped to the level's left and right edges.
    const clampedLeft = Math.max(
      Math.min(-width / 2, (level.width - note.x - 0.5) * scale - width),
      -(note.x + 0.5) * scale,
    )
    const [left, top] = [Math.round(clampedLeft), -height - POINTER_SIZE]
    const backgroundColour = isDark ? '#f3e3a8' : '#fff6cf'
    fillBox(context, '#00000024', [left - 0.5, top, width + 1, height + 1.5], 6)
    fillBox(context, backgroundColour, [left, top, width, height], 6)
    fillPath(context, backgroundColour, `M${-POINTER_SIZE} ${-POINTER_SIZE - 1}H${POINTER_SIZE}L0 0Z`)
    context.fillStyle = '#3d3210'
    context.textBaseline = 'top'
    layout.lines.forEach((line, row) =>
      context.fillText(line, left + PADDING, top + PADDING + row * LINE_HEIGHT, MAX_TEXT_WIDTH),
    )
  })
}
