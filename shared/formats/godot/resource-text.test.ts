import { expect, test } from 'vitest'
import { GodotConstructorCall, parseResourceText } from './resource-text'

test('reads section headers, properties and every kind of value', () => {
  const [header, node] = parseResourceText(
    [
      '[gd_scene load_steps=2 format=3]',
      '; a comment',
      '[node name="A \\"b\\"" groups=["x", "y"] instance=ExtResource("1_a")]',
      '0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 1.5e-1)',
      '"odd name" = &"two\nlines\\u00e9"',
      'typed = Array[ExtResource("2")]([inf_neg, null])',
      'table = {\n"k": [true],\n}',
    ].join('\r\n'),
  )
  expect(header.attributes.get('format')).toBe(3)
  expect(node).toMatchObject({ tag: 'node', line: 3 })
  expect(Object.fromEntries(node.attributes)).toEqual({
    name: 'A "b"',
    groups: ['x', 'y'],
    instance: new GodotConstructorCall('ExtResource', ['1_a']),
  })
  expect(Object.fromEntries(node.properties)).toEqual({
    '0:0/0/physics_layer_0/polygon_0/points': new GodotConstructorCall('PackedVector2Array', [-8, 0.15]),
    'odd name': 'two\nlinesé',
    typed: new GodotConstructorCall('Array', [[-Infinity, null]]),
    table: new Map([['k', [true]]]),
  })
})

test.each([
  ['jump = 1', /line 1: this is not a Godot text resource/],
  ['[resource]\n\na = Vector2(1 2)', /line 3: expected \)/],
  ['[resource]\na = "open', /ends early/],
  [`[resource]\na = ${'['.repeat(100)}`, /nested more than 64/],
])('rejects %j', (text, message) => expect(() => parseResourceText(text)).toThrow(message))
