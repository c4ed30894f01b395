import { getItemColor, isConditionalGoal, isItemKind, type Entity } from '../level/entities'
import type { Point } from '../level/level'
import type { World } from '../physics/world'

/** More than the longest side of a level. */
const CELL_KEY_STRIDE = 8192
const NO_ENTITIES: readonly Entity[] = []

/** Identifies a cell of a level of any size. */
export const getCellKey = ({ x, y }: Point): number => y * CELL_KEY_STRIDE + x

/** The entities of one world that read or change a player's item state. */
export class ItemIndex {
  readonly keys: readonly Entity[]
  readonly abilities: readonly Entity[]
  readonly switches: readonly Entity[]
  readonly teleporters: readonly Entity[]
  readonly coins: readonly Entity[]
  readonly conditionalGoals: readonly Entity[]
  /** The most coins that any goal needs. A player's coins are counted only up to this. */
  readonly maxRequiredCoins: number
  private readonly entitiesByCell: Map<number, Entity[]>
  private readonly firstSwitches = new Map<string, Entity>()

  constructor(world: World) {
    const entities = world.entities.filter(
      ({ kind, x, y }) => (isItemKind(kind) || kind === 'coin' || kind === 'goal') && world.containsCell(x, y),
    )
    const selectKind = (kind: Entity['kind']) => entities.filter((entity) => entity.kind === kind)
    this.keys = selectKind('key')
    this.abilities = selectKind('ability')
    this.switches = selectKind('switch')
    this.teleporters = selectKind('teleporter')
    this.coins = selectKind('coin')
    this.conditionalGoals = entities.filter(isConditionalGoal)
    const requiredCounts = this.conditionalGoals.map((goal) => this.getRequiredCoins(goal))
    this.maxRequiredCoins = Math.max(world.needsAllCoins ? this.coins.length : 0, ...requiredCounts)

    this.entitiesByCell = new Map()
    for (const entity of entities) this.entitiesByCell.set(getCellKey(entity), [...this.getEntitiesAt(entity), entity])
    for (const entity of this.switches.toReversed()) this.firstSwitches.set(getItemColor(entity), entity)
  }

  getEntitiesAt(cell: Point): readonly Entity[] {
    return this.entitiesByCell.get(getCellKey(cell)) ?? NO_ENTITIES
  }

  getRequiredCoins({ requiredCoins = 0 }: Entity): number {
    return requiredCoins === 'all' ? this.coins.length : requiredCoins
  }

  /** The switch under whose cell the state of `color` is stored. */
  getFirstSwitch(color: string): Entity | undefined {
    return this.firstSwitches.get(color)
  }
}

const indexesByEntities = new WeakMap<readonly Entity[], ItemIndex>()

export function getItemIndex(world: World): ItemIndex {
  let index = indexesByEntities.get(world.entities)
  if (!index) indexesByEntities.set(world.entities, (index = new ItemIndex(world)))
  return index
}
