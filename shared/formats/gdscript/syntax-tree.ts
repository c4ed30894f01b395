// The syntax tree of a GDScript 2 file. Lines start at 1.

export type Expression = { line: number } & (
  | { kind: 'number'; value: number; isInteger: boolean }
  /** A StringName and a NodePath are strings too. */
  | { kind: 'literal'; value: string | boolean | null }
  | { kind: 'name'; name: string }
  /** `$A/B` has the path `A/B`, and `%A` has the path `%A`. */
  | { kind: 'node'; path: string }
  | { kind: 'member'; object: Expression; name: string }
  | { kind: 'index'; object: Expression; index: Expression }
  | { kind: 'call'; callee: Expression; args: Expression[] }
  /** `!` is stored as `not`. */
  | { kind: 'unary'; operator: string; operand: Expression }
  /** `&&` and `||` are stored as `and` and `or`. `is`, `as` and `in` are binary operators. */
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  | { kind: 'conditional'; condition: Expression; whenTrue: Expression; whenFalse: Expression }
  | { kind: 'array'; items: Expression[] }
  | { kind: 'dictionary'; entries: { key: Expression; value: Expression }[] }
  | { kind: 'lambda'; declaration: FunctionDeclaration }
  | { kind: 'await'; operand: Expression }
)

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>

export interface MatchBranch {
  /** The wildcard is the name `_`. */
  patterns: Expression[]
  guard?: Expression
  body: Statement[]
}

export type Statement = { line: number } & (
  | { kind: 'expression'; expression: Expression }
  /** `operator` is empty for `=`, and `+` for `+=`. */
  | { kind: 'assignment'; target: Expression; operator: string; value: Expression }
  | { kind: 'variable'; declaration: VariableDeclaration }
  /** An `elif` is an `if` that is the only statement of `elseBody`. */
  | { kind: 'if'; condition: Expression; body: Statement[]; elseBody: Statement[] }
  | { kind: 'match'; subject: Expression; branches: MatchBranch[] }
  | { kind: 'for'; name: string; iterable: Expression; body: Statement[] }
  | { kind: 'while'; condition: Expression; body: Statement[] }
  | { kind: 'return'; value?: Expression }
  /** `unparsed` replaces a statement that has a syntax error, together with its block. */
  | { kind: 'break' | 'continue' | 'pass' | 'unparsed' }
)

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>

/** A variable, a constant or a parameter. An enum is a constant whose value is a dictionary. */
export interface VariableDeclaration {
  name: string
  line: number
  /** Empty if the type is inferred or absent. */
  type: string
  value?: Expression
  /** Without the `@`, such as `export` and `onready`. */
  annotations: string[]
  setter?: FunctionDeclaration
  getter?: FunctionDeclaration
}

export interface FunctionDeclaration {
  name: string
  line: number
  parameters: VariableDeclaration[]
  body: Statement[]
}

export interface ScriptTree {
  className: string
  /** What follows `extends`: a class name or a path. */
  baseName: string
  /** In order of declaration. */
  variables: Map<string, VariableDeclaration>
  functions: Map<string, FunctionDeclaration>
  signals: Set<string>
  classes: Map<string, ScriptTree>
  /** The first line of each statement or declaration that has a syntax error. */
  unparsedLines: number[]
}

export type SyntaxNode = Expression | Statement

function listChildren(node: SyntaxNode): (SyntaxNode | undefined)[] {
  switch (node.kind) {
    case 'member':
      return [node.object]
    case 'index':
      return [node.object, node.index]
    case 'call':
      return [node.callee, ...node.args]
    case 'unary':
    case 'await':
      return [node.operand]
    case 'binary':
      return [node.left, node.right]
    case 'conditional':
      return [node.condition, node.whenTrue, node.whenFalse]
    case 'array':
      return node.items
    case 'dictionary':
      return node.entries.flatMap(({ key, value }) => [key, value])
    case 'lambda':
      return node.declaration.body
    case 'expression':
      return [node.expression]
    case 'assignment':
      return [node.target, node.value]
    case 'variable':
      return [node.declaration.value]
    case 'if':
      return [node.condition, ...node.body, ...node.elseBody]
    case 'match':
      return [node.subject, ...node.branches.flatMap(({ patterns, guard, body }) => [...patterns, guard, ...body])]
    case 'for':
      return [node.iterable, ...node.body]
    case 'while':
      return [node.condition, ...node.body]
    case 'return':
      return [node.value]
    default:
      return []
  }
}

/** Yields `nodes` and every statement and expression under them, in pre-order. */
export function* walkSyntax(nodes: readonly SyntaxNode[]): Generator<SyntaxNode> {
  const stack = [...nodes].reverse()
  for (let node; (node = stack.pop());) {
    yield node
    for (const child of [...listChildren(node)].reverse()) if (child) stack.push(child)
  }
}

/** The names in a chain of members, such as `['body', 'velocity', 'y']`. Any other operand is an empty string. */
export function listMemberNames(expression: Expression): string[] {
  if (expression.kind === 'member') return [...listMemberNames(expression.object), expression.name]
  return [expression.kind === 'name' ? expression.name : '']
}
