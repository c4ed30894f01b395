import type { Entity } from '@shared/level/entities'
import { getAbilityValues } from '@shared/mechanics/ability-presets'
import { DEFAULT_PROFILE_ID, findPreset } from '@shared/physics/presets'
import { UI_FONT } from '../draw'
import type { ItemStyle } from '../item-styles'
import type { CanvasPalette } from './palette'
import { fillBox, fillEllipse, fillPath, strokePath, type Context2D } from './primitives'

export const INK = '#1b2030'
export const TELEPORTER_COLOUR = '#b38cff'
/** A canvas rounds small font sizes, so a monogram is set at this size and then scaled down. */
const MONOGRAM_FONT_PIXELS = 20

/** `glyph` is an SVG path in the unit square, to be stroked. */
const ABILITY_STYLES = {
  doubleJump: { fill: '#2fd6c3', glyph: 'M.35 .48L.5 .34L.65 .48M.35 .66L.5 .52L.65 .66' },
  wallJump: { fill: '#ffa94d', glyph: 'M.35 .33V.67M.46 .6L.66 .38M.52 .37H.67V.52' },
  dash: { fill: '#ff7ad9', glyph: 'M.31 .42H.42M.31 .58H.42M.53 .35L.68 .5L.53 .65' },
  other: { fill: '#b9e34c', glyph: 'M.5 .33V.67M.33 .5H.67' },
}

/** An ability is drawn as the move that its `values` give. One without any is the ready-made ability of its name. */
export function getAbilityStyle(ability: Pick<Entity, 'text' | 'values'>): { fill: string; glyph: string } {
  const values = getAbilityValues(ability, findPreset(DEFAULT_PROFILE_ID)!)
  if (values.airJumps) return ABILITY_STYLES.doubleJump
  if (values.wallJumpSpeedX || values.wallJumpSpeedY) return ABILITY_STYLES.wallJump
  return values.dashes ? ABILITY_STYLES.dash : ABILITY_STYLES.other
}

/** Draws the symbol of `style` around (`x`, `y`). */
export function drawColourSymbol(
  context: Context2D,
  { symbol }: ItemStyle,
  [x, y, radius]: number[],
  colour = INK,
): void {
  context.save()
  context.translate(x, y)
  context.scale(radius, radius)
  if ('path' in symbol) fillPath(context, colour, symbol.path)
  else {
    context.scale(2.3 / MONOGRAM_FONT_PIXELS, 2.3 / MONOGRAM_FONT_PIXELS)
    const font = `800 ${MONOGRAM_FONT_PIXELS}px ${UI_FONT}`
    Object.assign(context, { font, fillStyle: colour, textAlign: 'center', textBaseline: 'middle' })
    context.fillText(symbol.text, 0, 1, MONOGRAM_FONT_PIXELS)
  }
  context.restore()
}

/** Draws the symbol of `style` on a disc of its colour. */
export function drawColourBadge(context: Context2D, style: ItemStyle, [x, y, radius]: number[]): void {
  fillEllipse(context, INK, x, y, radius)
  fillEllipse(context, style.fill, x, y, radius * 0.86)
  drawColourSymbol(context, style, [x, y, radius * 0.55])
}

export function drawKey(context: Context2D, style: ItemStyle): void {
  const blade = 'M.5 .5L.86 .86M.82 .82L.7 .93M.7 .7L.6 .8'
  strokePath(context, INK, 0.19, blade)
  fillEllipse(context, INK, 0.35, 0.35, 0.32)
  strokePath(context, style.fill, 0.11, blade)
  fillEllipse(context, style.fill, 0.35, 0.35, 0.28)
  strokePath(context, '#ffffff80', 0.035, 'M.13 .31A.22 .22 0 0 1 .29 .13')
  drawColourSymbol(context, style, [0.35, 0.35, 0.16])
}

/** A lever that leans left while off and right while on. */
export function drawSwitch(context: Context2D, colours: CanvasPalette, style: ItemStyle, isOn: boolean): void {
  const knobX = isOn ? 0.71 : 0.29
  strokePath(context, INK, 0.16, `M.5 .86L${knobX} .34`)
  strokePath(context, colours.metal, 0.09, `M.5 .86L${knobX} .34`)
  fillBox(context, INK, [0.13, 0.74, 0.74, 0.26], [0.16, 0.16, 0, 0])
  fillBox(context, isOn ? style.fill : colours.metal, [0.17, 0.78, 0.66, 0.22], [0.12, 0.12, 0, 0])
  drawColourBadge(context, style, [knobX, 0.31, 0.28])
}

export function drawAbility(context: Context2D, { fill, glyph }: { fill: string; glyph: string }): void {
  const hexagon = 'M.5 .11L.84 .305V.695L.5 .89L.16 .695V.305Z'
  fillEllipse(context, `${fill}40`, 0.5, 0.5, 0.5)
  strokePath(context, INK, 0.13, hexagon)
  fillPath(context, fill, hexagon)
  strokePath(context, fill, 0.05, hexagon)
  fillPath(context, '#ffffff45', 'M.5 .11L.84 .305L.16 .695V.305Z')
  strokePath(context, INK, 0.085, glyph)
}

export function drawTeleporter(context: Context2D): void {
  fillEllipse(context, INK, 0.5, 0.5, 0.4, 0.5)
  fillEllipse(context, TELEPORTER_COLOUR, 0.5, 0.5, 0.365, 0.465)
  fillEllipse(context, '#35207a', 0.5, 0.5, 0.28, 0.38)
  strokePath(context, '#e5d8ff', 0.05, 'M.5 .52C.58 .5 .56 .38 .47 .4C.35 .44 .38 .67 .52 .67C.7 .66 .72 .3 .5 .24')
}
