import { getCellKey } from '../../mechanics/item-index'
import { getCoinCount, isShapeRemoved, isSwitchOn } from '../../mechanics/item-state'
import type { Player } from '../../physics/player'
import { CHUNK_COLUMNS } from '../../state-space/node-index'
import { getDistanceBetween, type PositionBounds } from '../../state-space/position-bounds'
import { getPlayerBounds } from '../search/search-problem'
import type { ItemBound } from './item-bound'
import { listSwitchColors, type Gate, type ItemEvent } from './item-catalogue'
import type { MonotoneEvents } from './monotone-events'

/** In cells. */
const POSITION_TOLERANCE = 1e-3

/** Ground on which a player at rest is proved to win. */
export interface WinningState {
  bounds: PositionBounds
  /** The label of the bound's discrete state. */
  label: string | undefined
  player: Player
  /** The gates that are gone when the winning run ends. */
  removedGates: ReadonlySet<Gate>
}

/** The keys of the chunks of one row that `bounds` touch. */
function listChunkKeys({ x0, x1, y1 }: PositionBounds): number[] {
  const y = Math.ceil(y1 - POSITION_TOLERANCE)
  const keys: number[] = []
  for (let x = Math.floor((x0 - POSITION_TOLERANCE) / CHUNK_COLUMNS); x * CHUNK_COLUMNS <= x1; x++)
    keys.push(getCellKey({ x, y }))
  return keys
}

/** Whether two spans share only an end point. In a discrete state other than the initial one, a hit may lie between. */
const areAdjacent = (a: PositionBounds, b: PositionBounds): boolean =>
  a.x0 < a.x1 && b.x0 < b.x1 && Math.min(a.x1, b.x1) - Math.max(a.x0, b.x0) < POSITION_TOLERANCE

/** The states that are known to win. One of them also answers for a state that has only gained something since. */
export class WinningStates {
  private readonly statesByChunk = new Map<number, WinningState[]>()

  constructor(
    private readonly itemBound: ItemBound,
    private readonly monotoneEvents: MonotoneEvents,
    private readonly getLabel: (player: Player) => string | undefined,
  ) {}

  add(state: WinningState): void {
    for (const key of listChunkKeys(state.bounds))
      if (!this.statesByChunk.get(key)?.push(state)) this.statesByChunk.set(key, [state])
  }

  /** The gates that are gone after a run that ends in `endState`, and then goes on as from `next`. */
  listRemovedGates(endState: Player, next?: WinningState): Set<Gate> {
    const { gates } = this.itemBound.catalogue
    return new Set(gates.filter((gate) => isShapeRemoved(endState, gate.shapeIndex) || next?.removedGates.has(gate)))
  }

  /** Adds each state at rest of a run that wins, or that ends in the state `next`. */
  addRun(start: Player, inputs: Uint8Array, next?: WinningState): ReadonlySet<Gate> {
    const { simulation } = this.itemBound.catalogue
    const player = start.clone()
    const resting: Player[] = []
    for (let tick = 0; tick <= inputs.length; tick++) {
      const last = resting.at(-1)
      const isNew = !last || last.x !== player.x || last.y !== player.y || last.tables !== player.tables
      if (player.grounded && player.vx === 0 && isNew) resting.push(player.clone())
      if (tick < inputs.length) simulation.step(player, inputs[tick])
    }
    const removedGates = this.listRemovedGates(player, next)
    for (const state of resting)
      this.add({ bounds: getPlayerBounds(simulation, state), label: this.getLabel(state), player: state, removedGates })
    return removedGates
  }

  /** A winning state on the ground `bounds` that answers for the item state of `player`. */
  find(bounds: PositionBounds, label: string | undefined, player: Player): WinningState | undefined {
    const isMatch = (state: WinningState) =>
      getDistanceBetween(state.bounds, bounds) < POSITION_TOLERANCE &&
      state.label === label &&
      !(label && areAdjacent(state.bounds, bounds)) &&
      this.isNoWorse(player, state)
    for (const key of listChunkKeys(bounds)) {
      const state = this.statesByChunk.get(key)?.findLast(isMatch)
      if (state) return state
    }
    return undefined
  }

  private isNoWorse(player: Player, state: WinningState): boolean {
    const { catalogue } = this.itemBound
    for (let cell = player.collectedCells; cell; cell = cell.previous)
      if (!state.player.hasCollected(cell.x, cell.y)) return false
    if (player.tables === state.player.tables) return true
    const hasEnoughCoins = getCoinCount(player) >= catalogue.items.maxRequiredCoins
    return catalogue.events.every((event) => {
      if (event.kind === 'switch')
        return listSwitchColors(event).every((color) => this.isSwitchNoWorse(color, player, state))
      const hasOccurred = catalogue.hasOccurred(event, player)
      if (hasOccurred === catalogue.hasOccurred(event, state.player) || (event.kind === 'coin' && hasEnoughCoins))
        return true
      return hasOccurred && this.isHarmless(event, state)
    })
  }

  private isSwitchNoWorse(color: string, player: Player, state: WinningState): boolean {
    const { world } = this.itemBound.catalogue
    const isOn = isSwitchOn(world, player, color)
    return isOn === isSwitchOn(world, state.player, color) || (isOn && this.monotoneEvents.isMonotoneColor(color))
  }

  /** A key that is spent early does no harm if the winning run spends one on the same door. */
  private isHarmless(event: ItemEvent, { removedGates }: WinningState): boolean {
    const { monotoneEvents } = this
    if (monotoneEvents.isMonotone(event)) return true
    return 'gate' in event && monotoneEvents.isObstruction(event.gate) && removedGates.has(event.gate)
  }
}
