import { evaluateExpression, getElement, type Scope } from './evaluate'
import { applyBinaryOperator, areEqual } from './operators'
import {
  walkSyntax,
  type Expression,
  type FunctionDeclaration,
  type Statement,
  type StatementOf,
  type VariableDeclaration,
} from './syntax-tree'
import {
  convertToType,
  createInteger,
  getDefaultValue,
  Scalar,
  ScriptObject,
  toBoolean,
  toDictionaryKey,
  Vector,
  type Value,
} from './values'

// Propagates abstract values through the statements of a function. It has no effect outside those values: a call that
// is not modelled has an unknown result, and the work is bounded.

const MAX_LOOP_ITERATIONS = 64
const MAX_CALL_DEPTH = 12
const MAX_STATEMENT_COUNT = 20_000

/** The state that all functions of one analysis share. */
export abstract class FlowContext {
  callDepth = 0
  /** Reset by the owner of the context. Statements are skipped while it exceeds the limit. */
  statementCount = 0
  /** Whether a statement was skipped, because of a syntax error or a limit. */
  hasSkippedCode = false
  hasUnknownCondition = false
  /** The result of an unknown condition, where neither branch is evidently the usual one. */
  unknownConditionResult = false

  /** Returns false if the statement exceeds the limit, and must be skipped. */
  countStatement(): boolean {
    const isAllowed = ++this.statementCount <= MAX_STATEMENT_COUNT
    this.hasSkippedCode ||= !isAllowed
    return isAllowed
  }

  /** Calls `resume` when `awaited` completes. Returns false if it is not something to wait for. */
  abstract suspendUntil(awaited: Value, resume: () => void): boolean
  /** Returns an object to await, and the function that completes it. */
  abstract createCompletion(): [Value, () => void]
  abstract createCallable(call: (args: Value[]) => Value): Value
}

export interface MemberScope extends Scope {
  setVariable(name: string, value: Value): void
}

type Exit = { kind: 'return'; value: Value } | { kind: 'break' | 'continue' } | undefined
/** Yields each awaited value. */
type Flow = Generator<Value, Exit, void>

/** Gives a number that is written in the initialiser of `declaration` its name. */
export function nameOrigin(value: Value, { name, line }: VariableDeclaration, file: string): Value {
  if (!(value instanceof Scalar) || (value.origin && (value.origin.file !== file || value.origin.line < line)))
    return value
  if (value.origin?.name) return value
  return new Scalar(value.value, value.isInteger, { file, line, name, magnitude: Math.abs(value.value) })
}

const movingBlockCache = new WeakMap<Statement[], boolean>()

function containsMove(body: Statement[]): boolean {
  const hasMove =
    movingBlockCache.get(body) ?? [...walkSyntax(body)].some((node) => 'name' in node && node.name === 'move_and_slide')
  movingBlockCache.set(body, hasMove)
  return hasMove
}

/** The local variables of one call. */
export class CallFrame implements Scope {
  readonly file: string

  constructor(
    private readonly context: FlowContext,
    private readonly members: MemberScope,
    private readonly locals = new Map<string, { value: Value; type: string }>(),
  ) {
    this.file = members.file
  }

  getVariable(name: string): Value {
    const local = this.locals.get(name)
    return local ? local.value : this.members.getVariable(name)
  }

  callFunction(name: string, args: Value[]): Value {
    return this.members.callFunction(name, args)
  }

  createLambda(declaration: FunctionDeclaration): Value {
    const captured = [...this.locals]
    return this.context.createCallable((args) =>
      new CallFrame(this.context, this.members, new Map(captured)).traceCall(declaration, args),
    )
  }

  /** Returns the function's result, or an object to await if it is suspended. */
  traceCall({ parameters, body }: FunctionDeclaration, args: Value[]): Value {
    const { context } = this
    if (context.callDepth >= MAX_CALL_DEPTH) {
      context.hasSkippedCode = true
      return undefined
    }
    parameters.forEach(({ name, type, value }, index) => {
      const argument = index < args.length ? args[index] : value && evaluateExpression(value, this)
      this.locals.set(name, { value: convertToType(argument, type), type })
    })
    const flow = this.traceBlock(body)
    let completion: [Value, () => void] | undefined
    const advance = (): Value => {
      context.callDepth++
      let step = flow.next()
      while (!step.done && !context.suspendUntil(step.value, advance)) step = flow.next()
      context.callDepth--
      if (!step.done) return (completion ??= context.createCompletion())[0]
      completion?.[1]()
      return step.value?.kind === 'return' ? step.value.value : null
    }
    return advance()
  }

