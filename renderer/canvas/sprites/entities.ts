import { Cell, CELL_KINDS } from '@shared/level/cells'
import { ENTITY_KINDS, getItemColor, type Entity, type EntityKind } from '@shared/level/entities'
import { findEntityType, type EntityType } from '@shared/level/entity-types'
import { useProject } from '@renderer/project/project-store'
import { getItemStyle } from '../item-styles'
import { drawAbility, drawColourBadge, drawKey, drawSwitch, drawTeleporter, getAbilityStyle } from './items'
import { getPalette, type CanvasPalette } from './palette'
import { fillBox, fillEllipse, fillPath, SpriteCache, strokePath, type Context2D } from './primitives'
import { drawTypeIcon, getTypeIconKey } from './type-icons'

/** The fields of an entity that its sprite shows. */
export type EntityAppearance = Pick<
  Entity,
  'kind' | 'text' | 'color' | 'values' | 'requiredCoins' | 'requiredKey' | 'properties' | 'cellRole'
>
type EntityRenderer = (context: Context2D, colours: CanvasPalette, entity: EntityAppearance, isOn: boolean) => void

/** Draws a badge below a goal's flag for each thing that it needs. */
function drawGoalConditions(context: Context2D, { requiredCoins, requiredKey }: EntityAppearance): void {
  const styles = requiredKey === undefined ? [] : [getItemStyle(requiredKey)]
  if (requiredCoins) {
    const text = requiredCoins === 'all' ? 'All' : String(requiredCoins)
    styles.push({ fill: ENTITY_KINDS.coin.colour, symbol: { text } })
  }
  styles.forEach((style, index) => drawColourBadge(context, style, [0.75 - index * 0.5, 0.75, 0.25]))
}

function drawPole(context: Context2D, colours: CanvasPalette, top: number): void {
  fillBox(context, colours.metal, [0.2, top, 0.07, 1 - top], 0.03)
  fillBox(context, colours.metalShade, [0.09, 0.91, 0.29, 0.09], [0.05, 0.05, 0, 0])
}

/** Each draws in a unit square. */
const ENTITY_RENDERERS: Record<EntityKind, EntityRenderer> = {
  start(context) {
    fillBox(context, '#3d63dd', [0.1, 0.02, 0.8, 0.98], [0.4, 0.4, 0.04, 0.04])
    fillBox(context, '#9db9ff', [0.19, 0.11, 0.62, 0.89], [0.31, 0.31, 0, 0])
    fillPath(context, '#1f3a96', 'M.39 .38L.68 .57L.39 .76Z')
  },
  goal(context, colours, goal) {
    fillPath(context, '#fff', 'M.26 .1Q.45 .02 .6 .1T.96 .1V.56Q.75 .64 .6 .56T.26 .56Z')
    context.globalCompositeOperation = 'source-atop'
    for (let squareIndex = 0; squareIndex < 12; squareIndex++) {
      const [column, row] = [squareIndex % 4, Math.floor(squareIndex / 4)]
      if ((column + row) % 2 === 0)
        fillBox(context, '#12a36b', [0.26 + column * 0.175, 0.05 + row * 0.185, 0.175, 0.185])
    }
    context.globalCompositeOperation = 'source-over'
    strokePath(context, '#0d7d52', 0.03, 'M.26 .1Q.45 .02 .6 .1T.96 .1V.56Q.75 .64 .6 .56T.26 .56')
    drawPole(context, colours, 0.05)
    fillEllipse(context, ENTITY_KINDS.coin.colour, 0.235, 0.07, 0.065)
    drawGoalConditions(context, goal)
  },
  coin(context) {
    fillEllipse(context, '#c98410', 0.51, 0.52, 0.28, 0.32)
    fillEllipse(context, '#ffc53d', 0.49, 0.49, 0.27, 0.31)
    fillEllipse(context, '#ffdf7e', 0.49, 0.49, 0.18, 0.22)
    fillBox(context, '#e8a31c', [0.45, 0.36, 0.08, 0.26], 0.04)
  },
  checkpoint(context, colours) {
    fillPath(context, '#2f86d6', 'M.26 .2L.88 .42L.26 .64Z')
    fillPath(context, ENTITY_KINDS.checkpoint.colour, 'M.26 .2L.88 .42H.26Z')
    drawPole(context, colours, 0.16)
  },
  note(context) {
    fillPath(context, '#f7d560', 'M.16 .16H.84V.64L.64 .84H.16Z')
    fillPath(context, '#c9a12e', 'M.84 .64H.64V.84Z')
    strokePath(context, '#8a6c14', 0.05, 'M.29 .38H.71M.29 .52H.58')
    fillEllipse(context, '#e5484d', 0.5, 0.17, 0.075)
  },
  key: (context, _, key) => drawKey(context, getItemStyle(getItemColor(key))),
  switch: (context, colours, entity, isOn) => drawSwitch(context, colours, getItemStyle(getItemColor(entity)), isOn),
  ability: (context, _, ability) => drawAbility(context, getAbilityStyle(ability)),
  teleporter: drawTeleporter,
  object(context, colours, { cellRole }) {
    if (cellRole) fillPath(context, CELL_KINDS[Cell[cellRole]].colour, 'M.5 .16L.84 .5L.5 .84L.16 .5Z')
    fillPath(context, '#a0a8b866', 'M.5 .16L.84 .5L.5 .84L.16 .5Z')
    strokePath(context, colours.metal, 0.06, 'M.5 .16L.84 .5L.5 .84L.16 .5Z')
  },
}

