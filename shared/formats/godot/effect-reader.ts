import { isSamePoint } from '../../level/geometry'
import type { Point } from '../../level/level'
import { evaluateExpression, type Scope } from '../gdscript/evaluate'
import {
  listMemberNames,
  walkSyntax,
  type Expression,
  type ExpressionOf,
  type FunctionDeclaration,
  type Statement,
  type StatementOf,
} from '../gdscript/syntax-tree'
import { getNumber, Vector, type Value } from '../gdscript/values'
import { isEnemyName, normaliseName } from '../map/guess/keywords'
import { walkGuarded, type Guard } from './guards'
import { hasScript } from './project-scripts'
import { getNodeProperty, type ContactEffects, type SceneNode } from './read-nodes'
import { toNumber } from './read-resources'
import { containsTiles } from './scene-objects'
import {
  createInstanceObject,
  listAssignedNames,
  selectLiveStatements,
  type SceneScripts,
  type ScriptInstance,
} from './scene-scripts'
import type { SignalHandler } from './signal-handlers'

// Reads what the scripts do when the player enters an area. Nothing is run.

const DELAY_SIGNALS = ['timeout', 'animation_finished', 'finished']
const POLLING_FUNCTIONS = ['_process', '_physics_process', '_input', '_unhandled_input']
const OVERLAP_METHOD_PATTERN = /^(get_overlapping|has_overlapping|overlaps)_/
const INTERACTION_PATTERN = /^_?(on_)?interact(ed|ion)?$/
const POSITION_PATTERN = /^(global_)?position$/
const VERTICAL_STATE_PATTERN = /\.(velocity|(global_)?position)\.y$/
const FAILURE_SCENE_PATTERN = /\b(game ?over|death|dead|lose|lost|defeat)\b/
const HEALTH_PATTERN = /\b(health|hp|lives|life|hit ?points|hearts?)\b/
const HEALING_PATTERN = /^heal\b|^(add|gain|restore|increase) (health|hp|life|lives|hearts?)$/
const COUNTER_PATTERN = /\b(coin|score|point|gem|star|fruit|collect\w*|count|gold|money|total)s?\b/
/** The counters of an autoload that a pickup may raise, and that count no collectables. */
const NON_TALLY_PATTERN = /\b(key|ammo|bullet|time|level|stage|death|kill|jump|dash|dashes|speed|power|checkpoint)s?\b/
const VISUAL_PROPERTY_PATTERN = /^(visible|text|modulate|self_modulate|frame|animation|emitting|color|zoom|limit_\w+)$/
const INERT_CALL_PATTERN =
  /^(print\w*|str|show|hide|stop|is_\w+|has_\w+|get_\w+|create_timer|create_tween|set_trans|set_ease|tween_interval|Color|Vector2)$/

/** What a function or a signal is taken to do, by its normalised name. The first match applies. */
const NAMED_EFFECTS: [keyof ContactEffects | null, RegExp][] = [
  [null, /^(is|has|can|get)\b|\b(sound|sfx|audio|music|anim\w*|particles?|checkpoint)\b|^set\b.*spawn/],
  ['reloadsScene', /^(reload|restart)\b/],
  [
    'hurts',
    /\b(die[ds]?|death|dead|kill(ed)? player|player kill(ed)?|hurt|damaged?|respawn|lose|game over)\b|\b(take|player) hit\b|^hit$/,
  ],
  [
    'changesScene',
    /^change scene|\b(next|load|change|go ?to|complete|finish|end|switch) (level|scene|stage)\b|\b(level|stage|game) (complete|finish|clear|won)|\b(win|won|victory)\b/,
  ],
  [
    'counts',
    /\b(add|increase|increment|gain|update|give)\b.*\b(coin|score|point|gem|star|fruit|gold|money)s?\b|\b(coin|gem|star|fruit)s? (collected|picked)|\bcollect (coin|gem|star|fruit)/,
  ],
]

