import { Cell } from '../../level/cells'
import { createLevel } from '../../level/level'
import { DASH, JUMP, RIGHT, RUN, UP } from '../../physics/buttons'
import type { Profile } from '../../physics/profile'
import { Simulation } from '../../physics/simulation'
import { createWorld } from '../../mechanics'
import type { AnalysisContext } from '../search/analysis-context'

/** The trial jump falls this many rows below its take-off. */
const TRIAL_ROWS = 16
const MAX_TRIAL_SECONDS = 4

/** What the jump button does in the air. It is measured, so the route needs no knowledge of any model. */
export interface JumpControls {
  /** Holding jump for longer than this changes nothing. */
  maxHoldTicks: number
  hasAirJump: boolean
}

const controlsByProfile = new WeakMap<Profile, JumpControls>()

function measureJumpControls({ simulation: { profile, world }, estimator }: AnalysisContext): JumpControls {
  const level = createLevel(1, TRIAL_ROWS, { cellSize: world.cellSize, cellsPerTile: world.cellsPerTile })
  level.edges = { left: 'open', right: 'open', top: 'open', bottom: 'open' }
  level.cells[0] = Cell.solid
  const simulation = new Simulation(createWorld(level), profile)
  const controls = { maxHoldTicks: 1, hasAirJump: false }

  // A running jump, since some models jump higher at speed.
  const steering = RIGHT | RUN
  const player = simulation.spawn({ x: 0, y: -1 })
  player.vx = estimator.topSpeed * estimator.vxPerTile
  simulation.step(player, steering | JUMP)
  for (let tick = 1; tick < MAX_TRIAL_SECONDS * simulation.tickRate && player.outcome === 'playing'; tick++) {
    const released = player.clone()
    simulation.step(released, steering)
    simulation.step(player, steering | JUMP)
    if (player.grounded) break
    if (released.vy !== player.vy) controls.maxHoldTicks = tick + 1
    if (released.vy <= 0 || released.y > 0) continue
    simulation.step(released, steering | JUMP)
    controls.hasAirJump ||= released.vy < 0
  }
  return controls
}

export function getJumpControls(context: AnalysisContext): JumpControls {
  const { profile } = context.simulation
  let controls = controlsByProfile.get(profile)
  if (!controls) {
    controls = measureJumpControls(context)
    controlsByProfile.set(profile, controls)
  }
  return controls
}

/** The buttons of the air moves to try in one flight, the shortest sequences first. Air jumps precede dashes. */
export function listAirMoveSequences(context: AnalysisContext): number[][] {
  const { simulation, bound } = context
  const dashes = simulation.traits.buttons & DASH ? [DASH | UP, DASH] : []
  const { hasAirJump } = getJumpControls(context)
  const sequences = [...dashes, ...(hasAirJump ? [JUMP] : [])].map((buttons) => [buttons])
  for (let length = 2; length <= bound.trajectories.envelope.airMoves.count; length++)
    for (let jumpCount = hasAirJump ? length : 0; jumpCount >= 0; jumpCount--) {
      const jumps = Array<number>(jumpCount).fill(JUMP)
      if (jumpCount === length) sequences.push(jumps)
      else sequences.push(...dashes.map((dash) => [...jumps, ...Array<number>(length - jumpCount).fill(dash)]))
    }
  return sequences
}