const findType = (entity: EntityAppearance) => entity.properties && findEntityType(useProject().entityTypes, entity)

/** Draws the icon of `type`, with the badges that the entity's role needs. */
function drawTypedEntity(context: Context2D, type: EntityType, entity: EntityAppearance, isOn: boolean): void {
  drawTypeIcon(context, type)
  if (entity.kind === 'goal') drawGoalConditions(context, entity)
  if (entity.kind === 'key' || entity.kind === 'switch')
    drawColourBadge(context, getItemStyle(getItemColor(entity)), [0.75, isOn ? 0.25 : 0.75, 0.25])
}

const ENTITY_KIND_IDS = Object.keys(ENTITY_RENDERERS)
const spriteCache = new SpriteCache()
/** Numbers the appearances that depend on more than the kind, after those that do not. */
const variantIds = new Map<string, number>()

function getAppearanceId(entity: EntityAppearance, isOn: boolean): number {
  const { kind } = entity
  const type = findType(entity)
  let variant: unknown
  if (kind === 'key' || kind === 'switch') variant = [getItemStyle(getItemColor(entity)), isOn]
  else if (kind === 'ability') variant = getAbilityStyle(entity).fill
  else if (kind === 'goal')
    variant = [entity.requiredCoins, entity.requiredKey !== undefined && getItemStyle(entity.requiredKey)]
  else if (entity.cellRole) variant = entity.cellRole
  else if (!type) return ENTITY_KIND_IDS.indexOf(kind)
  const key = kind + JSON.stringify([variant, type && getTypeIconKey(type)])
  if (!variantIds.has(key)) variantIds.set(key, ENTITY_KIND_IDS.length + variantIds.size)
  return variantIds.get(key)!
}

/** Draws in a unit square. `isOn` is the state of a switch. */
export function drawEntityIcon(context: Context2D, entity: EntityAppearance, isDark: boolean, isOn = false): void {
  const type = findType(entity)
  if (type) drawTypedEntity(context, type, entity, isOn)
  else ENTITY_RENDERERS[entity.kind](context, getPalette(isDark), entity, isOn)
}

/** Returns the cached square sprite of `entity`, with sides of `size` device pixels. */
export function getEntitySprite(
  entity: EntityAppearance,
  size: number,
  isDark: boolean,
  isOn = false,
): OffscreenCanvas {
  return spriteCache.getSprite(getAppearanceId(entity, isOn) * 2 + Number(isDark), size, size, (context) =>
    drawEntityIcon(context, entity, isDark, isOn),
  )
}