export const findNamedEffect = (name: string): keyof ContactEffects | undefined =>
  NAMED_EFFECTS.find(([, pattern]) => pattern.test(normaliseName(name)))?.[0] ?? undefined

/** Whether `condition` is true only for an enemy, as are `body is Enemy` and `body.is_in_group("enemies")`. */
function requiresEnemy(condition: Expression): boolean {
  if (condition.kind === 'binary') {
    const { operator, left, right } = condition
    if (operator === 'and') return requiresEnemy(left) || requiresEnemy(right)
    return operator === 'is' && right.kind === 'name' && isEnemyName(right.name)
  }
  if (condition.kind !== 'call' || listMemberNames(condition.callee).slice(1).join('.') !== 'is_in_group') return false
  const [group] = condition.args
  return group?.kind === 'literal' && isEnemyName(String(group.value))
}

const removeEnemyBranches = (body: readonly Statement[]): Statement[] =>
  body.flatMap((statement) => {
    if (statement.kind !== 'if') return [statement]
    const elseBody = removeEnemyBranches(statement.elseBody)
    if (requiresEnemy(statement.condition)) return elseBody
    return [{ ...statement, body: removeEnemyBranches(statement.body), elseBody }]
  })

const readsVerticalState = (condition: Expression) =>
  [...walkSyntax([condition])].some(
    (node) => node.kind === 'member' && VERTICAL_STATE_PATTERN.test(listMemberNames(node).join('.')),
  )

const queriesOverlaps = ({ body }: FunctionDeclaration) =>
  [...walkSyntax(body)].some(
    (node) => node.kind === 'call' && OVERLAP_METHOD_PATTERN.test(listMemberNames(node.callee).at(-1)!),
  )

/** One function that is being read. */
interface Frame {
  instance: ScriptInstance
  /** The local names that hold the player. `self` is one in the player's own script. */
  playerNames: Set<string>
  locals: Map<string, Value>
}

export class EffectReader {
  readonly effects: ContactEffects = {}
  /** The guards of each statement that changes the scene. */
  readonly exitPaths: (readonly Guard[])[] = []
  /** The guards of each statement that hurts the player or reloads the scene. */
  readonly hurtPaths: (readonly Guard[])[] = []
  /** Of the statement that is being read, including those of its callers. */
  private guards: readonly Guard[] = []
  private functionName = ''
  private readonly visitedFunctions: Set<FunctionDeclaration>

  constructor(
    private readonly scripts: SceneScripts,
    private readonly handlers: Map<SceneNode, SignalHandler[]>,
    private readonly player: ScriptInstance | undefined,
    callingFunctions: Iterable<FunctionDeclaration> = [],
  ) {
    this.visitedFunctions = new Set(callingFunctions)
  }

  readHandler({ target }: SignalHandler, receivesPlayer: boolean): void {
    if (!target) {
      this.effects.hasOtherEffect = true
      return
    }
    const names = receivesPlayer ? target.declaration.parameters.map(({ name }) => name) : []
    const playerNames = new Set(names.filter((name) => !/_(rid|index)$/.test(name)).slice(0, 1))
    this.readFunction(target.declaration, { instance: target.instance, playerNames, locals: new Map() })
  }

  /** Reads what an object's script does each frame, such as to wait for a button once its handler has set a flag. */
  readPolling(instance: ScriptInstance): void {
    if (!instance.node || containsTiles(instance.node) || instance.node.type.endsWith('Body2D')) return
    const poller = new EffectReader(this.scripts, this.handlers, this.player)
    for (const name of POLLING_FUNCTIONS) {
      const declaration = instance.tree.functions.get(name)
      if (declaration) poller.readFunction(declaration, { instance, playerNames: new Set(), locals: new Map() })
    }
    if ([...instance.tree.functions.values()].some(queriesOverlaps)) this.effects.hasOtherEffect = true
    if (poller.effects.changesScene) this.effects.changesScene = true
    this.exitPaths.push(...poller.exitPaths)
    if (poller.effects.launchSpeed !== undefined) this.effects.launchSpeed = null
  }

