import { expect, test } from 'vitest'
import { Player } from './player'
import { declareTable } from './state-tables'

const keyedTable = declareTable({ isSearchKey: true })
const timerTable = declareTable({ isSearchKey: false })

test('a change to a copy leaves the original unchanged', () => {
  const player = new Player()
  keyedTable.set(player, 7, 2)
  const copy = player.clone()
  expect(copy.tables).toBe(player.tables)
  keyedTable.set(copy, 3, 1)
  expect([keyedTable.getEntries(player), keyedTable.getEntries(copy)]).toEqual([
    [7, 2],
    [3, 1, 7, 2],
  ])
  expect([keyedTable.get(copy, 7), keyedTable.get(copy, 5), timerTable.get(copy, 7)]).toEqual([2, 0, 0])
})

test('equality and the search key depend on the entries, and not on their order', () => {
  const [first, second] = [new Player(), new Player()]
  for (const key of [1, 2, 3]) keyedTable.set(first, key, 1)
  for (const key of [3, 9, 1, 2]) keyedTable.set(second, key, 1)
  expect(first.equals(second)).toBe(false)
  keyedTable.set(second, 9, 0)
  expect(first.equals(second)).toBe(true)
  timerTable.set(second, 1, 40)
  expect([first.equals(second), first.tables.searchKey === second.tables.searchKey]).toEqual([false, true])
  keyedTable.clear(first)
  expect(first.equals(new Player())).toBe(true)
})
