// The fixture's `home` is the state directory of Foothold 0.2.0 after SIGKILL with unsaved edits. `expected` has the
// files that 0.2.0 saved after recovering those edits. Never regenerate either with a later version.
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { applyLevelPatch } from '@shared/editing/level-patch'
import { formatLevelFile, parseLevelFile } from '@shared/formats/foothold/level-file'
import { parseProfileFile } from '@shared/formats/foothold/profile-file'
import { computeLevelDigest } from '@shared/formats/linked-map'
import { readMap } from '@shared/formats/read-map'
import { createMemorySource } from '@shared/formats/testing/memory-source'
import { Workspace } from '../../e2e/support/editor'
import { computeHash } from './hash'
import { openHostState } from './host-state'

const FIXTURE_DIRECTORY = join(import.meta.dirname, 'testing/version-0.2.0')
/** The project path that is recorded in the fixture. It does not need to exist. */
const PROJECT_ROOT = '/tmp/foothold-4Ami6J/project'

const readFixture = (path: string) => readFileSync(join(FIXTURE_DIRECTORY, path), 'utf8')

function openFixtureState() {
  const workspace = new Workspace()
  onTestFinished(() => workspace.remove())
  cpSync(join(FIXTURE_DIRECTORY, 'home'), workspace.homeDirectory, { recursive: true })
  return openHostState(workspace.homeDirectory)
}

async function readSnapshot(name: string) {
  const snapshots = await openFixtureState().snapshots.listSnapshots({ isOpen: () => true })
  return snapshots.find((snapshot) => snapshot.name === name)!
}

describe('the state that version 0.2.0 stored', () => {
  test.each([
    { name: 'cave', fileName: 'cave.level.json', hasPatch: true },
    { name: 'map', fileName: 'map.tmx', hasPatch: true },
    { name: 'level-1', fileName: 'level-1.level.json', hasPatch: false },
  ])('restores all unsaved edits of $fileName', async ({ name, fileName, hasPatch }) => {
    const { content, amendment, ...fields } = await readSnapshot(name)
    expect(fields).toMatchObject({ kind: 'level', project: PROJECT_ROOT, path: `${PROJECT_ROOT}/${fileName}` })
    expect(amendment !== undefined).toBe(hasPatch)
    const level = parseLevelFile(content)
    if (amendment) applyLevelPatch(level, amendment)
    expect(formatLevelFile(level)).toBe(formatLevelFile(parseLevelFile(readFixture(`expected/${name}.level.json`))))
  })

  test('restores cells, flipped tiles, entities and unknown fields from a snapshot and its patch', async () => {
    const { content, amendment } = await readSnapshot('cave')
    const level = parseLevelFile(content)
    applyLevelPatch(level, amendment!)
    expect(JSON.parse(formatLevelFile(level))).toMatchObject(JSON.parse(readFixture('expected/cave.level.json')))
  })

  test('restores an unsaved profile', async () => {
    const { kind, content } = await readSnapshot('hero')
    expect(kind).toBe('profile')
    expect(parseProfileFile(content, 'hero').values).toMatchObject(
      JSON.parse(readFixture('expected/hero.profile.json')).values,
    )
  })

  test('recognises the map on which a snapshot is based as unchanged', async () => {
    const { level } = await readMap('map.tmx', createMemorySource({ 'map.tmx': readFixture('map.tmx') }), {})
    expect((await readSnapshot('map')).mapDigest).toBe(computeLevelDigest(level))
  })

  test('lists and reads the history of a file, newest first', async () => {
    const { history } = openFixtureState()
    const path = `${PROJECT_ROOT}/cave.level.json`
    const versions = await history.listVersions(path)
    const contents = await Promise.all(versions.map(({ id }) => history.readVersion(path, id)))
    expect(contents.map((bytes) => JSON.parse(new TextDecoder().decode(bytes)).cells[4])).toEqual([
      '...........#..#.........',
      '...........#............',
      '........................',
    ])
    expect((await readSnapshot('cave')).baseHash).toBe(computeHash(contents[0]))
  })

  test('keeps all preferences', () => {
    expect(openFixtureState().preferences.values).toMatchObject(JSON.parse(readFixture('home/preferences.json')))
  })
})