  /** Reads how an object without a handler ends the level: when it finds an overlap, or when the player uses it. */
  readInteraction(instance: ScriptInstance): void {
    if (!instance.node || containsTiles(instance.node) || instance.node.type.endsWith('Body2D')) return
    for (const declaration of instance.tree.functions.values())
      if (INTERACTION_PATTERN.test(declaration.name) || queriesOverlaps(declaration))
        this.readFunction(declaration, { instance, playerNames: new Set(), locals: new Map() })
  }

  readFunction(declaration: FunctionDeclaration, frame: Frame): void {
    if (this.visitedFunctions.has(declaration)) return
    this.visitedFunctions.add(declaration)
    const callerGuards = this.guards
    const body = removeEnemyBranches(selectLiveStatements(frame.instance, declaration.body))
    for (const [node, guards] of walkGuarded(body, frame.instance, callerGuards)) {
      this.guards = guards
      this.functionName = declaration.name
      if (node.kind === 'assignment') this.readAssignment(node, frame)
      else if (node.kind === 'if' && readsVerticalState(node.condition)) this.effects.isDirectional = true
      else if (node.kind === 'call') this.readCall(node, frame)
      else if (node.kind === 'unparsed') this.effects.hasOtherEffect = true
      else if (node.kind === 'variable' && node.declaration.value) {
        const { name, value } = node.declaration
        if (this.isPlayer(value, frame)) frame.playerNames.add(name)
        frame.locals.set(name, evaluateExpression(value, this.createScope(frame)))
      }
    }
    this.guards = callerGuards
  }

  private createScope(frame: Frame): Scope {
    const scope = this.scripts.createScope(frame.instance)
    const getVariable = (name: string) => {
      if (this.player && this.isPlayer({ kind: 'name', name, line: 0 }, frame)) return createInstanceObject(this.player)
      return frame.locals.has(name) ? frame.locals.get(name) : scope.getVariable(name)
    }
    return { ...scope, getVariable }
  }

  /** The world position that `expression` denotes, if it is a constant or that of a node. */
  private evaluatePosition(expression: Expression, frame: Frame): Point | undefined {
    if (expression.kind === 'member' && POSITION_PATTERN.test(expression.name)) {
      const node = this.scripts.resolveNode(frame.instance, expression.object)
      return node && node !== this.player?.node ? this.scripts.index.locations.get(node)!.origin : undefined
    }
    const isAssigned = (name: string) =>
      this.scripts.listDistinctInstances().some(({ tree }) => listAssignedNames(tree).has(name))
    const vector = evaluateExpression(expression, this.createScope(frame))
    const isVariable = [...walkSyntax([expression])].some((node) => 'name' in node && isAssigned(node.name))
    if (isVariable || !(vector instanceof Vector) || !vector.x || !vector.y) return undefined
    // A zero vector is the placeholder of a variable that is set at run time.
    return vector.x.value || vector.y.value ? { x: vector.x.value, y: vector.y.value } : undefined
  }

  private isPlayer(expression: Expression, frame: Frame): boolean {
    if (expression.kind === 'binary' && expression.operator === 'as') return this.isPlayer(expression.left, frame)
    if (expression.kind === 'name' && expression.name === 'self') return frame.instance === this.player
    const name = expression.kind === 'node' ? expression.path : listMemberNames(expression).at(-1)!
    return frame.playerNames.has(name) || /^[_%]?player$/i.test(name)
  }

