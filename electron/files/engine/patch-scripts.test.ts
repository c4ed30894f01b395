import { expect, test } from 'vitest'
import { patchFileScripts } from './patch-scripts'

const CLOCK = 'preload("res://.foothold/clock.gd")'

test.each([
  ['var start := Time.get_ticks_msec()', `var start := ${CLOCK}.get_ticks_msec()`],
  ['print("it\'s #%d" % Time.get_ticks_usec())', `print("it's #%d" % ${CLOCK}.get_ticks_usec())`],
  ['var read = Time.get_unix_time_from_system', `var read = ${CLOCK}.get_unix_time_from_system`],
  ['if $Notifier.is_on_screen():', 'if $Notifier.has_meta("foothold_is_on_screen"):'],
])('patches %s', (source, expected) => {
  expect(patchFileScripts('a.gd', source)).toBe(expected)
})

test.each([
  "print('Time.get_ticks_msec()') # Time.get_ticks_msec()",
  'GameTime.get_ticks_msec() + $Time.get_ticks_msec()',
  'Time.get_datetime_string_from_system()',
  'generator.seed = Time.get_ticks_usec()',
  'enemy.is_on_screen()',
])('does not change %s', (source) => {
  expect(patchFileScripts('a.gd', source)).toBe(source)
})

test('patches only the built-in scripts of a scene, and keeps their escapes', () => {
  const formatScene = (clock: string) =>
    `text = "Time.get_ticks_msec()"\nscript/source = "print(\\"a\\\\n\\")\nvar start = ${clock}.get_ticks_msec()\n"\n`
  expect(patchFileScripts('a.tscn', formatScene('Time'))).toBe(formatScene(CLOCK.replaceAll('"', '\\"')))
})
