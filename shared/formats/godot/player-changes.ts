import { evaluateExpression } from '../gdscript/evaluate'
import {
  listMemberNames,
  walkSyntax,
  type Expression,
  type FunctionDeclaration,
  type StatementOf,
} from '../gdscript/syntax-tree'
import { getNumber } from '../gdscript/values'
import { walkGuarded, type Guard } from './guards'
import type { SceneNode } from './read-nodes'
import { isEnemyNode } from './scene-objects'
import type { SceneScripts, ScriptInstance } from './scene-scripts'
import { StateIndex } from './state-index'

// Finds the scripts that make the player move otherwise than its profile says.

const MOVEMENT_VARIABLE_PATTERN = /jump|speed|gravity|dash/i
const PLAYER_REFERENCE_PATTERN = /player|hero|body|character|target/i
const ENGINE_CALLBACK_PATTERN = /^_(init|ready|enter_tree|process|physics_process|input|unhandled_input)$/
const POSITION_PATTERN = /(^|\.)(global_)?position(\.[xy])?$/
const BOUNCE_PATTERN = /stomp|bounce/i
const RESET_PATTERN = /reset|restart|respawn|spawn|checkpoint|debug/i
const POSITION_MOVE_PATTERN = /ledge|mantle|blink|teleport|warp/i
/** In pixels. A smaller offset, such as that of a drop through a platform, opens no way. */
const MIN_POSITION_STEP = 4

const listAssignments = (declarations: Iterable<FunctionDeclaration>) =>
  [...walkSyntax([...declarations].flatMap(({ body }) => body))].filter((node) => node.kind === 'assignment')

const getAssignedName = ({ target }: StatementOf<'assignment'>) => listMemberNames(target).at(-1)!

const listNames = (expression: Expression): string[] =>
  [...walkSyntax([expression])].flatMap((node) =>
    'name' in node ? node.name : node.kind === 'literal' ? String(node.value) : [],
  )

/** The names whose values flow into `velocity` in `instances`. */
function listVelocityInputs(instances: readonly ScriptInstance[]): Set<string> {
  const flows: [target: string, value: Expression][] = []
  for (const { tree } of instances) {
    for (const { name, value } of tree.variables.values()) if (value) flows.push([name, value])
    for (const { name, body } of tree.functions.values())
      for (const node of walkSyntax(body))
        if (node.kind === 'assignment')
          flows.push([
            listMemberNames(node.target).includes('velocity') ? 'velocity' : getAssignedName(node),
            node.value,
          ])
        else if (node.kind === 'variable' && node.declaration.value)
          flows.push([node.declaration.name, node.declaration.value])
        else if (node.kind === 'return' && node.value) flows.push([name, node.value])
  }
  const names = new Set(['velocity'])
  for (const name of names)
    for (const [target, value] of flows) if (target === name) for (const input of listNames(value)) names.add(input)
  return names
}

/** The functions of `instance` that the engine's callbacks reach. */
function listRoutineFunctions({ tree: { functions } }: ScriptInstance): Set<FunctionDeclaration> {
  const declarations = new Set([...functions.values()].filter(({ name }) => ENGINE_CALLBACK_PATTERN.test(name)))
  for (const { body } of declarations)
    for (const node of walkSyntax(body)) {
      const callee = node.kind === 'call' && functions.get(listMemberNames(node.callee).at(-1)!)
      if (callee) declarations.add(callee)
    }
  return declarations
}

class PlayerChangeFinder {
  private readonly state: StateIndex
  /** The scripts of the player's body and of the nodes under it. */
  private readonly playerScripts: ScriptInstance[]
  private readonly velocityInputs: Set<string>
  private readonly routineFunctions: Set<FunctionDeclaration>
  /** The variables that hold the player's own state, which its script sets by itself. */
  private readonly stateNames: Set<string>

  constructor(
    private readonly scripts: SceneScripts,
    private readonly player: ScriptInstance & { node: SceneNode },
  ) {
    this.state = new StateIndex(scripts)
    this.playerScripts = [...scripts.instances.values()].filter(
      ({ node }) => node === player.node || scripts.index.listAncestors(node).includes(player.node),
    )
    this.velocityInputs = listVelocityInputs(this.playerScripts)
    this.routineFunctions = listRoutineFunctions(player)
    const tickFunctions = [...this.routineFunctions].filter(({ name }) => name !== '_ready')
    this.stateNames = new Set(listAssignments(tickFunctions).map(getAssignedName))
  }

  /** Whether `name` is a number of `owner` on which the player's movement depends. */
  private isTuning(owner: ScriptInstance, name: string): boolean {
    if (!owner.tree.variables.has(name)) return false
    if (owner === this.player && MOVEMENT_VARIABLE_PATTERN.test(name)) return true
    const isNumber = getNumber(this.scripts.createScope(owner).getVariable(name)) !== undefined
    return isNumber && this.velocityInputs.has(name) && !this.stateNames.has(name)
  }