  private readAssignment({ target, operator, value }: StatementOf<'assignment'>, frame: Frame): void {
    const { effects } = this
    const names = listMemberNames(target)
    const words = normaliseName(names.at(-1)!)
    const isOnPlayer =
      frame.instance === this.player ||
      [...walkSyntax([target])].some((node) => node.kind === 'member' && this.isPlayer(node.object, frame))
    const isIncrementedGlobal =
      this.scripts.autoloads.has(names[0]) && getNumber(evaluateExpression(value, this.createScope(frame))) === 1
    const isTally = isIncrementedGlobal && !HEALTH_PATTERN.test(words) && !NON_TALLY_PATTERN.test(words)
    if (isOnPlayer && names.includes('velocity') && names.at(-1) !== 'x') {
      const result = operator === '' ? evaluateExpression(value, this.createScope(frame)) : undefined
      const speedY = getNumber(result instanceof Vector ? result.y : result)
      const keepsSpeedX =
        value.kind === 'call' && value.args.some((arg) => /velocity\.x$/.test(listMemberNames(arg).join('.')))
      const speedX = result instanceof Vector && result.x?.value !== 0 && !keepsSpeedX
      if (speedY === undefined || speedX) effects.launchSpeed = null
      else if (speedY < 0 && effects.launchSpeed !== null)
        effects.launchSpeed = Math.max(-speedY, effects.launchSpeed ?? 0)
      else if (speedY > 0) effects.hasOtherEffect = true
    } else if (isOnPlayer && POSITION_PATTERN.test(names.at(-1)!)) {
      const position = operator ? undefined : this.evaluatePosition(value, frame)
      const isUnique =
        position && effects.destination !== null && isSamePoint(position, effects.destination ?? position)
      effects.destination = isUnique ? position : null
    } else if (operator === '-' && HEALTH_PATTERN.test(words)) this.recordEffect('hurts')
    else if (operator === '+' && (COUNTER_PATTERN.test(words) || isTally)) effects.counts = true
    else if (!names.some((name) => VISUAL_PROPERTY_PATTERN.test(name))) effects.hasOtherEffect = true
  }

  private readCall({ callee, args }: ExpressionOf<'call'>, frame: Frame): void {
    let receiver = callee.kind === 'member' ? callee.object : undefined
    let name = listMemberNames(callee).at(-1)!
    const [first] = args
    if (
      ['emit_signal', 'call', 'call_deferred'].includes(name) &&
      first?.kind === 'literal' &&
      !this.isMethod(receiver, frame)
    ) {
      name = String(first.value)
      args = args.slice(1)
    } else if (['emit', 'call', 'call_deferred'].includes(name) && receiver) {
      name = listMemberNames(receiver).at(-1)!
      receiver = receiver.kind === 'member' ? receiver.object : undefined
    }
    if (name === 'super' || (receiver?.kind === 'name' && receiver.name === 'super')) {
      const baseName = `super.${name === 'super' ? this.functionName : name}`
      if (this.readCallee(undefined, baseName, args, frame)) return
    }
    if (name === 'connect' || name === 'tween_callback') {
      // The body of a lambda is part of the caller's syntax.
      if (first && first.kind !== 'lambda')
        this.readCall({ kind: 'call', line: first.line, callee: first, args: [] }, frame)
    } else this.readInvocation(receiver, name, args, frame)
  }

  /** Whether `expression` is a function as a value, as in `change_scene_to_file.call_deferred("a.tscn")`. */
  private isMethod(expression: Expression | undefined, { instance }: Frame): boolean {
    const name = expression ? listMemberNames(expression).at(-1)! : ''
    return instance.tree.functions.has(name) || name.startsWith('change_scene')
  }

