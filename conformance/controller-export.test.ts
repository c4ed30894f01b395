import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import ts from 'typescript'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { parsePortableClass } from '@shared/formats/controller/controller'
import { exportController } from '@shared/formats/controller/engines'
import { translateClass } from '@shared/formats/controller/translate'
import { CSHARP } from '@shared/formats/controller/unity'
import {
  ARENA_KINDS,
  ARENA_START,
  CONTROLLER_PROFILES,
  findFirstMismatch,
  generateRandomButtons,
  simulateButtons,
  SLOPE_PROFILES,
} from '@shared/formats/testing/controller-cases'
import { parseTextLevel } from '@shared/formats/text/text-level'
import { Cell, CELL_POLYGONS } from '@shared/level/cells'
import { getShapeVertices, moveShape, type Shape } from '@shared/level/shapes'
import { parseInputs } from '@shared/physics/buttons'
import { findPreset } from '@shared/physics/presets'
import { updateProfileValues } from '@shared/physics/profile'
import { GodotTestProject } from './controllers/godot-project'
import { SLOPE_COURSES } from './controllers/slope-courses'

// The TypeScript export runs in shared/formats/controller/controller.test.ts, since it needs only Node.

const temporaryDirectory = mkdtempSync(join(tmpdir(), 'foothold-controllers-'))
afterAll(() => rmSync(temporaryDirectory, { recursive: true }))
const buttons = generateRandomButtons(20_000, 11)
const getFixturePath = (name) => resolve('conformance/controllers', name)
const tileBody = parsePortableClass(readFileSync(getFixturePath('tile-body.gd'), 'utf8'))

const parseTicks = (output: string) => [...output.matchAll(/^tick (.*)/gm)].map(([, row]) => row.split(' ').map(Number))

const godotProject = new GodotTestProject()
beforeAll(async () => {
  godotProject.writeFiles(await exportController(CONTROLLER_PROFILES[0], 'godot'))
  godotProject.importResources()
})
afterAll(() => godotProject.remove())

/**
 * Writes `files` to a new directory. Returns a function that runs a program there and parses the ticks that it prints.
 */
function createProgramRunner(files) {
  const cwd = mkdtempSync(join(temporaryDirectory, 'run-'))
  for (const { name, content } of files) writeFileSync(join(cwd, name), content)
  const options = {
    cwd,
    env: { ...process.env, HOME: cwd },
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
    timeout: 50_000,
    stdio: 'pipe',
  }
  return (program, args, input = '') => parseTicks(execFileSync(program, args, { ...options, input }))
}

describe.each(CONTROLLER_PROFILES)('the exported $id', (profile) => {
  it('matches the simulation in Godot', async () => {
    const cellKind = `func cell_kind(column: int, row: int) -> String:
\treturn kinds[row][column] if row >= 0 and row < kinds.size() and column >= 0 and column < kinds[row].size() else "edge"`
    godotProject.writeFiles([
      ...(await exportController(profile, 'godot')),
      { name: 'tile_body.gd', content: ['var tuning\nvar kinds', ...Object.values(tileBody), cellKind].join('\n') },
    ])
    const output = godotProject.runScript('driver.gd', { kinds: ARENA_KINDS, start: ARENA_START, buttons })
    expect(findFirstMismatch(profile, buttons, parseTicks(output))).toBeNull()
  })

  it('matches the simulation in mono', async () => {
    const members = Object.values(translateClass(tileBody, CSHARP, ['cell_kind'])).join('\n')
    const files = [
      ...(await exportController(profile, 'unity')),
      { name: 'TileBody.cs', content: `using System;\npublic partial class TileBody\n{\n${members}\n}\n` },
    ]
    const runProgram = createProgramRunner([...files, { name: 'kinds.csv', content: ARENA_KINDS.join('\n') }])
    const sources = [...files.map(({ name }) => name), getFixturePath('Driver.cs'), getFixturePath('UnityStubs.cs')]
    runProgram('mcs', ['-out:driver.exe', '-warnaserror', '-nowarn:660,661', ...sources])
    const ticks = runProgram('mono', ['driver.exe', `${ARENA_START.x}`, `${ARENA_START.y}`], buttons.join())
    expect(findFirstMismatch(profile, buttons, ticks)).toBeNull()
  })
})

