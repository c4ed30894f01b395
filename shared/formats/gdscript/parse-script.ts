import { ExpressionParser } from './parse-expression'
import type {
  Expression,
  FunctionDeclaration,
  MatchBranch,
  ScriptTree,
  Statement,
  VariableDeclaration,
} from './syntax-tree'
import { ScriptSyntaxError, TokenStream } from './tokens'

const ASSIGNMENT_PATTERN = /^(\*\*|<<|>>|[-+*/%&|^])?=$/
const CLOSING_TOKENS = [')', ']', '}', ',']
/** The precedence of `a if b else c`, which a pattern excludes. */
const CONDITIONAL_PRECEDENCE = 2

class ScriptParser {
  private readonly tokens: TokenStream
  private readonly expressions: ExpressionParser
  private readonly unparsedLines: number[] = []

  constructor(source: string) {
    this.tokens = new TokenStream(source)
    this.expressions = new ExpressionParser(this.tokens, () => this.parseFunction())
  }

  parseClassBody(parentIndent: number, baseName = ''): ScriptTree {
    const tree: ScriptTree = {
      className: '',
      baseName,
      variables: new Map(),
      functions: new Map(),
      signals: new Set(),
      classes: new Map(),
      unparsedLines: this.unparsedLines,
    }
    while (this.tokens.peekToken().indent > parentIndent) this.parseOrSkip(() => this.parseMember(tree))
    return tree
  }

  /** On a syntax error, skips the line on which `parse` began, with its block, and returns undefined. */
  private parseOrSkip<Result>(parse: () => Result): Result | undefined {
    const { tokens, expressions } = this
    const [{ index, bracketDepth }, { depth }, { indent, line }] = [tokens, expressions, tokens.peekToken()]
    try {
      expressions.increaseDepth()
      return parse()
    } catch (error) {
      if (!(error instanceof ScriptSyntaxError)) throw error
      this.unparsedLines.push(line)
      tokens.index = index + 1
      tokens.bracketDepth = bracketDepth
      while (
        tokens.peekToken().kind !== 'end' &&
        (!tokens.peekToken().startsLine || tokens.peekToken().indent > indent)
      )
        tokens.index++
      return undefined
    } finally {
      expressions.depth = depth
    }
  }

  private parseAnnotations(): string[] {
    const { tokens } = this
    const names: string[] = []
    while (tokens.acceptToken('@')) {
      names.push(tokens.readName())
      if (tokens.acceptOnLine('(')) tokens.parseList(')', () => this.expressions.parseExpression())
    }
    return names
  }

  private parseBaseName(): string {
    return this.tokens.peekToken().kind === 'string' ? this.tokens.readToken().text : this.expressions.parseType()
  }

  private parseMember(tree: ScriptTree): void {
    const { tokens } = this
    const annotations = this.parseAnnotations()
    if (tokens.peekToken().kind === 'end') return
    tokens.acceptToken('static')
    const { kind, text, indent } = tokens.readToken()
    if (kind === 'string' || text === 'pass' || text === ';') return
    if (text === 'extends') tree.baseName = this.parseBaseName()
    else if (text === 'class_name') tree.className = tokens.readName()
    else if (text === 'enum') this.parseEnum(tree)
    else if (text === 'var' || text === 'const') {
      const declaration = { ...this.parseVariable(), annotations }
      if (tokens.acceptOnLine(':')) this.parseAccessors(declaration, indent)
      tree.variables.set(declaration.name, declaration)
    } else if (text === 'func') {
      const declaration = this.parseFunction()
      tree.functions.set(declaration.name, declaration)
    } else if (text === 'signal') {
      tree.signals.add(tokens.readName())
      if (tokens.acceptOnLine('(')) this.parseParameters()
    } else if (text === 'class') {
      const name = tokens.readName()
      const baseName = tokens.acceptToken('extends') ? this.parseBaseName() : ''
      tokens.expectToken(':')
      tree.classes.set(name, this.parseClassBody(indent, baseName))
    } else throw new ScriptSyntaxError(`expected a declaration, not ${text}`)
  }

