import { areEqual } from '../../gdscript/operators'
import { listMemberNames, walkSyntax, type Expression, type SyntaxNode } from '../../gdscript/syntax-tree'
import { toBoolean } from '../../gdscript/values'
import type { MapElementType } from '../../map/game-map'
import { isPlayerName, normaliseName } from '../../map/guess/keywords'
import { findDeadlySensors, holdsForTiles, IMMUNITY_PATTERN, type DeadlySensor } from '../deadly-layers'
import { EffectReader, findNamedEffect } from '../effect-reader'
import { getNodeProperty, type SceneNode } from '../read-nodes'
import { toNumber } from '../read-resources'
import { isEnemyNode } from '../scene-objects'
import type { SceneScripts, ScriptInstance } from '../scene-scripts'
import { indexSignalHandlers, type SignalHandler } from '../signal-handlers'
import { findDetectedLayers } from './detected-layers'
import { TileFlow, type ConditionedStatement, type TileEvaluation } from './tile-flow'
import { findTileQuery, isCustomDataQuery, type TileFacts } from './tile-queries'

const DEADLY_LAYER_ROLE = { role: 'hazard', reason: "the player's script is hurt by its collision layer" } as const
const DEADLY_TILE_ROLE = { role: 'hazard', reason: 'a script hurts the player on this tile' } as const
const POSSIBLY_DEADLY_ROLE = { role: 'hatched', reason: 'a script may hurt the player on this tile' } as const
const GOAL_TILE_ROLE = { role: 'goal', reason: 'a script changes the scene on this tile' } as const
export const UNREAD_DATA_ROLE = {
  role: 'hatched',
  reason: 'a script acts on its custom data',
  transport: 'onContact',
} as const
/** In order of precedence. */
const TILE_ROLES = [DEADLY_TILE_ROLE, POSSIBLY_DEADLY_ROLE, GOAL_TILE_ROLE, UNREAD_DATA_ROLE]

const COSMETIC_PATTERN = /\b(sound|sfx|audio|music|stream|foot ?step|particle|dust|anim\w*|sprite|label|light)s?\b/
/** The names in a test of whether there is a tile at all. */
const TILE_LOOKUP_PATTERN = /tile|data|cell|body|collider|collision|layer|valid|^(col|td)$/i
const DIRECTION_PATTERN = /normal|velocity|position|angle/

const listNames = (node: SyntaxNode) => [...walkSyntax([node])].flatMap((part) => ('name' in part ? part.name : []))

/** Whether `condition` holds whenever a vulnerable player touches a tile. */
const holdsOnContact = (condition: Expression) =>
  [...walkSyntax([condition])].every((node) => {
    if (node.kind === 'member') return !DIRECTION_PATTERN.test(node.name)
    return (
      node.kind !== 'name' || TILE_LOOKUP_PATTERN.test(node.name) || IMMUNITY_PATTERN.test(normaliseName(node.name))
    )
  })

/** Whether the statement calls a method of what the script has touched, as an attack does. */
function actsOnOther({ site, statement }: ConditionedStatement): boolean {
  if (statement.kind !== 'expression' || statement.expression.kind !== 'call') return false
  const [receiver] = listMemberNames(statement.expression.callee)
  return site.locals.has(receiver) && !isPlayerName(receiver)
}

/** Reads what the scripts of a scene do when the player touches a tile. Nothing is run. */
export class TileRoleReader {
  /** The collision layer bits of the tiles that a sensor may detect. */
  readonly detectedLayers: number
  private readonly sensors: DeadlySensor[]
  private readonly dataFlow: TileFlow
  /** Of the queries that identify a tile otherwise than by its custom data, in the player's scripts. */
  private readonly identityFlow: TileFlow
  private handlers: Map<SceneNode, SignalHandler[]> | undefined
  private readonly readersByStatement = new Map<ConditionedStatement, EffectReader>()

  /** `externalScripts` may belong to a player that is not in the scene. */
  constructor(
    private readonly scripts: SceneScripts,
    private readonly playerNode: SceneNode | undefined,
    externalScripts: readonly ScriptInstance[],
  ) {
    const instances = [...scripts.instances.values()]
    const listOwners = (node: SceneNode) => [node, ...scripts.index.listAncestors(node)]
    const isCharacter = (node: SceneNode) =>
      node !== scripts.index.root && (node.type === 'CharacterBody2D' || isEnemyNode(node))
    const playerScripts = instances.filter(({ node }) => playerNode && listOwners(node).includes(playerNode))
    const levelScripts = instances.filter(({ node }) => !listOwners(node).some(isCharacter))
    const autoloads = [...scripts.autoloads.values()].map((tree) => ({ tree }))
    const allScripts: ScriptInstance[] = [...externalScripts, ...autoloads, ...levelScripts, ...playerScripts]
    const distinctScripts = [...new Map(allScripts.map((instance) => [instance.tree, instance])).values()]
    this.detectedLayers = findDetectedLayers(scripts, playerNode)
    this.sensors = findDeadlySensors(scripts, playerNode)
    this.dataFlow = new TileFlow(scripts, distinctScripts, isCustomDataQuery)
    this.identityFlow = new TileFlow(
      scripts,
      playerScripts,
      (node) => !!findTileQuery(node) && !isCustomDataQuery(node),
    )
  }