it("Unity's player has colliders of its body's and its hurtbox's size, and starts grounded", async () => {
  const profile = updateProfileValues(findPreset('modern')!, { hurtboxWidth: 0.5, hurtboxHeight: 0.25, bodyHeight: 1 })
  const files = await exportController(profile, 'unity')
  const runProgram = createProgramRunner(files)
  const sources = [
    ...files.map(({ name }) => name),
    getFixturePath('UnityStartDriver.cs'),
    getFixturePath('UnityStubs.cs'),
  ]
  runProgram('mcs', ['-out:driver.exe', ...sources])
  const [body, hurtbox, [vy]] = runProgram('mono', ['driver.exe'])
  // The object's scale is 2, and a collider's size is in its local units.
  expect(body).toEqual([0.375, 0.5, 0, 0.25, 0])
  expect(hurtbox).toEqual([0.25, 0.125, 0, 0.0625, 1])
  expect(vy).toBeLessThan(0)
})

describe("Unity's player, against a stand-in for box casts", async () => {
  const profile = findPreset('modern')!
  const files = await exportController(profile, 'unity')
  const runProgram = createProgramRunner(files)
  const fixtures = ['UnityCourseDriver.cs', 'UnityStubs.cs'].map(getFixturePath)
  beforeAll(() => void runProgram('mcs', ['-out:driver.exe', ...files.map(({ name }) => name), ...fixtures]))

  it.each(Object.keys(SLOPE_COURSES))('follows the simulation over %s', (name) => {
    const { rows, inputs, shapes } = SLOPE_COURSES[name]
    const level = { ...parseTextLevel(rows), shapes }
    const cellShapes = [...level.cells].flatMap((cell, index) => {
      const points = CELL_POLYGONS[cell]
      const shape: Shape = { role: 'solid', ...(points ? { points } : { x: 0, y: 0, width: 1, height: 1 }) }
      return cell === Cell.empty ? [] : moveShape(shape, index % level.width, Math.floor(index / level.width))
    })
    const colliders = [...cellShapes, ...shapes].map((shape) => [shape.role, ...getShapeVertices(shape).flat()].join())
    const courseButtons = [...parseInputs(inputs)]
    const [start] = level.entities
    const ticks = runProgram(
      'mono',
      ['driver.exe', `${start.x}`, `${start.y}`, courseButtons.join()],
      colliders.join('\n'),
    )
    const errors = simulateButtons(profile, courseButtons, level).map(({ x, y }, tick) =>
      Math.hypot(x - ticks[tick][0], y - ticks[tick][1]),
    )
    expect(Math.max(...errors)).toBeLessThan(0.05)
  })
})

it("Unity's player jumps off a wall and slides on it, but not on the level's edge", async () => {
  const profile = updateProfileValues(findPreset('modern')!, { wallJumpSpeedY: 14, wallSlideSpeed: 1 })
  const files = await exportController(profile, 'unity')
  const runProgram = createProgramRunner(files)
  const fixtures = ['UnityCourseDriver.cs', 'UnityStubs.cs'].map(getFixturePath)
  runProgram('mcs', [
    '-out:driver.exe',
    '-warnaserror',
    '-nowarn:660,661',
    ...files.map(({ name }) => name),
    ...fixtures,
  ])
  const wallButtons = [...parseInputs('10R 15RJ 3R 15RJ 40R')]
  for (const [wallName, wall] of [
    ['solid', '#'],
    ['edge', ''],
  ]) {
    const level = parseTextLevel([...Array<string>(8).fill('..'), '.P', '##'].map((row) => row + wall).join('\n'))
    level.edges = { ...level.edges, right: 'wall' }
    const colliders = `solid,0,9,2,9,2,10,0,10\n${wallName},2,0,3,0,3,10,2,10`
    const ticks = runProgram('mono', ['driver.exe', '1', '8', wallButtons.join()], colliders)
    const errors = simulateButtons(profile, wallButtons, level).map(({ y }, tick) => Math.abs(y - ticks[tick][1]))
    expect(Math.max(...errors), wallName).toBeLessThan(0.05)
  }
})

it.each(SLOPE_PROFILES)("Unity's player compiles for $id", async (profile) => {
  const files = await exportController(profile, 'unity')
  const sources = [...files.map(({ name }) => name), getFixturePath('UnityStubs.cs')]
  expect(() => createProgramRunner(files)('mcs', ['-target:library', '-out:player.dll', ...sources])).not.toThrow()
})

it('exports TypeScript that passes the strictest checks', async () => {
  const files = await Promise.all(
    [...CONTROLLER_PROFILES, ...SLOPE_PROFILES].map(async (profile) => {
      const path = join(temporaryDirectory, `${profile.id}.ts`)
      writeFileSync(path, (await exportController(profile, 'typescript'))[0].content)
      return path
    }),
  )
  const strict = { strict: true, noUnusedLocals: true, noUnusedParameters: true, erasableSyntaxOnly: true }
  const program = ts.createProgram(files, { ...strict, noEmit: true, types: [], lib: ['lib.es2020.d.ts'] })
  expect(ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText)).toEqual([])
})
