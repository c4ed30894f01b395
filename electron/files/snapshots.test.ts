import { mkdtempDisposableSync, utimesSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { computeHash } from './hash'
import { SnapshotStore } from './snapshots'

const FIELDS = { kind: 'level', name: 'cave', path: '/cave.level.json', project: '/', baseHash: null, content: '{}' }

test.each([
  ['first', 'second'],
  ['second', 'first'],
])('snapshot %s is listed before the older %s, until that one is patched', async (newerId, olderId) => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'foothold-'))
  const store = new SnapshotStore(directory.path)
  const listIds = async () => (await store.listSnapshots({ isOpen: () => true })).map(({ id }) => id)
  for (const [index, id] of [olderId, newerId].entries()) {
    await store.writeSnapshot({ ...FIELDS, id, copyId: id })
    utimesSync(join(directory.path, `${computeHash(id)}.json`), 1000 + index, 1000 + index)
  }
  expect(await listIds()).toEqual([newerId, olderId])

  await store.writePatch({ id: olderId, copyId: olderId, amendment: '{}' })
  expect(await listIds()).toEqual([olderId, newerId])
})
