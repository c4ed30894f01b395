import { walkSyntax, type Expression, type Statement, type SyntaxNode } from '../gdscript/syntax-tree'
import type { ScriptInstance } from './scene-scripts'

/** A condition whose result must be `isTrue` for a statement to run. */
export interface Guard {
  condition: Expression
  isTrue: boolean
  instance: ScriptInstance
  /** The initialisers of the function's local variables, by name. */
  locals: ReadonlyMap<string, Expression>
}

const endsInReturn = (body: readonly Statement[]) => body.at(-1)?.kind === 'return'

/** Yields each node of `body` in pre-order, with the guards of its enclosing branches and of earlier returns. */
export function* walkGuarded(
  body: readonly Statement[],
  instance: ScriptInstance,
  outerGuards: readonly Guard[] = [],
  locals = new Map<string, Expression>(),
): Generator<[SyntaxNode, readonly Guard[]]> {
  let guards = outerGuards
  for (const statement of body) {
    if (statement.kind === 'variable' && statement.declaration.value)
      locals.set(statement.declaration.name, statement.declaration.value)
    if (statement.kind !== 'if') {
      for (const node of walkSyntax([statement])) yield [node, guards]
      continue
    }
    const { condition } = statement
    const [thenGuards, elseGuards] = [true, false].map((isTrue) => [...guards, { condition, isTrue, instance, locals }])
    yield [statement, guards]
    for (const node of walkSyntax([condition])) yield [node, guards]
    yield* walkGuarded(statement.body, instance, thenGuards, locals)
    yield* walkGuarded(statement.elseBody, instance, elseGuards, locals)
    if (endsInReturn(statement.body)) guards = elseGuards
    else if (endsInReturn(statement.elseBody)) guards = thenGuards
  }
}
