import { expect, test } from 'vitest'
import { formatRows } from '../../testing/sample-maps'
import { formatScripted, readScriptedScene } from '../../testing/sample-scripts'

async function readBlock(statements: string) {
  const script = `@export var width = 1\nfunc _ready():\n\t${statements}\n`
  const block = formatScripted('Block', 'StaticBody2D', 3, 'block', '', 'width = 3')
  return (await readScriptedScene(block, { 'block.gd': script })).level
}

test.each([
  '$Shape.shape.size.x = width * 16',
  '$Shape.shape.set_size(Vector2(width * 16, 16))',
  'var box = RectangleShape2D.new()\n\tbox.size = Vector2(width * 16, 16)\n\t$Shape.shape = box',
])('%j gives a body its exported width', async (statements) => {
  const level = await readBlock(statements)
  expect([formatRows(level)[0].slice(1), level.unmodelled]).toEqual(['.###', []])
})

test('a size that the files do not determine rules nothing out', async () => {
  const { unmodelled } = await readBlock('$Shape.shape.size.x = randf() * 100')
  expect(unmodelled).toMatchObject([{ type: 'Script of Block', kind: 'unrecognised' }])
})
