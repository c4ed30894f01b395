import type { ParameterValues } from '../../physics/parameters'
import { getTuningName } from './tuning-names'

/** The GDScript test for each `%when` condition that is not a parameter. */
const DERIVED_TESTS: Record<string, string> = {
  accelerates: 'not tuning.instant',
  hasVerticalDash: 'tuning.dash_directions != "horizontal"',
  inheritsPlatformVelocity: 'tuning.platform_velocity != "none"',
  hasWallJump: '(tuning.wall_jump_speed_x > 0.0 or tuning.wall_jump_speed_y > 0.0)',
}

/** `term` is `name` or `name=value`. */
function evaluateTerm(term: string, values: ParameterValues): boolean {
  const [name, expected] = term.split('=')
  return expected === undefined ? Boolean(values[name]) : `${values[name]}` === expected
}

/**
 * Evaluates `condition`: terms joined by ` & ` and then by ` | `. A term holds if it does in any of `variants`, and
 * `!name` and `name!=value` are its negation.
 */
function evaluateCondition(condition: string, variants: readonly ParameterValues[]): boolean {
  const isTrue = (term: string) =>
    term.includes('!') !== variants.some((values) => evaluateTerm(term.replace('!', ''), values))
  return condition.split(' | ').some((alternative) => alternative.split(' & ').every(isTrue))
}

function formatTest(term: string, values: ParameterValues): string {
  const [name, expected] = term.split('=')
  const field = `tuning.${getTuningName(name)}`
  if (expected !== undefined) return `${field} == "${expected}"`
  return DERIVED_TESTS[name] ?? (typeof values[name] === 'number' ? `${field} > 0.0` : field)
}

/** Like a trailing `%if`, but if `term` holds in only some `variants`, the statement or header tests it at run time. */
function renderWhen(line: string, variants: readonly ParameterValues[]): string[] {
  const [, indent, code, term] = /^(\t*)(.*) %when (.*)$/.exec(line) ?? []
  if (!term) return [line]
  const trueCount = variants.filter((values) => evaluateTerm(term, values)).length
  if (trueCount === 0) return []
  if (trueCount === variants.length) return [indent + code]
  const test = formatTest(term, variants[0])
  if (code.endsWith(':')) return [indent + code.replace(' ', ` ${test} and `)]
  return [`${indent}if ${test}:`, `${indent}\t${code}`]
}

/**
 * Evaluates `%if`/`%else`/`%end` blocks, trailing `%if` and `%when` conditions, and each `{{name}}`. `variants` are the
 * sets of values that the output must serve. `{{name}}` is taken from the first.
 */
export function renderTemplate(template: string, variants: readonly ParameterValues[]): string {
  const conditionStack: boolean[] = []
  const lines = template.split(/\r?\n/).flatMap((line) => {
    const [, code, condition] = /^(.*?)(?: ?%if (.*))?$/.exec(line) ?? []
    if (line === '%end') conditionStack.pop()
    else if (line === '%else') conditionStack.push(!conditionStack.pop())
    else if (condition && !code) conditionStack.push(evaluateCondition(condition, variants))
    else if (conditionStack.every(Boolean) && (!condition || evaluateCondition(condition, variants)))
      return renderWhen(code, variants)
    return []
  })
  return lines.join('\n').replace(/\{\{(\w+)\}\}/g, (_, name: string) => `${variants[0][name]}`)
}

/** Replaces each `%insert name` line with `fragments[name]`. */
export function insertFragments(template: string, fragments: Record<string, string>): string {
  return template.replace(/^%insert (\w+)\r?\n/gm, (_, name: string) => fragments[name])
}

/** Removes functions that `renderTemplate` left empty, their calls, and unreferenced private members. */
export function removeUnusedMembers(source: string): string {
  const removeMember = (name: string) =>
    source.replace(new RegExp(`^(##.*\\n)*((var|const) ${name}\\b.*\\n|func ${name}\\(.*\\n(\\t.*\\n|\\n)*)`, 'm'), '')
  const [, emptyFunctionName] = /^func (\w+)\(\) -> void:\n(?!\t)/m.exec(source) ?? []
  if (emptyFunctionName)
    return removeUnusedMembers(
      removeMember(emptyFunctionName).replace(new RegExp(`^\\t+${emptyFunctionName}\\(\\)\\n`, 'gm'), ''),
    )
  const names = [...source.matchAll(/^(?:var|const|func) (_\w+)/gm)].map(([, name]) => name)
  const unusedName = names.find((name) => source.split(new RegExp(`\\b${name}\\b`)).length === 2)
  return unusedName ? removeUnusedMembers(removeMember(unusedName)) : source
}
