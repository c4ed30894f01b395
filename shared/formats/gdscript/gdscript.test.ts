import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createConstantScope } from './constants'
import { parseScript } from './parse-script'
import { listMemberNames, walkSyntax } from './syntax-tree'
import { getNumber, Scalar } from './values'

const SOURCE = `@tool
class_name Pad extends Area2D
signal fired(body: Node2D)
enum Mode { OFF, LOW = 4, HIGH }
@export_range(0, 10, 1, "suffix:px") var strength: float = 2 * BASE:
	set(value):
		strength = value
	get: return strength
const BASE := 150

func _ready() -> void:
	body_entered.connect(func(body):
		if body is not Pad and body.name not in ["a", &"b"]: body.velocity.y = -strength
		else:
			$Sprite/Frames.play("idle"); %Label.hide()
	)
	match Mode.OFF:
		Mode.LOW, Mode.HIGH when true:
			pass
		var other:
			await get_tree().create_timer(.5).timeout

class Inner extends Node:
	var count := 1
`

test('declarations, lambdas and inline blocks are parsed, with their lines', () => {
  const tree = parseScript(SOURCE)
  expect(tree).toMatchObject({ className: 'Pad', baseName: 'Area2D', unparsedLines: [] })
  expect([...tree.variables.keys(), ...tree.classes.keys()]).toEqual(['Mode', 'strength', 'BASE', 'Inner'])
  const assignments = [...walkSyntax(tree.functions.get('_ready')!.body)].filter((node) => node.kind === 'assignment')
  expect(assignments.map(({ target, line }) => [listMemberNames(target).join('.'), line])).toEqual([
    ['body.velocity.y', 13],
  ])
})

test('a syntax error skips only its own statement', () => {
  const tree = parseScript('func run():\n\tif a ? b:\n\t\tone()\n\ttwo()\nvar speed = 3\n')
  expect(tree.functions.get('run')!.body.map(({ kind }) => kind)).toEqual(['unparsed', 'expression'])
  expect([tree.unparsedLines, tree.variables.has('speed')]).toEqual([[2], true])
})

test.each([
  ['1 + 2 * 3 - 4', 3],
  ['7 / 2', 3],
  ['7 / 2.0', 3.5],
  ['-2 ** 2', -4],
  ['1_000 + 0x10 + 1e2', 1116],
  ['3 if not 1 > 2 else 4', 3],
  ['(Vector2.UP * strength).y', -300],
  ['-sqrt(2 * 8) + \\\n\tMode.HIGH', 1],
  ['clampf(BASE, 0, 100)', 100],
  ['randf() * 2', undefined],
  ['result + 1', undefined],
])('%s folds to %s', (expression, expected) => {
  const scope = createConstantScope(parseScript(`${SOURCE}var result = ${expression}`))
  expect(getNumber(scope.getVariable('result'))).toBe(expected)
})

test('an override replaces an initialiser, and a result has the origin of its largest operand', () => {
  const tree = parseScript(SOURCE)
  expect(createConstantScope(tree, 'pad.gd').getVariable('strength')).toMatchObject({
    origin: { file: 'pad.gd', line: 9 },
  })
  const scope = createConstantScope(tree, '', (name) => (name === 'BASE' ? new Scalar(5) : undefined))
  expect(getNumber(scope.getVariable('strength'))).toBe(10)
})

test('a truncated, spliced or deeply nested script is parsed without an exception', async () => {
  const offset = fc.nat(SOURCE.length)
  await fc.assert(
    fc.property(offset, offset, (end, start) => {
      expect(parseScript(SOURCE.slice(0, end) + SOURCE.slice(start)).variables.size).toBeLessThan(8)
    }),
    { seed: 1, numRuns: 500 },
  )
  expect(parseScript(`var a = ${'('.repeat(20_000)}`).unparsedLines).toEqual([1])
})
