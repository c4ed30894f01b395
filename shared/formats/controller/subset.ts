// The subset of GDScript that translate.ts knows: typed `const`, `var` and `func`; `if`, `elif`, `else`, `while`,
// `for x in range(a, b)` and `return`; assignments and calls; `a if test else b` as a whole value; and comments on
// lines of their own. Anything else would pass through the translator and mean something else, or nothing.

const TYPE_PATTERN = '(?:int|float|bool|String)'
const PARAMETER_PATTERN = `\\w+: ${TYPE_PATTERN}`

/** Each pattern captures the line's expressions. `isValue` allows a conditional expression. */
const STATEMENT_PATTERNS = [
  { pattern: /^##? .+$/, isValue: false },
  {
    pattern: new RegExp(
      `^func \\w+\\((?:${PARAMETER_PATTERN}(?:, ${PARAMETER_PATTERN})*)?\\) -> (?:${TYPE_PATTERN}|void):$`,
    ),
    isValue: false,
  },
  { pattern: /^(?:else:|return)$/, isValue: false },
  { pattern: /^(?:if|elif|while) (.+):$/, isValue: false },
  { pattern: /^for \w+ in range\((.+?), (.+)\):$/, isValue: false },
  { pattern: new RegExp(`^(?:var|const) \\w+: ${TYPE_PATTERN} = (.+)$`), isValue: true },
  { pattern: /^return (.+)$/, isValue: true },
  { pattern: /^([\w.]+) [-+*/]?= (.+)$/, isValue: true },
  { pattern: /^([\w.]+\(.*\))$/, isValue: false },
]

const TOKEN_PATTERN = /"[\w-]*"|\d+(?:\.\d+)?|\w+(?:\.\w+)?|[=!<>]=|\S/g
const LITERAL_PATTERN = /^(?:"[\w-]*"|\d+(?:\.\d+)?|true|false)$/
const INJECTED_MEMBER = /^(?:tuning|body)\.\w+$/
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=']
const OPERATORS = [...COMPARISONS, '+', '-', '*', '/', '%', '&']

/** A recursive-descent recogniser for one expression. It throws at the first token outside the subset. */
class ExpressionChecker {
  private readonly tokens: string[]
  private index = 0

  constructor(
    text: string,
    private readonly knownNames: ReadonlySet<string>,
  ) {
    this.tokens = text.match(TOKEN_PATTERN) ?? []
  }

  checkExpression(isValue: boolean): void {
    this.readCondition()
    while (isValue && this.acceptToken('if')) {
      this.readCondition()
      this.expectToken('else')
      this.readCondition()
    }
    if (this.index < this.tokens.length) this.rejectToken()
  }

  private readCondition(): void {
    do {
      // `!` binds more tightly than `not`, so `not` may take only one operand.
      if (this.acceptToken('not')) this.readOperand()
      else this.readOperators()
    } while (this.acceptToken('and') || this.acceptToken('or'))
  }

  private readOperators(): void {
    const operators: string[] = []
    this.readOperand()
    while (OPERATORS.includes(this.tokens[this.index])) {
      operators.push(this.tokens[this.index++])
      this.readOperand()
    }
    if (operators.includes('&') && operators.some((operator) => COMPARISONS.includes(operator)))
      throw new SyntaxError('"&" beside a comparison needs parentheses, since its precedence differs by language')
  }

  private readOperand(): void {
    if (!this.acceptToken('-')) this.acceptToken('~')
    if (this.acceptToken('(')) {
      this.readCondition()
      return this.expectToken(')')
    }
    const token = this.tokens[this.index] ?? ''
    const isName = this.knownNames.has(token) || INJECTED_MEMBER.test(token)
    if (!isName && !LITERAL_PATTERN.test(token)) this.rejectToken()
    this.index++
    if (!isName || !this.acceptToken('(') || this.acceptToken(')')) return
    do this.readCondition()
    while (this.acceptToken(','))
    this.expectToken(')')
  }

  private acceptToken(token: string): boolean {
    const isMatch = this.tokens[this.index] === token
    if (isMatch) this.index++
    return isMatch
  }

  private expectToken(token: string): void {
    if (!this.acceptToken(token)) this.rejectToken()
  }

  private rejectToken(): never {
    const token = this.tokens[this.index]
    throw new SyntaxError(token === undefined ? 'unexpected end of the line' : `unexpected "${token}"`)
  }
}

function checkLine(text: string, knownNames: ReadonlySet<string>): void {
  for (const { pattern, isValue } of STATEMENT_PATTERNS) {
    const match = pattern.exec(text)
    if (!match) continue
    for (const expression of match.slice(1)) new ExpressionChecker(expression, knownNames).checkExpression(isValue)
    return
  }
  throw new SyntaxError('unknown statement')
}

/** Throws at the first line of `source` that is outside the subset, or uses a name that nothing declares. */
export function checkSubset(source: string, externalNames: readonly string[]): void {
  const code = source.replace(/^\t*#.*$/gm, '')
  const declarations = code.matchAll(new RegExp(`\\b(?:func|for) (\\w+)|(\\w+): ${TYPE_PATTERN}`, 'g'))
  const knownNames = new Set([...externalNames, ...Array.from(declarations, (match) => match[1] ?? match[2])])
  for (const line of source.split('\n')) {
    const text = line.replace(/^\t+/, '')
    try {
      if (text) checkLine(text, knownNames)
    } catch (cause) {
      throw new SyntaxError(`cannot translate ${JSON.stringify(text)}: ${(cause as Error).message}`, { cause })
    }
  }
}