  private readInvocation(receiver: Expression | undefined, name: string, args: Expression[], frame: Frame): void {
    const { effects, scripts } = this
    const isOnPlayer = receiver ? this.isPlayer(receiver, frame) : frame.instance === this.player
    const receiverNode = receiver ? scripts.resolveNode(frame.instance, receiver) : frame.instance.node
    if (name === 'create_timer' || (name === 'start' && receiverNode?.type === 'Timer'))
      this.readDelay(receiverNode, args, frame)
    // Its callee often tests for death too.
    if (HEALING_PATTERN.test(normaliseName(name))) return
    // A method of an engine class, such as the `restart` of particles, says nothing about the game.
    const isEngineMethod = !!receiverNode && !hasScript(receiverNode) && !isOnPlayer
    const namedEffect = isEngineMethod ? undefined : findNamedEffect(name)
    if (name === 'queue_free' || (name === 'kill' && isOnPlayer))
      this.recordEffect(isOnPlayer ? 'hurts' : 'freesItself')
    else if (name === 'get_nodes_in_group' || name === 'get_node_count_in_group') effects.counts = true
    else if (namedEffect === 'changesScene' && this.namesFailureScene(args, frame)) this.recordEffect('hurts')
    else if (namedEffect === 'changesScene') this.readExit(receiver, name, args, frame)
    else if (namedEffect) this.recordEffect(namedEffect)
    else if (name === 'start' || name === 'play') this.readConnected(receiverNode, DELAY_SIGNALS, false)
    else if (!this.readCallee(receiver, name, args, frame) && !this.readConnected(receiverNode, [name], true))
      effects.hasOtherEffect ||= !INERT_CALL_PATTERN.test(name)
  }

  private recordEffect(name: keyof ContactEffects): void {
    Object.assign(this.effects, { [name]: true })
    if (name === 'hurts' || name === 'reloadsScene') this.hurtPaths.push(this.guards)
  }

  private readDelay(timer: SceneNode | undefined, [argument]: Expression[], frame: Frame): void {
    const seconds = argument
      ? getNumber(evaluateExpression(argument, this.createScope(frame)))
      : timer && toNumber(getNodeProperty(timer, 'wait_time'), 1)
    if (seconds !== undefined) this.effects.delaySeconds ??= seconds
  }

  /** Records a call that changes the scene, with any guards within the function that it calls. */
  private readExit(receiver: Expression | undefined, name: string, args: Expression[], frame: Frame): void {
    this.effects.changesScene = true
    const callee = new EffectReader(this.scripts, this.handlers, this.player, this.visitedFunctions)
    callee.guards = this.guards
    callee.readCallee(receiver, name, args, frame)
    this.exitPaths.push(...(callee.exitPaths.length ? callee.exitPaths : [this.guards]))
  }

  private namesFailureScene(args: Expression[], frame: Frame): boolean {
    const path = args[0] && evaluateExpression(args[0], this.createScope(frame))
    return typeof path === 'string' && FAILURE_SCENE_PATTERN.test(normaliseName(path.split('/').at(-1)!))
  }

  /** Reads the handlers of the `signals` of `node`. Returns whether there are any. */
  private readConnected(node: SceneNode | undefined, signals: string[], receivesPlayer: boolean): boolean {
    const handlers = (node && this.handlers.get(node))?.filter(({ signal }) => signals.includes(signal)) ?? []
    for (const handler of handlers) this.readHandler(handler, receivesPlayer)
    return handlers.length > 0
  }

  private findInstance(receiver: Expression | undefined, frame: Frame): ScriptInstance | undefined {
    if (!receiver) return frame.instance
    if (this.isPlayer(receiver, frame)) return this.player
    const autoload = receiver.kind === 'name' && this.scripts.autoloads.get(receiver.name)
    if (autoload) return { tree: autoload }
    const node = this.scripts.resolveNode(frame.instance, receiver)
    return node && this.scripts.instances.get(node.properties)
  }

  /** Reads the function `name` of `receiver`. Returns false if it is not found. */
  private readCallee(receiver: Expression | undefined, name: string, args: Expression[], frame: Frame): boolean {
    const instance = this.findInstance(receiver, frame)
    const declaration = instance?.tree.functions.get(name)
    if (!instance || !declaration) return false
    const calleeFrame: Frame = { instance, playerNames: new Set(), locals: new Map() }
    declaration.parameters.forEach((parameter, index) => {
      const argument = args.at(index)
      const value = argument ?? parameter.value
      if (argument && this.isPlayer(argument, frame)) calleeFrame.playerNames.add(parameter.name)
      calleeFrame.locals.set(
        parameter.name,
        value && evaluateExpression(value, this.createScope(argument ? frame : calleeFrame)),
      )
    })
    this.readFunction(declaration, calleeFrame)
    return true
  }
}
