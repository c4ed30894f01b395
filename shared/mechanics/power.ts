import { HURT, MAY_KILL, POWER_UP, SOLID } from '../level/cells'
import type { Collider } from '../physics/collider'
import { declareState, type Player } from '../physics/player'
import type { Simulation } from '../physics/simulation'
import { createRowRange, divideIntervals, MAY_BLOCK, type Intervals } from '../state-space/cell-flag-index'
import { subtractRange } from '../state-space/position-obstacle'
import type { StateBox } from '../state-space/state-box'
import type { StateDimension, StateTable } from '../state-space/state-table'
import { defineMechanic } from './mechanic'

declare module '../physics/player' {
  interface Player {
    /** An index into POWERS. */
    power: number
    /** Power-ups that are waiting for headroom. */
    pendingGrowth: number
    /** Hits that have cost a hit point. */
    hitCount: number
    invincibleTicks: number
  }
}

export const POWERS = ['small', 'big', 'fire'] as const

/** The box changes about its feet, and the player is frozen for a while. */
function setPower(player: Player, power: number, simulation: Simulation): void {
  const { traits, profile } = simulation.getVariant(player)
  const height = power > 0 ? traits.bigHeight : traits.height
  player.y += player.height - height
  player.height = height
  player.power = power
  player.frozenTicks = traits.scaleTicks(Number(profile.values.transformTicks))
}

export const getHitPoints = ({ profile }: Simulation): number => Number(profile.values.hitPoints)

function takeHit(player: Player, simulation: Simulation): void {
  if (player.invincibleTicks > 0) return
  if (player.power > 0) setPower(player, 0, simulation)
  else if (player.hitCount + 1 < getHitPoints(simulation)) player.hitCount++
  else {
    player.outcome = 'dead'
    return
  }
  player.invincibleTicks = simulation.traits.scaleTicks(Number(simulation.profile.values.invincibleTicks))
}

function takePowerUps(player: Player, collider: Collider): void {
  const right = collider.getLastCellIndex(player.x + collider.width)
  const bottom = collider.getLastCellIndex(player.y + player.height)
  for (let y = collider.getFirstCellIndex(player.y); y <= bottom; y++)
    for (let x = collider.getFirstCellIndex(player.x); x <= right; x++) {
      if (!(collider.world.getFlags(x, y) & POWER_UP) || player.hasCollected(x, y)) continue
      player.collectedCells = { x, y, previous: player.collectedCells }
      player.pendingGrowth++
    }
}

/** Spends the pending power-ups if there is headroom, and returns whether the power changed. */
function applyGrowth(player: Player, simulation: Simulation): boolean {
  const { traits, collider } = simulation.getVariant(player)
  const { bigHeight } = traits
  if (collider.getBoxFlags(player.x, player.y + player.height - bigHeight, bigHeight, player) & SOLID) return false
  const power = Math.min(POWERS.length - 1, player.power + player.pendingGrowth)
  player.pendingGrowth = 0
  if (power === player.power) return false
  setPower(player, power, simulation)
  return true
}

/**
 * The bound's abstraction. INITIAL is Small with every power-up in place and no invincibility, so a power-up must act
 * and a hit must kill or cost a hit point. BIG includes Fire. DAMAGED is Small after a hit: it may be invincible, and any power-up may be gone.
 */
const [INITIAL, GROWTH_PENDING, BIG, DAMAGED] = [0, 1, 2, 3]

const POWER_DIMENSION: StateDimension = {
  values: [
    { exitFlags: POWER_UP, isIrrecoverable: true, movementClass: 0 },
    { exitFlags: 0, isTransient: true, movementClass: 0, label: 'with a power-up taken' },
    { exitFlags: HURT, getBodyHeight: ({ bigHeight }) => bigHeight, movementClass: 1, label: 'when Big' },
    { exitFlags: POWER_UP, movementClass: 0, label: 'after a hit' },
  ],
  getValue(player) {
    if (player.power > 0) return BIG
    if (player.pendingGrowth > 0) return GROWTH_PENDING
    return player.collectedCells || player.hitCount > 0 ? DAMAGED : INITIAL
  },
  hasRunningTimer: (player) => player.invincibleTicks > 0,
}

/** Without power-ups and cells that hurt, the bound does not track the power that a player begins with. */
export const mayBeBig = (states: StateTable, stateId: number): boolean =>
  !states.dimensions.includes(POWER_DIMENSION) || states.getValue(stateId, POWER_DIMENSION) === BIG

