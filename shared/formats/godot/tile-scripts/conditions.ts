import type { Expression, MatchBranch, Statement } from '../../gdscript/syntax-tree'

const JUMP_KINDS: readonly (Statement['kind'] | undefined)[] = ['return', 'continue', 'break']

const endsInJump = (body: readonly Statement[]) => JUMP_KINDS.includes(body.at(-1)?.kind)

/** The expressions that are all true if the result of `condition` is `isTrue`. */
function listConjuncts(condition: Expression, isTrue: boolean): Expression[] {
  if (condition.kind === 'unary' && condition.operator === 'not') return listConjuncts(condition.operand, !isTrue)
  if (condition.kind === 'binary' && condition.operator === (isTrue ? 'and' : 'or'))
    return [...listConjuncts(condition.left, isTrue), ...listConjuncts(condition.right, isTrue)]
  return [isTrue ? condition : { kind: 'unary', operator: 'not', operand: condition, line: condition.line }]
}

/** Undefined for the wildcard branch. */
function createBranchTest(subject: Expression, { patterns }: MatchBranch): Expression | undefined {
  if (patterns.some((pattern) => pattern.kind === 'name' && pattern.name === '_')) return undefined
  const { line } = subject
  return patterns
    .map((right): Expression => ({ kind: 'binary', operator: '==', left: subject, right, line }))
    .reduce((left, right) => ({ kind: 'binary', operator: 'or', left, right, line }))
}

/** Yields each simple statement of `body`, with the expressions that are true whenever it runs. */
export function* walkConditioned(
  body: readonly Statement[],
  outerConditions: readonly Expression[] = [],
): Generator<[Statement, readonly Expression[]]> {
  let conditions = outerConditions
  for (const statement of body) {
    if (statement.kind === 'for' || statement.kind === 'while') yield* walkConditioned(statement.body, conditions)
    else if (statement.kind === 'match') {
      const unmatchedConditions = [...conditions]
      for (const branch of statement.branches) {
        const test = createBranchTest(statement.subject, branch)
        const tests = [test, branch.guard].filter((expression) => expression !== undefined)
        yield* walkConditioned(branch.body, [...unmatchedConditions, ...tests])
        if (test && !branch.guard) unmatchedConditions.push(...listConjuncts(test, false))
      }
    } else if (statement.kind === 'if') {
      const thenConditions = [...conditions, ...listConjuncts(statement.condition, true)]
      const elseConditions = [...conditions, ...listConjuncts(statement.condition, false)]
      yield* walkConditioned(statement.body, thenConditions)
      yield* walkConditioned(statement.elseBody, elseConditions)
      if (endsInJump(statement.body)) conditions = elseConditions
      else if (endsInJump(statement.elseBody)) conditions = thenConditions
    } else yield [statement, conditions]
  }
}
