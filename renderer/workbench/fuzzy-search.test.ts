import { expect, test } from 'vitest'
import { searchItems } from './fuzzy-search'

const searchLabels = (query: string) =>
  searchItems(['Unsaved work', 'Earlier saves', 'Save as', 'Save all'], query, (text) => text)

test('ranks text prefixes first, then word prefixes, then other substrings', () => {
  expect(searchLabels('save')).toEqual(['Save as', 'Save all', 'Earlier saves', 'Unsaved work'])
})

test('requires every term, ignoring order and case', () => {
  expect(searchLabels(' ALL  save')).toEqual(['Save all'])
  expect(searchLabels('save .*')).toEqual([])
})