/** A power-up promotes Small to Big and Big to Fire. A hit takes either to Small, with invincibility, and costs Small a hit point. */
export const power = defineMechanic({
  id: 'power',
  cells: ['powerUp', 'hurt'],
  flags: POWER_UP | HURT,
  hurtboxFlags: HURT,
  consumableFlags: POWER_UP,
  preservesRunUp: true,
  stateFields: declareState({
    power: { initial: 0, searchKey: 'value' },
    pendingGrowth: { initial: 0, searchKey: 'isPositive' },
    hitCount: { initial: 0, searchKey: 'value' },
    invincibleTicks: { initial: 0 },
  }),
  stateDimension: POWER_DIMENSION,
  describe: (player) => ({ power: POWERS[player.power] }),
  deactivate(player) {
    player.pendingGrowth = player.invincibleTicks = 0
  },

  simulate: (simulation) => ({
    onTickStart(player) {
      if (player.invincibleTicks > 0) player.invincibleTicks--
      return false
    },
    onContact(player, flags) {
      if (flags & POWER_UP) takePowerUps(player, simulation.collider)
      if (flags & HURT) takeHit(player, simulation)
    },
    afterContact: (player) => player.pendingGrowth > 0 && applyGrowth(player, simulation),
  }),

  bound({ simulation, cells, shapes, hurtbox, nodes, states, recorder }) {
    const survivesFirstHit = getHitPoints(simulation) > 1
    const getValue = (box: StateBox) => states.getValue(box.mode.stateId, POWER_DIMENSION)
    const getStateId = (box: StateBox, value: number) => states.replaceValue(box.mode.stateId, POWER_DIMENSION, value)
    const selectWithoutHeadroom = (intervals: Intervals, box: StateBox) => {
      if (shapes.isNear(box.x0, box.x1, box.y0 - 1, box.y1, states.maxBodyHeight)) return intervals
      const headroom = createRowRange(nodes.getTopRow(box.y0, getStateId(box, BIG)), box.top - 1)
      return cells.selectOverlapping(intervals, headroom, MAY_BLOCK)
    }
    const listHurting = (box: StateBox) => shapes.listHitting(box, box.mode.stateId, HURT)
    const mayBeHit = (box: StateBox) => (hurtbox.getOuterFlags(box) & HURT) !== 0 || listHurting(box).length > 0
    const selectHitByShapes = (intervals: Intervals, box: StateBox) =>
      listHurting(box).flatMap((obstacle) => {
        const { left, right } = shapes.getHitPolygon(obstacle, box.mode.stateId)
        const before = subtractRange(intervals, -right.getMinIn(box.y0, box.y1), Infinity)
        return subtractRange(before, -Infinity, left.getMinIn(box.y0, box.y1))
      })

    return {
      dependencyMargin: Math.max(hurtbox.outsetX, hurtbox.outsetTop),
      // A cell that may kill may only hurt.
      contactFlags: POWER_UP | HURT | MAY_KILL,
      getDeadlyFlags: (stateId) =>
        states.getValue(stateId, POWER_DIMENSION) === INITIAL && !survivesFirstHit ? HURT : 0,
      onContact(contact) {
        const { box, flags } = contact
        const value = getValue(box)
        const hitFlags = flags & (HURT | MAY_KILL)
        if (hitFlags && (value === BIG || (value === INITIAL && survivesFirstHit))) {
          contact.changeState(getStateId(box, DAMAGED), hurtbox.selectHit(contact.intervals, box, hitFlags))
          contact.changeState(getStateId(box, DAMAGED), selectHitByShapes(contact.intervals, box))
        }
        if (value === BIG) return
        if (flags & HURT && mayBeHit(box)) recorder.expansion.canDie = true
        if (flags & HURT && value === INITIAL) contact.intervals = hurtbox.selectUnhit(contact.intervals, box, HURT)
        if (!(flags & POWER_UP) || value === GROWTH_PENDING) return
        contact.changeState(getStateId(box, GROWTH_PENDING), cells.selectOverlapping(contact.intervals, box, POWER_UP))
        if (value === INITIAL) contact.intervals = cells.selectClear(contact.intervals, box, POWER_UP)
      },
      afterContact(contact) {
        const { box } = contact
        if (getValue(box) !== GROWTH_PENDING) return
        contact.changeState(getStateId(box, BIG), contact.intervals)
        contact.intervals = selectWithoutHeadroom(contact.intervals, box)
      },
      restrictSpan(intervals, box) {
        const value = getValue(box)
        const unhit = hurtbox.selectUnhit(intervals, box, HURT)
        if (value === INITIAL) return cells.selectClear(unhit, box, POWER_UP)
        // Crossing a cell that hurts takes a hit or invincibility, so the floor on each side is a span of its own.
        return divideIntervals(value === GROWTH_PENDING ? selectWithoutHeadroom(intervals, box) : intervals, unhit)
      },
    }
  },
})
