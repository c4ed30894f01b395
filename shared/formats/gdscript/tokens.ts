export interface Token {
  kind: 'name' | 'number' | 'string' | 'symbol' | 'end'
  /** For a string, its content. */
  text: string
  line: number
  /** The indentation of the token's line, in characters. */
  indent: number
  /** False after a backslash that continues a line. */
  startsLine: boolean
}

const TOKEN_PATTERN = new RegExp(
  [
    /(?<newline>\n[ \t]*)/,
    /[ \t\r]+|#.*|\\\r?\n/,
    /(?:[&^](?=["'])|r(?=["']))?(?<string>"""[^]*?"""|'''[^]*?'''|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*')/,
    /(?<number>0x[\da-fA-F_]+|0b[01_]+|(?:\d[\d_]*(?:\.(?!\.)[\d_]*)?|\.\d[\d_]*)(?:[eE][-+]?\d+)?)/,
    /(?<name>[\p{L}_][\p{L}\p{N}_]*)/u,
    /(?<symbol>(?:\*\*|<<|>>|[-+*/%&|^<>=!])=|\*\*|<<|>>|&&|\|\||->|\.\.\.?|[^])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
)

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' }

function unquoteString(text: string): string {
  const quoteLength = /^("""|''')/.test(text) ? 3 : 1
  return text.slice(quoteLength, -quoteLength).replace(/\\([^])/g, (_, char: string) => ESCAPES[char] ?? char)
}

function listTokens(source: string): Token[] {
  const tokens: Token[] = []
  let [line, indent, startsLine] = [0, 0, true]
  for (const { 0: text, groups = {} } of `\n${source}`.matchAll(TOKEN_PATTERN)) {
    const kind = (['name', 'symbol', 'number', 'string'] as const).find((name) => groups[name] !== undefined)
    if (groups.newline) [indent, startsLine] = [text.length - 1, true]
    if (kind) {
      tokens.push({ kind, text: kind === 'string' ? unquoteString(groups.string) : text, line, indent, startsLine })
      startsLine = false
    }
    if (text.includes('\n')) line += text.split('\n').length - 1
  }
  tokens.push({ kind: 'end', text: '', line, indent: -1, startsLine: true })
  return tokens
}

export class ScriptSyntaxError extends Error {}

/** A cursor over the tokens of a script. */
export class TokenStream {
  private readonly tokens: Token[]
  index = 0
  /** Line breaks are ignored while this is positive. */
  bracketDepth = 0

  constructor(source: string) {
    this.tokens = listTokens(source)
  }

  peekToken(offset = 0): Token {
    return this.tokens[Math.min(this.index + offset, this.tokens.length - 1)]
  }

  readToken(): Token {
    const token = this.peekToken()
    if (token.kind === 'end') throw new ScriptSyntaxError('the script ends early')
    this.index++
    return token
  }

  /** Whether a line break ends the current statement before the next token. */
  isAtLineBreak(): boolean {
    return this.peekToken().startsLine && this.bracketDepth === 0
  }

  isNext(text: string, offset = 0): boolean {
    const token = this.peekToken(offset)
    return token.text === text && token.kind !== 'string'
  }

  acceptToken(text: string): boolean {
    if (!this.isNext(text)) return false
    this.index++
    return true
  }

  /** As `acceptToken`, but only within the current statement. */
  acceptOnLine(text: string): boolean {
    return !this.isAtLineBreak() && this.acceptToken(text)
  }

  expectToken(text: string): void {
    if (!this.acceptToken(text)) throw new ScriptSyntaxError(`expected ${text}`)
  }

  readName(): string {
    if (this.peekToken().kind !== 'name') throw new ScriptSyntaxError('expected a name')
    return this.readToken().text
  }

  /** Parses comma-separated items up to `closingToken`. The opening bracket has been read. */
  parseList<Item>(closingToken: string, parseItem: () => Item): Item[] {
    const items: Item[] = []
    this.bracketDepth++
    while (!this.isNext(closingToken)) {
      items.push(parseItem())
      if (!this.acceptToken(',')) break
    }
    this.bracketDepth--
    this.expectToken(closingToken)
    return items
  }
}
