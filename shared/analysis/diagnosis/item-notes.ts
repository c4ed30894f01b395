import { getItemColor, type Entity } from '../../level/entities'
import { getCellRegion } from '../../level/geometry'
import type { Region } from '../../level/level'
import { getShapeBounds, type Shape } from '../../level/shapes'
import { getItemIndex } from '../../mechanics/item-index'
import { hasRoomAt } from '../../mechanics/teleporter'
import type { Simulation } from '../../physics/simulation'
import type { World } from '../../physics/world'
import { formatCount } from '../../text-format'
import { formatCell } from './format'
import type { Problem } from './problem'

const createNote = (text: string, region: Region): Problem => ({ kind: 'caveat', severity: 'note', text, region })

/** Why a teleporter has no effect, or null if it has one or leads to another level. */
function formatDestinationFault({ world, tile, traits }: Simulation, { to }: Entity): string | null {
  if (!to) return 'it has no destination'
  if (to.level !== undefined) return null
  if (!world.containsCell(to.x, to.y)) return 'its destination is outside the level'
  if (hasRoomAt(world, to, traits.width / tile, traits.height / tile)) return null
  return `the player does not fit at ${formatCell(to)}`
}

function listTeleporterNotes(simulation: Simulation): Problem[] {
  return getItemIndex(simulation.world).teleporters.flatMap((teleporter) => {
    const fault = formatDestinationFault(simulation, teleporter)
    if (!fault) return []
    return createNote(`The teleporter at ${formatCell(teleporter)} does nothing: ${fault}`, getCellRegion(teleporter))
  })
}

/** One note for each colour of key or switch that is required and absent, at the first shape or goal that requires it. */
function listMissingItemNotes(world: World): Problem[] {
  const { keys, switches, conditionalGoals } = getItemIndex(world)
  const formatItem = (kind: string, color: string) => `${color} ${kind}`
  const skippedItems = new Set([...keys, ...switches].map((item) => formatItem(item.kind, getItemColor(item))))
  const notes: Problem[] = []
  function requireItem(noun: string, region: Region, kind: 'key' | 'switch', color: string | undefined): void {
    if (color === undefined) return
    const item = formatItem(kind, color)
    if (skippedItems.has(item)) return
    skippedItems.add(item)
    const cell = formatCell({ x: Math.floor(region.x), y: Math.floor(region.y) })
    notes.push(createNote(`There is no ${item} for the ${noun} at ${cell}`, region))
  }
  const getTriggerColor = ({ pathTrigger }: Shape) => (pathTrigger?.kind === 'switch' ? pathTrigger.color : undefined)

  for (const goal of conditionalGoals) requireItem('goal', getCellRegion(goal), 'key', goal.requiredKey)
  for (const shape of world.shapes) {
    if (!shape.lock && !shape.switch && !shape.pathTrigger) continue
    const region = getShapeBounds(shape)
    requireItem('door', region, 'key', shape.lock?.color)
    requireItem('block', region, 'switch', shape.switch?.color)
    requireItem('platform', region, 'switch', getTriggerColor(shape))
  }
  return notes
}

function listMissingCoinNotes(world: World): Problem[] {
  const items = getItemIndex(world)
  return items.conditionalGoals
    .filter((goal) => items.getRequiredCoins(goal) > items.coins.length)
    .map((goal) => {
      const requiredCoins = formatCount(items.getRequiredCoins(goal), 'coin')
      const text = `The goal at ${formatCell(goal)} needs ${requiredCoins}, and the level has ${items.coins.length}`
      return createNote(text, getCellRegion(goal))
    })
}

/** Notes on the doors, blocks, goals and teleporters that refer to something that the level lacks. */
export const listItemNotes = (simulation: Simulation): Problem[] => [
  ...listMissingItemNotes(simulation.world),
  ...listMissingCoinNotes(simulation.world),
  ...listTeleporterNotes(simulation),
]
