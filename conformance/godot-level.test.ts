import { afterAll, expect, it } from 'vitest'
import { encodeEntityProperties, encodeShapeComponents } from '@shared/formats/map/component-properties'
import { createComponentLevel } from '@shared/formats/testing/random-components'
import { SAMPLE_IMAGES, createSampleLevel } from '@shared/formats/testing/sample-level'
import { createCorridor, SAMPLE_ENTITY_TYPE } from '@shared/formats/testing/typed-level'
import { writeLevel } from '@shared/formats/write'
import { Cell, CELL_KINDS, FLOOR } from '@shared/level/cells'
import type { Point } from '@shared/level/level'
import { GodotTestProject } from './controllers/godot-project'

const project = new GodotTestProject()
afterAll(() => project.remove())

it('Godot loads an exported level with its cells, collision, markers and art', async () => {
  const level = createSampleLevel()
  project.writeFiles(Object.entries(SAMPLE_IMAGES).map(([name, content]) => ({ name, content })))
  project.writeFiles((await writeLevel(level, 'sample.tscn')).files)
  project.importResources()
  const output = project.runScript('level-driver.gd', { scene: 'res://sample.tscn' })
  const loadedScene = JSON.parse(/^level (.*)/m.exec(output)![1])

  const expectedCells = [...level.cells].flatMap((cell, index) => {
    if (cell === Cell.empty) return []
    const { id, flags } = CELL_KINDS[cell]
    const isLadderTop = cell === Cell.ladder && level.cells[index - level.width] !== Cell.ladder
    const collides = (flags & FLOOR) !== 0 || isLadderTop
    return { x: index % level.width, y: Math.floor(index / level.width), kind: id, collides }
  })
  expect(loadedScene.cells.toSorted((a: Point, b: Point) => a.y - b.y || a.x - b.x)).toEqual(expectedCells)
  expect(loadedScene.markers).toEqual(
    level.entities.map(({ kind, x, y }) => ({ kind, x: x + 0.5, y: y + (kind === 'start' ? 1 : 0.5) })),
  )
  const artCounts = level.art.layers.map(
    (layer) => (layer.kind === 'tiles' ? layer.tiles.filter((tile) => tile !== 0) : layer.sprites).length,
  )
  expect(loadedScene.artCount).toBe(artCounts.reduce((sum, count) => sum + count))
})

it("Godot loads shapes and items with their properties, and users' text unchanged", async () => {
  const levels = [1, 2, 3, 4].map(createComponentLevel)
  const level = {
    ...levels[0],
    entities: levels.flatMap(({ entities }) => entities),
    shapes: levels.flatMap(({ shapes }) => shapes),
  }
  project.writeFiles((await writeLevel(level, 'components.tscn')).files)
  project.importResources()
  const output = project.runScript('level-driver.gd', { scene: 'res://components.tscn' })
  expect(JSON.parse(/^metadata (.*)/m.exec(output)![1])).toEqual([
    ...level.shapes.map((shape) => [shape.role, shape.name ?? '', encodeShapeComponents(shape)]),
    ...level.entities.map((entity) => [entity.kind, entity.text ?? '', encodeEntityProperties(entity)]),
  ])
})

it('Godot gives the fields of an entity type its own types', async () => {
  const entityTypes = [SAMPLE_ENTITY_TYPE]
  project.writeFiles((await writeLevel(createCorridor(SAMPLE_ENTITY_TYPE), 'typed.tscn', { entityTypes })).files)
  project.importResources()
  const output = project.runScript('level-driver.gd', { scene: 'res://typed.tscn' })
  expect(JSON.parse(/^types (.*)/m.exec(output)![1])).toMatchObject({
    ...{ text: 'String', damage: 'int', speed: 'float', solid: 'bool', glow: 'Color', target: 'Vector2i' },
  })
})
