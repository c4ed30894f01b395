import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createLevelFile, TEXT_LEVEL } from '../e2e/support/files'
import {
  SHARED_DIRECTORY,
  summariseTimes,
  measureMedianTime,
  measureCliTime,
  Workspace,
  type Benchmark,
} from './support'

const RUN_COUNT = 15

export default (async (report) => {
  const workspace = new Workspace({ files: { 'room.txt': TEXT_LEVEL, 'room.level.json': createLevelFile() } })
  report({
    name: 'Node alone',
    value: await measureMedianTime(() => spawnSync(process.execPath, ['-e', '']), RUN_COUNT),
  })
  report({ name: 'foothold --help', value: await measureCliTime(['--help'], RUN_COUNT) })
  for (const file of ['room.txt', 'room.level.json']) {
    const args = ['check', workspace.resolvePath(file), '--profile', 'classic']
    report({ name: `foothold check ${file}`, value: await measureCliTime(args, RUN_COUNT), note: '24 × 11, classic' })
  }
  const levelPath = workspace.resolvePath('room.level.json')
  for (const [command, ...args] of [
    ['simulate', levelPath, '--inputs', '60R 20RJ 60L'],
    ['convert', levelPath, workspace.resolvePath('room.tscn'), '--force'],
    ['export', 'godot', workspace.resolvePath('player'), '--force'],
  ])
    report({ name: `foothold ${command}`, value: await measureCliTime([command, ...args]) })
  workspace.remove()
  const casesDirectory = join(SHARED_DIRECTORY, 'corpus/cases')
  const referenceCases: { level: string; profile: string }[] = JSON.parse(
    readFileSync(join(casesDirectory, 'truth.json'), 'utf8'),
  )
  const samples = readdirSync('levels').filter((name) => name.endsWith('.level.json'))
  const checkSets = {
    "of the reference's small cases": referenceCases.map(({ level, profile }) => [
      join(casesDirectory, level),
      '--profile',
      profile,
    ]),
    'sample level': samples.map((name) => [`levels/${name}`]),
  }
  for (const [name, checks] of Object.entries(checkSets)) {
    const times: number[] = []
    for (const args of checks) times.push(await measureCliTime(['check', ...args]))
    report({ name: `foothold check, the median ${name}`, ...summariseTimes(times) })
  }
}) satisfies Benchmark
