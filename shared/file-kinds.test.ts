import { expect, test } from 'vitest'
import { getFileKind, splitFileName } from './file-kinds'

test.each([
  ['C:\\Game\\CAVE.LEVEL.JSON', 'level'],
  ['a/foothold.json', 'project'],
  ['a/settings.json', 'part'],
  ['jump_trace-2.csv', 'map'],
  ['traces/tracer.csv', 'map'],
  ['a.tmx/id_rsa', null],
])('%s is of the kind %s', (path, kind) => expect(getFileKind(path)).toBe(kind))

test('splitFileName returns the whole compound extension', () => {
  expect(splitFileName('1.2 cave.level.json')).toEqual({ stem: '1.2 cave', extension: '.level.json' })
  expect(splitFileName('cave')).toEqual({ stem: 'cave', extension: '' })
})
