import { describe, expect, test } from 'vitest'
import type { Level } from '../../../level/level'
import { formatLevelFile } from '../../foothold/level-file'
import { createLinkedLevel, isModifiedSinceImport } from '../../linked-map'
import { getReport } from '../../testing/map-verdicts'
import { createLdtkRoom, formatLdtk, readFiles } from '../../testing/sample-maps'
import { formatBox, formatRoom, readRoom } from '../../testing/sample-objects'

const formatPath = ({ shapes }: Level) => shapes[0].path!.map(({ x, y, seconds }) => `${x},${y} ${seconds}s`).join('; ')
const listTreatments = ({ unmodelled }: Level) => unmodelled.map(({ treatedAs }) => treatedAs)
const formatPolyline = (type: string, properties = {}) =>
  formatBox(type, [3, 6, 0, 0], properties, '<polyline points="0,0 128,0 128,-64"/>')
const PLATFORM_BOX = [2, 6, 2, 0.5]
const EXPECTED_PATH = '0,0 2s; 4,0 1s; 4,-2 1s; 4,0 2s'

describe('in Tiled', () => {
  test.each([
    ['that it refers to', formatBox('Platform', PLATFORM_BOX, { rail: { id: 2 }, speed: 64 }), formatPolyline('')],
    [
      'that it names',
      formatBox('Platform', PLATFORM_BOX, { path: 'A', duration: 3 }),
      `name="A" ${formatPolyline('')}`,
    ],
    ['that starts on it', formatBox('Lift', PLATFORM_BOX), formatPolyline('PlatformPath', { speed: 64 })],
  ])('a platform goes back and forth on a polyline %s', async (_, platform, track) => {
    const level = await readRoom([platform, track])
    expect(level.shapes).toMatchObject([{ role: 'oneWay', x: 2, y: 6, width: 2, height: 0.5 }])
    expect([formatPath(level), level.unmodelled]).toEqual([EXPECTED_PATH, []])
  })

  test('a saw goes round a polygon, centred on it, and waits at its first vertex', async () => {
    const track = formatBox('', [8.5, 2.5, 0, 0], {}, '<polygon points="0,0 96,0 0,128"/>')
    const level = await readRoom([formatBox('Saw', [1, 1], { path: { id: 2 }, speed: 32, wait: 500 }), track])
    expect([level.shapes[0].role, formatPath(level)]).toEqual(['hazard', '7,1 0.5s; 7,1 3s; 10,1 5s; 7,5 4s'])
  })

  test('a long rectangle with a speed is the track of a platform, whose size is an assumption', async () => {
    const level = await readRoom([formatBox('Boat', [2, 6, 8, 0.25], { platform: true, speed: 96 })])
    expect(level.shapes).toMatchObject([{ role: 'oneWay', x: 2, y: 6, width: 2, height: 0.25 }])
    expect(formatPath(level)).toBe('0,0 2s; 6,0 2s')
    expect(listTreatments(level)).toEqual(['a body of 2 × 0.25 tiles on that track'])
  })

  test('a lift on a path makes a high goal reachable', async () => {
    const goal = formatBox('goal', [4, 1])
    const track = formatBox('path', [4, 8, 0, 0], {}, '<polyline points="0,0 0,-160"/>')
    expect(getReport(await readRoom([goal])).goal!.status).toBe('unreachable')
    const level = await readRoom([goal, formatBox('Lift', [3, 8, 2, 0.25], { speed: 64 }), track])
    expect(getReport(level, 0.2).goal!.status).toBe('reachable')
  })
})

test('in LDtk, a platform visits the cells of a point array, and a missing speed is an assumption', async () => {
  const room = createLdtkRoom('Hall', 0, 0, ['......', '......', '111111'], [['MovingPlatform', 1, 1]])
  const points = [
    { cx: 4, cy: 1 },
    { cx: 4, cy: 0 },
  ]
  Object.assign(room.layerInstances[0].entityInstances![0], {
    fieldInstances: [{ __identifier: 'stops', __value: points }],
  })
  const { level } = await readFiles({ 'a.ldtk': formatLdtk({ levels: [room] }) })
  expect(formatPath(level)).toBe('0,0 1.5s; 3,0 0.5s; 3,-1 0.5s; 3,0 1.5s')
  expect(listTreatments(level)).toEqual(['moving at 2 tiles a second'])
})

describe('an enemy', () => {
  test('with a path and a speed is a moving hazard that can be stomped', async () => {
    const level = await readRoom([
      formatBox('Slime', [2.5, 5.5], { route: { id: 2 }, speed: 64, bounceSpeed: 9 }),
      formatPolyline(''),
    ])
    expect([level.shapes[0].role, level.shapes[0].bounceSpeed, formatPath(level)]).toEqual(['hazard', 9, EXPECTED_PATH])
  })

  test('without either is listed, and rules nothing out', async () => {
    const level = await readRoom([formatBox('Slime', [5, 8]), formatBox('goal', [15, 0])])
    expect([level.shapes, level.unmodelled]).toMatchObject([
      [],
      [{ type: 'Slime', treatedAs: 'absent', isPathUnknown: true }],
    ])
    expect(getReport(level).goal).toMatchObject({ status: 'unknown', reason: 'unrecognised' })
  })
})

describe('a drawn path', () => {
  const path = [0, 5].map((x) => ({ x, y: 0, seconds: 2 }))
  const rules = { paths: { 'object:Objects/#1': { path, offsetSeconds: 1 } } }
  const formatLift = (x: number) => formatBox('Lift', [x, 6, 2, 0.5])

  test('replaces the hatching, and stays with its object when the map changes', async () => {
    const linkedLevel = createLinkedLevel(await readRoom([formatLift(2)], rules), 'a.tmx', 'a.level.json')
    const files = { 'a.level.json': formatLevelFile(linkedLevel), 'a.tmx': formatRoom([formatLift(7)]) }
    const { level } = await readFiles(files, { rules })
    expect([level.shapes, level.unmodelled]).toMatchObject([[{ x: 7, path, offsetSeconds: 1 }], []])
  })

  test('can be edited without ending the link', async () => {
    const level = createLinkedLevel(await readRoom([formatLift(2)], rules), 'a.tmx', 'a.level.json')
    expect(isModifiedSinceImport({ ...level, shapes: [{ ...level.shapes[0], path: path.slice(1) }] })).toBe(false)
  })

  test('is asked for by its key until it exists', async () => {
    const readNotes = async (options = {}) => (await readFiles({ 'a.tmx': formatRoom([formatLift(2)]) }, options)).notes
    const note = { text: 'No path: object:Objects/#1; draw each in the editor' }
    expect(await readNotes()).toContainEqual(note)
    expect(await readNotes({ rules })).not.toContainEqual(note)
  })
})
