import type { Expression, FunctionDeclaration } from './syntax-tree'
import { ScriptSyntaxError, type TokenStream } from './tokens'

/** From the lowest precedence to the highest. */
const OPERATOR_GROUPS = ['as', 'if', 'or', 'and', '!', 'in', '== != < > <= >=', '|', '^', '&', '<< >>', '+ -', '* / %']
const PRECEDENCES = new Map(
  [...OPERATOR_GROUPS, '~', '**', 'is'].flatMap((group, index) => group.split(' ').map((text) => [text, index + 1])),
)
const PREFIX_PRECEDENCES = new Map([
  ['not', PRECEDENCES.get('!')!],
  ...['-', '+', '~'].map((text) => [text, PRECEDENCES.get('~')!] as const),
])
const ALIASES = new Map(Object.entries({ '&&': 'and', '||': 'or', '!': 'not' }))
const LITERALS = new Map(Object.entries({ true: true, false: false, null: null }))

/** Bounds the depth of the tree, and so the recursion of its consumers. */
const MAX_DEPTH = 200

export class ExpressionParser {
  depth = 0

  /** `parseLambda` is called after the keyword `func`. */
  constructor(
    private readonly tokens: TokenStream,
    private readonly parseLambda: () => FunctionDeclaration,
  ) {}

  increaseDepth(): void {
    if (++this.depth > MAX_DEPTH) throw new ScriptSyntaxError(`the code is nested more than ${MAX_DEPTH} deep`)
  }

  /** Consumes the operators whose precedence exceeds `minPrecedence`. */
  parseExpression(minPrecedence = 0): Expression {
    const { tokens, depth } = this
    this.increaseDepth()
    let left = this.parsePrefix()
    while (!tokens.isAtLineBreak()) {
      const { line } = left
      const isNotIn = tokens.isNext('not') && tokens.isNext('in', 1)
      const operator = isNotIn ? 'in' : this.peekOperator()
      const precedence = operator === '~' ? 0 : (PRECEDENCES.get(operator) ?? 0)
      if (precedence <= minPrecedence) break
      this.increaseDepth()
      tokens.index += isNotIn ? 2 : 1
      if (operator === 'if') {
        const condition = this.parseExpression(precedence)
        tokens.expectToken('else')
        left = { kind: 'conditional', line, condition, whenTrue: left, whenFalse: this.parseExpression(precedence - 1) }
        continue
      }
      const isNegated = isNotIn || (operator === 'is' && tokens.acceptToken('not'))
      const hasTypeOperand = operator === 'is' || operator === 'as'
      const right: Expression = hasTypeOperand
        ? { kind: 'name', line, name: this.parseType() }
        : this.parseExpression(precedence)
      left = { kind: 'binary', line, operator, left, right }
      if (isNegated) left = { kind: 'unary', line, operator: 'not', operand: left }
    }
    this.depth = depth
    return left
  }

  /** Returns the type's name, without the element types of a collection. */
  parseType(): string {
    const { tokens } = this
    let name = tokens.readName()
    while (tokens.acceptOnLine('.')) name += `.${tokens.readName()}`
    if (tokens.acceptOnLine('[')) {
      this.increaseDepth()
      tokens.parseList(']', () => this.parseType())
      this.depth--
    }
    return name
  }

  private peekOperator(): string {
    const { kind, text } = this.tokens.peekToken()
    return kind === 'string' ? '' : (ALIASES.get(text) ?? text)
  }

  private parsePrefix(): Expression {
    const { tokens } = this
    const { line } = tokens.peekToken()
    if (tokens.acceptToken('await')) return { kind: 'await', line, operand: this.parseExpression(Infinity) }
    const operator = this.peekOperator()
    const precedence = PREFIX_PRECEDENCES.get(operator)
    if (!precedence) return this.parseSuffixes(this.parsePrimary())
    tokens.readToken()
    return { kind: 'unary', line, operator, operand: this.parseExpression(precedence) }
  }

  private parseSuffixes(primary: Expression): Expression {
    const { tokens } = this
    const { line } = primary
    for (let object = primary; ; this.increaseDepth()) {
      if (tokens.acceptOnLine('.')) object = { kind: 'member', line, object, name: tokens.readName() }
      else if (tokens.acceptOnLine('(')) object = { kind: 'call', line, callee: object, args: this.parseItems(')') }
      else if (tokens.acceptOnLine('[')) object = { kind: 'index', line, object, index: this.parseSingleItem(']') }
      else return object
    }
  }

  private parseItems(closingToken: string): Expression[] {
    return this.tokens.parseList(closingToken, () => this.parseExpression())
  }

  private parseSingleItem(closingToken: string): Expression {
    const items = this.parseItems(closingToken)
    if (items.length !== 1) throw new ScriptSyntaxError(`expected one expression before ${closingToken}`)
    return items[0]
  }

  private parsePrimary(): Expression {
    const { tokens } = this
    const { kind, text, line } = tokens.readToken()
    if (kind === 'string') return { kind: 'literal', line, value: text }
    if (kind === 'number')
      return { kind, line, value: Number(text.replaceAll('_', '')), isInteger: /^(0x.*|[^.eE]*)$/.test(text) }
    if (LITERALS.has(text)) return { kind: 'literal', line, value: LITERALS.get(text) ?? null }
    if (text === 'func') return { kind: 'lambda', line, declaration: this.parseLambda() }
    if (kind === 'name') return { kind, line, name: text }
    if (text === '(') return this.parseSingleItem(')')
    if (text === '[') return { kind: 'array', line, items: this.parseItems(']') }
    if (text === '{') return { kind: 'dictionary', line, entries: tokens.parseList('}', () => this.parseEntry()) }
    if (text === '$' || text === '%') return { kind: 'node', line, path: this.parseNodePath(text === '%' ? '%' : '') }
    throw new ScriptSyntaxError(`expected an expression, not ${text}`)
  }

  private parseEntry(): { key: Expression; value: Expression } {
    const { tokens } = this
    const { line } = tokens.peekToken()
    const hasNameKey = tokens.isNext('=', 1)
    const key: Expression = hasNameKey
      ? { kind: 'literal', line, value: tokens.readToken().text }
      : this.parseExpression()
    tokens.expectToken(hasNameKey ? '=' : ':')
    return { key, value: this.parseExpression() }
  }

  private parseNodePath(prefix: string): string {
    const { tokens } = this
    let path = prefix + (tokens.acceptToken('/') ? '/' : '')
    for (;;) {
      path += (tokens.acceptToken('%') ? '%' : '') + tokens.readToken().text
      if (!tokens.acceptOnLine('/')) return path
      path += '/'
    }
  }
}
