import { expect, test } from 'vitest'
import { LevelDocument } from '../editing/document'
import { spliceLevel } from '../editing/resize'
import { parseTextLevel } from '../formats/text/text-level'
import type { Entity } from '../level/entities'
import type { Level } from '../level/level'
import type { Shape } from '../level/shapes'
import { createWorld } from '../mechanics'
import { getKeyCount, isShapeRemoved, isSwitchOn, listHeldItems } from '../mechanics/item-state'
import { parseInputs } from '../physics/buttons'
import { findPreset } from '../physics/presets'
import { Simulation } from '../physics/simulation'
import { PlaytestSession, type PlaytestScene } from './session'

const ITEMS: Entity[] = [
  { kind: 'key', x: 2, y: 6, color: 'red' },
  { kind: 'switch', x: 3, y: 6, color: 'green' },
  { kind: 'ability', x: 4, y: 6, text: 'Double jump', values: { airJumps: 1 } },
]
const createDoor = (x: number, color: string): Shape => ({
  role: 'solid',
  x,
  y: 0,
  width: 1,
  height: 7,
  lock: { color },
})

function createItemLevel(entities: Entity[] = []): Level {
  const level = parseTextLevel(
    [...Array(6).fill('.'.repeat(24)), `P${'.'.repeat(17)}^.....`, '#'.repeat(24)].join('\n'),
  )
  const shapes = [createDoor(22, 'blue'), createDoor(6, 'red')]
  return { ...level, entities: [...level.entities, ...ITEMS, ...entities], shapes }
}

const createScene = (level: Level): PlaytestScene => ({
  simulation: new Simulation(createWorld(level), findPreset('asymmetric')!),
  ghost: null,
  checkpoints: level.entities.filter(({ kind }) => kind === 'checkpoint'),
})

function playInputs(session: PlaytestSession, inputs: string): PlaytestSession {
  for (const buttons of parseInputs(inputs)) session.step(buttons)
  return session
}

function describeItems({ scene, currentFrame }: PlaytestSession) {
  const { world } = scene.simulation
  const player = currentFrame.player.state
  return {
    held: listHeldItems(world, player).map(({ kind }) => kind),
    isOn: isSwitchOn(world, player, 'green'),
    opened: world.shapes.filter((_, index) => isShapeRemoved(player, index)).map(({ lock }) => lock?.color),
  }
}

const NOTHING = { held: [], isOn: false, opened: [] }
const EVERYTHING = { held: ['key', 'ability'], isOn: true, opened: ['red'] }

test('a rewind returns the items and closes the door', () => {
  const session = playInputs(new PlaytestSession(createScene(createItemLevel()), null), '70R')
  expect(describeItems(session)).toEqual(EVERYTHING)
  expect(session.currentFrame.player.feet.x).toBeGreaterThan(8)
  session.seek(3)
  expect(describeItems(session)).toEqual(NOTHING)
})

test('a death keeps the items that were held at the checkpoint, and otherwise none', () => {
  function playUntilRespawn(level: Level): PlaytestSession {
    const session = new PlaytestSession(createScene(level), null)
    while (!session.currentFrame.deathCount) playInputs(session, '1R')
    return session
  }
  expect(describeItems(playUntilRespawn(createItemLevel()))).toEqual(NOTHING)
  expect(describeItems(playUntilRespawn(createItemLevel([{ kind: 'checkpoint', x: 9, y: 6 }])))).toEqual(EVERYTHING)
})

test('chosen items are held from the first tick, and again after a restart', () => {
  const groupIds = ['key red', 'ability Double jump']
  const measureHeight = (ids: string[]) =>
    7 -
    playInputs(new PlaytestSession(createScene(createItemLevel()), { x: 10, y: 6 }, null, ids), '18J 1- 18J')
      .currentFrame.player.feet.y
  expect(measureHeight([])).toBeLessThan(1)
  expect(measureHeight(groupIds)).toBeGreaterThan(4)
  const session = new PlaytestSession(createScene(createItemLevel()), { x: 10, y: 6 }, null, groupIds)
  playInputs(session, '50L').restart()
  expect(describeItems(session)).toEqual({ ...NOTHING, held: ['key', 'ability'] })
  expect(getKeyCount(session.scene.simulation.world, session.currentFrame.player.state, 'red')).toBe(1)
})

test('the items survive an insertion of columns and the removal of another door, in earlier frames too', () => {
  const document = new LevelDocument(createItemLevel())
  const session = playInputs(new PlaytestSession(createScene(document.level), null), '70R')
  const splice = { axis: 'x', position: 1, count: 3 } as const
  spliceLevel(document, splice)
  session.applySplices([splice])
  session.setScene(createScene(document.level))
  expect(describeItems(session)).toEqual(EVERYTHING)
  document.setFields({ shapes: document.level.shapes.slice(1) }, 'Delete')
  session.setScene(createScene(document.level))
  session.seek(65)
  expect(describeItems(session)).toEqual(EVERYTHING)
})
