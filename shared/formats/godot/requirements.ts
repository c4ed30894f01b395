import { evaluateExpression } from '../gdscript/evaluate'
import { listMemberNames, walkSyntax, type Expression, type ExpressionOf } from '../gdscript/syntax-tree'
import { getNumber, toBoolean } from '../gdscript/values'
import type { GoalRequirement } from '../map/game-map'
import { normaliseName } from '../map/guess/keywords'
import type { Guard } from './guards'
import { getNodeProperty, type SceneNode } from './read-nodes'
import { toNumber } from './read-resources'
import { classifyNode } from './scene-objects'
import type { SceneScripts, ScriptInstance } from './scene-scripts'
import { StateIndex, type GuardedSite } from './state-index'

// Interprets the guards of a statement as what the player must have done before it runs.

const MAX_DEPTH = 6
const MAX_STEP_COUNT = 2000
const COIN_PATTERN = /\b(coin|gem|star|fruit|apple|cherr(y|ie)|diamond|crystal|orb|collect\w*|pickup)s?\b/
const COUNTER_PATTERN = /\b(score|points?|count|items?)\b/
const KEY_PATTERN = /\bkeys?\b/
const STATE_PATTERN = /\b(enem\w+|boss|kills?|killed|defeated|open|opened|locked|unlocked)\b/
const REMAINING_PATTERN = /\b(remaining|left)\b/
const TOTAL_PATTERN = /\b(total|max|all)\b/
const PROXIMITY_SIGNAL_PATTERN = /^(body|area)(_shape)?_(entered|exited)$/
const STARTUP_FUNCTION_PATTERN = /^_(ready|init|enter_tree)$/
const NODE_COUNT_PATTERN = /^get_(nodes_in_group|node_count_in_group|child_count|children)$/
const NEGATED_OPERATORS: Record<string, string> = { '==': '!=', '!=': '==', '<': '>=', '>=': '<', '>': '<=', '<=': '>' }
const MIRRORED_OPERATORS: Record<string, string> = { '<': '>', '>': '<', '<=': '>=', '>=': '<=' }

/** Empty if nothing is required. */
type Requirements = GoalRequirement[]

const getWords = (expression: Expression) =>
  [...walkSyntax([expression])]
    .map((node) => normaliseName('name' in node ? node.name : node.kind === 'literal' ? String(node.value) : ''))
    .join(' ')

/** The variable or group that `expression` is about, for the user. */
function formatSubject(expression: Expression): string {
  if (expression.kind === 'binary')
    return formatSubject(expression.left.kind === 'number' ? expression.right : expression.left)
  const text = [...walkSyntax([expression])].find((node) => node.kind === 'literal' && typeof node.value === 'string')
  if (text?.kind === 'literal') return String(text.value)
  return listMemberNames(expression.kind === 'call' ? expression.callee : expression)
    .filter(Boolean)
    .join('.')
}

const isPickup = (node: SceneNode): boolean =>
  classifyNode(node) === 'coin' || !!(node.contact?.counts && node.contact.freesItself)

/** Of alternatives, the one that requires least. One that is understood precedes one that is not. */
function selectWeakest(alternatives: Requirements[]): Requirements {
  const getRank = (requirements: Requirements) =>
    requirements.length + requirements.filter(({ kind }) => kind === 'other').length
  return alternatives.reduce((a, b) => (getRank(b) < getRank(a) ? b : a))
}

export class RequirementReader {
  private readonly state: StateIndex
  private stepCount = 0

  constructor(private readonly scripts: SceneScripts) {
    this.state = new StateIndex(scripts)
  }

  /** What a statement requires, given the guards of each path that leads to it. */
  readPaths(paths: readonly (readonly Guard[])[]): Requirements {
    this.stepCount = 0
    return paths.length ? selectWeakest(paths.map((guards) => this.readGuards(guards, 0))) : []
  }