  private *traceBlock(statements: Statement[]): Flow {
    const { context } = this
    for (const statement of statements) {
      if (!context.countStatement()) return { kind: 'return', value: undefined }
      let exit: Exit
      switch (statement.kind) {
        case 'expression': {
          const value = evaluateExpression(statement.expression, this)
          if (statement.expression.kind === 'await') yield value
          break
        }
        case 'assignment':
          this.traceAssignment(statement)
          break
        case 'variable': {
          const { name, type, value } = statement.declaration
          const initialValue = value ? convertToType(evaluateExpression(value, this), type) : getDefaultValue(type)
          this.locals.set(name, { value: initialValue, type })
          break
        }
        case 'if':
          exit = yield* this.traceBlock(this.isBranchTaken(statement) ? statement.body : statement.elseBody)
          break
        case 'match':
          exit = yield* this.traceBlock(this.selectMatchBody(statement))
          break
        case 'for':
        case 'while':
          exit = yield* this.traceLoop(statement)
          break
        case 'return':
          return { kind: 'return', value: statement.value ? evaluateExpression(statement.value, this) : null }
        case 'break':
        case 'continue':
          return { kind: statement.kind }
        case 'unparsed':
          context.hasSkippedCode = true
      }
      if (exit) return exit
    }
    return undefined
  }

  /** An unknown condition is taken to allow movement: it avoids a bare `return`, and leads to `move_and_slide`. */
  private isBranchTaken({ condition, body, elseBody }: StatementOf<'if'>): boolean {
    const isTrue = toBoolean(evaluateExpression(condition, this))
    if (isTrue !== undefined) return isTrue
    this.context.hasUnknownCondition = true
    const lastStatement = body.at(-1)
    if (lastStatement?.kind === 'return' && !lastStatement.value) return false
    return !containsMove(elseBody) && (this.context.unknownConditionResult || containsMove(body))
  }

  private selectMatchBody({ subject, branches }: StatementOf<'match'>): Statement[] {
    const value = evaluateExpression(subject, this)
    const isMatch = (pattern: Expression) =>
      (pattern.kind === 'name' && pattern.name === '_') || areEqual(evaluateExpression(pattern, this), value)
    const branch = branches.find(
      ({ patterns, guard }) => patterns.some(isMatch) && (!guard || toBoolean(evaluateExpression(guard, this))),
    )
    return branch?.body ?? []
  }

  private listIterationItems(iterable: Value): Value[] {
    if (iterable instanceof Scalar)
      return Array.from({ length: Math.min(iterable.value, MAX_LOOP_ITERATIONS) }, (_, index) => createInteger(index))
    if (iterable instanceof Map)
      return [...iterable.keys()].map((key) => (typeof key === 'number' ? createInteger(key) : key))
    return Array.isArray(iterable) ? [...iterable] : []
  }

  private *traceLoop(loop: StatementOf<'for' | 'while'>): Flow {
    const items = loop.kind === 'for' ? this.listIterationItems(evaluateExpression(loop.iterable, this)) : []
    for (let index = 0; index < MAX_LOOP_ITERATIONS; index++) {
      if (loop.kind === 'for' ? index >= items.length : !toBoolean(evaluateExpression(loop.condition, this))) break
      if (loop.kind === 'for') this.locals.set(loop.name, { value: items[index], type: '' })
      const exit = yield* this.traceBlock(loop.body)
      if (exit?.kind === 'break') break
      if (exit?.kind === 'return') return exit
    }
    return undefined
  }

  private traceAssignment({ target, operator, value }: StatementOf<'assignment'>): void {
    const operand = evaluateExpression(value, this)
    this.assignValue(
      target,
      operator ? applyBinaryOperator(operator, evaluateExpression(target, this), operand) : operand,
    )
  }

  private assignValue(target: Expression, value: Value): void {
    if (target.kind === 'name') {
      const local = this.locals.get(target.name)
      if (local) this.locals.set(target.name, { ...local, value: convertToType(value, local.type) })
      else this.members.setVariable(target.name, value)
    }
    if (target.kind !== 'member' && target.kind !== 'index') return
    const object = evaluateExpression(target.object, this)
    const key = target.kind === 'member' ? target.name : evaluateExpression(target.index, this)
    const dictionaryKey = toDictionaryKey(key)
    if (object instanceof Vector) {
      const component = convertToType(value, 'float') as Scalar | undefined
      this.assignValue(target.object, key === 'x' ? new Vector(component, object.y) : new Vector(object.x, component))
    } else if (object instanceof ScriptObject && typeof key === 'string') object.setMember(key, value)
    else if (object instanceof Map && dictionaryKey !== undefined) object.set(dictionaryKey, value)
    else if (Array.isArray(object) && key instanceof Scalar && getElement(object, key) !== undefined)
      object.splice(key.value, 1, value)
  }
}