  /** The role that the scripts give to the tile `facts`. `baseline` describes plain ground of the same tile set. */
  findRole(facts: TileFacts, baseline: TileFacts): MapElementType['knownRole'] {
    const sensors = this.sensors.filter(({ mask }) => {
      const bodyMask = toNumber(getNodeProperty(this.playerNode!, 'collision_mask'), 1)
      // A sensor that detects the ground too is out of the reach of whatever blocks the body.
      const harmlessLayers = mask & baseline.collisionLayers ? bodyMask : 0
      return facts.collisionLayers & mask & ~harmlessLayers
    })
    if (sensors.some(({ isCertain }) => isCertain)) return DEADLY_LAYER_ROLE
    const listRoles = (flow: TileFlow) =>
      flow.dependentStatements.map((statement) => this.findStatementRole(flow, statement, facts, baseline))
    const roles = [...listRoles(this.dataFlow), ...listRoles(this.identityFlow)]
    const isSensorExplained = this.dataFlow.dependentStatements.length > 0
    if (sensors.length && !isSensorExplained) roles.push(POSSIBLY_DEADLY_ROLE)
    return TILE_ROLES.find((role) => roles.includes(role))
  }

  private readEffects(conditioned: ConditionedStatement): EffectReader {
    let reader = this.readersByStatement.get(conditioned)
    if (!reader) {
      const { site, statement } = conditioned
      const player = this.playerNode && this.scripts.instances.get(this.playerNode.properties)
      reader = new EffectReader(this.scripts, (this.handlers ??= indexSignalHandlers(this.scripts)), player)
      const frame = { instance: site.instance, playerNames: new Set<string>(), locals: new Map() }
      reader.readFunction({ ...site.declaration, body: [statement] }, frame)
      this.readersByStatement.set(conditioned, reader)
    }
    return reader
  }

  /** Whether the statement runs for the tile `facts`, if that is known, and the results of the queries that it uses. */
  private evaluateStatement(flow: TileFlow, { site, statement, conditions }: ConditionedStatement, facts: TileFacts) {
    const evaluation: TileEvaluation = { facts, queryResults: [], valuesByKey: new Map() }
    // A comparison of two results only detects a change of tile.
    const isChangeTest = (node: SyntaxNode) =>
      node.kind === 'binary' &&
      ['==', '!='].includes(node.operator) &&
      [node.left, node.right].every((operand) => flow.dependsOnTile([operand], site))
    const results = conditions
      .filter((condition) => flow.dependsOnTile([condition], site) && ![...walkSyntax([condition])].some(isChangeTest))
      .map((condition) => toBoolean(flow.evaluate(condition, site, evaluation)))
    for (const node of walkSyntax([statement]))
      if (node.kind === 'call' || node.kind === 'name' || node.kind === 'member') flow.evaluate(node, site, evaluation)
    const runs = results.includes(false) ? false : results.includes(undefined) ? undefined : true
    return { runs, queryResults: evaluation.queryResults }
  }

  private findStatementRole(flow: TileFlow, conditioned: ConditionedStatement, facts: TileFacts, baseline: TileFacts) {
    const { site, statement, conditions } = conditioned
    const isData = flow === this.dataFlow
    const { effects, hurtPaths } = this.readEffects(conditioned)
    if (!isData && (!hurtPaths.length || actsOnOther(conditioned))) return undefined
    const tile = this.evaluateStatement(flow, conditioned, facts)
    if (tile.runs === false) return undefined
    const ground = this.evaluateStatement(flow, conditioned, baseline)
    const isSelected = tile.runs === true && ground.runs !== true
    if (!isData && !isSelected) return undefined
    const isOnContact = conditions.every(
      (condition) => flow.dependsOnTile([condition], site) || holdsOnContact(condition),
    )
    const usesResult = flow.dependsOnTile([statement], site)
    const hasOwnData = tile.queryResults.some((result, index) => areEqual(result, ground.queryResults[index]) === false)
    if (!isSelected && !(hasOwnData && (usesResult || tile.runs === undefined))) {
      // As in `if not data.get_custom_data("safe"): die()`.
      const hurtsByDefault = hurtPaths.length > 0 && tile.runs && isOnContact && !usesResult
      return hurtsByDefault ? POSSIBLY_DEADLY_ROLE : undefined
    }
    // A function that receives the result may hurt for only some values.
    const isForwarded = usesResult && statement.kind === 'expression' && !listNames(statement).some(findNamedEffect)
    const isCertain = tile.runs && isOnContact && !isForwarded
    // A handler that is connected to a spawned object runs on a contact with that object.
    const isDeferred = listNames(statement).includes('connect')
    if (hurtPaths.length && !isDeferred)
      return isCertain && hurtPaths.some((guards) => guards.every(holdsForTiles))
        ? DEADLY_TILE_ROLE
        : POSSIBLY_DEADLY_ROLE
    if (!Object.values(effects).some((effect) => effect !== false)) return undefined
    if (effects.changesScene && isCertain && !isDeferred) return GOAL_TILE_ROLE
    const names = [site.declaration.name, ...listNames(statement)].map(normaliseName)
    return names.some((name) => COSMETIC_PATTERN.test(name)) ? undefined : UNREAD_DATA_ROLE
  }
}