  /** Whether the property `name` of `node` is `value` when the level starts, as saved or as a script sets it. */
  private startsWithValue(node: SceneNode, name: string, value: boolean): boolean {
    const setsValue = (site: GuardedSite) =>
      STARTUP_FUNCTION_PATTERN.test(site.declaration.name) &&
      site.value?.kind === 'literal' &&
      site.value.value === value
    const targetsNode = ({ instance: { tree }, receiver }: GuardedSite) =>
      [...this.scripts.instances.values()]
        .filter((instance) => instance.tree === tree)
        .some((instance) => (receiver ? this.scripts.resolveNode(instance, receiver) : instance.node) === node)
    return getNodeProperty(node, name) === value || this.state.listAssignments(name).filter(setsValue).some(targetsNode)
  }

  /** What a script requires before it enables `area`, if that starts as disabled. */
  readActivation(area: SceneNode): Requirements {
    this.stepCount = 0
    const shapes = area.children.filter(({ type }) => type.startsWith('Collision'))
    const hasNoShape = shapes.length > 0 && shapes.every((shape) => this.startsWithValue(shape, 'disabled', true))
    const name = this.startsWithValue(area, 'monitoring', false) ? 'monitoring' : hasNoShape && 'disabled'
    if (!name) return []
    const owners = [area, ...this.scripts.index.listAncestors(area)].map(
      ({ properties }) => this.scripts.instances.get(properties)?.tree,
    )
    const sites = this.state.listAssignments(name).filter(({ instance }) => owners.includes(instance.tree))
    return this.readSetters(sites, name === 'monitoring', 'its activation', 0)
  }

  /** A requirement if the collision mask of `area` excludes `body`, and no script sets a mask or a layer. */
  readDetection(area: SceneNode, body: SceneNode): Requirements {
    const mask = toNumber(getNodeProperty(area, 'collision_mask'), 1)
    if (mask & toNumber(getNodeProperty(body, 'collision_layer'), 1)) return []
    const sites = ['collision_mask', 'collision_layer'].flatMap((name) => [
      ...this.state.listAssignments(name),
      ...this.state.listCallers(`set_${name}`),
      ...this.state.listCallers(`set_${name}_value`),
    ])
    return sites.length ? [] : [{ kind: 'other', subject: "a collision mask without the player's layer" }]
  }

  private readGuards(guards: readonly Guard[], depth: number): Requirements {
    return guards.flatMap((guard) => this.readGuard(guard, depth))
  }

  private readGuard(guard: Guard, depth: number): Requirements {
    const { condition, isTrue } = guard
    if (depth > MAX_DEPTH || ++this.stepCount > MAX_STEP_COUNT)
      return [{ kind: 'other', subject: formatSubject(condition) }]
    if (condition.kind === 'unary' && condition.operator === 'not')
      return this.readGuard({ ...guard, condition: condition.operand, isTrue: !isTrue }, depth)
    if (condition.kind === 'binary') return this.readBinary(guard, condition, depth)
    const definition = this.findDefinition(guard, condition)
    if (definition) return this.readGuard(definition, depth + 1)
    const subject = formatSubject(condition)
    if (/\bInput\.|\bevent\b|is_in_group|has_method/.test(listMemberNames(getCallee(condition)).join('.'))) return []
    if (listMemberNames(getCallee(condition)).at(-1) === 'is_empty' && isTrue)
      return this.readExhaustion(guard, condition)
    const words = getWords(condition)
    if (isTrue && KEY_PATTERN.test(words)) return [{ kind: 'key', subject }]
    const initialValue = this.evaluateInitially(guard.instance, condition)
    if (typeof initialValue !== 'boolean') {
      const isAboutState = isTrue && [COIN_PATTERN, STATE_PATTERN].some((pattern) => pattern.test(words))
      return isAboutState ? [{ kind: 'other', subject }] : []
    }
    const sites = this.state.listAssignments(listMemberNames(condition).at(-1)!)
    if (initialValue !== isTrue) return this.readSetters(sites, isTrue, subject, depth)
    return []
  }

