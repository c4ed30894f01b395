// Each controller is written once, in the subset of GDScript that subset.ts defines, and is translated line by line. It
// may call `move_toward` and the functions in `TargetLanguage.builtins`.

import { checkSubset } from './subset'

/** Source of a class in that subset, without its header and constructor. */
export interface PortableClass {
  constants: string
  fields: string
  methods: string
}

interface ClassMember {
  name: string
  isPrivate: boolean
}

export interface TargetLanguage {
  indent: string
  /** `types`, `builtins` and `equalityOperators` are keyed by the GDScript token. */
  types: Record<string, string>
  builtins: Record<string, string>
  equalityOperators: Record<string, string>
  /** Prefix for access to the class's own members, such as `this.`. */
  selfPrefix: string
  formatLiteral(text: string): string
  formatMethodName(name: string): string
  formatDocComment(text: string): string
  formatParameter(name: string, type: string): string
  formatField(member: ClassMember, type: string, isConstant: boolean): string
  formatLocal(name: string, type: string, isReassigned: boolean): string
  formatMethod(member: ClassMember, parameters: string, returnType: string): string
  /** `openBlock` returns the lines that open a block; `chainBlock` those that close it and open an `else` branch. */
  openBlock(header: string, indent: string): string[]
  chainBlock(header: string, indent: string): string[]
  statementEnd: string
}

const MOVE_TOWARD = `func _move_toward(value: float, goal: float, by: float) -> float:
	return minf(goal, value + by) if value < goal else maxf(goal, value - by)`
const OPERATORS = new Map([
  ['and', '&&'],
  ['or', '||'],
  ['not ', '!'],
])
const TOKEN_PATTERN = /"[^"]*"|\d+\.\d+|[=!]=|\bnot |(\.?)([A-Za-z_]\w*)(\(?)/g

export function toCamelCase(name: string): string {
  return name.replace(/^_/, '').replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())
}

const parseMember = (name: string): ClassMember => ({ name: toCamelCase(name), isPrivate: name.startsWith('_') })
const translateType = (language: TargetLanguage, type: string) => language.types[type] ?? type

/** Translates a GDScript `declaration` such as `move_x(dx: float) -> bool`. */
export function translateSignature(declaration: string, language: TargetLanguage): string {
  const [, name, parameters, returnType] = /^(\w+)\((.*)\) -> (\w+)$/.exec(declaration) ?? []
  const translated = parameters.replace(/(\w+): (\w+)/g, (_, parameter: string, type: string) =>
    language.formatParameter(toCamelCase(parameter), translateType(language, type)),
  )
  return language.formatMethod(parseMember(name), translated, translateType(language, returnType))
}

class Translator {
  constructor(
    private readonly language: TargetLanguage,
    private readonly members: ReadonlySet<string>,
  ) {}

  translateBlock(source: string): string {
    const { language } = this
    const getIndent = (depth: number) => language.indent.repeat(depth + 1)
    const output: string[] = []
    const lines = source.split('\n')
    let openDepth = 0
    const closeBlocksTo = (depth: number) => {
      while (openDepth > depth) output.push(`${getIndent(--openDepth)}}`)
    }
    lines.forEach((line, index) => {
      const text = line.trim()
      if (!text) return
      const depth = line.length - line.trimStart().length
      const isChained = /^(elif |else:)/.test(text)
      closeBlocksTo(isChained ? depth + 1 : depth)
      if (lines[index - 1] === '') output.push('')
      const comment = /^##? (.*)/.exec(text)?.[1].replace(/`\w+`/g, toCamelCase)
      if (comment)
        output.push(getIndent(depth) + (text[1] === '#' ? language.formatDocComment(comment) : `// ${comment}`))
      else if (text.endsWith(':')) {
        const header = this.translateHeader(text.slice(0, -1))
        const formatBlock = isChained ? language.chainBlock : language.openBlock
        output.push(...formatBlock(header, getIndent(depth)))
        openDepth = depth + 1
      } else
        output.push(
          getIndent(depth) + this.translateStatement(text, depth, lines.slice(index + 1)) + language.statementEnd,
        )
    })
    closeBlocksTo(0)
    return output.join('\n')
  }

  private translateHeader(text: string): string {
    const [, keyword, rest] = /^(\w+) ?(.*)$/.exec(text) ?? []
    if (keyword === 'func') return translateSignature(rest, this.language)
    if (keyword === 'else') return keyword
    if (keyword !== 'for') return `${keyword.replace('elif', 'else if')} (${this.translateExpression(rest)})`
    const [, name, from, to] = /^(\w+) in range\((.+?), (.+)\)$/.exec(rest) ?? []
    const counter = this.language.formatLocal(name, translateType(this.language, 'int'), true)
    return `for (${counter} = ${this.translateExpression(from)}; ${name} < ${this.translateExpression(to)}; ${name}++)`
  }

  private translateStatement(text: string, depth: number, followingLines: string[]): string {
    const declaration = /^(var|const) (\w+): (\w+) = (.+)$/.exec(text)
    if (!declaration) {
      const [, prefix = '', value] = /^(return |[\w.]+ [-+*/]?= )?(.*)$/.exec(text) ?? []
      return this.translateExpression(prefix) + this.translateExpression(value)
    }
    const { language } = this
    const [, keyword, name, type, value] = declaration
    const isReassigned = new RegExp(`\t${name} [-+*/]?= `).test(followingLines.join('\n').split(/^func /m)[0])
    const target = depth
      ? language.formatLocal(toCamelCase(name), translateType(language, type), isReassigned)
      : language.formatField(parseMember(name), translateType(language, type), keyword === 'const')
    return `${target} = ${this.translateExpression(value)}`
  }

  private translateExpression(text: string): string {
    const [, consequent, condition, alternative] = /^(.+?) if (.+?) else (.+)$/.exec(text) ?? []
    if (condition)
      return `${this.translateExpression(condition)} ? ${this.translateExpression(consequent)} : ${this.translateExpression(alternative)}`
    const { language } = this
    return text.replace(TOKEN_PATTERN, (token, dot: string, name: string | undefined, call: string) => {
      const operator = OPERATORS.get(token) ?? language.equalityOperators[token]
      if (operator || !name) return operator ?? language.formatLiteral(token)
      const owner = dot || (this.members.has(name) ? language.selfPrefix : '')
      return (
        owner +
        (call ? (language.builtins[name] ?? language.formatMethodName(toCamelCase(name))) + call : toCamelCase(name))
      )
    })
  }
}

/** Translates `source` to `language`, indented by one level. `inheritedMembers` are declared by the caller. */
export function translateClass(
  source: PortableClass,
  language: TargetLanguage,
  inheritedMembers: readonly string[] = [],
): PortableClass {
  const renamedMethods = source.methods.replaceAll('move_toward(', '_move_toward(')
  const methods = renamedMethods === source.methods ? renamedMethods : `${renamedMethods}\n\n${MOVE_TOWARD}`
  checkSubset([source.constants, source.fields, methods].join('\n'), [
    ...inheritedMembers,
    ...Object.keys(language.builtins),
  ])
  const declaredMembers = [...`${source.fields}\n${methods}`.matchAll(/^(?:var|func) (\w+)/gm)].map(([, name]) => name)
  const translator = new Translator(language, new Set([...inheritedMembers, ...declaredMembers]))
  return {
    constants: translator.translateBlock(source.constants),
    fields: translator.translateBlock(source.fields),
    methods: translator.translateBlock(methods),
  }
}
