import { describe, expect, test } from 'vitest'
import { LevelDocument } from '../../editing/document'
import { applyLevelPatch, LevelPatchRecorder } from '../../editing/level-patch'
import { addShapes } from '../../editing/shape-edits'
import { parseStamp } from '../../editing/stamp'
import { createLevel } from '../../level/level'
import type { Shape } from '../../level/shapes'
import { formatLevelFile, parseLevelFile } from './level-file'
import { formatProjectFile, parseProjectFile } from './project-file'
import levelSample from './samples/version-1.level.json?raw'

const BOX = { role: 'solid', x: 0, y: 0, width: 1, height: 1 } as const

test('a polygon takes one line for six vertices, and a path one for each waypoint', () => {
  const shapes: Shape[] = [
    {
      role: 'solid',
      points: [
        [5, 7],
        [9, 5.4],
        [9, 7],
      ],
    },
    { role: 'hazard', points: Array.from({ length: 8 }, (_, x) => [x, x * x]) },
    {
      ...BOX,
      path: [
        { x: 0, y: 0, seconds: 2 },
        { x: 6, y: 0, seconds: 2 },
      ],
    },
  ]
  const text = formatLevelFile(createLevel(1, 1, { shapes }))
  expect(text).toContain(`  "shapes": [
    { "role": "solid", "points": [[5, 7], [9, 5.4], [9, 7]] },
    { "role": "hazard", "points": [
      [0, 0], [1, 1], [2, 4], [3, 9], [4, 16], [5, 25],
      [6, 36], [7, 49]
    ] },
    { "role": "solid", "x": 0, "y": 0, "width": 1, "height": 1, "path": [
      { "x": 0, "y": 0, "seconds": 2 },
      { "x": 6, "y": 0, "seconds": 2 }
    ] }
  ],`)
  expect(parseLevelFile(text).shapes).toEqual(shapes)
})

test.each<[object, RegExp]>([
  [{ ...BOX, role: 'lava' }, /shapes\[1\]\.role: expected one of "solid"/],
  [{ role: 'solid', x: 0, y: 0, width: 1 }, /shapes\[1\]: a shape has either points, or all of x, y, width and height/],
  [
    {
      ...BOX,
      points: [
        [0, 0],
        [1, 1],
      ],
    },
    /shapes\[1\]: a shape has either points/,
  ],
  [{ ...BOX, width: -1 }, /shapes\[1\]\.width: .*>=0/],
  [{ role: 'solid', points: [[0, 0]] }, /shapes\[1\]\.points: .*2/],
  [
    { role: 'solid', points: [[0, 0], { x: 1, y: 1 }] },
    /shapes\[1\]\.points\[1\]: expected a vertex such as \[4, 2\.5\]/,
  ],
  [{ ...BOX, path: [{ x: 0, y: 0 }] }, /shapes\[1\]\.path\[0\]\.seconds: expected number, and it is missing/],
  [{ ...BOX, crumble: { delaySeconds: 1, respawn: 2 } }, /shapes\[1\]\.crumble: .*"respawn"/],
])('the shape %j is refused with its cause', (shape, expectedMessage) => {
  const text = JSON.stringify({ version: 2, width: 1, height: 1, cells: ['.'], shapes: [BOX, shape] })
  expect(() => parseLevelFile(text)).toThrow(expectedMessage)
})

describe('a custom field named shapes in version 1', () => {
  const customShapes = [{ role: 'decoration', sides: 5 }]
  const levelText = JSON.stringify({ ...JSON.parse(levelSample), shapes: customShapes })

  test('of a level, a recovery copy or a history entry stays a custom field', () => {
    const level = parseLevelFile(levelText)
    expect(level.shapes).toEqual([])
    expect(JSON.parse(formatLevelFile(level))).toEqual(JSON.parse(levelText))
  })

  test('is recovered beside a shape that was drawn after the snapshot', () => {
    const document = new LevelDocument(parseLevelFile(levelText))
    const recorder = new LevelPatchRecorder(document)
    recorder.resetBaseline()
    addShapes(document, [{ ...BOX, role: 'water' }])
    const recovered = parseLevelFile(levelText)
    applyLevelPatch(recovered, recorder.createPatch()!)
    expect(JSON.parse(formatLevelFile(recovered))).toMatchObject({
      version: 2,
      shapes: [{ role: 'water' }],
      shapesVersion1: customShapes,
    })
  })

  test('of a stamp is kept, whether or not another stamp needs version 2', () => {
    const oldStamp = { name: 'Step', rows: ['##'], shapes: customShapes }
    const settings = parseProjectFile(JSON.stringify({ version: 1, stamps: [oldStamp] }))
    expect(parseStamp(settings.stamps[0]).shapes).toEqual([])
    expect(JSON.parse(formatProjectFile(settings))).toMatchObject({ version: 1, stamps: [oldStamp] })
    settings.stamps.push({ name: 'Box', rows: ['.'], shapes: [BOX] })
    expect(JSON.parse(formatProjectFile(settings))).toMatchObject({
      version: 2,
      stamps: [{ shapesVersion1: customShapes }, { shapes: [BOX] }],
    })
  })
})
