import { InputError } from '../../errors'
import { LIMITS } from '../../limits'

/** A constructor such as `Vector2(1, 2)` or `ExtResource("1_a")`. */
export class GodotConstructorCall {
  constructor(
    readonly type: string,
    readonly args: GodotValue[],
  ) {}
}

export type GodotValue =
  null | boolean | number | string | GodotConstructorCall | GodotValue[] | Map<string, GodotValue>

/** `[tag name=value ...]` and the `name = value` lines under it. */
export interface ResourceSection {
  tag: string
  attributes: Map<string, GodotValue>
  properties: Map<string, GodotValue>
  line: number
  /** The line of each property, by name. */
  propertyLines: Map<string, number>
}

const WHITESPACE = /(?:\s+|;.*)*/y
const IDENTIFIER = /[A-Za-z_]\w*/y
const PROPERTY_NAME = /[^\s="[\]]+(?: +[^\s="[\]]+)*/y
const NUMBER = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/iy
const ELEMENT_TYPES = /\[[^\]\n]*\]/y
const STRING_START = /[&^@]?"/y
const STRING_CHUNK = /[^"\\]+|\\u[\da-f]{4}|\\[^]/iy
const CONSTANTS = new Map<string, GodotValue>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['nil', null],
  ['inf', Infinity],
  ['inf_neg', -Infinity],
  ['nan', NaN],
])
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' }

class ResourceTextParser {
  private offset = 0
  private lineCursor = { at: 0, line: 1 }

  constructor(private readonly text: string) {}

  parseSections(): ResourceSection[] {
    const sections: ResourceSection[] = []
    while (!this.isAtEnd()) {
      if (this.acceptToken('[')) sections.push(this.parseHeader())
      else if (!sections.length) this.throwSyntaxError('this is not a Godot text resource: expected a [heading]')
      else {
        const { properties, propertyLines } = sections[sections.length - 1]
        const line = this.getLineNumber()
        propertyLines.set(this.parseAssignment(properties, PROPERTY_NAME), line)
      }
    }
    return sections
  }

  /** Skips whitespace and comments first. */
  private isAtEnd(): boolean {
    this.matchPattern(WHITESPACE)
    return this.offset >= this.text.length
  }

  private parseHeader(): ResourceSection {
    const line = this.getLineNumber()
    const tag = this.matchPattern(IDENTIFIER) ?? this.throwSyntaxError('expected the name of a section')
    const attributes = new Map<string, GodotValue>()
    while (!this.acceptToken(']')) this.parseAssignment(attributes, IDENTIFIER)
    return { tag, attributes, properties: new Map(), line, propertyLines: new Map() }
  }

  /** Returns the assigned name. */
  private parseAssignment(target: Map<string, GodotValue>, pattern: RegExp): string {
    const name = this.parseString() ?? this.matchPattern(pattern) ?? this.throwSyntaxError('expected a name')
    this.expectToken('=')
    target.set(name, this.parseValue(0))
    return name
  }

  private parseValue(depth: number): GodotValue {
    if (depth > LIMITS.nesting) this.throwSyntaxError(`values are nested more than ${LIMITS.nesting} deep`)
    this.matchPattern(WHITESPACE)
    const number = this.matchPattern(NUMBER)
    if (number) return Number(number)
    if (this.acceptToken('-inf')) return -Infinity
    if (this.acceptToken('[')) return this.parseList(']', depth)
    if (this.acceptToken('{')) {
      const items = this.parseList('}', depth)
      return new Map(items.flatMap((key, index) => (index % 2 ? [] : [[String(key), items[index + 1] ?? null]])))
    }
    const string = this.parseString()
    if (string !== null) return string
    const identifier = this.matchPattern(IDENTIFIER) ?? this.throwSyntaxError('expected a value')
    if (CONSTANTS.has(identifier)) return CONSTANTS.get(identifier) ?? null
    this.matchPattern(ELEMENT_TYPES)
    // `Object(InputEventKey, ...)` passes a class as a bare identifier.
    if (!this.acceptToken('(')) return depth ? identifier : this.throwSyntaxError(`"${identifier}" is not a value`)
    return new GodotConstructorCall(identifier, this.parseList(')', depth))
  }

  private parseList(closingToken: string, depth: number): GodotValue[] {
    const items: GodotValue[] = []
    while (!this.acceptToken(closingToken)) {
      items.push(this.parseValue(depth + 1))
      if (this.acceptToken(',') || this.acceptToken(':')) continue
      this.expectToken(closingToken)
      break
    }
    return items
  }

  private parseString(): string | null {
    if (!this.matchPattern(STRING_START)) return null
    let string = ''
    for (let chunk; (chunk = this.matchPattern(STRING_CHUNK));) {
      if (chunk[0] !== '\\') string += chunk
      else if (chunk.length > 2) string += String.fromCharCode(parseInt(chunk.slice(2), 16))
      else string += ESCAPES[chunk[1]] ?? chunk[1]
    }
    this.expectToken('"')
    return string
  }

  private matchPattern(pattern: RegExp): string | null {
    pattern.lastIndex = this.offset
    const matchedText = pattern.exec(this.text)?.[0] ?? null
    this.offset += matchedText?.length ?? 0
    return matchedText
  }

  private acceptToken(token: string): boolean {
    this.matchPattern(WHITESPACE)
    const isMatch = this.text.startsWith(token, this.offset)
    if (isMatch) this.offset += token.length
    return isMatch
  }

  private expectToken(token: string): void {
    if (!this.acceptToken(token)) this.throwSyntaxError(`expected ${token}`)
  }

  private getLineNumber(): number {
    for (; this.lineCursor.at < this.offset; this.lineCursor.at++)
      if (this.text[this.lineCursor.at] === '\n') this.lineCursor.line++
    return this.lineCursor.line
  }

  private throwSyntaxError(reason: string): never {
    throw new InputError(this.offset < this.text.length ? reason : `the file ends early: ${reason}`, {
      line: this.getLineNumber(),
    })
  }
}

/** Parses Godot's text format, as in `.tscn` and `.tres` files. */
export function parseResourceText(text: string): ResourceSection[] {
  return new ResourceTextParser(text).parseSections()
}