  private parseEnum({ variables }: ScriptTree): void {
    const { tokens } = this
    const { line } = tokens.peekToken()
    const enumName = tokens.isNext('{') ? '' : tokens.readName()
    tokens.expectToken('{')
    let base: Expression = { kind: 'number', line, value: 0, isInteger: true }
    let offset = 0
    const members = tokens.parseList('}', () => {
      const name = tokens.readName()
      if (tokens.acceptToken('=')) [base, offset] = [this.expressions.parseExpression(), 0]
      const right: Expression = { kind: 'number', line, value: offset++, isInteger: true }
      return { name, value: { kind: 'binary', line, operator: '+', left: base, right } satisfies Expression }
    })
    const entries = members.map(({ name, value }) => ({ key: { kind: 'literal' as const, line, value: name }, value }))
    const constants = enumName ? [{ name: enumName, value: { kind: 'dictionary' as const, line, entries } }] : members
    for (const { name, value } of constants) variables.set(name, { name, line, type: '', value, annotations: [] })
  }

  private parseVariable(): VariableDeclaration {
    const { tokens, expressions } = this
    const { line } = tokens.peekToken()
    const declaration: VariableDeclaration = { name: tokens.readName(), line, type: '', annotations: [] }
    const startsAccessors = tokens.isNext('set', 1) || tokens.isNext('get', 1) || tokens.peekToken(1).startsLine
    if (!startsAccessors && tokens.acceptOnLine(':') && !tokens.isNext('=')) declaration.type = expressions.parseType()
    if (tokens.acceptOnLine('=')) declaration.value = expressions.parseExpression()
    return declaration
  }

  private parseAccessors(variable: VariableDeclaration, parentIndent: number): void {
    const { tokens } = this
    do {
      const { line, text: name, indent } = tokens.readToken()
      let accessor: FunctionDeclaration
      if (tokens.acceptToken('=')) {
        const callee: Expression = { kind: 'name', line, name: tokens.readName() }
        const parameters = name === 'set' ? [{ name: 'value', line, type: '', annotations: [] }] : []
        const args = parameters.map((parameter): Expression => ({ kind: 'name', line, name: parameter.name }))
        accessor = {
          name,
          line,
          parameters,
          body: [{ kind: 'return', line, value: { kind: 'call', line, callee, args } }],
        }
        tokens.acceptToken(',')
      } else {
        const parameters = tokens.acceptToken('(') ? this.parseParameters() : []
        accessor = { name, line, parameters, body: this.parseBlock(indent) }
      }
      variable[name === 'set' ? 'setter' : 'getter'] = accessor
    } while (!tokens.peekToken().startsLine || tokens.peekToken().indent > parentIndent)
  }

  private parseParameters(): VariableDeclaration[] {
    return this.tokens.parseList(')', () => {
      this.tokens.acceptToken('...')
      return this.parseVariable()
    })
  }

  /** The keyword `func` has been read. An abstract function has no block. */
  private parseFunction(): FunctionDeclaration {
    const { tokens } = this
    const { line, indent } = tokens.peekToken()
    const name = tokens.isNext('(') ? '' : tokens.readName()
    tokens.expectToken('(')
    const parameters = this.parseParameters()
    if (tokens.acceptOnLine('->')) this.expressions.parseType()
    const { bracketDepth } = tokens
    tokens.bracketDepth = 0
    const body = tokens.isNext(':') ? this.parseBlock(indent) : []
    tokens.bracketDepth = bracketDepth
    return { name, line, parameters, body }
  }

  private isAtClosingToken(): boolean {
    return CLOSING_TOKENS.some((text) => this.tokens.isNext(text))
  }

  /** Parses a colon, and then either the rest of the line or the lines that are indented beyond `parentIndent`. */
  private parseBlock(parentIndent: number): Statement[] {
    const { tokens } = this
    tokens.expectToken(':')
    const isInline = !tokens.isAtLineBreak()
    const statements: Statement[] = []
    while (!this.isAtClosingToken()) {
      const { startsLine, indent, line } = tokens.peekToken()
      if (startsLine && (isInline || indent <= parentIndent)) break
      if (!tokens.acceptToken(';'))
        statements.push(this.parseOrSkip(() => this.parseStatement()) ?? { kind: 'unparsed', line })
    }
    return statements
  }

