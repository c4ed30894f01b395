import { listMemberNames, type Expression } from '../../gdscript/syntax-tree'
import { createInteger, createVector, type Value } from '../../gdscript/values'
import type { Point } from '../../../level/level'

/** What a script can ask about a tile. */
export interface TileFacts {
  /** By the name of the custom data layer, and by its index. */
  customData: ReadonlyMap<string | number, Value>
  sourceId: number
  atlasCoordinates: Point
  collisionLayers: number
  /** Of the node that paints the tile. */
  nodeName: string
  groups: readonly string[]
}

type TileQuery = (facts: TileFacts, argument: string | number) => Value

const getCustomData: TileQuery = ({ customData }, key) => customData.get(key)

/** By the name of the method or the property. */
const TILE_QUERIES = new Map<string, TileQuery>([
  ['get_custom_data', getCustomData],
  ['get_custom_data_by_layer_id', getCustomData],
  ['get_cell_source_id', ({ sourceId }) => createInteger(sourceId)],
  ['get_cell_atlas_coords', ({ atlasCoordinates: { x, y } }) => createVector(x, y)],
  ['body_get_collision_layer', ({ collisionLayers }) => createInteger(collisionLayers)],
  ['is_in_group', ({ groups }, group) => groups.includes(String(group))],
])
const getNodeName: TileQuery = ({ nodeName }) => nodeName

export function findTileQuery(expression: Expression): TileQuery | undefined {
  if (expression.kind === 'member') return expression.name === 'name' ? getNodeName : undefined
  return expression.kind === 'call' ? TILE_QUERIES.get(listMemberNames(expression.callee).at(-1)!) : undefined
}

export const isCustomDataQuery = (expression: Expression): boolean => findTileQuery(expression) === getCustomData
