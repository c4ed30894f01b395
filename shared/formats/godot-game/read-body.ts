import type { Point } from '../../level/level'
import { walkSyntax } from '../gdscript/syntax-tree'
import {
  getNodeProperty,
  getWorldTransform,
  IDENTITY_TRANSFORM,
  loadNodeResource,
  walkSubtree,
  type PointTransform,
  type SceneNode,
} from '../godot/read-nodes'
import { toNumber, toPoints, toVector } from '../godot/read-resources'
import { getBodyTransform } from './find-player'
import type { PlacedPlayer } from './load-game-data'
import type { StoredObject } from './model/game-data'
import { createInferred, createRecovered, type Finding, type Findings } from './movement/findings'

const HURTBOX_NAME_PATTERN = /hurt|hazard|damage_?(detect|receiv)/i
const HARM_PATTERN = /^_?die$|death|hurt|kill|respawn|take_damage|^(trap|hazard|spike)s?$/i

// Godot's defaults, which a scene omits.
const DEFAULT_RECTANGLE_SIZE = 20
const DEFAULT_RADIUS = 10
const DEFAULT_CAPSULE_HEIGHT = 30
const DEFAULT_TILE_SIZE = 16

interface Outline {
  /** Their bounds are the shape's. */
  points: Point[]
  bodyShape: 'box' | 'capsule' | 'circle'
  origin: Finding['origin']
}

const listCorners = (width: number, height: number): Point[] =>
  [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].map((y) => ({ x: x * width, y: y * height })))

async function readOutline(node: SceneNode): Promise<Outline | null> {
  const polygon = node.properties.get('polygon')
  if (node.type === 'CollisionPolygon2D' && polygon)
    return {
      points: toPoints(polygon.value),
      bodyShape: 'box',
      origin: { file: polygon.file.path, line: polygon.line ?? 0, name: node.name },
    }
  const shape = node.type === 'CollisionShape2D' ? await loadNodeResource(node, 'shape') : null
  if (!shape) return null
  const { type, properties, file } = shape
  const line = file.sections.find((section) => section.properties === properties)?.line ?? 0
  const origin = { file: file.path, line, name: type }
  const diameter = 2 * toNumber(properties.get('radius'), DEFAULT_RADIUS)
  if (type === 'CircleShape2D') return { points: listCorners(diameter, diameter), bodyShape: 'circle', origin }
  if (type === 'CapsuleShape2D') {
    const height = Math.max(diameter, toNumber(properties.get('height'), DEFAULT_CAPSULE_HEIGHT))
    return { points: listCorners(diameter, height), bodyShape: 'capsule', origin }
  }
  if (type === 'ConvexPolygonShape2D') return { points: toPoints(properties.get('points')), bodyShape: 'box', origin }
  const size = toVector(properties.get('size'), DEFAULT_RECTANGLE_SIZE)
  return type === 'RectangleShape2D' ? { points: listCorners(size.x, size.y), bodyShape: 'box', origin } : null
}

/** The bounds of the enabled shapes of `node`, with the kind and the origin of the lowest. */
async function readBounds(node: SceneNode, transform: PointTransform) {
  const outlines: Outline[] = []
  for (const child of node.children) {
    const outline = getNodeProperty(child, 'disabled') === true ? null : await readOutline(child)
    if (outline?.points.length)
      outlines.push({ ...outline, points: outline.points.map(getWorldTransform(child, transform)) })
  }
  if (!outlines.length) return null
  const getBottom = ({ points }: Outline) => points.reduce((bottom, { y }) => Math.max(bottom, y), -Infinity)
  const lowest = outlines.reduce((a, b) => (getBottom(b) > getBottom(a) ? b : a))
  const points = outlines.flatMap((outline) => outline.points)
  const getMinimum = (select: (point: Point) => number) =>
    points.reduce((min, point) => Math.min(min, select(point)), Infinity)
  const width = -getMinimum(({ x }) => -x) - getMinimum(({ x }) => x)
  return { ...lowest, width, top: getMinimum(({ y }) => y), bottom: getBottom(lowest) }
}

function harmsPlayer({ connections }: StoredObject): boolean {
  const handlers = connections.flatMap(({ target, method }) =>
    target.chain.flatMap(({ tree }) => tree.functions.get(method)?.body ?? []),
  )
  return [...walkSyntax(handlers)].some((node) =>
    HARM_PATTERN.test('name' in node ? node.name : node.kind === 'literal' ? String(node.value) : ''),
  )
}

/** Finds the body's size and shape, and the area, if any, through which hazards harm it. */
export async function readBody(player: PlacedPlayer, storedBody: StoredObject): Promise<Findings> {
  const transform = getBodyTransform(player)
  const body = await readBounds(player.body, transform)
  if (!body) return {}
  const height = createRecovered(body.bottom - body.top, body.origin)
  const findings: Findings = {
    bodyWidth: createRecovered(body.width, body.origin),
    bodyHeight: height,
    bigHeight: height,
    bodyShape: createRecovered(body.bodyShape, body.origin),
  }
  const area = player.body.children.find(
    ({ type, name }, index) =>
      type === 'Area2D' && (HURTBOX_NAME_PATTERN.test(name) || harmsPlayer(storedBody.children[index])),
  )
  const hurtbox = area && (await readBounds(area, getWorldTransform(area, transform)))
  if (!hurtbox || hurtbox.top >= body.bottom) return findings
  const remark = `the area ${area.name}, which appears to detect hazards`
  return {
    ...findings,
    hurtboxWidth: createInferred(hurtbox.width, remark, hurtbox.origin),
    hurtboxHeight: createInferred(body.bottom - hurtbox.top, remark, hurtbox.origin),
    hurtboxShape: createInferred(hurtbox.bodyShape, remark, hurtbox.origin),
  }
}

/** The size of a tile of the first tile set in the scene `root` that has physics. */
export async function readTileSize(root: SceneNode): Promise<Findings> {
  for (const [node, transform] of walkSubtree(root, getWorldTransform(root, IDENTITY_TRANSFORM))) {
    const tileSet = await loadNodeResource(node, 'tile_set')
    if (!tileSet || ![...tileSet.properties.keys()].some((name) => name.startsWith('physics_layer_'))) continue
    const { x } = toVector(tileSet.properties.get('tile_size'), DEFAULT_TILE_SIZE)
    const [start, end] = [transform({ x: 0, y: 0 }), transform({ x, y: 0 })]
    const line = tileSet.file.sections.find(({ properties }) => properties === tileSet.properties)?.line ?? 0
    const origin = { file: tileSet.file.path, line, name: 'TileSet' }
    return { tileSize: createRecovered(Math.hypot(end.x - start.x, end.y - start.y), origin) }
  }
  return {}
}