  private readBinary(guard: Guard, condition: ExpressionOf<'binary'>, depth: number): Requirements {
    const { operator, left, right } = condition
    if (operator === 'and' || operator === 'or') {
      const parts = [left, right].map((part) => this.readGuard({ ...guard, condition: part }, depth))
      return (operator === 'and') === guard.isTrue ? parts.flat() : selectWeakest(parts)
    }
    if (operator === 'in' && guard.isTrue && KEY_PATTERN.test(getWords(left)))
      return [{ kind: 'key', subject: formatSubject(left) }]
    if (!Object.hasOwn(NEGATED_OPERATORS, operator)) return []
    const relation = guard.isTrue ? operator : NEGATED_OPERATORS[operator]
    if (right.kind === 'literal' && typeof right.value === 'boolean')
      return this.readGuard({ ...guard, condition: left, isTrue: right.value === (relation === '==') }, depth)
    const isMirrored = left.kind === 'number' || (TOTAL_PATTERN.test(getWords(left)) && right.kind !== 'number')
    return isMirrored
      ? this.readComparison(guard, right, MIRRORED_OPERATORS[relation] ?? relation, left)
      : this.readComparison(guard, left, relation, right)
  }

  private readComparison(guard: Guard, counter: Expression, relation: string, limit: Expression): Requirements {
    const [words, subject] = [getWords(this.expandLocals(guard, counter)), formatSubject(counter)]
    const isAssigned = this.state.listAssignments(listMemberNames(limit).at(-1)!).length > 0
    const limitValue = isAssigned ? undefined : getNumber(this.evaluateInitially(guard.instance, limit))
    if (['==', '<=', '<'].includes(relation) && limitValue !== undefined && limitValue <= 1) {
      const requirements = this.readExhaustion(guard, counter)
      if (requirements.length || relation !== '==' || limitValue === 0) return requirements
    }
    if (!['==', '>=', '>'].includes(relation) || typeof this.evaluateInitially(guard.instance, limit) === 'string')
      return []
    const count = limitValue === undefined ? undefined : Math.floor(limitValue) + Number(relation === '>')
    if (count !== undefined && count <= 0) return []
    if (KEY_PATTERN.test(words)) return [{ kind: count === 1 ? 'key' : 'other', subject }]
    const isCoinCounter = COIN_PATTERN.test(words)
    if (!isCoinCounter && !COUNTER_PATTERN.test(words))
      return STATE_PATTERN.test(words) ? [{ kind: 'other', subject }] : []
    if (STATE_PATTERN.test(words)) return [{ kind: 'other', subject }]
    if (count !== undefined) return [{ kind: isCoinCounter ? 'coins' : 'score', count, subject }]
    const isTotal = TOTAL_PATTERN.test(getWords(limit)) || !!this.findCountedNodes(guard, limit)?.some(isPickup)
    return [{ kind: isTotal && relation !== '>' ? 'allCoins' : 'other', subject }]
  }

  /** What is required for `counter`, a number or a list of remaining things, to be empty. */
  private readExhaustion(guard: Guard, counter: Expression): Requirements {
    const expandedCounter = this.expandLocals(guard, counter)
    const [words, subject] = [getWords(expandedCounter), formatSubject(expandedCounter)]
    const nodes = this.findCountedNodes(guard, counter)
    if (nodes) return nodes.length ? [{ kind: nodes.every(isPickup) ? 'allCoins' : 'other', subject }] : []
    if (!REMAINING_PATTERN.test(words)) return STATE_PATTERN.test(words) ? [{ kind: 'other', subject }] : []
    return /\btime\b/.test(words) ? [] : [{ kind: COIN_PATTERN.test(words) ? 'allCoins' : 'other', subject }]
  }

  /** The nodes of the group, or the children, that `expression` counts. Undefined if it counts none. */
  private findCountedNodes(guard: Guard, expression: Expression): SceneNode[] | undefined {
    for (const call of walkSyntax([this.expandLocals(guard, expression)])) {
      if (call.kind !== 'call' || !NODE_COUNT_PATTERN.test(listMemberNames(call.callee).at(-1)!)) continue
      const [group] = call.args
      const nodes = [...this.scripts.index.locations.keys()]
      if (group?.kind === 'literal') return nodes.filter((node) => this.listGroups(node).includes(String(group.value)))
      const { instance } = guard
      return (call.callee.kind === 'member' ? this.scripts.resolveNode(instance, call.callee.object) : instance.node)
        ?.children
    }
    return undefined
  }

