import { truncateSync } from 'node:fs'
import { deflateSync } from 'node:zlib'
import { LIMITS } from '@shared/limits'
import { createLevelFile } from '../e2e/support/files'
import { measureCliRun, Workspace, type Benchmark } from './support'

const createMap = (size: number, body: string) =>
  `<map orientation="orthogonal" width="${size}" height="${size}" tilewidth="16" tileheight="16">${body}</map>`
const createLayer = (size: number, data: string) =>
  `<layer name="a" width="${size}" height="${size}"><data encoding="base64" compression="zlib">${data}</data></layer>`

const OVERSIZED_INPUTS: Record<string, () => string> = {
  'stated-size.level.json': () => createLevelFile({ width: 100_000, height: 100_000 }),
  'stated-size.tmx': () => createMap(100_000, createLayer(100_000, '')),
  'wide.txt': () => `P${'.'.repeat(100_000_000)}\n`,
  'tall.txt': () => `P\n${'.\n'.repeat(20_000_000)}`,
  'tall.csv': () => '0,1\n'.repeat(10_000_000),
  'bomb.tmx': () => createMap(100, createLayer(100, deflateSync(Buffer.alloc(500_000_000)).toString('base64'))),
  'nested.level.json': () => '['.repeat(5_000_000),
  'nested.tmx': () => createMap(10, '<group>'.repeat(500_000) + '</group>'.repeat(500_000)),
  'nested.tscn': () => `[gd_scene format=3]\n[node name="A" type="Node2D"]\nx = ${'['.repeat(5_000_000)}`,
}

/** Measures the time and peak memory needed to reject inputs that exceed a limit. */
export default ((report) => {
  const workspace = new Workspace({ files: { 'room.txt': 'P\n#\n', 'huge.txt': '' } })
  truncateSync(workspace.resolvePath('huge.txt'), LIMITS.fileBytes * 8)

  function measureRejection(name: string, file: string, inputs = '1R'): void {
    const { status, stderr, ms, megabytes } = measureCliRun(workspace, ['simulate', file, '--inputs', inputs])
    if (status !== 2) throw new Error(`${name} was not refused: ${stderr}`)
    const note = stderr.trim().split(': ').at(-1)?.slice(0, 70)
    report({ name: `Refuse ${name}`, value: ms, maxValue: 1000, note })
    report({ name: '  peak memory', value: megabytes, unit: 'MB', maxValue: 300 })
  }

  try {
    measureRejection('huge.txt', 'huge.txt')
    measureRejection('endless inputs', 'room.txt', '99999999999R')
    for (const [file, createContent] of Object.entries(OVERSIZED_INPUTS)) {
      workspace.writeFile(file, createContent())
      measureRejection(file, file)
    }
  } finally {
    workspace.remove()
  }
}) satisfies Benchmark
