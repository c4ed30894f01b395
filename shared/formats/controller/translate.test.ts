import { expect, test } from 'vitest'
import { translateClass } from './translate'
import { CSHARP } from './unity'

function translateStatements(statements: string): string {
  const methods = `func update(count: int) -> void:\n${statements.replace(/^/gm, '\t')}`
  return translateClass({ constants: '', fields: 'var speed: float = 0.0', methods }, CSHARP).methods
}

test('a conditional value, a negation and a built-in function are translated', () => {
  expect(translateStatements('speed = absf(speed) if not (count > 1) and true else -tuning.top_speed')).toContain(
    'speed = !(count > 1) && true ? Math.Abs(speed) : -tuning.topSpeed;',
  )
})

test.each([
  ['var total := 1', 'unknown statement'],
  ['var offset: Vector2 = 1', 'unknown statement'],
  ['pass', 'unknown statement'],
  ['match count:', 'unknown statement'],
  ['for index in range(count):', 'unknown statement'],
  ['if count > 1: return', 'unknown statement'],
  ['  speed = 1.0', 'unknown statement'],
  ['speed = clampf(speed, 0.0, 1.0)', 'unexpected "clampf"'],
  ['speed = PI', 'unexpected "PI"'],
  ['sped = 1.0', 'unexpected "sped"'],
  ['speed = count ^ 2', 'unexpected "^"'],
  ['speed = speed ** 2', 'unexpected "*"'],
  ['speed = 1.0 # reset', 'unexpected "#"'],
  ['speed = absf(1.0 if count > 0 else 2.0)', 'unexpected "if"'],
  ['speed = (speed + 1.0', 'unexpected end of the line'],
  ['if not count == 1:', 'unexpected "=="'],
  ['if count in [1, 2]:', 'unexpected "in"'],
  ['if count & 1 == 0:', '"&" beside a comparison needs parentheses'],
])('%j is rejected', (statement, reason) => {
  expect(() => translateStatements(statement)).toThrow(`cannot translate ${JSON.stringify(statement)}: ${reason}`)
})