  private isAtStatementEnd(): boolean {
    return this.tokens.isAtLineBreak() || this.tokens.isNext(';') || this.isAtClosingToken()
  }

  private parseStatement(): Statement {
    const { tokens, expressions } = this
    this.parseAnnotations()
    const { line, indent } = tokens.peekToken()
    if (tokens.acceptToken('if')) return this.parseIf(line, indent)
    if (tokens.acceptToken('while'))
      return { kind: 'while', line, condition: expressions.parseExpression(), body: this.parseBlock(indent) }
    if (tokens.acceptToken('for')) {
      const { name } = this.parseVariable()
      tokens.expectToken('in')
      return { kind: 'for', line, name, iterable: expressions.parseExpression(), body: this.parseBlock(indent) }
    }
    if (tokens.acceptToken('match')) return this.parseMatch(line, indent)
    const statement = this.parseSimpleStatement(line)
    if (!this.isAtStatementEnd()) throw new ScriptSyntaxError('expected the end of the statement')
    return statement
  }

  private parseSimpleStatement(line: number): Statement {
    const { tokens, expressions } = this
    if (tokens.acceptToken('var') || tokens.acceptToken('const'))
      return { kind: 'variable', line, declaration: this.parseVariable() }
    if (tokens.acceptToken('return'))
      return { kind: 'return', line, value: this.isAtStatementEnd() ? undefined : expressions.parseExpression() }
    for (const kind of ['break', 'continue', 'pass'] as const) if (tokens.acceptToken(kind)) return { kind, line }
    const expression = expressions.parseExpression()
    if (tokens.isAtLineBreak() || !ASSIGNMENT_PATTERN.test(tokens.peekToken().text))
      return { kind: 'expression', line, expression }
    const operator = tokens.readToken().text.slice(0, -1)
    return { kind: 'assignment', line, target: expression, operator, value: expressions.parseExpression() }
  }

  private parseIf(line: number, indent: number): Statement {
    const { tokens, expressions } = this
    expressions.increaseDepth()
    const condition = expressions.parseExpression()
    const body = this.parseBlock(indent)
    const nextToken = tokens.peekToken()
    let elseBody: Statement[] = []
    if (nextToken.indent === indent && tokens.acceptToken('elif')) elseBody = [this.parseIf(nextToken.line, indent)]
    else if (nextToken.indent === indent && tokens.acceptToken('else')) elseBody = this.parseBlock(indent)
    return { kind: 'if', line, condition, body, elseBody }
  }

  private parseMatch(line: number, indent: number): Statement {
    const subject = this.expressions.parseExpression()
    this.tokens.expectToken(':')
    const branches: MatchBranch[] = []
    while (this.tokens.peekToken().indent > indent && !this.isAtClosingToken()) {
      const branch = this.parseOrSkip(() => this.parseMatchBranch())
      if (branch) branches.push(branch)
    }
    return { kind: 'match', line, subject, branches }
  }

  /** A binding pattern is parsed as the wildcard. */
  private parseMatchBranch(): MatchBranch {
    const { tokens, expressions } = this
    const { indent, line } = tokens.peekToken()
    const patterns: Expression[] = []
    do {
      const isBinding = tokens.acceptToken('var')
      const pattern = expressions.parseExpression(CONDITIONAL_PRECEDENCE)
      patterns.push(isBinding ? { kind: 'name', line, name: '_' } : pattern)
    } while (tokens.acceptToken(','))
    const guard = tokens.acceptToken('when') ? expressions.parseExpression() : undefined
    return { patterns, guard, body: this.parseBlock(indent) }
  }
}

/** Parses GDScript 2. It never throws: what has a syntax error is skipped, and listed in `unparsedLines`. */
export function parseScript(source: string): ScriptTree {
  return new ScriptParser(source).parseClassBody(-1)
}
