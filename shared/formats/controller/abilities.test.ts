import { describe, expect, it } from 'vitest'
import { createWorld } from '../../mechanics'
import { listAbilityPresets } from '../../mechanics/ability-presets'
import { hasItem } from '../../mechanics/item-state'
import { Cell } from '../../level/cells'
import type { AbilityValues } from '../../level/entities'
import type { Level } from '../../level/level'
import { parseInputs } from '../../physics/buttons'
import { findPreset } from '../../physics/presets'
import { Simulation } from '../../physics/simulation'
import { ARENA, findFirstMismatch, generateRandomButtons } from '../testing/controller-cases'
import { createExportedPlayer } from '../testing/exported-player'
import { exportController } from './engines'

const ABILITY_CELL = { x: 2, y: 5 }
const addAbility = (values: AbilityValues): Level => ({
  ...ARENA,
  // `findFirstMismatch` tests springs with the profile's own body, which an ability may resize.
  cells: ARENA.cells.map((cell) => (cell === Cell.spring ? Cell.empty : cell)),
  entities: [...ARENA.entities, { kind: 'ability', ...ABILITY_CELL, values }],
})

describe('an exported controller that gains an ability', () => {
  it.each<[string, AbilityValues]>([
    ...listAbilityPresets(findPreset('modern')!).map(({ values }): [string, AbilityValues] => ['modern', values]),
    ['modern', { gravity: 40, jumpSpeed: 15, variableHeight: 'sustain', instant: true, swims: false }],
    [
      'modern',
      { dashes: 2, dashDirections: 'eightWay', dropThrough: false, ceilingEndsRise: false, terminalVelocity: 0 },
    ],
    [
      'asymmetric',
      {
        runSpeed: 12,
        turnRate: 200,
        riseLimit: 12,
        fastFall: 2,
        coyoteTicks: 5,
        variableHeight: 'clamp',
        bodyHeight: 0.5,
      },
    ],
    ['fall-multiplier', { jumpHeight: 3.5, riseTime: 0.4, airJumps: 2 }],
    ['climber', { dashes: 2, topSpeed: 120 }],
  ])('moves as the simulation does, for %s with %j', async (id, values) => {
    const profile = findPreset(id)!
    const level = addAbility(values)
    const { playTick } = await createExportedPlayer(profile, level)
    const simulation = new Simulation(createWorld(level), profile)
    const player = simulation.spawn()
    const buttons = generateRandomButtons(4000, 9)
    const ticks = buttons.map((buttonMask) => {
      const hadAbility = hasItem(player, ABILITY_CELL)
      simulation.step(player, buttonMask)
      return playTick(buttonMask, hasItem(player, ABILITY_CELL) && !hadAbility ? values : undefined)
    })
    expect(hasItem(player, ABILITY_CELL)).toBe(true)
    expect(findFirstMismatch(profile, buttons, ticks, level)).toBeNull()
  })

  it('gets new air jumps at the next refill, without a level that has the ability', async () => {
    const { motion, playTick } = await createExportedPlayer(findPreset('asymmetric')!, ARENA)
    const playInputs = (inputs: string) => [...parseInputs(inputs)].forEach((buttonMask) => playTick(buttonMask))
    playInputs('1J 24-')
    motion.gainAbility({ airJumps: 1 })
    playInputs('1J')
    expect(motion.vy).toBeGreaterThan(0)
    playInputs('60- 1J 24- 1J')
    expect(motion.vy).toBeLessThan(0)
  })

  it('names a parameter that it has no code for', async () => {
    const { motion } = await createExportedPlayer(findPreset('asymmetric')!, ARENA)
    expect(() => motion.gainAbility({ dashes: 1 })).toThrow('dashes is not in the tuning')
  })

  it('is refused if the ability changes the integration', async () => {
    const level = addAbility({ integration: 'average' })
    await expect(exportController(findPreset('modern')!, 'godot', level)).rejects.toThrow('sets integration to average')
  })
})