  /** The player or the autoload whose member `target` is. */
  private findOwner(instance: ScriptInstance, target: Expression): ScriptInstance | undefined {
    if (target.kind !== 'member') return instance.node ? undefined : instance
    const ownerName = listMemberNames(target.object).at(-1)!
    const autoload = this.scripts.autoloads.get(ownerName)
    if (autoload) return { tree: autoload }
    const node = this.scripts.resolveNode(instance, target.object)
    const names = target.object.kind === 'call' ? listNames(target.object) : [ownerName]
    const isPlayer = node ? node === this.player.node : names.some((name) => PLAYER_REFERENCE_PATTERN.test(name))
    return isPlayer ? this.player : undefined
  }

  /** Whether `target` is a member of a resource that the player or an autoload holds, such as `body.stats.gravity`. */
  private isResourceTuning(instance: ScriptInstance, target: Expression): boolean {
    if (target.kind !== 'member' || target.object.kind !== 'member' || /^[xy]$/.test(target.name)) return false
    const { name, object: resource } = target
    const isHeld = this.findOwner(instance, resource)?.tree.variables.has(resource.name) === true
    return isHeld && this.velocityInputs.has(name) && !this.stateNames.has(name)
  }

  private writesTuning(instance: ScriptInstance): boolean {
    const functions = [...instance.tree.functions.values()]
    return listAssignments(functions).some((assignment) => {
      if (this.isResourceTuning(instance, assignment.target)) return true
      const owner = this.findOwner(instance, assignment.target)
      return !!owner && this.isTuning(owner, getAssignedName(assignment))
    })
  }

  /** The scripts that call a function of the player that retunes it. For a handler of its own, that is the player's. */
  private listTuningCallers(): ScriptInstance[] {
    return [...this.player.tree.functions.values()].flatMap((declaration) => {
      const names = this.routineFunctions.has(declaration) ? [] : listAssignments([declaration]).map(getAssignedName)
      if (!names.some((name) => this.isTuning(this.player, name) && !this.stateNames.has(name))) return []
      const callers = this.state.listCallers(declaration.name).map(({ instance }) => instance)
      const isContactHandler = this.state.listSignals(declaration.name).some((signal) => signal.endsWith('_entered'))
      return isContactHandler ? [this.player] : callers.filter((caller) => !this.playerScripts.includes(caller))
    })
  }

  private isPositionMove({ target, operator, value }: StatementOf<'assignment'>): boolean {
    const names = listMemberNames(target)
    if (!POSITION_PATTERN.test(names.join('.')) || !/^(self|(global_)?position)$/.test(names[0])) return false
    const step = operator ? getNumber(evaluateExpression(value, this.scripts.createScope(this.player))) : undefined
    return (
      !(Math.abs(step ?? Infinity) < MIN_POSITION_STEP) && !listNames(value).some((name) => RESET_PATTERN.test(name))
    )
  }

  /** Whether a button, or a function named for it, sets the player's position instead of its velocity. */
  private hasPositionMove(): boolean {
    const isPress = ({ condition, isTrue }: Guard) => {
      const text = listNames(condition).join(' ')
      return isTrue && /\bis_action/.test(text) && !RESET_PATTERN.test(text)
    }
    return [...this.player.tree.functions.values()].some(({ name, body }) => {
      if (RESET_PATTERN.test(name)) return false
      const callers = this.state.listCallers(name).filter(({ instance }) => instance === this.player)
      const isMove = callers.some(({ guards }) => guards.some(isPress) || POSITION_MOVE_PATTERN.test(name))
      return [...walkGuarded(body, this.player)].some(
        ([node, guards]) => node.kind === 'assignment' && (isMove || guards.some(isPress)) && this.isPositionMove(node),
      )
    })
  }

  /** Whether the scene has an enemy on which the player may bounce. */
  private hasEnemyBounce(): boolean {
    const enemies = [...this.scripts.index.locations.keys()].filter(
      (node) => node !== this.player.node && (node.type === 'CharacterBody2D' || isEnemyNode(node)),
    )
    const launchesPlayer = (node: SceneNode): boolean =>
      node.contact?.launchSpeed !== undefined || node.children.some(launchesPlayer)
    const names = [...this.velocityInputs, ...this.player.tree.functions.keys()]
    return enemies.some(launchesPlayer) || (enemies.length > 0 && names.some((name) => BOUNCE_PATTERN.test(name)))
  }

  listScripts(): ScriptInstance[] {
    const otherScripts = this.scripts
      .listDistinctInstances()
      .filter((instance) => !this.playerScripts.includes(instance))
    return [
      ...otherScripts.filter((instance) => this.writesTuning(instance)),
      ...this.listTuningCallers(),
      ...(this.hasPositionMove() || this.hasEnemyBounce() ? [this.player] : []),
    ]
  }
}

/** The scripts that change a movement value of `playerNode`, or give it a move that no profile describes. */
export function findPlayerChangers(scripts: SceneScripts, playerNode: SceneNode | undefined): ScriptInstance[] {
  const player = playerNode && scripts.instances.get(playerNode.properties)
  return player ? new PlayerChangeFinder(scripts, player).listScripts() : []
}
