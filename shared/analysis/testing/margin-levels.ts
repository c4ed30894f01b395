import { parseTextLevel } from '../../formats/text/text-level'
import type { Level } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { createWorld } from '../../mechanics'
import { JUMP } from '../../physics/buttons'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'

/** In tiles, at 16 px each. */
export const TENTH_PIXEL = 0.1 / 16
export const FLOOR_Y = 9
const ROOM = `${'..............\n'.repeat(4)}............G.\n${'..............\n'.repeat(3)}.P............\n##############`
export const createSimulation = (level: Level) => new Simulation(createWorld(level), findPreset('asymmetric')!)

function measureJumpHeight(): number {
  const simulation = createSimulation(parseTextLevel(ROOM))
  const player = simulation.spawn()
  const feetYs = Array.from({ length: 60 }, () => {
    simulation.step(player, JUMP)
    return simulation.getFeetPosition(player).y
  })
  return FLOOR_Y - Math.min(...feetYs)
}

/** A wall whose top is `clearance` tiles under the highest jump. Only from there are the goal and the coin in reach. */
export function createWallLevel(clearance: number, fields: Partial<Level> = {}): Level {
  const level = parseTextLevel(ROOM)
  const height = measureJumpHeight() - clearance
  const wall: Shape = { role: 'solid', x: 8, y: FLOOR_Y - height, width: 6, height }
  const entities = [...level.entities, { kind: 'coin' as const, x: 10, y: 3 }, ...(fields.entities ?? [])]
  return { ...level, profile: 'asymmetric', entities, shapes: [wall, ...(fields.shapes ?? [])] }
}
