import { getAbilityName, getItemColor } from '../../level/entities'
import type { Point } from '../../level/level'
import type { Player } from '../../physics/player'
import { MIN_PENETRATION } from '../../physics/tolerances'
import { formatCell } from '../diagnosis/format'
import { listKeyColors, spendsKey, type CellEvent, type ItemCatalogue, type ItemEvent } from './item-catalogue'
import type { Suspect } from './order-prover'
import type { WinBound } from './win-bound'

/** With more kinds of missing item than this, the cause names none. */
const MAX_MISSING_NAMES = 12
/** A possible soft-lock names at most this many items. */
const MAX_LISTED_NAMES = 4
/** In cells. No move within one tick is this long, except by a teleporter. */
const MIN_TELEPORT_DISTANCE = 2

function formatItems({ kind, entities }: CellEvent): string {
  if (kind === 'coin') return 'enough coins'
  if (kind === 'switch') return `the ${getItemColor(entities[0])} switch`
  return entities
    .map((entity) =>
      entity.kind === 'key' ? `the ${getItemColor(entity)} key` : JSON.stringify(getAbilityName(entity)),
    )
    .join(' and ')
}

function formatEvent(event: ItemEvent): string {
  if (!('gate' in event)) {
    if (event.kind === 'coin') return `Taking the coin at ${formatCell(event.cell)}`
    return `${event.kind === 'switch' ? 'Pressing' : 'Taking'} ${formatItems(event)} at ${formatCell(event.cell)}`
  }
  const { region, shape } = event.gate
  const cell = formatCell({ x: region.x, y: region.y + region.height - 1 })
  if (event.kind === 'breakable') return `Breaking the block at ${cell}`
  return spendsKey(event)
    ? `Spending the ${shape.lock!.color} key on the door at ${cell}`
    : `Opening the door at ${cell}`
}

/** What the run does after the last tick on which it stands where `isSafe` holds, as in "Dropping at 7, 1". */
export function describeFatalMove(
  catalogue: ItemCatalogue,
  start: Player,
  inputs: Uint8Array,
  isSafe: (player: Player) => boolean,
): string {
  const { simulation } = catalogue
  const player = start.clone()
  let lastSafe = start
  let move: string | null = null
  let hasLanded = false
  for (const buttons of inputs) {
    const before = player.clone()
    simulation.step(player, buttons)
    if (player.grounded && isSafe(player)) {
      ;[lastSafe, move, hasLanded] = [player.clone(), null, false]
      continue
    }
    if (move || hasLanded) continue
    const event =
      player.tables === before.tables
        ? undefined
        : catalogue.events.find((each) => catalogue.hasActed(each, before, player))
    const distance = Math.abs(player.x - before.x) + Math.abs(player.y - before.y)
    const isKeyOrCoin =
      event?.kind === 'coin' || (event?.kind === 'pickup' && event.entities.every(({ kind }) => kind === 'key'))
    const teleporter =
      distance > MIN_TELEPORT_DISTANCE * simulation.tile &&
      findNearest(catalogue.items.teleporters, simulation.getFeetPosition(before))
    if (teleporter) move = `Taking the teleporter at ${formatCell(teleporter)}`
    else if (event && !isKeyOrCoin) move = formatEvent(event)
    hasLanded = player.grounded && !before.grounded
  }
  if (move) return move
  const feet = simulation.getFeetPosition(lastSafe)
  const cell = formatCell({ x: Math.floor(feet.x), y: Math.ceil(feet.y - MIN_PENETRATION) - 1 })
  return simulation.getFeetPosition(player).y > feet.y + MIN_PENETRATION
    ? `Dropping at ${cell}`
    : `Going on from ${cell}`
}

function findNearest(cells: readonly Point[], { x, y }: Point): Point | undefined {
  const getDistance = (cell: Point) => Math.abs(cell.x + 0.5 - x) + Math.abs(cell.y + 1 - y)
  return cells.toSorted((a, b) => getDistance(a) - getDistance(b))[0]
}

/** The items with which the bound would allow `player` to win, as in "the red key". Null if none are to blame. */
export function* describeMissingItems(
  catalogue: ItemCatalogue,
  winBound: WinBound,
  player: Player,
): Generator<void, string | null> {
  const { mayWin, items } = yield* winBound.mayWinWith(player, [])
  if (mayWin) return null
  const eventsByName = new Map<string, CellEvent[]>()
  for (const event of catalogue.events)
    if ('cell' in event && items.isChangedBy(event))
      eventsByName.set(formatItems(event), [...(eventsByName.get(formatItems(event)) ?? []), event])
  const names = [...eventsByName.keys()]
  if (names.length > MAX_MISSING_NAMES) return null

  function* suffices(selectedNames: string[]): Generator<void, boolean> {
    return (yield* winBound.mayWinWith(
      player,
      selectedNames.flatMap((name) => eventsByName.get(name)!),
    )).mayWin
  }
  if (!(yield* suffices(names))) return null
  let neededNames = names
  for (const name of names.toReversed()) {
    const otherNames = neededNames.filter((other) => other !== name)
    if (yield* suffices(otherNames)) neededNames = otherNames
  }
  return neededNames.join(' and ')
}

function formatEventNames(events: readonly ItemEvent[]): string {
  const formatName = (event: ItemEvent) => {
    if ('gate' in event) return event.kind === 'lock' ? `the ${event.gate.shape.lock!.color} doors` : 'the blocks'
    return event.kind === 'coin' ? 'the coins' : formatItems(event)
  }
  const names = [...new Set(events.map(formatName))]
  const remainder = names.length > MAX_LISTED_NAMES ? ` and ${names.length - MAX_LISTED_NAMES} more` : ''
  return `${names.slice(0, MAX_LISTED_NAMES).join(' and ')}${remainder}`
}

/** As in "Arriving without the red key may leave no way to win". */
export function* describeSuspect(
  catalogue: ItemCatalogue,
  winBound: WinBound,
  { player, path }: Suspect,
): Generator<void, string> {
  const lastEvent = path.findLast((event) => listKeyColors(event).length === 0) ?? path.at(-1)
  let missingItems = yield* describeMissingItems(catalogue, winBound, player)
  const pendingEvents = catalogue.events.filter((event) => 'cell' in event && catalogue.isPending(event, player))
  if (!lastEvent && !player.collectedCells) missingItems ??= formatEventNames(pendingEvents)
  const move = lastEvent ? formatEvent(lastEvent) : player.collectedCells ? 'Using up the power-ups' : 'Arriving'
  return `${move}${missingItems ? ` without ${missingItems}` : ''} may leave no way to win`
}

/** For `events` that have too many orders to judge. */
export const describeUnjudgedOrders = (events: readonly ItemEvent[]): string =>
  `Some order of ${formatEventNames(events)} may leave no way to win`
