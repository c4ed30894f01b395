import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, readlinkSync } from 'node:fs'

// Synchronous, because it also runs in the `exit` event of Foothold's own process.

/** On Linux, Godot gets a file descriptor with this number. Its descendants inherit it, which identifies orphans. */
const MARKER_DESCRIPTOR = 3

const listLinuxProcessNames = () => readdirSync('/proc').filter((name) => /^\d+$/.test(name))

type ProcessLink = [processId: number, parentId: number]

function readLinuxProcess(name: string): ProcessLink[] {
  try {
    // The fields after the command's name are the state and the parent's id.
    const [, , parentId] = readFileSync(`/proc/${name}/stat`, 'utf8').split(')').at(-1)!.split(' ')
    return [[Number(name), Number(parentId)]]
  } catch {
    return []
  }
}

function listProcesses(): ProcessLink[] {
  if (process.platform === 'linux') return listLinuxProcessNames().flatMap(readLinuxProcess)
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' })
  return [...stdout.matchAll(/(\d+) +(\d+)/g)].map(([, processId, parentId]) => [Number(processId), Number(parentId)])
}

function killProcess(processId: number): void {
  try {
    process.kill(processId, 'SIGKILL')
  } catch {
    // It has already ended.
  }
}

function readMarkerPath(processName: string): string | undefined {
  try {
    return readlinkSync(`/proc/${processName}/fd/${MARKER_DESCRIPTOR}`)
  } catch {
    return undefined
  }
}

/** Kills each Linux process whose `MARKER_DESCRIPTOR` refers to `markerPath`. */
export function killMarkedProcesses(markerPath: string): void {
  for (const name of listLinuxProcessNames()) if (readMarkerPath(name) === markerPath) killProcess(Number(name))
}

/** Kills the process group that `rootId` leads. Windows has no such groups. */
export function killProcessGroup(rootId: number): void {
  if (process.platform !== 'win32') killProcess(-rootId)
}

/** Kills the running process `rootId` and its descendants. Godot starts each child outside its process group. */
export function killProcessTree(rootId: number): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', `${rootId}`, '/t', '/f'], { windowsHide: true })
    return
  }
  const processes = listProcesses()
  const treeIds = new Set([rootId])
  for (const treeId of treeIds)
    for (const [processId, parentId] of processes) if (parentId === treeId) treeIds.add(processId)
  treeIds.forEach(killProcess)
  killProcessGroup(rootId)
}