  /** The groups that `node` is saved with, and those that its script joins. */
  private listGroups(node: SceneNode): string[] {
    const tree = this.scripts.instances.get(node.properties)?.tree
    const sites = tree ? this.state.listCallers('add_to_group').filter(({ instance }) => instance.tree === tree) : []
    const joinedGroups = [...walkSyntax(sites.flatMap(({ declaration }) => declaration.body))].flatMap((call) => {
      const isJoin = call.kind === 'call' && /^(self\.)?add_to_group$/.test(listMemberNames(call.callee).join('.'))
      const group = isJoin ? call.args.at(0) : undefined
      return group?.kind === 'literal' ? String(group.value) : []
    })
    return [...node.groups, ...joinedGroups]
  }

  /** Replaces the local variable that `expression` is, or calls a method of, with its initialiser. */
  private expandLocals({ locals }: Guard, expression: Expression): Expression {
    return locals.get(listMemberNames(getCallee(expression))[0]) ?? expression
  }

  /** `guard` with the initialiser of a local variable, or the result of a function of one statement, as its condition. */
  private findDefinition(guard: Guard, condition: Expression): Guard | undefined {
    const initialiser = condition.kind === 'name' && guard.locals.get(condition.name)
    if (initialiser) return { ...guard, condition: initialiser }
    if (condition.kind !== 'call') return undefined
    const [name, ownerName] = listMemberNames(condition.callee).reverse()
    const owners = ownerName === undefined ? [guard.instance] : this.scripts.listDistinctInstances()
    const instance = owners.find(({ tree }) => tree.functions.has(name))
    const [statement, ...otherStatements] = instance?.tree.functions.get(name)!.body ?? []
    if (!instance || statement?.kind !== 'return' || !statement.value || otherStatements.length) return undefined
    return { condition: statement.value, isTrue: guard.isTrue, instance, locals: new Map() }
  }

  /** The value of `expression` when the level starts. A member of an unknown object is looked up in every script. */
  private evaluateInitially(instance: ScriptInstance, expression: Expression) {
    const value = evaluateExpression(expression, this.scripts.createScope(instance))
    if (value !== undefined || expression.kind !== 'member') return value
    const owner = this.scripts.listDistinctInstances().find(({ tree }) => tree.variables.has(expression.name))
    return owner && this.scripts.createScope(owner).getVariable(expression.name)
  }

  /** What is required before one of `sites` assigns `expectedValue`. */
  private readSetters(sites: GuardedSite[], expectedValue: boolean, subject: string, depth: number): Requirements {
    const alternatives = sites.flatMap((site) => {
      const { value, instance } = site
      if (!value || (value.kind === 'literal' && toBoolean(value.value) !== expectedValue)) return []
      const valueGuards =
        value.kind === 'literal' ? [] : [{ condition: value, isTrue: expectedValue, instance, locals: new Map() }]
      return [this.readSite({ ...site, guards: [...site.guards, ...valueGuards] }, subject, depth + 1)]
    })
    return alternatives.length ? selectWeakest(alternatives) : [{ kind: 'other', subject }]
  }

  private readSite(
    { instance, declaration: { name }, guards }: GuardedSite,
    subject: string,
    depth: number,
  ): Requirements {
    const requirements = this.readGuards(guards, depth)
    if (requirements.length || /^_(ready|init|process|physics_process)$/.test(name)) return requirements
    if (this.state.listSignals(name).some((signal) => PROXIMITY_SIGNAL_PATTERN.test(signal))) {
      const { node } = instance
      if (KEY_PATTERN.test(normaliseName(`${node?.sceneName} ${node?.name}`))) return [{ kind: 'key', subject }]
      // An exit records by itself that the player is within it.
      if (node && containsExit(node)) return []
    }
    const callers = depth < MAX_DEPTH && ++this.stepCount < MAX_STEP_COUNT ? this.state.listCallers(name) : []
    if (!callers.length) return [{ kind: 'other', subject }]
    return selectWeakest(callers.map((caller) => this.readSite(caller, subject, depth + 1)))
  }
}

const getCallee = (expression: Expression) => (expression.kind === 'call' ? expression.callee : expression)

const containsExit = (node: SceneNode): boolean => !!node.contact?.changesScene || node.children.some(containsExit)
