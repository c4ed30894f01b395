import { Cell, CELL_KINDS, CONVEYOR_LEFT, CONVEYOR_RIGHT, FLOOR, ONE_WAY } from '../../level/cells'
import type { Level } from '../../level/level'
import type { Vertex } from '../../level/polygon'
import { getShapeVertices, isStaticShape, type Shape } from '../../level/shapes'
import { SETTING_DECLARATIONS } from '../../mechanics/settings'
import { encodeShapeComponents } from '../map/component-properties'
import { getShapeCentre } from '../common/engine-export'
import { getViewFields } from './write-art'
import { createColour, createConstructorCall, type GodotFields, type SceneBuilder } from './write-text'

export const getPathScriptName = (stem: string): string => `${stem}.path.gd`

export const createVertexArray = (vertices: readonly Vertex[]) =>
  createConstructorCall('PackedVector2Array', ...vertices.flat())

/** The velocity of a surface with `flags` in pixels per second, or undefined if it is not a conveyor. */
export function getBeltVelocity(flags: number, level: Level, cellSize: number) {
  if (!(flags & (CONVEYOR_LEFT | CONVEYOR_RIGHT))) return undefined
  const tilesPerSecond = level.settings.conveyorSpeed ?? SETTING_DECLARATIONS.conveyorSpeed.default
  const speed = tilesPerSecond * cellSize * (level.cellsPerTile ?? 1)
  return createConstructorCall('Vector2', flags & CONVEYOR_LEFT ? -speed : speed, 0)
}

/** `vertices` are in pixels from the shape's centre. */
function addCollisionNode(scene: SceneBuilder, parent: string, shape: Shape, vertices: Vertex[], fields: GodotFields) {
  const addShapeNode = (type: string, properties: GodotFields) =>
    scene.addNode(parent, 'Collision', 'CollisionShape2D', { shape: scene.addResource(type, properties), ...fields })
  if (!('points' in shape)) {
    const [halfWidth, halfHeight] = vertices[2]
    addShapeNode('RectangleShape2D', { size: createConstructorCall('Vector2', 2 * halfWidth, 2 * halfHeight) })
  } else if (vertices.length === 2) {
    const [a, b] = vertices.map((vertex) => createConstructorCall('Vector2', ...vertex))
    addShapeNode('SegmentShape2D', { a, b })
  } else scene.addNode(parent, 'Collision', 'CollisionPolygon2D', { polygon: createVertexArray(vertices), ...fields })
}

function getNodeType({ role, path }: Shape): string {
  if (!(CELL_KINDS[Cell[role]].flags & FLOOR)) return 'Area2D'
  return path ? 'AnimatableBody2D' : 'StaticBody2D'
}

/** Adds one body or area for each shape, with its origin at the centre of the shape's bounds. */
export function addShapes(scene: SceneBuilder, level: Level, cellSize: number, stem: string): void {
  if (!level.shapes.length) return
  const parent = scene.addNode('.', 'Shapes', 'Node2D')
  for (const shape of level.shapes) {
    const { flags, label, colour } = CELL_KINDS[Cell[shape.role]]
    const centre = getShapeCentre(shape)
    const fields = {
      position: createConstructorCall('Vector2', centre.x * cellSize, centre.y * cellSize),
      constant_linear_velocity: getBeltVelocity(flags, level, cellSize),
      script: shape.path && scene.addExternalResource('Script', getPathScriptName(stem)),
      waypoints: shape.path && createVertexArray(shape.path.map(({ x, y }) => [x * cellSize, y * cellSize])),
      'metadata/text': shape.name,
      'metadata/properties': new Map(Object.entries(encodeShapeComponents(shape))),
    }
    const node = scene.addNode(parent, shape.name ?? label, getNodeType(shape), fields, [shape.role])
    const vertices = getShapeVertices(shape).map(([x, y]): Vertex => [
      (x - centre.x) * cellSize,
      (y - centre.y) * cellSize,
    ])
    addCollisionNode(scene, node, shape, vertices, { one_way_collision: flags & ONE_WAY ? true : undefined })
    // Art can show only the shapes that never change, so the others stay visible with the collision layer hidden.
    const view = isStaticShape(shape) ? getViewFields(level.views.collision) : {}
    if (vertices.length > 2)
      scene.addNode(node, 'Fill', 'Polygon2D', {
        ...view,
        color: createColour(colour),
        polygon: createVertexArray(vertices),
      })
  }
}
