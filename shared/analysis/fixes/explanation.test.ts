import { describe, expect, test } from 'vitest'
import { checkFixtures, recordFixture } from '../../feel/fixtures'
import { Cell } from '../../level/cells'
import { findPreset, PRESETS } from '../../physics/presets'
import { updateProfileValues } from '../../physics/profile'
import { explainTarget } from './explanation'
import { formatMiss, formatUnmodelledObstacle } from '../presentation/miss-format'
import { listProblems } from '../diagnosis/problems'
import { RegressionCheck } from './regression-check'
import { applyChanges, analyseTestLevel, createTestLevel, subdivideLevel } from '../diagnosis/testing'

const asymmetric = findPreset('asymmetric')
const createInput = (level, profile, smallestWindowTicks = 1) => ({ level, profile, smallestWindowTicks, effort: 1 })

/** Runs the explanation until it has the field `until`, or to its end. */
function explainGoal(level, options = {}) {
  const { until = 'profileFix', profile = asymmetric, target = { kind: 'goal' } } = options
  const { simulation, report } = analyseTestLevel(level, profile)
  const question = { terrain: level, simulation, report, start: simulation.world.start, target }
  const input = createInput(level, profile, options.smallestWindowTicks)
  let explanation
  for (const next of explainTarget(question, new RegressionCheck(input, options.dependentLevels))) {
    explanation = next ?? explanation
    if (explanation?.[until] !== undefined) break
  }
  return { ...explanation, levelEdit: explanation.levelFix?.fix, profileChange: explanation.profileFix?.fix }
}

const findMiss = (level, options = {}) => explainGoal(level, { ...options, until: 'miss' }).miss
const findLevelEdit = (level, options = {}) => explainGoal(level, { ...options, until: 'levelFix' }).levelEdit

function listProblemTexts(level, profile = asymmetric, smallestWindowTicks = 1) {
  const problems = listProblems({ ...analyseTestLevel(level, profile), smallestWindowTicks })
  return problems.filter(({ severity }) => severity !== 'note').map(({ text }) => text)
}

const repeatEmpty = (count) => '.'.repeat(count)
const repeatSolid = (count) => '#'.repeat(count)
const createGapLevel = (width) =>
  createTestLevel(`P${repeatEmpty(width + 30)}G`, repeatSolid(8) + repeatEmpty(width) + repeatSolid(24))
const createWallLevel = (height) =>
  createTestLevel(
    ...Array(height - 1).fill(`${repeatEmpty(10)}#`),
    `P${repeatEmpty(9)}#${repeatEmpty(40)}G`,
    repeatSolid(52),
  )

test('a gap is short by what is left of it, and both fixes win the level', () => {
  const { miss, levelEdit, profileChange } = explainGoal(createGapLevel(7))
  expect(miss).toMatchObject({ to: { x: 15, y: 5 }, tooHighBy: 0 })
  expect(findMiss(createGapLevel(9)).shortBy).toBeCloseTo(miss.shortBy + 2)
  expect(formatMiss(miss)).toMatch(/^short by \d\.\d tiles$/)
  expect(levelEdit).toMatchObject({ opens: 'target', changes: [expect.anything()] })
  expect(analyseTestLevel(applyChanges(createGapLevel(7), levelEdit.changes)).report.goal.status).toBe('reachable')
  expect(analyseTestLevel(createGapLevel(7), profileChange.profile).report.goal.status).toBe('reachable')
})

test('a goal far behind a wall is explained by the wall', () => {
  const { miss, levelEdit, profileChange } = explainGoal(createWallLevel(3))
  expect(miss.to).toMatchObject({ x: 10, y: 4 })
  expect(formatMiss(miss)).toBe('too high by 0.5 tiles')
  expect(levelEdit.text).toBe('Lower the ledge at 10, 4 by 1 tile')
  expect(profileChange).toMatchObject({ name: 'jumpHeight', value: expect.closeTo(3.17, 1), opens: 'target' })
})

test('a sealed goal is walled off, and the fix digs to it', () => {
  const level = createTestLevel('......#####', '......##..#', 'P.....##.G#', '###########')
  const { miss, levelEdit } = explainGoal(level)
  expect(formatMiss(miss)).toBe('walled off')
  expect(analyseTestLevel(applyChanges(level, levelEdit.changes)).report.goal.status).toBe('reachable')
})

test.each([
  ['a one-way floor is in the way', ['P.......', '========', '.......G', '########']],
  ['a hazard is in the way', ['########', 'P..!...G', '########']],
  ['only Small fits', ['#########', '...######', 'P*......G', '#########']],
])('names the cause when %s', (words, rows) => {
  expect(formatMiss(findMiss(createTestLevel(...rows)))).toBe(words)
})

test('a hazard that fills a corridor is cleared', () => {
  expect(findLevelEdit(createTestLevel('########', 'P..^...G', '########'))).toMatchObject({
    opens: 'target',
    changes: [{ x: 3, y: 6, value: 0 }],
  })
})

