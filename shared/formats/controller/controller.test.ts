import { describe, expect, it } from 'vitest'
import { fitProfile } from '../../feel/trace/fit'
import { readTrace } from '../../feel/trace/read-trace'
import { inferTraceInterpretation, createRecording } from '../../feel/trace/recording'
import { JUMP, parseInputs, RIGHT } from '../../physics/buttons'
import { MODELS } from '../../physics/models'
import { findPreset } from '../../physics/presets'
import { updateProfileValues } from '../../physics/profile'
import {
  ARENA,
  CONTROLLER_PROFILES,
  findFirstMismatch,
  generateRandomButtons,
  simulateButtons,
  SLOPE_ARENA,
  SLOPE_PROFILES,
} from '../testing/controller-cases'
import { createExportedPlayer } from '../testing/exported-player'
import { parseTextLevel } from '../text/text-level'
import { ENGINES, exportController } from './engines'

const getExportedSource = async (profile, engine) =>
  (await exportController(profile, engine)).map(({ content }) => content).join('\n')

describe('exported controllers', () => {
  it('have a test profile for every model', () => {
    expect(new Set(CONTROLLER_PROFILES.map(({ model }) => model))).toEqual(new Set(Object.keys(MODELS)))
  })

  it.each([...CONTROLLER_PROFILES, ...SLOPE_PROFILES])(
    'move as the simulation does, tick for tick, for $id',
    async (profile) => {
      const { playTick } = await createExportedPlayer(profile, ARENA)
      const buttons = generateRandomButtons(20_000, 7)
      expect(
        findFirstMismatch(
          profile,
          buttons,
          buttons.map((buttonMask) => playTick(buttonMask)),
        ),
      ).toBeNull()
    },
  )

  it.each([...CONTROLLER_PROFILES, ...SLOPE_PROFILES])(
    'move on slopes and shapes as the simulation does, for $id',
    async (profile) => {
      const { playTick } = await createExportedPlayer(profile, SLOPE_ARENA)
      const buttons = generateRandomButtons(5000, 5)
      expect(
        findFirstMismatch(
          profile,
          buttons,
          buttons.map((buttonMask) => playTick(buttonMask)),
          SLOPE_ARENA,
        ),
      ).toBeNull()
    },
  )

  it('keep the seven vertical states of the recovered model', async () => {
    const { motion } = await createExportedPlayer(findPreset('recovered'), ARENA)
    const buttons = generateRandomButtons(5000, 3)
    const states = buttons.map((buttonMask) => {
      motion.step(buttonMask)
      return motion.verticalState
    })
    expect(states).toEqual(simulateButtons(findPreset('recovered'), buttons).map(({ verticalState }) => verticalState))
    expect(new Set(states).size).toBe(7)
  })

  it('record positions in the units of the profile', async () => {
    const { motion, recorder } = await createExportedPlayer(findPreset('classic'), ARENA)
    motion.step(RIGHT + JUMP)
    recorder.record(motion)
    expect(recorder.csv()).toMatch(/^tick,time,x,y,buttons\n1,0\.0166\d+,64\.1,213\.38\d+,RJ\n$/)
  })

  it('record a trace from which their constants can be fitted', async () => {
    const initialProfile = findPreset('asymmetric')
    const gameProfile = updateProfileValues(initialProfile, { jumpHeight: 3.3, fallTime: 0.31 })
    const level = parseTextLevel(`${'.\n'.repeat(7)}..P\n${'#'.repeat(30)}`)
    const { motion, recorder } = await createExportedPlayer(gameProfile, level)
    for (const buttonMask of parseInputs('10- 40R 60RJ 30-')) {
      motion.step(buttonMask)
      recorder.record(motion)
    }
    const trace = readTrace(recorder.csv())
    const recording = createRecording(trace, inferTraceInterpretation(trace, initialProfile))
    const { values } = fitProfile(initialProfile, recording, { index: 0, source: 'trace.csv' }).profile
    expect(values).toMatchObject({ jumpHeight: expect.closeTo(3.3, 2), fallTime: expect.closeTo(0.31, 2) })
  })

  it.each(Object.keys(ENGINES))('for %s contain no code for a disabled assist', async (engine) => {
    expect(await getExportedSource(findPreset('modern'), engine)).toMatch(/coyote_?ticks/i)
    expect((await getExportedSource(findPreset('moon'), engine)).replace(/^metadata.*/m, '')).not.toMatch(
      /coyote|swim|wall_?jump|dash_?speed|hurtbox_?width|%if|\{\{/i,
    )
  })

  it.each(Object.keys(ENGINES))("for %s keep the profile's name inside its comment or string", async (engine) => {
    const source = await getExportedSource(
      { ...findPreset('moon'), name: 'a"\nINJECTED\u2028INJECTED\rINJECTED' },
      engine,
    )
    for (const line of source.split(/[\n\r]/).filter((text) => text.includes('INJECTED')))
      expect(line).toMatch(/^(#|\/\/) [^\u2028]*$|^metadata\/foothold = \{"name": "a\\"\\n/)
  })
})
