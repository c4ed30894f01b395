import { describe, expect, test } from 'vitest'
import { parseTextLevel } from '../formats/text/text-level'
import type { Shape } from '../level/shapes'
import { createWorld } from '../mechanics'
import { parseInputs } from '../physics/buttons'
import { findPreset } from '../physics/presets'
import { Simulation } from '../physics/simulation'
import { checkRuns, playInputs, recordRun } from './runs'
import { PlaytestSession, type PlaytestScene } from './session'

const ROOM = ['.', '.', '.', '.', 'P...........', '############']

function createScene(shapes: Shape[], rows = ROOM): PlaytestScene {
  const world = createWorld({ ...parseTextLevel(rows.join('\n')), shapes })
  return { simulation: new Simulation(world, findPreset('asymmetric')!), ghost: null, checkpoints: [] }
}

function playSession(session: PlaytestSession, inputs: string): PlaytestSession {
  for (const buttons of parseInputs(inputs)) session.step(buttons)
  return session
}

test('a shape that is drawn over the player lifts it exactly onto its top', () => {
  const session = new PlaytestSession(createScene([]), { x: 5, y: 4 })
  session.setScene(createScene([{ role: 'solid', x: 2, y: 4.7, width: 7, height: 1 }]))
  expect(session.currentFrame.player.feet).toEqual({ x: 5.5, y: expect.closeTo(4.7, 9) })
})

test('a start that overlaps a shape plays as its proofs do', () => {
  const scene = createScene([{ role: 'solid', x: 0.6, y: 4.7, width: 1, height: 0.3 }])
  const { state } = playSession(new PlaytestSession(scene, null), '30R').currentFrame.player
  expect(state.equals(playInputs(scene.simulation, parseInputs('30R')))).toBe(true)
})

test('play from a slope cell starts standing on the slope', () => {
  const session = new PlaytestSession(createScene([], ['.', '.', 'P.(....', '#######']), { x: 2, y: 2 })
  const { feet, state } = session.currentFrame.player
  expect(state.grounded).toBe(true)
  expect(playSession(session, '10-').currentFrame.player.feet).toEqual(feet)
  expect(feet.y).toBeLessThan(2.75)
})

describe('the clock', () => {
  const path = [
    { x: 0, y: 0, seconds: 2 },
    { x: 6, y: 0, seconds: 2 },
  ]
  const ferry: Shape = { role: 'oneWay', x: 2, y: 3, width: 2, height: 0.25, path }
  const block: Shape = {
    role: 'solid',
    x: 9,
    y: 3,
    width: 1,
    height: 1,
    crumble: { delaySeconds: 0.5, respawnSeconds: null },
  }
  const decoration: Shape = { role: 'solid', x: 11.5, y: 0, width: 0.25, height: 0.25 }

  test('has a frame for each tick of a wait, which a rewind returns to', () => {
    const session = playSession(new PlaytestSession(createScene([ferry]), null), '100-')
    expect(session.findLastPlayedFrame()).toBeNull()
    session.seek(session.index - 10)
    expect(session.currentFrame.player.state.tick).toBe(90)
  })

  test('is the same in the replay of a run that begins with a wait', () => {
    const scene = createScene([ferry])
    const frame = playSession(new PlaytestSession(scene, null), '215- 25RJ 100-').findLastPlayedFrame()!
    const inputs = frame.recording.getInputs(frame.recordedTicks)
    expect(frame.player.state.carrierIndex).toBe(0)
    expect(playInputs(scene.simulation, inputs).equals(frame.player.state)).toBe(true)
    expect(checkRuns(scene.simulation, [recordRun(scene.simulation, 'Ride', inputs)])[0].holds).toBe(true)
  })

  test('restarts with the player', () => {
    const session = playSession(new PlaytestSession(createScene([ferry]), null), '50-')
    session.restart()
    expect(session.currentFrame.player.state.tick).toBe(0)
  })

  test('keeps a ride and a crumbled block when an earlier shape is deleted', () => {
    const [before, after] = [createScene([decoration, ferry, block]), createScene([ferry, block])]
    for (const cell of [
      { x: 2, y: 2 },
      { x: 9, y: 2 },
    ]) {
      const edited = playSession(new PlaytestSession(before, cell), '20-')
      edited.setScene(after)
      const unedited = playSession(new PlaytestSession(after, cell), '60-')
      expect(playSession(edited, '40-').currentFrame.player.state.equals(unedited.currentFrame.player.state)).toBe(true)
    }
  })

  test('shows a ghost with another tick rate the same moment', () => {
    const scene = createScene([ferry])
    const session = playSession(new PlaytestSession(scene, { x: 2, y: 2 }), '40-')
    const { world, profile } = scene.simulation
    session.setScene({ ...scene, ghost: new Simulation(world, profile, { fps: 120 }) }, true)
    const { player, ghost } = playSession(session, '30-').currentFrame
    expect(ghost!.body.state.tick).toBe(140)
    expect(ghost!.body.feet.x).toBeCloseTo(player.feet.x)
  })
})