test('a fix for the first of two obstacles does not claim the goal', () => {
  const level = createTestLevel(
    `P${repeatEmpty(50)}G`,
    repeatSolid(8) + repeatEmpty(7) + repeatSolid(10) + repeatEmpty(14) + repeatSolid(13),
  )
  expect(findLevelEdit(level)).toMatchObject({ opens: 'obstacle' })
})

test.each(PRESETS)('$id: the level fix for a high wall wins the level', ({ id }) => {
  const level = createTestLevel(
    ...Array(9).fill(`${repeatEmpty(9)}^##`),
    `P${repeatEmpty(8)}^##${repeatEmpty(4)}G`,
    repeatSolid(17),
  )
  level.edges.left = 'open'
  const levelEdit = findLevelEdit(level, { profile: findPreset(id) })
  expect(analyseTestLevel(applyChanges(level, levelEdit.changes), id).report.goal.status).toBe('reachable')
})

test('a shelf overhead is too high from beside it, and a higher jump comes before a new ability', () => {
  const { miss, levelEdit, profileChange } = explainGoal(
    createTestLevel(`${repeatEmpty(9)}G`, repeatEmpty(6) + repeatSolid(4), '.', '.', 'P', repeatSolid(10)),
  )
  expect(formatMiss(miss)).toBe('too high by 1.5 tiles')
  expect(levelEdit.changes).toMatchObject([{ x: 5 }])
  expect(profileChange).toMatchObject({ name: 'jumpHeight', value: expect.closeTo(4.2, 0) })
})

describe.each([2, 4])('with %i cells per tile', (cellsPerTile) => {
  test('a miss has the same size in tiles as on the plain grid', () => {
    expect(formatMiss(findMiss(subdivideLevel(createWallLevel(3), cellsPerTile)))).toBe('too high by 0.5 tiles')
    // The take-off varies by up to one tick of running.
    expect(formatMiss(findMiss(subdivideLevel(createGapLevel(7), cellsPerTile)))).toMatch(/^short by 1\.[678] tiles$/)
  })

  test('the text of a fix gives its length in tiles', () => {
    const level = subdivideLevel(createTestLevel('P...........G', '###......####'), cellsPerTile)
    const { text, changes } = findLevelEdit(level)
    expect(text).toMatch(new RegExp(`^Extend the .* by ${changes.length / cellsPerTile} tiles?$`))
    expect(listProblemTexts(applyChanges(level, changes))).toEqual([])
  })
})

describe('a fix adds no problem', () => {
  test('every fixture still holds after the change to a preset', () => {
    const { profileChange } = explainGoal(createGapLevel(7))
    expect(profileChange.profile.fixtures).toHaveLength(asymmetric.fixtures.length)
    expect(listProblemTexts(createGapLevel(7), profileChange.profile)).toEqual([])
  })

  test('a fixture from the preset is re-recorded, and one of the user’s own rules the parameter out', () => {
    expect(explainGoal(createWallLevel(3)).profileChange).toMatchObject({ name: 'jumpHeight', updatedFixtureCount: 1 })
    const ownFixture = recordFixture(asymmetric, { inputs: '7J', quantity: 'y', tolerance: 0.001 })
    const profile = { ...asymmetric, fixtures: [ownFixture] }
    const { profileChange } = explainGoal(createWallLevel(3), { profile })
    expect(profileChange.name).not.toBe('jumpHeight')
    expect(checkFixtures(profileChange.profile)).toMatchObject([{ fixture: ownFixture, holds: true }])
  })

  test('the route keeps to the smallest window of the project', () => {
    const smallest = explainGoal(createGapLevel(7))
    expect(listProblemTexts(createGapLevel(7), smallest.profileChange.profile, 8)).not.toEqual([])
    const { levelEdit, profileChange } = explainGoal(createGapLevel(7), { smallestWindowTicks: 8 })
    expect(listProblemTexts(applyChanges(createGapLevel(7), levelEdit.changes), asymmetric, 8)).toEqual([])
    expect(listProblemTexts(createGapLevel(7), profileChange.profile, 8)).toEqual([])
  })

  /** A marked shelf that is as high as the wall of `createWallLevel(3)`. */
  function createMarkedShelf(rows) {
    return { ...createTestLevel(...rows), marks: [{ x: 0, y: 4, width: 1, height: 1, note: 'Shelf' }] }
  }

  test('a mark stays out of reach, and the rejected change is named', () => {
    const level = createMarkedShelf([
      `#${repeatEmpty(9)}#`,
      `#${repeatEmpty(9)}#`,
      `#P${repeatEmpty(8)}#...G`,
      repeatSolid(15),
    ])
    const { levelEdit, profileFix } = explainGoal(level)
    expect(listProblemTexts(applyChanges(level, levelEdit.changes))).toEqual([])
    expect(profileFix).toEqual({
      fix: null,
      rejected: { text: expect.stringMatching(/^Jump height/), problemText: expect.stringMatching(/^"Shelf"/) },
    })
  })

  test('a mark in another level with the same profile stays out of reach', () => {
    const input = createInput(createMarkedShelf(['#', '#', '#P...G', repeatSolid(6)]), asymmetric)
    const { profileFix } = explainGoal(createWallLevel(3), { dependentLevels: [{ name: 'Cave', input }] })
    expect(profileFix).toMatchObject({ fix: null, rejected: { problemText: expect.stringMatching(/\(in Cave\)$/) } })
  })

  test('a higher jump is not offered if it lets the player into a pit with no way out', () => {
    const pit = Array(12).fill(`#.${repeatSolid(13)}`)
    const level = createTestLevel('#.#......#.....', '#.#......#.....', '#.#..P...#....G', ...pit, repeatSolid(15))
    const { levelEdit, profileFix } = explainGoal(level)
    expect(listProblemTexts(applyChanges(level, levelEdit.changes))).toEqual([])
    expect(profileFix.rejected.problemText).toMatch(/^A trap/)
  })
})

describe('a hatched object', () => {
  function createCorridor(length, ...patches) {
    const level = createTestLevel(repeatSolid(length), `P${repeatEmpty(length - 2)}G`, repeatSolid(length))
    level.unmodelled = patches.map((patch) => ({ y: 6, width: 1, height: 1, treatedAs: null, ...patch }))
    return level
  }

  test.each([7, 30])('is named in place of a miss, in a corridor of %i tiles', (length) => {
    const { miss, unmodelledObstacle } = explainGoal(createCorridor(length, { x: 4, type: 'door' }))
    expect(miss).toBeNull()
    expect(formatUnmodelledObstacle(unmodelledObstacle)).toBe(
      'The way passes through "door" at 4, 6, which is not modelled.',
    )
  })

  test('that can be jumped over is not blamed for the door behind it', () => {
    const level = createTestLevel(`${repeatEmpty(20)}#`, `P${repeatEmpty(24)}G`, repeatSolid(26))
    for (let y = 0; y < 5; y++) level.cells[y * level.width + 20] = Cell.solid
    level.edges.top = 'wall'
    level.unmodelled = [
      { x: 6, y: 6, width: 1, height: 1, type: 'crate', treatedAs: null },
      { x: 20, y: 6, width: 1, height: 1, type: 'door', treatedAs: null },
    ]
    expect(explainGoal(level, { until: 'miss' }).unmodelledObstacle.patch.type).toBe('door')
  })

  test('that may carry the player over a gap is named beside the miss', () => {
    const level = {
      ...createGapLevel(9),
      unmodelled: [{ x: 9, y: 6, width: 7, height: 1, type: 'lift', treatedAs: null }],
    }
    const { miss, unmodelledObstacle } = explainGoal(level, { until: 'miss' })
    expect(formatMiss(miss)).toMatch(/^short by/)
    expect(formatUnmodelledObstacle(unmodelledObstacle)).toBe('"lift" at 9, 6 is not modelled, and may open a way.')
  })
})

describe.each(['goal', 'coin'])('a %s inside a solid', (kind) => {
  test.each([
    ['in the floor', 6, 6],
    ['deep in the ground', 6, 8],
  ])('is recognised %s, and the fix uncovers it', (_, x, y) => {
    const level = createTestLevel(`P${repeatEmpty(11)}`, ...Array(5).fill(repeatSolid(12)))
    level.entities.push({ kind, x, y })
    const target = kind === 'goal' ? { kind } : { kind, x, y }
    const { miss, levelEdit } = explainGoal(level, { target, until: 'levelFix' })
    expect(miss.to).toMatchObject({ x, y })
    expect(formatMiss(miss)).toBe('it is inside a solid')
    expect(levelEdit.changes).toContainEqual({ x, y, value: Cell.empty })
  })
})

test('overhead hazards that only the hurtbox overlaps are the obstacle, and the level fix removes them', () => {
  const level = createTestLevel('#########', '....^^...', '.P.....G.', '#########')
  const profile = updateProfileValues(asymmetric, { hurtboxWidth: 0.4, hurtboxHeight: 1.3 })
  const { miss, levelEdit } = explainGoal(level, { profile, until: 'levelFix' })
  expect(formatMiss(miss)).toBe('a hazard is in the way')
  expect(levelEdit.changes).toEqual([4, 5].map((x) => ({ x, y: 6, value: Cell.empty })))
})

test('a ceiling that is too low for the body is raised', () => {
  const level = createTestLevel(...Array(4).fill('....##...'), '.P.....G.', '#########')
  const profile = updateProfileValues(asymmetric, { bodyHeight: 1.5 })
  expect(findLevelEdit(level, { profile }).changes).toEqual([4, 5].map((x) => ({ x, y: 8, value: Cell.empty })))
})
